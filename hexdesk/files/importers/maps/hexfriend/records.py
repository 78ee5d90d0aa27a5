"""The parts of a Hexfriend save that are imported. Positions are in pixels, with y down."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hexdesk.files.importers.common.json_records import Pixels

Coordinate = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Size = Annotated[float, Meta(ge=0, le=1e6)]
HexSize = Annotated[float, Meta(ge=1, le=1e6)]


class Tile(Struct):
    display: str = ""
    id: str | int = ""
    colour: int | str = field(default="", name="bgColor")


class Cell(Struct):
    """A hex, in axial coordinates."""

    q: Coordinate
    r: Coordinate
    tile: Tile | None = None


class Grid(Struct, frozen=True):
    gap: Size = 0


class TerrainField(Struct, rename="camel"):
    orientation: Literal["flatTop", "pointyTop"]
    hex_width: HexSize
    hex_height: HexSize
    hexes: dict[str, Cell]
    raised: Literal["even", "odd"] = "even"  # despite its name, the columns that sit lower
    gap: Size = 0
    grid: Grid = Grid()


class NumberOffset(Struct, frozen=True):
    """Hexfriend's names are crossed: it adds its `row` to the column."""

    columns: Coordinate = field(default=0, name="row")
    rows: Coordinate = field(default=0, name="col")


class NumberOffsets(Struct, frozen=True):
    row_col: NumberOffset = NumberOffset()


class Coords(Struct, frozen=True):
    system: int = 1
    offsets: NumberOffsets = NumberOffsets()


class Icon(Struct, rename="camel"):
    x: Pixels
    y: Pixels
    display: str = ""  # what it shows, such as "Castle"
    id: str | int = ""
    tex_id: str = ""


class TextStyle(Struct, frozen=True, rename="camel"):
    font_size: Size = 20
    align: str = "left"
    alpha: float = 1


class Text(Struct):
    """`y` is its top, and `x` its left, middle or right."""

    x: Pixels
    y: Pixels
    text: str = ""
    rotation: Pixels = 0  # in radians
    style: TextStyle = TextStyle()


class LineStyle(Struct, frozen=True):
    color: int | str = ""
    width: Size = 0
    dashed: bool = False
    filled: bool = False


class Line(Struct):
    points: list[Pixels] = []  # x and y by turns
    style: LineStyle = LineStyle()


class NamedStyle(Struct):
    display: str = ""
    style: LineStyle = LineStyle()


class Overlay(Struct, frozen=True):
    base64: str = ""


class Save(Struct):
    terrain: TerrainField = field(name="TerrainField")
    title: str = ""
    coords: Coords = Coords()
    icons: list[Icon] = []
    texts: list[Text] = []
    paths: list[Line] = []
    path_styles: list[NamedStyle] = []
    old_path_styles: list[NamedStyle] = field(default=[], name="pathStyles")
    overlay: Overlay = Overlay()
    overlay_base64: str = ""


def tool_colour(colour: int | str) -> str:
    """The "#rrggbb" for one of Hexfriend's colours, or "" if it is not a number."""
    return f"#{colour:06x}" if isinstance(colour, int) and 0 <= colour < 2**24 else ""
