"""Both systems' degrees of success for every roll and skill, checked against a second statement of each."""

from itertools import product

import pytest

from hexdesk.rules.books.gurps.dice import ThreeD6
from hexdesk.rules.books.pf2e.dice import D20, better_bonus
from hexdesk.rules.core.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Check


def test_every_d20_check():
    for face, modifier, dc in product(range(1, 21), range(-15, 41), range(0, 51, 5)):
        passed = sum(face + modifier > line for line in (dc - 10, dc - 1, dc + 9))
        expected = {20: min(passed + 1, 3), 1: max(passed - 1, 0)}.get(face, passed)
        assert D20(dc).grade(face, modifier) == (expected, face + modifier)


def test_every_3d6_roll():
    for roll, skill in product(range(3, 19), range(-12, 31)):
        if skill >= 3 and (roll <= 4 or (roll == 5 and skill >= 15) or (roll == 6 and skill >= 16)):
            expected = CRITICAL_SUCCESS
        elif roll == 18 or (roll == 17 and skill <= 15) or roll >= skill + 10:
            expected = CRITICAL_FAILURE
        else:
            expected = SUCCESS if roll <= skill and roll != 17 else FAILURE
        assert ThreeD6().grade(roll, skill) == (expected, 0 if expected >= SUCCESS else max(1, roll - skill))


@pytest.mark.parametrize(
    ("test", "score", "chance"), [(D20(15), 7, 0.65), (ThreeD6(), 10, 0.5), (ThreeD6(), 2, 0)]
)
def test_a_checks_chance(test, score, chance):
    assert Check("skill", "Ana", "Lore", test, score).chance() == pytest.approx(chance)


def test_only_the_better_circumstance_bonus_counts():
    assert better_bonus(("expert", 3), ("ally", 2)) == (("expert", 3), ("ally", 0))
