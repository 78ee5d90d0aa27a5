"""The travel state for a rulebook that is data."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import Time
from hexdesk.model.map_links import Place
from hexdesk.model.map_weather import has_weather
from hexdesk.model.party import Move, Party, Transport
from hexdesk.model.record import Record
from hexdesk.model.rulebook_data import Track
from hexdesk.model.weather import WEATHERS, Weather
from hexdesk.rules.books.data.actions import ActionTask
from hexdesk.rules.books.data.book import Book, Numbers
from hexdesk.rules.books.data.danger import danger_at
from hexdesk.rules.books.data.day import Today
from hexdesk.rules.books.data.entering import EnterHexTask
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both, settled
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.orders import budgets_under_orders, may_be_ordered
from hexdesk.rules.books.data.outlook import step_outlook
from hexdesk.rules.books.data.pace import miles_a_day, pace_summary
from hexdesk.rules.books.data.prices import step_price
from hexdesk.rules.books.data.procedures import fire_rules, is_allowed
from hexdesk.rules.books.data.rolls import feature_check
from hexdesk.rules.books.data.saving import status_of, with_saved_state
from hexdesk.rules.books.data.sections import ActionProgress, Mark, SavedDay, StepProgress
from hexdesk.rules.books.data.stages import WhenDue, first_stages
from hexdesk.rules.books.data.step_kinds import step_facts, step_kind, step_numbers
from hexdesk.rules.books.data.ticks import NextTick, catch_up
from hexdesk.rules.core.checks import Check, DiceSource
from hexdesk.rules.core.custom_features import study_actions, study_task
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.steps import Barrier, Price, Step
from hexdesk.rules.core.straying import flanking_hexes, stray_turn
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_map import HexKind, TravelMap
from hexdesk.rules.core.travel_state import DayBudget, PlayAction, StepOutlook, TravelState, for_weathers
from hexdesk.rules.core.trial_arithmetic import (
    Number,
    PerTrial,
    TrialMask,
    any_,
    maximum,
    single,
    single_int,
    where,
)

_GRAIN = Fraction(1, 2520)  # a whole number of these makes any halves, thirds and so on up to tenths
_NO_WEATHER = -1


class DataState(TravelState):
    """A party's working state under a rulebook that is data. Each such rulebook has a subclass."""

    book: ClassVar[Book]
    strays_when_lost = True
    per_trial = (
        *TravelState.per_trial,
        *("tracks", "ruled_weather"),
        *(f"today.{name}" for name in Today.per_trial),
    )
    per_place = (*TravelState.per_place, "step_progress", "action_progress", "enter_cover", "choices")

    def __init__(self, campaign: Campaign, party: Party, travel_map: TravelMap, dice: DiceSource) -> None:
        super().__init__(campaign, party, travel_map, dice)
        book = self.book
        self.in_trials = not (self.live or isinstance(dice, BestCaseDice))
        self.present = [i for i, member in enumerate(self.members) if member.status in ("active", "carried")]
        self.sheets = [self._section(member) for member in self.members]
        self.saved = saved = self._section(party)
        self.choices: dict[str, str] = {id: getattr(saved, id) for id in book.choices}
        self.tracks: dict[tuple[str, int | None], PerTrial] = {}  # by id, and by member unless the party's
        for track in book.tracks.values():
            holders = dict(enumerate(self.sheets)) if track.of == "member" else {None: saved}
            self.tracks |= {(track.id, owner): getattr(each, track.id) for owner, each in holders.items()}
        self.today = Today(saved.today, self.number)
        self.step_progress: StepProgress | None = saved.step
        self.action_progress: ActionProgress | None = saved.action
        self.enter_cover: Fraction = saved.enter_cover
        self.marks: tuple[Mark, ...] = saved.marks
        self.ruled_weather: PerTrial = _NO_WEATHER  # an index to WEATHERS, where the rules have set it
        self.meal_lacks: dict[str, PerTrial] = {}  # `short`, which only the `camp` rules may see
        self._numbers: dict[HexKind, Numbers] = {}
        self._prices: dict[object, Price | Barrier] = {}
        self._day_lengths: dict[object, PerTrial] = {}
        self.map_numbers: dict[tuple[str, bool], PerTrial] = {}  # by `StepFact`, for trials in several hexes
        self.next_ticks: dict[str, NextTick] = {}  # by rule
        self._stray_targets: dict[object, list[Hex]] = {}
        self._dangers: dict[tuple[Hex, Time], int] = {}

    def _section(self, record: Record) -> Any:
        return record.extra.get(self.key) or self.book.sections[type(record)]()

    def usual_hex_miles(self) -> Fraction:
        return Fraction(self._section(self.campaign.rules).hex_miles)

    # What the rules read and change

    def numbers_of(self, kind: HexKind) -> Numbers:
        """A hex's own numbers, or else its terrain's."""
        if kind not in self._numbers:
            usual = self.book.terrain_numbers(kind.terrain)
            self._numbers[kind] = self.book.overridden(usual, kind.detail.extra.get(self.key))
        return self._numbers[kind]

    def danger(self, at: Hex, time: Time) -> int:
        if (at, time) not in self._dangers:
            self._dangers[at, time] = danger_at(self, at, time)
        return self._dangers[at, time]

    def in_weather(self, number: Callable[[Weather], Number]) -> PerTrial:
        """A number that depends on the weather: the campaign's, unless the rules have set another."""
        ruled = self.ruled_weather
        if not any_(is_ruled := ruled >= 0):
            return settled(self.by_weather(number))
        return settled(for_weathers(where(is_ruled, ruled, self.weather_index), number))

    def change_weather(self, weather: Weather, mask: TrialMask) -> None:
        if has_weather(self.travel_map.hex_map):
            self.ruled_weather = settled(where(mask, WEATHERS.index(weather), self.ruled_weather))
            self.requests.weather = weather
            self.trials_changed()

    def set_track(self, track: Track, member: int | None, value: PerTrial) -> None:
        if any_(value != self.tracks[track.id, member]):
            self.tracks[track.id, member] = value
            self.trials_changed()

    def trials_changed(self) -> None:
        self._day_lengths.clear()
        if not self.in_trials:
            self._prices.clear()

    def is_marked(self, name: str, at: Hex) -> bool:
        campaign, map_id = self.campaign, self.travel_map.hex_map.id
        maps = (mark.place.map for mark in self.marks if (mark.name, mark.place.at) == (name, at))
        return any(campaign.has_map(each) and campaign.same_map(each, map_id) for each in maps)

    def mark(self, name: str, at: Hex) -> None:
        if not self.is_marked(name, at):
            self.marks = (*self.marks, Mark(name=name, place=Place(map=self.travel_map.hex_map.id, at=at)))

    def members_down(self) -> dict[int, TrialMask]:
        down = super().members_down()
        for track in self.book.tracks.values():
            if track.down_at is None:
                continue
            for member in self.active:
                down[member] = down.get(member, False) | (self.tracks[track.id, member] >= track.down_at)
        return down

    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        return feature_check(self, member, skill, dc)

    # Prices

    @cached_property
    def _on_paper(self) -> Self:
        """A state of one journey, to price steps by."""
        if not self.in_trials:
            return self
        return type(self)(self.campaign, self.party, self.travel_map, BestCaseDice())

    def price(self, step: Step) -> Price | Barrier:
        choices = tuple(getattr(step.options, id) or chosen for id, chosen in self.choices.items())
        using = step.using.name if step.using else None
        paper = self._on_paper
        key = step.here.terrain.water, step.leaving is None, step.there, step.side, using, choices
        if (found := self._prices.get((key, paper.weather))) is None:
            paper.choices = self.choices
            found = self._prices[key, paper.weather] = step_price(Facts(paper, step), step)
        return found

    def miles_a_day(self, transport: Transport | None) -> Fraction | None:
        return miles_a_day(self, transport)

    def pace_summary(self) -> str:
        return pace_summary(self)

    def outlook(self, step: Step) -> StepOutlook:
        return step_outlook(self, step)

    def cost_granularity(self, using: Transport | None) -> Fraction:
        return self.scale.granularity * _GRAIN

    # The day's budget

    def day_length(self, using: Transport | None) -> PerTrial:
        """The ordinary day's budget on this transport, as things stand."""
        key = using.name if using else None
        if key not in self._day_lengths or self.book.day_changes_unseen:
            facts = Facts(self)
            facts.using = using
            length = maximum(facts["day"], 0)
            is_for_nights = "by_night" in self.book.reads("day")
            self._day_lengths[key] = length if is_for_nights else length * self.day_factor(using)
        return self._day_lengths[key]

    def usual_day(self, using: Transport | None) -> float:
        """The budget of a day to come. Where today has none, as after a forced march, it is a fresh one's."""
        if length := float(single(self._on_paper.day_length(using))):
            return length
        fresh = type(self)(self.campaign, self.party, self.travel_map, BestCaseDice())
        fresh.tracks = {key: self.book.tracks[key[0]].start for key in fresh.tracks}
        fresh.change_weather("clear", True)
        return float(single(fresh.day_length(using))) or 1.0

    def budget_for_days(self, days: int, using: Transport | None) -> float:
        return float(single(self.today.left(self.day_length(using)))) + (days - 1) * self.usual_day(using)

    def budgets_by_day(self, days: int, using: Transport | None, orders: Mapping[str, int]) -> list[float]:
        ordered = budgets_under_orders(self, days, using, orders) if orders else None
        return ordered or super().budgets_by_day(days, using, orders)

    def may_be_ordered(self, order: str, using: Transport | None) -> bool:
        return may_be_ordered(self, order, using)

    def day_budget(self) -> DayBudget:
        return DayBudget(single(self.budget_left()), single(self.day_length(self.using) + self.today.gained))

    def budget_left(self) -> PerTrial:
        return self.today.left(self.day_length(self.using))

    def budget_until_dusk(self) -> PerTrial:
        return self.today.ordinary_left(self.day_length(self.using))

    def spend(self, amount: PerTrial, mask: TrialMask = True) -> None:
        self.pay(where(mask, amount, 0), self.using)

    def pay(self, amount: PerTrial, using: Transport | None) -> None:
        self.spent = self.spent + amount
        self.today.spend(amount, self.day_length(using))

    def set_day_budget(self, left: Number) -> None:
        self.today.set_left(left, self.day_length(self.using))

    def reset_day(self) -> None:
        self.today = Today(SavedDay(), self.number)

    def status(self) -> dict[str, object]:
        return status_of(self)

    # Moves

    def actions(self) -> list[PlayAction]:
        begun = self.action_progress
        return [
            PlayAction(Move(do=id), title_of(id, action.title))
            for id, action in self.book.actions.items()
            if (begun and begun.id == id and begun.paid) or is_allowed(Facts(self, None, id), action)
        ] + study_actions(self)

    def ways_back(self) -> list[Move]:
        return [Move(do=action.id) for action in self.book.actions.values() if action.finds_the_way]

    def stray_targets(self, direction: int) -> list[Hex]:
        begun = self.step_progress
        under_way_to = begun.to if begun and (begun.paid or begun.past) else None
        using = self.using.name if self.using else None
        key = (
            self.at,
            using,
            *self.choices.values(),
            direction,
            under_way_to,
            stray_turn(self.at, single_int(self.day)),
        )
        if key not in self._stray_targets:  # the odds ask again for each place where a party believes it is
            self._stray_targets[key] = flanking_hexes(self, direction, under_way_to)
        return self._stray_targets[key]

    def step_kind(self, step: Step) -> Hashable:
        return step_kind(self, step)

    def step_numbers(self, step: Step) -> tuple[Number, ...]:
        return step_numbers(self, step) if step.do == "step" else ()

    def take_step_numbers(self, numbers: Sequence[PerTrial]) -> None:
        self.map_numbers = dict(zip(step_facts(self.book), numbers, strict=True)) if numbers else {}

    def task(self, step: Step) -> Task:
        chosen = {id: option for id in self.choices if (option := getattr(step.options, id))}
        if not chosen.items() <= self.choices.items():
            self.choices = self.choices | chosen
            self._day_lengths.clear()
        task = super().task(step)
        if step.do == "camp":
            is_to_rest = task.stages[0].pending  # afterwards, what is due is tomorrow's
            dusk = WhenDue(lambda: both(is_to_rest(), self.is_due("dusk")), self._end_day)
            task.stages[:0] = [*first_stages(self, None, "rest", is_to_rest), dusk]
        elif step.do == "link":
            task.stages[:0] = first_stages(self, None, "move", task.stages[0].pending)
        return task

    def rulebook_task(self, step: Step) -> Task:
        if step.do == "step":
            return EnterHexTask(self, step)
        if step.do == "arrive":
            return Task(self.at, "", [])
        if step.do == "study":
            return study_task(self, step)
        if step.do not in self.book.actions:
            raise Refused(f"{self.book.data.name or 'This rulebook'} has no “{step.do}” action.")
        return ActionTask(self, self.book.actions[step.do])

    def position_in_hex(self) -> tuple[Hex | None, Hex | None, float]:
        begun = self.step_progress
        if begun and begun.paid and begun.to in self.travel_map.neighbours(self.at):
            return None, begun.to, float(begun.paid)
        return None, None, 0.0

    def forget_progress(self) -> None:
        self.step_progress = self.action_progress = None

    # Dawn, dusk and the night

    def is_due(self, moment: Literal["dawn", "dusk"]) -> TrialMask:
        return moment in self.book.rules and self.today.past.get(moment, 0) < 1

    def _fire_once(self, moment: Literal["dawn", "dusk"], mask: TrialMask) -> None:
        if any_(due := both(mask, self.is_due(moment))):
            self.today.past[moment] = settled(where(due, 1, self.today.past.get(moment, 0)))
            fire_rules(self, moment, due, doing="rest")

    def begin_day(self, mask: TrialMask) -> None:
        self._fire_once("dawn", mask)

    def _end_day(self, mask: TrialMask) -> None:
        self._fire_once("dusk", mask)

    def finish_day(self, mask: TrialMask) -> None:
        self.begin_day(mask)
        catch_up(self, mask, None, "rest")
        self._end_day(mask)

    def camp(self, mask: TrialMask) -> None:
        self.finish_day(mask)
        super().camp(mask)

    def rest_overnight(self, mask: TrialMask) -> None:
        self.meal_lacks = self.short
        fire_rules(self, "camp", mask, doing="rest")
        self.meal_lacks = {}
        self.today.begin_anew(mask)
        if self.live and mask and self.step_progress:  # the journal gives what a step took of its last day
            self.step_progress = replace(self.step_progress, spent=Fraction(0))
        if any_(self.ruled_weather >= 0):  # it lasts until a day whose weather the campaign settles
            is_over = both(mask, Facts(self)["weather_set"] > 0)
            self.ruled_weather = settled(where(is_over, _NO_WEATHER, self.ruled_weather))
        self.trials_changed()

    # Results

    def take_over(self, earlier: Self) -> None:
        super().take_over(earlier)
        self.tracks, self.today, self.choices = earlier.tracks, earlier.today, earlier.choices
        self.enter_cover, self.marks = earlier.enter_cover, earlier.marks
        if has_weather(self.travel_map.hex_map):
            self.ruled_weather = earlier.ruled_weather
        self.trials_changed()

    def with_saved_state(self, party: Party) -> Party:
        return with_saved_state(self, party)
