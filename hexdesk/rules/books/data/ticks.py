"""The `every` rules, which fire each time that so much of the day has been spent."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from hexdesk.model.rulebook_data import Rule
from hexdesk.rules.books.data.day import count_up
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both
from hexdesk.rules.books.data.procedures import carry_out, subjects_of
from hexdesk.rules.books.data.terms import LARGEST, read_term
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.trial_arithmetic import (
    SLACK,
    PerTrial,
    TrialMask,
    any_,
    any_of,
    maximum,
    minimum,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState


MAX_TICKS = 48  # of one `every` rule in a day
_MIN_INTERVAL = Fraction(1, 1000)


class NextTick(NamedTuple):
    """When an `every` rule next falls due, with the values that this was worked out from."""

    until: PerTrial  # still to be spent
    is_due: TrialMask
    ticks: PerTrial
    spent: PerTrial


def _next_tick(state: DataState, rule: Rule) -> NextTick:
    """It is asked for many times a round, so it is kept while nothing changes."""
    ticks, spent, known = state.today.ticks.get(rule.id, 0), state.today.spent, state.next_ticks.get(rule.id)
    if known and known.ticks is ticks and known.spent is spent:
        return known
    interval = maximum(Facts(state).term(str(rule.every)), state.number(_MIN_INTERVAL))
    until = (ticks + 1) * interval - spent
    if any_(is_done := ticks >= MAX_TICKS):
        until = where(is_done, LARGEST, until)
    is_due = until <= SLACK
    tick = NextTick(until, is_due if any_(is_due) else False, ticks, spent)
    if not read_term(str(rule.every)).name:
        state.next_ticks[rule.id] = tick
    return tick


def ticks_due(state: DataState) -> TrialMask:
    return any_of([_next_tick(state, rule).is_due for rule in state.book.rules.get("every", ())])


def up_to_next_tick(state: DataState, amount: PerTrial) -> PerTrial:
    for rule in state.book.rules.get("every", ()):
        amount = minimum(amount, maximum(_next_tick(state, rule).until, 0))
    return amount


def fire_ticks(
    state: DataState, mask: TrialMask, step: Step | None, doing: str, arrives: bool = False
) -> None:
    """Fires each `every` rule that is due, once."""
    for rule in state.book.rules.get("every", ()):
        if any_(due := both(mask, _next_tick(state, rule).is_due)):
            count_up(state.today.ticks, rule.id, due)
            subjects = subjects_of(Facts(state, step, doing), rule, due, state.present)
            carry_out(state, rule, subjects, step, doing, arrives=arrives)


def catch_up(state: DataState, mask: TrialMask, step: Step | None, doing: str) -> None:
    """Fires the `every` rules until none is due. A step, if there is one, has been paid for."""
    while any_(due := both(mask, ticks_due(state))):
        fire_ticks(state, due, step, doing, arrives=True)
