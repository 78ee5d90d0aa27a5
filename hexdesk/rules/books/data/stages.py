"""The stages that tasks share: the rules that have fallen due, and paying a cost."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hexdesk.grid import Hex
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both
from hexdesk.rules.books.data.ticks import fire_ticks, ticks_due, up_to_next_tick
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import Stage, Task
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    PerTrial,
    TrialMask,
    any_,
    any_of,
    maximum,
    minimum,
    not_,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState


class WhenDue(NamedTuple):
    """A stage whose progress is kept elsewhere."""

    pending: Callable[[], TrialMask]
    advance: Callable[[TrialMask], None]


def first_stages(
    state: DataState, step: Step | None, doing: str, is_unfinished: Callable[[], TrialMask]
) -> list[Stage]:
    """The rules that have fallen due since the last round: the dawn's, and those for time spent."""
    stages: list[Stage] = []
    if "dawn" in state.book.rules:
        stages.append(WhenDue(lambda: both(is_unfinished(), state.is_due("dawn")), state.begin_day))
    if "every" in state.book.rules:
        fire = partial(fire_ticks, state, step=step, doing=doing)
        stages.append(WhenDue(lambda: both(is_unfinished(), ticks_due(state)), fire))
    return stages


class Payment:
    """The stage that pays a cost, out of as many days as it takes.

    It keeps the share that is paid, since the weather or a member's state may change the cost meanwhile.
    """

    def __init__(
        self,
        state: DataState,
        step: Step | None,
        doing: str,
        cost: Callable[[Facts], PerTrial],
        paid: PerTrial,
    ) -> None:
        self._state, self._step, self._doing, self._cost = state, step, doing, cost
        self.paid = paid
        self.spent: PerTrial = 0  # in this task

    def pending(self) -> TrialMask:
        return self.paid < 1 - SLACK

    def cannot_pay(self) -> TrialMask:
        """The trials that can pay nothing more today."""
        state, facts = self._state, Facts(self._state, self._step, self._doing)
        left = facts["left"]
        if not state.book.data.whole_steps:
            is_short = left <= SLACK
            return is_short if self._step or not any_(is_short) else both(is_short, self._cost(facts) > SLACK)
        owed = self._cost(facts) * (1 - self.paid)
        tomorrow_will_do = owed <= state.day_length(facts.using) + SLACK
        return (owed > left + SLACK) & (tomorrow_will_do | (left <= SLACK))

    def advance(self, mask: TrialMask) -> None:
        state, facts = self._state, Facts(self._state, self._step, self._doing)
        cost, length = self._cost(facts), state.day_length(facts.using)
        ordinary = state.today.ordinary_left(length)
        owed = cost * (1 - self.paid)
        # The ordinary day is paid out first and apart, since a step may cost otherwise in overtime.
        at_hand = where(ordinary > SLACK, ordinary, state.today.gained_left)
        amount = where(mask, up_to_next_tick(state, minimum(owed, at_hand)), 0)
        state.pay(amount, facts.using)
        self.spent = self.spent + amount
        is_done = both(mask, amount >= owed - SLACK)
        self.paid = where(is_done, 1, self.paid + amount / maximum(cost, state.number(SLACK)))
        fire_ticks(state, both(mask, not_(is_done)), self._step, self._doing)


class PayingTask(Task):
    """A task with a cost. It has to rest only once no earlier stage has anything to do."""

    def __init__(self, place: Hex, why: str, first: list[Stage], payment: Payment, rest: list[Stage]) -> None:
        super().__init__(place, why, [*first, *rest])
        self._first, self._payment = first, payment

    def _is_held_up(self) -> TrialMask:
        return both(self._payment.pending(), self._payment.cannot_pay())

    def must_rest(self) -> TrialMask:
        is_held_up = self._is_held_up()
        if not any_(is_held_up):
            return is_held_up
        return both(is_held_up, not_(any_of(stage.pending() for stage in self._first)))
