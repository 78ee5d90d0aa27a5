"""A map with no weather, and a terrain that cannot be entered."""

import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from tests.files.campaigns import handwritten_file

ROCK = {"id": "rock", "name": "Solid rock", "like": "hills", "barrier": True}
WALKER = {"at": "1,1", "members": [{"name": "Ana", "gurps": {"move": 5}}]}


@pytest.fixture
def run(tmp_path):
    def command(name, *arguments, hex_map, **keys):
        file = tmp_path / "deep.hexdesk.json"
        file.write_bytes(handwritten_file(hex_map, parties=[WALKER], **keys))
        return CliRunner().invoke(main, [name, str(file), *arguments])

    return command


@pytest.mark.parametrize(("underground", "hours"), [(False, 4.8), (True, 2.4)])
def test_rain_slows_only_a_party_above_ground(run, underground, hours):
    words = "route", "1,1", "2,1", "--rules", "gurps", "--json"
    result = run(*words, hex_map={"underground": underground}, weather="light-rain")
    assert json.loads(result.stdout)["hours"] == hours


@pytest.mark.parametrize("underground", [False, True])
def test_only_a_party_above_ground_notices_the_weather_turn(run, underground):
    result = run("play", "rest", hex_map={"underground": underground}, weather_from_day={"2": "heavy-rain"})
    assert ("The weather turns" in result.stdout) != underground


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_no_route_goes_through_solid_rock(run, system):
    hex_map = {"legend": {"g": "grassland", "#": "rock"}, "terrain": ["g # g"]}
    result = run("route", "1,1", "3,1", "--rules", system, hex_map=hex_map, terrains=[ROCK])
    assert result.exit_code == 1
    assert "solid rock at 0201" in result.stderr
