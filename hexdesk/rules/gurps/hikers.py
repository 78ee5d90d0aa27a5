"""The travel state for the miles-and-hours rules."""

from fractions import Fraction
from functools import cached_property, reduce

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party, Transport
from hexdesk.model.record import with_section
from hexdesk.model.sides import Side
from hexdesk.numbers import rounded
from hexdesk.rules.checks import Check, Modifier, Table
from hexdesk.rules.company import MOST_POINTS
from hexdesk.rules.gurps.dice import ThreeD6, skill_level
from hexdesk.rules.gurps.hiking import hiking_checks
from hexdesk.rules.gurps.legs import Track
from hexdesk.rules.gurps.moves import available_actions, task_for
from hexdesk.rules.gurps.outlook import step_outlook, step_price
from hexdesk.rules.gurps.pace import loaded_move, move_from_speed, pace
from hexdesk.rules.gurps.records import KEY, NO_ROLL, Choices, Sheet, State, Today
from hexdesk.rules.gurps.settings import Settings
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.march import Action, Gauge, March, Outlook
from hexdesk.rules.passage import Price, Step, is_ship, speed_of
from hexdesk.rules.task import Task
from hexdesk.rules.trials import Each, Mask, Number, count, least, most, no, pick, single, single_int

_UNMODIFIED_DC = 15
_LOWEST_MULTIPLE = {"hp": -10, "fp": -1}  # of the maximum


class Hikers(March):
    """A party's working state under the GURPS rules: its hours, its place in the hex, and today's rolls."""

    key = KEY
    no_choices = Choices()
    unit = "hour"
    gauge_is_secret = True  # the hours that a leg took give away its Navigation roll

    def __init__(self, campaign: Campaign, party: Party, land: Land, dice: Table) -> None:
        super().__init__(campaign, party, land, dice)
        self.settings: Settings = campaign.rules.extra.get(KEY, Settings())
        self.weather = campaign.weather_on(party.day)
        self.weather_modifier = self.weather.replace("-", " "), self.settings.weather.effect(self.weather)[0]
        self.stats: list[Sheet] = [member.extra.get(KEY, Sheet()) for member in self.members]
        self.fp: list[Each | None] = [stats.fp for stats in self.stats]
        saved: State = party.extra.get(KEY, State())
        self._saved = saved
        self.hours: Each = self.number(saved.hours)
        self.miles: Each = self.number(0)
        self.side, self.leg = saved.side, saved.leg
        self.retries: Each = saved.retries
        today: Today = saved.today
        self.hiking_rolled: Mask = today.hiked is not None
        self.hiked: dict[int, Mask] = {i: self.members[i].name in (today.hiked or ()) for i in self.active}
        self.force_rolled: Mask = today.forced is not None
        self.forced: dict[int, Mask] = {i: self.members[i].name in (today.forced or ()) for i in self.active}
        self.percent: Each = today.percent
        self.entry_margin: Each = NO_ROLL if today.entry_margin is None else today.entry_margin
        self._foot_moves = {
            member: loaded_move(self.stats[member], self.settings.pace) for member in self.active
        }
        self._paces: dict[object, tuple[Number, str]] = {}
        self._speeds: dict[str | None, Fraction] = {}
        self._levels: dict[tuple[int, str], int | None] = {}
        self._day_cache: dict[str | None, tuple[Each, Each]] = {}
        self._prices: dict[object, Price] = {}

    @classmethod
    def lowest(cls, vital: str, full: int) -> int:
        return max(_LOWEST_MULTIPLE[vital] * max(full, 1), -MOST_POINTS)

    def own_task(self, step: Step) -> Task:
        return task_for(self, step)

    def actions(self) -> list[Action]:
        return available_actions(self)

    def price(self, step: Step) -> Price:
        leaving, using = step.leaving and step.leaving.name, step.using and step.using.name
        key = step.here, step.there, step.side, leaving, using
        if key not in self._prices:
            self._prices[key] = step_price(self, step)
        return self._prices[key]

    def outlook(self, step: Step) -> Outlook:
        return step_outlook(self, step)

    @cached_property
    def mean_hiking_factor(self) -> float:
        """About how much faster Hiking makes the party: the bonus, times the chance that all earn it."""
        chance = 1.0
        for check in hiking_checks(self):
            chance *= 0 if check.base is None else check.chance()
        return 1 + chance * float(self.settings.pace.hiking_bonus)

    def grain(self, using: Transport | None) -> Fraction:
        return Fraction(self.settings.legs.across, 1200) / self.plain_speed(using)

    def position(self) -> tuple[Hex | None, Hex | None, float]:
        if not (leg := self.leg):
            return self.side, self.side, 0.0
        if leg.back is not None:
            return self.side, None, float(leg.back - leg.walked) / self.settings.legs.half
        length = Track(self, leg.to, leg.survey, None, self.using).stretches(leg.margin)[-1][0]
        return self.side, leg.to, min(1.0, float(leg.walked / single(length)))

    def spend_fp(self, member: int, amount: Each) -> None:
        if (fp := self.fp[member]) is not None:
            floor = least(fp, self.lowest("fp", _full_fp(self.stats[member]) or 0))
            self.fp[member] = most(fp - amount, floor)

    def pace(self, kind: Ground, side: Side, transport: Transport | None) -> tuple[Number, str]:
        """The speed multiplier between a hex's centre and this side, with the reason."""
        key = kind, side.path, side.upstream, is_ship(transport)
        if key not in self._paces:
            factor, why = pace(kind, side, transport, self.weather, self.settings)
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

    def speed_and_hours(self, transport: Transport | None) -> tuple[Each, Each]:
        """Miles an hour at ×1, and the hours in the day, as today's rolls have made them."""
        name = transport.name if transport else None
        if name not in self._day_cache:
            self._day_cache[name] = self._speed_and_hours(transport)
        return self._day_cache[name]

    def _speed_and_hours(self, transport: Transport | None) -> tuple[Each, Each]:
        rules = self.settings.pace
        if is_ship(transport):
            ship_hours = rules.day * self.day_factor(transport)
            return self.number(self.plain_speed(transport)), self.number(ship_hours)
        bonus, extra = self.number(rules.hiking_bonus), self.percent / self.number(100)
        moves = self.move_scores(transport)
        paces: dict[int, Each] = {i: move * (1 + bonus * count(self.hiked[i])) for i, move in moves.items()}
        slowest = reduce(least, paces.values())
        reaches: list[Each] = [paces[i] + move * extra * count(self.forced[i]) for i, move in moves.items()]
        shortest = reduce(least, reaches)
        hours = least(rules.day * shortest / slowest, max(rules.day, self.settings.forced_march.longest_day))
        return slowest * rules.miles_per_move / rules.day, hours

    def clear_day_cache(self) -> None:
        self._day_cache.clear()

    def budget(self, days: int, using: Transport | None) -> float:
        whole_day = self.settings.pace.day * self.day_factor(using)
        speed, hours = map(single, self.speed_and_hours(using))
        return float(
            max(0, hours - single(self.hours)) * speed / self.plain_speed(using) + (days - 1) * whole_day
        )

    def gauge(self) -> Gauge:
        hours = self.speed_and_hours(self.using)[1]
        return Gauge(single(most(hours - self.hours, 0)), single(hours))

    def spend(self, amount: Each, mask: Mask = True) -> None:
        amount = pick(mask, amount, 0)
        self.spent = self.spent + amount
        self.hours = least(self.hours + amount, 48)

    def set_gauge(self, left: Number) -> None:
        self.hours = self.gauge().full - left

    def totals(self) -> dict[str, Each]:
        return {"miles": self.miles, "hours": self.spent}

    def status(self) -> dict[str, object]:
        fp = {member.name: fp for member, fp in zip(self.party.members, self.fp, strict=False)}
        miles = self._saved.miles + single(self.miles)
        return {"hours": rounded(single(self.hours)), "miles": rounded(miles), "fp": fp}

    def overnight(self, mask: Mask) -> None:
        self.hours = pick(mask, self.number(0), self.hours)
        self.entry_margin = pick(mask, NO_ROLL, self.entry_margin)
        self.percent = pick(mask, 0, self.percent)
        not_resting = no(mask)
        self.hiking_rolled, self.force_rolled = (
            self.hiking_rolled & not_resting,
            self.force_rolled & not_resting,
        )
        for member in self.active:
            self.hiked[member], self.forced[member] = (
                self.hiked[member] & not_resting,
                self.forced[member] & not_resting,
            )
        for member, stats in enumerate(self.stats):
            self.heal(member, self.settings.pace.night_hp, mask)
            fp, full_fp = self.fp[member], _full_fp(stats)
            if fp is not None and full_fp is not None:
                self.fp[member] = pick(mask, full_fp, fp)
        self.clear_day_cache()

    def start_afresh(self) -> None:
        self.overnight(True)

    def forget_progress(self) -> None:
        self.side, self.leg, self.retries, self.entry_margin = None, None, 0, NO_ROLL

    def forget_luck(self) -> None:
        self.hiked = dict.fromkeys(self.hiked, False)

    def with_state(self, party: Party) -> Party:
        today = Today(
            hiked=self.names(self.hiked) if self.hiking_rolled else None,
            forced=self.names(self.forced) if self.force_rolled else None,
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


def _full_fp(stats: Sheet) -> int | None:
    return stats.fp if stats.max_fp is None else stats.max_fp
