"""The dice sources for planning: the best case, and thousands of simulated trials at once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.model.party import LineKind
from hexdesk.rules.core.checks import SUCCESS, Check, DiceTest, RollResult, sum_chances
from hexdesk.rules.core.trial_arithmetic import TrialMask, any_, from_array, to_array


class _Unrecorded:
    """A dice source that keeps no journal."""

    live = False

    def note(
        self,
        text: str = "",
        gm: str = "",
        *,
        kind: LineKind = "upkeep",
        about: str = "",
        at: Hex | None = None,
    ) -> None:
        return

    def choose(self, count: int) -> int:
        raise NotImplementedError("Only play picks at random.")


class BestCaseDice(_Unrecorded):
    """A dice source in which no check fails and luck adds nothing. It lists the checks asked of it."""

    def __init__(self) -> None:
        self.due: list[Check] = []

    def roll(self, *asked: tuple[Check, TrialMask]) -> list[RollResult]:
        self.due += [check for check, mask in asked if mask]
        return [check.test.declared(check.best_case_degree) for check, _ in asked]


class SimulatedDice(_Unrecorded):
    """A dice source that rolls for many trials at once."""

    def __init__(self, trials: int, seed: int) -> None:
        self.trials = trials  # whoever runs the trials may change it between tasks
        self.unrolled: set[str] = set()  # checks whose skill the sheet lacks, which are assumed to pass
        self._random = np.random.SFC64(seed)

    def roll(self, *asked: tuple[Check, TrialMask]) -> list[RollResult]:
        return [self._roll(check, mask) for check, mask in asked]

    def _roll(self, check: Check, mask: TrialMask) -> RollResult:
        if not any_(mask):
            return check.test.declared(SUCCESS)
        if check.base is None:
            self.unrolled.add(f"{check.who}’s {check.skill}")
            return check.test.declared(check.best_case_degree)
        score = check.trial_scores
        if isinstance(score, int):
            low = high = score
        else:
            scores = to_array(score)
            low, high = int(scores.min()), int(scores.max())
        outcomes = _outcomes(check.test, low, high, check.keeps)
        slots = outcomes.shape[1]
        drawn = self._draw(slots)
        if low < high:
            drawn += np.subtract(scores, low) * slots
        results = outcomes.take(drawn, mode="clip")
        return RollResult(from_array(results.astype(np.int8) & 3), from_array(results >> 2))

    def _draw(self, below: int) -> NDArray[np.int32]:
        """A random index under `below` for each trial.

        It uses sixteen bits a trial: several times as fast as `integers`, and true to 1 in 65,536.
        """
        drawn = self._random.random_raw(self.trials // 4 + 1).view(np.uint16)[: self.trials].astype(np.int32)
        drawn *= below
        drawn >>= 16
        return drawn


@lru_cache(maxsize=512)
def _outcomes(test: DiceTest, low: int, high: int, keeps: int) -> NDArray[np.int32]:
    """A test's equally likely results, with a row for each score from `low` to `high`."""
    return np.stack([_outcomes_at(test, score, keeps) for score in range(low, high + 1)])


@lru_cache(maxsize=512)
def _outcomes_at(test: DiceTest, score: int, keeps: int) -> NDArray[np.int32]:
    """Each result is its amount × 4 + its degree, so that one look-up gives both."""
    count, sides = test.dice
    slots = min(sides ** (count * (1 + abs(keeps))), 10_000)  # exact for any dice that a check uses
    chances = sum_chances(test.dice, keeps)
    graded = (test.grade(natural, score) for natural in chances)
    results = np.array([result.amount * 4 + result.degree for result in graded], np.int32)
    return results[np.searchsorted(np.cumsum([*chances.values()]), (np.arange(slots) + 0.5) / slots)]
