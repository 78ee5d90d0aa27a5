"""How far through its day a traveller is, by the share of a day's MP or hours that it has left."""

from hexdesk.errors import Refused
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.moments import DAWN, DUSK, Moment, end_of
from hexdesk.model.party import Party
from hexdesk.model.party_choices import in_play
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import single
from hexdesk.rules.registry import rulebook_of


def whole_day(state: TravelState) -> float:
    """What it can pay on an ordinary day, on its present transport."""
    return state.budget_for_days(3, state.using) - state.budget_for_days(2, state.using)


def time_of_day(state: TravelState) -> int:
    """MP saved from the day before are spent at dawn, and a forced march goes on at dusk."""
    whole = whole_day(state)
    spent = 1 - float(single(state.budget_until_dusk())) / whole if whole > 0 else 1
    return min(max(DAWN, round(DUSK * spent)), DUSK)


def best_case_state(campaign: Campaign, party: Party) -> TravelState:
    travel_map = TravelMap(campaign.map_by_id(party.map), campaign.terrain_table, party)
    return rulebook_of(campaign).state_type(campaign, party, travel_map, BestCaseDice())


@identity_cache(4)
def moment_of(campaign: Campaign, party: Party) -> Moment:
    """The party's now. A meeting that it has waited for puts this later than its own travel does."""
    if party.in_the_night:
        return end_of(party.day)
    try:
        time = time_of_day(best_case_state(campaign, party)) if party.at else DAWN
    except Refused:  # nobody is active
        time = DAWN
    if party.met and party.met.day == party.day:
        time = max(time, party.met.time)
    return Moment(party.day, time)


def present_moment(campaign: Campaign) -> Moment:
    """That of the party in play; with none, the first dawn."""
    party = in_play(campaign)
    return moment_of(campaign, party) if party else Moment(1)
