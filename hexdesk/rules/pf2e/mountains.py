"""Climbing into a mountain hex, a round at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.rules.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, Check, Modifier
from hexdesk.rules.passage import Step
from hexdesk.rules.pf2e.dice import D20, better_bonus
from hexdesk.rules.pf2e.records import Attempt, Sheet
from hexdesk.rules.task import Hazard
from hexdesk.rules.trials import Each, Mask, count, either, no, pick, some

if TYPE_CHECKING:
    from hexdesk.rules.pf2e.walkers import Walkers

_EXPERTS = ("expert", "master", "legendary")
_MOST_FROM_STRENGTH = 5  # an untrained modifier above this counts level too


def climb_check(march: Walkers, member: int, dc: int) -> Check:
    """A member's Climb check. Its first modifier is always Follow the Expert."""
    leader = march.named(march.party.follow)
    rank = "" if leader is None or leader == member else march.stats[leader].ranks.athletics
    follow: Modifier = (f"following {march.party.follow}", getattr(march.settings.mountains, rank, 0))
    stats = march.stats[member]
    level = _uncounted_level(stats) if rank in _EXPERTS and stats.ranks.athletics == "untrained" else 0
    return march.check("climb", member, "Athletics (Climb)", dc, follow, ("level, by following", level))


def _uncounted_level(stats: Sheet) -> int:
    """How much of an untrained member's level is not in their Athletics already."""
    counted = stats.untrained_level
    if counted is None:
        counted = _improvised_level(stats.level) if (stats.athletics or 0) > _MOST_FROM_STRENGTH else 0
    return max(0, stats.level - counted)


def _improvised_level(level: int) -> int:
    """What Untrained Improvisation adds to an untrained skill."""
    if level >= 7:
        return level
    return level - 1 if level >= 5 else max(0, level - 2)


def roll_climbing_kits(march: Walkers, falling: dict[int, Mask]) -> dict[int, Mask]:
    """Rolls the flat check for each falling member's climbing kit, and returns who still falls."""
    flat = D20(march.settings.mountains.kit_dc, critical_margin=99)
    roped = [member for member, mask in falling.items() if march.stats[member].climbing_kit and some(mask)]
    checks = [(Check("flat", march.members[i].name, "Climbing kit", flat, 0), falling[i]) for i in roped]
    caught = dict(zip(roped, march.table.roll(*checks), strict=True)) if roped else {}
    still_falling = dict(falling)
    for member, result in caught.items():
        still_falling[member] = falling[member] & (result.amount < flat.dc)
    return {member: mask for member, mask in still_falling.items() if some(mask)}


def experts(march: Walkers) -> list[int]:
    """The members whom others can follow on a climb."""
    return [index for index in march.active if march.stats[index].ranks.athletics in _EXPERTS]


def expert_advice(march: Walkers) -> str:
    """A hint to follow the best climber, or nothing if the party already does or cannot."""
    best = max(
        experts(march), key=lambda index: _EXPERTS.index(march.stats[index].ranks.athletics), default=None
    )
    if best is None or len(march.active) == 1 or march.members[best].name == march.party.follow:
        return ""
    bonus = getattr(march.settings.mountains, march.stats[best].ranks.athletics)
    return f"Following {march.members[best].name} would give the others +{bonus}."


class Mountain:
    """The stage in which each member climbs into a mountain hex."""

    def __init__(self, march: Walkers, step: Step, saved: Attempt) -> None:
        self._march, self._using = march, step.using
        self._rules = march.settings.mountains
        self._costs = march.costs_of(step.there)
        self._by_rounds = march.settings.climb == "six-rounds"
        names = {member: march.members[member].name for member in march.taking_part(step.choices)}
        self._checks = {member: climb_check(march, member, self._costs.climb_dc) for member in names}
        self._successes: dict[int, Each] = {i: saved.successes.get(name, 0) for i, name in names.items()}
        # Who critically succeeded in the last round, which gives the others a bonus.
        self._lifting: dict[int, Mask] = {i: name in saved.lifting for i, name in names.items()}
        self._rounds: Each = saved.rounds
        self._update_climbing()

    def _update_climbing(self) -> None:
        self._climbing = {
            member: (self._rounds if self._by_rounds else done) < self._rules.successes
            for member, done in self._successes.items()
        }
        self._pending = either(self._climbing.values())

    def pending(self) -> Mask:
        return self._pending

    def advance(self, mask: Mask) -> None:
        march = self._march
        rolling = {member: mask & climbing for member, climbing in self._climbing.items()}
        results = march.table.roll(*((self._check(member), rolls) for member, rolls in rolling.items()))
        failing, falling = [], {}
        for (member, rolled), (degree, _) in zip(rolling.items(), results, strict=True):
            self._successes[member] = self._successes[member] + count(rolled & (degree >= SUCCESS))
            self._lifting[member] = (self._lifting[member] & no(mask)) | (
                rolled & (degree == CRITICAL_SUCCESS)
            )
            failing.append(rolled & (degree < SUCCESS))
            falling[member] = rolled & (degree == CRITICAL_FAILURE)
        self._rounds = self._rounds + count(mask)
        self._update_climbing()
        if some(failed := either(failing)):
            march.pay(self._using, self._rules.mp_lost, failed)
            march.table.note(f"The party loses {self._rules.mp_lost} MP on the climb.")
            for member, falls in roll_climbing_kits(march, falling).items():
                march.fall(member, self._costs.fall_feet, falls)

    def _check(self, member: int) -> Check:
        """The member's check for this round, with the bonus from an ally's critical success."""
        check = self._checks[member]
        lifted = either([lifting for other, lifting in self._lifting.items() if other != member])
        if not some(lifted):
            return check
        (follow_reason, follow), *others = check.modifiers
        (_, follow_if_lifted), (ally_reason, ally) = better_bonus(
            (follow_reason, follow), ("an ally’s critical success", self._rules.ally_bonus)
        )
        if follow:
            follow = pick(lifted, follow_if_lifted, follow)
        return replace(
            check, modifiers=((follow_reason, follow), (ally_reason, pick(lifted, ally, 0)), *others)
        )

    def hazard(self) -> Hazard:
        needed = self._rules.successes
        task = f"{needed} rounds" if self._by_rounds else f"{needed} successes each"
        so_far = ", ".join(f"{self._march.members[i].name} {n}" for i, n in self._successes.items())
        text = f"A climb: {task} at DC {self._costs.climb_dc}."
        if self._rounds and so_far:
            text += f" So far: {so_far}."
        return Hazard(text, ("waive", "excused"), expert_advice(self._march), bool(experts(self._march)))

    def with_progress(self, attempt: Attempt) -> Attempt:
        successes, lifting = self._march.by_name(self._successes), self._march.names(self._lifting)
        return replace(attempt, successes=successes, lifting=lifting, rounds=self._rounds)
