"""The two tables that planning sits at: the best case, and thousands of trials at once."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.rules.checks import SUCCESS, Check, Result, Test, spread
from hexdesk.rules.trials import Mask, some


class _Unrecorded:
    live = False

    def note(self, text: str = "", gm: str = "") -> None:
        return

    def choose(self, count: int) -> int:
        raise NotImplementedError("Planning never gets lost.")


class PaperTable(_Unrecorded):
    """No check fails, and luck adds nothing. It lists the checks that came due."""

    def __init__(self) -> None:
        self.due: list[Check] = []

    def roll(self, *asked: tuple[Check, Mask]) -> list[Result]:
        self.due += [check for check, mask in asked if mask]
        return [check.test.declared(check.on_paper) for check, _ in asked]


class _Outcomes(NamedTuple):
    """For each score from the lowest: results that are equally likely, supposing the party is not lost."""

    degrees: NDArray[np.int8]
    amounts: NDArray[np.int32]
    counts: NDArray[np.float64]
    safe: NDArray[np.float64]  # the chance of not being lost


class TrialTable(_Unrecorded):
    """Rolls for many trials. None of them gets lost: each keeps, as its weight, the chance that it was not.

    So a route that loses 99 parties in 100 still has every trial to tell how long the hundredth takes.
    """

    def __init__(self, trials: int, seed: int) -> None:
        self.weight = np.ones(trials)
        self.lost = 0.0  # the weight taken away
        self.unrolled: set[str] = set()  # checks whose skill the sheet lacks, which are supposed passed
        self._random = np.random.default_rng(seed)

    def roll(self, *asked: tuple[Check, Mask]) -> list[Result]:
        return [self._roll(check, mask) for check, mask in asked]

    def _roll(self, check: Check, mask: Mask) -> Result:
        if not some(mask):
            return check.test.declared(SUCCESS)
        if check.base is None:
            self.unrolled.add(f"{check.who}’s {check.skill}")
            return check.test.declared(check.on_paper)
        score = check.score
        low, high = (int(score.min()), int(score.max())) if isinstance(score, np.ndarray) else (score, score)
        outcomes = _outcomes(check.test, low, high, check.lost_at)
        row = (score - low).astype(np.int32, copy=False) if low < high else 0
        slots = outcomes.degrees.shape[1]
        if check.lost_at < 0:
            drawn = self._random.integers(slots, size=len(self.weight), dtype=np.uint16) + row * slots
        else:
            drawn = (self._random.random(len(self.weight)) * outcomes.counts[row]).astype(
                np.intp
            ) + row * slots
            gone = self.weight * (1 - outcomes.safe[row]) * mask
            self.lost += float(gone.sum())
            self.weight = self.weight - gone
        drawn = drawn.astype(np.intp, copy=False)
        return Result(outcomes.degrees.take(drawn, mode="clip"), outcomes.amounts.take(drawn, mode="clip"))


@lru_cache(maxsize=512)
def _outcomes(test: Test, low: int, high: int, lost_at: int) -> _Outcomes:
    count, sides = test.dice
    slots = min(sides**count, 10_000)  # exact for any dice that a check uses
    chances = spread(test.dice)
    naturals = np.array(list(chances))[
        np.searchsorted(np.cumsum([*chances.values()]), (np.arange(slots) + 0.5) / slots)
    ]
    table: NDArray[Any] = np.zeros((2, high - low + 1, slots), int)
    counts = np.zeros(high - low + 1)
    for row, score in enumerate(range(low, high + 1)):
        kept = [result for n in naturals.tolist() if (result := test.grade(n, score)).degree > lost_at]
        counts[row] = len(kept)
        table[:, row, : len(kept) or 1] = np.array(kept or [test.declared(SUCCESS)]).T
    return _Outcomes(table[0].astype(np.int8), table[1].astype(np.int32), counts, counts / slots)
