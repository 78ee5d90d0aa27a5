"""Estimates a journey's odds by simulating thousands of trials through the rules that play uses.

This is a particle filter with systematic resampling. No trial gets lost: its weight is the chance that
it has not, and becomes 0 if it is stopped.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move
from hexdesk.planning.changing_map import state_beyond
from hexdesk.planning.journey import rejoin_route
from hexdesk.routing.cancellation import Checkpoint, StillNeeded, cancel_unless
from hexdesk.routing.planner import NoRoute, Planner
from hexdesk.rules.core.dice_sources import SimulatedDice
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.rules.core.passage_task import PassingStep
from hexdesk.rules.core.simulate import run_to_end
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.trial_arithmetic import PerTrial, TrialMask, not_, to_array

TARGET_MARGIN = 0.01  # at 95% confidence
_BATCH_TRIALS = 11_000
_MAX_TRIALS = 300_000
_RESAMPLE_BELOW = 0.8  # effective sample size, as a share of the number of trials


class Risk(NamedTuple):
    """The chances of getting lost and of being stopped in one hex, and the mean damage taken there."""

    at: Hex
    lost: float
    stopped: float
    damage: float
    map: str  # the id of `at`'s map


class Odds(NamedTuple):
    """How a journey is likely to go. Chances are from 0 to 1."""

    lost: float
    stopped: float  # a member drops, or the party cannot get on
    risks: list[Risk]  # the worst first
    unrolled: list[str]  # checks assumed to pass, since the sheets lack their skills
    # The rest are for journeys that arrive, and are empty or None if none does.
    arrive_by_day: dict[int, float]  # cumulative
    mean_cost: float | None
    mean_damage: float | None
    margin: float  # of error in `arrive_by_day`, at 95% confidence

    @property
    def typical_days(self) -> int | None:
        """The median number of days, among journeys that arrive."""
        return next((day for day, chance in self.arrive_by_day.items() if chance >= 0.5), None)


def estimate_odds(
    planner: Planner,
    moves: Sequence[Move],
    start: Hex | MapHex | None = None,
    still_needed: StillNeeded = lambda: True,
) -> Odds:
    """Adds batches of trials until the estimate is within `TARGET_MARGIN`. Fixed seeds make it repeatable."""
    batches: list[_Batch] = []
    trials = _BATCH_TRIALS
    while True:
        batches.append(_Batch(planner, moves, start, trials, len(batches), cancel_unless(still_needed)))
        result, so_far = _summarise(batches), sum(batch.trials for batch in batches)
        if result.margin <= TARGET_MARGIN or so_far >= _MAX_TRIALS:
            return result
        lacking = so_far * ((result.margin / TARGET_MARGIN) ** 2 * 1.1 - 1)
        trials = int(min(max(lacking, _BATCH_TRIALS / 4), 2 * _BATCH_TRIALS))


class _Batch:
    """Trials that are simulated together as arrays. The constructor runs them to the end."""

    def __init__(
        self,
        planner: Planner,
        moves: Sequence[Move],
        start: Hex | MapHex | None,
        trials: int,
        seed: int,
        checkpoint: Checkpoint,
    ) -> None:
        self._planner, self.trials, self._pause = planner, trials, partial(checkpoint, len(moves))
        self.dice = SimulatedDice(trials, seed)
        self.state = planner.new_state(self.dice, start)
        self._random = np.random.default_rng((seed, 1))
        self.ancestors = np.arange(self.trials)
        self.lost: defaultdict[MapHex, float] = defaultdict(float)
        self.stopped: defaultdict[MapHex, float] = defaultdict(float)
        self.damage: defaultdict[MapHex, float] = defaultdict(float)
        self._resume_at = np.zeros(self.trials, int)  # a trial swept off the route may rejoin it further on
        for index, move in enumerate(moves):
            task = self._simulate_move(move, self._resume_at <= index)
            for landing, swept in task.swept_to():
                self._rejoin_route(landing, swept & (self._resume_at <= index), moves, index)
            if not self.dice.weight.any():
                break
            self._resample()
        state = self.state
        self.days = self._per_trial(state.day) - planner.party.day + 1
        self.costs, self.damages = self._per_trial(state.spent), self._per_trial(state.damage)

    def _per_trial(self, value: PerTrial) -> NDArray[Any]:
        return np.broadcast_to(to_array(value), self.trials)

    def _simulate_move(self, move: Move, who: TrialMask) -> Task:
        """Makes the move in the trials `who`, and adds its risks to the totals for its hex."""
        state, dice = self.state, self.dice
        moving = who & (dice.weight > 0)
        step = resolve_move(state, move)
        task = state.task(step)
        place = MapHex(state.travel_map.hex_map.id, task.place)
        lost_before, damage_before = dice.lost, state.damage
        able = moving if move.do == "camp" else moving & not_(state.anyone_down())
        completed = run_to_end(state, task, able, each_round=self._pause)
        task.finish()
        stopped = moving & not_(completed)
        self.lost[place] += dice.lost - lost_before
        self.stopped[place] += dice.weight[stopped].sum()
        self.damage[place] += np.sum(dice.weight * to_array(state.damage - damage_before))
        dice.weight = dice.weight * not_(stopped)
        if isinstance(step, PassingStep):
            self.state = state_beyond(self._planner, state, step.passage)
        return task

    def _rejoin_route(self, landing: Hex, who: TrialMask, moves: Sequence[Move], index: int) -> None:
        """Walks the trials that were swept to `landing` back to the route, or stops them if it cannot."""
        state = self.state
        planner = self._planner.on_map(state.travel_map.hex_map.id)
        try:
            detour, resume = rejoin_route(planner, landing, moves[index:], afoot=True)
        except NoRoute:
            self.stopped[MapHex(planner.hex_map.id, landing)] += self.dice.weight[who].sum()
            self.dice.weight = self.dice.weight * not_(who)
            return
        aimed_at, state.at = state.at, landing
        for move in detour:
            self._simulate_move(move, who)
        state.at = aimed_at
        self._resume_at = np.where(who, index + resume, self._resume_at)

    def _resample(self) -> None:
        """Systematic resampling: if the weights are too uneven, copies of heavy trials replace light."""
        weight = self.dice.weight
        shares = weight / weight.mean()
        if np.square(shares).mean() * _RESAMPLE_BELOW > 1:
            ends = (np.cumsum(shares) + self._random.random()).astype(np.intp)
            source = np.repeat(np.arange(self.trials), np.diff(ends, prepend=0))
            source = np.resize(source, self.trials)  # rounding may have made it one off
            self.dice.weight = np.full(self.trials, weight.mean())
            self.ancestors, self._resume_at = self.ancestors[source], self._resume_at[source]
            self.state.copy_trials(source)


def _risks_by_hex(batches: list[_Batch]) -> list[Risk]:
    trials = sum(batch.trials for batch in batches)
    places = dict.fromkeys(place for batch in batches for place in (*batch.lost, *batch.stopped))
    return [
        Risk(
            place.at,
            lost=float(sum(batch.lost[place] for batch in batches)) / trials,
            stopped=float(sum(batch.stopped[place] for batch in batches)) / trials,
            damage=float(sum(batch.damage[place] for batch in batches)) / trials,
            map=place.map,
        )
        for place in places
    ]


def _summarise(batches: list[_Batch]) -> Odds:
    risks = _risks_by_hex(batches)
    lost, stopped = sum(risk.lost for risk in risks), sum(risk.stopped for risk in risks)
    risks = [risk for risk in risks if risk.lost or risk.stopped or risk.damage]
    risks.sort(key=lambda risk: -(risk.lost + risk.stopped + risk.damage / 100))
    unrolled = sorted(batches[0].dice.unrolled)
    weights = np.concatenate([batch.dice.weight for batch in batches])
    if not weights.any():
        return Odds(lost, stopped, risks, unrolled, {}, None, None, 0.0)
    weights = weights / weights.sum()
    days = np.concatenate([batch.days for batch in batches])
    costs = np.concatenate([batch.costs for batch in batches])
    damages = np.concatenate([batch.damages for batch in batches])
    by_day = np.cumsum(np.bincount(days, weights))
    first, last = int(np.argmax(by_day > 0)), int(np.argmax(by_day >= 0.9995))
    # Copies of one trial are not independent, so the error is measured between families.
    families = np.concatenate([batch.ancestors + n * 2 * _BATCH_TRIALS for n, batch in enumerate(batches)])
    quartile_days = {int(np.argmax(by_day >= share)) for share in (0.25, 0.5, 0.75)}
    margin = max(
        1.96 * float(np.linalg.norm(np.bincount(families, weights * ((days <= day) - by_day[day]))))
        for day in quartile_days
    )
    arrive = {day: min(1.0, float(by_day[day])) for day in range(first, last + 1)}
    return Odds(
        lost, stopped, risks, unrolled, arrive, float(costs @ weights), float(damages @ weights), margin
    )
