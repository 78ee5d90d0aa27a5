"""The map as the rules need it: what kind each hex is, and what lies on each side."""

from functools import cached_property
from itertools import groupby
from weakref import WeakValueDictionary

from msgspec import Struct

from hexdesk.grid import Hex
from hexdesk.model.features import Feature, HexDetail
from hexdesk.model.map import Map
from hexdesk.model.party import Known, Party
from hexdesk.model.rivers import river_sides
from hexdesk.model.sides import OPEN, Side, Sides, sides
from hexdesk.model.terrain import BLANK, Terrain

_NO_DETAIL = HexDetail()
_NO_RIVERS: frozenset[str] = frozenset()


class Ground(Struct, frozen=True, eq=False, weakref=True):
    """Everything about a hex that affects travel.

    Equal hexes share one object, even across edits, so that caches can be keyed by its identity.
    """

    terrain: Terrain
    detail: HexDetail
    waters: frozenset[str]  # its open water, and its calm rivers
    known: int  # its fog state if explored or mischarted, otherwise 0

    @property
    def feature(self) -> Feature | None:
        return self.detail.feature


_SHARED_KINDS: WeakValueDictionary[object, Ground] = WeakValueDictionary()


class Land:
    """A map and one party's knowledge of it, with cached look-ups for the rules."""

    def __init__(self, world: Map, terrains: dict[str, Terrain], party: Party) -> None:
        self.world = world
        self.layout = world.layout
        self.frame = world.frame
        self.terrains = [terrains[id] for id in world.terrain_ids]
        self.party = party
        self._kinds: dict[object, Ground] = {}
        self._by_hex: dict[Hex, Ground] = {}

    @cached_property
    def sides(self) -> Sides:
        return sides(self.world)

    @cached_property
    def overridden(self) -> list[Hex]:
        """The hexes with a feature or numbers of their own."""
        return [at for at, detail in self.world.hexes.items() if _has_effect(detail)]

    def ground(self, at: Hex) -> Ground:
        if (found := self._by_hex.get(at)) is None:
            cell = self.frame.cell(at)
            found = self._by_hex[at] = self.alike(
                self.world.terrain[cell],
                self.party.knows(at, cell),
                self.world.hexes.get(at),
                self.sides.channels.get(at, _NO_RIVERS),
            )
        return found

    def alike(
        self,
        terrain_index: int,
        known: int = 0,
        detail: HexDetail | None = None,
        rivers: frozenset[str] = _NO_RIVERS,
    ) -> Ground:
        """The one shared `HexKind` for a terrain's index, a fog state, a hex's details and its rivers."""
        known = known if known >= Known.EXPLORED else 0  # no rule tells the lesser states apart
        detail = detail if detail and _has_effect(detail) else _NO_DETAIL
        key = terrain_index, known, id(detail), rivers
        if key not in self._kinds:
            terrain = self.terrains[terrain_index]
            waters = frozenset((terrain.water,)) if terrain.water else rivers
            kind = Ground(terrain, detail, waters, int(known))
            self._kinds[key] = _SHARED_KINDS.setdefault((id(terrain), *key[1:]), kind)
        return self._kinds[key]

    def side(self, origin: Hex, target: Hex) -> Side:
        found: Side = self.sides.steps.get((origin, target), OPEN)
        return found

    def neighbours(self, at: Hex) -> list[Hex]:
        return [other for other in self.layout.neighbours(at) if other in self.frame]

    def has_path(self, at: Hex) -> bool:
        return any(self.side(at, other).path for other in self.neighbours(at))

    def in_sight_of_land(self, at: Hex) -> bool:
        around = (self.ground(other).terrain for other in (at, *self.neighbours(at)))
        return any(not terrain.water and terrain.id != BLANK for terrain in around)

    def far_bank(self, origin: Hex, target: Hex) -> list[Hex]:
        """`target`, and the hexes of its bank from there downstream."""
        river = river_sides(self.world).get((origin, target))
        if river is None:
            return [target]
        start = next(index for index, banks in enumerate(river.sides) if origin in banks and target in banks)
        bank = river.sides[start].index(target)
        return [at for at, _ in groupby(banks[bank] for banks in river.sides[start:])]


def _has_effect(detail: HexDetail) -> bool:
    return bool(detail.feature or detail.extra)
