"""Campaigns that a release wrote, kept in released/FORMAT. They are never rewritten."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from hexdesk.cli import main
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import load
from hexdesk.knowledge.players_view import players_view

RELEASED = Path(__file__).parent / "released" / "1"
SURE_GUIDE = ("--dice", "survival=20")


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*.json")), ids=lambda file: file.name)
def test_it_opens_whole_and_saves_the_same_values(file):
    campaign, warnings = load(file)
    assert warnings == []
    saved = json.loads(dumps(campaign))
    for line in (line for party in saved.get("parties", ()) for line in party.get("journal", ())):
        for key in line.keys() - {"day", "text", "gm"}:  # what reading has worked out from the words
            del line[key]
    assert saved == json.loads(file.read_bytes())


@pytest.mark.parametrize(
    ("name", "arguments", "as_the_release_played_it"),
    [
        ("lost", ("sense-direction", "travel 4,1", *SURE_GUIDE), {"at": "4,1", "day": 2, "mp": 2}),
        (
            "mid-climb",  # a fourth round would be a fall
            ("travel 2,1", *SURE_GUIDE, "--dice", "climb=8,8,8,1"),
            {"at": "2,1", "day": 2, "mp": 1, "hp": {"Ana": 30}},
        ),
        (
            "mid-leg",
            ("travel 3,1", "--dice", "hiking=17", "--dice", "navigation=10"),
            {"at": "3,1", "day": 2, "hours": 12, "miles": 24},
        ),
        ("two-maps", ("travel The Vault", *SURE_GUIDE), {"at": "3,2", "day": 1, "mp": 2}),
    ],
)
def test_a_game_goes_on_from_where_it_was_saved(name, arguments, as_the_release_played_it):
    result = CliRunner().invoke(main, ["play", str(RELEASED / f"{name}.hexdesk.json"), *arguments, "--json"])
    state = json.loads(result.stdout)
    assert not state["lost"]
    assert {key: state[key] for key in as_the_release_played_it} == as_the_release_played_it


def test_a_lost_party_still_knows_what_it_knew():
    campaign = load(RELEASED / "lost.hexdesk.json").campaign
    view = players_view(campaign, campaign.parties[0])
    assert [transport.name for transport in view.parties[0].transports] == ["Horse"]
    assert [detail.feature.name for detail in view.maps[0].hexes.values()] == ["Whispering stones"]
