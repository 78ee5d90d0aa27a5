"""Two games that differ only in the GM's numbers and secret rolls look the same to the players."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexdesk.knowledge.players_view import players_view
from hexdesk.model.party import Move
from tests.builders import CLIFF, Game, at, campaign, east_of_column_one, gurps, member
from tests.recaps import all_that_players_read

DC = st.integers(5, 35)
FEATURE = {"name": "Bog", "skill": "Athletics", "understand_skill": "Nature"}


def rolls(low, high):
    return st.lists(st.integers(low, high), min_size=1, max_size=8)


def seen_by_players(game, moves):
    """Their party after each move: its journal, HP, place and what is left of the day."""
    seen = []
    for move in moves:
        view = players_view(game.order(move).campaign, game.party)
        seen.append((view.parties[0], all_that_players_read(game.campaign)))
    return seen


def pathfinder_game(cliff, swim, climb, survival, feature, understand, survival_rolls):
    """The skills are so high that every DC gives the same degree of success."""
    start = campaign(
        "ggm",
        members=[member(pf2e={"speed": 60, "athletics": 50, "survival": 50, "nature": 50})],
        cliffs=[CLIFF[0] | {"dc": cliff}],
        rivers=east_of_column_one(1),
        hexes={
            "2,1": {
                "pf2e": {"swim_dc": swim, "survival_dc": survival},
                "feature": FEATURE | {"dc": feature, "understand_dc": understand},
            },
            "3,1": {"pf2e": {"climb_dc": climb}},
        },
    )
    game = Game(start, survival=survival_rolls, climb=10, swim=10, skill=10)
    moves = Move(do="study", to=at("2,1")), Move(to=at("2,1")), Move(to=at("3,1"))
    seen = seen_by_players(game, moves)
    assert game.at == "3,1" and all(f"DC {dc}" in game.journal("gm") for dc in (cliff, swim, climb, feature))
    return seen


@settings(max_examples=25)
@given(DC, DC, DC, DC, DC, DC, rolls(1, 20))
def test_no_dc_or_secret_roll_shows_under_movement_points(a, b, c, d, e, f, survival_rolls):
    assert pathfinder_game(a, b, c, d, e, f, survival_rolls) == pathfinder_game(*[15] * 6, [10])


def gurps_game(modifier, feature, understand, navigation_rolls, cartography_roll):
    """The party is so fast that no roll takes it into another day."""
    start = gurps(
        "ggg",
        members=[member(gurps={"move": 20, "navigation": 13, "cartography": 14, "iq": 40, "ht": 40})],
        hexes={
            "2,1": {
                "gurps": {"navigation": modifier},
                "feature": FEATURE
                | {"skill": "HT", "dc": feature, "understand_skill": "IQ", "understand_dc": understand},
            }
        },
    )
    game = Game(start, navigation=navigation_rolls, cartography=cartography_roll, skill=10)
    moves = (
        Move(do="study", to=at("2,1")),
        Move(to=at("2,1")),
        Move(do="explore"),
        Move(to=at("3,1")),
        Move(do="arrive"),
    )
    seen = seen_by_players(game, moves)
    assert (game.at, game.party.day) == ("3,1", 1) and "miles in" in game.journal("gm")
    return seen


@settings(max_examples=25)
@given(st.integers(-2, 2), DC, DC, rolls(3, 15), st.sampled_from([3, 18]))
def test_no_margin_modifier_or_false_map_shows_under_miles_and_hours(a, b, c, navigation, cartography):
    assert gurps_game(a, b, c, navigation, cartography) == gurps_game(0, 15, 15, [3], 3)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Bo: Nature +7, against DC 27; rolled 3: failure.", "Bo: Nature +7; rolled 3: failure."),
        ("Bo: HT 12, difficulty −3, needing 9 or less; rolled 8: success.", "Bo: HT 12; rolled 8: success."),
        ("Survey in 0201 (hills): 26 miles in 6.24 hours.", "Survey in 0201 (hills)."),
        ("We ran 3 miles in 2 hours.", "We ran 3 miles in 2 hours."),
    ],
)
def test_the_numbers_in_an_older_journal_are_kept_from_the_players_too(written, shown):
    game = campaign("g", party={"journal": [{"day": 1, "text": written}]})
    assert players_view(game, game.parties[0]).parties[0].journal[0].text == shown
