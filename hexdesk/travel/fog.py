"""The GM's own changes to a party's fog. They reach the players at once, even while the party is lost."""

from collections.abc import Collection

import numpy as np
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known, Party

# A true map is better than a false one, though both look explored.
_WORTH = np.array([0, 1, 2, 3, 5, 4], np.uint8)


def marked(campaign: Campaign, party: Party, hexes: Collection[Hex] | None, state: Known) -> Campaign:
    """UNKNOWN hides these hexes, or all; any other state is given to those that the party knows less of."""
    world = campaign.map_called(party.map)
    old = party.fog or Layer.filled(world.terrain.shape)
    if hexes is None:
        whole = Layer.filled(old.shape, state)
        fog = pooled(old, whole) if state else whole
    else:
        cells = world.frame.cells(at for at in hexes if at in world.frame)
        known = old.array[cells]
        fog = old.painted(cells, np.where(_WORTH[known] > _WORTH[state], known, state.value) if state else 0)
    lost = party.lost
    if lost and state in (Known.UNKNOWN, Known.EXPLORED):  # or what it learned would overrule this later
        lost = replace(lost, learned={a: s for a, s in lost.learned.items() if hexes and a not in hexes})
    return (
        campaign
        if (fog, lost) == (old, party.lost)
        else campaign.with_party(replace(party, fog=fog, lost=lost))
    )


def pooled(a: Layer, b: Layer) -> Layer:
    """The better knowledge of each hex."""
    return a.painted(cells := np.nonzero(_WORTH[b.array] > _WORTH[a.array]), b.array[cells])  # type: ignore[arg-type]
