"""The odds of a journey, against formulas and against many journeys through the play code."""

from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from hexdesk.model.campaign import DiceState
from hexdesk.model.party import TravelOrder
from hexdesk.planning.odds import TARGET_MARGIN, estimate_odds
from hexdesk.play.round import Round
from hexdesk.play.run import run_plan
from hexdesk.rules.core.live_dice import RollPolicy
from tests.builders import CLIFF, campaign, east_of_column_one, gurps, member, planner_of, road, route

JOURNEYS = 400


def odds_of(game, *places, **options):
    return estimate_odds(planner_of(game), route(game, *places, **options)[0].moves)


def test_the_chance_of_getting_lost_is_exact():
    assert odds_of(campaign("gff"), "1,1", "3,1").lost == pytest.approx(1 - 0.55**2)


def test_a_road_is_certain():
    estimate = odds_of(campaign("gff", paths=road("1,1", "2,1", "3,1")), "1,1", "3,1")
    assert (estimate.lost, estimate.stopped, estimate.risks) == (0, 0, [])
    assert (estimate.mean_cost, estimate.arrive_by_day) == (pytest.approx(2), {1: pytest.approx(1)})


def test_one_climber_against_the_formula():
    estimate = odds_of(campaign("gm", members=[member(hp=999, pf2e={"survival": 30})]), "1,1", "2,1")
    assert estimate.mean_cost == pytest.approx(3 + 6 * 0.35 / 0.65, abs=0.06)
    assert estimate.arrive_by_day[1] == pytest.approx(0.65**6 * (1 + 6 * 0.35), abs=TARGET_MARGIN)
    assert estimate.mean_damage == pytest.approx(6 / 0.65 * 0.05 * 10, abs=0.2)
    assert estimate == odds_of(campaign("gm", members=[member(hp=999, pf2e={"survival": 30})]), "1,1", "2,1")


def test_they_stay_accurate_where_hardly_anyone_gets_through():
    estimate = odds_of(campaign("g" + "fm" * 4, members=[member(hp=12), member("Bo", hp=12)]), "1,1", "9,1")
    assert estimate.lost + estimate.stopped > 0.99
    assert estimate.margin <= TARGET_MARGIN and estimate.typical_days


def test_a_check_with_no_skill_is_named_and_a_certain_loss_has_no_chart():
    assert odds_of(campaign("gg", members=[{"name": "Ana"}]), "1,1", "2,1").unrolled == ["Ana’s Survival"]
    hopeless = odds_of(campaign("gf", members=[member(pf2e={"survival": -20})]), "1,1", "2,1")
    assert (hopeless.lost, hopeless.arrive_by_day, hopeless.mean_cost) == (pytest.approx(1), {}, None)


def play_journey(game, moves, seed):
    """How one real journey ends, and on which day."""
    game = replace(game, dice=DiceState(seed=seed))
    *_, last = run_plan(game, replace(game.parties[0], plan=moves), TravelOrder(), RollPolicy())
    party = last.campaign.parties[0]
    down = Round(last.campaign, party).state.anyone_down()
    if party.lost:
        return "lost", party.day
    return "stopped" if down or party.plan else "arrived", party.day


SKILLED = [member(hp=22, pf2e={"survival": 11}), member("Bo", hp=40, pf2e={"climbing_kit": True})]


@pytest.mark.parametrize(
    ("game", "places"),
    [
        (campaign("gfmg", members=SKILLED, party={"roles": {"helper": "Bo"}}), ("1,1", "4,1")),
        (campaign("ghg", "ghs", "ghs", members=SKILLED, rivers=east_of_column_one(3)), ("1,1", "3,1")),
        (campaign("ghhh", members=SKILLED, cliffs=CLIFF), ("1,1", "4,1")),
        (
            gurps("gfmh", members=[member(), member("Bo")], top={"weather": "light-fog"}),
            ("1,1", "2,1", "4,1"),
        ),
    ],
    ids=["mountain", "rapids", "cliff", "gurps"],
)
def test_the_odds_agree_with_many_journeys_through_the_play_code(game, places):
    moves = route(game, *places, allow=("swim", "climb"))[0].moves
    estimate = estimate_odds(planner_of(game), moves)
    ends, days = map(
        np.array, zip(*(play_journey(game, moves, seed) for seed in range(JOURNEYS)), strict=True)
    )

    def agrees(happened, chance):
        return (
            abs(happened.mean() - chance)
            <= 3.5 * np.sqrt(chance * (1 - chance) / len(happened)) + TARGET_MARGIN
        )

    assert agrees(ends == "lost", estimate.lost) and agrees(ends == "stopped", estimate.stopped)
    assert len(estimate.arrive_by_day) > 1 or estimate.mean_damage > 0
    for day, chance in estimate.arrive_by_day.items():
        assert agrees(days[ends == "arrived"] <= day, chance)


def test_days_of_climbing_that_may_each_lose_the_party_are_weighed_rightly():
    """A failure costs 1 MP, and each further day is another check that a party passes 11 times in 20."""
    estimate = odds_of(campaign("gmmm", members=[member(hp=9999)]), "1,1", "4,1")
    going, arrived = {(0, 0, 4, 1): 0.55}, Counter()  # by mountains behind, successes, MP and day
    for _ in range(150):
        going, before = Counter(), going
        for (behind, successes, mp, day), chance in before.items():
            if behind == 3:
                arrived[day] += chance
            elif mp < (3 if successes == 6 else 1):
                going[behind, successes, min(mp + 4, 6), day + 1] += chance * 0.55
            elif successes == 6:
                going[behind + 1, 0, mp - 3, day] += chance
            else:
                going[behind, successes + 1, mp, day] += chance * 0.65
                going[behind, successes, mp - 1, day] += chance * 0.35
    assert estimate.lost == pytest.approx(1 - arrived.total(), abs=TARGET_MARGIN / 5)
    for day, chance in estimate.arrive_by_day.items():
        exact = sum(share for when, share in arrived.items() if when <= day) / arrived.total()
        assert chance == pytest.approx(exact, abs=TARGET_MARGIN)
