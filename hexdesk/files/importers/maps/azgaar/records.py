"""The contents of a file from Azgaar's generator, whichever of its two formats they came from.

The generator divides its world into cells, and measures in pixels with y down. It calls a settlement a burg.
"""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.json_records import Pixels, to_record

T = TypeVar("T")
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Amount = Annotated[float, Meta(ge=0, le=1e9)]
Length = Annotated[float, Meta(ge=1e-6, le=1e7)]
Index = Annotated[int, Meta(ge=-1, le=2**31)]
Vertex = Annotated[list[Pixels | None], Meta(min_length=2)]  # x and y, and for a route its cell
SEA_LEVEL = 20  # the lowest land; heights run from 0 to 100
MAX_CELLS = 150_000  # the generator offers 100,000
MAX_THINGS = 20_000  # of each kind
OLDEST_VERSION, NEWEST_VERSION = (1, 70), (1, 158)


class Thing(Struct, kw_only=True, rename="camel"):
    """What the generator's lists have in common. `note` is HTML."""

    i: Index = 0
    name: str = ""
    note: str = ""
    removed: Any = False
    hidden: Any = False


class Burg(Thing):
    x: Pixels | None = None
    y: Pixels | None = None
    cell: Index = -1
    group: str = ""
    population: Amount = 0  # in points
    culture: Index = 0
    capital: Any = False
    port: Any = False
    citadel: Any = False
    walls: Any = False
    temple: Any = False


class Territory(Thing):
    """A state or a province."""

    full_name: str = ""
    color: str = ""
    capital: Index = 0
    center: Index = -1


class Marker(Thing):
    x: Pixels | None = None
    y: Pixels | None = None
    type: str = ""
    pinned: Any = False


class Watercourse(Thing):
    type: str = ""
    cells: list[Index | None] = []  # from source to mouth; -1 is beyond the edge
    points: list[Vertex] = []  # only if it was edited
    parent: Index = 0
    discharge: Amount = 0


class Way(Thing):
    """A road, a trail or a sea route."""

    group: str = ""
    points: list[Vertex] = []


class Feature(Thing):
    """An ocean, an island or a lake."""

    type: str = ""
    group: str = ""
    subtype: str = ""
    first_cell: Index = -1


class Biome(Thing):
    color: str = ""


class LabelText(Struct, frozen=True, rename="camel"):
    text: str = ""  # a bar separates its lines
    group: str = "added"
    dx: Pixels = 0
    dy: Pixels = 0
    font_size: Amount = 100  # in per cent


class FreeLabel(Thing):
    x: Pixels = 0
    y: Pixels = 0
    label: LabelText = LabelText()
    pixels_high: Amount = 18


class Note(Struct):
    id: str = ""  # of what it describes, such as "marker3"
    name: str = ""
    legend: str = ""  # HTML


@dataclass
class Units:
    distance: str
    per_pixel: float
    people_per_point: float  # in a burg


@dataclass
class Cells:
    """Arrays with an item for each cell. The open sea has no cells."""

    points: Floats
    height: Ints
    biome: Ints
    state: Ints
    province: Ints
    feature: Ints  # the `i` of its lake, if it is in one

    def __post_init__(self) -> None:
        # Finding the nearest of many equal points is slow.
        if 2 * len(np.unique(self.points, axis=0)) < len(self.points):
            raise BadInput("its cells are damaged: most of them lie on top of each other.")
        if not (self.height >= SEA_LEVEL).any():
            raise BadInput("its world has no land.")


@dataclass
class AzgaarFile:
    name: str
    size: tuple[float, float]
    spacing: float  # the usual distance between cells
    units: Units
    cells: Cells
    biomes: list[Biome]
    features: list[Feature]
    burgs: list[Burg]
    states: list[Territory]
    provinces: list[Territory]
    cultures: list[Thing]
    religions: list[Thing]
    zones: list[Thing]
    rivers: list[Watercourse]
    markers: list[Marker]
    ways: list[Way]
    labels: list[FreeLabel]
    notes: list[Note]
    remarks: list[str] = field(default_factory=list)  # for the report


def things(value: Any, record_type: type[T], what: str, numbered_from: int = 0) -> list[T]:
    """One of the generator's lists, without its placeholders and what the GM has removed."""
    items = value or []
    if not isinstance(items, list):
        raise BadInput(f"the list of {what} is damaged.")
    if len(items) > MAX_THINGS:
        raise BadInput(f"it has more than {MAX_THINGS:,} {what}.")
    kept = [item for item in items[numbered_from:] if isinstance(item, dict) and not item.get("removed")]
    records: list[T] = to_record(kept, list[record_type], f"the list of {what}")  # type: ignore[valid-type]
    return records


def parse_version(text: str) -> tuple[int, int]:
    """The major and minor version, which is refused unless Hexdesk can read it."""
    match = re.match(r"([0-9]{1,3})\.([0-9]{1,4})", text)
    # Before 1.100 it was a decimal fraction, so 1.8 came after 1.73.
    version = (int(match[1]), int(match[2].ljust(2, "0"))) if match else None
    if version and version < OLDEST_VERSION:
        raise BadInput(
            f"it is from version {text[:20]} of Azgaar’s generator, and Hexdesk reads 1.7 and later. "
            "Load it in the generator, save it again, and import that file."
        )
    if not version or version[0] > NEWEST_VERSION[0]:
        raise BadInput(f"it is from version “{text[:20]}” of Azgaar’s generator, which Hexdesk cannot read.")
    return version


def check_cell_count(count: int) -> None:
    if count > MAX_CELLS:
        raise BadInput(f"its world has more than {MAX_CELLS:,} cells.")


def positions(vertices: list[Vertex]) -> Floats:
    """The x and y of each vertex that has both."""
    points = np.array([vertex[:2] for vertex in vertices], float).reshape(-1, 2)
    complete: Floats = points[~np.isnan(points).any(1)]
    return complete
