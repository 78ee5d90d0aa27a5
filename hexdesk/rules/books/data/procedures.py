"""Carries out rules and actions: their conditions, their rolls, and the effects that follow."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from hexdesk.model.encounters import Time
from hexdesk.model.rulebook_data import Effect, Procedure, Rule, RuleMoment
from hexdesk.rules.books.data.danger import danger_name
from hexdesk.rules.books.data.day import count_up
from hexdesk.rules.books.data.effects import Firing, counts_in_trials
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both
from hexdesk.rules.books.data.rolls import best_roller, make_rolls
from hexdesk.rules.books.data.subjects import Subjects, anyone, narrowed, satisfying
from hexdesk.rules.core.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, RollResult
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.trial_arithmetic import (
    PerTrial,
    TrialMask,
    any_,
    not_,
    to_array,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_HAZARDS = ("cliff", "rapids")


def subjects_of(facts: Facts, procedure: Procedure, mask: TrialMask, members: list[int]) -> Subjects:
    """For each of these members, the trials of `mask` in which the procedure's condition holds."""
    if isinstance(procedure, Rule) and procedure.once:
        mask = both(mask, facts.state.today.done.get(procedure.id, 0) < 1)
    return satisfying(dict.fromkeys(members, mask), facts, procedure.condition) if any_(mask) else {}


def is_allowed(facts: Facts, procedure: Procedure) -> TrialMask:
    return anyone(subjects_of(facts, procedure, True, facts.state.present))


def members_for(state: DataState, moment: RuleMoment, step: Step | None) -> list[int]:
    """Those whom a moment's rules concern."""
    return state.taking_part(step.options) if step and moment in _HAZARDS else state.present


def fire_rules(
    state: DataState, moment: RuleMoment, mask: TrialMask, step: Step | None = None, doing: str = "move"
) -> None:
    """Fires a moment's rules, in order."""
    for rule in state.book.rules.get(moment, ()):
        subjects = subjects_of(Facts(state, step, doing), rule, mask, members_for(state, moment, step))
        carry_out(state, rule, subjects, step, doing, moment in ("dusk", "camp"), arrives=moment == "enter")


def carry_out(
    state: DataState,
    procedure: Procedure,
    subjects: Subjects,
    step: Step | None,
    doing: str,
    at_night: bool = False,
    arrives: bool = False,
) -> None:
    """If the party `arrives` in this round, an encounter is from the tables of the step's target."""
    if not subjects:
        return
    danger: PerTrial = 0
    if procedure.id in state.book.encounter_checks:
        time: Time = "night" if at_night else "day"
        target = step.target if step and arrives else None
        danger = state.danger(target or state.at, time)
        danger = state.map_numbers.get((danger_name(time), target is not None), danger)
    for level in [danger] if isinstance(danger, int) else np.unique(to_array(danger)).tolist():
        firing = Firing(state, state.book.under_danger(procedure, level), step, doing, at_night)
        _fire(firing, narrowed(subjects, danger == level))


def _fire(firing: Firing, subjects: Subjects) -> None:
    """Counts the procedure as done, applies its own effects, and then rolls and applies the result's."""
    if not subjects:
        return
    state, procedure = firing.state, firing.procedure
    count_up(state.today.done, procedure.id, anyone(subjects))
    firing.apply(procedure.do, subjects)
    if not (roll := procedure.roll):
        return
    facts, rollers = firing.facts(), [member for member in subjects if member in state.active]
    if roll.who == "gm":
        _follow_one_roll(firing, facts, subjects)
    elif rollers and roll.who == "best":
        best = best_roller(facts, procedure, rollers)
        _follow_one_roll(firing, facts.of(best), subjects if procedure.each else {best: subjects[best]})
    elif rollers:
        results = make_rolls(procedure, [(facts.of(member), subjects[member]) for member in rollers])
        outcomes = [list(outcomes_of(facts, procedure, result)) for result in results]
        for alike in zip(*outcomes, strict=True):
            masks = (both(subjects[member], mask) for member, (_, mask) in zip(rollers, alike, strict=True))
            firing.apply(alike[0][0], {i: mask for i, mask in zip(rollers, masks, strict=True) if any_(mask)})


def _follow_one_roll(firing: Firing, roller: Facts, subjects: Subjects) -> None:
    (result,) = make_rolls(firing.procedure, [(roller, anyone(subjects))])
    for effects, mask in list(outcomes_of(roller, firing.procedure, result)):
        if any_(mask):
            firing.apply(effects, narrowed(subjects, mask))


def outcomes_of(
    facts: Facts, procedure: Procedure, result: RollResult
) -> Iterator[tuple[tuple[Effect, ...], TrialMask]]:
    """Each list of effects that a roll can lead to, with the trials in which this result does."""
    degree, total = result
    passed = degree >= SUCCESS
    for row in procedure.rows:
        if not facts.state.in_trials or any(map(counts_in_trials, row.do)):
            yield row.do, both(passed, facts.is_within(total, row.on))
    if procedure.rows:
        return
    for usual, critical, mask, is_critical in (
        (procedure.on_pass, procedure.critical_pass, passed, degree >= CRITICAL_SUCCESS),
        (procedure.on_fail, procedure.critical_fail, not_(passed), degree <= CRITICAL_FAILURE),
    ):
        if critical:
            yield critical, is_critical
            mask = both(mask, not_(is_critical))
        if usual:
            yield usual, mask
