"""The party's state under these rules, and the length and pace of its day."""

from abc import ABC
from fractions import Fraction
from functools import reduce
from typing import Any

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party, Transport
from hexdesk.model.record import with_section
from hexdesk.model.sides import Side
from hexdesk.numbers import rounded
from hexdesk.rules.checks import Check, Modifier, Table
from hexdesk.rules.company import MOST_POINTS
from hexdesk.rules.gurps.dice import ThreeD6, skill_level
from hexdesk.rules.gurps.pace import loaded_move, move_from_speed, pace
from hexdesk.rules.gurps.records import KEY, Choices, Sheet, State, Today
from hexdesk.rules.gurps.settings import Settings
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.march import Gauge, March
from hexdesk.rules.passage import is_ship, speed_of
from hexdesk.rules.trials import Each, Mask, least, most, no, pick

NO_ROLL = -1
_UNMODIFIED_DC = 15
_LOWEST_MULTIPLE = {"hp": -10, "fp": -1}  # of the maximum


class Hikers(March, ABC):
    key = KEY
    no_choices = Choices()
    unit = "hour"
    gauge_is_secret = True  # the hours that a leg took give away its Navigation roll

    def __init__(self, campaign: Campaign, party: Party, land: Land, table: Table) -> None:
        super().__init__(campaign, party, land, table)
        self.settings: Settings = campaign.rules.extra.get(KEY, Settings())
        self.weather = campaign.weather_on(party.day)
        self.sky = self.weather.replace("-", " "), self.settings.weather.effect(self.weather)[0]
        self.sheets: list[Sheet] = [member.extra.get(KEY, Sheet()) for member in self.members]
        self.fp: list[Each] = [sheet.fp for sheet in self.sheets]
        self._state = state = party.extra.get(KEY, State())
        self.hours: Each = self.number(state.hours)
        self.miles: Each = self.number(0)
        self.side, self.leg = state.side, state.leg
        self.retries: Each = state.retries
        today: Today = state.today
        self.hiking_rolled: Mask = today.hiked is not None
        self.hiked: dict[int, Mask] = {i: self.members[i].name in (today.hiked or ()) for i in self.active}
        self.force_rolled: Mask = today.forced is not None
        self.forced: dict[int, Mask] = {i: self.members[i].name in (today.forced or ()) for i in self.active}
        self.percent: Each = today.percent
        self.entry_margin: Each = NO_ROLL if today.entry_margin is None else today.entry_margin
        self._moves = {member: loaded_move(self.sheets[member], self.settings.pace) for member in self.active}
        self._paces: dict[object, tuple[Any, str]] = {}
        self._speeds: dict[str | None, Fraction] = {}
        self._levels: dict[tuple[int, str], int | None] = {}
        self._days: dict[str | None, tuple[Each, Each]] = {}

    @classmethod
    def lowest(cls, vital: str, full: int) -> int:
        return max(_LOWEST_MULTIPLE[vital] * max(full, 1), -MOST_POINTS)

    def tire(self, member: int, amount: Each) -> None:
        if (fp := self.fp[member]) is not None:
            floor = least(fp, self.lowest("fp", _full_fp(self.sheets[member]) or 0))
            self.fp[member] = most(fp - amount, floor)

    def pace(self, ground: Ground, side: Side, transport: Transport | None) -> tuple[Any, str]:
        key = ground, side.path, side.upstream, is_ship(transport)
        if key not in self._paces:
            factor, why = pace(ground, side, transport, self.weather, self.settings)
            self._paces[key] = self.number(factor), why
        return self._paces[key]

    def moves(self, transport: Transport | None) -> dict[int, int]:
        if transport is None:
            return self._moves
        move = transport.move or move_from_speed(speed_of(transport, self.party, self.campaign.rules))
        return dict.fromkeys(self.active, move)

    def plain_speed(self, transport: Transport | None) -> Fraction:
        """Miles an hour at ×1, with no Hiking bonus."""
        rules, name = self.settings.pace, transport.name if transport else None
        if name not in self._speeds:
            slowest = min(self.moves(transport).values())
            self._speeds[name] = Fraction(rules.miles_per_move * slowest, rules.day)
        return self._speeds[name]

    def today(self, transport: Transport | None) -> tuple[Each, Each]:
        """Miles an hour at ×1, and the hours in the day, as today's rolls have made them."""
        name = transport.name if transport else None
        if name not in self._days:
            self._days[name] = self._today(transport)
        return self._days[name]

    def _today(self, transport: Transport | None) -> tuple[Each, Each]:
        rules = self.settings.pace
        if is_ship(transport):
            hours = rules.day * self.day_factor(transport)
            return self.number(self.plain_speed(transport)), self.number(hours)
        bonus, extra = self.number(rules.hiking_bonus), self.percent / self.number(100)
        moves = self.moves(transport)
        paces = {i: move * (1 + bonus * self.hiked[i]) for i, move in moves.items()}
        slowest = reduce(least, paces.values())
        shortest = reduce(least, (paces[i] + move * extra * self.forced[i] for i, move in moves.items()))
        hours = least(rules.day * shortest / slowest, max(rules.day, self.settings.forced_march.longest_day))
        return slowest * rules.miles_per_move / rules.day, hours

    def rolls_changed(self) -> None:
        self._days.clear()

    def budget(self, days: int, using: Transport | None) -> float:
        whole_day = self.settings.pace.day * self.day_factor(using)
        speed, hours = self.today(using)
        return float(max(0, hours - self.hours) * speed / self.plain_speed(using) + (days - 1) * whole_day)

    def gauge(self) -> Gauge:
        hours = self.today(self.using)[1]
        return Gauge(most(hours - self.hours, 0), hours)

    def spend(self, amount: Each, go: Mask = True) -> None:
        amount = pick(go, amount, 0)
        self.spent = self.spent + amount
        self.hours = least(self.hours + amount, 48)

    def set_gauge(self, left: Fraction) -> None:
        self.hours = self.gauge().full - left

    def totals(self) -> dict[str, Each]:
        return {"miles": self.miles, "hours": self.spent}

    def status(self) -> dict[str, Any]:
        fp = {member.name: fp for member, fp in zip(self.party.members, self.fp, strict=False)}
        return {"hours": rounded(self.hours), "miles": rounded(self._state.miles + self.miles), "fp": fp}

    def overnight(self, go: Mask) -> None:
        self.hours = pick(go, self.number(0), self.hours)
        self.entry_margin = pick(go, NO_ROLL, self.entry_margin)
        self.percent = pick(go, 0, self.percent)
        awake = no(go)
        self.hiking_rolled, self.force_rolled = self.hiking_rolled & awake, self.force_rolled & awake
        for member in self.active:
            self.hiked[member], self.forced[member] = self.hiked[member] & awake, self.forced[member] & awake
        for member, sheet in enumerate(self.sheets):
            self.heal(member, self.settings.pace.night_hp, go)
            if sheet.fp is not None:
                self.fp[member] = pick(go, _full_fp(sheet), self.fp[member])
        self.rolls_changed()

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
            percent=self.percent,
            entry_margin=None if self.entry_margin == NO_ROLL else self.entry_margin,
        )
        hours, miles = Fraction(self.hours), self._state.miles + self.miles
        state = replace(
            self._state,
            hours=hours,
            miles=miles,
            side=self.side,
            leg=self.leg,
            retries=self.retries,
            today=today,
        )
        members = (
            member
            if fp == sheet.fp
            else with_section(member, KEY, replace(sheet, fp=fp, max_fp=_full_fp(sheet)))
            for member, sheet, fp in zip(party.members, self.sheets, self.fp, strict=False)
        )
        return with_section(replace(party, members=tuple(members)), KEY, state)

    def level(self, member: int, skill: str) -> int | None:
        if (member, skill) not in self._levels:
            self._levels[member, skill] = skill_level(self.sheets[member], skill, self.settings.rolls)
        return self._levels[member, skill]

    def check(self, kind: str, member: int, skill: str, *modifiers: Modifier) -> Check:
        test = ThreeD6(self.settings.rolls.critical_margin)
        return Check(kind, self.members[member].name, skill, test, self.level(member, skill), modifiers)

    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        check = self.check("skill", member, skill, ("difficulty", _UNMODIFIED_DC - dc))
        return replace(check, secret="difficulty")


def _full_fp(sheet: Sheet) -> int | None:
    return sheet.fp if sheet.max_fp is None else sheet.max_fp
