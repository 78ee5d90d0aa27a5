"""A link in a players' note gives them its words, and not the place behind them."""

import pytest
from msgspec.structs import replace

from hexdesk.export.options import ExportOptions
from hexdesk.export.run import make
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.party import FogState
from tests.builders import campaign


@pytest.mark.parametrize("suffix", [".csv", ".md", ".html"])
def test_the_players_read_only_a_links_words(suffix, tmp_path):
    game, note = campaign("ggg"), "Tracks lead to [[Lich Vault|the cave]]."
    sites = (
        Site(at=Hex(1, 1), name="Inn", notes=note),
        Site(at=Hex(3, 1), name="Lich Vault", visibility="secret"),
    )
    hex_map = replace(game.maps[0], sites=sites, hexes={Hex(2, 1): HexDetail(notes=note)})
    party = replace(game.parties[0], fog=ByteGrid.filled(hex_map.terrain.shape, FogState.SEEN))
    source = ExportSource.for_players(replace(game, maps=(hex_map,), parties=(party,)), party, tmp_path)
    text = make(source, ExportOptions(suffix)).data.decode()
    assert text.count("lead to the cave") == 2 and "Lich" not in text
