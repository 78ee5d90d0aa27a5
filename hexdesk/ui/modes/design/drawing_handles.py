"""The handles of a selected drawing, and the drags that move, size, turn and reshape it."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QPainter

from hexdesk.editing.add_change_remove import change_thing, check_editable, noun
from hexdesk.editing.drawings import handle_of, moved_by, point_on_map, with_handle_at
from hexdesk.editing.line_tracing import snap
from hexdesk.grid import Point
from hexdesk.model.drawings import Drawing, FreeLine, FreeSymbol
from hexdesk.model.line_courses import corners_of, course_of
from hexdesk.model.map import Map
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.tool import Drag, Pointer
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.design_tool import shift_held

HANDLE_PIXELS = 8  # how near a press must be
_ANGLE_STEP = 15  # with Shift
_MIN_GAP_PIXELS = 36  # between two points, for a handle that adds one between them


def pointed_at(hex_map: Map, pointer: Pointer) -> Point:
    """The pointer's place; with Shift, the nearest corner or centre of a hex."""
    point = pointer.x, pointer.y
    if not shift_held(pointer):
        return point
    nodes = (snap(hex_map.hex_rect, *point, centres) for centres in (False, True))
    return min(map(hex_map.layout.position, nodes), key=lambda each: math.dist(each, point))


def _handles(hex_map: Map, drawing: Drawing, scale: float) -> dict[float, Point]:
    """By the number of a line's point. A half is between two points, and adds one."""
    if isinstance(drawing, FreeSymbol):
        return {0: handle_of(hex_map.layout, drawing)}
    corners, course = corners_of(drawing, hex_map.layout), course_of(drawing, hex_map.layout).points
    handles: dict[float, Point] = {index: (x, y) for index, (x, y) in enumerate(corners.tolist())}
    for index, (start, end) in enumerate(pairwise(corners)):
        if math.dist(start, end) * scale >= _MIN_GAP_PIXELS:
            x, y = course[np.hypot(*(course - (start + end) / 2).T).argmin()].tolist()
            handles[index + 0.5] = x, y
    return handles


def handle_under(hex_map: Map, selected: object, pointer: Pointer) -> float | None:
    if not isinstance(selected, Drawing):
        return None
    handles = _handles(hex_map, selected, pointer.scale)
    distance, nearest = min((math.dist(point, pointer[:2]), key) for key, point in handles.items())
    reach = HANDLE_PIXELS / pointer.scale
    if isinstance(selected, FreeSymbol):  # a small one must still be movable by its middle
        reach = min(reach, selected.size / 4)
    return nearest if distance <= reach else None


def draw_handles(painter: QPainter, scale: float, hex_map: Map, selected: object) -> None:
    if isinstance(selected, Drawing):
        for key, point in _handles(hex_map, selected, scale).items():
            marks.draw_handle(painter, scale, point, end=key % 1 == 0)


def drag_drawing(controller: DesignController, drawing: Drawing, press: Pointer, moved: Pointer) -> Drag:
    """Drags the handle that was pressed, or else the whole drawing."""
    start = controller.session.hex_map
    check_editable(start, "drawings")
    verb, dragged_to = _drag_of(start, drawing, press)
    transaction = controller.session.begin(f"{verb} {noun(drawing)}")
    pointer: Pointer | None = moved
    while pointer:
        after, changed = change_thing(start, drawing, dragged_to(pointer))
        transaction.update(transaction.start.with_map(start, after))
        controller.select(changed)
        pointer = yield


def _drag_of(hex_map: Map, drawing: Drawing, press: Pointer) -> tuple[str, Callable[[Pointer], Drawing]]:
    """What a drag from `press` is called, and the drawing that it gives at each place."""
    handle = handle_under(hex_map, drawing, press)
    if handle is None:
        return "Move", lambda to: moved_by(hex_map.hex_rect, drawing, to.x - press.x, to.y - press.y)
    if isinstance(drawing, FreeSymbol):
        return "Size and turn", lambda to: with_handle_at(
            hex_map.layout, drawing, (to.x, to.y), _ANGLE_STEP if shift_held(to) else 1
        )
    before, after = drawing.points[: math.ceil(handle)], drawing.points[math.floor(handle) + 1 :]
    return "Reshape", lambda to: replace(
        drawing, points=(*before, point_on_map(hex_map.hex_rect, pointed_at(hex_map, to)), *after)
    )


def without_point_under(hex_map: Map, line: FreeLine, pointer: Pointer) -> FreeLine | None:
    """The line without the point under the pointer, if there is one that it can spare."""
    handle = handle_under(hex_map, line, pointer)
    if handle is None or handle % 1 or len(line.points) < 3:
        return None
    return replace(line, points=line.points[: int(handle)] + line.points[int(handle) + 1 :])
