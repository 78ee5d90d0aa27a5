"""Climbing into a mountain hex, a round at a time."""

from typing import Any

from msgspec.structs import replace

from hexdesk.rules.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, Check, Modifier
from hexdesk.rules.passage import Step
from hexdesk.rules.pf2e.dice import D20, better_bonus
from hexdesk.rules.pf2e.records import Attempt, Sheet
from hexdesk.rules.pf2e.walkers import Walkers
from hexdesk.rules.task import Hazard
from hexdesk.rules.trials import Each, Mask, count, either, no, pick, some

_EXPERTS = ("expert", "master", "legendary")
_MOST_FROM_STRENGTH = 5  # an untrained modifier above this counts level too


def climb_check(march: Walkers, member: int, dc: int) -> Check:
    """With Follow the Expert as its first modifier."""
    leader = march.named(march.party.follow)
    rank = "" if leader is None or leader == member else march.sheets[leader].ranks.athletics
    follow: Modifier = (f"following {march.party.follow}", getattr(march.settings.mountains, rank, 0))
    sheet = march.sheets[member]
    level = _uncounted_level(sheet) if rank in _EXPERTS and sheet.ranks.athletics == "untrained" else 0
    return march.check("climb", member, "Athletics (Climb)", dc, follow, ("level, by following", level))


def _uncounted_level(sheet: Sheet) -> int:
    """How much of an untrained member's level is not in their Athletics already."""
    counted = sheet.untrained_level
    if counted is None:
        counted = _improvised_level(sheet.level) if (sheet.athletics or 0) > _MOST_FROM_STRENGTH else 0
    return max(0, sheet.level - counted)


def _improvised_level(level: int) -> int:
    """What Untrained Improvisation adds to an untrained skill."""
    if level >= 7:
        return level
    return level - 1 if level >= 5 else max(0, level - 2)


def unsaved_by_kit(march: Walkers, falling: dict[int, Mask]) -> dict[int, Mask]:
    """Those who still fall once their climbing kits have had their flat check."""
    flat = D20(march.settings.mountains.kit_dc, critical_margin=99)
    roped = [member for member, mask in falling.items() if march.sheets[member].climbing_kit and some(mask)]
    checks = [(Check("flat", march.members[i].name, "Climbing kit", flat, 0), falling[i]) for i in roped]
    caught = dict(zip(roped, march.table.roll(*checks), strict=True)) if roped else {}
    still = {i: mask & (caught[i].amount < flat.dc) if i in caught else mask for i, mask in falling.items()}
    return {member: mask for member, mask in still.items() if some(mask)}


def experts(march: Walkers) -> list[int]:
    return [index for index in march.active if march.sheets[index].ranks.athletics in _EXPERTS]


def expert_advice(march: Walkers) -> str:
    best = max(
        experts(march), key=lambda index: _EXPERTS.index(march.sheets[index].ranks.athletics), default=None
    )
    if best is None or len(march.active) == 1 or march.members[best].name == march.party.follow:
        return ""
    bonus = getattr(march.settings.mountains, march.sheets[best].ranks.athletics)
    return f"Following {march.members[best].name} would give the others +{bonus}."


class Mountain:
    def __init__(self, march: Walkers, step: Step, saved: Attempt) -> None:
        self._march, self._using = march, step.using
        self._rules = march.settings.mountains
        self._ahead = march.going(step.there)
        self._by_rounds = march.settings.climb == "six-rounds"
        names = {member: march.members[member].name for member in march.taking_part(step.choices)}
        self._checks = {member: climb_check(march, member, self._ahead.climb_dc) for member in names}
        self._successes: dict[int, Each] = {i: saved.successes.get(name, 0) for i, name in names.items()}
        self._lifting: dict[int, Mask] = {i: name in saved.lifting for i, name in names.items()}
        self._rounds: Each = saved.rounds
        self._take_stock()

    def _take_stock(self) -> None:
        self._climbing = {
            member: (self._rounds if self._by_rounds else done) < self._rules.successes
            for member, done in self._successes.items()
        }
        self._pending = either(self._climbing.values())

    def pending(self) -> Mask:
        return self._pending

    def advance(self, go: Mask) -> None:
        march = self._march
        rolling = {member: go & climbing for member, climbing in self._climbing.items()}
        results = march.table.roll(*((self._check(member), mask) for member, mask in rolling.items()))
        failing, falling = [], {}
        for (member, rolled), (degree, _) in zip(rolling.items(), results, strict=True):
            self._successes[member] = self._successes[member] + count(rolled & (degree >= SUCCESS))
            self._lifting[member] = (self._lifting[member] & no(go)) | (rolled & (degree == CRITICAL_SUCCESS))
            failing.append(rolled & (degree < SUCCESS))
            falling[member] = rolled & (degree == CRITICAL_FAILURE)
        self._rounds = self._rounds + count(go)
        self._take_stock()
        if some(failed := either(failing)):
            march.pay(self._using, self._rules.mp_lost, failed)
            march.table.note(f"The party loses {self._rules.mp_lost} MP on the climb.")
            for member, falls in unsaved_by_kit(march, falling).items():
                march.fall(member, self._ahead.fall_feet, falls)

    def _check(self, member: int) -> Check:
        check = self._checks[member]
        lifted = either([lifting for other, lifting in self._lifting.items() if other != member])
        if not some(lifted):
            return check
        follow, ally = better_bonus(
            check.modifiers[0], ("an ally’s critical success", self._rules.ally_bonus)
        )
        follow = follow[0], check.modifiers[0][1] and pick(lifted, follow[1], check.modifiers[0][1])
        return replace(check, modifiers=(follow, (ally[0], pick(lifted, ally[1], 0)), *check.modifiers[1:]))

    def hazard(self) -> Hazard:
        needed = self._rules.successes
        task = f"{needed} rounds" if self._by_rounds else f"{needed} successes each"
        so_far = ", ".join(f"{self._march.members[i].name} {n}" for i, n in self._successes.items())
        text = f"A climb: {task} at DC {self._ahead.climb_dc}." + (
            f" So far: {so_far}." if self._rounds and so_far else ""
        )
        return Hazard(text, ("waive", "excused"), expert_advice(self._march), bool(experts(self._march)))

    def saved(self) -> dict[str, Any]:
        successes, lifting = self._march.by_name(self._successes), self._march.names(self._lifting)
        return {"successes": successes, "lifting": lifting, "rounds": self._rounds}
