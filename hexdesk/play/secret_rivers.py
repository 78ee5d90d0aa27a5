"""The secret rivers beside a party, and revealing one."""

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import River
from hexdesk.model.hexes_on_rivers import riverside_hexes
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.model.record import with_item_replaced
from hexdesk.model.river_sides import rivers_on_sides
from hexdesk.play.gm_overrides import note_discovery


def secret_rivers_at(hex_map: Map, at: Hex) -> list[River]:
    secret = (each for each in rivers_on_sides(hex_map) if each.river.secret)
    return [each.river for each in secret if at in riverside_hexes(each)]


def reveal_river(campaign: Campaign, party: Party, river: River) -> Campaign:
    """Makes a secret river public. Rivers have no finders, so every party may now see it."""
    hex_map = campaign.map_by_id(party.map)
    rivers = with_item_replaced(hex_map.rivers, river, replace(river, secret=False))
    revealed = campaign.with_map(hex_map, replace(hex_map, rivers=rivers))
    return note_discovery(revealed, party, river.name or "a river")
