"""Climbing into a mountain hex, a round at a time."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.numbers import count_text
from hexdesk.rules.books.pf2e.dice import D20, better_bonus
from hexdesk.rules.books.pf2e.records import CharacterStats, EntryProgress
from hexdesk.rules.core.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, Check, Modifier
from hexdesk.rules.core.scale import checks_due
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import GentlerRule, Hazard
from hexdesk.rules.core.trial_arithmetic import PerTrial, TrialMask, any_, any_of, as_count, not_, where

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState

_EXPERTS = ("expert", "master", "legendary")
_MAX_FROM_STRENGTH = 5  # an untrained modifier above this counts level too


def climb_check(state: Pf2eState, member: int, dc: int) -> Check:
    """A member's Climb check. Its first modifier is always Follow the Expert."""
    leader = state.member_named(state.party.follow)
    rank = "" if leader is None or leader == member else state.stats[leader].ranks.athletics
    follow: Modifier = (f"following {state.party.follow}", getattr(state.settings.mountains, rank, 0))
    stats = state.stats[member]
    level = _uncounted_level(stats) if rank in _EXPERTS and stats.ranks.athletics == "untrained" else 0
    return state.check("climb", member, "Athletics (Climb)", dc, follow, ("level, by following", level))


def _uncounted_level(stats: CharacterStats) -> int:
    """How much of an untrained member's level is not in their Athletics already."""
    counted = stats.untrained_level
    if counted is None:
        counted = _improvised_level(stats.level) if (stats.athletics or 0) > _MAX_FROM_STRENGTH else 0
    return max(0, stats.level - counted)


def _improvised_level(level: int) -> int:
    """What Untrained Improvisation adds to an untrained skill."""
    if level >= 7:
        return level
    return level - 1 if level >= 5 else max(0, level - 2)


def roll_climbing_kits(state: Pf2eState, falling: dict[int, TrialMask]) -> dict[int, TrialMask]:
    """Rolls the flat check for each falling member's climbing kit, and returns who still falls."""
    flat = D20(state.settings.mountains.kit_dc, critical_margin=99, adds_score=False)
    roped = [member for member, mask in falling.items() if state.stats[member].climbing_kit and any_(mask)]
    checks = [(Check("flat", state.members[i].name, "Climbing kit", flat, 0), falling[i]) for i in roped]
    caught = dict(zip(roped, state.dice.roll(*checks), strict=True)) if roped else {}
    still_falling = dict(falling)
    for member, result in caught.items():
        still_falling[member] = falling[member] & (result.amount < flat.dc)
    return {member: mask for member, mask in still_falling.items() if any_(mask)}


def experts(state: Pf2eState) -> list[int]:
    """The members whom others can follow on a climb."""
    return [index for index in state.active if state.stats[index].ranks.athletics in _EXPERTS]


def expert_advice(state: Pf2eState) -> str:
    """A hint to follow the best climber, or nothing if the party already does or cannot."""
    best = max(
        experts(state), key=lambda index: _EXPERTS.index(state.stats[index].ranks.athletics), default=None
    )
    if best is None or len(state.active) == 1 or state.members[best].name == state.party.follow:
        return ""
    bonus = getattr(state.settings.mountains, state.stats[best].ranks.athletics)
    return f"Following {state.members[best].name} would give the others +{bonus}."


def successes_due(state: Pf2eState) -> tuple[int, Fraction]:
    """The successes that the next mountain hex takes, and the party's `climb_cover` after it."""
    usual = state.settings.mountains.successes
    if state.scale.is_usual:
        return usual, state.climb_cover
    return checks_due(state.climb_cover, usual * state.scale.ratio)


class MountainStage:
    """The stage in which each member climbs into a mountain hex."""

    def __init__(self, state: Pf2eState, step: Step, saved: EntryProgress, needed: int) -> None:
        self._state, self._using, self._needed = state, step.using, needed
        self._rules = state.settings.mountains
        self._costs = state.costs_of(step.there)
        self._by_rounds = state.settings.climb == "six-rounds"
        names = {member: state.members[member].name for member in state.taking_part(step.options)}
        self._checks = {member: climb_check(state, member, self._costs.climb_dc) for member in names}
        self._successes: dict[int, PerTrial] = {i: saved.successes.get(name, 0) for i, name in names.items()}
        # Who critically succeeded in the last round, which gives the others a bonus.
        self._lifting: dict[int, TrialMask] = {i: name in saved.lifting for i, name in names.items()}
        self._rounds: PerTrial = saved.rounds
        self._update_climbing()

    def _update_climbing(self) -> None:
        self._climbing = {
            member: (self._rounds if self._by_rounds else done) < self._needed
            for member, done in self._successes.items()
        }
        self._pending = any_of(self._climbing.values())

    def pending(self) -> TrialMask:
        return self._pending

    def under_way(self) -> TrialMask:
        return self._rounds > 0

    def advance(self, mask: TrialMask) -> None:
        state = self._state
        rolling = {member: mask & climbing for member, climbing in self._climbing.items()}
        results = state.dice.roll(*((self._check(member), rolls) for member, rolls in rolling.items()))
        failing, falling = [], {}
        for (member, rolled), (degree, _) in zip(rolling.items(), results, strict=True):
            self._successes[member] = self._successes[member] + as_count(rolled & (degree >= SUCCESS))
            self._lifting[member] = (self._lifting[member] & not_(mask)) | (
                rolled & (degree == CRITICAL_SUCCESS)
            )
            failing.append(rolled & (degree < SUCCESS))
            falling[member] = rolled & (degree == CRITICAL_FAILURE)
        self._rounds = self._rounds + as_count(mask)
        self._update_climbing()
        if any_(failed := any_of(failing)):
            state.pay(self._using, self._rules.mp_lost, failed)
            state.dice.note(f"The party loses {self._rules.mp_lost} MP on the climb.")
            for member, falls in roll_climbing_kits(state, falling).items():
                state.fall(member, self._costs.fall_feet, falls)

    def _check(self, member: int) -> Check:
        """The member's check for this round, with the bonus from an ally's critical success."""
        check = self._checks[member]
        lifted = any_of([lifting for other, lifting in self._lifting.items() if other != member])
        if not any_(lifted):
            return check
        (follow_reason, follow), *others = check.modifiers
        (_, follow_if_lifted), (ally_reason, ally) = better_bonus(
            (follow_reason, follow), ("an ally’s critical success", self._rules.ally_bonus)
        )
        if follow:
            follow = where(lifted, follow_if_lifted, follow)
        return replace(
            check, modifiers=((follow_reason, follow), (ally_reason, where(lifted, ally, 0)), *others)
        )

    def hazard(self) -> Hazard:
        if self._by_rounds:
            task = count_text(self._needed, "round")
        else:
            task = f"{count_text(self._needed, 'success', 'successes')} each"
        so_far = ", ".join(f"{self._state.members[i].name} {n}" for i, n in self._successes.items())
        text = f"A climb: {task} at DC {self._costs.climb_dc}."
        if self._rounds and so_far:
            text += f" So far: {so_far}."
        return Hazard(
            text,
            ("waive", "excused"),
            expert_advice(self._state),
            bool(experts(self._state)),
            self._gentler_rule(),
        )

    def _gentler_rule(self) -> GentlerRule | None:
        if self._by_rounds:
            return None
        explanation = f"The climb ends after {count_text(self._needed, 'round')}, whatever is rolled."
        return GentlerRule("six rounds", explanation, replace(self._state.settings, climb="six-rounds"))

    def with_progress(self, attempt: EntryProgress) -> EntryProgress:
        successes, lifting = (
            self._state.counts_by_name(self._successes),
            self._state.names_where(self._lifting),
        )
        return replace(attempt, successes=successes, lifting=lifting, rounds=self._rounds)
