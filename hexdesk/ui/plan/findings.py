"""Computes a route's journey, itinerary and reach. It runs on background threads."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPainterPath

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.route import Route
from hexdesk.render.shapes import outline_path
from hexdesk.travel.itinerary import Itinerary, itinerary
from hexdesk.travel.journey import Journey, plan, terms_of
from hexdesk.travel.planner import NoRoute, Planner
from hexdesk.travel.watch import Wanted, as_long_as

Planners = Callable[[Route], Planner]


class Found(NamedTuple):
    """The result of planning a route: its journey and itinerary, or the problem and the hexes in the way."""

    route: Route
    journey: Journey | None = None
    steps: Itinerary | None = None
    problem: str = ""
    obstacles: tuple[Hex, ...] = ()


class Band(NamedTuple):
    """The outline of all that the party can reach within a number of days."""

    outline: QPainterPath
    label_at: Hex
    days: int


def work_out(planners: Planners, route: Route, still_needed: Wanted) -> Found:
    if len(route.waypoints) < 2:
        return Found(route)
    try:
        planner, checkpoint = planners(route), as_long_as(still_needed)
        journey = plan(planner, route, checkpoint)
        return Found(route, journey, itinerary(planner, journey.moves, route.waypoints[0].at, checkpoint))
    except Refused as error:
        obstacles = error.obstacles if isinstance(error, NoRoute) else ()
        return Found(route, problem=str(error), obstacles=obstacles)


def reach_bands(
    planners: Planners, route: Route, origin: Hex, using: str | None, days: int, still_needed: Wanted
) -> list[Band]:
    planner, checkpoint = planners(route), as_long_as(still_needed)
    transport = planner.party.transport(using)
    start = planner.start(origin, using, transport.at if transport else None)
    window, arrival = planner.reach(terms_of(route, using), start, days, checkpoint)
    bands = []
    for day in np.unique(arrival[arrival < days]).tolist():
        checkpoint(len(window))
        # Labels line up along the origin's own column where they can.
        ys, xs = np.nonzero(arrival == day)
        order = np.argsort(ys + 1.5 * abs(xs - window.cell(origin)[1]))[:3]
        candidates = [window.hex(ys[each], xs[each]) for each in order]
        clear_of_tokens = (at for at in candidates if at not in (origin, planner.party.at))
        label_at = next(clear_of_tokens, candidates[0])
        hexes = map(window.hex, *(cells.tolist() for cells in np.nonzero(arrival <= day)))
        bands.append(Band(outline_path(window.layout, hexes), label_at, day + 1))
    return bands
