"""Getting lost, and finding the way again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.rules.checks import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    Check,
    Modifier,
    skill_order,
)
from hexdesk.rules.passage import Step, is_ship
from hexdesk.rules.pf2e.records import Attempt, Tries, options_of
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Mask, either, no, pick, single_int

if TYPE_CHECKING:
    from hexdesk.rules.pf2e.walkers import Walkers

WAYS_BACK = {"sense-direction": "Sense Direction", "vantage": "Vantage point", "landmark": "Landmark"}


def guide(march: Walkers, aboard: bool = False) -> int:
    """The member who rolls Survival for the party."""
    role = "pilot" if aboard and "pilot" in march.party.roles else "guide"
    return march.holder(role, lambda member: march.stats[member].survival)


def on_path(march: Walkers, step: Step) -> bool:
    """Whether the step follows a path or a coast, so that it cannot get the party lost."""
    if is_ship(step.using):
        return march.land.in_sight_of_land(step.target)
    return bool(step.side.path) or is_ship(step.leaving)


def survival_check(march: Walkers, step: Step, *modifiers: Modifier) -> Check:
    member = guide(march, is_ship(step.using))
    check = march.check("survival", member, "Survival", march.costs_of(step.there).survival_dc, *modifiers)
    return replace(check, secret="wholly", lost_at=FAILURE)


class Bearings:
    """The stage in which the guide rolls Survival.

    It is due before the day's first step off a path, and before each step into thick terrain.
    """

    def __init__(self, march: Walkers, step: Step, saved: Attempt) -> None:
        self._march, self._step = march, step
        self._thick = march.costs_of(step.there).thick
        self._checked: Mask = saved.checked

    def pending(self) -> Mask:
        return either([self._march.checked_on != self._march.day, self._thick and no(self._checked)])

    def advance(self, mask: Mask) -> None:
        march = self._march
        (result,) = march.table.roll((survival_check(march, self._step, *self._aid(mask)), mask))
        march.checked_on = pick(mask, march.day, march.checked_on)
        self._checked = self._checked | (mask & (result.degree >= SUCCESS))
        if march.live and result.degree < SUCCESS:
            march.get_lost(march.at)

    def _aid(self, mask: Mask) -> list[Modifier]:
        """Rolls the helper's Aid, if there is a helper, and returns its modifier."""
        march, rules = self._march, self._march.settings.lost
        helper = march.named(march.party.roles.get("helper"))
        if helper is None or helper == guide(march, is_ship(self._step.using)):
            return []
        ((degree, _),) = march.table.roll((march.check("aid", helper, "Survival (Aid)", rules.aid_dc), mask))
        best = {"master": rules.master_aid, "legendary": rules.legendary_aid}
        critical = best.get(march.stats[helper].ranks.survival, rules.critical_aid)
        bonus = pick(degree == SUCCESS, rules.aid, 0)
        bonus = pick(degree == CRITICAL_SUCCESS, critical, bonus)
        bonus = pick(degree == CRITICAL_FAILURE, rules.botched_aid, bonus)
        return [(f"{march.members[helper].name}’s Aid", bonus)]

    def with_progress(self, attempt: Attempt) -> Attempt:
        return replace(attempt, checked=self._checked)


def ways_tried(march: Walkers) -> tuple[str, ...]:
    """The ways back already tried in this hex today."""
    tries = march.tries
    return tries.ways if tries and (tries.at, tries.day) == (march.at, single_int(march.day)) else ()


def way_back_task(march: Walkers, step: Step) -> Task:
    """The task in which a lost party tries one of the `WAYS_BACK`."""
    way, rules = step.do, march.settings.lost
    if not march.believed:
        raise Refused("The party is not lost.")
    if way in ways_tried(march):
        raise Refused(f"{WAYS_BACK[way]} has been tried in this hex today. Move on, or wait for tomorrow.")
    if way == "landmark":
        known = ("a known landmark", options_of(step).bonus)
        checks = [
            march.check("lore", member, skill, rules.way_back_dc, known)
            for member in march.active
            for skill in ("Nature", "Lore")
        ]
        check = max(checks, key=lambda each: skill_order(each.base))
    else:
        lacks_compass = way == "sense-direction" and not march.party.compass
        compass = ("no compass", rules.no_compass if lacks_compass else 0)
        skill = f"Survival ({WAYS_BACK[way]})"
        check = march.check("survival", guide(march, is_ship(march.using)), skill, rules.way_back_dc, compass)

    def attempt(mask: Mask) -> None:
        (result,) = march.table.roll((replace(check, secret="wholly"), mask))
        march.tries = Tries(at=march.at, day=single_int(march.day), ways=(*ways_tried(march), way))
        if result.degree >= SUCCESS:
            march.get_found(WAYS_BACK[way])
        else:
            march.interruption = "The party is still lost."

    return Task(march.at, WAYS_BACK[way], [Once(attempt)])
