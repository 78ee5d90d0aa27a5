"""d20 checks and their degrees of success."""

from typing import NamedTuple

from hexdesk.numbers import signed_text
from hexdesk.rules.core.checks import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    Modifier,
    RollResult,
)
from hexdesk.rules.core.trial_arithmetic import single_int


class D20(NamedTuple):
    """A d20 check against a DC. A result's amount is the check's total."""

    dc: int
    critical_margin: int = 10
    dice: tuple[int, int] = (1, 20)
    adds_score: bool = True

    def grade(self, natural: int, score: int) -> RollResult:
        total = natural + score
        if total >= self.dc:
            degree = CRITICAL_SUCCESS if total >= self.dc + self.critical_margin else SUCCESS
        else:
            degree = CRITICAL_FAILURE if total <= self.dc - self.critical_margin else FAILURE
        if natural == 20:
            degree += 1
        elif natural == 1:
            degree -= 1
        return RollResult(min(max(degree, CRITICAL_FAILURE), CRITICAL_SUCCESS), total)

    def declared(self, degree: int) -> RollResult:
        critical = self.critical_margin
        above_dc = {CRITICAL_FAILURE: -critical, FAILURE: -1, SUCCESS: 0, CRITICAL_SUCCESS: critical}
        return RollResult(degree, self.dc + above_dc[degree])

    def base_text(self, base: int) -> str:
        return signed_text(base) if self.adds_score else ""

    def target_text(self, score: int) -> str:
        return f"against DC {self.dc}"

    def difficulty_text(self) -> str:
        return f"DC {self.dc}"


class LongJump(NamedTuple):
    """A check that succeeds only if it also carries the jumper far enough."""

    check: D20
    feet: int  # to the far end of the landing
    speed: int
    dice: tuple[int, int] = (1, 20)
    adds_score: bool = True

    def grade(self, natural: int, score: int) -> RollResult:
        degree, total = map(single_int, self.check.grade(natural, score))
        carried = min(total // 5 * 5, self.speed)
        return RollResult(degree if carried >= self.feet else min(degree, FAILURE), total)

    def declared(self, degree: int) -> RollResult:
        return self.check.declared(degree)

    def base_text(self, base: int) -> str:
        return self.check.base_text(base)

    def target_text(self, score: int) -> str:
        return f"against {self.difficulty_text()}"

    def difficulty_text(self) -> str:
        return f"{self.check.difficulty_text()}, to carry {self.feet} ft"


def better_bonus(first: Modifier, second: Modifier) -> tuple[Modifier, Modifier]:
    """Both circumstance bonuses, with the lesser set to 0, as they do not stack."""
    if first[1] >= second[1]:
        return first, (second[0], 0)
    return (first[0], 0), second
