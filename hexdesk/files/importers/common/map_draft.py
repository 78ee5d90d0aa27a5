"""The draft that every map importer fills in, and the options and report that go with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path as File
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.editing.add_change_remove import move_label
from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.files.importers.common.limits import check_extent
from hexdesk.grid import Hex, HexRect, Layout, Orientation, Point, Shifted
from hexdesk.grid.numbering import Numbering, format_hex_number
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Cliff, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.model.record import Visibility

NO_TERRAIN = -1
FARTHEST = 2e6  # scene units from the origin, within the range that a hex's address can hold
# What a file to import holds.
Kind = Literal["map", "key", "notes", "tables", "calendar", "character", "campaign"]
Role = Literal[
    "hex", "column", "row", "terrain", "name", "kind", "visibility", "tags", "notes", "gm-notes",
    "other", "ignore",
]  # fmt: skip


@dataclass(frozen=True)
class ImportOptions:
    """The GM's choices for one import. `orientation` to `roles` are for hex keys."""

    part: int = 0
    orientation: Orientation = "flat"
    shifted: Shifted = "even"
    visibility: Visibility = "secret"
    roles: Mapping[str, Role] = field(default_factory=dict)  # by a column's heading
    encoding: str = ""  # one of `CODE_PAGES`; empty to detect it
    all_levels: bool = False  # instead of one `part` of a Worldographer file
    kind: Kind | None = None  # what the GM says that the file is; None to detect it
    # For a source that has no hexes of its own:
    hex_miles: Fraction | None = None  # None for a hex the size of one of its cells
    hills_from: int = 50  # a height, out of 100
    mountains_from: int = 71


class ScaleChoice(NamedTuple):
    """A size of hex, and the size of map that it gives."""

    miles: Fraction
    columns: int
    rows: int


class Resampling(NamedTuple):
    """How a source with no hexes of its own was divided into them, and how else it could be."""

    miles: Fraction
    choices: list[ScaleChoice]
    land_from: tuple[float, ...]  # for each height, the share of the land that is at least so high


class Thumbnail(NamedTuple):
    """Where to find a tile's picture, to show beside its name."""

    file: File
    box: tuple[int, int, int, int] | None = None  # x, y, width and height in an atlas


class SourceTerrain(NamedTuple):
    """A terrain as the source names it."""

    name: str
    match_words: str = ""  # the words to match it by, where its name would mislead
    colour: str = ""
    thumbnail: Thumbnail | None = None


class ImportedEntry(NamedTuple):
    """What a hex key says about one site or, if it has neither name nor kind, about the hex itself."""

    at: Hex
    name: str = ""
    kind: str = ""
    visibility: Visibility | None = None
    tags: tuple[str, ...] = ()
    notes: str = ""
    gm_notes: str = ""


class ImportReport(dict[str, list[str]]):
    """What an import left out or changed: for each cause, the cases."""

    def add(self, cause: str, case: str = "") -> None:
        cases = self.setdefault(cause, [])
        if case:
            cases.append(" ".join(case.split())[:200])

    def add_off_map(self, hex_rect: HexRect, case: str) -> None:
        self.add(f"Off the map, which runs {hex_rect.range_text}", case)

    def copy(self) -> "ImportReport":
        return ImportReport({cause: list(cases) for cause, cases in self.items()})


class MapDraft:
    """A map as read from another tool's file, before its terrains are matched to Hexdesk's."""

    def __init__(self, format: str, layout: Layout, left: int, top: int, columns: int, rows: int) -> None:
        check_extent(left, top, columns, rows)
        self.format = format
        self.name = ""
        self.code_page = ""  # empty for a Unicode file
        self.accented_word = b""  # a word with a non-ASCII letter, to preview each code page with
        self.parts: list[str] = []  # the maps or sheets of a file that has several
        self.level = ""  # which of `parts` this is, if they show the same ground at different scales
        self.resampling: Resampling | None = None  # if set, `parts` are the whole source and pieces of it
        self.numbering: Numbering = "0304"
        blank = Map.new(columns, rows)
        self.blank_map = Map(
            orientation=layout.orientation,
            shifted=layout.shifted,
            origin=Hex(left, top),
            legend=blank.legend,
            terrain=blank.terrain,
        )
        self.hex_rect: HexRect = self.blank_map.hex_rect
        self.source_terrains: list[SourceTerrain] = []
        self.cells: NDArray[np.int32] = np.full((rows, columns), NO_TERRAIN, np.int32)
        self.sites: list[Site] = []
        self.labels: list[Label] = []
        self.regions: list[Region] = []
        self.paths: list[Path] = []
        self.rivers: list[River] = []
        self.cliffs: list[Cliff] = []
        self.entries: list[ImportedEntry] = []
        self.is_key = False
        self.has_own_map = False  # a key that describes its map too is seldom meant for the open one
        self.settled: set[str] = set()  # the options for a key that the source leaves no choice of
        self.kinds: list[Kind] = []  # this one and then the others, if the file holds several kinds of thing
        self.roles: dict[str, Role] = {}  # how a key's columns were read
        self.report = ImportReport()
        self.traced_hexes = 0.0  # hexes of lines and areas so far; `count_traced` limits it
        self._codes: dict[str, int] = {}

    @property
    def has_levels(self) -> bool:
        return bool(self.level) and len(self.parts) > 1

    def terrain_code(self, terrain: SourceTerrain) -> int:
        """The terrain's value in `cells`, adding it if new. Names that differ only in case count as one."""
        code = self._codes.setdefault(terrain.name.casefold(), len(self.source_terrains))
        if code == len(self.source_terrains):
            self.source_terrains.append(terrain)
        return code

    def paint(self, at: Hex, terrain: SourceTerrain) -> None:
        self.cells[self.hex_rect.cell(at)] = self.terrain_code(terrain)

    def number(self, at: Hex) -> str:
        return format_hex_number(at, self.numbering)

    def hex_at(self, point: Point, what: str) -> Hex:
        """The hex under a point of the scene, or the nearest one of the map."""
        at = self.hex_rect.layout.hex_at(*self._clamp(point))
        if at not in self.hex_rect:
            at = nearest_hex(self.hex_rect, at)
            self.report.add("Moved onto the map from beyond its edge", f"{what} ({self.number(at)})")
        return at

    def add_label(self, label: Label, point: Point) -> None:
        at, layout = self.hex_at(point, label.text), self.hex_rect.layout
        on_map = layout.hex_at(*self._clamp(point)) == at
        self.labels.append(move_label(self.blank_map, label, point if on_map else layout.centre(at)))

    @staticmethod
    def _clamp(point: Point) -> Point:
        return min(max(point[0], -FARTHEST), FARTHEST), min(max(point[1], -FARTHEST), FARTHEST)
