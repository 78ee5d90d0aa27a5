import base64
import gzip
import json
from fractions import Fraction
from itertools import pairwise
from urllib.parse import quote

import numpy as np
import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.files.importers.maps.azgaar.pack_cells import rebuild_cells
from hexdesk.files.importers.maps.azgaar.places import OUTSIDE, SECRET
from hexdesk.grid import Hex
from hexdesk.model.river_sides import rivers_on_sides
from tests.importers.azgaar_files import World, burg
from tests.importers.sources import import_file


@pytest.fixture
def world():
    return World()


@pytest.fixture
def imported(tmp_path):
    def run(content, **options):
        is_export = isinstance(content, dict)
        name, data = ("a.json", json.dumps(content)) if is_export else ("a.map", content)
        return import_file(tmp_path, name, data, **options)

    return run


def sites(result):
    return {site.name: site for site in result.hex_map.sites}


def is_water(result, at):
    hex_map = result.hex_map
    return at in hex_map.hex_rect and bool(result.campaign.terrain_table[hex_map.terrain_at(at)].water)


def test_cells_are_rebuilt_from_the_grid():
    """Five by five points. Only 12 and 13 are coast, inland of the edge, and a whole spacing apart."""
    points = np.array([(10 * x + y, 10 * y) for y in range(5) for x in range(5)], float)
    points[13, 0] += 1
    boundary = np.array([(x, y) for x in (-15, 20, 60) for y in (-15, 20, 55) if (x, y) != (20, 20)])
    height, coast, in_lake = np.zeros(25, int), np.zeros(25, int), np.arange(25) == 9
    height[[12, 13]], coast[[12, 13]] = 20, 1
    coast[[0, 1]] = -1  # on the edge, so they get no midpoint
    coast[[7, 8, 9]] = -2  # 8 is a fourth one, and 9 is in a lake
    cells, origins = rebuild_cells(points, boundary, 10, height, coast, in_lake)
    assert origins.tolist() == [0, 1, 7, 12, 12, 13]
    assert cells[3:].tolist() == [[22, 20], [27.5, 20], [33, 20]]


def test_a_world_at_one_hex_for_each_cell(world, imported):
    result = imported(world.save())
    hex_map = result.hex_map
    assert (result.campaign.name, hex_map.hex_miles, hex_map.terrain.shape) == ("Testland", 6, (11, 20))
    assert {match.source.name: match.terrain.id for match in result.matches} == {
        "Sea": "sea", "Lake": "lake", "Grassland": "grassland", "Temperate deciduous forest": "forest",
        "Hot desert": "desert", "Wetland": "swamp", "Hills": "hills", "Forested hills": "forested-hills",
        "Mountains": "mountains", "Snowy peaks": "snowy-peaks", "Crystal fields": "crystal-fields",
    }  # fmt: skip
    assert [(site.name, site.kind, site.at, site.visibility) for site in hex_map.sites] == [
        ("Westhold", "capital", Hex(4, 7), "obvious"),
        ("Éastgate", "capital", Hex(16, 3), "obvious"),
        ("Shorewick", "village", Hex(10, 9), "obvious"),
        ("The Pit", "dungeon", Hex(8, 4), "hidden"),
    ]
    westhold = hex_map.sites[0]
    assert westhold.gm_notes == (
        "Population: 30,000. Province: West County. Culture: Vale folk.\n\nThe duke is dead."
    )
    assert (westhold.tags, hex_map.sites[3].gm_notes) == (("walls",), "A **deep** hole.")
    assert not any(thing.notes for thing in (*hex_map.sites, *hex_map.regions))
    west, east, lake = hex_map.regions
    assert (west.name, west.realm, east.name, lake.name) == ("Westmark", True, "Eastmark", "Mere")
    assert westhold.at in west.hexes
    assert {hex_map.terrain_at(at) for at in lake.hexes} == {"lake"}
    assert [(river.name, river.size) for river in hex_map.rivers] == [
        ("Amber River", "river"),
        ("Tell Creek", "stream"),
    ]
    assert result.report["Sea routes"] == ["1 left out"]


@pytest.mark.parametrize("miles", [1, 2, 3, 5, 6, 8])
def test_at_any_scale_roads_join_the_towns_on_land_and_rivers_reach_the_sea(world, imported, miles):
    result = imported(world.save(), hex_miles=Fraction(miles))
    hex_map, named = result.hex_map, sites(result)
    layout, (road, *trails) = hex_map.layout, hex_map.paths
    assert (road.hexes[0], road.hexes[-1]) == (named["Westhold"].at, named["Éastgate"].at)
    assert all(trail.hexes[0] in road.hexes and trail.hexes[-1] == named["Shorewick"].at for trail in trails)
    dry = [*(site.at for site in hex_map.sites), *(at for path in hex_map.paths for at in path.hexes)]
    assert not any(is_water(result, at) for at in dry)
    crow_flies = np.hypot(*np.subtract(layout.centre(road.hexes[0]), layout.centre(road.hexes[-1]))) / 100
    assert crow_flies * miles == pytest.approx(0.6 * 113, abs=miles)
    amber, tell = ([layout.node(point) for point in river.points] for river in hex_map.rivers)
    assert any(is_water(result, at) for at in layout.hexes_at(amber[-1]))
    assert set(amber) & set(tell) == {tell[-1]}
    assert not any(is_water(result, at) for each in rivers_on_sides(hex_map) for s in each.sides for at in s)
    assert "bridge" in {crossing.kind for crossing in hex_map.crossings}


def test_a_road_reaches_a_town_that_rounding_puts_in_the_next_hex(world, imported):
    world.burgs[1] |= {"x": 35, "y": 54.96}
    world.routes[0]["points"][0] = [35, 55.04, 0]
    hex_map = imported(world.save()).hex_map
    assert hex_map.paths[0].hexes[0] == hex_map.sites[0].at == Hex(5, 6)


def test_large_hexes_go_by_a_vote_and_shared_hexes_are_reported(world, imported):
    world.burgs.append(burg(5, "Nearby", 26, 66))
    result = imported(world.save(), hex_miles=Fraction(18))
    assert [match.source.name for match in result.matches[:2]] == ["Sea", "Grassland"]
    assert result.report["Settlements that share a hex at this scale"] == ["Westhold, Nearby (0203)"]


def test_every_layout_of_the_file_gives_the_same_map(world, imported):
    usual = imported(world.save()).campaign
    assert imported(world.save("1.8", 80)).campaign == usual  # its roads are only drawn
    assert imported(world.save("1.147.1", 147)).campaign == usual
    assert imported(world.export()).campaign == usual
    world.markers[0] |= {"name": "The Pit", "note": world.notes[0]["legend"]}
    world.burgs[1]["note"] = world.notes[1]["legend"]
    assert imported(world.save("1.158.0", 158)).campaign == usual


SAVED_AS = {
    "LF": lambda text: text.replace("\r\n", "\n"),
    "CRLF": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n") + "\r\n",
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "base64": lambda text: base64.b64encode(quote(text).encode()),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_however_it_was_saved(world, imported, how):
    assert imported(SAVED_AS[how](world.save())).campaign == imported(world.save()).campaign


def test_one_realm_with_a_margin(world, imported):
    result = imported(world.save(), part=2, hex_miles=Fraction(3))
    assert (result.campaign.name, result.hex_map.hex_miles) == ("Eastmark", 3)
    assert "Éastgate" in sites(result)
    assert "Westhold" in result.report[OUTSIDE]
    assert result.hex_map.paths[0].hexes[0].column == 1


def test_the_gm_says_where_mountains_start(world, imported):
    names = {match.source.name for match in imported(world.save(), hills_from=30, mountains_from=101).matches}
    assert {"Forested hills", "Glacier"} <= names
    assert not {"Mountains", "Snowy peaks", "Temperate deciduous forest"} & names


@pytest.mark.parametrize(("unit", "miles"), [("km", "3.73"), ("Leagues", "18"), ("stadia", "6")])
def test_units_become_miles(world, imported, unit, miles):
    world.unit = unit
    result = imported(world.save())
    assert result.hex_map.hex_miles == Fraction(miles)
    assert any("unit of distance" in cause for cause in result.report) == (unit == "stadia")


def test_what_the_generator_hides_is_secret(world, imported):
    world.markers += [{"i": 6, "name": "Shown", "x": 45, "y": 65, "pinned": True}]
    world.markers += [{"i": 7, "name": "Filtered", "x": 55, "y": 65, "pinned": True, "hidden": True}]
    world.drawing = (
        '<g id="trails" style="display: none;"/><path id="textPath_label1" d="M40,25L80,25"/><g id="labels">'
        '<g id="plots" data-size="5" style="display:none"><text id="label1"><textPath font-size="200%">'
        "<tspan>Here be</tspan><tspan>traitors</tspan></textPath></text></g></g>"
    )
    result = imported(world.save())
    assert [site.visibility for site in result.hex_map.sites[3:]] == ["secret", "hidden", "secret"]
    assert [path.visibility for path in result.hex_map.paths] == ["obvious", "secret"]
    (label,) = result.hex_map.labels
    assert (label.text, label.at, label.size, label.visibility) == (
        "Here be\ntraitors",
        Hex(8, 3),
        100,
        "secret",
    )
    assert len(result.report[SECRET]) == 4


def test_notes_go_to_their_thing_its_hex_or_the_report(world, imported):
    world.labels = [{"i": 1, "x": 60, "y": 15, "label": {"text": "Grey Sea"}, "note": "Cold."}]
    world.notes += [
        {"id": "stateLabel1", "legend": "At war \ud83d."},
        {"id": "river3", "name": "Amber", "legend": "Gold &amp; eels."},
        {"id": "culture1", "name": "Customs", "legend": "Many."},
    ]
    world.burgs[3] |= {"population": None, "group": "monastery"}
    document = world.export("1.147.1")
    document["pack"]["addedLabels"] = world.labels
    result = imported(document)
    assert (
        result.hex_map.regions[0].gm_notes == "Full name: Duchy of Westmark. Capital: Westhold.\n\nAt war ?."
    )
    assert [detail.gm_notes for detail in result.hex_map.hexes.values()] == [
        "Cold.",
        "**Amber**\n\nGold & eels.",
    ]
    assert result.report["Notes on things that have no place on the map"] == ["Customs"]
    assert (result.hex_map.labels[0].kind, sites(result)["Shorewick"].kind) == ("water", "monastery")


def test_an_old_export_has_its_roads_guessed(world, imported):
    document = world.export("1.97.05")
    del document["pack"]["routes"]
    chain = world.cells_at(*((x, 65) for x in range(35, 85, 10)))
    for index, (cell, onward) in enumerate(pairwise([*chain, chain[-1]])):
        document["pack"]["cells"][cell] |= {"road": 5 if index < 3 else 1, "c": [onward]}
    result = imported(document)
    road, trail = result.hex_map.paths
    assert (road.kind, trail.kind) == ("road", "trail")
    assert {road.hexes[0], road.hexes[-1]} & {trail.hexes[0], trail.hexes[-1]}
    assert any("guessed" in cause for cause in result.report)


def test_a_newer_version_is_tried_and_said_to_be_newer(world, imported):
    assert any("newer than any" in cause for cause in imported(world.save("1.200.0", 158)).report)
    with pytest.raises(BadInput, match=r"version 1\.200\.0 .* newer .* could not be read"):
        imported(world.save("1.200.0", 158).replace('"distance"', '"length"'))


REFUSED = {
    "old": (lambda world: world.save("1.65"), "version 1.65 of Azgaar’s generator, and Hexdesk reads 1.7"),
    "future": (lambda world: world.save("2.0.1"), "version “2.0.1” .* cannot read"),
    "cut in the drawing": (lambda world: world.save().partition("</svg>")[0], "cut short"),
    "cut before the routes": (lambda world: world.save().rpartition("\r\n")[0], "cut short"),
    "other cells": (lambda world: world.save().replace("\r\n0,0,", "\r\n0,"), "Full JSON"),
    "minimal": (lambda world: world.export() | {"pack": {"burgs": []}}, "Minimal"),
    "cells": (lambda world: world.export() | {"pack": {"cells": [0] * 150_001}}, "more than 150,000 cells"),
    "notes": (lambda world: world.export() | {"notes": [0] * 20_001}, "more than 20,000 notes"),
    "list": (lambda world: world.export() | {"notes": [{"id": [0] * 150_001}]}, "more than 150,000 items"),
    "tags": (
        lambda world: world.export() | {"notes": [{"id": "burg1", "legend": "<b>" * 100_001}]},
        "100,000 tags",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_name_the_cause(world, imported, name):
    make, cause = REFUSED[name]
    with pytest.raises(BadInput, match=cause):
        imported(make(world))


def test_too_fine_a_scale_is_refused_with_one_that_fits(world, imported):
    with pytest.raises(BadInput, match=r"5544×3001 hexes.* such as 0\.1 miles"):
        imported(world.save(), hex_miles=Fraction(1, 50))


def test_on_the_command_line_a_realm_is_added_and_can_be_travelled(world, tmp_path, monkeypatch):
    def run(words):
        return CliRunner().invoke(main, words.split())

    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.map").write_bytes(world.save().encode())
    (tmp_path / "b.txt").write_text("0101 hill\n0102 hill\n0103 sea\n")
    assert "1 The whole world, 2 Westmark, 3 Eastmark" in run("import a.map out.json").stdout
    assert len(json.loads(run("route out.json Westhold Éastgate --json").stdout)["hexes"]) > 12
    facts = json.loads(run("import a.map out.json --add --part 3 --hex-miles 1.5 --json").stdout)
    assert (facts["hex_miles"], load(tmp_path / "out.json").campaign.maps[1].hex_miles) == (1.5, 1.5)
    assert "from 0.01 to 1000 miles" in run("import a.map new.json --hex-miles 0").stderr
    assert "has hexes of its own" in run("import b.txt new.json --hex-miles 6").stderr
