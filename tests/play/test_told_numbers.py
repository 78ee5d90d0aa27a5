"""The hours, days and paces that the GM reads, and the rolls that the GM is asked for."""

import pytest
from msgspec.structs import replace

from hexdesk.editing.rulebooks import with_rulebook_chosen
from hexdesk.model.party import Move, TravelOrder
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.itinerary_text import on_paper_text
from hexdesk.play.party_plan import party_planner
from hexdesk.play.run import run_plan
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values
from tests.builders import Game, at, campaign


def fifth_edition(row, survival=5):
    game = with_rulebook_chosen(campaign(row), "5e")
    (party,) = game.parties
    member = with_values(rulebook_of(game), party.members[0], {"survival": survival, "con_save": 20})
    return game.with_party(replace(party, members=(member,)))


def itinerary(game, *columns):
    moves = [Move(to=at(f"{column},1")) for column in columns]
    return build_itinerary(party_planner(game.campaign, game.party), moves)


def test_a_step_that_is_finished_after_a_camp_gives_the_hours_of_that_day():
    game = Game(fifth_edition("gwggggg", survival=20)).do("travel 5,1")
    assert "Entered 0501 (grassland) for 0.67 hours; 7.33 hours left." in game.journal()


def test_a_day_that_is_spent_is_not_among_the_days_of_a_move():
    game = Game(fifth_edition("g" * 12)).do("travel 5,1")
    assert on_paper_text(itinerary(game, 6, 7, 8, 9, 10)) == "10 hours over 2 days after camping, on paper"


def test_an_hour_of_pressing_on_is_shown_at_its_own_pace():
    game = Game(fifth_edition("wwwwww", survival=20)).do("travel 4,1").order(Move(do="force"))
    tonight, tomorrow = itinerary(game, 5).lines
    assert "÷2 mph" in tonight.why and "÷2.25 mph" in tomorrow.why


@pytest.mark.parametrize(("survival", "is_asked"), [(3, True), (4, False)])
def test_travel_does_not_stop_for_a_roll_that_cannot_fail(survival, is_asked):
    game = fifth_edition("ggg", survival)
    party = replace(game.parties[0], plan=(Move(to=at("2,1")),))
    *_, last = run_plan(game.with_party(party), party, TravelOrder(), RollPolicy(gm=True))
    assert bool(last.campaign.parties[0].order) == is_asked
