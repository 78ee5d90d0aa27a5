"""Compares the journeys that each goal gives for one route, and tabulates travel times between places."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.route import Goal, Route, Waypoint
from hexdesk.numbers import count_text
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import Journey, plan_journey
from hexdesk.planning.odds import Odds, estimate_odds
from hexdesk.planning.route_edits import Sections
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
    checkpoint = cancel_unless(still_needed)
    for goal in GOALS:
        journey = plan_journey(planner, replace(route, by=goal), checkpoint)
        if same := next(
            (other for other in found if other.journey.leg_stretches == journey.leg_stretches), None
        ):
            same.goals.append(goal)
            continue
        best_case = build_itinerary(planner, journey.moves, journey.start, checkpoint)
        why = (
            _describe_difference(planner, found, journey, best_case)
            if found
            else "The least cost, if no check fails."
        )
        found.append(
            Alternative(
                [goal],
                journey,
                best_case,
                estimate_odds(planner, journey.moves, journey.start, still_needed),
                why,
            )
        )
    return found


def _describe_difference(
    planner: Planner, earlier: list[Alternative], journey: Journey, best_case: Itinerary
) -> str:
    """A sentence that compares a journey with the most similar of the earlier alternatives."""
    differing_hexes = [len(set(each.journey.places) ^ set(journey.places)) for each in earlier]
    nearest = differing_hexes.index(min(differing_hexes))
    other = earlier[nearest]

    def hexes_with_checks(each: Itinerary) -> Counter[str]:
        return Counter(
            skill
            for skill, *_ in {
                (check.skill, line.map, line.at) for line in each.lines for check in line.checks
            }
        )

    def off_path(each: Journey) -> int:
        return sum(
            not planner.on_map(stretch.map).travel_map.side(a, b).path
            for stretch in each.stretches
            for a, b in pairwise(stretch.hexes)
        )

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
    places: Sequence[Hex | MapHex],
    still_needed: StillNeeded = lambda: True,
    sections: Sections | None = None,
) -> list[list[Itinerary | None]]:
    """The itineraries between every two places, by [origin][target]; None where there is no way.

    Each starts at dawn, with the options of the route `like`. A plain hex is on that route's map.
    """
    checkpoint = cancel_unless(still_needed)

    def waypoint(place: Hex | MapHex) -> Waypoint:
        map_id, at = (
            (planner.campaign.map_by_id(place.map).id, place.at) if isinstance(place, MapHex) else ("", place)
        )
        return Waypoint(at=at, map=map_id, using=using, extra=sections or {})

    def between(origin: Hex | MapHex, target: Hex | MapHex) -> Itinerary | None:
        try:
            journey = plan_journey(
                planner, replace(like, waypoints=(waypoint(origin), waypoint(target))), checkpoint
            )
            return build_itinerary(planner, journey.moves, journey.start, checkpoint, from_dawn=True)
        except Refused:
            return None

    return [[between(origin, target) for target in places] for origin in places]
