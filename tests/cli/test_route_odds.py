"""The route subcommand's hidden ways, races and safest way."""

import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.files.campaign.encode import dumps
from hexdesk.planning.alternatives import GOALS
from tests.builders import campaign
from tests.planning.test_own_way import TRAIL, is_riskier, seeded_country
from tests.planning.test_races import on_the_road, pursuer


@pytest.fixture
def route(tmp_path):
    def run(game, *args):
        file = tmp_path / "vale.hexdesk.json"
        file.write_bytes(dumps(game))
        printed = CliRunner().invoke(main, ["route", str(file), *args], catch_exceptions=False).stdout
        return json.loads(printed) if "--json" in args else printed

    return run


def test_a_hidden_way_is_named_and_used_only_on_request(route):
    game = campaign("gfff", paths=TRAIL)
    assert route(game, "4,1", "--odds", "--json")["shortcut"]["secrets"] == ["The Deer Run"]
    assert "Add --secrets" in route(game, "4,1", "--odds")
    result = route(game, "4,1", "--odds", "--secrets", "--json")
    assert (result["secrets"], result["odds"]["ever_lost"]) == (["The Deer Run"], 0)


def test_races_as_text_and_as_json(route):
    game = on_the_road("4,1", movers=[pursuer("10,1", "4,1")])
    assert "100% to be caught, at 0701." in route(game, "13,1", "--odds")
    chase, typed = route(game, "13,1", "--arrive-by", "in 2 days", "--json")["odds"]["races"]
    assert chase["caught_at"] == [{"at": "7,1", "map": "", "chance": 1}]
    assert typed == {"kind": "day", "name": "", "chance": 1, "day": 3}


@pytest.mark.parametrize("system", ["pf2e", "gurps", "5e"])
def test_no_goal_is_safer_than_the_safest(route, system):
    game = seeded_country(system, 0)
    odds = {by: route(game, "6,2", "--by", by, "--odds", "--json")["odds"] for by in GOALS}
    risks = {by: (each["ever_stopped"], each["ever_lost"]) for by, each in odds.items()}
    assert not any(is_riskier(risks["safety"], other) for other in risks.values())
