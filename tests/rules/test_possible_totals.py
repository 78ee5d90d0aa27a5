"""Which typed totals a dice formula can give."""

from random import Random

import pytest

from hexdesk.errors import Refused
from hexdesk.rules.dice import notation


@pytest.mark.parametrize(
    ("formula", "typed", "reason"),
    [
        ("1d6", 21, "it gives 1 to 6"),
        ("2d6+1", 2, "it gives 3 to 13"),
        ("4d6kh3", 19, "it gives 3 to 18"),
        ("1d6-1d4", -4, "it gives -3 to 5"),
        ("d%", 0, "it gives 1 to 100"),
        ("d66", 17, "the nearest are 16 and 21"),
        ("1d4×10", 25, "the nearest are 20 and 30"),
        ("500d999999*500d999999", 1, "it gives 250000 to"),
        ("03", 4, "it gives 3 to 3"),
    ],
)
def test_an_impossible_total_of_a_formula_is_refused(formula, typed, reason):
    with pytest.raises(Refused, match=reason):
        notation.check_total(formula, typed)


@pytest.mark.parametrize("formula", ["d6", "2d4-1", "3d4kl2", "d66", "(1d2+1)×1d3", "6-1d4", "1d3*10+1d2"])
def test_exactly_the_totals_that_come_up_are_taken(formula):
    def is_taken(total):
        try:
            notation.check_total(formula, total)
        except Refused:
            return False
        return True

    random = Random(1)
    assert set(filter(is_taken, range(-5, 70))) == {notation.roll(formula, random) for _ in range(300)}
