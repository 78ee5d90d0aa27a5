"""Passing a cliff, by climbing or by jumping."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.rules.books.pf2e.dice import D20, LongJump
from hexdesk.rules.books.pf2e.mountains import climb_check, expert_advice, experts, roll_climbing_kits
from hexdesk.rules.books.pf2e.records import EntryProgress, options_of
from hexdesk.rules.core.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Check
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import Hazard
from hexdesk.rules.core.trial_arithmetic import PerTrial, TrialMask, any_of, not_, where

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState


def landing_is_soft(state: Pf2eState, step: Step) -> bool:
    below = step.there if step.side.cliff and step.side.cliff.down else step.here
    return state.costs_of(below).soft or bool(step.side.river)


class CliffStage:
    """The stage in which each member passes a cliff."""

    def __init__(self, state: Pf2eState, step: Step, saved: EntryProgress) -> None:
        assert step.side.cliff
        self._state, self._cliff, self._options = state, step.side.cliff, options_of(step)
        self._rules = state.settings.cliffs
        self._dc = self._rules.dc if self._cliff.dc is None else self._cliff.dc
        best = max(self._rules.leap_up, self._rules.high_jump, self._rules.critical_high_jump)
        self._can_jump = self._cliff.down or self._cliff.feet <= best
        if self._options.cliff == "jump" and not self._can_jump:
            raise Refused(f"Nobody can jump up {self._cliff.feet} ft: the best High Jump clears {best} ft.")
        self._soft = landing_is_soft(state, step)
        names = {member: state.members[member].name for member in state.taking_part(step.options)}
        self._feet: dict[int, PerTrial] = {member: saved.feet.get(name, 0) for member, name in names.items()}
        self._over: dict[int, TrialMask] = {member: name in saved.over for member, name in names.items()}

    def pending(self) -> TrialMask:
        return any_of([not_(over) for over in self._over.values()])

    def under_way(self) -> TrialMask:
        return any_of([*self._over.values(), *(feet > 0 for feet in self._feet.values())])

    def advance(self, mask: TrialMask) -> None:
        trying = {member: mask & not_(over) for member, over in self._over.items()}
        if self._options.cliff == "climb":
            self._climb(trying)
        elif not self._cliff.down:
            self._jump_up(trying)
        elif self._options.gap:
            self._jump_across(trying)
        else:
            for member, jumps in trying.items():
                self._fall(member, self._cliff.feet, jumps)

    def _climb(self, trying: dict[int, TrialMask]) -> None:
        state, rules = self._state, self._rules
        results = state.dice.roll(*((climb_check(state, i, self._dc), mask) for i, mask in trying.items()))
        falling = {}
        for (member, rolled), (degree, _) in zip(trying.items(), results, strict=True):
            gain = max(1, state.stats[member].speed // rules.per_speed) * rules.gain
            feet = gain + where(degree == CRITICAL_SUCCESS, rules.critical_gain, 0)
            gained = where(rolled & (degree >= SUCCESS), feet, 0)
            self._feet[member] = self._feet[member] + gained
            self._over[member] = self._over[member] | (rolled & (self._feet[member] >= self._cliff.feet))
            falling[member] = rolled & (degree == CRITICAL_FAILURE) & (self._height(member) > 0)
        for member, falls in roll_climbing_kits(state, falling).items():
            self._fall(member, self._height(member), falls)

    def _height(self, member: int) -> PerTrial:
        """How far the member is above the foot of the cliff."""
        return self._cliff.feet - self._feet[member] if self._cliff.down else self._feet[member]

    def _fall(self, member: int, feet: PerTrial, mask: TrialMask) -> None:
        """Drops a member to the foot of the cliff, which ends a descent and restarts an ascent."""
        self._state.fall(member, feet, mask, self._soft)
        self._feet[member] = where(mask, 0, self._feet[member])
        self._over[member] = self._over[member] | (mask & self._cliff.down)

    def _jump_up(self, trying: dict[int, TrialMask]) -> None:
        state, rules, feet = self._state, self._rules, self._cliff.feet
        needed = SUCCESS if feet <= rules.high_jump else CRITICAL_SUCCESS
        leap = feet <= rules.leap_up
        checks = [
            (state.check("jump", i, "Athletics (High Jump)", rules.high_jump_dc), mask & (not leap))
            for i, mask in trying.items()
        ]
        for (member, jumps), result in zip(trying.items(), state.dice.roll(*checks), strict=True):
            self._over[member] = self._over[member] | (jumps & (leap | (result.degree >= needed)))

    def _jump_across(self, trying: dict[int, TrialMask]) -> None:
        """Jumps a gap that is as deep as the cliff is high."""
        state, rules = self._state, self._rules
        feet = self._options.gap + rules.landing
        leaps = {member: feet <= self._leap(member) for member in trying}
        checks = [(self._long_jump(i, feet), mask & (not leaps[i])) for i, mask in trying.items()]
        for (member, jumps), (degree, _) in zip(trying.items(), state.dice.roll(*checks), strict=True):
            clears = leaps[member] | (degree >= SUCCESS)
            self._fall(member, self._cliff.feet, jumps & not_(clears))
            self._over[member] = self._over[member] | jumps

    def _leap(self, member: int) -> int:
        """The feet that the member can leap without a roll."""
        rules = self._rules
        return rules.fast_leap if self._state.stats[member].speed >= rules.fast_speed else rules.leap

    def _long_jump(self, member: int, feet: int) -> Check:
        state, dc, speed = self._state, self._rules.long_jump_dc, self._state.stats[member].speed
        return replace(
            state.check("jump", member, "Athletics (Long Jump)", dc),
            test=LongJump(D20(dc, state.settings.critical_margin), feet, speed),
            best_case_degree=SUCCESS if speed >= feet else FAILURE,
        )

    def hazard(self) -> Hazard:
        text = f"A cliff: {self._cliff.feet} ft {'down' if self._cliff.down else 'up'}, Climb DC {self._dc}."
        on_it = {i: feet for i, feet in self._feet.items() if not self._over[i]}
        if any(on_it.values()):
            so_far = ", ".join(f"{self._state.members[i].name} {feet} ft" for i, feet in on_it.items())
            text += f" So far: {so_far}."
        options = ["waive", "excused"]
        if self._can_jump:
            options.append("cliff")
        if self._cliff.down:
            options.append("gap")
        return Hazard(text, tuple(options), expert_advice(self._state), bool(experts(self._state)))

    def with_progress(self, attempt: EntryProgress) -> EntryProgress:
        return replace(
            attempt, feet=self._state.counts_by_name(self._feet), over=self._state.names_where(self._over)
        )
