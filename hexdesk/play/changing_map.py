"""Takes a party's records to the far end of a passage, or to wherever the GM puts it on another map."""

from msgspec.structs import replace

from hexdesk.knowledge import discoveries
from hexdesk.knowledge.other_maps import party_moved_to_map
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Party
from hexdesk.model.passages import Passage, steps_out
from hexdesk.play.round import Round


def from_and_to_text(campaign: Campaign, old_map_id: str, place: MapHex) -> str:
    """Such as "from The Vale to 0202 on The Underroad", or "to 0202" on one map."""
    old_map, new_map = campaign.map_by_id(old_map_id), campaign.map_by_id(place.map)
    to = f"to {new_map.hex_number(place.at)}"
    return to if old_map is new_map else f"from {old_map.display_name} {to} on {new_map.display_name}"


def round_on_arrival(campaign: Campaign, party: Party, place: MapHex) -> Round:
    """A round for the party just come to a place, and no longer lost. Closing it looks round."""
    party = discoveries.with_lost_ended(party, campaign.map_by_id(party.map))
    party = party_moved_to_map(campaign, replace(party, link_progress=None), *place)
    play_round = Round(campaign, party, has_looked=False)
    play_round.state.forget_progress()
    return play_round


def round_beyond(campaign: Campaign, party: Party, passage: Passage) -> Round:
    """`round_on_arrival` at the far end of a passage, with its line in the journal."""
    play_round = round_on_arrival(campaign, party, passage.end)
    play_round.came_by = passage.link
    way = from_and_to_text(campaign, passage.start.map, passage.end)
    if passage.link:
        cost = f"It cost {play_round.state.cost_text(passage.cost)}." if passage.cost else ""
        play_round.dice.note(
            f"Went through {passage.title} {way}.", cost, kind="passage", about=passage.title
        )
    else:
        play_round.dice.note(
            f"Stepped {'out' if steps_out(campaign, passage) else 'in'} {way}.", kind="passage"
        )
    if party.lost:
        play_round.dice.note("The party knows where it is again.", kind="found")
    return play_round
