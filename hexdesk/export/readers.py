"""Who an export is for, and what each reader gets. The window and the command line share the defaults."""

from pathlib import Path
from typing import Literal

from hexdesk.export.subject import Subject
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party

# The GM gets every secret, the players what their party knows, and anyone the whole map but no secret.
Reader = Literal["gm", "players", "anyone"]


def default_reader(tabletop: bool, handout: bool, party: Party | None) -> Reader:
    """What is made for players' eyes has no secrets. A tabletop, having its own fog, gets all the land."""
    if handout and party and party.at:
        return "players"
    return "anyone" if tabletop or handout else "gm"


def usual_party(campaign: Campaign, for_gm: bool) -> Party | None:
    return party_choices.in_play(campaign) if for_gm else party_choices.for_players(campaign)


def party_on(campaign: Campaign, world: Map, for_gm: bool) -> Party | None:
    """The usual party if it is on this map, or else the first that is."""
    usual = usual_party(campaign, for_gm)
    here = [party for party in campaign.parties if campaign.map_called(party.map) is world]
    return max(here, key=lambda party: party is usual, default=None)


def subject_for(reader: Reader, campaign: Campaign, world: Map, party: Party | None, assets: Path) -> Subject:
    if reader == "players":
        return Subject.for_players(campaign, party, assets)
    whole = Subject(campaign, world, party, assets)
    return whole if reader == "gm" else whole.without_secrets()
