"""The travel state for the miles-and-hours rules."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property, reduce
from typing import Self

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import MAX_POINTS, Party, Transport
from hexdesk.model.record import with_section
from hexdesk.model.sides import Side
from hexdesk.model.weather import Weather, weather_text
from hexdesk.numbers import count_text, rounded
from hexdesk.rules.books.gurps.dice import ThreeD6, skill_level
from hexdesk.rules.books.gurps.expected_cost import step_outlook, step_price
from hexdesk.rules.books.gurps.hiking_rolls import hiking_checks
from hexdesk.rules.books.gurps.legs import LegShape
from hexdesk.rules.books.gurps.moves import available_actions, task_for
from hexdesk.rules.books.gurps.pace import loaded_move, move_from_speed, pace
from hexdesk.rules.books.gurps.records import (
    KEY,
    NO_ROLL,
    CharacterStats,
    DayRolls,
    LegProgress,
    MoveOptions,
    SavedState,
)
from hexdesk.rules.books.gurps.settings import Settings
from hexdesk.rules.core.checks import Check, DiceSource, Modifier
from hexdesk.rules.core.steps import Price, Step, is_ship, speed_of
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_map import HexKind, TravelMap
from hexdesk.rules.core.travel_state import DayBudget, PlayAction, StepOutlook, TravelState
from hexdesk.rules.core.trial_arithmetic import (
    Number,
    PerTrial,
    TrialMask,
    any_,
    as_count,
    maximum,
    minimum,
    not_,
    single,
    single_int,
    where,
)

_UNMODIFIED_DC = 15
_LOWEST_MULTIPLE = {"hp": -10, "fp": -1}  # of the maximum


class GurpsState(TravelState):
    """A party's working state under the GURPS rules: its hours, its place in the hex, and today's rolls."""

    key = KEY
    default_options = MoveOptions()
    unit = "hour"
    day_budget_is_secret = True  # the hours that a leg took give away its Navigation roll
    per_trial = (
        *TravelState.per_trial,
        *("fp", "hours", "miles", "retries", "navigation_margin", "entry_margin"),
        *("hiking_rolled", "hiked", "force_rolled", "forced", "percent"),
    )
    per_place = (*TravelState.per_place, "side", "leg", "navigation_cover")

    def __init__(self, campaign: Campaign, party: Party, travel_map: TravelMap, dice: DiceSource) -> None:
        super().__init__(campaign, party, travel_map, dice)
        self.settings: Settings = campaign.rules.extra.get(KEY, Settings())
        self.stats: list[CharacterStats] = [
            member.extra.get(KEY, CharacterStats()) for member in self.members
        ]
        self.fp: list[PerTrial | None] = [stats.fp for stats in self.stats]
        saved: SavedState = party.extra.get(KEY, SavedState())
        self._saved = saved
        self.hours: PerTrial = self.number(saved.hours)
        self.miles: PerTrial = self.number(0)
        self.side, self.leg = saved.side, saved.leg
        self.retries: PerTrial = saved.retries
        self.navigation_cover = saved.navigation_cover
        self.navigation_margin: PerTrial = saved.navigation_margin
        today: DayRolls = saved.today
        self.hiking_rolled: TrialMask = today.hiked is not None
        self.hiked: dict[int, TrialMask] = {
            i: self.members[i].name in (today.hiked or ()) for i in self.active
        }
        self.force_rolled: TrialMask = today.forced is not None
        self.forced: dict[int, TrialMask] = {
            i: self.members[i].name in (today.forced or ()) for i in self.active
        }
        self.percent: PerTrial = today.percent
        self.entry_margin: PerTrial = NO_ROLL if today.entry_margin is None else today.entry_margin
        self._foot_moves = {
            member: loaded_move(self.stats[member], self.settings.pace) for member in self.active
        }
        self._paces: dict[object, tuple[Number, str]] = {}
        self._speeds: dict[str | None, Fraction] = {}
        self._levels: dict[tuple[int, str], int | None] = {}
        self._day_cache: dict[str | None, tuple[PerTrial, PerTrial]] = {}
        self._prices: dict[object, Price] = {}

    @classmethod
    def lowest_value(cls, vital: str, full: int) -> int:
        return max(_LOWEST_MULTIPLE[vital] * max(full, 1), -MAX_POINTS)

    def pace_summary(self) -> str:
        paces = (
            f"{each.name if each else 'On foot'}: {count_text(self.miles_a_day(each), 'mile')} a day."
            for each in (None, *self.party.transports)
        )
        return " ".join([*paces, "Terrain, weather and Hiking change that."])

    def miles_a_day(self, transport: Transport | None) -> Fraction:
        return self.plain_speed(transport) * self.settings.pace.day * self.day_factor(transport)

    def usual_hex_miles(self) -> Fraction:
        return self.settings.hex_miles

    def rulebook_task(self, step: Step) -> Task:
        return task_for(self, step)

    def actions(self) -> list[PlayAction]:
        return available_actions(self)

    def price(self, step: Step) -> Price:
        leaving, using = step.leaving and step.leaving.name, step.using and step.using.name
        key = step.here, step.there, step.side, leaving, using, self.weather
        if key not in self._prices:
            self._prices[key] = step_price(self, step)
        return self._prices[key]

    def step_kind(self, step: Step) -> Hashable:
        if self.leg or not self.scale.is_usual or step.side.rapids or step.side.cliff or step.there.feature:
            return None
        way_in = self.side and self.travel_map.side(self.side, self.at)
        ways = tuple(way and (way.path, way.upstream) for way in (way_in, step.side))
        goes_back = step.do == "step" and step.target == self.side
        if not self.settings.rolls.roads_exempt:
            return step.here, ways, goes_back
        return step.here, ways, goes_back, any_(self.lost), self.travel_map.in_sight_of_land(self.at)

    def stray_into(self, neighbour: Hex) -> None:
        origin = self.at
        super().stray_into(neighbour)
        self.side = origin

    def trials_changed(self) -> None:
        self.clear_day_cache()

    def weather_modifier(self) -> Modifier:
        """What the weather does to Navigation."""
        effect = self.settings.weather.effect
        return weather_text(self.weather), self.by_weather(lambda weather: effect(weather)[0])

    def outlook(self, step: Step) -> StepOutlook:
        return step_outlook(self, step)

    @cached_property
    def mean_hiking_factor(self) -> float:
        """About how much faster Hiking makes the party: the bonus, times the chance that all earn it."""
        chance = 1.0
        for check in hiking_checks(self):
            chance *= 0 if check.base is None else check.chance()
        return 1 + chance * float(self.settings.pace.hiking_bonus)

    def cost_granularity(self, using: Transport | None) -> Fraction:
        return Fraction(self.settings.legs.across, 1200) * self.scale.granularity / self.plain_speed(using)

    def position_in_hex(self) -> tuple[Hex | None, Hex | None, float]:
        if not (leg := self.leg):
            return self.side, self.side, 0.0
        if leg.back is not None:
            return (
                self.side,
                None,
                float((leg.back - leg.walked) / (self.settings.legs.half * self.scale.ratio)),
            )
        length = LegShape(self, leg.to, leg.survey, None, self.using).ends(self.margin_of(leg))[-1]
        return self.side, leg.to, min(1.0, float(leg.walked / single(length)))

    def margin_of(self, leg: LegProgress) -> Number:
        """A saved leg's margin, which is whole at the rulebook's scale."""
        return int(leg.margin) if self.scale.is_usual else self.number(leg.margin)

    def members_down(self) -> dict[int, TrialMask]:
        """A member also collapses at minus their full FP."""
        down = super().members_down()
        for member in self.active:
            if (fp := self.fp[member]) is not None:
                spent = fp <= self.lowest_value("fp", _full_fp(self.stats[member]) or 0)
                down[member] = down.get(member, False) | spent
        return down

    def spend_fp(self, member: int, amount: PerTrial) -> None:
        if (fp := self.fp[member]) is not None:
            floor = minimum(fp, self.lowest_value("fp", _full_fp(self.stats[member]) or 0))
            self.fp[member] = maximum(fp - amount, floor)

    def pace(
        self, kind: HexKind, side: Side, transport: Transport | None, weather: Weather
    ) -> tuple[Number, str]:
        """The speed multiplier between a hex's centre and this side, with the reason."""
        key = kind, side.path, side.upstream, is_ship(transport), weather
        if key not in self._paces:
            factor, why = pace(kind, side, transport, weather, self.settings)
            self._paces[key] = self.number(factor), why
        return self._paces[key]

    def move_scores(self, transport: Transport | None) -> dict[int, int]:
        """Each active member's Move, on this transport or on foot."""
        if transport is None:
            return self._foot_moves
        move = transport.move or move_from_speed(speed_of(transport, self.party, self.campaign.rules))
        return dict.fromkeys(self.active, move)

    def plain_speed(self, transport: Transport | None) -> Fraction:
        """Miles an hour at ×1, with no Hiking bonus."""
        rules, name = self.settings.pace, transport.name if transport else None
        if name not in self._speeds:
            slowest = min(self.move_scores(transport).values())
            self._speeds[name] = Fraction(rules.miles_per_move * slowest, rules.day)
        return self._speeds[name]

    def speed_and_hours(self, transport: Transport | None) -> tuple[PerTrial, PerTrial]:
        """Miles an hour at ×1, and the hours in the day, as today's rolls have made them."""
        name = transport.name if transport else None
        if name not in self._day_cache:
            self._day_cache[name] = self._speed_and_hours(transport)
        return self._day_cache[name]

    def _speed_and_hours(self, transport: Transport | None) -> tuple[PerTrial, PerTrial]:
        rules = self.settings.pace
        if is_ship(transport):
            ship_hours = rules.day * self.day_factor(transport)
            return self.number(self.plain_speed(transport)), self.number(ship_hours)
        bonus, extra = self.number(rules.hiking_bonus), self.percent / self.number(100)
        moves = self.move_scores(transport)
        paces: dict[int, PerTrial] = {
            i: move * (1 + bonus * as_count(self.hiked[i])) for i, move in moves.items()
        }
        slowest = reduce(minimum, paces.values())
        if not any_(self.force_rolled):
            return slowest * rules.miles_per_move / rules.day, self.number(rules.day)
        reaches: list[PerTrial] = [
            paces[i] + move * extra * as_count(self.forced[i]) for i, move in moves.items()
        ]
        shortest = reduce(minimum, reaches)
        hours = minimum(
            rules.day * shortest / slowest, max(rules.day, self.settings.forced_march.longest_day)
        )
        return slowest * rules.miles_per_move / rules.day, hours

    def clear_day_cache(self) -> None:
        self._day_cache.clear()

    def budget_for_days(self, days: int, using: Transport | None) -> float:
        whole_day = self.settings.pace.day * self.day_factor(using)
        speed, hours = map(single, self.speed_and_hours(using))
        return float(
            max(0, hours - single(self.hours)) * speed / self.plain_speed(using) + (days - 1) * whole_day
        )

    def day_budget(self) -> DayBudget:
        hours = self.speed_and_hours(self.using)[1]
        return DayBudget(single(maximum(hours - self.hours, 0)), single(hours))

    def budget_left(self) -> PerTrial:
        return maximum(self.speed_and_hours(self.using)[1] - self.hours, 0)

    def budget_until_dusk(self) -> PerTrial:
        ordinary_day = self.number(self.settings.pace.day * self.day_factor(self.using))
        return minimum(self.budget_left(), maximum(ordinary_day - self.hours, 0))

    def take_over(self, earlier: Self) -> None:
        super().take_over(earlier)
        self.hours, self.miles, self.fp = earlier.hours, earlier.miles, earlier.fp
        self.hiking_rolled, self.hiked = earlier.hiking_rolled, earlier.hiked
        self.force_rolled, self.forced, self.percent = earlier.force_rolled, earlier.forced, earlier.percent
        self.navigation_cover, self.navigation_margin = earlier.navigation_cover, earlier.navigation_margin

    def spend(self, amount: PerTrial, mask: TrialMask = True) -> None:
        amount = where(mask, amount, 0)
        self.spent = self.spent + amount
        self.hours = minimum(self.hours + amount, 48)

    def set_day_budget(self, left: Number) -> None:
        self.hours = self.day_budget().full - left

    def totals(self) -> dict[str, PerTrial]:
        return {"miles": self.miles, "hours": self.spent}

    def status(self) -> dict[str, object]:
        fp = {member.name: fp for member, fp in zip(self.party.members, self.fp, strict=False)}
        miles = self._saved.miles + single(self.miles)
        return {"hours": rounded(single(self.hours)), "miles": rounded(miles), "fp": fp}

    def rest_overnight(self, mask: TrialMask) -> None:
        self.hours = where(mask, self.number(0), self.hours)
        self.entry_margin = where(mask, NO_ROLL, self.entry_margin)
        self.percent = where(mask, 0, self.percent)
        not_resting = not_(mask)
        self.hiking_rolled = self.hiking_rolled & not_resting
        self.hiked = {member: mask & not_resting for member, mask in self.hiked.items()}
        if any_(self.force_rolled):
            self.force_rolled = self.force_rolled & not_resting
            self.forced = {member: mask & not_resting for member, mask in self.forced.items()}
        for member, stats in enumerate(self.stats):
            self.heal(member, self.settings.pace.night_hp, mask)
            fp, full_fp = self.fp[member], _full_fp(stats)
            if fp is not None and full_fp is not None:
                self.fp[member] = where(mask, full_fp, fp)
        self.clear_day_cache()

    def reset_day(self) -> None:
        self.rest_overnight(True)

    def forget_progress(self) -> None:
        self.side, self.leg, self.retries, self.entry_margin = None, None, 0, NO_ROLL

    def discard_lucky_rolls(self) -> None:
        self.hiked = dict.fromkeys(self.hiked, False)
        self.navigation_margin = 0  # bad luck too, which a handout's miles would give away

    def with_saved_state(self, party: Party) -> Party:
        today = DayRolls(
            hiked=self.names_where(self.hiked) if self.hiking_rolled else None,
            forced=self.names_where(self.forced) if self.force_rolled else None,
            percent=single_int(self.percent),
            entry_margin=None if self.entry_margin == NO_ROLL else single_int(self.entry_margin),
        )
        hours, miles = Fraction(single(self.hours)), self._saved.miles + self.miles
        saved = replace(
            self._saved,
            hours=hours,
            miles=miles,
            side=self.side,
            leg=self.leg,
            retries=self.retries,
            today=today,
            navigation_cover=self.navigation_cover,
            navigation_margin=self.navigation_margin,
        )
        members = (
            member
            if fp == stats.fp
            else with_section(member, KEY, replace(stats, fp=fp, max_fp=_full_fp(stats)))
            for member, stats, fp in zip(party.members, self.stats, self.fp, strict=False)
        )
        return with_section(replace(party, members=tuple(members)), KEY, saved)

    def level(self, member: int, skill: str) -> int | None:
        """The member's level in a skill, or its default."""
        if (member, skill) not in self._levels:
            self._levels[member, skill] = skill_level(self.stats[member], skill, self.settings.rolls)
        return self._levels[member, skill]

    def check(self, kind: str, member: int, skill: str, *modifiers: Modifier) -> Check:
        test = ThreeD6(self.settings.rolls.critical_margin)
        return Check(kind, self.members[member].name, skill, test, self.level(member, skill), modifiers)

    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        check = self.check("skill", member, skill, ("difficulty", _UNMODIFIED_DC - dc))
        return replace(check, secret="difficulty")


def _full_fp(stats: CharacterStats) -> int | None:
    return stats.fp if stats.max_fp is None else stats.max_fp
