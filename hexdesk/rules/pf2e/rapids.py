"""Swimming rapids, one member and one roll at a time."""

from functools import reduce
from itertools import takewhile
from typing import Any

from hexdesk.grid import Hex
from hexdesk.numbers import signed
from hexdesk.rules.checks import SUCCESS, Check, Damage
from hexdesk.rules.passage import Step, passable
from hexdesk.rules.pf2e.records import Attempt
from hexdesk.rules.pf2e.walkers import Walkers
from hexdesk.rules.task import MOST_ROUNDS, Hazard
from hexdesk.rules.trials import Each, Mask, either, least, most, no, some

_SWIM = "Athletics (Swim)"


class Rapids:
    def __init__(self, march: Walkers, step: Step, saved: Attempt) -> None:
        self._march, self._choices = march, step.choices
        self._rules = march.settings.rapids
        self._dc = march.going(step.there).swim_dc if step.choices.means_dc is None else step.choices.means_dc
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

    def advance(self, go: Mask) -> None:
        for member, landed in self._landed.items():
            if some(turn := go & no(landed)):
                self._swim(member, turn)
                go = go & no(turn)

    def _swim(self, member: int, go: Mask) -> None:
        march, rules, choices = self._march, self._rules, self._choices
        weighed_down = march.sheets[member].heavy_armor and not choices.armor_off and not choices.means
        armor = ("heavy armour", rules.heavy_armor * weighed_down)
        (result,) = march.table.roll(
            (march.check("swim", member, choices.means or _SWIM, self._dc, armor), go)
        )
        self._landed[member] = self._landed[member] | (go & (result.degree >= SUCCESS))
        if some(failed := go & (result.degree < SUCCESS)):
            dice = Damage((rules.damage_dice, rules.damage_die))
            (damage,) = march.table.roll(
                (Check("damage", march.members[member].name, "Damage for a failed swim", dice, 0), failed)
            )
            self._washed[member] = self._washed[member] + failed * rules.washed
            march.hurt(member, damage.amount, failed, "is washed downstream")

    def landings(self) -> list[tuple[Hex, Mask]]:
        """The party regroups at the landing furthest downstream."""
        furthest = least(reduce(most, self._washed.values()), len(self._bank) - 1)
        return [(at, mask) for n, at in enumerate(self._bank) if n and some(mask := furthest == n)]

    def hazard(self) -> Hazard:
        march = self._march
        armored = [march.members[i].name for i in self._landed if march.sheets[i].heavy_armor]
        advice = (
            f"In heavy armour, at {signed(self._rules.heavy_armor)}: {', '.join(armored)}." if armored else ""
        )
        choices = ("waive", "excused", *(("armor_off",) if armored else ()), "means", "means_dc")
        return Hazard(f"Rapids: Swim DC {self._dc}.", choices, "" if self._choices.armor_off else advice)

    def saved(self) -> dict[str, Any]:
        return {"washed": self._march.by_name(self._washed), "landed": self._march.names(self._landed)}
