"""The two tables that planning sits at: the best case, and thousands of trials at once."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.rules.checks import SUCCESS, Check, Result, Test, spread
from hexdesk.rules.trials import Each, Mask, some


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

    results: NDArray[np.int32]  # amount × 4 + degree, so that one look-up gives both
    counts: NDArray[np.int32]
    lost: NDArray[np.float64]  # the chance of it


class TrialTable(_Unrecorded):
    """Rolls for many trials. None of them gets lost: each keeps, as its weight, the chance that it was not.

    So a route that loses 99 parties in 100 still has every trial to tell how long the hundredth takes.
    """

    def __init__(self, trials: int, seed: int) -> None:
        self.weight = np.ones(trials)
        self.lost = 0.0  # the weight taken away
        self.unrolled: set[str] = set()  # checks whose skill the sheet lacks, which are supposed passed
        self._random = np.random.SFC64(seed)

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
        row = score - low if low < high else 0
        slots = outcomes.results.shape[1]
        drawn = self._draw(slots if check.lost_at < 0 else outcomes.counts[row])
        if low < high:
            drawn += row * slots
        if check.lost_at >= 0:
            gone = self.weight * (mask * outcomes.lost[row])
            self.lost += float(gone.sum())
            self.weight = self.weight - gone
        results = outcomes.results.take(drawn, mode="clip")
        return Result(results.astype(np.int8) & 3, results >> 2)

    def _draw(self, below: Each) -> NDArray[Any]:
        """From sixteen bits a trial: several times as fast as `integers`, and true to 1 in 65,536."""
        trials = len(self.weight)
        drawn = self._random.random_raw(trials // 4 + 1).view(np.uint16)[:trials].astype(np.int32)
        drawn *= below
        drawn >>= 16
        return drawn


@lru_cache(maxsize=512)
def _outcomes(test: Test, low: int, high: int, lost_at: int) -> _Outcomes:
    count, sides = test.dice
    slots = min(sides**count, 10_000)  # exact for any dice that a check uses
    chances = spread(test.dice)
    naturals = np.array(list(chances))[
        np.searchsorted(np.cumsum([*chances.values()]), (np.arange(slots) + 0.5) / slots)
    ]
    table: NDArray[Any] = np.zeros((2, high - low + 1, slots), int)
    counts = np.zeros(high - low + 1, np.int32)
    for row, score in enumerate(range(low, high + 1)):
        kept = [result for n in naturals.tolist() if (result := test.grade(n, score)).degree > lost_at]
        counts[row] = len(kept)
        table[:, row, : len(kept) or 1] = np.array(kept or [test.declared(SUCCESS)]).T
    return _Outcomes((table[1] * 4 + table[0]).astype(np.int32), counts, 1 - counts / slots)
