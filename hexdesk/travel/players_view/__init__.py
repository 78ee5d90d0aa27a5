"""The players' view: the campaign as one party knows it.

The player window and every players' export are given only this. Each record is built from a list of the
fields that players may know, so a field added later is left out by default.
"""

from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.party import Party
from hexdesk.rules.registry import rulebook
from hexdesk.travel.knowledge import Finder
from hexdesk.travel.players_view.company import Standing, known_party, standing
from hexdesk.travel.players_view.country import known_map
from hexdesk.travel.players_view.ground import known_fog, known_terrains
from hexdesk.travel.players_view.keeping import declared, steady
from hexdesk.travel.players_view.routes import known_route

__all__ = ["Standing", "known_route", "players_view", "standing"]


def players_view(campaign: Campaign, party: Party, believed: bool = True) -> Campaign:
    """A campaign with one map and one party, holding only what that party knows.

    A part that is unchanged since the last call is the same object as it was then.
    A lost party keeps the map that it had, and stands where it believes that it is;
    without `believed`, it has no map and stands nowhere.
    """
    book, fog = rulebook(campaign), known_fog(campaign, party, believed)
    world = known_map(campaign.map_called(party.map), fog, Finder.of(party))
    weather_so_far = {
        day: weather for day, weather in campaign.weather_from_day.items() if 1 < day <= party.day
    }
    return Campaign(
        name=campaign.name,
        rules=Rules(system=book.id, extra={book.id: declared(book.section(campaign.rules))}),
        calendar=campaign.calendar and declared(campaign.calendar),
        weather=campaign.weather_on(1),
        weather_from_day=steady("weather", dict(sorted(weather_so_far.items()))),
        terrains=steady("terrains", known_terrains(campaign, world)),
        maps=(world,),
        parties=(known_party(campaign, party, fog, believed),),
    )
