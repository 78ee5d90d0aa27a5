"""Pinned and hidden names reach the players, and tell nothing of unseen land."""

import pytest
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Path, Site
from hexdesk.model.lettering import HIDDEN_NAME, Lettering
from hexdesk.model.party import FogState
from tests.players.campaigns import grassland_campaign
from tests.players.test_players_view import view_of

_ROW = tuple(Hex(column, 2) for column in range(1, 9))


def known_map(**things):
    """The map of a party that has seen its first four columns."""
    campaign = grassland_campaign(**things)
    hex_rect = campaign.maps[0].hex_rect
    seen = hex_rect.cells(at for at in hex_rect if at.column <= 4)
    fog = ByteGrid.filled(campaign.maps[0].terrain.shape).with_cells(seen, FogState.SEEN)
    return view_of(campaign.with_party(replace(campaign.parties[0], at=Hex(1, 1), fog=fog))).maps[0]


def test_the_players_get_pinned_and_hidden_names_and_a_labels_look():
    pinned = Lettering(at=Hex(2, 2), offset=(10, 20), size=20, angle=5, curve=10, spacing=5)
    label = Label(at=Hex(2, 3), text="Here", font="bold", colour="#aa0000", curve=20, spacing=10)
    known = known_map(
        sites=(Site(at=Hex(2, 2), name="Mill", lettering=replace(pinned, hidden=True)),),
        regions=(Region(name="Fen", hexes=_ROW, lettering=replace(pinned, extra={"x": 1})),),
        labels=(label,),
    )
    assert (known.sites[0].lettering, known.regions[0].lettering) == (HIDDEN_NAME, pinned)
    assert known.labels == (label,)


@pytest.mark.parametrize(
    "lettering",
    [
        Lettering(at=Hex(7, 2)),
        Lettering(at=Hex(5, 2), offset=(-250, 0), size=10),
        Lettering(at=Hex(3, 2), offset=(300, 0)),
        Lettering(at=Hex(3, 2), size=90),
    ],
)
def test_a_name_pinned_over_unseen_land_leaves_no_trace(lettering):
    def known(lettering):
        return known_map(
            regions=(Region(name="The Long Fen", hexes=_ROW, lettering=lettering),),
            paths=(Path(name="The Salt Way", hexes=_ROW, lettering=lettering),),
        )

    assert known(lettering) == known(None)
