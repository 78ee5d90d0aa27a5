"""The route, play and check subcommands."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from tests.builders import HORSE, east_of_column_one, written


@pytest.fixture
def hexdesk(tmp_path):
    file = tmp_path / "vale.hexdesk.json"
    sites = [{"at": "3,1", "name": "Žalov"}, {"at": "1,1", "name": "Mill"}, {"at": "2,1", "name": "Mill"}]
    file.write_text(
        json.dumps(written("gghs", sites=sites, transports=[HORSE], rivers=east_of_column_one(1, False)))
    )

    def run(subcommand, *args):
        before = file.read_bytes()
        result = CliRunner().invoke(main, [subcommand, str(file), *args], catch_exceptions=False)
        assert file.read_bytes() == before
        return result

    run.file = file
    return run


def test_route_as_json_by_any_name_of_a_hex(hexdesk):
    for start in ("1,1", "0101", "01.01", "a1"):
        result = hexdesk("route", start, "žalov", "--json")
        assert json.loads(result.stdout) == {
            "hexes": ["1,1", "2,1", "3,1"],
            "maps": [""] * 3,
            "mp": 3,
            "cost": 3,
            "unit": "MP",
            "days": 1,
        }


def test_route_under_the_other_rulebook_with_odds(hexdesk):
    found = json.loads(hexdesk("route", "1,1", "3,1", "--rules", "GURPS", "--odds", "--json").stdout)
    assert (found["miles"], found["hours"], found["odds"]["arrive_by_day"]["1"]) == (20, 6, 1)


def test_route_as_a_table(hexdesk):
    text = hexdesk("route", "1,1", "3,1", "1,1", "--odds").stdout
    assert "0301 Žalov  2   1     Hills 2" in text and "Camp" in text and "At best: 2 days, 5 MP." in text


def test_a_hex_below_zero_is_not_an_option(hexdesk):
    hexdesk.file.write_text(json.dumps(written("gf", origin="-1,0", party={"at": "0,0"})))
    assert json.loads(hexdesk("route", "-1,0", "0,0", "--json").stdout)["mp"] == 2
    state = json.loads(hexdesk("play", "move", "-1,0", "--dice", "survival=20", "--json").stdout)
    assert state["at"] == "-1,0"


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["route", "1,1", "4,1"], 1, "sea at 0401"),
        (["route", "1,1", "9,9"], 2, "9,9 is off the map"),
        (["route", "1,1"], 2, "two hexes"),
        (["route", "3,1", "Mill"], 2, "Several sites"),
        (["route", "1,1", "2,1", "--using", "Yak"], 2, "Yak"),
        (["route", "1,1", "2,1", "--allow", "fly"], 2, "fly"),
        (["route", "1,1", "2,1", "--party", "Others"], 2, "Others"),
        (["route", "1,1", "2,1", "--odd"], 2, "no option --odd"),
        (["play", "dance"], 2, "dance"),
        (["play", "move"], 2, "takes an argument"),
        (["play", "move 2,1", "--dice", "survival=21"], 2, "cannot roll 21"),
        (["play", "move 2,1", "--dice", "luck=2"], 2, "luck"),
        (["play", "weather hail"], 2, "hail"),
        (["play", "force 10"], 1, "no “force” action"),
        (["play", "swim 2,1"], 1, "no rapids"),
        (["play", "sense-direction"], 1, "not lost"),
    ],
)
def test_a_refusal_names_its_cause(hexdesk, args, status, message):
    result = hexdesk(*args)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_play_prints_the_state_and_saves_only_to_its_output(hexdesk, tmp_path):
    out = tmp_path / "after.json"
    result = hexdesk(
        "play", "mount Horse", "move", "3,1", "--dice", "survival=20", "--json", "--output", str(out)
    )
    state = json.loads(result.stdout)
    assert (state["at"], state["mp"], state["lost"], state["hp"]) == ("3,1", 2, False, {"Ana": 30})
    assert state["known"] == {"1,1": "visited", "2,1": "visited", "3,1": "visited", "4,1": "seen"}
    assert json.loads(out.read_text("utf-8"))["parties"][0]["journal"] == state["journal"]


def test_a_seed_gives_the_same_game(hexdesk):
    games = {seed: hexdesk("play", "travel 3,1", "--seed", seed).stdout for seed in "123456"}
    assert games["1"] == hexdesk("play", "travel 3,1", "--seed", "1").stdout
    assert len(set(games.values())) > 1


def test_check_summarises_and_lists_unknown_keys(hexdesk):
    hexdesk.file.write_text(json.dumps(written("gg", pahts=[])))
    assert 'Did you mean "paths"?' in hexdesk("check").stdout
    assert json.loads(hexdesk("check", "--json").stdout)["maps"][0]["columns"] == 2


def test_the_travel_commands_never_import_qt(hexdesk):
    args = [sys.executable, "-X", "importtime", "-m", "hexdesk", "route", str(hexdesk.file), "1,1", "2,1"]
    done = subprocess.run(args, capture_output=True, text=True, check=True)
    assert "numpy" in done.stderr and "PySide6" not in done.stderr
