"""The tasks of entering a hex and of doing an action, and the stages that every task begins with."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.rulebook_data import Action
from hexdesk.numbers import percent_text
from hexdesk.rules.books.data.day import exact
from hexdesk.rules.books.data.effects import Firing, Subjects
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.prices import step_cost
from hexdesk.rules.books.data.procedures import (
    carry_out,
    catch_up,
    fire_rules,
    fire_ticks,
    is_allowed,
    subjects_of,
    ticks_due,
    up_to_next_tick,
)
from hexdesk.rules.books.data.refusals import refusal_text, waits_for_tomorrow
from hexdesk.rules.books.data.sections import ActionProgress, StepProgress
from hexdesk.rules.core.changing_transport import change_transport, cross_side, crossing_options
from hexdesk.rules.core.custom_features import entry_checks, feature_name, roll_and_stop_on_failure
from hexdesk.rules.core.scale import checks_due
from hexdesk.rules.core.steps import Price, Step, is_ship
from hexdesk.rules.core.task import Hazard, SingleRound, Stage, Task
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    PerTrial,
    TrialMask,
    any_,
    any_of,
    maximum,
    minimum,
    not_,
    single,
    single_int,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_MOST_ENTRIES = 50  # that the `enter` rules fire for in one hex of a coarse map


class WhenDue(NamedTuple):
    """A stage whose progress is kept elsewhere."""

    pending: Callable[[], TrialMask]
    advance: Callable[[TrialMask], None]


def first_stages(
    state: DataState, step: Step | None, doing: str, is_unpaid: Callable[[], TrialMask] = lambda: True
) -> list[Stage]:
    """The rules that have fallen due since the last round: the dawn's, and those for time spent."""
    stages: list[Stage] = []
    if "dawn" in state.book.rules:
        stages.append(WhenDue(lambda: state.is_due("dawn"), state.begin_day))
    if "every" in state.book.rules:
        fire = partial(fire_ticks, state, step=step, doing=doing)
        stages.append(WhenDue(lambda: both(is_unpaid(), ticks_due(state)), fire))
    return stages


class _Payment:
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
        is_done = both(mask, amount >= owed - SLACK)
        self.paid = where(is_done, 1, self.paid + amount / maximum(cost, state.number(SLACK)))
        fire_ticks(state, both(mask, not_(is_done)), self._step, self._doing)


class _PayingTask(Task):
    """A task with a cost. It has to rest only once no earlier stage has anything to do."""

    def __init__(
        self, place: Hex, why: str, first: list[Stage], payment: _Payment, rest: list[Stage]
    ) -> None:
        super().__init__(place, why, [*first, *rest])
        self._first, self._payment = first, payment

    def _is_held_up(self) -> TrialMask:
        return both(self._payment.pending(), self._payment.cannot_pay())

    def must_rest(self) -> TrialMask:
        is_held_up = self._is_held_up()
        if not any_(is_held_up):
            return is_held_up
        return both(is_held_up, not_(any_of(stage.pending() for stage in self._first)))


class EnterHexTask(_PayingTask):
    """The task of entering a neighbouring hex.

    Its stages, in order: standing orders, the `move` rules, a cliff, the cost, rapids, and arriving.
    """

    def __init__(self, state: DataState, step: Step) -> None:
        self._state, self._step = state, step
        change_transport(state, step.leaving)
        saved = state.step_progress
        saved = saved if saved and saved.to == step.target else StepProgress(to=step.target)
        self._moved_on: PerTrial = saved.moved_on
        self._past: dict[Literal["cliff", "rapids"], TrialMask] = dict.fromkeys(saved.past, True)
        self._ordered: dict[str, int] = {}
        self._entries, self._cover = checks_due(state.enter_cover, state.scale.ratio)
        payment = _Payment(
            state, step, "move", lambda facts: step_cost(facts, step), state.number(saved.paid)
        )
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

    def _reason(self) -> str:
        price = self._state.price(self._step)
        orders = (title if count == 1 else f"{title} ×{count}" for title, count in self._ordered.items())
        return "; ".join([price.why if isinstance(price, Price) else price.what, *orders])

    def _pay(self, mask: TrialMask) -> None:
        state = self._state
        if not state.in_trials:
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
            self._ordered[title] = self._ordered.get(title, 0) + 1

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
        for _ in range(min(self._entries, _MOST_ENTRIES)):
            fire_rules(state, "enter", mask, step)
        catch_up(state, mask, step, "move")
        if checks := entry_checks(state, step):
            roll_and_stop_on_failure(state, checks, mask)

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

    def save(self) -> None:
        self._state.step_progress = StepProgress(
            to=self._step.target,
            paid=exact(self._payment.paid),
            moved_on=single_int(self._moved_on),
            past=tuple(self._past),
        )

    def finish(self) -> None:
        state, step = self._state, self._step
        price = state.price(step) if state.live else None
        state.forget_progress()
        state.enter_cover = self._cover
        cross_side(state, step, step.target)
        if isinstance(price, Price):
            self._note_entry(price)
        if any_(state.lost):
            if is_ship(step.using):
                state.get_found("A coast", state.travel_map.in_sight_of_land(state.at))
            else:
                state.get_found("A path", state.travel_map.has_path(state.at))

    def _note_entry(self, price: Price) -> None:
        state, there = self._state, self._step.there
        place = f"{state.travel_map.hex_map.hex_number(state.at)} ({there.terrain.name.lower()})"
        cost, left = state.cost_text(price.cost), state.cost_text(state.day_budget().left)
        secret = f"{price.why}." if there.feature and there.feature.cost else ""
        about = state.using.name if state.using else ""
        state.dice.note(f"Entered {place} for {cost}; {left} left.", secret, kind="step", about=about)


class ActionTask(_PayingTask):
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
        payment = _Payment(state, None, action.id, lambda now: action_cost(now, action), state.number(paid))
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
    carry_out(Firing(state, action, None, action.id), subjects)
