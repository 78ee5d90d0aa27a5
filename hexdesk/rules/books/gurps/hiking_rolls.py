"""The day's Hiking rolls, and forced marches."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.numbers import count_text
from hexdesk.rules.books.gurps.records import options_of
from hexdesk.rules.core.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Check
from hexdesk.rules.core.steps import Step, is_ship
from hexdesk.rules.core.task import SingleRound, Task
from hexdesk.rules.core.trial_arithmetic import TrialMask, any_, where

if TYPE_CHECKING:
    from hexdesk.rules.books.gurps.state import GurpsState


def hiking_checks(state: GurpsState) -> list[Check]:
    """One for each active member, or a single one where a good leader sets the pace."""
    checks = [
        replace(state.check("hiking", member, "Hiking"), best_case_degree=FAILURE) for member in state.active
    ]
    leader = state.role_holder("leader", lambda member: state.level(member, "leadership"))
    levels = [check.base for check in checks if check.base is not None]
    if (
        len(levels) == len(checks) > 1
        and (state.level(leader, "leadership") or 0) >= state.settings.pace.leadership
    ):
        average = sum(levels) // len(levels)
        return [
            replace(checks[0], who=state.members[leader].name, skill="Hiking (party’s average)", base=average)
        ]
    return checks


def roll_hiking(state: GurpsState, mask: TrialMask) -> None:
    results = state.dice.roll(*((check, mask) for check in hiking_checks(state)))
    for member, result in zip(state.active, cycle(results)):  # a leader's one roll counts for all
        state.hiked[member] = state.hiked[member] | (mask & (result.degree >= SUCCESS))
    state.hiking_rolled = state.hiking_rolled | mask
    state.clear_day_cache()


def roll_forced_march(state: GurpsState, percent: int, mask: TrialMask) -> None:
    rules = state.settings.forced_march
    checks = []
    for member in state.active:
        stats = state.stats[member]
        will = ("Will for HT", 0 if stats.will is None or stats.ht is None else stats.will - stats.ht)
        further = (f"{percent}% further", -percent // rules.percent_per_penalty)
        checks.append((state.check("effort", member, "Hiking (forced march)", will, further), mask))
    for member, (degree, _) in zip(state.active, state.dice.roll(*checks), strict=True):
        state.forced[member] = state.forced[member] | (mask & (degree >= SUCCESS))
        if any_(injured := mask & (degree == CRITICAL_FAILURE)):
            state.hurt(member, rules.hp, injured, "is hurt by the forced march")
        tired = mask & (degree != CRITICAL_FAILURE) & (degree != CRITICAL_SUCCESS)
        state.spend_fp(member, where(tired, rules.fp, 0))
        if state.live and tired:
            state.dice.note(f"{state.members[member].name} pays {rules.fp} FP.")
    state.force_rolled = state.force_rolled | mask
    state.percent = where(mask, percent, state.percent)
    state.clear_day_cache()
    if state.live:
        state.dice.note(f"Today’s march can last about {count_text(state.day_budget().full, 'hour')}.")


def forced_march_task(state: GurpsState, step: Step) -> Task:
    if is_ship(state.using):
        raise Refused("Nobody forces a march aboard a ship.")
    if state.force_rolled:
        raise Refused("The party has already tried a forced march today.")
    percent = options_of(step).percent
    if not percent:
        raise Refused("Say how many percent further the party means to go.")
    return Task(state.at, "Forced march", [SingleRound(lambda mask: roll_forced_march(state, percent, mask))])
