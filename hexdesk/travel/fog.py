"""The GM's own changes to a party's fog. They reach the players at once, even while the party is lost."""

from collections.abc import Collection

import numpy as np
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known, Party

# Ranks the fog states. Explored beats mischarted, though the players cannot tell them apart.
_RANK = np.array([0, 1, 2, 3, 5, 4], np.uint8)


def marked(campaign: Campaign, party: Party, hexes: Collection[Hex] | None, state: Known) -> Campaign:
    """Raises these hexes (None is all) to `state`, where the party knows less. UNKNOWN hides them."""
    world = campaign.map_called(party.map)
    old = party.fog or Layer.filled(world.terrain.shape)
    if hexes is None:
        whole = Layer.filled(old.shape, state)
        fog = pooled(old, whole) if state else whole
    else:
        cells = world.frame.cells(at for at in hexes if at in world.frame)
        known = old.array[cells]
        better = np.where(_RANK[known] > _RANK[state], known, state.value)
        fog = old.painted(cells, better if state else 0)
    lost = party.lost
    if lost and state in (Known.UNKNOWN, Known.EXPLORED):  # or what it learned would overrule this later
        lost = replace(lost, learned={a: s for a, s in lost.learned.items() if hexes and a not in hexes})
    if (fog, lost) == (old, party.lost):
        return campaign
    return campaign.with_party(replace(party, fog=fog, lost=lost))


def pooled(a: Layer, b: Layer) -> Layer:
    """A fog with the better state of each hex."""
    cells = np.nonzero(_RANK[b.array] > _RANK[a.array])
    return a.painted(cells, b.array[cells])  # type: ignore[arg-type]
