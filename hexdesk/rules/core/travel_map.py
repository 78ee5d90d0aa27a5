"""The map as the rules need it: what kind each hex is, and what lies on each side."""

from functools import cached_property
from itertools import groupby
from weakref import WeakValueDictionary

from msgspec import Struct

from hexdesk.grid import Hex
from hexdesk.model.features import CustomFeature, HexDetail
from hexdesk.model.map import Map
from hexdesk.model.party import FogState, Party
from hexdesk.model.river_sides import river_sides
from hexdesk.model.sides import OPEN_SIDE, MapSides, Side, map_sides
from hexdesk.model.terrain import BLANK, Terrain

_NO_DETAIL = HexDetail()
_NO_RIVERS: frozenset[str] = frozenset()


class HexKind(Struct, frozen=True, eq=False, weakref=True):
    """Everything about a hex that affects travel.

    Equal hexes share one object, even across edits, so that caches can be keyed by its identity.
    """

    terrain: Terrain
    detail: HexDetail
    waters: frozenset[str]  # its open water, and its calm rivers
    known: int  # its fog state if explored or mischarted, otherwise 0

    @property
    def feature(self) -> CustomFeature | None:
        return self.detail.feature


_SHARED_KINDS: WeakValueDictionary[object, HexKind] = WeakValueDictionary()


class TravelMap:
    """A map and one party's knowledge of it, with cached look-ups for the rules."""

    def __init__(self, hex_map: Map, terrains: dict[str, Terrain], party: Party) -> None:
        self.hex_map = hex_map
        self.layout = hex_map.layout
        self.hex_rect = hex_map.hex_rect
        self.terrains = [terrains[id] for id in hex_map.terrain_ids]
        self.party = party
        self._kinds: dict[object, HexKind] = {}
        self._by_hex: dict[Hex, HexKind] = {}

    @cached_property
    def sides(self) -> MapSides:
        return map_sides(self.hex_map)

    @cached_property
    def overridden_hexes(self) -> list[Hex]:
        """The hexes with a feature or numbers of their own."""
        return [at for at, detail in self.hex_map.hexes.items() if _has_effect(detail)]

    def kind_at(self, at: Hex) -> HexKind:
        if (found := self._by_hex.get(at)) is None:
            cell = self.hex_rect.cell(at)
            found = self._by_hex[at] = self.shared_kind(
                self.hex_map.terrain[cell],
                self.party.fog_state(at, cell),
                self.hex_map.hexes.get(at),
                self.sides.channels.get(at, _NO_RIVERS),
            )
        return found

    def shared_kind(
        self,
        terrain_index: int,
        known: int = 0,
        detail: HexDetail | None = None,
        rivers: frozenset[str] = _NO_RIVERS,
    ) -> HexKind:
        """The one shared `HexKind` for a terrain's index, a fog state, a hex's details and its rivers."""
        known = known if known >= FogState.EXPLORED else 0  # no rule tells the lesser states apart
        detail = detail if detail and _has_effect(detail) else _NO_DETAIL
        key = terrain_index, known, id(detail), rivers
        if key not in self._kinds:
            terrain = self.terrains[terrain_index]
            waters = frozenset((terrain.water,)) if terrain.water else rivers
            kind = HexKind(terrain, detail, waters, int(known))
            self._kinds[key] = _SHARED_KINDS.setdefault((id(terrain), *key[1:]), kind)
        return self._kinds[key]

    def side(self, origin: Hex, target: Hex) -> Side:
        found: Side = self.sides.steps.get((origin, target), OPEN_SIDE)
        return found

    def neighbours(self, at: Hex) -> list[Hex]:
        return [other for other in self.layout.neighbours(at) if other in self.hex_rect]

    def has_path(self, at: Hex) -> bool:
        return any(self.side(at, other).path for other in self.neighbours(at))

    def in_sight_of_land(self, at: Hex) -> bool:
        around = (self.kind_at(other).terrain for other in (at, *self.neighbours(at)))
        return any(not terrain.water and terrain.id != BLANK for terrain in around)

    def far_bank(self, origin: Hex, target: Hex) -> list[Hex]:
        """`target`, and the hexes of its bank from there downstream."""
        river = river_sides(self.hex_map).get((origin, target))
        if river is None:
            return [target]
        start = next(index for index, banks in enumerate(river.sides) if origin in banks and target in banks)
        bank = river.sides[start].index(target)
        return [at for at, _ in groupby(banks[bank] for banks in river.sides[start:])]


def _has_effect(detail: HexDetail) -> bool:
    return bool(detail.feature or detail.extra)
