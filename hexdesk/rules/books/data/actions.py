"""The task of doing one of the rulebook's actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.model.rulebook_data import Action
from hexdesk.rules.books.data.day import exact
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.procedures import carry_out, is_allowed, subjects_of
from hexdesk.rules.books.data.refusals import refusal_text, waits_for_tomorrow
from hexdesk.rules.books.data.sections import ActionProgress
from hexdesk.rules.books.data.stages import PayingTask, Payment, WhenDue, first_stages
from hexdesk.rules.books.data.subjects import Subjects
from hexdesk.rules.books.data.ticks import catch_up
from hexdesk.rules.core.task import SingleRound, Stage
from hexdesk.rules.core.trial_arithmetic import (
    PerTrial,
    TrialMask,
    any_,
    maximum,
    not_,
    single,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState


class ActionTask(PayingTask):
    """The task of paying for an action, and then doing it."""

    def __init__(self, state: DataState, action: Action) -> None:
        self._state, self._action = state, action
        saved, facts = state.action_progress, Facts(state, None, action.id)
        paid = saved.paid if saved and saved.id == action.id else 0
        allowed = True if paid else is_allowed(facts, action)
        self._waits = bool(action.cost) and waits_for_tomorrow(facts, action)
        if not (state.in_trials or allowed or self._waits):
            raise Refused(refusal_text(facts, action))
        self._wanted = True if self._waits else allowed
        payment = Payment(state, None, action.id, lambda now: action_cost(now, action), state.number(paid))
        stages: list[Stage] = [WhenDue(self._is_to_pay, payment.advance)] if action.cost else []
        stages.append(SingleRound(self._complete))
        why = title_of(action.id, action.title)
        super().__init__(
            state.at, why, first_stages(state, None, action.id, payment.pending), payment, stages
        )

    def _is_to_pay(self) -> TrialMask:
        return both(self._wanted, self._payment.pending())

    def _is_held_up(self) -> TrialMask:
        if not self._action.cost:
            return False
        is_held_up = self._payment.cannot_pay()
        if self._waits:
            is_refused = not_(is_allowed(Facts(self._state, None, self._action.id), self._action))
            is_held_up = is_held_up | (is_refused & (self._payment.paid <= 0))
        return both(self._is_to_pay(), is_held_up)

    def _complete(self, mask: TrialMask) -> None:
        state, action, mask = self._state, self._action, both(mask, self._wanted)
        facts = Facts(state, None, action.id)
        # Paying may have changed what the condition reads, so only a free action asks it again.
        subjects = dict.fromkeys(state.present, mask) if any_(mask) else {}
        if not action.cost:
            subjects = subjects_of(facts, action, mask, state.present)
        complete_action(state, action, subjects, action_cost(facts, action))
        catch_up(state, mask, None, action.id)

    def save(self) -> None:
        self._state.action_progress = ActionProgress(id=self._action.id, paid=exact(self._payment.paid))

    def finish(self) -> None:
        saved = self._state.action_progress
        if saved and saved.id == self._action.id:
            self._state.action_progress = None


def action_cost(facts: Facts, action: Action) -> PerTrial:
    cost = maximum(facts.term(action.cost), 0) if action.cost else 0
    return cost * facts.number(facts.state.scale.ratio) if action.per_hex else cost


def complete_action(state: DataState, action: Action, subjects: Subjects, cost: PerTrial) -> None:
    """Writes an action that has been paid for in the journal, and carries it out."""
    if state.live and subjects:
        text = title_of(action.id, action.title)
        if cost:
            text += f": {state.cost_text(single(cost))}"
        explores = any(effect.reveal or effect.mark for effect in action.effects)
        state.dice.note(f"{text}.", kind="exploring" if explores else "upkeep")
    carry_out(state, action, subjects, None, action.id)
