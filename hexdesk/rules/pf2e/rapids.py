"""Swimming rapids, one member and one roll at a time."""

from __future__ import annotations

from functools import reduce
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.numbers import signed
from hexdesk.rules.checks import SUCCESS, Check, Damage
from hexdesk.rules.passage import Step, passable
from hexdesk.rules.pf2e.records import Attempt, options_of
from hexdesk.rules.task import MOST_ROUNDS, Hazard
from hexdesk.rules.trials import Each, Mask, either, least, most, no, pick, some

if TYPE_CHECKING:
    from hexdesk.rules.pf2e.walkers import Walkers

_SWIM = "Athletics (Swim)"


class Rapids:
    """The stage in which each member swims across rapids."""

    def __init__(self, march: Walkers, step: Step, saved: Attempt) -> None:
        self._march, self._options = march, options_of(step)
        self._rules = march.settings.rapids
        means_dc = self._options.means_dc
        self._dc = march.costs_of(step.there).swim_dc if means_dc is None else means_dc
        land = march.land
        downstream = land.far_bank(step.origin, step.target)[1:MOST_ROUNDS]
        self._bank = [
            step.target,
            *takewhile(lambda at: at in land.frame and passable(land.ground(at)), downstream),
        ]
        # Whoever is rescued or carried comes ashore as far down as they were washed.
        self._washed: dict[int, Each] = {
            i: saved.washed.get(each.name, 0) for i, each in enumerate(march.members)
        }
        self._landed: dict[int, Mask] = {
            member: march.members[member].name in saved.landed for member in march.taking_part(step.choices)
        }

    def pending(self) -> Mask:
        return either([no(landed) for landed in self._landed.values()])

    def advance(self, mask: Mask) -> None:
        for member, landed in self._landed.items():
            if some(turn := mask & no(landed)):
                self._swim(member, turn)
                mask = mask & no(turn)

    def _swim(self, member: int, mask: Mask) -> None:
        march, rules, options = self._march, self._rules, self._options
        weighed_down = march.stats[member].heavy_armor and not options.armor_off and not options.means
        armor = ("heavy armour", rules.heavy_armor if weighed_down else 0)
        (result,) = march.table.roll(
            (march.check("swim", member, options.means or _SWIM, self._dc, armor), mask)
        )
        self._landed[member] = self._landed[member] | (mask & (result.degree >= SUCCESS))
        if some(failed := mask & (result.degree < SUCCESS)):
            dice = Damage((rules.damage_dice, rules.damage_die))
            (damage,) = march.table.roll(
                (Check("damage", march.members[member].name, "Damage for a failed swim", dice, 0), failed)
            )
            self._washed[member] = self._washed[member] + pick(failed, rules.washed, 0)
            march.hurt(member, damage.amount, failed, "is washed downstream")

    def landings(self) -> list[tuple[Hex, Mask]]:
        """The hexes downstream where trials end up: the party regroups at the furthest landing."""
        furthest = least(reduce(most, self._washed.values()), len(self._bank) - 1)
        landings = ((at, furthest == distance) for distance, at in enumerate(self._bank[1:], start=1))
        return [(at, mask) for at, mask in landings if some(mask)]

    def hazard(self) -> Hazard:
        march = self._march
        armored = [march.members[i].name for i in self._landed if march.stats[i].heavy_armor]
        options, advice = ["waive", "excused"], ""
        if armored:
            options.append("armor_off")
            if not self._options.armor_off:
                advice = f"In heavy armour, at {signed(self._rules.heavy_armor)}: {', '.join(armored)}."
        return Hazard(f"Rapids: Swim DC {self._dc}.", (*options, "means", "means_dc"), advice)

    def with_progress(self, attempt: Attempt) -> Attempt:
        washed, landed = self._march.by_name(self._washed), self._march.names(self._landed)
        return replace(attempt, washed=washed, landed=landed)
