"""Compares the journeys that each goal gives for one route, and tabulates travel times between places."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.route import Goal, Route, Waypoint
from hexdesk.numbers import count_text
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import Journey, plan_journey
from hexdesk.planning.odds import Odds, estimate_odds
from hexdesk.routing.cancellation import StillNeeded, cancel_unless
from hexdesk.routing.planner import Planner
from hexdesk.wording import join_words

GOALS: dict[Goal, str] = {
    "cost": "Cheapest on paper",
    "expected": "Fastest for this party",
    "safety": "Safest",
    "paths": "Keeping to paths",
}
ALTERNATIVE_LETTERS = "ABCD"


class Alternative(NamedTuple):
    """One way to travel a route, with a sentence on how it differs from the others."""

    goals: list[Goal]  # all those that choose this way
    journey: Journey
    itinerary: Itinerary
    odds: Odds
    why: str


def find_alternatives(
    planner: Planner, route: Route, still_needed: StillNeeded = lambda: True
) -> list[Alternative]:
    """One for each distinct journey that `GOALS` give. The first is the cheapest on paper."""
    found: list[Alternative] = []
    start, checkpoint = route.waypoints[0].at, cancel_unless(still_needed)
    for goal in GOALS:
        journey = plan_journey(planner, replace(route, by=goal), checkpoint)
        if same := next((other for other in found if other.journey.legs == journey.legs), None):
            same.goals.append(goal)
            continue
        best_case = build_itinerary(planner, journey.moves, start, checkpoint)
        why = (
            _describe_difference(planner, found, journey, best_case)
            if found
            else "The least cost, if no check fails."
        )
        found.append(
            Alternative(
                [goal], journey, best_case, estimate_odds(planner, journey.moves, start, still_needed), why
            )
        )
    return found


def _describe_difference(
    planner: Planner, earlier: list[Alternative], journey: Journey, best_case: Itinerary
) -> str:
    """A sentence that compares a journey with the most similar of the earlier alternatives."""
    differing_hexes = [len(set(each.journey.hexes) ^ set(journey.hexes)) for each in earlier]
    nearest = differing_hexes.index(min(differing_hexes))
    other = earlier[nearest]

    def hexes_with_checks(each: Itinerary) -> Counter[str]:
        return Counter(
            skill for skill, _ in {(check.skill, line.at) for line in each.lines for check in line.checks}
        )

    def off_path(each: Journey) -> int:
        return sum(not planner.travel_map.side(a, b).path for a, b in pairwise(each.hexes))

    avoided = hexes_with_checks(other.itinerary) - hexes_with_checks(best_case)
    gains = [
        f"{count_text(n, 'fewer hex', 'fewer hexes')} needing {skill}" for skill, n in sorted(avoided.items())
    ]
    if (fewer := off_path(other.journey) - off_path(journey)) > 0:
        gains.append(f"{count_text(fewer, 'step')} fewer off a path")
    extra = best_case.cost - other.itinerary.cost
    if abs(extra) > 0.005:
        comparison = f"{planner.best_case.cost_text(abs(extra))} {'more' if extra > 0 else 'less'} than"
    else:
        comparison = "the same as"
    return (
        f"On paper {comparison} {ALTERNATIVE_LETTERS[nearest]}, with {join_words(gains) or 'easier checks'}."
    )


def travel_times(
    planner: Planner,
    like: Route,
    using: str | None,
    places: Sequence[Hex],
    still_needed: StillNeeded = lambda: True,
) -> list[list[Itinerary | None]]:
    """The itineraries between every two places, by [origin][target]; None where there is no way.

    Each starts at dawn, with the options of the route `like`.
    """
    checkpoint = cancel_unless(still_needed)

    def between(origin: Hex, target: Hex) -> Itinerary | None:
        route = replace(like, waypoints=(Waypoint(at=origin), Waypoint(at=target, using=using)))
        try:
            return build_itinerary(
                planner, plan_journey(planner, route, checkpoint).moves, origin, checkpoint, from_dawn=True
            )
        except Refused:
            return None

    return [[between(origin, target) for target in places] for origin in places]
