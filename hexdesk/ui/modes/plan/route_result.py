"""Computes a route's journey, itinerary and reach. It runs on background threads."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainterPath

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.route import Route
from hexdesk.planning.alternatives import journey_for_goal
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import Journey, plan_journey
from hexdesk.planning.own_way import HiddenWay, hidden_ways_along
from hexdesk.planning.reach import reach_on_map
from hexdesk.render.core.shapes import outline_path
from hexdesk.routing.cancellation import StillNeeded, cancel_unless
from hexdesk.routing.planner import NoRoute, Planner

Planners = Callable[[Route], Planner]


class RouteResult(NamedTuple):
    """The result of planning a route: its journey and itinerary, or the problem and the hexes in the way."""

    route: Route
    journey: Journey | None = None
    itinerary: Itinerary | None = None
    problem: str = ""
    obstacles: tuple[MapHex, ...] = ()
    campaign: Campaign | None = None  # that it was planned for, which may be older than the session's
    hidden_ways: tuple[HiddenWay, ...] = ()  # that it uses, though the party has not found them


class ReachBand(NamedTuple):
    """The outline of all that the party can reach within a number of days."""

    outline: QPainterPath
    label_at: Hex
    days: int


def plan_route(
    planners: Planners, route: Route, still_needed: StillNeeded, by_odds: bool = False
) -> RouteResult:
    """Unless `by_odds`, the goal's search alone decides, which is quick and seldom differs."""
    if len(route.waypoints) < 2:
        return RouteResult(route)
    try:
        planner, checkpoint = planners(route), cancel_unless(still_needed)
        journey = (journey_for_goal if by_odds else plan_journey)(planner, route, checkpoint)
        itinerary = build_itinerary(planner, journey.moves, journey.start, checkpoint)
        hidden_ways = tuple(hidden_ways_along(planner, journey.start, journey.moves))
        return RouteResult(route, journey, itinerary, campaign=planner.campaign, hidden_ways=hidden_ways)
    except Refused as error:
        obstacles = (
            tuple(MapHex(error.map, at) for at in error.obstacles) if isinstance(error, NoRoute) else ()
        )
        return RouteResult(route, problem=str(error), obstacles=obstacles)


def reach_bands(
    planners: Planners,
    route: Route,
    origin: MapHex,
    using: str | None,
    orders: Mapping[str, int],
    days: int,
    map_id: str,
    still_needed: StillNeeded,
) -> list[ReachBand]:
    """The bands on one map, which need not be the origin's."""
    planner, checkpoint = planners(route), cancel_unless(still_needed)
    reach = reach_on_map(planner, route, origin, using, days, map_id, checkpoint, orders)
    if reach is None:
        return []
    window, arrival = reach
    here = origin.map == map_id
    column = window.cell(origin.at)[1] if here else int(np.nonzero(arrival == arrival.min())[1].mean())
    tokens = (origin.at, planner.party.at) if here else ()
    bands = []
    for day in np.unique(arrival[arrival < days]).tolist():
        checkpoint(len(window))
        # Labels line up along one column where they can.
        ys, xs = np.nonzero(arrival == day)
        order = np.argsort(ys + 1.5 * abs(xs - column))[:3]
        candidates = [window.hex(ys[each], xs[each]) for each in order]
        clear_of_tokens = (at for at in candidates if at not in tokens)
        label_at = next(clear_of_tokens, candidates[0])
        hexes = map(window.hex, *(cells.tolist() for cells in np.nonzero(arrival <= day)))
        bands.append(ReachBand(outline_path(window.layout, hexes), label_at, day + 1))
    return bands
