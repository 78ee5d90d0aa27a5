"""The players' view: the campaign as one party knows it.

The player window and every players' export are given only this. Each record is built from a list of the
fields that players may know, so a field added later is left out by default.
"""

from hexdesk.knowledge.discoveries import DiscoveryFilter
from hexdesk.knowledge.players_view.copying import reuse_if_equal, without_unknown_keys
from hexdesk.knowledge.players_view.features import known_map
from hexdesk.knowledge.players_view.party import PublicState, known_party, public_state
from hexdesk.knowledge.players_view.routes import known_route
from hexdesk.knowledge.players_view.terrain import known_fog, known_terrains
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.party import Party
from hexdesk.rules.registry import rulebook_of

__all__ = ["PublicState", "known_route", "players_view", "public_state"]


def players_view(campaign: Campaign, party: Party, believed: bool = True) -> Campaign:
    """A campaign with one map and one party, holding only what that party knows.

    A part that is unchanged since the last call is the same object as it was then.
    A lost party keeps the map that it had, and stands where it believes that it is;
    without `believed`, it has no map and stands nowhere.
    """
    rulebook, fog = rulebook_of(campaign), known_fog(campaign, party, believed)
    hex_map = known_map(campaign.map_by_id(party.map), fog, DiscoveryFilter.of(party))
    weather_so_far = {
        day: weather for day, weather in campaign.weather_from_day.items() if 1 < day <= party.day
    }
    return Campaign(
        name=campaign.name,
        rules=Rules(
            system=rulebook.id, extra={rulebook.id: without_unknown_keys(rulebook.section(campaign.rules))}
        ),
        calendar=campaign.calendar and without_unknown_keys(campaign.calendar),
        weather=campaign.weather_on(1),
        weather_from_day=reuse_if_equal("weather", dict(sorted(weather_so_far.items()))),
        terrains=reuse_if_equal("terrains", known_terrains(campaign, hex_map)),
        maps=(hex_map,),
        parties=(known_party(campaign, party, fog, believed),),
    )
