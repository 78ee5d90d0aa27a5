"""Where a party can refill its water."""

from hexdesk.grid import Hex
from hexdesk.memo import by_identity
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.party import Party
from hexdesk.model.rivers import Course, courses
from hexdesk.model.riverside import riverside_hexes


def beside_fresh_water(campaign: Campaign, party: Party, at: Hex) -> bool:
    """Players see their supplies, so a secret river does not count, nor water in a concealed region."""
    world = campaign.map_called(party.map)
    concealed = concealed_hexes(world.regions)

    def water_at(place: Hex) -> str | None:
        return campaign.terrain_table[world.terrain_at(place)].water

    if water_at(at) == "sea":
        return False
    if at not in concealed and at in _hexes_beside_known_rivers(courses(world)):
        return True
    return any(
        place in world.frame and place not in concealed and water_at(place) == "lake"
        for place in world.layout.disc(at, 1)
    )


@by_identity(2)
def _hexes_beside_known_rivers(rivers: tuple[Course, ...]) -> set[Hex]:
    return {at for each in rivers if not each.river.secret for at in riverside_hexes(each)}
