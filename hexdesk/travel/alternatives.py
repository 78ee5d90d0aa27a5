"""The same waypoints by each goal, side by side; and the times between sites."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.route import Goal, Route, Waypoint
from hexdesk.numbers import counted
from hexdesk.rules.listing import listed
from hexdesk.travel.itinerary import Itinerary, itinerary
from hexdesk.travel.journey import Journey, plan
from hexdesk.travel.odds import Odds, odds
from hexdesk.travel.planner import Planner
from hexdesk.travel.watch import Wanted, as_long_as

GOALS: dict[Goal, str] = {
    "cost": "Cheapest on paper",
    "expected": "Fastest for this party",
    "safety": "Safest",
    "paths": "Keeping to paths",
}
LETTERS = "ABCD"


class Alternative(NamedTuple):
    goals: list[Goal]  # all those that choose this way
    journey: Journey
    itinerary: Itinerary
    odds: Odds
    why: str


def alternatives(planner: Planner, route: Route, wanted: Wanted = lambda: True) -> list[Alternative]:
    """The first is the cheapest on paper."""
    found: list[Alternative] = []
    start, watch = route.waypoints[0].at, as_long_as(wanted)
    for goal in GOALS:
        journey = plan(planner, replace(route, by=goal), watch)
        if same := next((other for other in found if other.journey.legs == journey.legs), None):
            same.goals.append(goal)
            continue
        steps = itinerary(planner, journey.moves, start, watch)
        why = _difference(planner, found, journey, steps) if found else "The least cost, if no check fails."
        found.append(Alternative([goal], journey, steps, odds(planner, journey.moves, start, wanted), why))
    return found


def _difference(planner: Planner, earlier: list[Alternative], journey: Journey, steps: Itinerary) -> str:
    """From the earlier way that is most like it."""
    likeness = [len(set(each.journey.hexes) ^ set(journey.hexes)) for each in earlier]
    nearest = likeness.index(min(likeness))
    other = earlier[nearest]

    def hexes_with_checks(each: Itinerary) -> Counter[str]:
        return Counter(
            skill for skill, _ in {(check.skill, line.at) for line in each.lines for check in line.checks}
        )

    def off_path(each: Journey) -> int:
        return sum(not planner.land.side(a, b).path for a, b in pairwise(each.hexes))

    spared = hexes_with_checks(other.itinerary) - hexes_with_checks(steps)
    gains = [
        f"{counted(n, 'fewer hex', 'fewer hexes')} needing {skill}" for skill, n in sorted(spared.items())
    ]
    if (fewer := off_path(other.journey) - off_path(journey)) > 0:
        gains.append(f"{counted(fewer, 'step')} fewer off a path")
    extra = steps.cost - other.itinerary.cost
    difference = f"{planner.paper.amount(abs(extra))} {'more' if extra > 0 else 'less'} than"
    price = f"On paper {difference if abs(extra) > 0.005 else 'the same as'} {LETTERS[nearest]}"
    return f"{price}, with {listed(gains) or 'easier checks'}."


def travel_times(
    planner: Planner,
    like: Route,
    using: str | None,
    places: Sequence[Hex],
    wanted: Wanted = lambda: True,
) -> list[list[Itinerary | None]]:
    """From each place to each other, from a fresh morning, on the terms of the route `like`; or None."""
    watch = as_long_as(wanted)

    def between(origin: Hex, target: Hex) -> Itinerary | None:
        route = replace(like, waypoints=(Waypoint(at=origin), Waypoint(at=target, using=using)))
        try:
            return itinerary(planner, plan(planner, route, watch).moves, origin, watch, afresh=True)
        except Refused:
            return None

    return [[between(origin, target) for target in places] for origin in places]
