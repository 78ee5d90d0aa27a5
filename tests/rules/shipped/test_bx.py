"""Worked examples of B/X."""

from fractions import Fraction
from functools import partial

import pytest

from hexdesk.model.party import Move, TravelOrder
from hexdesk.routing.planner import NoRoute
from tests.builders import at
from tests.rules.data_rulebooks import Table
from tests.rules.shipped import journeys
from tests.rules.shipped.journeys import cost_and_days, encounters, hexes, river, share

campaign = partial(journeys.campaign, "bx")
QuietTable = partial(Table, monsters=6, direction=6)


def aboard(name, kind, row, **options):
    waters = ["river", "sea"] if kind == "ship" else []
    transport = {"name": name, "kind": kind, "waters": waters}
    return campaign(row, {"navigator": True}, transports=[transport], party={"using": name}, **options)


@pytest.mark.parametrize(
    ("row", "road", "miles"), [("gp", False, 6), ("gf", False, 9), ("gw", False, 12), ("gw", True, 4)]
)
def test_the_miles_that_a_hex_takes(row, road, miles):
    assert cost_and_days(campaign(row, road=road)) == (miles, 1)


def test_the_slowest_rate_sets_the_day():
    assert cost_and_days(campaign("gpffm", {"rate": 120}, {"rate": 90})) == (36, 2)


def test_a_day_of_rest_follows_a_forced_march():
    table = QuietTable(campaign("p" * 8)).play(*hexes(7), force=1)
    assert table.where == ("7,1", 1)
    assert table.play("8,1").where == ("8,1", 3)


@pytest.mark.parametrize(("row", "lost", "monsters"), [("dd", 3, 2), ("mm", 2, 3), ("ff", 2, 2)])
def test_getting_lost_and_monsters_group_terrains_differently(row, lost, monsters):
    chance = partial(share, campaign(row), ["2,1"])
    assert chance(lambda table: table.party.lost, {"direction": [6]}, monsters=6) == Fraction(lost, 6)
    assert chance(encounters, {"monsters": [6]}, direction=6) == Fraction(monsters, 6)


@pytest.mark.parametrize(("sheet", "road"), [({}, "trail"), ({"guide": True}, False)])
def test_a_trail_or_a_guide_needs_no_roll(sheet, road):
    table = QuietTable(campaign("ff", sheet, road=road), direction=1).play("2,1")
    assert not table.party.lost and "direction" not in table.journal()


def test_a_seventh_day_of_travel_brings_a_penalty():
    table = QuietTable(campaign("p" * 26)).play(*hexes(25))
    assert table.where == ("25,1", 6) and "−1 to hit" not in table.journal()
    assert "−1 to hit" in table.play("26,1").journal()


def test_a_wagon_needs_a_road_through_forest():
    assert cost_and_days(aboard("Wagon", "vehicle", "gfff", road=True), "Wagon") == (12, 1)
    with pytest.raises(NoRoute):
        cost_and_days(aboard("Wagon", "vehicle", "gfff"), "Wagon")


def test_a_camel_ignores_the_desert():
    assert cost_and_days(aboard("Camel", "mount", "d" * 6), "Camel") == (30, 1)


def test_a_current_adds_its_average_to_the_day():
    game = aboard("River boat", "ship", "gg", rivers=river(2))
    assert cost_and_days(game, "River boat")[0] == 6 * 36 / Fraction(91, 2)
    assert cost_and_days(game, "River boat", start="2,1", end="1,1")[0] == 6 * 36 / Fraction(53, 2)


@pytest.mark.parametrize(("name", "left"), [("Small ship", 0), ("Longship", 12)])
def test_only_oars_move_a_ship_in_a_calm(name, left):
    table = QuietTable(aboard(name, "ship", "s" * 5), wind=2)
    assert table.go_on(TravelOrder(until="day"), (Move(to=at("2,1"), using=name),)).left == left
