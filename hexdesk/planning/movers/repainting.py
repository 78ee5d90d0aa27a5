"""Whether painting near a mover's way has changed it. That is quicker to find than the way afresh."""

from collections.abc import Iterable

import numpy as np

from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect
from hexdesk.model.map import Map
from hexdesk.planning.movers.ground import Ground
from hexdesk.planning.movers.timetable import Stint
from hexdesk.planning.movers.ways import WayFinder
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.rules.core.travel_map import TravelMap

_MAX_COMPARED = 40  # painted hexes; with more, searching is quicker than comparing their steps


def is_any_painted(hexes: Iterable[Hex], before: Map, after: Map) -> bool:
    """The two versions of the map must be of the same size."""
    cells = after.hex_rect.cells(hexes)
    return bool((before.terrain.array[cells] != after.terrain.array[cells]).any())


def still_holds(stint: Stint, found_on: Map, ground: Ground, checkpoint: Checkpoint) -> bool:
    """Whether a stint is the same on a ground that differs from its own map only in terrain."""
    orders = stint.orders
    # A ship's day also depends on the land that it passes.
    if orders.by == "ship" or not (stint.legs and stint.depends_on):
        return False
    if is_any_painted((at for leg in stint.legs for at in leg.hexes), found_on, ground.hex_map):
        return False
    ways = WayFinder(ground, orders.by, orders.speed, stint.visits[0].at, checkpoint)
    if _no_step_is_cheaper(ways, found_on, stint.depends_on):
        return True
    try:
        return all(ways.leg(leg.hexes[0], leg.hexes[-1]) == leg for leg in stint.legs)
    except Refused:
        return False


def _no_step_is_cheaper(ways: WayFinder, before: Map, area: HexRect) -> bool:
    """If so, a best way that was not painted is still the best. False if there are too many to compare."""
    planner = ways.planner
    slices = before.hex_rect.slices(area)
    ys, xs = np.nonzero(before.terrain.array[slices] != planner.hex_map.terrain.array[slices])
    if len(ys) > _MAX_COMPARED:
        return False
    earlier = TravelMap(before, planner.campaign.terrain_table, planner.party)
    weights = planner.step_weights(ways.options)

    def weight_before(origin: Hex, target: Hex) -> float:
        return weights.weight(earlier.kind_at(origin), earlier.kind_at(target), earlier.side(origin, target))[
            0
        ]

    return all(
        weights.weight_between(*step)[0] >= weight_before(*step)
        for at in map(area.hex, ys.tolist(), xs.tolist())
        for other in planner.travel_map.neighbours(at)
        for step in ((at, other), (other, at))
    )
