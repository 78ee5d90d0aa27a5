"""How the rolls of a rulebook that is data are graded and described."""

from typing import NamedTuple

from hexdesk.numbers import signed_text
from hexdesk.rules.core.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, RollResult
from hexdesk.rules.core.trial_arithmetic import PerTrial, as_count, maximum, minimum

_D20 = (1, 20)


def degree_of(
    dice: tuple[int, int], natural: PerTrial, total: PerTrial, target: PerTrial, under: bool, degrees: int
) -> PerTrial:
    """With `degrees`, that margin is a critical, and a d20's best and worst faces count one degree more."""
    margin = target - total if under else total - target
    degree: PerTrial = FAILURE + as_count(margin >= 0)
    if not degrees:
        return degree
    degree = degree + as_count(margin >= degrees) - as_count(margin <= -degrees)
    if dice == _D20:
        lift = as_count(natural >= dice[1]) - as_count(natural <= 1)
        degree = degree + (-lift if under else lift)
    return minimum(maximum(degree, CRITICAL_FAILURE), CRITICAL_SUCCESS)


def _dice_text(dice: tuple[int, int], base: int, adds_score: bool) -> str:
    if adds_score and dice == _D20:
        return signed_text(base)
    return "{}d{}".format(*dice) + (signed_text(base) if base else "")


class Target(NamedTuple):
    """A roll over or under a number. A result's amount is its total."""

    dice: tuple[int, int]
    target: int
    under: bool = False
    degrees: int = 0
    adds_score: bool = True
    is_plain: bool = False  # nobody's roll, so that a summary has to name the dice

    def grade(self, natural: int, score: int) -> RollResult:
        total = natural + score
        return RollResult(degree_of(self.dice, natural, total, self.target, self.under, self.degrees), total)

    def declared(self, degree: int) -> RollResult:
        return RollResult(degree, self.target)

    def base_text(self, base: int) -> str:
        return _dice_text(self.dice, base, self.adds_score)

    def target_text(self, score: int) -> str:
        return f"against DC {self.target}" if self._has_dc else self._passing_text

    def difficulty_text(self) -> str:
        count, sides = self.dice
        if self._has_dc:
            return f"DC {self.target}"
        if not self.is_plain:
            return self._passing_text
        if self.under and count == 1:
            return f"on {min(max(self.target, 0), sides)} in {sides}"
        return f"{self._passing_text} with {count}d{sides}"

    @property
    def _passing_text(self) -> str:
        return f"on {self.target} or {'less' if self.under else 'more'}"

    @property
    def _has_dc(self) -> bool:
        return self.dice == _D20 and not self.under


class Total(NamedTuple):
    """A roll whose total picks a row. Its degree is a failure only where there is no total to go by."""

    dice: tuple[int, int]
    on_paper: int | None = None
    adds_score: bool = False

    def grade(self, natural: int, score: int) -> RollResult:
        return RollResult(SUCCESS, natural + score)

    def declared(self, degree: int) -> RollResult:
        return RollResult(FAILURE, 0) if self.on_paper is None else RollResult(SUCCESS, self.on_paper)

    def base_text(self, base: int) -> str:
        return _dice_text(self.dice, base, self.adds_score)

    def target_text(self, score: int) -> str:
        return ""

    def difficulty_text(self) -> str:
        return "" if self.adds_score else "({}d{})".format(*self.dice)
