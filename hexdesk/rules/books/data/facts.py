"""What each name stands for at one moment of a journey."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import add
from typing import TYPE_CHECKING

import numpy as np

from hexdesk.model.features import SETTLEMENTS
from hexdesk.model.found_by import is_noticed
from hexdesk.model.party import FogState, Transport
from hexdesk.model.region_nesting import regions_at
from hexdesk.rules.books.data.book import Numbers
from hexdesk.rules.books.data.ladders import Evaluator
from hexdesk.rules.core.steps import Step, is_ship, speed_of
from hexdesk.rules.core.travel_map import HexKind
from hexdesk.rules.core.trial_arithmetic import (
    Number,
    PerTrial,
    TrialMask,
    as_count,
    from_array,
    maximum,
    minimum,
    to_array,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

USUAL_DC = 15  # of rapids, and of a cliff that states none
_COMBINE: dict[str, Callable[[PerTrial, PerTrial], PerTrial]] = {
    "least": minimum,
    "most": maximum,
    "sum": add,
}


class Facts(Evaluator):
    """The facts of a step, or of where the party stands. Each is worked out once, so make new ones
    after any change to the state."""

    def __init__(self, state: DataState, step: Step | None = None, doing: str = "move") -> None:
        super().__init__(state.book, state.number)
        self.state, self.step, self.doing = state, step, doing
        self.using: Transport | None = step.using if step else state.using
        self.at = step.target if step else state.at
        self.member: int | None = None
        self.known: dict[str, PerTrial] = {}
        self._party = self
        self._members: dict[int, Facts] = {}

    def of(self, member: int) -> Facts:
        """The same facts, with `me` being this member."""
        party = self._party
        if member not in party._members:
            own = party._members[member] = Facts(self.state, self.step, self.doing)
            own.using, own.member, own._party = self.using, member, party
        return party._members[member]

    def __getitem__(self, name: str) -> PerTrial:
        if (value := self.known.get(name)) is None:
            is_shared = self._party is not self and not self.book.is_personal(name)
            value = self.known[name] = self._party[name] if is_shared else self._work_out(name)
        return value

    def lacks(self, name: str) -> bool:
        """Whether the name needs a number that this member's sheet leaves empty."""
        assert self.member is not None
        sheet = self.state.sheets[self.member]
        needed = (each.removeprefix("me.") for each in self.book.reads(name) if each.startswith("me."))
        return any(id in self.book.sheet and getattr(sheet, id) is None for id in needed)

    # Words

    def is_among(self, name: str, words: tuple[str, ...]) -> TrialMask:
        if name == "weather":
            return self.state.in_weather(lambda weather: int(weather in words)) > 0
        if name == "season":
            return self._is_in_season({word.casefold() for word in words})
        if name == "terrain":
            return any(id in words for id in self._kind().terrain.lineage)
        return self.word(name) in words

    def word(self, name: str) -> str:
        step = self.step
        match name:
            case "by":
                return self.using.kind if self.using else "foot"
            case "doing":
                return self.doing
            case "path" if step is None:
                return self._path_here()
            case "path" if step and is_ship(step.using):
                is_boarding = not is_ship(step.leaving)
                return (
                    "none"
                    if step.there.terrain.water and (step.here.terrain.water or is_boarding)
                    else "river"
                )
            case "path" if step:
                return step.side.path or "none"
            case "flow" if step and is_ship(step.leaving) and self.word("path") == "river":
                return "up" if step.side.upstream else "down"
            case "crossing" if step and (step.side.cliff or step.side.rapids):
                return "cliff" if step.side.cliff else "rapids"
            case "crossing" if step and step.side.river and not (step.side.crossing or is_ship(step.using)):
                return "river"
            case "flow" | "crossing":
                return "none"
        return (step and getattr(step.options, name)) or self.state.choices[name]

    def _path_here(self) -> str:
        state = self.state
        if state.afloat:
            return "none" if self._kind().terrain.water else "river"
        paths = {state.travel_map.side(self.at, other).path for other in state.travel_map.neighbours(self.at)}
        return next((path for path in ("road", "trail") if path in paths), "none")

    def _is_in_season(self, seasons: set[str]) -> TrialMask:
        calendar = self.state.campaign.calendar
        if calendar is None:
            return False
        return self._by_day(lambda day: calendar.season(day).casefold() in seasons) > 0

    def _by_day(self, is_so: Callable[[int], bool]) -> PerTrial:
        day = self.state.day
        if isinstance(day, int):
            return int(is_so(day))
        days = to_array(day).astype(int)
        first = int(days.min())
        return from_array(np.array([is_so(each) for each in range(first, days.max() + 1)], int)[days - first])

    # Numbers

    def _work_out(self, name: str) -> PerTrial:
        book, state = self.book, self.state
        if (of_each_trial := state.map_numbers.get((name, self.step is not None))) is not None:
            return of_each_trial
        prefix, _, id = name.rpartition(".")
        if prefix in _COMBINE:
            own = [self.of(member) for member in state.active]
            values = [facts[f"me.{id}"] for facts in own if not facts.lacks(f"me.{id}")]
            return reduce(_COMBINE[prefix], values) if values else 0
        if book.value_named(name):
            return self.ladder(id)
        match prefix:
            case "me":
                return self._personal(id)
            case "terrain" | "transport" | "region":
                return self._column(prefix, id)
            case "weather":
                return state.in_weather(lambda weather: self._plain(book.numbers("weather", weather)[id]))
            case "today":
                return state.today.done.get(id, 0)
            case "marked":
                return int(state.is_marked(id, self.at))
            case "short" | "share" | "counted":
                return self._supply(prefix, id)
        if name in book.choices:
            return self._plain(book.choices[name].options[self.word(name)])
        return state.tracks[name, None] if name in book.tracks else self._built_in(name)

    def _plain(self, number: Fraction) -> Number:
        return number.numerator if number.denominator == 1 else self.number(number)

    def _personal(self, id: str) -> PerTrial:
        state, member = self.state, self.member
        assert member is not None
        if id in self.book.sheet:
            return int(getattr(state.sheets[member], id) or 0)
        if id == "max_hp":
            return state.members[member].full_hp or 0
        value = state.hp[member] if id == "hp" else state.tracks[id, member]
        return 0 if value is None else value

    def _kind(self) -> HexKind:
        return self.step.there if self.step else self.state.travel_map.kind_at(self.at)

    def _column(self, table: str, id: str) -> Number:
        book, state = self.book, self.state
        numbers: Numbers
        if table == "terrain":
            numbers = state.numbers_of(self._kind())
        elif table == "region":
            regions = regions_at(state.travel_map.hex_map.regions, self.at)  # the innermost has the last word
            numbers = book.numbers("region", *(region.name for region in reversed(regions)))
        else:
            numbers = book.transport_numbers(self.using)
            if id not in numbers:  # the Speed that every rulebook shares
                return speed_of(self.using, state.party, state.campaign.rules) if self.using else 0
        return self._plain(numbers[id])

    def _supply(self, prefix: str, kind: str) -> PerTrial:
        state = self.state
        if prefix == "counted":
            return int(getattr(state.party.supplies, kind, None) is not None)
        lacking = state.meal_lacks.get(kind, 0)
        daily = getattr(state.campaign.provisioning, f"daily_{kind}")
        if prefix == "short":  # it is handed out in the sheet's order, so the last go without
            assert self.member is not None
            return as_count(lacking > sum(other > self.member for other in state.present) * daily)
        mounts = (each for each in state.transports_with_party() if each.kind == "mount")
        mouths = sum(each.animals for each in mounts) if kind == "feed" else len(state.present)
        return 1 - lacking / self.number(max(mouths * daily, 1))

    def _built_in(self, name: str) -> PerTrial:
        state, campaign = self.state, self.state.campaign
        cliff = self.step.side.cliff if self.step else None
        match name:
            case "hex_miles":
                return self._plain(state.usual_hex_miles())
            case "by_night":
                return int(bool(self.using and is_ship(self.using) and self.using.by_night))
            case "members":
                return len(state.present)
            case "compass":
                return int(state.party.compass)
            case "cliff_feet":
                return cliff.feet if cliff else 0
            case "dc":
                return cliff.dc if cliff and cliff.dc is not None else USUAL_DC
            case "explored":
                return int(self._kind().known == FogState.EXPLORED)
            case "visited":
                cell = state.travel_map.hex_rect.cell(self.at)
                return int(state.party.fog_state(self.at, cell) >= FogState.VISITED)
            case "coast":
                return int(state.travel_map.in_sight_of_land(self.at))
            case "settlement":
                sites = state.travel_map.hex_map.sites_at(self.at)
                return int(any(s.kind in SETTLEMENTS and is_noticed(s, state.party.key) for s in sites))
            case "lost":
                return as_count(state.lost)
            case "spent":
                return state.today.spent
            case "left":
                return state.today.left(state.day_length(self.using))
            case "overtime":
                return as_count(state.today.is_overtime(state.day_length(self.using)))
        assert name == "weather_set", name
        if campaign.weather_tables or state.travel_map.hex_map.underground:
            return 1
        return self._by_day(lambda day: day == 1 or day in campaign.weather_from_day)
