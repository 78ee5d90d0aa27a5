"""Who an export is for, and what each kind of reader gets. The window and the command line both use it."""

from pathlib import Path
from typing import Literal

from hexdesk.export.source import ExportSource
from hexdesk.knowledge.secret_maps import open_map_ids
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party

# The GM gets every secret, the players what their party knows, and anyone the whole map but no secret.
Reader = Literal["gm", "players", "anyone"]


def default_reader(tabletop: bool, handout: bool, party: Party | None, atlas: bool = False) -> Reader:
    """The reader when the GM names none.

    Exports meant for players have no secrets. A virtual tabletop has its own fog, so it gets the whole map.
    """
    if party and (atlas or (handout and party.at)):
        return "players"
    return "anyone" if tabletop or handout or atlas else "gm"


def usual_party(campaign: Campaign, for_gm: bool) -> Party | None:
    """The party in play for the GM, and otherwise the one that the players are shown."""
    return party_choices.in_play(campaign) if for_gm else party_choices.on_screen(campaign)


def party_for(campaign: Campaign, hex_map: Map, for_gm: bool) -> Party | None:
    """The usual party. If that is elsewhere, the GM gets the first that is on this map, if there is one."""
    usual = usual_party(campaign, for_gm)
    on_map = [party for party in campaign.parties if campaign.map_by_id(party.map) is hex_map]
    is_elsewhere = not any(party is usual for party in on_map)
    return on_map[0] if for_gm and is_elsewhere and on_map else usual


def must_name_party(campaign: Campaign) -> bool:
    """Whether there are parties, but the GM has not said which is the players'."""
    return bool(campaign.parties) and not usual_party(campaign, for_gm=False)


def source_for(
    reader: Reader, campaign: Campaign, hex_map: Map | None, party: Party | None, assets: Path
) -> ExportSource:
    """The source for one map. With None it is for every map that the reader may know of."""
    if reader == "players":
        return ExportSource.for_players(campaign, party, assets, hex_map)
    if hex_map is None:
        open_ids = open_map_ids(campaign)
        hex_map = next(each for each in campaign.maps if each.id in open_ids)
    whole = ExportSource(campaign, hex_map, party, assets)
    return whole if reader == "gm" else whole.without_secrets()
