"""The party's state under these rules, and the checks that its members make."""

from abc import ABC
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party, Transport
from hexdesk.model.record import with_section
from hexdesk.numbers import rounded
from hexdesk.rules.checks import Check, Modifier, Table
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.march import Gauge, March
from hexdesk.rules.passage import Barrier, Price, Step
from hexdesk.rules.pf2e.costs import Going, entry_price, going, needs_climb
from hexdesk.rules.pf2e.dice import D20
from hexdesk.rules.pf2e.pools import Pools, name_of
from hexdesk.rules.pf2e.records import KEY, Choices, Sheet, State
from hexdesk.rules.pf2e.settings import Settings
from hexdesk.rules.trials import Each, Mask, copied, least, most, pick, scaled_down

_SKILLS = ("athletics", "survival", "nature", "lore")


class Walkers(March, ABC):
    key = KEY
    no_choices = Choices()
    unit = "MP"
    strays_when_lost = True

    def __init__(self, campaign: Campaign, party: Party, land: Land, table: Table) -> None:
        super().__init__(campaign, party, land, table)
        self.settings: Settings = campaign.rules.extra.get(KEY, Settings())
        self.sheets: list[Sheet] = [member.extra.get(KEY, Sheet()) for member in self.members]
        self._state: State = party.extra.get(KEY, State())
        self.pools = Pools(
            self, self.settings, min(self.sheets[i].speed for i in self.active), self._state.mp
        )
        self.checked_on: Each = self._state.checked_on
        self.attempt = self._state.attempt
        self.tries = self._state.tries
        self._goings: dict[Ground, Going] = {}
        self._prices: dict[object, Price | Barrier] = {}

    @classmethod
    def lowest(cls, vital: str, full: int) -> int:
        return 0

    def going(self, ground: Ground) -> Going:
        if ground not in self._goings:
            self._goings[ground] = going(ground, self.settings)
        return self._goings[ground]

    def price(self, step: Step) -> Price | Barrier:
        pool = name_of(step.using)
        key = step.here.terrain.water, step.leaving is None, step.there, step.side, pool
        if (found := self._prices.get(key)) is None:
            maximum = self.pools.maximum(pool)
            found = self._prices[key] = entry_price(step, self.going(step.there), self.settings, maximum)
        return found

    def left_behind(self, step: Step) -> list[Transport]:
        left, climbs = super().left_behind(step), needs_climb(step, self.going(step.there))
        return [each for each in self.with_party() if each in left or (climbs and each.kind == "vehicle")]

    def grain(self, using: Transport | None) -> Fraction:
        return Fraction(1, 60)

    def budget(self, days: int, using: Transport | None) -> float:
        pool = name_of(using)
        return float(int(self.pools.mp[pool] + 0.5) + (days - 1) * self.pools.recovery[pool])

    def gauge(self) -> Gauge:
        pool = name_of(self.using)
        return Gauge(self.pools.mp[pool], self.pools.maximum(pool))

    def spend(self, amount: Each, go: Mask = True) -> None:
        self.pay(self.using, amount, go)

    def pay(self, transport: Transport | None, amount: Each, go: Mask) -> None:
        amount = pick(go, amount, 0)
        self.spent = self.spent + amount
        self.pools.spend(name_of(transport), amount)

    def set_gauge(self, left: Fraction) -> None:
        self.pools.mp[name_of(self.using)] = left

    def totals(self) -> dict[str, Each]:
        return {"MP": self.spent}

    def status(self) -> dict[str, Any]:
        return {"mp": rounded(self.gauge().left)}

    def overnight(self, go: Mask) -> None:
        self.pools.rest(go)
        for member, sheet in enumerate(self.sheets):
            self.heal(member, sheet.level * max(1, sheet.con) * self.settings.pool.hp_per_level, go)

    def copy_trials(self, source: Each) -> None:
        super().copy_trials(source)
        self.pools.mp = copied(self.pools.mp, source)

    def start_afresh(self) -> None:
        self.pools.mp = {name: self.number(rate) for name, rate in self.pools.recovery.items()}
        self.checked_on = 0

    def forget_progress(self) -> None:
        self.attempt = None

    def with_state(self, party: Party) -> Party:
        on_foot = Fraction(self.pools.mp[None])
        state = replace(
            self._state, mp=on_foot, checked_on=self.checked_on, attempt=self.attempt, tries=self.tries
        )
        return with_section(self.pools.saved_in(party), KEY, state)

    def modifier(self, member: int, skill: str) -> int | None:
        """For a skill such as "Athletics (Climb)"."""
        name = skill.partition("(")[0].strip().lower()
        return getattr(self.sheets[member], name) if name in _SKILLS else None

    def check(self, kind: str, member: int, skill: str, dc: int, *modifiers: Modifier) -> Check:
        test, name = D20(dc, self.settings.critical_margin), self.members[member].name
        # Every DC is kept from the players: hiding only the unusual ones would point them out.
        return Check(kind, name, skill, test, self.modifier(member, skill), modifiers, secret="difficulty")

    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        return self.check("skill", member, skill, dc)

    def fall(self, member: int, feet: Each, go: Mask, soft: bool = False) -> None:
        rules = self.settings.cliffs
        counts = most(feet - soft * rules.soft_landing, 0)
        damage = pick(counts > rules.safe_fall, scaled_down(counts, rules.damage_per_foot), 0)
        damage = least(damage, rules.most_damage)
        self.hurt(member, damage, go, f"falls {feet} ft" if self.live else "")
