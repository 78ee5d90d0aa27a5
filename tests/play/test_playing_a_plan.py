"""What carrying out a plan does to the plan, the trail and the count of idle days."""

from msgspec.structs import replace

from hexdesk.model.party import Move
from hexdesk.play import gm_overrides
from tests.builders import Game, at, campaign, east_of_column_one


def test_a_step_starts_the_count_of_idle_days_again():
    start = campaign("gg")
    start = start.with_party(replace(start.parties[0], idle_days=7))
    assert Game(start).do("move 2,1").party.idle_days == 0


def test_a_party_that_is_swept_downstream_rejoins_its_plan_at_the_hex_that_it_missed():
    start = campaign("gfg", "ggg", "ggg", rivers=east_of_column_one(3))
    game = Game(start, swim=[5, 20], damage=1).order(Move(to=at("2,1")), Move(to=at("3,1")))
    assert list(map(str, game.party.trail)) == ["1,1", "2,2", "2,1", "3,1"]


def test_a_lost_party_leaves_no_trail():
    game = Game(campaign("ggg", "ggg", "ggg"), survival=1).decree(gm_overrides.set_lost, True)
    game.do("move 2,2")
    assert game.party.lost and game.at != "1,1"
    assert game.party.trail == ()
