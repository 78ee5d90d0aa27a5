"""Swimming rapids, one member and one roll at a time."""

from __future__ import annotations

from functools import reduce
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.numbers import signed_text
from hexdesk.rules.books.pf2e.records import EntryProgress, options_of
from hexdesk.rules.core.checks import SUCCESS, Check, Damage
from hexdesk.rules.core.steps import Step, is_passable
from hexdesk.rules.core.task import MAX_ROUNDS, Hazard
from hexdesk.rules.core.trial_arithmetic import (
    PerTrial,
    TrialMask,
    any_,
    any_of,
    maximum,
    minimum,
    not_,
    rounded_down,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState

_SWIM = "Athletics (Swim)"


class RapidsStage:
    """The stage in which each member swims across rapids."""

    def __init__(self, state: Pf2eState, step: Step, saved: EntryProgress) -> None:
        self._state, self._options = state, options_of(step)
        self._rules = state.settings.rapids
        means_dc = self._options.means_dc
        self._dc = state.costs_of(step.there).swim_dc if means_dc is None else means_dc
        travel_map = state.travel_map
        downstream = travel_map.far_bank(step.origin, step.target)[1:MAX_ROUNDS]
        self._bank = [
            step.target,
            *takewhile(
                lambda at: at in travel_map.hex_rect and is_passable(travel_map.kind_at(at)), downstream
            ),
        ]
        # Whoever is rescued or carried comes ashore as far down as they were washed.
        self._washed: dict[int, PerTrial] = {
            i: saved.washed.get(each.name, 0) for i, each in enumerate(state.members)
        }
        self._landed: dict[int, TrialMask] = {
            member: state.members[member].name in saved.landed for member in state.taking_part(step.options)
        }

    def pending(self) -> TrialMask:
        return any_of([not_(landed) for landed in self._landed.values()])

    def advance(self, mask: TrialMask) -> None:
        for member, landed in self._landed.items():
            if any_(turn := mask & not_(landed)):
                self._swim(member, turn)
                mask = mask & not_(turn)

    def _swim(self, member: int, mask: TrialMask) -> None:
        state, rules, options = self._state, self._rules, self._options
        weighed_down = state.stats[member].heavy_armor and not options.armor_off and not options.means
        armor = ("heavy armour", rules.heavy_armor if weighed_down else 0)
        (result,) = state.dice.roll(
            (state.check("swim", member, options.means or _SWIM, self._dc, armor), mask)
        )
        self._landed[member] = self._landed[member] | (mask & (result.degree >= SUCCESS))
        if any_(failed := mask & (result.degree < SUCCESS)):
            dice = Damage((rules.damage_dice, rules.damage_die))
            (damage,) = state.dice.roll(
                (Check("damage", state.members[member].name, "Damage for a failed swim", dice, 0), failed)
            )
            self._washed[member] = self._washed[member] + where(failed, rules.washed, 0)
            state.hurt(member, damage.amount, failed, "is washed downstream")

    def landings(self) -> list[tuple[Hex, TrialMask]]:
        """The hexes downstream where trials end up: the party regroups at the furthest landing."""
        washed, scale = reduce(maximum, self._washed.values()), self._state.scale
        if not scale.is_usual:  # the same miles, to the nearest hex
            washed = rounded_down(washed / scale.factor + 0.5)
        furthest = minimum(washed, len(self._bank) - 1)
        landings = ((at, furthest == distance) for distance, at in enumerate(self._bank[1:], start=1))
        return [(at, mask) for at, mask in landings if any_(mask)]

    def hazard(self) -> Hazard:
        state = self._state
        armored = [state.members[i].name for i in self._landed if state.stats[i].heavy_armor]
        options, advice = ["waive", "excused"], ""
        if armored:
            options.append("armor_off")
            if not self._options.armor_off:
                advice = f"In heavy armour, at {signed_text(self._rules.heavy_armor)}: {', '.join(armored)}."
        return Hazard(f"Rapids: Swim DC {self._dc}.", (*options, "means", "means_dc"), advice)

    def with_progress(self, attempt: EntryProgress) -> EntryProgress:
        washed, landed = self._state.counts_by_name(self._washed), self._state.names_where(self._landed)
        return replace(attempt, washed=washed, landed=landed)
