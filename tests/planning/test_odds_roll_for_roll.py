"""Given the same Survival rolls, a trial of the odds and a journey through Play take the same days.

This finds differences that are too small for `test_calibration` to see.
"""

import random

import pytest

from hexdesk.planning.odds.batch import Batch
from hexdesk.planning.odds.situations import Situations
from hexdesk.planning.odds.summary import summarise
from hexdesk.play.journey import play_journey
from hexdesk.play.party_plan import party_planner
from hexdesk.routing.cancellation import never_cancel
from hexdesk.rules.core.checks import SUCCESS
from hexdesk.rules.core.dice_sources import SimulatedDice
from hexdesk.rules.core.live_dice import scripted_policy
from hexdesk.rules.core.trial_arithmetic import any_, single_int
from tests.builders import campaign, member, road, route

JOURNEYS = 20


def forecast_days(game, moves, naturals, monkeypatch):
    left = iter(naturals)

    def roll(_, check, mask):
        if not any_(mask):
            return check.test.declared(SUCCESS)
        return check.test.grade(next(left), single_int(check.trial_scores))

    monkeypatch.setattr(SimulatedDice, "_roll", roll)
    batch = Batch(Situations(party_planner(game, game.parties[0]), moves, None), 1, never_cancel)
    return summarise(batch, batch, settled=True).typical_days


@pytest.mark.parametrize(
    "features",
    [{}, {"paths": road("4,2", "4,3", "4,4")}, {"hex_miles": 3}, {"hex_miles": 15}],
    ids=["forest", "with a road", "small hexes", "large hexes"],
)
def test_a_party_that_is_often_lost_arrives_on_the_same_day(features, monkeypatch):
    game = campaign(*["ffffff"] * 5, members=[member(pf2e={"survival": 0})], party={"at": "1,3"}, **features)
    moves = route(game, "1,3", "3,1", "6,3")[0].moves
    for seed in range(JOURNEYS):
        naturals = random.Random(seed).choices(range(1, 21), k=2000)
        dice = scripted_policy({"survival": naturals})
        party = play_journey(game, game.parties[0], moves, dice).parties[0]
        played_days = None if party.plan else party.day
        assert forecast_days(game, moves, naturals, monkeypatch) == played_days, seed
