"""How a journey is likely to go, from thousands of trials through the rules that play uses."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.model.party import Move
from hexdesk.rules.persevere import see_through
from hexdesk.rules.tables import TrialTable
from hexdesk.rules.task import Task
from hexdesk.rules.trials import Mask, no
from hexdesk.travel.journey import rejoin
from hexdesk.travel.planner import NoRoute, Planner
from hexdesk.travel.watch import Wanted, Watch, as_long_as

MARGIN = 0.01  # at 95% confidence
_TRIALS = 11_000
_MOST_TRIALS = 300_000
_EVEN_OUT_BELOW = 0.8  # what the trials are worth, as a share of as many with equal weights


class Risk(NamedTuple):
    at: Hex
    lost: float
    stopped: float
    damage: float


class Odds(NamedTuple):
    lost: float
    stopped: float  # a member drops, or the party cannot get on
    risks: list[Risk]  # the worst first
    unrolled: list[str]  # checks supposed passed, since the sheets lack their skills
    # The rest are for journeys that arrive, and are empty or None if none does.
    arrive_by_day: dict[int, float]
    mean_cost: float | None
    mean_damage: float | None
    margin: float

    @property
    def typical_days(self) -> int | None:
        return next((day for day, chance in self.arrive_by_day.items() if chance >= 0.5), None)


def odds(
    planner: Planner,
    moves: Sequence[Move],
    start: Hex | None = None,
    wanted: Wanted = lambda: True,
) -> Odds:
    """The same every time. It adds batches of trials until it is within `MARGIN`."""
    batches: list[_Batch] = []
    trials = _TRIALS
    while True:
        batches.append(_Batch(planner, moves, start, trials, len(batches), as_long_as(wanted)))
        result, so_far = _summary(batches), sum(batch.trials for batch in batches)
        if result.margin <= MARGIN or so_far >= _MOST_TRIALS:
            return result
        lacking = so_far * ((result.margin / MARGIN) ** 2 * 1.1 - 1)
        trials = int(min(max(lacking, _TRIALS / 4), 2 * _TRIALS))


class _Batch:
    def __init__(
        self,
        planner: Planner,
        moves: Sequence[Move],
        start: Hex | None,
        trials: int,
        seed: int,
        watch: Watch,
    ) -> None:
        self._planner, self.trials, self._pause = planner, trials, partial(watch, len(moves))
        self.table = TrialTable(trials, seed)
        self.march = march = planner.march(self.table, start)
        self._random = np.random.default_rng((seed, 1))
        self.ancestors = np.arange(self.trials)
        self.lost: defaultdict[Hex, float] = defaultdict(float)
        self.stopped: defaultdict[Hex, float] = defaultdict(float)
        self.damage: defaultdict[Hex, float] = defaultdict(float)
        self._resume_at = np.zeros(self.trials, int)  # a trial swept off the route may rejoin it further on
        for index, move in enumerate(moves):
            task = self._make(move, self._resume_at <= index)
            for landing, swept in task.swept_to():
                self._walk_back(landing, swept & (self._resume_at <= index), moves, index)
            if not self.table.weight.any():
                break
            self._even_out()
        self.days = self._each(march.day) - planner.party.day + 1
        self.costs, self.damages = self._each(march.spent), self._each(march.damage)

    def _each(self, value: Any) -> NDArray[Any]:
        return np.broadcast_to(value, self.trials)

    def _make(self, move: Move, who: Mask) -> Task:
        march, table = self.march, self.table
        go = who & (table.weight > 0)
        task = march.task(march.step(move))
        lost, damage = table.lost, march.damage
        able = go if move.do == "camp" else go & no(march.down())
        through = see_through(march, task, able, each_round=self._pause)
        task.finish()
        stopped = go & no(through)
        self.lost[task.place] += table.lost - lost
        self.stopped[task.place] += table.weight[stopped].sum()
        self.damage[task.place] += np.sum(table.weight * (march.damage - damage))
        table.weight = table.weight * no(stopped)
        return task

    def _walk_back(self, landing: Hex, who: Mask, moves: Sequence[Move], index: int) -> None:
        march = self.march
        try:
            detour, resume = rejoin(self._planner, landing, moves[index:], afoot=True)
        except NoRoute:
            self.stopped[landing] += self.table.weight[who].sum()
            self.table.weight = self.table.weight * no(who)
            return
        aimed_at, march.at = march.at, landing
        for move in detour:
            self._make(move, who)
        march.at = aimed_at
        self._resume_at = np.where(who, index + resume, self._resume_at)

    def _even_out(self) -> None:
        """Light and stopped trials give way to copies of heavy ones, so that accuracy lasts."""
        weight = self.table.weight
        shares = weight / weight.mean()
        if np.square(shares).mean() * _EVEN_OUT_BELOW > 1:
            ends = (np.cumsum(shares) + self._random.random()).astype(np.intp)
            source = np.repeat(np.arange(self.trials), np.diff(ends, prepend=0))
            source = np.resize(source, self.trials)  # rounding may have made it one off
            self.table.weight = np.full(self.trials, weight.mean())
            self.ancestors, self._resume_at = self.ancestors[source], self._resume_at[source]
            self.march.copy_trials(source)


def _summary(batches: list[_Batch]) -> Odds:
    trials = sum(batch.trials for batch in batches)
    places = dict.fromkeys(at for batch in batches for at in (*batch.lost, *batch.stopped))
    risks = [
        Risk(at, *(float(sum(getattr(b, tally)[at] for b in batches)) / trials for tally in Risk._fields[1:]))
        for at in places
    ]
    lost, stopped = sum(risk.lost for risk in risks), sum(risk.stopped for risk in risks)
    risks = sorted((r for r in risks if any(r[1:])), key=lambda r: -(r.lost + r.stopped + r.damage / 100))
    unrolled = sorted(batches[0].table.unrolled)
    weights = np.concatenate([batch.table.weight for batch in batches])
    if not weights.any():
        return Odds(lost, stopped, risks, unrolled, {}, None, None, 0.0)
    weights = weights / weights.sum()
    days, costs, damages = (
        np.concatenate([getattr(b, each) for b in batches]) for each in ("days", "costs", "damages")
    )
    by_day = np.cumsum(np.bincount(days, weights))
    first, last = int(np.argmax(by_day > 0)), int(np.argmax(by_day >= 0.9995))
    # Copies of one trial are not independent, so the error is measured between families.
    families = np.concatenate([batch.ancestors + n * 2 * _TRIALS for n, batch in enumerate(batches)])
    middling = {int(np.argmax(by_day >= share)) for share in (0.25, 0.5, 0.75)}
    margin = max(
        1.96 * float(np.linalg.norm(np.bincount(families, weights * ((days <= day) - by_day[day]))))
        for day in middling
    )
    arrive = {day: min(1.0, float(by_day[day])) for day in range(first, last + 1)}
    return Odds(
        lost, stopped, risks, unrolled, arrive, float(costs @ weights), float(damages @ weights), margin
    )
