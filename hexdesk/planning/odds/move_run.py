"""Takes the trials that are in situations of one kind through their move, as `play.journey` takes one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.model.supply_levels import supply_levels
from hexdesk.planning.changing_map import party_so_far
from hexdesk.planning.odds.encounters import NO_CHECK
from hexdesk.planning.odds.situations import Situation
from hexdesk.rules.core.passage_task import PassingStep
from hexdesk.rules.core.task import SingleRound, Task
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import PerTrial, TrialMask, any_, from_array, not_, where

if TYPE_CHECKING:
    from hexdesk.planning.odds.batch import Batch

Mask = NDArray[np.bool_]


class _Waiting(Task):
    """Camping until the party has found its way."""

    def __init__(self, state: TravelState) -> None:
        super().__init__(state.at, "", [])
        self._state = state

    def pending(self) -> TrialMask:
        return self._state.lost

    def must_rest(self) -> TrialMask:
        return True


class MoveRun:
    """One task for some of a batch's trials. Its arrays have an item for each of those."""

    def __init__(self, batch: Batch, state: TravelState, like: Situation, trials: NDArray[np.intp]) -> None:
        """`state` holds these trials' values, and the position of `like`, which stands for them all."""
        self._batch, self.state, self.trials = batch, state, trials
        self.situations = batch.situation[trials]
        self._is_link = isinstance(like.step, PassingStep)
        self._is_rest = like.step is not None and like.step.do == "camp"
        state.lost = self.was_lost = self.fact("lost")
        if like.step is None:
            self.task: Task = _Waiting(state)
        elif self._is_rest:
            self.task = Task(state.at, "", [SingleRound(self._camp)])
        else:
            self.task = state.task(like.step)
        nobody = np.zeros(len(trials), bool)
        self.got_lost = self.dropped = self.gave_up = self.broke_off = nobody
        self.finished = self.astray = self.ends_lost = nobody
        self.down = state.anyone_down()
        self.lost_first = nobody  # before anyone dropped
        self._has_set_out = nobody | like.is_under_way
        self._idle_days = batch.idle_days[trials]
        self._stops_if_lost, self._stops_if_found = self.fact("stops_if_lost"), self.fact("stops_if_found")
        self._on_course = self.fact("on_course")
        self._may_break_off = any_(self._stops_if_found)
        self._daily_needs: dict[str, int] | None = None
        self._lost_before: TrialMask = self.was_lost
        self.encounters_on_the_way = state.encounters  # before each trial's last round
        self.rounds = 0

    def fact(self, name: str) -> NDArray[Any]:
        return self._batch.facts.of(name, self.situations)

    def each(self, value: PerTrial | TrialMask) -> NDArray[Any]:
        """The value as an array, even if the trials share it."""
        return value if type(value) is np.ndarray else np.full(len(self.trials), value)

    def run(self) -> None:
        """Until each trial has finished, broken the move off or given up."""
        state, task = self.state, self.task
        working = self.each(task.pending())
        rounds_today = np.zeros(len(self.trials), np.int32)
        while any_(working):
            self._batch.pause()
            working, resting = self._prepare(working)
            if any_(resting):
                working = self._rest(working, resting)
                rounds_today[resting] = 0
                working, resting = self._prepare(working)
            if any_(ready := working & ~resting):
                self.encounters_on_the_way = where(ready, state.encounters, self.encounters_on_the_way)
                task.advance(ready)
                self._has_set_out = self._has_set_out | ready
                self._note_getting_lost()
                rounds_today += ready
            self.rounds += 1
            working = working & task.pending()
            if self.rounds >= state.most_rounds:
                working = self._give_up(working, working & (rounds_today >= state.most_rounds))
        self._note_dropping()
        self.finished = ~(self.broke_off | self.gave_up)
        self.astray = self.finished & task.astray()
        self.ends_lost = self.astray | state.lost
        self.got_lost = self.got_lost | self.astray
        self.lost_first = self.lost_first | (self.astray & ~self.dropped)
        self._batch.idle_days[self.trials] = self._idle_days * self.broke_off

    def _prepare(self, working: Mask) -> tuple[Mask, Mask]:
        """Tries the ways back. Returns the trials that go on with this move, and those that have to camp."""
        state, task = self.state, self.task
        if self._is_rest:
            return working, working & False
        self._note_dropping()
        able = working & not_(self.down) if any_(self.down) else working
        if is_anyone_lost := any_(lost := able & state.lost):
            self._batch.ways_back.try_them(state, self.trials, self.situations, self.each(state.day), lost)
            self._lost_before = state.lost
        if state.strays_when_lost and (is_anyone_lost or self._may_break_off):
            under_way = task.under_way()
            goes_elsewhere = self._stops_if_lost & state.lost & not_(under_way)
            # A step that is on course is chosen afresh too, since the party may get lost again before it.
            goes_elsewhere |= self._stops_if_found & not_(state.lost) & ~(self._on_course & under_way)
            self.broke_off = self.broke_off | (able & goes_elsewhere)
            working = working & ~self.broke_off & task.pending()
        return working, working & (~able | task.must_rest())

    def _note_getting_lost(self) -> None:
        lost = self.state.lost
        if lost is not self._lost_before:
            self.got_lost = self.got_lost | (lost & not_(self._lost_before))
            self.lost_first = self.lost_first | (self.got_lost & ~self.dropped)
            self._lost_before = lost

    def _note_dropping(self) -> None:
        before, self.down = self.down, self.state.anyone_down()
        if any_(self.down):
            self.dropped = self.dropped | (self.down & not_(before))

    def _give_up(self, working: Mask, hopeless: Mask) -> Mask:
        self.gave_up = self.gave_up | hopeless
        return working & ~hopeless

    def _rest(self, working: Mask, resting: Mask) -> Mask:
        """Camps, unless that is one night too many. Returns the trials that go on."""
        stuck = resting & self.down if self.task.always_gets_on else resting
        working = self._give_up(working, stuck & (self._idle_days >= self.state.most_idle_days))
        self._idle_days = self._idle_days + stuck
        self._camp(working & resting)
        self._note_getting_lost()
        return working & self.task.pending()

    def _camp(self, mask: TrialMask) -> None:
        """The night's encounters, supplies and rest, and the next day's weather."""
        state, batch, camping = self.state, self._batch, self.each(mask)
        if not any_(camping):
            return
        state.finish_day(camping)
        if batch.supplies or batch.checks_encounters:
            self._upkeep(camping)
        state.camp(camping)
        if batch.weather.changes:
            weather = batch.weather.on(self.each(state.day), self.trials)
            state.set_weather(from_array(weather), camping)
        state.begin_day(camping)

    def _upkeep(self, camping: Mask) -> None:
        state, batch, trials = self.state, self._batch, self.trials[camping]
        days = self.each(state.day)[camping]
        # Part of the way through a link, or across a coarse hex, the party has left the hex's shelter.
        at_hand = ~(self._has_set_out & self._is_link)[camping]
        near_centre = ~(self._has_set_out & state.scale.is_coarse)[camping]
        in_settlement = self.fact("in_settlement")[camping] & near_centre
        if batch.checks_encounters:
            chances = (self.fact(name)[camping] for name in ("by_day", "at_camp"))
            batch.encounters.at_nightfall(
                trials, days, *(np.where(in_settlement, NO_CHECK, chance) for chance in chances)
            )
        if self._daily_needs is None:
            levels = supply_levels(state.campaign, party_so_far(state))
            self._daily_needs = {level.kind: level.daily for level in levels}
        by_water, short = self.fact("by_water")[camping] & at_hand, {}
        for supply in batch.supplies:
            found = self.each(state.gathered.get(supply.kind, 0))[camping]
            lacking = np.zeros(len(self.trials))
            lacking[camping] = supply.use(
                trials, self._daily_needs[supply.kind], found, in_settlement & at_hand, by_water
            )
            short[supply.kind] = from_array(lacking)
        state.short = {} if batch.is_fed else dict(short)
