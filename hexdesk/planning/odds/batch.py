"""Runs a batch of trials to their ends.

Trials that get lost or are swept downstream scatter over the map. Those whose next steps are alike are run
as one task, wherever they are.
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.planning.odds.encounters import NO_CHECK, TrialEncounters
from hexdesk.planning.odds.facts import Facts
from hexdesk.planning.odds.mishaps import Mishaps
from hexdesk.planning.odds.move_run import MoveRun
from hexdesk.planning.odds.situations import ENDED, Outcome, Position, Situation, Situations, position_of
from hexdesk.planning.odds.supplies import trial_supplies
from hexdesk.planning.odds.trial_values import TrialValues
from hexdesk.planning.odds.ways_back import WaysBack
from hexdesk.planning.odds.weather import TrialWeather
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.rules.core.dice_sources import SimulatedDice
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import PerTrial, from_array, to_array

_ASTRAY_WAYS = 60  # any number of neighbours divides it


class Batch:
    """The constructor runs the trials. Its arrays have an item, or a column, for each of them."""

    def __init__(
        self, situations: Situations, trials: int, checkpoint: Checkpoint, is_fed: bool = False
    ) -> None:
        """If it `is_fed`, the party uses supplies as usual, but the rules never learn that it is short."""
        self.is_fed = is_fed
        campaign, party = situations.planner.campaign, situations.planner.party
        self.situations, self.facts, self.trials = situations, Facts(situations), trials
        self.pause = partial(checkpoint, len(situations.route))
        self.dice, self._random = SimulatedDice(trials, 0), np.random.default_rng(1)
        self._states: dict[int, TravelState] = {}
        start = situations.new_state()
        self.values = TrialValues(start, trials)
        self.weather = TrialWeather(campaign, party, trials, self._random)
        self.supplies = trial_supplies(campaign, party, trials)
        self.encounters = TrialEncounters(party, trials, self._random)
        checks, has_own_checks = campaign.encounter_checks, situations.planner.rulebook.checks_encounters
        is_asked = bool(campaign.tables and (checks.by_day or checks.by_hex or checks.at_camp))
        self.checks_encounters = is_asked and not has_own_checks
        self.situation = np.full(trials, situations.on_day(situations.first, party.day).index)
        self.idle_days, self._steps = np.zeros(trials, int), np.zeros(trials, int)
        self.ways_back = WaysBack(situations, trials)
        self._surveyed: dict[MapHex, NDArray[np.integer]] = {}
        starts_lost = situations.first.believed is not None
        self.mishaps = Mishaps(self.facts.hexes, trials, starts_lost, bool(start.anyone_down()))
        self._kind = self.facts.of("kind", self.situation)
        self._moves_left = np.ones(trials, int)
        while (kind := self._next_kind()) != ENDED:
            for each in self._kinds_to_run_with(kind):
                self._run(np.flatnonzero(self._kind == each))
        self.arrived = self.facts.of("arrived", self.situation)

    def _next_kind(self) -> int:
        """That of the trial which is furthest behind, so that the others wait for it to catch up."""
        return int(self._kind[np.argmax(self._moves_left * (self._kind != ENDED))])

    def _kinds_to_run_with(self, kind: int) -> list[int]:
        """All who wait to find their way are run together, or each would then walk back by itself."""
        waiting = self.situations.waiting_kinds
        return sorted(waiting.intersection(np.unique(self._kind).tolist())) if kind in waiting else [kind]

    def _run(self, trials: NDArray[np.intp]) -> None:
        like = self.situations.all[self.situation[trials[0]]]
        state = self._loaded_state(like, trials)
        damage, encounters = state.damage, state.encounters
        run = MoveRun(self, state, like, trials)
        run.run()
        worked_on = position_of(state) if (run.situations == like.index).all() else {}
        finished = run.finished
        if not (all_finished := finished.all()):  # finishing is not for them
            self.values.store(state, trials, ~finished)
        run.task.finish()
        self.values.store(state, trials, None if all_finished else finished)
        if self.situations.explores:
            self._surveyed[like.place][trials] = to_array(state.surveyed[like.place.at])
        pays_for_target = like.step and run.task.place != like.step.origin
        rows = run.fact("target" if pays_for_target else "origin")
        self.mishaps.record(run, rows, run.each(state.damage - damage))
        self._go_on(run, worked_on)
        if like.step and like.step.do == "step":
            self._after_step(trials[finished], run.each(state.day)[finished], state.scale.factor)
        if state.encounters is not encounters:
            self._count_own_encounters(run, encounters)

    def _loaded_state(self, like: Situation, trials: NDArray[np.intp]) -> TravelState:
        if id(like.state) not in self._states:
            planner = self.situations.planner.on_map(like.place.map)
            self._states[id(like.state)] = planner.state_of(like.state.party, self.dice)
        state = self._states[id(like.state)]
        like.put_into(state)
        self.dice.trials = len(trials)
        self.values.load(state, trials)
        state.take_step_numbers(self._step_numbers(trials) if like.numbers else ())
        if self.situations.explores:
            known = state.travel_map.kind_at(state.at).known
            surveyed = self._surveyed.setdefault(like.place, np.full(self.trials, known))
            state.surveyed = {state.at: from_array(surveyed[trials])}
        return state

    def _step_numbers(self, trials: NDArray[np.intp]) -> list[PerTrial]:
        """Each of the numbers in which these trials' steps may differ. One that they share is kept plain."""
        every = list(self.situations.numbers)
        present, row_of_trial = np.unique(
            self.facts.of("numbers", self.situation[trials]), return_inverse=True
        )
        return [
            from_array(np.array(column)[row_of_trial]) if len(set(column)) > 1 else column[0]
            for column in zip(*(every[index] for index in present), strict=True)
        ]

    def _go_on(self, run: MoveRun, worked_on: Position) -> None:
        """Puts each trial into its next situation, which is looked up once for all whose move ended alike."""
        situations, first_day = self.situations, self.situations.planner.party.day
        landings: list[Hex | None] = [None]
        landing, neighbour = np.zeros((2, len(run.trials)), np.intp)
        for at, swept in run.task.swept_to():
            landing[run.finished & swept] = len(landings)
            landings.append(at)
        neighbour[run.astray] = 1 + self._random.integers(_ASTRAY_WAYS, size=np.count_nonzero(run.astray))
        days = (run.each(run.state.day) - first_day) * (run.ends_lost & run.state.strays_when_lost)
        endings, ending_of_trial = _distinct_rows(
            run.situations, run.finished, run.ends_lost, landing, neighbour, days
        )
        following = []
        for index, finished, lost, swept_to, astray, day in endings:
            outcome = Outcome(bool(finished), bool(lost), landings[swept_to], astray or None)
            after = situations.after(situations.all[index], outcome, worked_on)
            following.append(situations.on_day(after, first_day + day).index)
        self.situation[run.trials] = np.where(
            run.gave_up, run.situations, np.array(following)[ending_of_trial]
        )
        self._kind[run.trials] = self.facts.of("kind", self.situation[run.trials]) * ~run.gave_up
        self._moves_left[run.trials] = self.facts.of("moves_left", self.situation[run.trials])

    def _after_step(self, trials: NDArray[np.intp], days: NDArray[np.integer], scale: float) -> None:
        self._steps[trials] += 1
        self._kind[trials[self._steps[trials] >= self.situations.most_steps]] = ENDED
        if self.checks_encounters:
            fact = partial(self.facts.of, indexes=self.situation[trials])
            in_settlement = fact("in_settlement")
            by_day = np.where(in_settlement, NO_CHECK, fact("by_day"))
            distance = np.maximum(scale - in_settlement, 0)  # only the last stretch is safe
            self.encounters.on_entering(trials, days, by_day, fact("by_hex"), distance)

    def _count_own_encounters(self, run: MoveRun, before: PerTrial) -> None:
        """Those from the rulebook's own checks, outside settlements. The last round's are where it ended."""
        on_the_way = run.each(run.encounters_on_the_way - before) * ~run.fact("in_settlement")
        ends_outside = ~self.facts.of("in_settlement", self.situation[run.trials])
        at_the_end = run.each(run.state.encounters - run.encounters_on_the_way) * ends_outside
        self.encounters.count[run.trials] += (on_the_way + at_the_end).astype(int)


def _distinct_rows(*columns: NDArray[Any]) -> tuple[list[list[int]], NDArray[np.intp]]:
    """The distinct rows of a table of small whole numbers, and the index among them of each row."""
    shape = tuple(int(column.max()) + 1 for column in columns)
    codes, inverse = np.unique(np.ravel_multi_index(columns, shape), return_inverse=True)
    return np.transpose(np.unravel_index(codes, shape)).tolist(), inverse
