"""The `journey` action, which travels until the party arrives."""

import pytest

from hexdesk.model.party import Move
from hexdesk.play.journey import play_journey
from hexdesk.rules.core.live_dice import scripted_policy
from tests.builders import CLIFF, Game, at, campaign, gurps, member
from tests.calibration import UPKEEP
from tests.many_maps import link, linked

OPEN = ["ggggg"] * 3


def test_it_outlasts_being_lost():
    game = Game(campaign(*OPEN, party={"at": "1,2"}), survival=[1, 20]).do("journey 5,2")
    assert (game.at, game.party.lost, game.party.plan, game.party.day) == ("5,2", None, (), 1)
    assert "Sense Direction: the party knows" in game.journal()


def test_it_tries_each_way_back_before_it_strays():
    start = campaign(*OPEN, members=[member(pf2e={"nature": 0})], party={"at": "1,2"})
    game = Game(start, survival=[1, 1, 1, 20], lore=1).do("journey 5,2")
    before_a_step = game.journal().partition("Entered")[0]
    assert all(way in before_a_step for way in ("Sense Direction", "Vantage point", "Nature"))
    assert (game.at, game.party.lost) == ("5,2", None)


def test_a_party_that_only_believes_it_has_arrived_waits_until_it_is_found():
    game = Game(campaign(*OPEN, party={"at": "1,2"}), survival=[1] * 5 + [20]).do("journey 2,2")
    assert (game.at, game.party.day, game.party.lost) == ("2,2", 2, None)


def test_a_lost_party_with_nowhere_to_stray_waits_too():
    game, dice = campaign("gg", cliffs=CLIFF), scripted_policy({"survival": [1, 1, 1, 20], "climb": [20]})
    after = play_journey(game, game.parties[0], [Move(to=at("2,1"))], dice).parties[0]
    assert (str(after.at), after.day, after.lost) == ("2,1", 2, None)


def test_it_goes_on_past_encounters():
    always = UPKEEP | {"encounter_checks": {"by_hex": 6, "at_camp": 6}}
    game = Game(campaign("g" * 7, top=always)).do("journey 7,1")
    assert game.at == "7,1"
    assert sum(line.kind == "encounter" for line in game.party.journal) == 6 + 1


def test_it_camps_until_a_member_who_has_dropped_can_walk():
    game = Game(gurps("gg", members=[member(hp=-2, max_hp=10)])).do("journey 2,1")
    assert (game.at, game.party.day, game.hp) == ("2,1", 4, [1])


@pytest.mark.parametrize(
    ("start", "dice"),
    [
        (campaign("gm", members=[member(hp=None)]), {"climb": 2}),
        (gurps("gg", members=[member(hp=-99, max_hp=10)]), {}),
        (campaign("gg", "gg"), {"survival": 1}),
    ],
    ids=["a hopeless climb", "a member who stays down", "lost for good"],
)
def test_it_gives_up_after_thirty_days_without_a_step(start, dice):
    game = Game(start, **dice).do("journey 2,1")
    assert game.party.day == 31 and game.party.plan
    assert "given up. The party has gone 30 days without a step." in game.journal("gm")


@pytest.mark.parametrize("goal", ["2,1", "3,1", "3,2"])
def test_it_gives_up_on_a_party_that_always_goes_astray(goal):
    game = Game(gurps("ggg", "ggg"), navigation=18).do(f"journey {goal}")
    assert "keeps going astray" in game.journal("gm")


def test_a_party_that_goes_astray_at_a_link_comes_back_to_it():
    start = linked({"vale": "ggg", "deep": "gg"}, link("vale/2,1", "deep/1,1"), system="gurps")
    game = Game(start, navigation=[3, 18, 3]).do("journey deep/2,1")
    assert (game.party.map, game.at, game.party.plan) == ("deep", "2,1", ())
    assert "The party is lost." in game.journal()
