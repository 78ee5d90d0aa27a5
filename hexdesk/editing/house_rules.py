"""Changing a campaign's rules and terrains."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.child_scales import with_children_rescaled
from hexdesk.editing.rulebooks import with_rulebook_chosen
from hexdesk.errors import Refused
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain
from hexdesk.model.unique_names import unused_id


def with_rules(campaign: Campaign, rules: Rules) -> Campaign:
    """Any change calls off the rolls that are awaited."""
    if rules == campaign.rules:
        return campaign
    chosen = with_rulebook_chosen(campaign, rules.system)
    parties = tuple(replace(party, order=None) for party in chosen.parties)
    return with_children_rescaled(chosen, replace(chosen, rules=rules, parties=parties))


def with_terrains(campaign: Campaign, terrains: Sequence[Terrain]) -> Campaign:
    """`terrains` is the whole table but for blank. A new one has an empty id, and gets one from its name."""
    table = {BLANK: campaign.terrain_table[BLANK]}
    taken = {*campaign.terrain_table}
    for terrain in terrains:
        if not terrain.id:
            terrain = replace(terrain, id=unused_id(terrain.name, taken, "terrain"))
            taken.add(terrain.id)
        table[terrain.id] = terrain
    if table == campaign.terrain_table:
        return campaign
    custom = tuple(terrain for id, terrain in table.items() if terrain != STOCK_TERRAINS.get(id))
    return replace(
        campaign,
        terrains=custom,
        maps=tuple(_without_removed_terrains(hex_map, table, campaign) for hex_map in campaign.maps),
    )


def _without_removed_terrains(hex_map: Map, table: dict[str, Terrain], campaign: Campaign) -> Map:
    """The map with only the terrains of `table` in its legend. Refuses if a removed one is in use."""
    kept = np.array([id in table for id in hex_map.terrain_ids])
    if kept.all():
        return hex_map
    counts = np.bincount(hex_map.terrain.array.ravel(), minlength=len(kept))
    for byte in np.flatnonzero(~kept & (counts > 0)):
        name = campaign.terrain_table[hex_map.terrain_ids[byte]].name
        raise Refused(
            f"{name} still covers {counts[byte]} of the map’s hexes. Paint over them before removing it."
        )
    legend = {code: id for code, id in hex_map.legend.items() if id in table}
    return replace(
        hex_map, legend=legend, terrain=ByteGrid.from_array((np.cumsum(kept) - 1)[hex_map.terrain.array])
    )
