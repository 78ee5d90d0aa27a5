"""Compares the journeys that each goal gives for one route, and tabulates travel times between places."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.route import Goal, Route, Waypoint
from hexdesk.model.route_places import waypoint_places
from hexdesk.numbers import count_text
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import Journey, plan_journey
from hexdesk.planning.odds import Odds, estimate_odds
from hexdesk.planning.own_way import planner_in_play, route_planner
from hexdesk.planning.route_edits import Sections
from hexdesk.routing.cancellation import MAX_QUICK_HEXES, Checkpoint, StillNeeded, cancel_unless, never_cancel
from hexdesk.routing.planner import Planner
from hexdesk.wording import join_words

GOALS: dict[Goal, str] = {
    "cost": "Cheapest on paper",
    "expected": "Fastest for this party",
    "safety": "Safest",
    "paths": "Keeping to paths",
}
ALTERNATIVE_LETTERS = "ABCDEFGH"


class Alternative(NamedTuple):
    """One way to travel a route, with a sentence on how it differs from the others."""

    goals: list[Goal]  # all those that choose this way
    journey: Journey
    itinerary: Itinerary
    odds: Odds
    why: str
    saved: list[str]  # the names of the other saved routes that go this way


class _Measure(NamedTuple):
    """A figure to keep low. Ways within `slack` of the lowest are left to the next measure."""

    of: Callable[[Odds], float]
    slack: float = 0


# A search weighs each step alone. For these goals, the odds then choose among all the goals' ways.
_JUDGED_BY_ODDS: dict[Goal, tuple[_Measure, ...]] = {
    "safety": (
        _Measure(attrgetter("never"), 0.02),
        _Measure(attrgetter("stopped"), 0.02),
        _Measure(lambda odds: round(odds.lost, 2)),
        _Measure(attrgetter("stopped")),
        _Measure(attrgetter("lost")),
        _Measure(attrgetter("mean_damage"), 0.5),
    ),
    "expected": (_Measure(lambda odds: odds.typical_days or math.inf),),
}


def is_judged_by_odds(route: Route) -> bool:
    return route.by in _JUDGED_BY_ODDS


def journey_odds(planner: Planner, journey: Journey, still_needed: StillNeeded = lambda: True) -> Odds:
    """The settled odds of what Play will do with a journey that this planner has found."""
    in_play = planner_in_play(planner, journey.start, journey.moves)
    return estimate_odds(in_play, journey.moves, journey.start, still_needed)


class _Candidates:
    """The distinct journeys that the goals' searches give, with their odds once those are asked for."""

    def __init__(self, planner: Planner, route: Route, checkpoint: Checkpoint) -> None:
        self._planner, self._checkpoint = planner, checkpoint
        self.journeys: list[Journey] = []
        self._searched: dict[Goal, int] = {}
        self._odds: dict[int, Odds] = {}
        for goal in GOALS:
            journey = plan_journey(planner, replace(route, by=goal), checkpoint)
            if journey not in self.journeys:
                self.journeys.append(journey)
            self._searched[goal] = self.journeys.index(journey)

    def odds(self, index: int) -> Odds:
        if index not in self._odds:
            self._odds[index] = journey_odds(self._planner, self.journeys[index], self._is_needed)
        return self._odds[index]

    def best_for(self, goal: Goal) -> int:
        """The goal's own search wins a tie."""
        own, best = self._searched[goal], list(range(len(self.journeys)))
        if goal not in _JUDGED_BY_ODDS or len(best) == 1:
            return own
        for measure in _JUDGED_BY_ODDS[goal]:
            lowest = min(measure.of(self.odds(index)) for index in best)
            best = [index for index in best if measure.of(self.odds(index)) <= lowest + measure.slack]
        return own if own in best else best[0]

    def _is_needed(self) -> bool:
        self._checkpoint(MAX_QUICK_HEXES + 1)  # odds never fit within a frame
        return True


def journey_for_goal(planner: Planner, route: Route, checkpoint: Checkpoint = never_cancel) -> Journey:
    """The journey that the route comes to, wherever it is shown or travelled. Raises NoRoute."""
    if not is_judged_by_odds(route):
        return plan_journey(planner, route, checkpoint)
    candidates = _Candidates(planner, route, checkpoint)
    return candidates.journeys[candidates.best_for(route.by)]


def find_alternatives(
    planner: Planner, route: Route, still_needed: StillNeeded = lambda: True, saved: Sequence[Route] = ()
) -> list[Alternative]:
    """One for each distinct journey of `GOALS`, and of the `saved` routes with the same ends.

    The first is the cheapest on paper.
    """
    found: list[Alternative] = []
    checkpoint = cancel_unless(still_needed)

    def alternative_for(its_planner: Planner, journey: Journey, odds: Callable[[], Odds]) -> Alternative:
        if same := next((each for each in found if each.journey == journey), None):
            return same
        best_case = build_itinerary(its_planner, journey.moves, journey.start, checkpoint)
        why = "The least cost, if no check fails."
        if found:
            why = _describe_difference(its_planner, found, journey, best_case)
        found.append(Alternative([], journey, best_case, odds(), why, []))
        return found[-1]

    candidates = _Candidates(planner, route, checkpoint)
    for goal in GOALS:
        index = candidates.best_for(goal)
        alternative_for(planner, candidates.journeys[index], partial(candidates.odds, index)).goals.append(
            goal
        )
    for other in _with_same_ends(planner, route, saved):
        if len(found) < len(ALTERNATIVE_LETTERS):
            with suppress(Refused):  # the list of routes marks it as broken
                its_planner = route_planner(planner.campaign, planner.whole_party, other)
                journey = journey_for_goal(its_planner, other, checkpoint)
                odds = partial(journey_odds, its_planner, journey, still_needed)
                alternative_for(its_planner, journey, odds).saved.append(other.name)
    return found


def _with_same_ends(planner: Planner, route: Route, saved: Sequence[Route]) -> list[Route]:
    def ends(each: Route) -> list[MapHex]:
        places = waypoint_places(planner.campaign, each)
        return [*places[:1], *places[1:][-1:]]

    return [each for each in saved if each.name not in ("", route.name) and ends(each) == ends(route)]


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
    with_gains = f", with {join_words(gains)}" if gains else ""
    return f"On paper {comparison} {ALTERNATIVE_LETTERS[nearest]}{with_gains}."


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
            journey = journey_for_goal(
                planner, replace(like, waypoints=(waypoint(origin), waypoint(target))), checkpoint
            )
            return build_itinerary(planner, journey.moves, journey.start, checkpoint, from_dawn=True)
        except Refused:
            return None

    return [[between(origin, target) for target in places] for origin in places]
