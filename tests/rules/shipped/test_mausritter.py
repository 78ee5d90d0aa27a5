"""Worked examples of Mausritter."""

from fractions import Fraction
from functools import partial

from tests.rules.data_rulebooks import Table
from tests.rules.shipped import journeys
from tests.rules.shipped.journeys import cost_and_days, encounters, hexes, nights, share

campaign = partial(journeys.campaign, "mausritter")
QuietTable = partial(Table, encounter=6, sky=12)


def test_a_day_has_three_watches_of_walking():
    assert cost_and_days(campaign("gggg")) == (3, 1)
    assert cost_and_days(campaign("gggh")) == (4, 2)


def test_skipping_the_rest_exhausts_every_mouse_until_the_next():
    table = QuietTable(campaign("ggggg", {}, {})).play(*hexes(5), force=1)
    assert table.where == ("5,1", 1) and table.track("exhausted") == [1, 1]
    assert nights(table, 2, "exhausted") == [1, 0]


def test_each_watch_in_poor_weather_takes_a_save():
    game = campaign("gggg", {"str": 9}, top={"weather": "heavy-rain"})
    assert QuietTable(game, exposure=[9, 10, 20]).play(*hexes(4)).track("exhausted") == [2]


def test_an_omen_in_the_morning_and_an_encounter_in_the_evening():
    table = Table(campaign("gg"), encounter=[2, 1]).play("2,1")
    assert "omen" in table.journal("gm") and not encounters(table)
    assert encounters(table.play().play("camp")) == 1


def test_an_encounter_comes_on_11_days_in_36():
    def meets_something(table):
        return encounters(table.play() if table.party.plan else table)  # the morning may have stopped it

    assert share(campaign("gg"), ["camp"], meets_something, {"encounter": [6, 6]}) == Fraction(11, 36)


def test_winter_weather_is_poor_on_26_days_in_36():
    calendar = {"months": [{"name": "Frost", "season": "winter"}]}
    game = campaign("gg", {"str": 20}, party={"day": 2}, top={"calendar": calendar})
    totals = [first + second for first in range(1, 7) for second in range(1, 7)]
    weathers = [QuietTable(game, sky=total).play("2,1").campaign.weather_on(2) for total in totals]
    assert weathers.count("light-snow") == 26 and weathers.count("clear") == 10


def test_a_mouse_is_hungry_until_it_eats():
    table = QuietTable(campaign("gg", party={"supplies": {"rations": 0}}), forage=1)
    assert nights(table, 1, "hungry") == [1]
    assert nights(table.play("forage"), 1, "hungry") == [0]
