from random import Random

import numpy as np
import pytest

from hexdesk.errors import BadInput
from hexdesk.files.bundled_tables import starter_tables
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.rules.dice.notation import check_formula, roll, roll_many
from hexdesk.rules.dice.random_tables import describe_mismatch, draw
from tests.upkeep.small_campaign import campaign_with, table


@pytest.mark.parametrize(
    ("formula", "totals"),
    [
        ("2d4 + 1", range(3, 10)),
        ("D6−1", range(6)),
        ("3d2kh2", range(2, 5)),
        ("1d2 × 1,000", [1000, 2000]),
        ("3d2kl2", range(2, 5)),
        ("10-1d2+3", [11, 12]),
        ("10-1d2-3", [5, 6]),
        ("1+d2*3", [4, 7]),
        ("20-(2*(d2+1))-1", [13, 15]),
        ("(d2+1)*2", [4, 6]),
        ("4", [4]),
        ("d66", [a * 10 + b for a in range(1, 7) for b in range(1, 7)]),
    ],
)
def test_a_formula_gives_all_its_totals_and_no_others(formula, totals):
    random = Random(1)
    assert {roll(formula, random) for _ in range(250)} == set(totals)
    assert set(roll_many(formula, np.random.default_rng(1), 999)) == set(totals)


@pytest.mark.parametrize(
    "formula",
    ["", "2d", "d0", "1 2", "2d6d6", "(d6", "d6)(", "1001d6", "600d6+600d6", "2d6kh3", "(((1)))", "1+" * 99],
)
def test_a_bad_formula_is_refused_with_its_place(formula):
    with pytest.raises(BadInput, match=r"^Here: “"):
        check_formula(formula, "Here")


def test_the_highest_or_the_lowest_dice_are_kept():
    assert (roll("200d6kh2", Random(1)), roll("200d6kl2", Random(1))) == (12, 2)


def test_quantities_and_calls_are_rolled():
    tables = campaign_with(tables=[table("A", "3d1+1 wolves and [[ b ]]"), table("B", "2d1 crows")]).tables
    assert draw(tables[0], tables, Random()) == ("4 (3d1+1) wolves and 2 (2d1) crows", "A, 1d1: 1; B, 1d1: 1")


@pytest.mark.parametrize(("formula", "quantity"), [("4d1 − 1", 3), ("4d1 - 1", 3), ("1d1−3", 0)])
def test_a_quantity_is_subtracted_from_and_never_below_none(formula, quantity):
    tables = campaign_with(tables=[table("A", f"{formula} wolves")]).tables
    assert draw(tables[0], tables, Random()).text == f"{quantity} ({formula}) wolves"


def test_overlapping_rows_all_come_up():
    both = RandomTable(
        name="A", dice="4", rows=(TableRow(low=1, high=4, text="x"), TableRow(low=4, high=6, text="y"))
    )
    assert draw(both, [both], Random()).text == "x; y"


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([table("A", "[[B]]"), table("B", "[[C]]"), table("C", "[[B]]")], "circle: B → C → B"),
        ([table("A", "x", "[[Z]]")], "row 2: there is no table called “Z”"),
        ([table("A", "x", dice="lots")], "“lots” is not a dice formula"),
        ([table("A", "5000d6 ants")], "more than 1,000 dice"),
        ([table("A", "x"), table("a", "x")], "Two tables"),
        ([table(f"T{n}", f"[[T{n + 1}]]") for n in range(2000)], "more than 20 deep"),
        ([table("T0", "x"), *(table(f"T{n + 1}", f"[[T{n}]]") for n in range(30))], "more than 20 deep"),
        ([*(table(f"T{n}", f"[[T{n + 1}]]" * 9) for n in range(9)), table("T9", "x")], "1,000 dice"),
    ],
)
def test_tables_that_cannot_be_rolled_are_refused_on_loading(tables, message):
    with pytest.raises(BadInput, match=message):
        campaign_with(tables=tables)


def test_the_starter_tables_fit_their_dice():
    tables = starter_tables()
    assert [describe_mismatch(each) for each in tables] == [""] * 9
    assert starter_tables(tables) == []
