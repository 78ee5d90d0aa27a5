"""Placed labels, and what they show: a text, an icon or a reserved square."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QRectF

from hexdesk.grid import ACROSS, HexRect
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Findable, River
from hexdesk.render.core.shapes import Box, box_of, scene_rect_of, square
from hexdesk.render.core.style import MapStyle
from hexdesk.render.core.symbols import Symbol
from hexdesk.render.core.text import HaloText

RESERVED_SHARE = 0.8  # the share of a square's side that names keep out of


@dataclass(frozen=True, eq=False)
class LabelZoom:
    """What the size and look of labels depend on, besides the records."""

    scale: float
    style: MapStyle
    assets: Path

    @property
    def hex_pixels(self) -> float:
        return self.scale * ACROSS

    def size(self, units: float, min_pixels: float) -> float:
        """A size in scene units, raised if need be to a minimum in logical pixels."""
        return max(units, min_pixels / self.scale)


@dataclass(frozen=True)
class ReservedSquare:
    """A square that names keep out of."""

    size: float

    @cached_property
    def bounds(self) -> QRectF:
        return square(0, 0, self.size)

    @property
    def boxes(self) -> list[Box]:
        half = self.size * RESERVED_SHARE / 2
        return [(-half, -half, half, half)]


@dataclass(frozen=True)
class SiteIcon(ReservedSquare):
    """A symbol in a reserved square, with an optional badge and sign."""

    symbol: Symbol
    badge: Symbol | None = None  # at its top right
    sign: Symbol | None = None  # at its bottom right


@dataclass(frozen=True)
class PlacedLabel:
    """A text, an icon or a reserved square, centred on a point of the scene."""

    content: HaloText | ReservedSquare
    x: float
    y: float

    @cached_property
    def boxes(self) -> list[Box]:
        """The tight boxes that collisions are tested with."""
        return [(x0 + self.x, y0 + self.y, x1 + self.x, y1 + self.y) for x0, y0, x1, y1 in self.content.boxes]

    @cached_property
    def bounds(self) -> QRectF:
        return self.content.bounds.translated(self.x, self.y)

    def is_inside(self, area: QRectF) -> bool:
        return all(area.contains(x0, y0) and area.contains(x1, y1) for x0, y0, x1, y1 in self.boxes)

    def overlaps(self, other: "PlacedLabel") -> bool:
        if not self.bounds.intersects(other.bounds):
            return False
        # Of a long name's many boxes, only those near the other can matter.
        mine, theirs = (
            _overlapping(self.boxes, box_of(other.bounds)),
            _overlapping(other.boxes, box_of(self.bounds)),
        )
        return any(_overlapping(theirs, box) for box in mine)


def _overlapping(boxes: list[Box], box: Box) -> list[Box]:
    x0, y0, x1, y1 = box
    return [b for b in boxes if x0 < b[2] and b[0] < x1 and y0 < b[3] and b[1] < y1]


def label_area(hex_rect: HexRect) -> QRectF:
    """Where names may go without running into the page's border or its legend."""
    area = scene_rect_of(hex_rect)
    slack = max(area.width(), area.height()) / 110
    return area.adjusted(-slack, -slack, slack, slack)


def badge_of(thing: Findable | River | Label | Region) -> str:
    """The badge ("hidden", "secret" or "") of a thing that no party knows of. Players' views have none."""
    if isinstance(thing, River):
        return "secret" if thing.secret else ""
    if isinstance(thing, Region) and thing.conceals:
        return "secret"
    found = isinstance(thing, Findable) and thing.found_by
    return "" if found or thing.visibility == "obvious" else thing.visibility
