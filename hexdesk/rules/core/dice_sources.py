"""The dice sources for planning: the best case, and thousands of simulated trials at once."""

from functools import lru_cache
from typing import NamedTuple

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

    def lose(self, mask: TrialMask) -> None:
        return

    def choose(self, count: int) -> int:
        raise NotImplementedError("Planning never gets lost.")


class BestCaseDice(_Unrecorded):
    """A dice source in which no check fails and luck adds nothing. It lists the checks asked of it."""

    def __init__(self) -> None:
        self.due: list[Check] = []

    def roll(self, *asked: tuple[Check, TrialMask]) -> list[RollResult]:
        self.due += [check for check, mask in asked if mask]
        return [check.test.declared(check.best_case_degree) for check, _ in asked]


class _Outcomes(NamedTuple):
    """A test's equally likely results, given that the party is not lost. One row for each score."""

    results: NDArray[np.int32]  # amount × 4 + degree, so that one look-up gives both
    counts: NDArray[np.int32]  # how many results each row has
    lost: NDArray[np.float64]  # the chance of getting lost, for each row


class SimulatedDice(_Unrecorded):
    """A dice source that rolls for many trials at once.

    No trial gets lost: each keeps, as its importance weight, the chance that it was not. So a route that
    loses 99 parties in 100 still has every trial to tell how long the hundredth takes.
    """

    def __init__(self, trials: int, seed: int) -> None:
        self.weight = np.ones(trials)
        self.lost = 0.0  # the total weight of having got lost
        self.unrolled: set[str] = set()  # checks whose skill the sheet lacks, which are assumed to pass
        self._random = np.random.SFC64(seed)

    def roll(self, *asked: tuple[Check, TrialMask]) -> list[RollResult]:
        return [self._roll(check, mask) for check, mask in asked]

    def lose(self, mask: TrialMask) -> None:
        lost_weight = self.weight * mask
        self.lost += float(lost_weight.sum())
        self.weight = self.weight - lost_weight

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
        outcomes = _outcomes(check.test, low, high, check.lost_at, check.keeps)
        row = np.subtract(scores, low) if low < high else 0
        slots = outcomes.results.shape[1]
        drawn = self._draw(slots if check.lost_at < 0 else outcomes.counts[row])
        if low < high:
            drawn += row * slots
        if check.lost_at >= 0:
            lost_weight = self.weight * (mask * outcomes.lost[row])
            self.lost += float(lost_weight.sum())
            self.weight = self.weight - lost_weight
        results = outcomes.results.take(drawn, mode="clip")
        return RollResult(from_array(results.astype(np.int8) & 3), from_array(results >> 2))

    def _draw(self, below: int | NDArray[np.int32]) -> NDArray[np.int32]:
        """A random index under `below` for each trial.

        It uses sixteen bits a trial: several times as fast as `integers`, and true to 1 in 65,536.
        """
        trials = len(self.weight)
        drawn = self._random.random_raw(trials // 4 + 1).view(np.uint16)[:trials].astype(np.int32)
        drawn *= below
        drawn >>= 16
        return drawn


@lru_cache(maxsize=512)
def _outcomes(test: DiceTest, low: int, high: int, lost_at: int, keeps: int) -> _Outcomes:
    count, sides = test.dice
    slots = min(sides ** (count * (1 + abs(keeps))), 10_000)  # exact for any dice that a check uses
    chances = sum_chances(test.dice, keeps)
    naturals = np.array(list(chances))[
        np.searchsorted(np.cumsum([*chances.values()]), (np.arange(slots) + 0.5) / slots)
    ]
    results = np.zeros((high - low + 1, slots), np.int32)
    counts = np.zeros(high - low + 1, np.int32)
    for row, score in enumerate(range(low, high + 1)):
        graded = (test.grade(natural, score) for natural in naturals.tolist())
        kept = [result for result in graded if result.degree > lost_at]
        counts[row] = len(kept)
        degrees, amounts = np.array(kept or [test.declared(SUCCESS)]).T
        results[row, : len(degrees)] = amounts * 4 + degrees
    return _Outcomes(results, counts, 1 - counts / slots)
