"""Worked examples of the two 5e rulebooks."""

from fractions import Fraction

import pytest

from hexdesk.errors import Refused
from hexdesk.play.run import pending_rolls
from tests.builders import CLIFF, HORSE
from tests.rules.data_rulebooks import Table
from tests.rules.shipped.journeys import campaign, cost_and_days, hexes, nights, river

HARDY = {"survival": 30, "con_save": 2, "athletics": 0, "perception": 0}
FAST, SLOW = {"pace": "fast"}, {"pace": "slow"}
BOTH = pytest.mark.parametrize("system", ["5e", "5e-2014"])


def fifth(row, *sheets, **options):
    return campaign("5e", row, *sheets or [HARDY], **options)


def older(row, *sheets, **options):
    return campaign("5e-2014", row, *sheets or [HARDY], **options)


def carrying(**supplies):
    return {"party": {"supplies": supplies}}


def test_forest_holds_a_fast_pace_to_normal():
    assert cost_and_days(fifth("gggggg", choices=FAST)) == (8, 1)
    assert cost_and_days(fifth("gfffff", choices=FAST)) == (10, 2)


def test_mountains_allow_three_hexes_a_day_and_four_by_road():
    assert cost_and_days(fifth("gmmm", choices=FAST)) == (8, 1)
    assert cost_and_days(fifth("gmmmm", road=True, choices=FAST)) == (8, 1)


def test_two_hours_more_take_two_saves_and_a_night_removes_one_level():
    table = Table(fifth("gfffff"), force=[8, 11]).play(*hexes(6), force=2)
    assert table.where == ("6,1", 1) and table.track("exhaustion") == [2]
    assert nights(table, 1, "exhaustion") == [1]


@pytest.mark.parametrize(("rolls", "exhaustion"), [([9, 10], 0), ([9, 9], 1), ([8, 12], 1)])
def test_the_saves_are_at_dc_11_and_12(rolls, exhaustion):
    assert Table(fifth("gfffff"), force=rolls).play(*hexes(6), force=2).track("exhaustion") == [exhaustion]


def test_three_hours_more_at_a_fast_pace_make_42_miles():
    table = Table(fifth("g" * 8, choices=FAST), force=20).play(*hexes(8), force=3)
    assert table.where == ("8,1", 1) and table.left == 0


@pytest.mark.parametrize(
    ("row", "survival", "pace", "on_course"),
    [("gf", 5, "normal", 0.55), ("gf", 5, "slow", 0.7975), ("gg", 0, "fast", 0.64)],
)
def test_the_chance_of_staying_on_course(row, survival, pace, on_course):
    game = fifth(row, {"survival": survival}, choices={"pace": pace})
    table = Table(game, gm=True).play("2,1")
    (check,) = pending_rolls(table.campaign, table.party)
    assert check.chance() == pytest.approx(on_course)


@BOTH
def test_going_off_course_loses_hours_and_a_path_needs_no_roll(system):
    dice = {"navigate": 1, "navigate_amount": 3}
    assert Table(campaign(system, "gg", {"survival": 0}), **dice).play("2,1").left == 3
    assert Table(campaign(system, "gg", {"survival": 0}, road="trail"), **dice).play("2,1").left == 6


@pytest.mark.parametrize(("exhaustion", "hours"), [(2, Fraction(8, 5)), (3, Fraction(8, 3))])
def test_a_member_at_half_speed_slows_everyone(exhaustion, hours):
    game = fifth("gg", HARDY, {"speed": 30, "exhaustion": exhaustion}, choices=FAST)
    assert cost_and_days(game) == (hours, 1)


def test_five_nights_without_food_bring_exhaustion():
    assert nights(Table(fifth("gg", **carrying(rations=0))), 6, "exhaustion") == [0, 0, 0, 0, 1, 2]


@pytest.mark.parametrize(("roll", "exhaustion"), [(7, 1), (8, 0)])
def test_under_half_the_food_takes_a_save(roll, exhaustion):
    table = Table(fifth("gg", HARDY, HARDY, HARDY, **carrying(rations=1)), short_rations=roll)
    assert nights(table, 1, "exhaustion") == [exhaustion]


def test_rest_removes_a_march_s_exhaustion_but_not_thirst_s():
    table = Table(fifth("gg", HARDY | {"exhaustion": 1}, **carrying(water=0)))
    assert nights(table, 3, "exhaustion") == [1, 2, 3]


@BOTH
def test_no_rest_undoes_death_by_exhaustion(system):
    assert nights(Table(campaign(system, "gg", {"exhaustion": 6})), 1, "exhaustion") == [6]


@pytest.mark.parametrize(("system", "miles"), [("5e", 27), ("5e-2014", 29)])
def test_a_mount_gallops_once_a_day(system, miles):
    game = campaign(system, "gg", HARDY, transports=[HORSE], party={"using": "Horse"})
    table = Table(game).play("gallop")
    assert table.left * 3 == miles
    with pytest.raises(Refused):
        table.play("gallop")


@BOTH
def test_foraging_takes_an_hour(system):
    table = Table(campaign(system, "ff", {"survival": 0}, **carrying(rations=0)), forage=10, forage_amount=4)
    assert table.play("forage").party.supplies.rations == 4 and table.left == 7


@BOTH
def test_a_failed_climb_hurts_and_takes_another_hour(system):
    table = Table(campaign(system, "gg", HARDY, cliffs=CLIFF), climb=1, climb_amount=4).play("2,1")
    assert table.party.members[0].hp == 96 and table.left == 4


def test_difficult_ground_halves_the_distance_unless_by_road():
    assert cost_and_days(older("ppppp")) == (8, 1)
    assert cost_and_days(older("gww")) == (8, 1)
    assert cost_and_days(older("gwwww", road=True)) == (8, 1)


def test_ten_fast_hours_make_38_miles():
    game = older("g" * 20, choices=FAST, hex_miles=2)
    table = Table(game, force=[9, 9]).play(*hexes(20), force=2)
    assert table.where == ("20,1", 1) and table.left == 0
    assert table.track("exhaustion") == [1]  # 11 meets the first DC, but not the second


@pytest.mark.parametrize(("con", "night"), [(1, 5), (-3, 2)])
def test_constitution_says_how_long_one_can_fast(con, night):
    table = Table(older("gg", {"con": con}, **carrying(rations=0)))
    assert nights(table, night, "exhaustion") == [0] * (night - 1) + [1]


def test_thirst_is_twice_as_bad_for_the_exhausted():
    assert nights(Table(older("gg", {"exhaustion": 1}, **carrying(water=0))), 1, "exhaustion") == [3]


@pytest.mark.parametrize(("roll", "exhaustion"), [(12, 1), (13, 0)])
def test_half_the_water_takes_a_save(roll, exhaustion):
    table = Table(older("gg", HARDY, HARDY, **carrying(water=1)), short_water=roll)
    assert nights(table, 1, "exhaustion") == [exhaustion]


@BOTH
def test_a_ship_sails_48_miles_round_the_clock(system):
    ship = {"name": "Sailing ship", "kind": "ship", "waters": ["sea"], "by_night": True}
    game = campaign(system, "s" * 9, transports=[ship], party={"using": "Sailing ship"})
    assert cost_and_days(game, "Sailing ship") == (24, 1)


@BOTH
def test_a_rowboat_makes_36_miles_downstream(system):
    boat = {"name": "Rowboat", "kind": "ship", "waters": ["river"]}
    game = campaign(system, "g" * 7, rivers=river(7), transports=[boat], party={"using": "Rowboat"})
    assert cost_and_days(game, "Rowboat") == (8, 1)
