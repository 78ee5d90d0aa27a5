"""Finds out whether a way that the party has not found would help a route, and by how much."""

from typing import NamedTuple

from hexdesk.errors import Refused
from hexdesk.model.route import Route
from hexdesk.numbers import count_text, percent_text
from hexdesk.planning.alternatives import journey_for_goal, journey_odds
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.itinerary_text import cost_text, on_paper_text
from hexdesk.planning.odds import Odds
from hexdesk.planning.own_way import HiddenWay, has_hidden_ways, hidden_ways_along, titles_text
from hexdesk.routing.cancellation import StillNeeded, cancel_unless
from hexdesk.routing.planner import Planner
from hexdesk.wording import capitalised, join_words

_NOTICEABLE = 0.03  # less than this may be the forecast's own error


class Shortcut(NamedTuple):
    """The route as it would go with the hidden ways."""

    ways: list[HiddenWay]
    itinerary: Itinerary
    odds: Odds | None
    gain: str  # as in "would save 2 days"

    @property
    def text(self) -> str:
        return f"{capitalised(titles_text(self.ways))}, which the party has not found, {self.gain}."


def find_shortcut(
    planner: Planner,
    route: Route,
    own: Itinerary | None,
    own_odds: Odds | None,
    still_needed: StillNeeded = lambda: True,
) -> Shortcut | None:
    """`own` is None if the party has no way of its own. Without `own_odds`, it goes by the best case."""
    if planner.knowledge_limit != "ways" or not has_hidden_ways(planner.campaign, planner.whole_party):
        return None
    full, checkpoint = planner.limited_to("secrets"), cancel_unless(still_needed)
    try:
        journey = journey_for_goal(full, route, checkpoint)
        itinerary = build_itinerary(full, journey.moves, journey.start, checkpoint)
    except Refused:
        return None
    if not (ways := hidden_ways_along(full, journey.start, journey.moves)):
        return None
    if own is None:
        return Shortcut(ways, itinerary, None, f"would open a way of {on_paper_text(itinerary)}")
    odds = journey_odds(full, journey, still_needed) if own_odds else None
    gains = _gains_in_odds(own_odds, odds) if own_odds and odds else []
    gains = gains or _gains_on_paper(own, itinerary)
    return Shortcut(ways, itinerary, odds, f"would {join_words(gains)}") if gains else None


def _gains_in_odds(own: Odds, other: Odds) -> list[str]:
    gains = []
    if own.typical_days and other.typical_days and other.typical_days < own.typical_days:
        gains.append(f"typically save {count_text(own.typical_days - other.typical_days, 'day')}")
    for risk, before, after in (
        ("never arriving", own.never, other.never),
        ("someone dropping", own.stopped, other.stopped),
        ("getting lost", own.lost, other.lost),
    ):
        if before - after >= _NOTICEABLE:
            return [*gains, f"cut the chance of {risk} from {percent_text(before)} to {percent_text(after)}"]
    return gains


def _gains_on_paper(own: Itinerary, other: Itinerary) -> list[str]:
    if other.days < own.days:
        return [f"save {count_text(own.days - other.days, 'day')} on paper"]
    saved = round(own.cost - other.cost, 2)
    return [f"save {cost_text(saved, own.unit)} on paper"] if saved > 0 else []
