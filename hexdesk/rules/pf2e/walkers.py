"""The travel state for the movement-point rules."""

from fractions import Fraction

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party, Transport
from hexdesk.model.record import with_section
from hexdesk.numbers import rounded
from hexdesk.rules.checks import Check, Modifier, Table
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.march import Action, Gauge, March, Outlook
from hexdesk.rules.passage import Barrier, Price, Step
from hexdesk.rules.pf2e.costs import Going, entry_price, going, needs_climb
from hexdesk.rules.pf2e.dice import D20
from hexdesk.rules.pf2e.moves import available_actions, stray_hexes, task_for
from hexdesk.rules.pf2e.outlook import step_outlook
from hexdesk.rules.pf2e.pools import Pools, pool_name
from hexdesk.rules.pf2e.records import KEY, Choices, Sheet, State
from hexdesk.rules.pf2e.settings import Settings
from hexdesk.rules.task import Task
from hexdesk.rules.trials import Each, Mask, Number, copied, least, most, pick, scaled_down, single

_SKILLS = ("athletics", "survival", "nature", "lore")


class Walkers(March):
    """A party's working state under the Pathfinder 2e rules: its MP, and its progress into the next hex."""

    key = KEY
    no_choices = Choices()
    unit = "MP"
    strays_when_lost = True

    def __init__(self, campaign: Campaign, party: Party, land: Land, dice: Table) -> None:
        super().__init__(campaign, party, land, dice)
        self.settings: Settings = campaign.rules.extra.get(KEY, Settings())
        self.stats: list[Sheet] = [member.extra.get(KEY, Sheet()) for member in self.members]
        self._saved: State = party.extra.get(KEY, State())
        self.pools = Pools(self, self.settings, min(self.stats[i].speed for i in self.active), self._saved.mp)
        self.checked_on: Each = self._saved.checked_on
        self.attempt = self._saved.attempt
        self.tries = self._saved.tries
        self._hex_costs: dict[Ground, Going] = {}
        self._prices: dict[object, Price | Barrier] = {}
        self.hazard_outlooks: dict[object, Outlook] = {}  # the cache of `step_outlook`

    @classmethod
    def lowest(cls, vital: str, full: int) -> int:
        return 0

    def own_task(self, step: Step) -> Task:
        return task_for(self, step)

    def actions(self) -> list[Action]:
        return available_actions(self)

    def drift(self, direction: int) -> list[Hex]:
        return stray_hexes(self, direction)

    def outlook(self, step: Step) -> Outlook:
        return step_outlook(self, step)

    def costs_of(self, kind: Ground) -> Going:
        if kind not in self._hex_costs:
            self._hex_costs[kind] = going(kind, self.settings)
        return self._hex_costs[kind]

    def price(self, step: Step) -> Price | Barrier:
        pool = pool_name(step.using)
        key = step.here.terrain.water, step.leaving is None, step.there, step.side, pool
        if (found := self._prices.get(key)) is None:
            maximum = self.pools.maximum(pool)
            found = self._prices[key] = entry_price(step, self.costs_of(step.there), self.settings, maximum)
        return found

    def left_behind(self, step: Step) -> list[Transport]:
        left, climbs = super().left_behind(step), needs_climb(step, self.costs_of(step.there))
        return [each for each in self.with_party() if each in left or (climbs and each.kind == "vehicle")]

    def grain(self, using: Transport | None) -> Fraction:
        return Fraction(1, 60)

    def budget(self, days: int, using: Transport | None) -> float:
        pool = pool_name(using)
        return float(int(single(self.pools.mp[pool]) + 0.5) + (days - 1) * self.pools.recovery[pool])

    def gauge(self) -> Gauge:
        pool = pool_name(self.using)
        return Gauge(single(self.pools.mp[pool]), self.pools.maximum(pool))

    def spend(self, amount: Each, mask: Mask = True) -> None:
        self.pay(self.using, amount, mask)

    def pay(self, transport: Transport | None, amount: Each, mask: Mask) -> None:
        """Spends MP from this transport's pool."""
        amount = pick(mask, amount, 0)
        self.spent = self.spent + amount
        self.pools.spend(pool_name(transport), amount)

    def set_gauge(self, left: Number) -> None:
        self.pools.mp[pool_name(self.using)] = left

    def totals(self) -> dict[str, Each]:
        return {"MP": self.spent}

    def status(self) -> dict[str, object]:
        return {"mp": rounded(self.gauge().left)}

    def overnight(self, mask: Mask) -> None:
        self.pools.rest(mask)
        for member, stats in enumerate(self.stats):
            self.heal(member, stats.level * max(1, stats.con) * self.settings.pool.hp_per_level, mask)

    def copy_trials(self, source: NDArray[np.intp]) -> None:
        super().copy_trials(source)
        self.pools.mp = copied(self.pools.mp, source)

    def start_afresh(self) -> None:
        self.pools.mp = {name: self.number(rate) for name, rate in self.pools.recovery.items()}
        self.checked_on = 0

    def forget_progress(self) -> None:
        self.attempt = None

    def with_state(self, party: Party) -> Party:
        on_foot = Fraction(single(self.pools.mp[None]))
        saved = replace(
            self._saved, mp=on_foot, checked_on=self.checked_on, attempt=self.attempt, tries=self.tries
        )
        return with_section(self.pools.with_transport_pools(party), KEY, saved)

    def modifier(self, member: int, skill: str) -> int | None:
        """The member's modifier for a skill such as "Athletics (Climb)", if their sheet has it."""
        name = skill.partition("(")[0].strip().lower()
        return getattr(self.stats[member], name) if name in _SKILLS else None

    def check(self, kind: str, member: int, skill: str, dc: int, *modifiers: Modifier) -> Check:
        test, name = D20(dc, self.settings.critical_margin), self.members[member].name
        # Every DC is kept from the players: hiding only the unusual ones would point them out.
        return Check(kind, name, skill, test, self.modifier(member, skill), modifiers, secret="difficulty")

    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        return self.check("skill", member, skill, dc)

    def fall(self, member: int, feet: Each, mask: Mask, soft: bool = False) -> None:
        """Deals the damage for a fall."""
        rules = self.settings.cliffs
        effective_feet = most(feet - rules.soft_landing if soft else feet, 0)
        damage = pick(effective_feet > rules.safe_fall, scaled_down(effective_feet, rules.damage_per_foot), 0)
        damage = least(damage, rules.most_damage)
        self.hurt(member, damage, mask, f"falls {feet} ft" if self.live else "")
