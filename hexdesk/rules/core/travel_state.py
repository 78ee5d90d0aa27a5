"""The base class of each rulebook's travel state, and the small values that it returns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import CustomFeature
from hexdesk.model.map_weather import has_weather
from hexdesk.model.party import LAST_DAY, Member, Move, Party, Transport
from hexdesk.model.weather import WEATHERS, Weather
from hexdesk.numbers import count_text, plural_of
from hexdesk.rules.core.checks import Check, DiceSource, skill_order
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.passage_task import PassingStep, PassingTask
from hexdesk.rules.core.scale import Scale
from hexdesk.rules.core.steps import Barrier, Price, SharedOptions, Step, is_afloat, is_ship
from hexdesk.rules.core.task import MAX_ROUNDS, SingleRound, Task
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.core.trial_arithmetic import (
    Number,
    PerTrial,
    TrialMask,
    any_,
    any_of,
    from_array,
    maximum,
    minimum,
    not_,
    single_int,
    to_array,
    where,
)
from hexdesk.rules.core.upkeep_requests import UpkeepRequests

_MAX_IDLE_DAYS = 9999  # that a party's record can hold
_ONE_TRAVELLER = (Member(name="The party"),)  # stands in for a party with no members listed


class DayBudget(NamedTuple):
    """The day's MP or hours: how many are left, out of how many."""

    left: Number
    full: Number


class PlayAction(NamedTuple):
    """Something that the party can do in place, shown as a button in Play mode."""

    move: Move
    label: str
    options: tuple[str, ...] = ()  # the move options to ask the GM for


class StepOutlook(NamedTuple):
    """The expected cost and risk of a step, counting this party's chances of failing checks."""

    mean_cost: float
    risk: float  # the chance of getting lost, plus the share of the party's HP that it takes


def for_weathers(indexes: PerTrial, value_in: Callable[[Weather], Number]) -> PerTrial:
    """A number that depends on the weather, from each trial's index in `WEATHERS`."""
    if isinstance(indexes, int):
        return value_in(WEATHERS[indexes])
    values = [value_in(weather) for weather in WEATHERS]
    are_whole = all(isinstance(value, int) for value in values)
    return from_array(np.array(values, int if are_whole else float)[np.asarray(indexes, np.intp)])


class TravelState(ABC):
    """A party's working state while it travels. Each rulebook has one subclass.

    It is built from the campaign's records and changed by tasks. In play it is turned back into records
    after every round. Members are identified by their index in the party.
    """

    key: ClassVar[str]  # of this rulebook's sections in the records
    default_options: ClassVar[SharedOptions]
    unit: ClassVar[str]  # of costs
    strays_when_lost: ClassVar[bool] = False  # a lost party's steps do not go where it means them to
    day_budget_is_secret: ClassVar[bool] = False  # players are not shown what is left of the day
    has_dawn_rules: ClassVar[bool] = False  # so that `begin_day` does something
    prices_explored: ClassVar[bool] = False  # a step's price can depend on whether its hex is explored
    prices_rivers: ClassVar[bool] = False  # a step can depend on whether it crosses a calm river
    # For the odds, the names of the attributes that outlive a task and differ between trials, or else
    # between places. The first may be dotted, and each is a `PerTrial`, a mask, or a list or dict of them.
    per_trial: ClassVar[tuple[str, ...]] = (
        "hp",
        "damage",
        "day",
        "spent",
        "weather_index",
        "gathered",
        "encounters",
    )
    per_place: ClassVar[tuple[str, ...]] = ("at", "using", "left_transports", "link_progress")

    def __init__(self, campaign: Campaign, party: Party, travel_map: TravelMap, dice: DiceSource) -> None:
        assert party.at is not None
        self.campaign, self.party, self.travel_map = campaign, party, travel_map
        self.dice, self.live = dice, dice.live
        self.at = party.at
        self.members = party.members or _ONE_TRAVELLER
        self.active = [index for index, member in enumerate(self.members) if member.status == "active"]
        if not party.current_members and party.members:
            raise Refused(
                f"Nobody is left in {party.name}. It goes on once someone joins or is brought back."
            )
        if not self.active:
            raise Refused(f"Nobody in {party.name} is active. Change a member’s status on the party sheet.")
        self.hp: list[PerTrial | None] = [member.hp for member in self.members]
        self.damage: PerTrial = 0  # taken so far, by all members
        self.using = party.transport(party.using)
        # Where each transport that is not with the party was left, by name.
        self.left_transports = {
            transport.name: transport.at for transport in party.transports if transport.at
        }
        self._holders: dict[str, int] = {}
        # Converts to the kind of number in use: exact in play, and fast in planning.
        self.number: type[Fraction] | type[float] = Fraction if self.live else float
        self.day: PerTrial = party.day
        self.spent: PerTrial = 0  # MP or hours, since this state was made
        self.surveyed: dict[Hex, PerTrial] = {}  # the fog states that surveys have given
        self.link_progress = party.link_progress
        self.knows_every_link = False  # even those that the party has not found
        self.lost: TrialMask = party.lost is not None
        self.can_get_lost = not isinstance(dice, BestCaseDice)
        self.weather_index: PerTrial = WEATHERS.index(campaign.weather_on(party.day))  # even underground
        self.short: dict[str, PerTrial] = {}  # by supply, what tonight's meal lacks; set before a camp
        # Used only in planning: what the rulebook's own rules have given so far.
        self.gathered: dict[str, PerTrial] = {}  # by supply
        self.encounters: PerTrial = 0
        # Used only in play.
        self.requests = UpkeepRequests()
        self.believed_at = party.lost.believed if party.lost else None
        self.searched: list[Hex] = []
        self.understood: list[Hex] = []
        self.interruption = ""  # why travel must stop for the GM

    # What each rulebook supplies

    @classmethod
    def lowest_value(cls, vital: str, full: int) -> int:
        """How low the rulebook lets "hp", or another of its vitals, go."""
        return 0

    def pace_summary(self) -> str:
        """For the party sheet: what the members' and transports' numbers come to."""
        return ""

    def miles_a_day(self, transport: Transport | None) -> Fraction | None:
        """On good ground and before any roll, if the rulebook reckons so."""
        return None

    @abstractmethod
    def usual_hex_miles(self) -> Fraction:
        """The miles across the hex that the rulebook's numbers are for."""

    @abstractmethod
    def price(self, step: Step) -> Price | Barrier:
        """The cost from centre to centre, with no failed check. It must not use `origin` or `target`."""

    @abstractmethod
    def outlook(self, step: Step) -> StepOutlook:
        """The step's expected cost and risk, for weighing routes."""

    @abstractmethod
    def cost_granularity(self, using: Transport | None) -> Fraction:
        """A cost that all usual prices are whole multiples of."""

    @abstractmethod
    def budget_for_days(self, days: int, using: Transport | None) -> float:
        """What the party can pay by the end of that many days, counting today."""

    def budgets_by_day(self, days: int, using: Transport | None, orders: Mapping[str, int]) -> list[float]:
        """`budget_for_days` for each of these days, under a leg's standing orders."""
        return [self.budget_for_days(day, using) for day in range(1, days + 1)]

    def may_be_ordered(self, order: str, using: Transport | None) -> bool:
        """Whether a standing order could ever be carried out on this transport."""
        return True

    @abstractmethod
    def day_budget(self) -> DayBudget: ...

    @abstractmethod
    def budget_left(self) -> PerTrial:
        """What is left of the day's budget, in each trial."""

    def budget_until_dusk(self) -> PerTrial:
        """The same, less whatever has been gained by pressing on."""
        return self.budget_left()

    @abstractmethod
    def spend(self, amount: PerTrial, mask: TrialMask = True) -> None:
        """Takes MP or hours from the day's budget."""

    @abstractmethod
    def set_day_budget(self, left: Number) -> None: ...

    def totals(self) -> dict[str, PerTrial]:
        """What travel has cost so far, by unit."""
        return {plural_of(self.unit): self.spent}

    @abstractmethod
    def status(self) -> dict[str, object]:
        """This rulebook's part of what `hexdesk play` prints."""

    @abstractmethod
    def actions(self) -> list[PlayAction]:
        """What the party can do now, besides moving and resting."""

    @abstractmethod
    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        """A check of any skill that the GM names, as for a custom feature."""

    @abstractmethod
    def rulebook_task(self, step: Step) -> Task:
        """The task for any move but camping and passing a link."""

    @abstractmethod
    def rest_overnight(self, mask: TrialMask) -> None:
        """Applies a night's recovery."""

    @abstractmethod
    def reset_day(self) -> None:
        """Resets the day's budget and rolls to those of a campaign's first morning."""

    @abstractmethod
    def forget_progress(self) -> None:
        """Drops any move under way, because the GM has put the party somewhere else."""

    @abstractmethod
    def with_saved_state(self, party: Party) -> Party:
        """`party` with this rulebook's sections brought up to date."""

    def take_over(self, earlier: Self) -> None:
        """Goes on from the party's state on the map that it has just left. A rulebook adds its own values."""
        self.hp, self.damage, self.day, self.spent = earlier.hp, earlier.damage, earlier.day, earlier.spent
        self.weather_index = earlier.weather_index
        self.link_progress = None
        self.forget_progress()

    def position_in_hex(self) -> tuple[Hex | None, Hex | None, float]:
        """The sides that the party is going from and to (None is the centre), and how far along it is."""
        return None, None, 0.0

    def discard_lucky_rolls(self) -> None:
        """Drops bonuses from today's rolls, for figures that assume no luck."""
        return

    def stray_targets(self, direction: int) -> list[Hex]:
        """Where a lost party that means to go this way may end up, likeliest first.

        That may vary with the day only as `straying.stray_turn` does.
        """
        return []

    def ways_back(self) -> list[Move]:
        """What a lost party can try in order to find its way, each once a hex and day."""
        return []

    def step_kind(self, step: Step) -> Hashable:
        """A value that is equal for steps that do the same to a trial, so that the odds can run them as one.

        It need not cover the transports or the options. None means that the step is like no other.
        """
        return None

    def step_numbers(self, step: Step) -> tuple[Number, ...]:
        """The numbers in which steps of one kind may still differ."""
        return ()

    def take_step_numbers(self, numbers: Sequence[PerTrial]) -> None:
        """Goes by these `step_numbers`, one for each trial, in the next task."""
        return

    def trials_changed(self) -> None:
        """Drops whatever was worked out from the `per_trial` values, since those have changed."""
        return

    # Weather

    @property
    def weather(self) -> Weather:
        """Today's, which is clear underground. Where trials differ it is the first one's."""
        index = self.weather_index
        if not has_weather(self.travel_map.hex_map):
            return "clear"
        return WEATHERS[index if isinstance(index, int) else int(to_array(index)[0])]

    def by_weather(self, value_in: Callable[[Weather], Number]) -> PerTrial:
        """A number that depends on today's weather, in each trial."""
        if not has_weather(self.travel_map.hex_map):
            return value_in(self.weather)
        return for_weathers(self.weather_index, value_in)

    def set_weather(self, index: PerTrial, mask: TrialMask = True) -> None:
        self.weather_index = where(mask, index, self.weather_index)
        self.trials_changed()

    # Scale

    @cached_property
    def scale(self) -> Scale:
        return Scale.of(self.travel_map.hex_map, self.usual_hex_miles())

    @property
    def most_idle_days(self) -> int:
        """The days that one move may take, before travel stops."""
        return min(self.campaign.rules.idle_days * self.scale.whole_hexes, _MAX_IDLE_DAYS)

    @property
    def most_rounds(self) -> int:
        """The rounds that one move may take, before it is hopeless."""
        return MAX_ROUNDS * self.scale.whole_hexes

    # Members

    def role_holder(self, role: str, skill: Callable[[int], int | None]) -> int:
        """The member to whom the GM gave a role, or else the best at its skill."""
        if role not in self._holders:
            named = self.member_named(self.party.roles.get(role))
            best = max(self.active, key=lambda member: skill_order(skill(member)))
            self._holders[role] = best if named is None else named
        return self._holders[role]

    def member_named(self, name: str | None) -> int | None:
        """The index of the active member with this name."""
        if not name:
            return None
        return next((i for i in self.active if self.members[i].name == name), None)

    def names_where(self, masks: dict[int, TrialMask]) -> tuple[str, ...]:
        """The names of the members whose flag is set, for saving."""
        return tuple(self.members[member].name for member, mask in masks.items() if mask)

    def counts_by_name(self, counts: dict[int, PerTrial]) -> dict[str, int]:
        """The counts that are not zero, by member name, for saving."""
        return {self.members[member].name: single_int(count) for member, count in counts.items() if count}

    def taking_part(self, options: SharedOptions) -> list[int]:
        """The members who must roll for a hazard."""
        if options.waive:
            return []
        return [member for member in self.active if self.members[member].name not in options.excused]

    def hurt(self, member: int, amount: PerTrial, mask: TrialMask, how: str) -> None:
        amount = where(mask, amount, 0)
        self.damage = self.damage + amount
        if (hp := self.hp[member]) is not None:
            floor = self.lowest_value("hp", self.members[member].full_hp or 0)
            self.hp[member] = maximum(hp - amount, floor)
        if self.live and mask:
            left = "" if self.hp[member] is None else f" ({self.hp[member]} HP left)"
            name = self.members[member].name
            self.dice.note(f"{name} {how}, and takes {amount} damage{left}.", kind="harm", about=name)

    def heal(self, member: int, amount: PerTrial, mask: TrialMask) -> None:
        hp, full_hp = self.hp[member], self.members[member].full_hp
        if hp is not None and full_hp is not None and any_(hp < full_hp):
            self.hp[member] = maximum(hp, minimum(hp + where(mask, amount, 0), full_hp))

    def members_down(self) -> dict[int, TrialMask]:
        """Whether each active member who has HP is at 0 or less."""
        return {member: hp <= 0 for member in self.active if (hp := self.hp[member]) is not None}

    def anyone_down(self) -> TrialMask:
        return any_of(self.members_down().values())

    # Transports

    @property
    def afloat(self) -> bool:
        return self.using is not None and is_afloat(self.using, self.travel_map.kind_at(self.at))

    def transports_with_party(self) -> list[Transport]:
        return [
            transport for transport in self.party.transports if transport.name not in self.left_transports
        ]

    def left_behind(self, step: Step) -> list[Transport]:
        """The mounts and wheels that this step leaves where it starts."""
        stopped = self.stopped_by(step)
        return [] if stopped and step.options.take_across else stopped

    def stopped_by(self, step: Step) -> list[Transport]:
        """The mounts and wheels that the step's cliff or rapids stop."""
        if not (step.side.rapids or step.side.cliff):
            return []
        return [each for each in self.transports_with_party() if not is_ship(each)]

    def day_factor(self, transport: Transport | None) -> int:
        """How many ordinary days' travel this transport makes in one day."""
        by_night = transport and is_ship(transport) and transport.by_night
        return self.campaign.rules.night_sailing if by_night else 1

    # Moves

    def task(self, step: Step) -> Task:
        if step.do == "camp":
            return Task(self.at, "Rest", [SingleRound(self.camp)])
        if isinstance(step, PassingStep):
            return PassingTask(self, step)
        return self.rulebook_task(step)

    def begin_day(self, mask: TrialMask) -> None:
        """Whatever the rules do at dawn. It does nothing a second time."""
        return

    def finish_day(self, mask: TrialMask) -> None:
        """Whatever the rules still have to do before the night's meal. It does nothing a second time."""
        return

    def camp(self, mask: TrialMask) -> None:
        if self.live:
            if self.day >= LAST_DAY:
                raise Refused(f"A campaign cannot go past day {LAST_DAY:,}.")
            self.dice.note(f"Camped at {self.travel_map.hex_map.hex_number(self.at)}.", kind="camp")
            for transport in self.transports_with_party():
                if transport.kind == "mount" and not transport.tended:
                    self.dice.note(f"{transport.name} went untended.", "Penalise it as you see fit.")
        self.day = self.day + where(mask, 1, 0)
        self.rest_overnight(mask)

    def understands(self, feature: CustomFeature) -> bool:
        return not feature.understand_skill or self.party.key in feature.found_by

    # Being lost

    def get_lost(self, believed: Hex, mask: TrialMask = True) -> None:
        if not (self.can_get_lost and any_(mask)):
            return
        self.lost = self.lost | mask
        if not self.live:
            return
        self.interruption = "The party strays again." if self.believed_at else "The party is lost."
        self.believed_at = self.believed_at or believed
        self.dice.note(self.interruption, kind="lost")

    def stray_into(self, neighbour: Hex) -> None:
        """Puts the party where going `Task.astray` has taken it."""
        self.forget_progress()
        self.at = neighbour

    def get_found(self, how: str, mask: TrialMask = True) -> None:
        self.lost = self.lost & not_(mask)
        if self.live and mask and self.believed_at:
            self.believed_at = None
            self.dice.note(
                f"{how}: the party knows that it is in {self.travel_map.hex_map.hex_number(self.at)}.",
                kind="found",
            )

    # Results

    def cost_text(self, cost: Number) -> str:
        """A cost with its unit: "3 MP", "2 hours"."""
        return count_text(cost, self.unit, self.unit) if self.unit.isupper() else count_text(cost, self.unit)

    def to_party(self) -> Party:
        """The party's record, brought up to date."""
        party = self.party
        members = tuple(
            member if hp == member.hp else replace(member, hp=hp, max_hp=member.full_hp)
            for member, hp in zip(party.members, self.hp, strict=False)
        )
        transports = tuple(replace(each, at=self.left_transports.get(each.name)) for each in party.transports)
        using = self.using.name if self.using else None
        return self.with_saved_state(
            replace(
                party,
                at=self.at,
                day=self.day,
                using=using,
                members=members,
                transports=transports,
                link_progress=self.link_progress,
            )
        )
