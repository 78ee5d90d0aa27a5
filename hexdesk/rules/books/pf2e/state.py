"""The travel state for the movement-point rules."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Party, Transport
from hexdesk.model.record import with_section
from hexdesk.numbers import rounded
from hexdesk.rules.books.pf2e.dice import D20
from hexdesk.rules.books.pf2e.expected_cost import step_outlook
from hexdesk.rules.books.pf2e.hex_costs import HexCosts, entry_price, hex_costs, needs_climb
from hexdesk.rules.books.pf2e.lost import on_path, ways_worth_trying
from hexdesk.rules.books.pf2e.movement_points import MovementPools, pool_name
from hexdesk.rules.books.pf2e.moves import available_actions, task_for
from hexdesk.rules.books.pf2e.records import KEY, CharacterStats, MoveOptions, SavedState
from hexdesk.rules.books.pf2e.settings import Settings
from hexdesk.rules.core.checks import Check, DiceSource, Modifier
from hexdesk.rules.core.move_lookup import try_step
from hexdesk.rules.core.steps import ANY_BARRIER, Barrier, Price, Step
from hexdesk.rules.core.straying import flanking_hexes
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_map import HexKind, TravelMap
from hexdesk.rules.core.travel_state import DayBudget, PlayAction, StepOutlook, TravelState
from hexdesk.rules.core.trial_arithmetic import (
    Number,
    PerTrial,
    TrialMask,
    maximum,
    minimum,
    scaled_down,
    single,
    where,
)

_SKILLS = ("athletics", "survival", "nature", "lore")


class Pf2eState(TravelState):
    """A party's working state under the Pathfinder 2e rules: its MP, and its progress into the next hex."""

    key = KEY
    default_options = MoveOptions()
    unit = "MP"
    strays_when_lost = True
    per_trial = (*TravelState.per_trial, "pools.mp", "checked_on", "survival_cover")
    per_place = (*TravelState.per_place, "attempt", "explored", "climb_cover")

    def __init__(self, campaign: Campaign, party: Party, travel_map: TravelMap, dice: DiceSource) -> None:
        super().__init__(campaign, party, travel_map, dice)
        self.settings: Settings = campaign.rules.extra.get(KEY, Settings())
        self.stats: list[CharacterStats] = [
            member.extra.get(KEY, CharacterStats()) for member in self.members
        ]
        self._saved: SavedState = party.extra.get(KEY, SavedState())
        self.pools = MovementPools(
            self, self.settings, min(self.stats[i].speed for i in self.active), self._saved.mp
        )
        self.checked_on: PerTrial = self._saved.checked_on
        self.attempt = self._saved.attempt
        self.tries = self._saved.tries
        self.explored = self._saved.explored
        self.survival_cover: PerTrial = self.number(self._saved.survival_cover)
        self.climb_cover: Fraction = self._saved.climb_cover
        self._hex_costs: dict[HexKind, HexCosts] = {}
        self._prices: dict[object, Price | Barrier] = {}
        self.hazard_outlooks: dict[object, StepOutlook] = {}  # the cache of `step_outlook`

    def pace_summary(self) -> str:
        pools = (
            f"{name or 'On foot'}: recovers {rate} MP a night, up to {self.pools.maximum(name)}."
            for name, rate in self.pools.recovery.items()
        )
        return " ".join(pools)

    def usual_hex_miles(self) -> Fraction:
        return self.settings.hex_miles

    def rulebook_task(self, step: Step) -> Task:
        return task_for(self, step)

    def actions(self) -> list[PlayAction]:
        return available_actions(self)

    def stray_targets(self, direction: int) -> list[Hex]:
        attempt = self.attempt
        return flanking_hexes(self, direction, attempt.to if attempt and attempt.under_way else None)

    def ways_back(self) -> list[Move]:
        return ways_worth_trying(self)

    def step_kind(self, step: Step) -> Hashable:
        if step.do != "step":
            return step.do
        if self.attempt or step.side.rapids or step.side.cliff or step.there.feature:
            return None
        costs, price = self.costs_of(step.there), self.price(step)
        assert isinstance(price, Price)
        return costs, price.cost, needs_climb(step, costs) and (self.climb_cover,), on_path(self, step)

    def outlook(self, step: Step) -> StepOutlook:
        return step_outlook(self, step)

    def position_in_hex(self) -> tuple[Hex | None, Hex | None, float]:
        attempt = self.attempt
        if attempt and attempt.part_paid and attempt.to in self.travel_map.neighbours(self.at):
            step = try_step(self, self.at, attempt.to, self.using, ANY_BARRIER)
            if isinstance(step, Step) and isinstance(price := self.price(step), Price):
                return None, attempt.to, min(1.0, float(attempt.part_paid / price.cost))
        return None, None, 0.0

    def costs_of(self, kind: HexKind) -> HexCosts:
        if kind not in self._hex_costs:
            self._hex_costs[kind] = hex_costs(kind, self.settings)
        return self._hex_costs[kind]

    def price(self, step: Step) -> Price | Barrier:
        pool = pool_name(step.using)
        key = step.here.terrain.water, step.leaving is None, step.there, step.side, pool
        if (found := self._prices.get(key)) is None:
            maximum = self.pools.maximum(pool)
            found = entry_price(step, self.costs_of(step.there), self.settings, maximum, self.scale)
            self._prices[key] = found
        return found

    def left_behind(self, step: Step) -> list[Transport]:
        left, climbs = super().left_behind(step), needs_climb(step, self.costs_of(step.there))
        return [
            each
            for each in self.transports_with_party()
            if each in left or (climbs and each.kind == "vehicle")
        ]

    def cost_granularity(self, using: Transport | None) -> Fraction:
        return self.scale.granularity / 60

    def budget_for_days(self, days: int, using: Transport | None) -> float:
        pool = pool_name(using)
        return float(self.pools.payable(pool) + (days - 1) * self.pools.recovery[pool])

    def day_budget(self) -> DayBudget:
        pool = pool_name(self.using)
        return DayBudget(single(self.pools.mp[pool]), self.pools.maximum(pool))

    def budget_left(self) -> PerTrial:
        return self.pools.mp[pool_name(self.using)]

    def take_over(self, earlier: Self) -> None:
        super().take_over(earlier)
        self.pools.mp |= earlier.pools.mp
        self.checked_on = earlier.checked_on
        self.survival_cover, self.climb_cover = earlier.survival_cover, earlier.climb_cover

    def spend(self, amount: PerTrial, mask: TrialMask = True) -> None:
        self.pay(self.using, amount, mask)

    def pay(self, transport: Transport | None, amount: PerTrial, mask: TrialMask) -> None:
        """Spends MP from this transport's pool."""
        amount = where(mask, amount, 0)
        self.spent = self.spent + amount
        self.pools.spend(pool_name(transport), amount)

    def set_day_budget(self, left: Number) -> None:
        self.pools.mp[pool_name(self.using)] = left

    def status(self) -> dict[str, object]:
        return {"mp": rounded(self.day_budget().left)}

    def rest_overnight(self, mask: TrialMask) -> None:
        self.pools.rest(mask)
        for member, stats in enumerate(self.stats):
            self.heal(member, stats.level * max(1, stats.con) * self.settings.pool.hp_per_level, mask)

    def reset_day(self) -> None:
        self.pools.mp = {name: self.number(rate) for name, rate in self.pools.recovery.items()}
        self.checked_on = 0

    def forget_progress(self) -> None:
        self.attempt, self.explored = None, Fraction(0)

    def with_saved_state(self, party: Party) -> Party:
        on_foot = Fraction(single(self.pools.mp[None]))
        saved = replace(
            self._saved,
            mp=on_foot,
            checked_on=self.checked_on,
            attempt=self.attempt,
            tries=self.tries,
            explored=self.explored,
            survival_cover=Fraction(single(self.survival_cover)),
            climb_cover=self.climb_cover,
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

    def fall(self, member: int, feet: PerTrial, mask: TrialMask, soft: bool = False) -> None:
        """Deals the damage for a fall."""
        rules = self.settings.cliffs
        effective_feet = maximum(feet - rules.soft_landing if soft else feet, 0)
        damage = where(
            effective_feet > rules.safe_fall, scaled_down(effective_feet, rules.damage_per_foot), 0
        )
        damage = minimum(damage, rules.most_damage)
        self.hurt(member, damage, mask, f"falls {feet} ft" if self.live else "")
