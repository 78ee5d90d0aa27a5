"""The ground under movers: only as much of a campaign as their ways depend on, and the caches for it."""

from collections import defaultdict, deque
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import HexDetail
from hexdesk.model.map import Map
from hexdesk.model.movers import Means, Mover, Orders
from hexdesk.planning.movers.timetable import Leg, Stint, Timetable
from hexdesk.routing.search_cache import WeightCaches
from hexdesk.rules.registry import rulebook_of

_MAX_CACHED = 4000  # of each kind of result
_MAX_GROUNDS = 16


class Ground:
    """One version of a map under one set of rules, in clear weather. Unrelated edits keep the same object."""

    def __init__(self, campaign: Campaign, hex_map: Map, key: object) -> None:
        self.key = key  # all that it holds but the terrain
        self.hex_map = replace(hex_map, parent=None)
        self.campaign = replace(
            campaign,
            maps=(self.hex_map,),
            links=(),
            parties=(),
            weather="clear",
            weather_from_day={},
            weather_tables=(),
            calendar=None,
        )
        self.weights: defaultdict[tuple[Means, int], WeightCaches] = defaultdict(dict)
        self.least_step_costs: dict[tuple[Means, int], float] = {}
        self.legs: dict[object, Leg] = {}
        self.paces: dict[tuple[Means, int], Fraction] = {}
        self.stints: dict[tuple[Orders, Hex], Stint] = {}
        # Stints that painting may have changed, each with the version of the map that it was found on.
        self.doubted: dict[tuple[Orders, Hex], tuple[Stint, Map]] = {}
        # By the mover's id. Holding the mover keeps that from being reused.
        self.timetables: dict[int, tuple[Mover, Timetable]] = {}

    def take_over(self, earlier: "Ground") -> None:
        """Keeps what was found on a ground with other terrain, where that is too far away to matter."""
        ys, xs = self.hex_map.terrain.differences(earlier.hex_map.terrain)
        hex_rect = self.hex_map.hex_rect
        first, last = hex_rect.hex(ys.min(), xs.min()), hex_rect.hex(ys.max(), xs.max())
        painted = hex_rect.clip(first.column, first.row, last.column, last.row)

        def holds(stint: Stint) -> bool:
            return not (stint.depends_on and stint.depends_on & painted)

        self.weights, self.least_step_costs = earlier.weights, earlier.least_step_costs
        # Copied first, since another thread may be adding to them.
        self.doubted = earlier.doubted.copy()
        for key, stint in earlier.stints.copy().items():
            if holds(stint):
                self.stints[key] = stint
            else:
                self.doubted[key] = stint, earlier.hex_map
        self.timetables = {
            key: found for key, found in earlier.timetables.copy().items() if all(map(holds, found[1].stints))
        }

    def forget_if_full(self) -> None:
        caches: list[dict[Any, Any]] = [self.legs, self.stints, self.doubted, self.timetables]
        for cache in caches:
            if len(cache) > _MAX_CACHED:
                cache.clear()


_recent: deque[Ground] = deque(maxlen=_MAX_GROUNDS)


@identity_cache(_MAX_GROUNDS)
def ground_of(campaign: Campaign, hex_map: Map) -> Ground:
    # Tuples compare their items by identity first, so this is quick where nothing has changed.
    key = (
        (hex_map.id, hex_map.hex_rect, hex_map.hex_miles, hex_map.underground, hex_map.look.numbering),
        (hex_map.terrain_ids, _hexes_with_effects(hex_map.hexes)),
        (hex_map.paths, hex_map.rivers, hex_map.cliffs, hex_map.crossings),
        (campaign.rules, campaign.terrains, rulebook_of(campaign)),
    )
    alike = [each for each in reversed(tuple(_recent)) if each.key == key]
    ground = next((each for each in alike if each.hex_map.terrain == hex_map.terrain), None)
    if ground is None:
        ground = Ground(campaign, hex_map, key)
        if alike:
            ground.take_over(alike[0])
    if ground not in tuple(_recent)[-_MAX_GROUNDS // 2 :]:  # so that one in use is not dropped
        _recent.append(ground)
    return ground


@identity_cache(_MAX_GROUNDS)
def _hexes_with_effects(hexes: dict[Hex, HexDetail]) -> dict[Hex, object]:
    return {at: (each.feature, each.extra) for at, each in hexes.items() if each.feature or each.extra}
