import json

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.save import save
from tests.upkeep.character_files import GCS, PATHBUILDER
from tests.upkeep.small_campaign import campaign_with


@pytest.fixture
def run(tmp_path):
    def run(source, *words):
        file = tmp_path / "character"
        file.write_text(source if isinstance(source, str) else json.dumps(source))
        return CliRunner().invoke(main, ["import-character", str(file), *map(str, words)])

    return run


def test_pathbuilder(run):
    member = json.loads(run(PATHBUILDER, "--json").stdout)
    want = {
        "speed": 20,
        "athletics": 14,
        "survival": 6,
        "nature": 3,
        "untrained_level": 4,
        "heavy_armor": True,
        "climbing_kit": True,
    }
    assert (member["name"], member["hp"], member["pf2e"]["ranks"]["athletics"]) == ("Ana", 73, "expert")
    assert member["pf2e"].items() >= want.items()


def test_gcs(run):
    member = json.loads(run(GCS, "--json").stdout)
    want = {"move": 5, "encumbrance": 2, "hiking": 6, "navigation": 16, "cartography": 14, "leadership": 7}
    assert (member["hp"], member["max_hp"]) == (7, 10) and member["gurps"].items() >= want.items()
    assert json.loads(run(GCS | {"version": 4}, "--json").stdout)["gurps"]["encumbrance"] == 0


def test_a_newcomer_joins_and_a_namesake_levels_up_with_their_wounds(run, tmp_path):
    file = tmp_path / "game.hexdesk.json"
    save(campaign_with({"members": [{"name": "Ana", "hp": 5, "max_hp": 20, "gurps": {"move": 7}}]}), file)
    assert "does not use" in run(GCS, file).stderr
    assert "brought up to date" in run(PATHBUILDER, file).stdout
    ana, cy = load(file).campaign.parties[0].members
    assert (ana.hp, ana.max_hp, ana.extra["pf2e"].level, ana.extra["gurps"].move, cy.name) == (
        58,
        73,
        5,
        7,
        "Cy",
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "empty"),
        ("<?xml version='1.0'?><character/>", "old GCS"),
        ({"success": False}, "holds no character"),
        ({"format": "hexdesk"}, "not a character"),
        ({"build": {"level": "high"}}, "level"),
        ({"build": PATHBUILDER["build"] | {"level": 500}}, "the character"),
        (GCS | {"attributes": []}, "Basic Move"),
        (GCS | {"equipment": [{"weight": "3 stone"}]}, "3 stone"),
    ],
)
def test_refusals_name_the_cause(run, source, message):
    result = run(source)
    assert result.exit_code == 2 and message in result.stderr
