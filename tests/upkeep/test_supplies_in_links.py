"""Nights that are spent part of the way through a link use supplies, wherever its entrance is."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from hexdesk.model.features import Site
from hexdesk.model.party import Member, Move, TravelOrder
from hexdesk.model.supplies import Supplies
from hexdesk.planning.odds import estimate_odds
from hexdesk.play import gm_overrides
from hexdesk.play.party_plan import party_planner
from hexdesk.play.run import run_plan
from hexdesk.rules.core.live_dice import RollPolicy
from tests.players.campaigns import new_party_at
from tests.players.many_maps import CAVE, vale_and_deep

THROUGH = (Move(do="link", map="deep", to=CAVE.end.at),)


def in_town_at_the_cave(system, cost):
    party = new_party_at(CAVE.start.at, members=(Member(name="Ana"),), supplies=Supplies(rations=5))
    town = Site(at=CAVE.start.at, name="Delve", kind="town")
    return vale_and_deep(system, links=(replace(CAVE, cost=Fraction(cost)),), party=party, sites=(town,))


def play(campaign, moves, until="end"):
    party = replace(campaign.parties[0], plan=moves)
    *_, last = run_plan(campaign, party, TravelOrder(until=until), RollPolicy())
    return last.campaign


@pytest.mark.parametrize(("system", "cost"), [("gurps", 30), ("pf2e", 9)])
@pytest.mark.parametrize("is_day_spent", [False, True])
def test_two_nights_in_a_link_use_two_rations_as_the_plan_foretold(system, cost, is_day_spent):
    campaign = in_town_at_the_cave(system, cost)
    if is_day_spent:  # so the first night is still in the town
        campaign = gm_overrides.set_day_budget(campaign, campaign.parties[0], Fraction(0))
    party = campaign.parties[0]
    (rations,) = estimate_odds(party_planner(campaign, party), THROUGH).supplies
    assert rations.to_pack == 2
    (after,) = play(campaign, THROUGH).parties
    assert (after.map, after.supplies.rations) == ("deep", 3)


def test_a_party_that_gives_up_the_passage_is_fed_by_the_town():
    campaign = play(in_town_at_the_cave("gurps", 30), THROUGH, "step")
    assert campaign.parties[0].link_progress
    assert play(campaign, (Move(do="camp"),)).parties[0].supplies.rations == 5
