"""Worked examples of Pathfinder 2e's hexploration."""

from fractions import Fraction
from functools import partial

import pytest

from hexdesk.errors import Refused
from hexdesk.model.party import FogState
from tests.builders import HORSE
from tests.rules.data_rulebooks import Table
from tests.rules.shipped import journeys
from tests.rules.shipped.journeys import cost_and_days, encounters, hexes, nights, river, share

campaign = partial(journeys.campaign, "hexploration")
QuietTable = partial(Table, encounter=2)


def test_a_hex_can_take_more_than_a_day():
    assert cost_and_days(campaign("gf", {"speed": 25})) == (2, 2)
    assert cost_and_days(campaign("gp", {"speed": 10})) == (1, 2)


def test_a_road_helps_travel_but_not_reconnoitring():
    game = campaign("gm", {"speed": 30}, road=True)
    assert cost_and_days(game) == (2, 1)
    table = QuietTable(game).play("2,1", "explore")
    assert table.where == ("2,1", 3) and table.party.fog[0, 1] == FogState.EXPLORED


def test_the_slowest_sets_the_day_unless_they_ride():
    sheets = {"speed": 35}, {"speed": 25}
    assert cost_and_days(campaign("gpfw", *sheets)) == (6, 6)
    riding = campaign("gpfw", *sheets, transports=[HORSE], party={"using": "Horse"})
    assert cost_and_days(riding, "Horse") == (6, 3)


def test_a_forced_march_tires_the_weak_first():
    table = QuietTable(campaign("p" * 9, {"con": 2}, {"con": 0})).play("force")
    assert table.play("explore", until="day").left == 2  # it has to wait for another day
    table.play(*hexes(3), "camp", "force", *hexes(5, first=4))
    assert table.where == ("5,1", 2) and table.track("fatigued") == [0, 0]
    assert table.play("camp").track("fatigued") == [0, 1]
    with pytest.raises(Refused):
        table.play("force")
    assert table.play("camp").track("fatigued") == [0, 0]


@pytest.mark.parametrize(("row", "road", "one"), [("ff", False, 6), ("pp", True, 10)])
def test_the_chance_of_one_encounter_and_of_two(row, road, one):
    chance = partial(share, campaign(row, road=road), ["2,1"], faces={"encounter": [20]})
    assert chance(lambda table: encounters(table) == 1) == Fraction(one, 20)
    assert chance(lambda table: encounters(table) == 2) == Fraction(1, 20)


def test_a_boat_is_twice_as_slow_upstream():
    boat = {"name": "Boat", "kind": "ship", "speed": 30, "waters": ["river"]}
    game = campaign("g" * 5, rivers=river(5), transports=[boat], party={"using": "Boat"})
    assert cost_and_days(game, "Boat") == (4, 2)
    assert cost_and_days(game, "Boat", start="5,1", end="1,1") == (8, 4)


def test_hunger_fatigues_at_once_and_harms_later():
    table = QuietTable(campaign("pp", {"con": 1}, party={"supplies": {"rations": 0}}))
    assert nights(table, 2, "fatigued") == [1, 1] and table.party.members[0].hp == 100
    assert table.play("camp").party.members[0].hp == 99


def test_each_member_subsists_at_minus_five():
    game = campaign("pp", {"survival": 5}, {"survival": 4}, party={"supplies": {"rations": 0}})
    assert QuietTable(game, subsist=15).play("subsist").party.supplies.rations == 1
