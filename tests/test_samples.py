"""The campaigns that come with Hexdesk."""

import pytest
from click.testing import CliRunner

from hexdesk.bundled import CAMPAIGNS
from hexdesk.cli import main
from hexdesk.editing.crossings import barred, gap_of
from hexdesk.files.reader import load
from hexdesk.files.writer import dumps
from hexdesk.rules.random_tables import misfit
from hexdesk.rules.registry import RULEBOOKS
from hexdesk.travel.notes import links

FILES = sorted(CAMPAIGNS.glob("*.hexdesk.json"))
each = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)


def test_there_is_one_for_each_rulebook():
    assert [load(file).campaign.rules.system for file in FILES] == list(RULEBOOKS)


@each
def test_it_loads_without_warnings_and_saves_to_the_same_bytes(file):
    campaign, warnings = load(file)
    assert not warnings and dumps(campaign) == file.read_bytes()


@each
def test_it_has_every_kind_of_feature(file):
    campaign = load(file).campaign
    world, party = campaign.maps[0], campaign.parties[0]
    assert {path.kind for path in world.paths} == {"road", "trail"}
    assert {river.through_centres for river in world.rivers} == {True, False}
    assert {river.rapid for river in world.rivers} == {True, False}
    assert {crossing.kind for crossing in world.crossings} == {"bridge", "ford", "ferry", "stairs"}
    assert all(barred(world, gap_of(crossing)) for crossing in world.crossings)
    assert {site.visibility for site in world.sites} == {"obvious", "hidden", "secret"}
    assert any(d.feature for d in world.hexes.values()) and any(d.sight for d in world.hexes.values())
    assert world.regions and world.labels and campaign.terrains and campaign.routes
    assert campaign.calendar and campaign.events and campaign.weather_tables and party.supplies
    assert campaign.tables and not any(map(misfit, campaign.tables))
    assert len(party.members) == 4 and {each.kind for each in party.transports} == {"mount", "ship"}


@each
def test_its_links_hold_and_the_players_notes_name_nothing_concealed(file):
    world = load(file).campaign.maps[0]
    for thing in (*world.sites, *world.regions, *world.hexes.values()):
        assert all(link.target is not None for link in links(thing.notes + thing.gm_notes, world))
        assert all(
            getattr(link.target, "visibility", "obvious") == "obvious" for link in links(thing.notes, world)
        )


@each
def test_its_routes_can_be_travelled(file):
    for route in load(file).campaign.routes:
        result = CliRunner().invoke(main, ["route", str(file), *(str(stop.at) for stop in route.waypoints)])
        assert result.exit_code == 0, result.output
