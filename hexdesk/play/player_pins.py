"""Finds and edits the pins that players put on the map."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party, PlayerPin
from hexdesk.model.record import with_item_replaced


def pin_at(campaign: Campaign, party: Party, map_id: str, at: Hex) -> PlayerPin | None:
    pins = reversed(party.pins)
    return next((pin for pin in pins if pin.at == at and campaign.same_map(pin.map, map_id)), None)


def with_pin(campaign: Campaign, party: Party, old: PlayerPin | None, new: PlayerPin | None) -> Campaign:
    pins = with_item_replaced(party.pins, old, new) if old else (*party.pins, *filter(None, [new]))
    return campaign.with_party(replace(party, pins=pins))
