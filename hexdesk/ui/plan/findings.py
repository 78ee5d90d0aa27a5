"""What is worked out about a route, off the window's thread."""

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
    route: Route
    journey: Journey | None = None
    steps: Itinerary | None = None
    problem: str = ""
    obstacles: tuple[Hex, ...] = ()


class Band(NamedTuple):
    outline: QPainterPath
    label_at: Hex
    days: int


def work_out(planners: Planners, route: Route, wanted: Wanted) -> Found:
    if len(route.waypoints) < 2:
        return Found(route)
    try:
        finder, watch = planners(route), as_long_as(wanted)
        journey = plan(finder, route, watch)
        steps = itinerary(finder, journey.moves, route.waypoints[0].at, watch)
    except Refused as error:
        obstacles = error.obstacles if isinstance(error, NoRoute) else ()
        return Found(route, problem=str(error), obstacles=obstacles)
    return Found(route, journey, steps)


def reach_bands(
    planners: Planners, route: Route, origin: Hex, using: str | None, days: int, wanted: Wanted
) -> list[Band]:
    finder, watch = planners(route), as_long_as(wanted)
    transport = finder.party.transport(using)
    start = finder.start(origin, using, transport.at if transport else None)
    window, arrival = finder.reach(terms_of(route, using), start, days, watch)
    bands = []
    for day in np.unique(arrival[arrival < days]).tolist():
        watch(len(window))
        # Labels line up along the origin's own column where they can.
        ys, xs = np.nonzero(arrival == day)
        order = np.argsort(ys + 1.5 * abs(xs - window.cell(origin)[1]))[:3]
        spots = [window.hex(ys[each], xs[each]) for each in order]
        label_at = min(spots, key=lambda at: at in (origin, finder.party.at))  # clear of the tokens
        hexes = map(window.hex, *(cells.tolist() for cells in np.nonzero(arrival <= day)))
        bands.append(Band(outline_path(window.layout, hexes), label_at, day + 1))
    return bands
