"""Drawings: free symbols and free lines, which lie anywhere on a map and do not affect travel."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import Hex, Layout, Point
from hexdesk.model.cartography import Offset
from hexdesk.model.record import AssetName, Colour, Record

ORNAMENTS = (
    *("oak", "pine", "palm", "dead-tree", "peak", "snowy-peak", "hill"),
    *("ship", "serpent", "whale", "kraken", "whirlpool", "compass"),
)
SYMBOL_SIZES = (10, 3000)

LineKind = Literal["wall", "border", "sea-lane", "dashes", "plain"]
LINE_COLOURS: dict[LineKind, str] = {
    "wall": "#4a443c",
    "border": "#9c2f3f",
    "sea-lane": "#22506b",
    "dashes": "#33302a",
    "plain": "#33302a",
}

Secret = Annotated[bool, Meta(title="Secret", description="Left off the players’ map.")]


class FreeSymbol(Record, frozen=True, kw_only=True):
    """A stock drawing or one of the GM's images, at any place, size and angle."""

    at: Hex
    offset: tuple[Offset, Offset] = (0.0, 0.0)  # from the hex's centre, in hundredths of a hex
    kind: Annotated[str, Meta(title="Symbol", extra={"choices": "symbols"})] = "landmark"
    image: AssetName = ""
    size: Annotated[
        int, Meta(title="Size", ge=SYMBOL_SIZES[0], le=SYMBOL_SIZES[1], extra={"unit": "% of a hex"})
    ] = 100
    angle: Annotated[
        int, Meta(title="Angle", description="Degrees clockwise.", ge=-180, le=180, extra={"unit": "°"})
    ] = 0
    flipped: Annotated[bool, Meta(title="Flipped", description="Mirrored, left for right.")] = False
    secret: Secret = False


class LinePoint(Record, frozen=True, kw_only=True):
    """A point that a free line passes through."""

    at: Hex
    offset: tuple[Offset, Offset] = (0.0, 0.0)


class FreeLine(Record, frozen=True, kw_only=True):
    """A line through any points, such as a wall or a sea lane."""

    kind: Annotated[LineKind, Meta(title="Kind")] = "plain"
    colour: Colour = LINE_COLOURS["plain"]
    width: Annotated[int, Meta(title="Width", ge=25, le=800, extra={"unit": "% of the usual"})] = 100
    smooth: Annotated[bool, Meta(title="Smooth", description="A curve through its points.")] = False
    secret: Secret = False
    points: Annotated[tuple[LinePoint, ...], Meta(min_length=2)]


Drawing = FreeSymbol | FreeLine


def point_of(layout: Layout, placed: FreeSymbol | LinePoint) -> Point:
    """Where it is in the scene."""
    x, y = layout.centre(placed.at)
    return x + placed.offset[0], y + placed.offset[1]
