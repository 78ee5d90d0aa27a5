"""The tools that edit a route on the map."""

import math

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from hexdesk.grid import ACROSS, Hex
from hexdesk.model.route import Route
from hexdesk.model.route_places import avoided_on
from hexdesk.planning import route_edits
from hexdesk.ui.canvas import marks
from hexdesk.ui.core.system_keys import DELETE_KEYS
from hexdesk.ui.core.tool import Drag, Pointer, Tool
from hexdesk.ui.modes.plan.controller import PlanController


def _has_shift(pointer: Pointer) -> bool:
    return Qt.KeyboardModifier.ShiftModifier in pointer.modifiers


class _PlanTool(Tool):
    def __init__(self, controller: PlanController) -> None:
        super().__init__(controller.session)
        self.controller = controller

    def on_map(self, pointer: Pointer | None) -> Hex | None:
        """The hex under the pointer, if that is on the map."""
        return pointer.hex if pointer and pointer.hex in self.session.hex_map.hex_rect else None

    def paint(self, painter: QPainter, scale: float) -> None:
        if at := self.on_map(self.pointer):
            marks.draw_hexes(painter, scale, self.session.hex_map.layout, [at])


class RouteTool(_PlanTool):
    """The tool that adds, moves and deletes waypoints."""

    name = "Route"
    icon = "map-marker-path"
    shortcut = "R"
    hint = (
        "Click a goal, or a start and waypoints; Esc ends. Drag to reshape; right-click deletes a waypoint."
    )
    double_click_follows_links = True

    def __init__(self, controller: PlanController) -> None:
        super().__init__(controller)
        self._extending = False
        controller.started.connect(self.activation_requested)
        self.session.opened.connect(self._stop_extending)

    def _waypoint_under(self, pointer: Pointer) -> int | None:
        centre, reach = self.session.hex_map.layout.centre, 11 / pointer.scale
        near = (
            index
            for index, at in reversed(self.controller.waypoints_in_view.items())
            if at == pointer.hex or math.dist(centre(at), pointer[:2]) < reach
        )
        return next(near, None)

    def _leg_under(self, pointer: Pointer) -> int | None:
        result, layout = self.controller.result, self.session.hex_map.layout
        if not result.journey or result.route != self.controller.route:
            return None
        near = set(layout.disc(pointer.hex, min(8, int(5 / (pointer.scale * ACROSS)))))
        map_id = self.session.hex_map.id
        for index, stretches in enumerate(result.journey.leg_stretches):
            if any(each.map == map_id and not near.isdisjoint(each.hexes) for each in stretches):
                return index
        return None

    def _extends(self, pointer: Pointer) -> bool:
        """Whether a click would add a waypoint, instead of starting a new route."""
        return self._extending or _has_shift(pointer) or len(self.controller.route.waypoints) == 1

    def hover(self) -> None:
        pointer, controller = self.pointer, self.controller
        adds = pointer and (self._extends(pointer) or not controller.route.waypoints)
        free = pointer and adds and self._leg_under(pointer) is None
        controller.preview_to(self.on_map(pointer) if free else None, bool(pointer and _has_shift(pointer)))

    def press(self, pointer: Pointer) -> Drag | None:
        self.controller.preview_to(None)
        return self._drag(pointer) if self.on_map(pointer) else None

    def double_click(self, pointer: Pointer) -> None:
        self._stop_extending()

    def _drag(self, pressed: Pointer) -> Drag:
        controller, route = self.controller, self.controller.route
        index, leg = self._waypoint_under(pressed), self._leg_under(pressed)
        place = controller.place_in_view(pressed.hex)
        longer = controller.clicked_on(place, _has_shift(pressed))
        if index is None and leg is None:
            if route.waypoints and self._extends(pressed):
                route, controller.start_is_supposed = longer, False
            else:
                route = self._start_new_route(pressed.hex)
            self._extending = True
            index = len(route.waypoints) - 1
        transaction = self.session.begin("Shape the route")
        transaction.update(controller.with_route(route))
        dragged = False
        while pointer := (yield):
            if self.on_map(pointer) and (dragged or pointer.hex != pressed.hex):
                if index is None:
                    assert leg is not None
                    sections = controller.leg_sections(route.waypoints[leg + 1])
                    route, index = route_edits.insert_waypoint(route, leg, place, sections), leg + 1
                route = route_edits.with_waypoint(
                    route, index, replace(route.waypoints[index], at=pointer.hex)
                )
                transaction.update(controller.with_route(route))
                dragged = True
        if dragged and leg is not None:
            self._stop_extending()
        elif not dragged and leg is not None and self._extends(pressed):
            controller.start_is_supposed &= longer == route
            transaction.update(controller.with_route(longer))
        elif not dragged and route.name and index in (0, len(route.waypoints) - 1):
            transaction.update(controller.with_route(self._start_new_route(pressed.hex)))
        elif not dragged and leg is not None:
            controller.selected_waypoint = leg + 1 if index is None else index
            controller.updated.emit()

    def _start_new_route(self, at: Hex) -> Route:
        """Switches to the working route, and returns it begun anew."""
        controller = self.controller
        controller.choose("")
        route = controller.begun(controller.route, controller.place_in_view(at))
        self._extending, controller.start_is_supposed = True, len(route.waypoints) > 1
        return route

    def right_click(self, pointer: Pointer) -> None:
        if (index := self._waypoint_under(pointer)) is None:
            self._stop_extending()
        else:
            self._delete(index)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if len(self.controller.route.waypoints) == 1 and event.key() == Qt.Key.Key_Escape:
                self._delete(0)
            self._stop_extending()
        elif event.key() in DELETE_KEYS and self.controller.route.waypoints:
            under = self._waypoint_under(self.pointer) if self.pointer else None
            choices = under, self.controller.selected_waypoint, len(self.controller.route.waypoints) - 1
            self._delete(next(index for index in choices if index is not None))
        else:
            return False
        return True

    def _delete(self, index: int) -> None:
        self.controller.selected_waypoint = None
        self.controller.edit(
            "Delete a waypoint", route_edits.with_waypoint(self.controller.route, index, None)
        )

    def _stop_extending(self) -> None:
        self._extending = self.controller.start_is_supposed = False
        self.controller.preview_to(None)
        self.controller.previewed.emit()

    def change_map(self) -> None:
        """A route that is being extended goes on, since its next waypoint may be on this map."""

    def deactivate(self) -> None:
        self._stop_extending()

    def paint(self, painter: QPainter, scale: float) -> None:
        pointer = self.pointer
        if pointer and self._leg_under(pointer) is not None and self._waypoint_under(pointer) is None:
            marks.draw_ring(painter, scale, self.session.hex_map.layout.centre(pointer.hex), 8 / scale)
        else:
            super().paint(painter, scale)


class DrawTool(_PlanTool):
    """The tool that draws a route hex by hex."""

    name = "Draw the route"
    icon = "draw"
    shortcut = "D"
    hint = "Drag through the very hexes that the route is to take. Back up to take some back."

    def press(self, pointer: Pointer) -> Drag | None:
        return self._draw(pointer.hex) if self.on_map(pointer) else None

    def _draw(self, start: Hex) -> Drag:
        controller, hex_map, route = self.controller, self.session.hex_map, self.controller.route
        transaction, hexes = self.session.begin("Draw the route"), [start]
        leg = controller.using, controller.leg_sections()
        transaction.update(controller.with_route(route_edits.append_drawn_line(route, hex_map, hexes, *leg)))
        while pointer := (yield):
            if (at := self.on_map(pointer)) and at != hexes[-1]:
                hexes = hexes[:-1] if at in hexes[-2:] else hexes + hex_map.hex_rect.line(hexes[-1], at)[1:]
                transaction.update(
                    controller.with_route(route_edits.append_drawn_line(route, hex_map, hexes, *leg))
                )


class AvoidTool(_PlanTool):
    """The tool that marks hexes for the route to avoid."""

    name = "Avoid hexes"
    icon = "map-marker-off"
    shortcut = "A"
    hint = "Drag over hexes that this route must keep out of. Start on a marked one to clear them."

    def press(self, pointer: Pointer) -> Drag | None:
        return self._mark(pointer.hex, self.controller.route) if self.on_map(pointer) else None

    def _mark(self, at: Hex, route: Route) -> Drag:
        transaction = self.session.begin("Avoid hexes")
        campaign, map_id = self.session.campaign, self.session.hex_map.id
        before = avoided_on(campaign, route, map_id)
        clearing, stroke = at in before, {at}
        while True:
            avoid = before - stroke if clearing else before | stroke
            transaction.update(
                self.controller.with_route(route_edits.with_avoided(campaign, route, map_id, avoid))
            )
            if not (pointer := (yield)):
                return
            if self.on_map(pointer):
                stroke.update(self.session.hex_map.hex_rect.line(at, pointer.hex))
                at = pointer.hex
