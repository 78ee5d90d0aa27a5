"""Who an export is for, and what each kind of reader gets. The window and the command line both use it."""

from pathlib import Path
from typing import Literal

from hexdesk.export.source import ExportSource
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party

# The GM gets every secret, the players what their party knows, and anyone the whole map but no secret.
Reader = Literal["gm", "players", "anyone"]


def default_reader(tabletop: bool, handout: bool, party: Party | None) -> Reader:
    """The reader when the GM names none.

    Exports meant for players have no secrets. A virtual tabletop has its own fog, so it gets the whole map.
    """
    if handout and party and party.at:
        return "players"
    return "anyone" if tabletop or handout else "gm"


def usual_party(campaign: Campaign, for_gm: bool) -> Party | None:
    """The party in play for the GM, and otherwise the one that the players are shown."""
    return party_choices.in_play(campaign) if for_gm else party_choices.on_screen(campaign)


def party_on(campaign: Campaign, hex_map: Map, for_gm: bool) -> Party | None:
    """The usual party if it is on this map. Otherwise the GM gets the first that is, and players none."""
    usual = usual_party(campaign, for_gm)
    on_map = [party for party in campaign.parties if campaign.map_by_id(party.map) is hex_map]
    if any(party is usual for party in on_map):
        return usual
    return on_map[0] if on_map and for_gm else None


def must_name_party(campaign: Campaign, hex_map: Map) -> bool:
    """Whether this map has a party, but the GM has not said that it is the players'."""
    return not party_on(campaign, hex_map, for_gm=False) and bool(party_on(campaign, hex_map, for_gm=True))


def source_for(
    reader: Reader, campaign: Campaign, hex_map: Map, party: Party | None, assets: Path
) -> ExportSource:
    if reader == "players":
        return ExportSource.for_players(campaign, party, assets)
    whole = ExportSource(campaign, hex_map, party, assets)
    return whole if reader == "gm" else whole.without_secrets()
