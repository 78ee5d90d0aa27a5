"""Getting lost, and finding the way again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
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
    return replace(check, secret="wholly", lost_at=FAILURE)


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
        return any_of([self._state.checked_on != self._state.day, self._thick and self._not_covered()])

    def _not_covered(self) -> TrialMask:
        scale, cover = self._state.scale, self._state.survival_cover
        if scale.is_usual:
            return not_(self._checked)
        # A coarse hex is paid for in parts, each as long as the cover lasts.
        too_little = cover <= SLACK if scale.is_coarse else cover < scale.factor - SLACK
        return too_little & self._payment.pending()

    def advance(self, mask: TrialMask) -> None:
        state = self._state
        (result,) = state.dice.roll((survival_check(state, self._step, *self._aid(mask)), mask))
        state.checked_on = where(mask, state.day, state.checked_on)
        passed = mask & (result.degree >= SUCCESS)
        self._checked = self._checked | passed
        if self._thick and not state.scale.is_usual:  # the day's own check counts as the next one due
            cover = state.survival_cover
            state.survival_cover = where(passed & (cover < 1 - SLACK), cover + 1, cover)
        if state.live and result.degree < SUCCESS:
            state.get_lost(state.at)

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
    if not tries or tries.day != single_int(state.day):
        return ()
    return tries.ways if state.travel_map.layout.distance(tries.at, state.at) * state.scale.ratio < 1 else ()


def way_back_task(state: Pf2eState, step: Step) -> Task:
    """The task in which a lost party tries one of the `WAYS_BACK`."""
    way, rules = step.do, state.settings.lost
    if not state.believed_at:
        raise Refused("The party is not lost.")
    if way in ways_tried(state):
        place = "in this hex" if state.scale.ratio >= 1 else "near here"
        raise Refused(f"{WAYS_BACK[way]} has been tried {place} today. Move on, or wait for tomorrow.")
    if way == "landmark":
        known = ("a known landmark", options_of(step).bonus)
        checks = [
            state.check("lore", member, skill, rules.way_back_dc, known)
            for member in state.active
            for skill in ("Nature", "Lore")
        ]
        check = max(checks, key=lambda each: skill_order(each.base))
    else:
        lacks_compass = way == "sense-direction" and not state.party.compass
        compass = ("no compass", rules.no_compass if lacks_compass else 0)
        skill = f"Survival ({WAYS_BACK[way]})"
        check = state.check("survival", guide(state, is_ship(state.using)), skill, rules.way_back_dc, compass)

    def attempt(mask: TrialMask) -> None:
        (result,) = state.dice.roll((replace(check, secret="wholly"), mask))
        tried = ways_tried(state)
        first_at = state.tries.at if state.tries and tried else state.at
        state.tries = WaysBackTried(at=first_at, day=single_int(state.day), ways=(*tried, way))
        if result.degree >= SUCCESS:
            state.get_found(WAYS_BACK[way])
        else:
            state.interruption = "The party is still lost."

    return Task(state.at, WAYS_BACK[way], [SingleRound(attempt)])
