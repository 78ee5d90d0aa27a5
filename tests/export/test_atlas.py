"""The atlas's files and tiles. Its page is tested in tests/browser."""

import io
import json
import re
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from hexdesk.export.atlas.build import AtlasBuilder
from hexdesk.export.atlas.levels import FULL_DETAIL
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import StyleName
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.party import FogState, JournalLine, Party
from tests.export.sample_campaign import vale


def tiles_of(atlas):
    """Each tile's name, by its level and place."""
    levels = atlas.data["maps"][atlas.data["home"]]["levels"]
    return {(size, place): name for size, level in levels.items() for place, name in level["tiles"].items()}


def built(builder, campaign):
    return builder.build(players_view(campaign, campaign.parties[0]), Path())


def with_seen(campaign, middle, radius):
    hexes = campaign.maps[0].layout.disc(middle, radius)
    return set_fog(campaign, campaign.parties[0], hexes, FogState.SEEN)


def test_it_is_for_the_players_unless_the_gm_asks(run):
    out, output = run(vale(), "vale.html", "--atlas")
    page = out.read_text("utf-8")
    assert "As known to The Company" in output and "The reeve lies" not in page and "(GM’s copy)" not in page
    assert list(out.parent.iterdir()) == [out]
    page = run(vale(), "vale.html", "--atlas", "--gm")[0].read_text("utf-8")
    assert "The reeve lies" in page and "<title>The Vale (GM’s copy)</title>" in page


def test_with_no_party_it_has_the_whole_map_but_no_secret(run):
    page = run(replace(vale(), parties=()), "vale.html", "--atlas")[0].read_text("utf-8")
    assert "Tall." in page and "Cellar" not in page


def test_a_party_that_is_nowhere_yet_gets_an_atlas(run):
    page = run(replace(vale(), parties=(Party(name="Newcomers"),)), "vale.html", "--atlas")[0].read_text(
        "utf-8"
    )
    assert "Newcomers" in page and "Oakhollow" not in page


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("vale.pdf", ["--atlas"], "export to .html"),
        ("vale.html", ["--tiles"], "Only an atlas"),
        ("vale.html", ["--atlas", "--route", "East"], "with a route"),
        ("vale.html", ["--atlas", "--part", "1,1", "3,3"], "with a part of the map"),
        ("vale.html", ["--atlas", "--hide", "fog"], "the fog hidden"),
    ],
)
def test_options_that_do_not_fit_are_refused(run, name, options, reason):
    out, output = run(vale(), name, *options, status=2)
    assert reason in output and not out.exists()


def test_a_folder_of_tiles_keeps_no_picture_of_the_gms_copy_before_it(run):
    out, _ = run(vale(), "vale.html", "--atlas", "--tiles", "--gm")
    folder = out.with_suffix(".tiles")
    (folder / "mine.webp").write_bytes(b"")
    _, output = run(vale(), "vale.html", "--atlas", "--tiles", "--json")
    named = set(re.findall(r"vale\.tiles/([\w.-]+)", out.read_text("utf-8")))
    assert {each.name for each in folder.iterdir()} == named | {"mine.webp"}
    assert json.loads(output)["files"] == [str(out), str(folder)]


def test_a_vast_map_costs_only_what_the_party_knows():
    def atlas_on(side):
        campaign = Campaign(maps=(Map.new(side, side, terrain="forest"),), parties=(Party(at=Hex(20, 20)),))
        return built(AtlasBuilder(max_tiles=400), with_seen(campaign, Hex(20, 20), 4))

    small, vast = atlas_on(40), atlas_on(2000)
    assert tiles_of(vast).keys() == tiles_of(small).keys() and vast.has_full_detail


def test_too_much_known_land_gets_less_detail_and_keeps_to_the_limit():
    campaign = Campaign(maps=(Map.new(150, 150, terrain="forest"),))
    source = ExportSource(campaign, campaign.maps[0], None, Path())
    in_one_file, in_a_folder = (AtlasBuilder(max_tiles=most).build_from(source) for most in (400, 6000))
    assert len(tiles_of(in_one_file)) <= 400 and not in_one_file.has_full_detail
    assert in_a_folder.has_full_detail


@pytest.mark.parametrize("style", get_args(StyleName))
def test_a_tile_keeps_its_name_only_while_it_looks_the_same(style):
    hex_map = Map.new(24, 8, terrain="hills")
    for row, terrain in enumerate(("forest", "mountains", "lake"), 3):
        hex_map = hex_map.with_terrain([Hex(column, row) for column in (1, 18, 19)], terrain)
    town = Site(at=Hex(19, 3), name="Upper Netherwallop", kind="town")
    hex_map = replace(hex_map, sites=(town,), look=replace(hex_map.look, style=style))
    before = Campaign(maps=(hex_map,), parties=(Party(at=Hex(3, 4)),))
    before = set_fog(before, before.parties[0], hex_map.hex_rect.clip(1, 3, 17, 5), FogState.SEEN)
    after = with_seen(before, Hex(18, 4), 1)
    builder = AtlasBuilder(max_tiles=100)
    first = built(builder, before)
    files = {name: first.pictures[name]() for name in tiles_of(first).values()}
    second, afresh = built(builder, after), built(AtlasBuilder(max_tiles=100), after)
    kept = {place: name for place, name in tiles_of(second).items() if name in files}
    finest = [place for place in tiles_of(second) if place[0] == str(FULL_DETAIL)]
    assert 0.3 < len(kept.keys() & finest) / len(finest) < 1
    for place, name in kept.items():
        old, new = (pixels(each) for each in (files[name], afresh.pictures[tiles_of(afresh)[place]]()))
        assert np.abs(old - new).mean() < 0.5, place


def pixels(webp):
    return np.asarray(Image.open(io.BytesIO(webp)).convert("RGBA").convert("RGBa"), int)


def test_an_old_recap_stops_naming_a_site_that_is_hidden_again():
    campaign = vale()
    steps = tuple(JournalLine(day=1, text="On.", kind="step", place=Place(at=Hex(n, 2))) for n in (2, 3))
    campaign = campaign.with_party(replace(campaign.parties[0], journal=steps))
    builder = AtlasBuilder()
    assert "Oakhollow" in built(builder, campaign).data["pages"]["session-0"]
    hidden = replace(campaign, maps=(replace(campaign.maps[0], sites=()),))
    assert "Oakhollow" not in built(builder, hidden).data["pages"]["session-0"]
