"""Takes a planned journey's travel state through a passage, as play takes the party's records."""

from msgspec.structs import replace

from hexdesk.knowledge.other_maps import party_moved_to_map
from hexdesk.model.party import Party
from hexdesk.model.passages import Passage
from hexdesk.routing.planner import Planner
from hexdesk.rules.core.travel_state import TravelState


def party_so_far(state: TravelState) -> Party:
    """The party's record, with its transports as they are by now."""
    party = state.party
    transports = tuple(replace(each, at=state.left_transports.get(each.name)) for each in party.transports)
    return replace(party, transports=transports, using=state.using.name if state.using else None)


def state_beyond(planner: Planner, state: TravelState, passage: Passage) -> TravelState:
    """The state at the far end, once the task of passing is finished. On another map it is a new one."""
    if passage.start.map == passage.end.map:
        state.at = passage.end.at
        return state
    party = party_moved_to_map(planner.campaign, replace(party_so_far(state), at=None), *passage.end)
    beyond = planner.on_map(passage.end.map).state_of(party, state.dice)
    beyond.take_over(state)
    return beyond
