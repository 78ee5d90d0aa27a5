"""What a cartographer adds to a map, none of which affects travel."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.grid.numbering import Numbering
from hexdesk.memo import by_identity
from hexdesk.model.record import Colour, GmNotes, Name, Notes, Record, Visibility

LayerName = Literal[
    "underlay", "terrain", "grid", "numbers", "rivers", "cliffs", "paths", "regions", "sites", "labels"
]
Style = Literal["atlas", "parchment", "print"]
Offset = Annotated[float, Meta(ge=-100, le=100)]
Place = Annotated[float, Meta(ge=-1e7, le=1e7)]


class Label(Record, frozen=True, kw_only=True):
    at: Hex
    offset: tuple[Offset, Offset] = (0.0, 0.0)  # from the hex's centre, in hundredths of a hex
    text: Annotated[str, Meta(title="Text")]
    kind: Annotated[Literal["land", "water", "realm", "note"], Meta(title="Lettering")] = "land"
    size: Annotated[
        int,
        Meta(
            title="Size", description="In hundredths of a hex.", ge=8, le=5000, extra={"unit": "% of a hex"}
        ),
    ] = 40
    angle: Annotated[
        int, Meta(title="Angle", description="Degrees clockwise.", ge=-180, le=180, extra={"unit": "°"})
    ] = 0
    visibility: Visibility = "obvious"


class Region(Record, frozen=True, kw_only=True):
    name: Name = ""
    colour: Colour = "#9c4a6e"
    visibility: Visibility = "obvious"
    conceals: Annotated[
        bool,
        Meta(
            title="Fogged for the players",
            description="The players’ map has fog here, whatever the party has seen.",
        ),
    ] = False
    notes: Notes = ""
    gm_notes: GmNotes = ""
    hexes: tuple[Hex, ...] = ()


@by_identity(2)
def concealed_hexes(regions: tuple[Region, ...]) -> frozenset[Hex]:
    """Those whose land a region hides from the players."""
    return frozenset().union(*(region.hexes for region in regions if region.conceals))


class Underlay(Record, frozen=True, kw_only=True):
    """A scan to trace. Its top-left pixel is at (x, y), in hundredths of a hex from the centre of hex 0,0."""

    image: str  # a file's name in the campaign's assets folder
    x: Place = 0.0
    y: Place = 0.0
    scale: Annotated[float, Meta(gt=0, le=1e5)] = 1.0  # hundredths of a hex for each pixel
    angle: Annotated[float, Meta(ge=-360, le=360)] = 0.0  # degrees clockwise
    opacity: Annotated[int, Meta(title="Opacity, %", ge=0, le=100)] = 50


class Look(Record, frozen=True, kw_only=True):
    style: Annotated[Style, Meta(title="Style")] = "atlas"
    numbering: Annotated[Numbering, Meta(title="Hex numbers")] = "0304"
    title: Annotated[str, Meta(title="Title")] = ""
    legend: Annotated[bool, Meta(title="Legend")] = False
    scale_bar: Annotated[bool, Meta(title="Scale bar")] = False
    compass: Annotated[bool, Meta(title="Compass")] = False
    hidden: tuple[LayerName, ...] = ()
    locked: tuple[LayerName, ...] = ()
