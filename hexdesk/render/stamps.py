"""Icons and names, each at a place on the map."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QRectF

from hexdesk.grid import ACROSS, Frame
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Findable, River
from hexdesk.render.art import Symbol
from hexdesk.render.shapes import Box, box_of, frame_rect, square
from hexdesk.render.style import Inks
from hexdesk.render.text import Text

CLEARED = 0.8  # the share of a square's side that names keep out of


@dataclass(frozen=True, eq=False)
class Zoom:
    """What lettering depends on, besides the records."""

    scale: float
    inks: Inks
    assets: Path

    @property
    def hex_pixels(self) -> float:
        return self.scale * ACROSS

    def size(self, units: float, least_pixels: float) -> float:
        return max(units, least_pixels / self.scale)


@dataclass(frozen=True)
class Clearing:
    """A square that names keep out of."""

    size: float

    @cached_property
    def bounds(self) -> QRectF:
        return square(0, 0, self.size)

    @property
    def boxes(self) -> list[Box]:
        half = self.size * CLEARED / 2
        return [(-half, -half, half, half)]


@dataclass(frozen=True)
class Icon(Clearing):
    symbol: Symbol
    badge: Symbol | None = None  # at its corner


@dataclass(frozen=True)
class Stamp:
    art: Text | Clearing
    x: float
    y: float

    @cached_property
    def boxes(self) -> list[Box]:
        return [(x0 + self.x, y0 + self.y, x1 + self.x, y1 + self.y) for x0, y0, x1, y1 in self.art.boxes]

    @cached_property
    def bounds(self) -> QRectF:
        return self.art.bounds.translated(self.x, self.y)

    def keeps_to(self, area: QRectF) -> bool:
        return all(area.contains(x0, y0) and area.contains(x1, y1) for x0, y0, x1, y1 in self.boxes)

    def hits(self, other: "Stamp") -> bool:
        if not self.bounds.intersects(other.bounds):
            return False
        # Of a long name's many boxes, only those near the other can matter.
        mine, theirs = _meeting(self.boxes, box_of(other.bounds)), _meeting(other.boxes, box_of(self.bounds))
        return any(_meeting(theirs, box) for box in mine)


def _meeting(boxes: list[Box], box: Box) -> list[Box]:
    x0, y0, x1, y1 = box
    return [b for b in boxes if x0 < b[2] and b[0] < x1 and y0 < b[3] and b[1] < y1]


def lettered_area(frame: Frame) -> QRectF:
    """Where names may go without running into the page's rule or its legend."""
    area = frame_rect(frame)
    slack = max(area.width(), area.height()) / 110
    return area.adjusted(-slack, -slack, slack, slack)


def badge_of(thing: Findable | River | Label | Region) -> str:
    """The mark on something that no party knows of. The players' view has no such things."""
    if isinstance(thing, River):
        return "secret" if thing.secret else ""
    if isinstance(thing, Region) and thing.conceals:
        return "secret"
    found = isinstance(thing, Findable) and thing.found_by
    return "" if found or thing.visibility == "obvious" else thing.visibility
