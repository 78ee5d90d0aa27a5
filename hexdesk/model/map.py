"""The record of one map."""

import string
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect, Layout, Orientation, Shifted
from hexdesk.grid.numbering import format_hex_number
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.cartography import Label, MapLook, Region, Underlay
from hexdesk.model.drawings import FreeLine, FreeSymbol
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.record import Name, Record, fraction_meta
from hexdesk.model.record_index import sites_by_hex
from hexdesk.model.terrain import BLANK, STOCK_BY_CODE

MAX_MAP_SIDE = 2000
MAX_TERRAINS = 256
USUAL_ACROSS = 6
MIN_MILES = Fraction(1, 100)  # across a hex
_SPARE_CODES = (*string.ascii_letters, *string.digits, *(f"{n:03}" for n in range(MAX_TERRAINS)))
HexMiles = Annotated[
    Fraction | None,
    fraction_meta("Miles across a hex", 0.01, 1000, "Left empty: as the rulebook has it."),
]

Underground = Annotated[bool, Meta(title="Underground", description="No weather reaches it.")]

# Equal rectangles are one object, so that caches can go by identity.
_shared_hex_rect = lru_cache(maxsize=32)(HexRect)


class MapParent(Record, frozen=True, kw_only=True):
    """The part of another map that a child map shows at a finer scale.

    The child lies over its parent with `centre` on the centre of the parent's hex `hexes[0]`.
    """

    map: str = ""  # its id; empty for the campaign's first map
    hexes: tuple[Hex, ...] = ()  # the parent's hexes that the child shows; none if it only belongs under it
    centre: Hex | None = None  # a hex of the child; by default its middle
    across: Annotated[int, Meta(ge=1, le=MAX_MAP_SIDE)] = USUAL_ACROSS  # its hexes across one of the parent's


class Map(Record, frozen=True, kw_only=True, dict=True):
    """A rectangle of terrain and everything that lies on it."""

    id: str = ""
    name: Name = ""
    hex_miles: HexMiles = None
    underground: Underground = False
    parent: MapParent | None = None
    orientation: Orientation = "flat"
    shifted: Shifted = "even"
    origin: Hex = Hex(1, 1)
    legend: dict[str, str]
    terrain: ByteGrid  # each byte is a position in the legend
    paths: tuple[Path, ...] = ()
    rivers: tuple[River, ...] = ()
    cliffs: tuple[Cliff, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    sites: tuple[Site, ...] = ()
    hexes: dict[Hex, HexDetail] = {}
    regions: tuple[Region, ...] = ()
    labels: tuple[Label, ...] = ()
    symbols: tuple[FreeSymbol, ...] = ()
    lines: tuple[FreeLine, ...] = ()
    underlay: Underlay | None = None
    look: MapLook = MapLook()

    @classmethod
    def new(
        cls,
        columns: int,
        rows: int,
        orientation: Orientation = "flat",
        shifted: Shifted = "even",
        terrain: str = BLANK,
    ) -> Self:
        legend = {code: stock.id for code, stock in STOCK_BY_CODE.items()}
        blank = cls(orientation=orientation, shifted=shifted, legend=legend, terrain=ByteGrid.filled((1, 1)))
        with_legend, byte = blank.with_legend_for(terrain)
        return replace(with_legend, terrain=ByteGrid.filled((rows, columns), byte))

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.orientation, self.shifted)

    @cached_property
    def hex_rect(self) -> HexRect:
        rows, columns = self.terrain.shape
        return _shared_hex_rect(self.layout, self.origin.column, self.origin.row, columns, rows)

    @cached_property
    def terrain_ids(self) -> tuple[str, ...]:
        """The terrain that each byte of the grid stands for."""
        return tuple(self.legend.values())

    @property
    def display_name(self) -> str:
        """What lists and messages call it."""
        return self.name or self.look.title or self.id or "The map"

    def terrain_at(self, at: Hex) -> str:
        return self.terrain_ids[self.terrain[self.hex_rect.cell(at)]]

    def hex_number(self, at: Hex) -> str:
        return format_hex_number(at, self.look.numbering)

    def sites_at(self, at: Hex) -> list[Site]:
        return [self.sites[index] for index in sites_by_hex(self.sites).at(at)]

    def is_keyed(self, at: Hex) -> bool:
        """Whether the hex key has anything for this hex: a site, a note or a custom feature."""
        detail = self.hexes.get(at)
        return bool(self.sites_at(at) or (detail and (detail.notes or detail.gm_notes or detail.feature)))

    def with_legend_for(self, terrain: str) -> tuple[Self, int]:
        """This map with `terrain` in its legend, and that terrain's byte."""
        if terrain in self.terrain_ids:
            return self, self.terrain_ids.index(terrain)
        if len(self.legend) == MAX_TERRAINS:
            raise Refused(f"A map can hold {MAX_TERRAINS} kinds of terrain at most.")
        usual = [code for code, stock in STOCK_BY_CODE.items() if stock.id == terrain]
        code = next(code for code in (*usual, *_SPARE_CODES) if code not in self.legend)
        return replace(self, legend={**self.legend, code: terrain}), len(self.legend)

    def with_terrain(self, hexes: Iterable[Hex], terrain: str) -> Self:
        """This map with those of `hexes` that are on it set to `terrain`."""
        cells = self.hex_rect.cells(at for at in hexes if at in self.hex_rect)
        widened, byte = self.with_legend_for(terrain)
        grid = self.terrain.with_cells(cells, byte)
        return self if grid is self.terrain else replace(widened, terrain=grid)
