"""Getting lost, and finding the way again."""

from typing import Any

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.rules.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Check, Modifier
from hexdesk.rules.passage import Step, is_ship
from hexdesk.rules.pf2e.records import Attempt, Tries
from hexdesk.rules.pf2e.walkers import Walkers
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Each, Mask, either, no, pick

WAYS_BACK = {"sense-direction": "Sense Direction", "vantage": "Vantage point", "landmark": "Landmark"}


def guide(march: Walkers, aboard: bool = False) -> int:
    role = "pilot" if aboard and "pilot" in march.party.roles else "guide"
    return march.holder(role, lambda member: march.sheets[member].survival)


def on_path(march: Walkers, step: Step) -> bool:
    if is_ship(step.using):
        return march.land.in_sight_of_land(step.target)
    return bool(step.side.path) or is_ship(step.leaving)


def survival_check(march: Walkers, step: Step, *modifiers: Modifier) -> Check:
    member = guide(march, is_ship(step.using))
    check = march.check("survival", member, "Survival", march.going(step.there).survival_dc, *modifiers)
    return replace(check, secret="wholly", lost_at=FAILURE)


class Bearings:
    """The guide's check: before the day's first step off a path, and each step into thick country."""

    def __init__(self, march: Walkers, step: Step, saved: Attempt) -> None:
        self._march, self._step = march, step
        self._thick = march.going(step.there).thick
        self._checked: Mask = saved.checked

    def pending(self) -> Mask:
        return either([self._march.checked_on != self._march.day, self._thick and no(self._checked)])

    def advance(self, go: Mask) -> None:
        march = self._march
        (result,) = march.table.roll((survival_check(march, self._step, *self._aid(go)), go))
        march.checked_on = pick(go, march.day, march.checked_on)
        self._checked = self._checked | (go & (result.degree >= SUCCESS))
        if march.live and result.degree < SUCCESS:
            march.get_lost(march.at)

    def _aid(self, go: Mask) -> list[Modifier]:
        march, rules = self._march, self._march.settings.lost
        helper = march.named(march.party.roles.get("helper"))
        if helper is None or helper == guide(march, is_ship(self._step.using)):
            return []
        ((degree, _),) = march.table.roll((march.check("aid", helper, "Survival (Aid)", rules.aid_dc), go))
        best = {"master": rules.master_aid, "legendary": rules.legendary_aid}
        critical = best.get(march.sheets[helper].ranks.survival, rules.critical_aid)
        bonus: Each = pick(degree == CRITICAL_SUCCESS, critical, pick(degree == SUCCESS, rules.aid, 0))
        return [
            (
                f"{march.members[helper].name}’s Aid",
                pick(degree == CRITICAL_FAILURE, rules.botched_aid, bonus),
            )
        ]

    def saved(self) -> dict[str, Any]:
        return {"checked": self._checked}


def ways_tried(march: Walkers) -> tuple[str, ...]:
    tries = march.tries
    return tries.ways if tries and (tries.at, tries.day) == (march.at, march.day) else ()


def find_the_way(march: Walkers, step: Step) -> Task:
    way, rules = step.do, march.settings.lost
    if not march.believed:
        raise Refused("The party is not lost.")
    if way in ways_tried(march):
        raise Refused(f"{WAYS_BACK[way]} has been tried in this hex today. Move on, or wait for tomorrow.")
    if way == "landmark":
        known = ("a known landmark", step.choices.bonus)
        checks = [
            march.check("lore", i, s, rules.way_back_dc, known)
            for i in march.active
            for s in ("Nature", "Lore")
        ]
        check = max(checks, key=lambda each: -999 if each.base is None else each.base)
    else:
        compass = ("no compass", rules.no_compass * (way == "sense-direction" and not march.party.compass))
        skill = f"Survival ({WAYS_BACK[way]})"
        check = march.check("survival", guide(march, is_ship(march.using)), skill, rules.way_back_dc, compass)

    def attempt(go: Mask) -> None:
        (result,) = march.table.roll((replace(check, secret="wholly"), go))
        march.tries = Tries(at=march.at, day=march.day, ways=(*ways_tried(march), way))
        if result.degree >= SUCCESS:
            march.get_found(WAYS_BACK[way])
        else:
            march.interruption = "The party is still lost."

    return Task(march.at, WAYS_BACK[way], [Once(attempt)])
