"""The GM's own changes to a party's fog. They reach the players at once, even while the party is lost."""

from collections.abc import Collection

import numpy as np
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge.other_maps import party_as_on_map, with_other_map
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import FogState, Party

# Ranks the fog states. Explored beats mischarted, though the players cannot tell them apart.
_RANK = np.array([0, 1, 2, 3, 5, 4], np.uint8)


def set_fog(
    campaign: Campaign,
    party: Party,
    hexes: Collection[Hex] | None,
    state: FogState,
    map_id: str | None = None,
) -> Campaign:
    """Raises these hexes (None is all) to `state`, where the party knows less. UNKNOWN hides them.

    They are on the party's own map, unless `map_id` names another.
    """
    hex_map = campaign.map_by_id(party.map if map_id is None else map_id)
    old = party_as_on_map(campaign, party, hex_map.id).fog or ByteGrid.filled(hex_map.terrain.shape)
    if hexes is None:
        whole = ByteGrid.filled(old.shape, state)
        fog = merge_fog(old, whole) if state else whole
    else:
        cells = hex_map.hex_rect.cells(at for at in hexes if at in hex_map.hex_rect)
        known = old.array[cells]
        better = np.where(_RANK[known] > _RANK[state], known, state.value)
        fog = old.with_cells(cells, better if state else 0)
    if not campaign.same_map(party.map, hex_map.id):
        if fog == old:
            return campaign
        return campaign.with_party(with_other_map(campaign, party, hex_map.id, fog=fog))
    lost = party.lost
    if lost and state in (
        FogState.UNKNOWN,
        FogState.EXPLORED,
    ):  # or what it learned would overrule this later
        lost = replace(lost, learned={a: s for a, s in lost.learned.items() if hexes and a not in hexes})
    if (fog, lost) == (old, party.lost):
        return campaign
    return campaign.with_party(replace(party, fog=fog, lost=lost))


def merge_fog(a: ByteGrid, b: ByteGrid) -> ByteGrid:
    """A fog with the better state of each hex."""
    cells = np.nonzero(_RANK[b.array] > _RANK[a.array])
    return a.with_cells(cells, b.array[cells])  # type: ignore[arg-type]
