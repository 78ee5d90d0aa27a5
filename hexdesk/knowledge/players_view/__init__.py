"""The players' view: the campaign as one party knows it.

The player window and every players' export are given only this. Each record is built from a list of the
fields that players may know, so a field added later is left out by default.
"""

from hexdesk.knowledge.players_view.clocks import known_clocks
from hexdesk.knowledge.players_view.copying import reuse_if_equal, without_unknown_keys
from hexdesk.knowledge.players_view.entries import known_entries, with_known_holders
from hexdesk.knowledge.players_view.links import known_links
from hexdesk.knowledge.players_view.maps import known_maps, party_on_known_map
from hexdesk.knowledge.players_view.movers import MoverPlaces, known_movers
from hexdesk.knowledge.players_view.notes import without_unknown_targets
from hexdesk.knowledge.players_view.party import PublicState, known_party, public_state
from hexdesk.knowledge.players_view.routes import known_route
from hexdesk.knowledge.players_view.rules import known_rules
from hexdesk.knowledge.players_view.sessions import known_sessions
from hexdesk.knowledge.players_view.terrain import known_terrains
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party

__all__ = ["PublicState", "known_route", "known_version", "players_view", "public_state"]


def players_view(
    campaign: Campaign, party: Party, believed: bool = True, movers: MoverPlaces = ()
) -> Campaign:
    """A campaign with one party, holding only the maps, the links and the things that it knows.

    The maps keep their ids but not their order: the party's own is `view.map_by_id(view.parties[0].map)`.
    A part that is unchanged since the last call is the same object as it was then.
    A lost party keeps the map that it had, and stands where it believes that it is;
    without `believed`, it has no map and stands nowhere.
    Of `movers`, it holds those in sight. Where they are takes a search, which is not this package's to make.
    """
    party = party_on_known_map(campaign, party)
    (rules, rulebooks), known = known_rules(campaign), known_maps(campaign, party, believed)
    entries = known_entries(campaign, party, known)
    maps = tuple(with_known_holders(each.hex_map, entries) for each in known.values())
    weather_so_far = {
        day: weather for day, weather in campaign.weather_from_day.items() if 1 < day <= party.day
    }
    view = Campaign(
        name=campaign.name,
        rules=rules,
        rulebooks=rulebooks,
        calendar=campaign.calendar and without_unknown_keys(campaign.calendar),
        weather=campaign.weather_on(1),
        weather_from_day=reuse_if_equal("weather", dict(sorted(weather_so_far.items()))),
        terrains=reuse_if_equal("terrains", known_terrains(campaign, maps)),
        maps=maps,
        links=known_links(campaign, party, known),
        sessions=known_sessions(campaign, party),
        entries=entries,
        clocks=known_clocks(campaign.clocks, party.day),
        movers=known_movers(campaign, party, movers),
        parties=(known_party(campaign, party, known, believed),),
    )
    return without_unknown_targets(view, known)


def known_version(view: Campaign, map_id: str) -> Map | None:
    """The players' version of the GM's map that has exactly this id. None if they do not know of it."""
    return next((hex_map for hex_map in view.maps if hex_map.id == map_id), None)
