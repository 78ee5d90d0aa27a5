"""`hexdesk import --add`, `--all-levels` and `hexdesk generate --add`."""

import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import generate, importing
from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.save import save
from tests.editing.test_maps import lone_map, names, three_maps
from tests.importers.sources import two_levels


@pytest.fixture
def file(tmp_path):
    save(lone_map(), tmp_path / "vale.hexdesk.json")
    return tmp_path / "vale.hexdesk.json"


def run(module, *words):
    result = CliRunner().invoke(module.command, [*map(str, words), "--json"], catch_exceptions=False)
    return json.loads(result.output)


def test_levels_nest_each_with_its_own_sites_and_its_share_of_the_scale(file):
    source = file.with_name("Varn.wxx")
    source.write_bytes(two_levels())
    report = run(importing, source, file, "--add", "--all-levels")
    assert report["maps"] == ["varn", "varn-continent-level"]
    assert not [cause for cause in report["report"] if "level" in cause or "parts" in cause]
    _, world, continent = load(file)[0].maps
    assert (world.hex_miles, continent.hex_miles, continent.parent.map) == (None, 2, "varn")
    assert [[site.name for site in each.sites] for each in (world, continent)] == [["Capital"], ["Hamlet"]]


def test_a_new_terrain_is_added_once(file):
    source = file.with_name("bog.txt")
    source.write_text("0101 goo\n0102 goo\n0201 hill\n")
    for _ in range(2):
        run(importing, source, file, "--add")
    campaign = load(file)[0]
    assert names(campaign) == ["Vale", "bog", "bog 2"] and [each.id for each in campaign.terrains] == ["goo"]
    with pytest.raises(BadInput, match="not a Worldographer file with several levels"):
        run(importing, source, file, "--add", "--all-levels")


def test_another_campaign_brings_its_maps_and_links_but_not_its_parties(file):
    save(three_maps(), file.with_name("other.hexdesk.json"))
    report = run(importing, file.with_name("other.hexdesk.json"), file, "--add")
    campaign = load(file)[0]
    assert report["maps"] == ["vale-2", "town", "caves"]
    assert (len(campaign.links), len(campaign.parties)) == (1, 1)


def test_a_generated_world_is_added_as_a_map(file):
    report = run(generate, file, "--add", "--size", "12x10", "--seed", "3")
    campaign = load(file)[0]
    assert names(campaign) == ["Vale", report["name"]] and campaign.name == "Vale"
    assert len(campaign.map_by_id(report["map"]).hex_rect) == 120
