"""The campaigns that come with Hexdesk."""

import pytest
from click.testing import CliRunner

from hexdesk.bundled import CAMPAIGNS
from hexdesk.cli import main
from hexdesk.editing.crossings import has_barrier, slot_of
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.save import dumps
from hexdesk.model.note_targets import find_links
from hexdesk.model.topics import topics_of
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.rules.dice.random_tables import describe_mismatch
from hexdesk.rules.registry import HOUSE_RULEBOOKS

FILES = sorted(CAMPAIGNS.glob("*.hexdesk.json"))
each = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)


def test_there_is_one_for_each_house_rulebook_and_for_5e():
    assert [load(file).campaign.rules.system for file in FILES] == [*HOUSE_RULEBOOKS, "5e"]


@each
def test_its_maps_are_painted(file):
    assert {hex_map.look.style for hex_map in load(file).campaign.maps} == {"painted"}


@each
def test_it_loads_without_warnings_and_saves_to_the_same_bytes(file):
    campaign, warnings = load(file)
    assert not warnings and dumps(campaign) == file.read_bytes()


@pytest.mark.parametrize("file", FILES[: len(HOUSE_RULEBOOKS)], ids=lambda file: file.name)
def test_it_has_every_kind_of_feature(file):
    campaign = load(file).campaign
    hex_map, party = campaign.maps[0], campaign.parties[0]
    assert {path.kind for path in hex_map.paths} == {"road", "trail"}
    assert {river.through_centres for river in hex_map.rivers} == {True, False}
    assert {river.rapid for river in hex_map.rivers} == {True, False}
    assert {crossing.kind for crossing in hex_map.crossings} == {"bridge", "ford", "ferry", "stairs"}
    assert all(has_barrier(hex_map, slot_of(crossing)) for crossing in hex_map.crossings)
    assert {site.visibility for site in hex_map.sites} == {"obvious", "hidden", "secret"}
    assert any(d.feature for d in hex_map.hexes.values()) and any(d.sight for d in hex_map.hexes.values())
    assert hex_map.regions and hex_map.labels and campaign.terrains and campaign.routes
    assert campaign.calendar and campaign.events and campaign.weather_tables and party.supplies
    assert campaign.tables and not any(map(describe_mismatch, campaign.tables))
    assert len(party.members) == 4 and {each.kind for each in party.transports} == {"mount", "ship"}


@each
def test_its_links_hold_and_the_players_notes_name_nothing_concealed(file):
    campaign = load(file).campaign
    for hex_map in campaign.maps:
        for thing in (*hex_map.sites, *hex_map.regions, *hex_map.hexes.values()):
            assert all(link.target for link in find_links(thing.notes + thing.gm_notes, campaign, hex_map))
            assert all(
                getattr(link.target.thing, "visibility", "obvious") == "obvious"
                for link in find_links(thing.notes, campaign, hex_map)
            )


@each
def test_it_keeps_a_record_whose_links_hold_and_whose_movers_get_through(file):
    campaign = load(file).campaign
    assert {entry.kind for entry in campaign.entries} == {"person", "faction", "quest", "rumour"}
    assert any(entry.truth == "false" for entry in campaign.entries)
    assert campaign.calendar.moons and campaign.clocks and campaign.movers and campaign.tables
    for topic in topics_of(campaign):
        assert all(
            link.target for link in find_links(topic.notes + topic.gm_notes, campaign, campaign.maps[0])
        )
    assert not any(
        stint.barred for mover in campaign.movers for stint in timetable_of(campaign, mover).stints
    )


@each
def test_it_has_a_session_to_read_and_rolls_other_dice_for_each_gm(file):
    recap = CliRunner().invoke(main, ["recap", str(file)]).output
    assert recap.startswith("# Session 1: ") and "## What happened" in recap and "## The way" in recap
    assert load(file).campaign.dice is None


@each
def test_its_routes_can_be_travelled(file):
    for route in load(file).campaign.routes:
        result = CliRunner().invoke(main, ["route", str(file), *(str(stop.at) for stop in route.waypoints)])
        assert result.exit_code == 0, result.output
