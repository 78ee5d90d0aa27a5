"""Boxes round drawings, for finding those at a point or in a part of the scene."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Layout
from hexdesk.identity_cache import cached_per_record, identity_cache
from hexdesk.model.drawings import FreeLine, FreeSymbol, point_of
from hexdesk.model.line_courses import course_of

T = TypeVar("T")
Boxes = NDArray[np.float64]  # a row of x0, y0, x1, y1 for each

BADGE_SIZE = 26.0  # of the mark on a secret drawing
_HALF_DIAGONAL = 0.71
_LINE_REACH = 0.16  # scene units to each side, for each percent of width


def line_reach(line: FreeLine) -> float:
    """How far from its course a line is drawn."""
    return max(BADGE_SIZE, _LINE_REACH * line.width)


def symbol_boxes(symbols: tuple[FreeSymbol, ...], layout: Layout) -> Boxes:
    return _symbol_boxes_on(layout)(symbols)


@cache
def _symbol_boxes_on(layout: Layout) -> Callable[[tuple[FreeSymbol, ...]], Boxes]:
    @cached_per_record
    def boxes(symbols: tuple[FreeSymbol, ...]) -> Boxes:
        rows = np.array([(*point_of(layout, each), each.size) for each in symbols]).reshape(-1, 3)
        reach = rows[:, 2:] * _HALF_DIAGONAL + BADGE_SIZE
        return np.hstack([rows[:, :2] - reach, rows[:, :2] + reach])

    return boxes


@identity_cache(6)
def line_boxes(lines: tuple[FreeLine, ...], layout: Layout) -> Boxes:
    return np.array([_line_box(line, layout) for line in lines]).reshape(-1, 4)


@identity_cache(4096)
def _line_box(line: FreeLine, layout: Layout) -> Boxes:
    points, reach = course_of(line, layout).points, line_reach(line)
    return np.concatenate([points.min(0) - reach, points.max(0) + reach])


def touching(things: tuple[T, ...], boxes: Boxes, box: tuple[float, float, float, float]) -> list[T]:
    """The things whose boxes touch `box`, in their order."""
    touches = ((boxes[:, :2] <= box[2:]) & (boxes[:, 2:] >= box[:2])).all(1)
    return [things[index] for index in np.flatnonzero(touches).tolist()]
