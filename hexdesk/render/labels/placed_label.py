"""Placed labels, and what they show: a text, an icon or a reserved square."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QRectF

from hexdesk.grid import ACROSS, HexRect
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Findable, River
from hexdesk.model.pinned_names import NamedThing
from hexdesk.render.core.link_marks import LinkMark
from hexdesk.render.core.shapes import Box, box_of, scene_rect_of, square
from hexdesk.render.core.style import MapStyle
from hexdesk.render.core.symbols import Symbol
from hexdesk.render.core.text import HaloText

RESERVED_SHARE = 0.8  # the share of a square's side that names keep out of
FULL_DETAIL_SCALE = 0.4  # from here up, labels are the same at every zoom
ICONS_FROM = 15.0  # pixels a hex
SMALLEST_LEGIBLE = 6.0  # pixels to the em

Owner = NamedThing | LinkMark


@dataclass(frozen=True, eq=False)
class LabelZoom:
    """What the size and look of labels depend on, besides the records."""

    scale: float
    style: MapStyle
    assets: Path
    part: HexRect | None = None  # of the map, if the page has no more

    @property
    def hex_pixels(self) -> float:
        return self.scale * ACROSS

    @property
    def is_full_detail(self) -> bool:
        return self.scale >= FULL_DETAIL_SCALE

    @property
    def shows_icons(self) -> bool:
        """Further out, sites are dots."""
        return self.hex_pixels >= ICONS_FROM

    @property
    def growth(self) -> float:
        """How much small names are enlarged to stay legible."""
        return max(1.0, FULL_DETAIL_SCALE / self.scale)

    def area(self, hex_rect: HexRect) -> QRectF:
        """Where names may go: inside the map's edge, and so clear of the page's border and its legend."""
        return scene_rect_of(self.part or hex_rect).adjusted(2, 2, -2, -2)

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
    owner: Owner | None = field(default=None, compare=False)  # the thing whose name it is

    @cached_property
    def boxes(self) -> list[Box]:
        """The tight boxes that collisions are tested with."""
        return [(x0 + self.x, y0 + self.y, x1 + self.x, y1 + self.y) for x0, y0, x1, y1 in self.content.boxes]

    @cached_property
    def bounds(self) -> QRectF:
        return self.content.bounds.translated(self.x, self.y)

    def is_inside(self, area: QRectF) -> bool:
        return area.contains(self.bounds) or all(
            area.contains(x0, y0) and area.contains(x1, y1) for x0, y0, x1, y1 in self.boxes
        )

    def moved_inside(self, area: QRectF) -> "PlacedLabel":
        """The label, shifted as little as brings it inside `area`."""
        x0, y0, x1, y1 = zip(*self.boxes, strict=True)
        dx = max(0.0, area.left() + 1 - min(x0)) + min(0.0, area.right() - 1 - max(x1))
        dy = max(0.0, area.top() + 1 - min(y0)) + min(0.0, area.bottom() - 1 - max(y1))
        return replace(self, x=self.x + dx, y=self.y + dy)

    def overlap_with(self, other: "PlacedLabel") -> float:
        """The area that the two labels' boxes share."""
        return sum(
            (min(a[2], b[2]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[1], b[1]))
            for a in self.boxes
            for b in _overlapping(other.boxes, a)
        )

    def overlaps(self, other: "PlacedLabel", gap: float = 0) -> bool:
        """Whether they touch, or come within `gap` of each other."""
        if not (self.bounds.adjusted(-gap, -gap, gap, gap) if gap else self.bounds).intersects(other.bounds):
            return False
        # Of a long name's many boxes, only those near the other can matter.
        mine, theirs = (
            _overlapping(self.boxes, box_of(other.bounds, gap)),
            _overlapping(other.boxes, box_of(self.bounds, gap)),
        )
        return any(_overlapping(theirs, (x0 - gap, y0 - gap, x1 + gap, y1 + gap)) for x0, y0, x1, y1 in mine)


def _overlapping(boxes: list[Box], box: Box) -> list[Box]:
    x0, y0, x1, y1 = box
    return [b for b in boxes if x0 < b[2] and b[0] < x1 and y0 < b[3] and b[1] < y1]


def badge_of(thing: Findable | River | Label | Region) -> str:
    """The badge ("hidden", "secret" or "") of a thing that no party knows of. Players' views have none."""
    if isinstance(thing, River):
        return "secret" if thing.secret else ""
    if isinstance(thing, Region) and thing.conceals:
        return "secret"
    found = isinstance(thing, Findable) and thing.found_by
    return "" if found or thing.visibility == "obvious" else thing.visibility
