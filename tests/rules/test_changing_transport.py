"""Boarding a ship, and taking mounts across a cliff or rapids, under both rulebooks."""

import pytest

from hexdesk.model.party import Move
from hexdesk.play import party_plan
from hexdesk.play.remounting import moves_after_crossing
from hexdesk.rules.registry import HOUSE_RULEBOOKS
from tests.builders import CLIFF, COG, HORSE, Game, at, campaign, east_of_column_one, planner_of

CART = {"name": "Cart", "kind": "vehicle"}
BARRIERS = [{"cliffs": CLIFF}, {"rivers": east_of_column_one(1)}]
both_rulebooks = pytest.mark.parametrize("system", ["pf2e", "gurps"])


def crossing(system, using, take_across):
    options = HOUSE_RULEBOOKS[system].sections[Move](waive=True, take_across=take_across)
    return Move(to=at("2,1"), using=using, extra={system: options})


@both_rulebooks
@pytest.mark.parametrize("left_at", [None, "1,1", "2,1"])
def test_boarding_is_logged_once(system, left_at):
    start = campaign("gss", system=system, transports=[COG | {"at": left_at}])
    game = Game(start).do("mount Cog", "travel 3,1")
    assert (game.at, game.party.using, game.journal().count("Cog")) == ("3,1", "Cog", 1)


@both_rulebooks
@pytest.mark.parametrize("barrier", BARRIERS)
@pytest.mark.parametrize("using", ["Horse", None])
@pytest.mark.parametrize("take_across", [True, False])
def test_mounts_and_wheels_stay_behind_unless_taken_across(system, barrier, using, take_across):
    start = campaign("gg", system=system, transports=[HORSE, CART], party={"using": using}, **barrier)
    game = Game(start).order(crossing(system, using, take_across))
    assert game.at == "2,1" and game.party.using == (using if take_across else None)
    assert [each.at for each in game.party.transports] == [None if take_across else at("1,1")] * 2
    assert ("Took Horse and Cart across." in game.journal("text")) == take_across


@both_rulebooks
def test_the_journey_is_ridden_from_the_crossing_to_the_next_barrier(system):
    cliffs = [*CLIFF, {"high": "3,1", "low": "4,1"}]
    start = campaign("ggggg", system=system, transports=[HORSE], party={"using": "Horse"}, cliffs=cliffs)
    later = party_plan.moves_to(start, start.parties[0], at("5,1"), ("climb",))[1:]
    state = planner_of(start).best_case
    ridden = moves_after_crossing(state, crossing(system, "Horse", True), later)
    assert [move.using for move in ridden if move.do == "step"] == ["Horse", "Horse", None]
    assert moves_after_crossing(state, crossing(system, "Horse", False), ridden) == list(later)
