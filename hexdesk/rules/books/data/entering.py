"""The task of entering a hex."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from hexdesk.model.rulebook_data import Action
from hexdesk.numbers import percent_text
from hexdesk.rules.books.data.actions import action_cost, complete_action
from hexdesk.rules.books.data.day import exact
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.prices import step_cost, step_price
from hexdesk.rules.books.data.procedures import fire_rules, is_allowed, subjects_of
from hexdesk.rules.books.data.sections import StepProgress
from hexdesk.rules.books.data.stages import PayingTask, Payment, WhenDue, first_stages
from hexdesk.rules.books.data.ticks import catch_up
from hexdesk.rules.core.changing_transport import change_transport, cross_side, crossing_options
from hexdesk.rules.core.custom_features import entry_checks, feature_name, roll_and_stop_on_failure
from hexdesk.rules.core.scale import checks_due
from hexdesk.rules.core.steps import Price, Step, is_ship
from hexdesk.rules.core.task import Hazard, SingleRound, Stage
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    PerTrial,
    TrialMask,
    any_,
    any_of,
    not_,
    single,
    single_int,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_MAX_ENTRIES = 50  # that the `enter` rules fire for in one hex of a coarse map


class EnterHexTask(PayingTask):
    """The task of entering a neighbouring hex.

    Its stages, in order: standing orders, the `move` rules, a cliff, the cost, rapids, and arriving.
    """

    def __init__(self, state: DataState, step: Step) -> None:
        self._state, self._step = state, step
        change_transport(state, step.leaving)
        saved = state.step_progress
        saved = saved if saved and saved.to == step.target else StepProgress(to=step.target)
        self._spent_before = saved.spent
        self._moved_on: PerTrial = saved.moved_on
        self._past: dict[Literal["cliff", "rapids"], TrialMask] = dict.fromkeys(saved.past, True)
        self._ordered: Counter[tuple[int, str]] = Counter()  # by day and title; not kept in trials
        self._prices_paid: list[tuple[int, str]] = []  # each day and reason; not kept in trials
        self._entries, self._cover = checks_due(state.enter_cover, state.scale.ratio)
        payment = Payment(state, step, "move", lambda facts: step_cost(facts, step), state.number(saved.paid))
        first = first_stages(state, step, "move", payment.pending)
        first += [self._order_stage(action) for action in state.book.actions.values() if self._times(action)]
        stages: list[Stage] = (
            [WhenDue(self._is_to_set_out, self._set_out)] if "move" in state.book.rules else []
        )
        stages += [self._hazard_stage("cliff")] if step.side.cliff else []
        stages.append(WhenDue(payment.pending, self._pay))
        stages += [self._hazard_stage("rapids")] if step.side.rapids else []
        if "enter" in state.book.rules or "every" in state.book.rules or entry_checks(state, step):
            stages.append(SingleRound(self._arrive))
        super().__init__(step.target, self._reason(), first, payment, stages)

    def _price_text(self) -> str:
        """Why the step costs what it does just now, which may differ in overtime."""
        state, step = self._state, self._step
        is_overtime = not state.in_trials and state.today.is_overtime(state.day_length(step.using))
        price = step_price(Facts(state, step), step, overtime=True) if is_overtime else state.price(step)
        return price.why if isinstance(price, Price) else price.what

    def _reason(self) -> str:
        prices = dict.fromkeys(text for day, text in self._prices_paid if day == self._state.day)
        today = ((title, count) for (day, title), count in self._ordered.items() if day == self._state.day)
        orders = (title if count == 1 else f"{title} ×{count}" for title, count in today)
        return "; ".join(["; then ".join(prices) or self._price_text(), *orders])

    def _pay(self, mask: TrialMask) -> None:
        state = self._state
        if not state.in_trials:
            self._prices_paid.append((single_int(state.day), self._price_text()))
            self.why = self._reason()
        self._payment.advance(mask)
        if state.live and self._payment.pending() and self._payment.cannot_pay():
            state.dice.note(
                f"On the way: {percent_text(float(single(self._payment.paid)))} of the step made."
            )

    def _times(self, action: Action) -> int:
        return getattr(self._step.options, action.id) if action.standing else 0

    def _order_stage(self, action: Action) -> Stage:
        """A standing order is carried out whenever it is allowed, and what is left today pays for it."""
        state = self._state

        def pending() -> TrialMask:
            wanted = both(self._payment.pending(), state.today.done.get(action.id, 0) < self._times(action))
            if not any_(wanted):
                return False
            facts = Facts(state, None, action.id)
            is_affordable = action_cost(facts, action) <= facts["left"] + SLACK
            return both(both(wanted, is_affordable), is_allowed(facts, action))

        def advance(mask: TrialMask) -> None:
            facts, title = Facts(state, None, action.id), title_of(action.id, action.title)
            subjects, cost = subjects_of(facts, action, mask, state.present), action_cost(facts, action)
            state.pay(where(mask, cost, 0), facts.using)
            complete_action(state, action, subjects, cost)
            if not state.in_trials:
                self._ordered[single_int(state.day), title] += 1

        return WhenDue(pending, advance)

    def _is_to_set_out(self) -> TrialMask:
        return both(self._payment.pending(), self._moved_on < self._state.day)

    def _set_out(self, mask: TrialMask) -> None:
        self._moved_on = where(mask, self._state.day, self._moved_on)
        fire_rules(self._state, "move", mask, self._step)

    def _hazard_stage(self, moment: Literal["cliff", "rapids"]) -> Stage:
        def advance(mask: TrialMask) -> None:
            self._past[moment] = self._past.get(moment, False) | mask
            fire_rules(self._state, moment, mask, self._step)

        return WhenDue(lambda: not_(self._past.get(moment, False)), advance)

    def _arrive(self, mask: TrialMask) -> None:
        state, step = self._state, self._step
        for _ in range(min(self._entries, _MAX_ENTRIES)):
            fire_rules(state, "enter", mask, step)
        catch_up(state, mask, step, "move")
        if checks := entry_checks(state, step):
            roll_and_stop_on_failure(state, checks, mask)

    @property
    def paid(self) -> PerTrial:
        """The share of the step that is made."""
        return self._payment.paid

    def under_way(self) -> TrialMask:
        return any_of([self._payment.paid > 0, *self._past.values()])

    def hazard(self) -> Hazard | None:
        side, feature, texts = self._step.side, self._step.there.feature, []
        if side.cliff and not self._past.get("cliff"):
            texts.append(f"A {side.cliff.feet} ft cliff.")
        if side.rapids and not self._past.get("rapids"):
            texts.append("Rapids.")
        if feature and feature.skill:
            texts.append(f"{feature_name(feature)}: {feature.skill} DC {feature.dc}.")
        options = ("waive", "excused", *crossing_options(self._state, self._step))
        return Hazard(" ".join(texts), options) if texts else None

    def _spent(self) -> Fraction:
        return self._spent_before + exact(self._payment.spent)

    def save(self) -> None:
        self._state.step_progress = StepProgress(
            to=self._step.target,
            paid=exact(self._payment.paid),
            spent=self._spent(),
            moved_on=single_int(self._moved_on),
            past=tuple(self._past),
        )

    def finish(self) -> None:
        state, step = self._state, self._step
        state.forget_progress()
        state.enter_cover = self._cover
        cross_side(state, step, step.target)
        if state.live:
            self._note_entry()
        if any_(state.lost):
            if is_ship(step.using):
                state.get_found("A coast", state.travel_map.in_sight_of_land(state.at))
            else:
                state.get_found("A path", state.travel_map.has_path(state.at))

    def _note_entry(self) -> None:
        state, there = self._state, self._step.there
        place = f"{state.travel_map.hex_map.hex_number(state.at)} ({there.terrain.name.lower()})"
        cost, left = state.cost_text(self._spent()), state.cost_text(state.day_budget().left)
        secret = f"{self.why}." if there.feature and there.feature.cost else ""
        about = state.using.name if state.using else ""
        state.dice.note(f"Entered {place} for {cost}; {left} left.", secret, kind="step", about=about)
