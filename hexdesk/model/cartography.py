"""The parts of a map that do not affect travel: labels, regions, the underlay and the look."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.grid.numbering import Numbering
from hexdesk.identity_cache import identity_cache
from hexdesk.model.lettering import Lettering, TextAngle, TextCurve, TextSize, TextSpacing
from hexdesk.model.record import Colour, GmNotes, Name, Notes, Record, Visibility

LayerName = Literal[
    "underlay",
    "terrain",
    "grid",
    "numbers",
    "rivers",
    "cliffs",
    "paths",
    "regions",
    "drawings",
    "sites",
    "labels",
]
StyleName = Literal["painted", "atlas", "parchment", "print"]
NEW_MAP_STYLE: StyleName = "painted"  # a file that names no style is in the atlas's
NumberPlace = Literal["top", "bottom", "keyed"]  # in each hex; or at the top of keyed hexes only
Offset = Annotated[float, Meta(ge=-100, le=100)]
Coordinate = Annotated[float, Meta(ge=-1e7, le=1e7)]


class Label(Record, frozen=True, kw_only=True):
    """Free text on the map."""

    at: Hex
    offset: tuple[Offset, Offset] = (0.0, 0.0)  # from the hex's centre, in hundredths of a hex
    text: Annotated[str, Meta(title="Text")]
    kind: Annotated[Literal["land", "water", "realm", "note"], Meta(title="Lettering")] = "land"
    font: Annotated[
        Literal["roman", "italic", "bold", "bold italic", "capitals", "bold capitals"] | None,
        Meta(title="Font", extra={"blank": "As its lettering"}),
    ] = None
    colour: Annotated[str, Meta(title="Colour", pattern="^(#[0-9a-fA-F]{6})?$", extra={"form": "colour"})] = (
        ""  # empty for that of its kind
    )
    size: TextSize = 40
    angle: TextAngle = 0
    curve: TextCurve = 0
    spacing: TextSpacing = 0
    visibility: Visibility = "obvious"


class Region(Record, frozen=True, kw_only=True):
    """A named set of hexes, such as a realm or a forest."""

    name: Name = ""
    colour: Colour = "#9c4a6e"
    shown_as: Annotated[
        Literal["border", "tint", "name"], Meta(title="Shown as", extra={"choices": "region looks"})
    ] = "border"
    realm: Annotated[bool, Meta(title="A realm", description="Its name is lettered as a country’s.")] = False
    visibility: Visibility = "obvious"
    conceals: Annotated[
        bool,
        Meta(
            title="Fogged for the players",
            description="The players’ map has fog here, whatever the party has seen.",
        ),
    ] = False
    held_by: Annotated[
        str,
        Meta(
            title="Held by",
            description="A faction. The players are told once they know both it and the region.",
            extra={"choices": "factions"},
        ),
    ] = ""
    lettering: Lettering | None = None
    notes: Notes = ""
    gm_notes: GmNotes = ""
    hexes: tuple[Hex, ...] = ()


@identity_cache(2)
def concealed_hexes(regions: tuple[Region, ...]) -> frozenset[Hex]:
    """The hexes that regions hide from the players."""
    return frozenset().union(*(region.hexes for region in regions if region.conceals))


class Underlay(Record, frozen=True, kw_only=True):
    """A scan to trace. Its top-left pixel is at (x, y), in hundredths of a hex from the centre of hex 0,0."""

    image: str  # a file's name in the campaign's assets folder
    x: Coordinate = 0.0
    y: Coordinate = 0.0
    scale: Annotated[float, Meta(gt=0, le=1e5)] = 1.0  # hundredths of a hex for each pixel
    angle: Annotated[float, Meta(ge=-360, le=360)] = 0.0  # degrees clockwise
    opacity: Annotated[int, Meta(title="Opacity, %", ge=0, le=100)] = 50


class CoarseGrid(Record, frozen=True, kw_only=True):
    """A grid of larger hexes, drawn over a map's own."""

    across: Annotated[int, Meta(title="Hexes across each", ge=2, le=100)] = 6
    centre: Annotated[Hex, Meta(title="Centred on hex")] = Hex(1, 1)


class MapLook(Record, frozen=True, kw_only=True):
    """How a map is drawn: its style, numbering, margin, and hidden and locked layers."""

    style: Annotated[StyleName, Meta(title="Style")] = "atlas"
    numbering: Annotated[Numbering, Meta(title="Hex numbers")] = "0304"
    title: Annotated[str, Meta(title="Title")] = ""
    legend: Annotated[bool, Meta(title="Legend")] = False
    scale_bar: Annotated[bool, Meta(title="Scale bar")] = False
    compass: Annotated[bool, Meta(title="Compass")] = False
    coarse_grid: Annotated[CoarseGrid | None, Meta(title="Coarser grid")] = None
    hidden: tuple[LayerName, ...] = ()
    locked: tuple[LayerName, ...] = ()
