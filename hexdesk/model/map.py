"""One map."""

import string
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Self

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Frame, Hex, Layout, Orientation, Shifted
from hexdesk.grid.numbering import number
from hexdesk.model.cartography import Label, Look, Region, Underlay
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, River, Site
from hexdesk.model.index import sites_by_hex
from hexdesk.model.layer import Layer
from hexdesk.model.record import Record
from hexdesk.model.terrain import BLANK, STOCK_BY_CODE

LONGEST_SIDE = 2000
MOST_TERRAINS = 256
_SPARE_CODES = (*string.ascii_letters, *string.digits, *(f"{n:03}" for n in range(MOST_TERRAINS)))

# Equal frames are one object, so that caches can go by identity.
_shared_frame = lru_cache(maxsize=32)(Frame)


class Map(Record, frozen=True, kw_only=True, dict=True):
    id: str = ""
    orientation: Orientation = "flat"
    shifted: Shifted = "even"
    origin: Hex = Hex(1, 1)
    legend: dict[str, str]
    terrain: Layer  # each byte is a position in the legend
    paths: tuple[Path, ...] = ()
    rivers: tuple[River, ...] = ()
    cliffs: tuple[Cliff, ...] = ()
    crossings: tuple[Crossing, ...] = ()
    sites: tuple[Site, ...] = ()
    hexes: dict[Hex, HexDetail] = {}
    regions: tuple[Region, ...] = ()
    labels: tuple[Label, ...] = ()
    underlay: Underlay | None = None
    look: Look = Look()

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
        layer = Layer.filled((rows, columns), list(legend.values()).index(terrain))
        return cls(orientation=orientation, shifted=shifted, legend=legend, terrain=layer)

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.orientation, self.shifted)

    @cached_property
    def frame(self) -> Frame:
        rows, columns = self.terrain.shape
        return _shared_frame(self.layout, self.origin.column, self.origin.row, columns, rows)

    @cached_property
    def terrain_ids(self) -> tuple[str, ...]:
        """The terrain that each byte of the layer stands for."""
        return tuple(self.legend.values())

    def terrain_at(self, at: Hex) -> str:
        return self.terrain_ids[self.terrain[self.frame.cell(at)]]

    def number(self, at: Hex) -> str:
        return number(at, self.look.numbering)

    def sites_at(self, at: Hex) -> list[Site]:
        return [self.sites[index] for index in sites_by_hex(self.sites).at(at)]

    def is_keyed(self, at: Hex) -> bool:
        detail = self.hexes.get(at)
        return bool(self.sites_at(at) or (detail and (detail.notes or detail.gm_notes or detail.feature)))

    def with_legend_for(self, terrain: str) -> tuple[Self, int]:
        """This map with `terrain` in its legend, and that terrain's byte."""
        if terrain in self.terrain_ids:
            return self, self.terrain_ids.index(terrain)
        if len(self.legend) == MOST_TERRAINS:
            raise Refused(f"A map can hold {MOST_TERRAINS} kinds of terrain at most.")
        usual = [code for code, stock in STOCK_BY_CODE.items() if stock.id == terrain]
        code = next(code for code in (*usual, *_SPARE_CODES) if code not in self.legend)
        return replace(self, legend={**self.legend, code: terrain}), len(self.legend)

    def painted(self, hexes: Iterable[Hex], terrain: str) -> Self:
        """This map with those of `hexes` that are on it set to `terrain`."""
        cells = self.frame.cells(at for at in hexes if at in self.frame)
        widened, byte = self.with_legend_for(terrain)
        layer = self.terrain.painted(cells, byte)
        return self if layer is self.terrain else replace(widened, terrain=layer)
