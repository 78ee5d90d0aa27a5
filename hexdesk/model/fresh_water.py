"""Where a party can refill its water."""

from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.hexes_on_rivers import riverside_hexes
from hexdesk.model.party import Party
from hexdesk.model.river_sides import RiverOnSides, rivers_on_sides


def beside_fresh_water(campaign: Campaign, party: Party, at: Hex) -> bool:
    """Players see their supplies, so a secret river does not count, nor water in a concealed region."""
    hex_map = campaign.map_by_id(party.map)
    concealed = concealed_hexes(hex_map.regions)

    def water_at(place: Hex) -> str | None:
        return campaign.terrain_table[hex_map.terrain_at(place)].water

    if water_at(at) == "sea":
        return False
    if at not in concealed and at in _hexes_beside_known_rivers(rivers_on_sides(hex_map)):
        return True
    return any(
        place in hex_map.hex_rect and place not in concealed and water_at(place) == "lake"
        for place in hex_map.layout.disc(at, 1)
    )


@identity_cache(2)
def _hexes_beside_known_rivers(rivers: tuple[RiverOnSides, ...]) -> set[Hex]:
    return {at for each in rivers if not each.river.secret for at in riverside_hexes(each)}
