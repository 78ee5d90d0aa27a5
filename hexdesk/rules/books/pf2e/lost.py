"""Getting lost, and finding the way again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.party import Move
from hexdesk.rules.books.pf2e.payment import PaymentStage
from hexdesk.rules.books.pf2e.records import EntryProgress, WaysBackTried, options_of
from hexdesk.rules.core.checks import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    Check,
    Modifier,
    skill_order,
)
from hexdesk.rules.core.steps import Step, is_ship
from hexdesk.rules.core.task import SingleRound, Task
from hexdesk.rules.core.trial_arithmetic import SLACK, TrialMask, any_of, not_, single_int, where

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState

WAYS_BACK = {"sense-direction": "Sense Direction", "vantage": "Vantage point", "landmark": "Landmark"}


def guide(state: Pf2eState, aboard: bool = False) -> int:
    """The member who rolls Survival for the party."""
    role = "pilot" if aboard and "pilot" in state.party.roles else "guide"
    return state.role_holder(role, lambda member: state.stats[member].survival)


def on_path(state: Pf2eState, step: Step) -> bool:
    """Whether the step follows a path or a coast, so that it cannot get the party lost."""
    if is_ship(step.using):
        return state.travel_map.in_sight_of_land(step.target)
    return bool(step.side.path) or is_ship(step.leaving)


def survival_check(state: Pf2eState, step: Step, *modifiers: Modifier) -> Check:
    member = guide(state, is_ship(step.using))
    check = state.check("survival", member, "Survival", state.costs_of(step.there).survival_dc, *modifiers)
    return replace(check, secret="wholly", lost_at=FAILURE, any_pass_will_do=True)


class SurvivalStage:
    """The stage in which the guide rolls Survival.

    It is due before the day's first step off a path, and before each step into thick terrain. At another
    scale than the rulebook's, each check in thick terrain covers one of the rulebook's hexes.
    """

    def __init__(self, state: Pf2eState, step: Step, saved: EntryProgress, payment: PaymentStage) -> None:
        self._state, self._step, self._payment = state, step, payment
        self._thick = state.costs_of(step.there).thick
        self._checked: TrialMask = saved.checked

    def pending(self) -> TrialMask:
        state = self._state
        due = any_of([state.checked_on != state.day, self._thick and self._not_covered()])
        return due & self._payment.pending() & not_(state.lost)

    def _not_covered(self) -> TrialMask:
        scale, cover = self._state.scale, self._state.survival_cover
        if scale.is_usual:
            return not_(self._checked)
        # A coarse hex is paid for in parts, each as long as the cover lasts.
        return cover <= SLACK if scale.is_coarse else cover < scale.factor - SLACK

    def advance(self, mask: TrialMask) -> None:
        state = self._state
        (result,) = state.dice.roll((survival_check(state, self._step, *self._aid(mask)), mask))
        state.checked_on = where(mask, state.day, state.checked_on)
        passed = mask & (result.degree >= SUCCESS)
        self._checked = self._checked | passed
        if self._thick and not state.scale.is_usual:  # the day's own check counts as the next one due
            cover = state.survival_cover
            state.survival_cover = where(passed & (cover < 1 - SLACK), cover + 1, cover)
        state.get_lost(state.at, mask & not_(passed))

    def _aid(self, mask: TrialMask) -> list[Modifier]:
        """Rolls the helper's Aid, if there is a helper, and returns its modifier."""
        state, rules = self._state, self._state.settings.lost
        helper = state.member_named(state.party.roles.get("helper"))
        if helper is None or helper == guide(state, is_ship(self._step.using)):
            return []
        ((degree, _),) = state.dice.roll((state.check("aid", helper, "Survival (Aid)", rules.aid_dc), mask))
        best = {"master": rules.master_aid, "legendary": rules.legendary_aid}
        critical = best.get(state.stats[helper].ranks.survival, rules.critical_aid)
        bonus = where(degree == SUCCESS, rules.aid, 0)
        bonus = where(degree == CRITICAL_SUCCESS, critical, bonus)
        bonus = where(degree == CRITICAL_FAILURE, rules.botched_aid, bonus)
        return [(f"{state.members[helper].name}’s Aid", bonus)]

    def with_progress(self, attempt: EntryProgress) -> EntryProgress:
        return replace(attempt, checked=self._checked)


def ways_tried(state: Pf2eState) -> tuple[str, ...]:
    """The ways back already tried today, less than one of the rulebook's hexes from here."""
    tries = state.tries
    if not (tries and state.live) or tries.day != single_int(state.day):
        return ()
    return tries.ways if state.travel_map.layout.distance(tries.at, state.at) * state.scale.ratio < 1 else ()


def ways_worth_trying(state: Pf2eState) -> list[Move]:
    """The ways back that are left today. One whose skill the sheets lack is a last resort."""
    on_sheets = [way for way in WAYS_BACK if _way_back_check(state, way, 0).base is not None]
    return [Move(do=way) for way in on_sheets or WAYS_BACK if way not in ways_tried(state)]


def _way_back_check(state: Pf2eState, way: str, bonus: int) -> Check:
    rules = state.settings.lost
    if way == "landmark":
        checks = [
            state.check("lore", member, skill, rules.way_back_dc, ("a known landmark", bonus))
            for member in state.active
            for skill in ("Nature", "Lore")
        ]
        return max(checks, key=lambda each: skill_order(each.base))
    lacks_compass = way == "sense-direction" and not state.party.compass
    compass = ("no compass", rules.no_compass if lacks_compass else 0)
    skill = f"Survival ({WAYS_BACK[way]})"
    return state.check("survival", guide(state, is_ship(state.using)), skill, rules.way_back_dc, compass)


def way_back_task(state: Pf2eState, step: Step) -> Task:
    """The task in which a lost party tries one of the `WAYS_BACK`."""
    way = step.do
    if state.live and not state.lost:
        raise Refused("The party is not lost.")
    if way in ways_tried(state):
        place = "in this hex" if state.scale.ratio >= 1 else "near here"
        raise Refused(f"{WAYS_BACK[way]} has been tried {place} today. Move on, or wait for tomorrow.")
    check = replace(_way_back_check(state, way, options_of(step).bonus), secret="wholly")

    def attempt(mask: TrialMask) -> None:
        (result,) = state.dice.roll((check, mask))
        state.get_found(WAYS_BACK[way], mask & (result.degree >= SUCCESS))
        if state.live:
            tried = ways_tried(state)
            first_at = state.tries.at if state.tries and tried else state.at
            state.tries = WaysBackTried(at=first_at, day=single_int(state.day), ways=(*tried, way))
            if state.lost:
                state.interruption = "The party is still lost."

    return Task(state.at, WAYS_BACK[way], [SingleRound(attempt)])
