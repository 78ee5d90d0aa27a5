"""Worked examples of Worlds Without Number."""

from fractions import Fraction
from functools import partial

import pytest

from tests.rules.data_rulebooks import Table
from tests.rules.shipped import journeys
from tests.rules.shipped.journeys import cost_and_days, encounters, nights, share

campaign = partial(journeys.campaign, "wwn")
QuietTable = partial(Table, encounter_d8=8, foraging_d8=8)
HUNGRY = {"supplies": {"rations": 0}}


@pytest.mark.parametrize(
    ("row", "road", "weather", "hours", "days"),
    [
        ("pppppp", False, "clear", 10, 1),
        ("pppppp", True, "clear", 10, 1),
        ("pi", False, "clear", 3, 1),
        ("pi", True, "clear", 2, 1),
        ("pm", False, "clear", 12, 2),
        ("pm", True, "clear", 6, 1),
        ("pw", False, "heavy-rain", 12, 2),
        ("pp", False, "heavy-snow", 20, 2),
        ("pi", True, "heavy-rain", 4, 1),
    ],
)
def test_the_hours_that_hexes_take(row, road, weather, hours, days):
    assert cost_and_days(campaign(row, road=road, top={"weather": weather})) == (hours, days)


def test_ordinary_wilds_are_checked_by_day_and_by_night():
    assert share(campaign("pp"), ["camp"], encounters, {"encounter_d8": [8, 8]}) == Fraction(15, 64)


def test_dangerous_country_takes_a_smaller_die():
    game = campaign("pp", choices={"country": "dangerous"})
    assert share(game, ["2,1"], encounters, {"encounter_d6": [6]}) == Fraction(1, 6)


@pytest.mark.parametrize(("action", "ways"), [("forage", 21), ("forage_day", 30)])
def test_foraging_in_woods(action, ways):
    game = campaign("ff", {"survive": 1}, party=HUNGRY)
    totals = [first + second for first in range(1, 7) for second in range(1, 7)]
    tables = [QuietTable(game, **{action: total}).play(action) for total in totals]
    assert sum(table.party.supplies.rations > 0 for table in tables) == ways
    assert tables[0].journal().count("Encounter while foraging") == 1


@pytest.mark.parametrize(("die", "levels", "found"), [(3, (1, -1), 3), (1, (-1, -1), 1), (6, (4, 4), 10)])
def test_the_yield_adds_the_party_s_survive(die, levels, found):
    game = campaign("ff", *({"survive": level} for level in levels), party=HUNGRY)
    assert QuietTable(game, forage=12, forage_amount=die).play("forage").party.supplies.rations == found


def test_a_hex_is_harder_to_forage_on_each_further_day():
    table = QuietTable(campaign("ff", {"survive": 0}, party=HUNGRY), forage=8, forage_amount=1)
    assert table.play("forage", "camp", "forage").party.supplies.rations == 0
    assert table.play("2,1", "camp", "forage").party.supplies.rations == 1


@pytest.mark.parametrize(("lacking", "strain"), [("water", [2, 5]), ("rations", [0, 1])])
def test_want_brings_system_strain(lacking, strain):
    assert nights(QuietTable(campaign("pp", party={"supplies": {lacking: 0}})), 2, "strain") == strain
