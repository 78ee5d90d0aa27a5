"""Where on a map a party can get to in so many days, by whatever links it may use."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import HexRect
from hexdesk.grid.hex_rect import hex_bounds
from hexdesk.model.map_links import MapHex
from hexdesk.model.route import Route
from hexdesk.planning.journey import search_options_of
from hexdesk.planning.legs import LegPlanner
from hexdesk.planning.link_search import LinkSearch, Way
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.routing.planner import Planner

Reach = tuple[HexRect, NDArray[np.intp]]


def reach_on_map(
    planner: Planner,
    route: Route,
    origin: MapHex,
    using: str | None,
    days: int,
    map_id: str,
    checkpoint: Checkpoint = never_cancel,
    orders: Mapping[str, int] = {},
) -> Reach | None:
    """For each hex of a window of a map, the day on which the party can get there, from 0; or else `days`.

    None if it cannot get onto that map in time. The options are the route's; `orders` are standing ones.
    """
    planner = planner.on_map(origin.map)
    origin, far = MapHex(planner.hex_map.id, origin.at), planner.on_map(map_id)
    options = search_options_of(route, using)._replace(goal="cost")
    search = LinkSearch(planner, options, route, checkpoint)
    start = Way(origin, LegPlanner(planner, origin.at))
    start.after.check_transport(using)
    limit = max(
        planner.best_case.budgets_by_day(days, each, orders)[-1] for each in (planner.transport(using), None)
    )
    reaches = []
    for way in search.arrivals(start, far.hex_map, limit):
        at, on_map = way.place.at, search.options_on(far.hex_map.id)
        if way.parts:
            riding = way.after.riding(using, at)
            on_map = on_map._replace(using=riding.name if riding else None)
            search_start = far.search_start(at, on_map.using, at)
        else:
            transport = far.party.transport(using)
            search_start = far.search_start(at, using, transport.at if transport else None)
        window, arrival = far.reach(on_map, search_start, days, checkpoint, _days_spent(planner, way), orders)
        if arrival.min() < days:
            reaches.append((window, arrival))
    return _earliest(far.hex_map.hex_rect, reaches, days) if reaches else None


def _days_spent(planner: Planner, way: Way) -> float:
    """What a way has cost, in days, since a day on foot and a day's ride have different budgets."""
    days = 0.0
    for part in way.parts:
        assert part.passage
        walked_with = part.walk.transports[0] if part.walk.transports else None
        transport = planner.transport(part.using)
        passed_with = part.using if transport and part.passage.carries(transport.kind) else None
        days += float(part.walk.cost) / planner.whole_day(walked_with)
        days += float(part.passage.cost) / planner.whole_day(passed_with)
    return days


def _earliest(whole: HexRect, reaches: list[Reach], days: int) -> Reach:
    """One reach that has the earliest day of these for each hex."""
    corners = [
        at
        for window, _ in reaches
        for at in (window.hex(0, 0), window.hex(window.rows - 1, window.columns - 1))
    ]
    joined = whole.clip(*hex_bounds(corners))
    earliest = np.full((joined.rows, joined.columns), days)
    for window, arrival in reaches:
        part = earliest[joined.slices(window)]
        np.minimum(part, arrival, out=part)
    return joined, earliest
