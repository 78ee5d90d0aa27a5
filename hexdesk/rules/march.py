"""The base class of each rulebook's travel state, and the small values that it returns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import ClassVar, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Feature
from hexdesk.model.party import LAST_DAY, Member, Move, Party, Transport
from hexdesk.model.sides import OPEN, Side
from hexdesk.numbers import counted
from hexdesk.rules.checks import Check, Table, skill_order
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.listing import listed
from hexdesk.rules.passage import ANY_BARRIER, Barrier, Price, SharedOptions, Step, afloat, carriage, is_ship
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Each, Mask, Number, copied, either, least, most, pick, single_int

_ONE_TRAVELLER = (Member(name="The party"),)  # stands in for a party with no members listed


class Gauge(NamedTuple):
    """The day's MP or hours: how many are left, out of how many."""

    left: Number
    full: Number


class Action(NamedTuple):
    """Something that the party can do in place, shown as a button in Play mode."""

    move: Move
    label: str
    choices: tuple[str, ...] = ()  # the move options to ask the GM for


class Outlook(NamedTuple):
    """The expected cost and risk of a step, counting this party's chances of failing checks."""

    mean_cost: float
    risk: float  # the chance of getting lost, plus the share of the party's HP that it takes


class March(ABC):
    """A party's working state while it travels. Each rulebook has one subclass.

    It is built from the campaign's records and changed by tasks. In play it is turned back into records
    after every round. Members are identified by their index in the party.
    """

    key: ClassVar[str]  # of this rulebook's sections in the records
    no_choices: ClassVar[SharedOptions]
    unit: ClassVar[str]  # of costs
    strays_when_lost: ClassVar[bool] = False  # a lost party's steps do not go where it means them to
    gauge_is_secret: ClassVar[bool] = False  # players are not shown what is left of the day

    def __init__(self, campaign: Campaign, party: Party, land: Land, dice: Table) -> None:
        assert party.at is not None
        self.campaign, self.party, self.land = campaign, party, land
        self.table, self.live = dice, dice.live
        self.at = party.at
        self.members = party.members or _ONE_TRAVELLER
        self.active = [index for index, member in enumerate(self.members) if member.status == "active"]
        if not self.active:
            raise Refused(f"Nobody in {party.name} is active. Change a member’s status on the party sheet.")
        self.hp: list[Each | None] = [member.hp for member in self.members]
        self.damage: Each = 0  # taken so far, by all members
        self.using = party.transport(party.using)
        # Where each transport that is not with the party was left, by name.
        self.left = {transport.name: transport.at for transport in party.transports if transport.at}
        self._holders: dict[str, int] = {}
        # Converts to the kind of number in use: exact in play, and fast in planning.
        self.number: type[Fraction] | type[float] = Fraction if self.live else float
        self.day: Each = party.day
        self.spent: Each = 0  # MP or hours, since this state was made
        self.charts: dict[Hex, Each] = {}  # the fog states that surveys have given
        # Used only in play.
        self.believed = party.lost.believed if party.lost else None
        self.searched: list[Hex] = []
        self.understood: list[Hex] = []
        self.interruption = ""  # why travel must stop for the GM

    # What each rulebook supplies

    @classmethod
    @abstractmethod
    def lowest(cls, vital: str, full: int) -> int:
        """How low the rulebook lets "hp", or another of its vitals, go."""

    @abstractmethod
    def price(self, step: Step) -> Price | Barrier:
        """The cost from centre to centre, with no failed check. It must not use `origin` or `target`."""

    @abstractmethod
    def outlook(self, step: Step) -> Outlook:
        """The step's expected cost and risk, for weighing routes."""

    @abstractmethod
    def grain(self, using: Transport | None) -> Fraction:
        """A cost that all usual prices are whole multiples of."""

    @abstractmethod
    def budget(self, days: int, using: Transport | None) -> float:
        """What the party can pay by the end of that many days, counting today."""

    @abstractmethod
    def gauge(self) -> Gauge: ...

    @abstractmethod
    def spend(self, amount: Each, mask: Mask = True) -> None:
        """Takes MP or hours from the day's budget."""

    @abstractmethod
    def set_gauge(self, left: Number) -> None: ...

    @abstractmethod
    def totals(self) -> dict[str, Each]:
        """What travel has cost so far, by unit."""

    @abstractmethod
    def status(self) -> dict[str, object]:
        """This rulebook's part of what `hexdesk play` prints."""

    @abstractmethod
    def actions(self) -> list[Action]:
        """What the party can do now, besides moving and resting."""

    @abstractmethod
    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        """A check of any skill that the GM names, as for a custom feature."""

    @abstractmethod
    def own_task(self, step: Step) -> Task:
        """The task for any move but camping."""

    @abstractmethod
    def overnight(self, mask: Mask) -> None:
        """Applies a night's recovery."""

    @abstractmethod
    def start_afresh(self) -> None:
        """Resets the day's budget and rolls to those of a campaign's first morning."""

    @abstractmethod
    def forget_progress(self) -> None:
        """Drops any move under way, because the GM has put the party somewhere else."""

    @abstractmethod
    def with_state(self, party: Party) -> Party:
        """`party` with this rulebook's sections brought up to date."""

    def position(self) -> tuple[Hex | None, Hex | None, float]:
        """The sides that the party is going from and to (None is the centre), and how far along it is."""
        return None, None, 0.0

    def forget_luck(self) -> None:
        """Drops bonuses from today's rolls, for figures that assume no luck."""
        return

    def drift(self, direction: int) -> list[Hex]:
        """Where a lost party that means to go this way may end up, likeliest first."""
        return []

    # Members

    def holder(self, role: str, skill: Callable[[int], int | None]) -> int:
        """The member to whom the GM gave a role, or else the best at its skill."""
        if role not in self._holders:
            named = self.named(self.party.roles.get(role))
            best = max(self.active, key=lambda member: skill_order(skill(member)))
            self._holders[role] = best if named is None else named
        return self._holders[role]

    def named(self, name: str | None) -> int | None:
        """The index of the active member with this name."""
        if not name:
            return None
        return next((i for i in self.active if self.members[i].name == name), None)

    def names(self, masks: dict[int, Mask]) -> tuple[str, ...]:
        """The names of the members whose flag is set, for saving."""
        return tuple(self.members[member].name for member, mask in masks.items() if mask)

    def by_name(self, counts: dict[int, Each]) -> dict[str, int]:
        """The counts that are not zero, by member name, for saving."""
        return {self.members[member].name: single_int(count) for member, count in counts.items() if count}

    def taking_part(self, options: SharedOptions) -> list[int]:
        """The members who must roll for a hazard."""
        if options.waive:
            return []
        return [member for member in self.active if self.members[member].name not in options.excused]

    def hurt(self, member: int, amount: Each, mask: Mask, how: str) -> None:
        amount = pick(mask, amount, 0)
        self.damage = self.damage + amount
        if (hp := self.hp[member]) is not None:
            floor = self.lowest("hp", self.members[member].full_hp or 0)
            self.hp[member] = most(hp - amount, floor)
        if self.live and mask:
            left = "" if self.hp[member] is None else f" ({self.hp[member]} HP left)"
            self.table.note(f"{self.members[member].name} {how}, and takes {amount} damage{left}.")

    def heal(self, member: int, amount: int, mask: Mask) -> None:
        hp, full_hp = self.hp[member], self.members[member].full_hp
        if hp is not None and full_hp is not None:
            self.hp[member] = most(hp, least(hp + pick(mask, amount, 0), full_hp))

    def fallen(self) -> dict[int, Mask]:
        """Whether each active member who has HP is at 0 or less."""
        return {member: hp <= 0 for member in self.active if (hp := self.hp[member]) is not None}

    def down(self) -> Mask:
        return either(self.fallen().values())

    # Transports

    @property
    def afloat(self) -> bool:
        return self.using is not None and afloat(self.using, self.land.ground(self.at))

    def with_party(self) -> list[Transport]:
        return [transport for transport in self.party.transports if transport.name not in self.left]

    def ride(self, transport: Transport | None, into: Hex | None = None) -> None:
        """Changes transport, here or on stepping `into` a hex. A ship stays where the party leaves it."""
        if transport is self.using:
            return
        if self.using and is_ship(self.using):
            if not self.afloat and transport is None:  # it was still ashore, so nothing is left behind
                self.using = None
                return
            self.left[self.using.name] = self.at
        if transport:
            self.left.pop(transport.name, None)
        self.using = transport
        if transport and is_ship(transport) and not afloat(transport, self.land.ground(into or self.at)):
            return  # only chosen: the step onto the water boards it
        self.table.note(f"Went on with {transport.name}." if transport else "Went on afoot.")

    def leave(self, transports: list[Transport]) -> None:
        """Leaves these transports in the party's hex."""
        for transport in transports:
            self.left[transport.name] = self.at
            self.table.note(f"Left {transport.name} at {self.land.world.number(self.at)}.")

    # Moves

    def step(self, move: Move) -> Step:
        """Looks a move up on the map, from where the party is."""
        land, at = self.land, self.at
        here, options = land.ground(at), move.extra.get(self.key, self.no_choices)
        target = at if move.to is None else move.to
        if move.do != "step":
            return Step(move.do, at, target, here, land.ground(target), OPEN, self.using, self.using, options)
        transport = self.party.transport(move.using) if move.using else None
        if not land.layout.adjacent(at, target):
            raise Refused(f"{land.world.number(target)} is not next to the party.")
        left_at = self.left.get(transport.name, at) if transport else at
        if left_at != at and not (is_ship(transport) and left_at == target):
            raise Refused(f"The party left {move.using} at {land.world.number(left_at)}.")
        boarding = transport is not self.using or not self.afloat
        found = self.way(at, target, transport, ANY_BARRIER, boarding, options)
        if isinstance(found, Barrier):
            raise Refused(
                f"The way into {land.world.number(target)} is barred by {found.what}: {found.remedy}."
            )
        return found

    def way(
        self,
        origin: Hex,
        target: Hex,
        transport: Transport | None,
        allow: Collection[str] = (),
        boarding: bool = False,
        options: SharedOptions | None = None,
    ) -> Step | Barrier:
        """The step between two neighbouring hexes, or what bars it."""
        here, there, side = self.land.ground(origin), self.land.ground(target), self.land.side(origin, target)
        return self.way_between(origin, target, here, there, side, transport, allow, boarding, options)

    def way_between(
        self,
        origin: Hex,
        target: Hex,
        here: Ground,
        there: Ground,
        side: Side,
        transport: Transport | None,
        allow: Collection[str],
        boarding: bool,
        options: SharedOptions | None = None,
    ) -> Step | Barrier:
        """Like `try_step`, for hex kinds and a side that are already looked up."""
        carried = carriage(here, there, side, transport, allow, boarding)
        if isinstance(carried, Barrier):
            return carried
        if options and options.take_across and not is_ship(transport):
            carried = transport, transport
        step = Step("step", origin, target, here, there, side, *carried, options or self.no_choices)
        price = self.price(step)
        return price if isinstance(price, Barrier) else step

    def open_neighbours(self) -> list[Hex]:
        """The neighbours that the party could enter on its present transport."""
        ways = (self.way(self.at, other, self.using) for other in self.land.neighbours(self.at))
        return [way.target for way in ways if isinstance(way, Step) and way.using is self.using]

    def task(self, step: Step) -> Task:
        if step.do == "camp":
            return Task(self.at, "Rest", [Once(self.camp)])
        return self.own_task(step)

    def camp(self, mask: Mask) -> None:
        if self.live:
            if self.day >= LAST_DAY:
                raise Refused(f"A campaign cannot go past day {LAST_DAY:,}.")
            self.table.note(f"Camped at {self.land.world.number(self.at)}.")
            for transport in self.with_party():
                if transport.kind == "mount" and not transport.tended:
                    self.table.note(f"{transport.name} went untended.", "Penalise it as you see fit.")
        self.day = self.day + pick(mask, 1, 0)
        self.overnight(mask)

    def cross(self, step: Step, landing: Hex) -> None:
        """Moves the party over the step's side into `landing`, changing transport as needed."""
        self.ride(step.using, landing)
        self.leave(self.left_behind(step))
        if taken := self._stopped_by(step):
            self.table.note(f"Took {listed([each.name for each in taken])} across.")
        self.at = landing

    def left_behind(self, step: Step) -> list[Transport]:
        """The mounts and wheels that this step leaves where it starts."""
        stopped = self._stopped_by(step)
        return [] if stopped and step.choices.take_across else stopped

    def crossing_choices(self, step: Step) -> tuple[str, ...]:
        """The move options that decide whether mounts and wheels are left behind."""
        return ("take_across",) if self._stopped_by(step) else ()

    def _stopped_by(self, step: Step) -> list[Transport]:
        """The mounts and wheels that the step's cliff or rapids stop."""
        if not (step.side.rapids or step.side.cliff):
            return []
        return [each for each in self.with_party() if not is_ship(each)]

    def day_factor(self, transport: Transport | None) -> int:
        """How many ordinary days' travel this transport makes in one day."""
        by_night = transport and is_ship(transport) and transport.by_night
        return self.campaign.rules.night_sailing if by_night else 1

    def understands(self, feature: Feature) -> bool:
        return not feature.understand_skill or self.party.key in feature.found_by

    # Being lost

    def get_lost(self, believed: Hex) -> None:
        self.interruption = "The party strays again." if self.believed else "The party is lost."
        self.believed = self.believed or believed
        self.table.note(self.interruption)

    def get_found(self, how: str) -> None:
        if self.believed:
            self.believed = None
            self.table.note(f"{how}: the party knows that it is in {self.land.world.number(self.at)}.")

    # Trials and results

    def copy_trials(self, source: NDArray[np.intp]) -> None:
        """Resamples: trial `i` becomes a copy of trial `source[i]`."""
        vars(self).update({name: copied(value, source) for name, value in vars(self).items()})

    def amount(self, cost: Number) -> str:
        """A cost with its unit: "3 MP", "2 hours"."""
        return counted(cost, self.unit, self.unit) if self.unit.isupper() else counted(cost, self.unit)

    def record(self) -> Party:
        """The party's record, brought up to date."""
        party = self.party
        members = tuple(
            member if hp == member.hp else replace(member, hp=hp, max_hp=member.full_hp)
            for member, hp in zip(party.members, self.hp, strict=False)
        )
        transports = tuple(replace(each, at=self.left.get(each.name)) for each in party.transports)
        using = self.using.name if self.using else None
        return self.with_state(
            replace(party, at=self.at, day=self.day, using=using, members=members, transports=transports)
        )
