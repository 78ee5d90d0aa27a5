import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.files.campaign.load import load
from hexdesk.rules.registry import rulebook_ids, shipped_ids, shipped_rulebook
from tests.builders import written

MEMBERS = [{"name": "Wren", "hp": 20, "5e": {"survival": 30, "con_save": 2}}]


@pytest.fixture
def hexdesk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_text(json.dumps(written("gffffff", system="5e", members=MEMBERS)))
    return lambda line: CliRunner().invoke(main, line.split())


def as_json(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_rules_lists_them_all(hexdesk):
    assert [each["id"] for each in as_json(hexdesk("rules --json"))] == rulebook_ids()


@pytest.mark.parametrize("id", shipped_ids())
def test_a_rulebook_that_is_written_out_makes_a_campaign(hexdesk, tmp_path, id):
    hexdesk(f"rules {id} mine.json")
    assert hexdesk("generate world.json --size 8x8 --seed 1 --rules mine.json").stderr == ""
    world = load(tmp_path / "world.json").campaign
    assert world.rules.system == id and world.rulebooks == (shipped_rulebook(id),)


def test_an_edited_file_changes_the_route_and_can_be_had_back(hexdesk, tmp_path):
    data = as_json(hexdesk("rules 5e")) | {"hex_miles": 12}
    (tmp_path / "mine.json").write_text(json.dumps(data))
    result = as_json(hexdesk("route game.json 1,1 3,1 --rules mine.json --json"))
    assert (result["cost"], result["unit"], result["days"]) == (8, "hours", 1)
    hexdesk("play game.json rest --rules mine.json --output game.json")
    assert as_json(hexdesk("rules 5e --from game.json")) == data


def test_an_import_takes_a_rulebook(hexdesk, tmp_path):
    (tmp_path / "map.txt").write_text("0101 forest\n0201 hills\n")
    hexdesk("import map.txt new.json --rules mausritter")
    assert load(tmp_path / "new.json").campaign.rules.system == "mausritter"


def test_choices_and_standing_orders_in_a_route(hexdesk):
    assert as_json(hexdesk("route game.json 1,1 6,1 --choose Pace=Slow --json"))["cost"] == 13.33
    assert as_json(hexdesk("route game.json 1,1 6,1 --choose force=2 --json"))["days"] == 1


@pytest.mark.parametrize(
    "actions", ["travel 5,1 force move 6,1 force move 6,1", "travel 6,1 --choose force=2"]
)
def test_pressing_on_by_hand_or_by_order(hexdesk, actions):
    result = as_json(hexdesk(f"play game.json {actions} --dice force=8,11 --json"))
    assert (result["at"], result["day"], result["tracks"]["exhaustion"]) == ("6,1", 1, {"Wren": 2})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("route game.json 1,1 2,1 --rules chess", "neither a rulebook (pf2e, gurps, 5e"),
        ("route game.json 1,1 2,1 --rules game.json", "not a Hexdesk rulebook"),
        ("route game.json 1,1 2,1 --rules none.json", "none.json: No such file"),
        ("route game.json 1,1 2,1 --choose pace=brisk", "slow, normal, fast"),
        ("route game.json 1,1 2,1 --choose force=lots", "times a day"),
        ("route game.json 1,1 2,1 --rules pf2e --choose pace=fast", "it has none"),
        ("play game.json sense-direction", "is not an action"),
        ("play game.json rest --dice hiking=3", "is not a kind of roll"),
        ("rules pf2e out.json", "is built in"),
        ("rules 5e game.json", "exists already"),
    ],
)
def test_bad_input_is_named(hexdesk, line, message):
    result = hexdesk(line)
    assert result.exit_code == 2 and message in result.stderr
