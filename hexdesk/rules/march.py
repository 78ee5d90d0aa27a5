"""A party on the move: the working state that a rulebook's steps read and change."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Feature
from hexdesk.model.party import LAST_DAY, Member, Move, Party, Transport
from hexdesk.model.sides import OPEN, Side
from hexdesk.numbers import counted
from hexdesk.rules.checks import Check, Table
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.passage import ANY_BARRIER, Barrier, Price, Step, afloat, carriage, is_ship
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Each, Mask, copied, either, least, most, pick

_ONE_TRAVELLER = (Member(name="The party"),)


class Gauge(NamedTuple):
    """What is left of the day."""

    left: Each
    full: Each


class Action(NamedTuple):
    """A button in Play mode."""

    move: Move
    label: str
    choices: tuple[str, ...] = ()  # the fields of the rulebook's choices to ask the GM for


class Outlook(NamedTuple):
    """A step with this party's failed checks counted in."""

    mean_cost: float
    risk: float  # the chance of getting lost, plus the share of the party's HP that it takes


class March(ABC):
    """Made from the records, changed by tasks, and in play turned back into records after every round."""

    key: ClassVar[str]
    no_choices: ClassVar[Any]
    unit: ClassVar[str]  # of costs
    least_hp: ClassVar[int]
    strays_when_lost: ClassVar[bool] = False  # a lost party's steps do not go where it means them to

    def __init__(self, campaign: Campaign, party: Party, land: Land, table: Table) -> None:
        assert party.at is not None
        self.campaign, self.party, self.land, self.table = campaign, party, land, table
        self.live = table.live
        self.number: Callable[[Any], Any] = Fraction if self.live else float
        self.members = party.members or _ONE_TRAVELLER
        self.active = [index for index, member in enumerate(self.members) if member.status == "active"]
        if not self.active:
            raise Refused(f"Nobody in {party.name} is active. Change a member’s status on the party sheet.")
        self.at = party.at
        self.using = party.transport(party.using)
        self.left = {transport.name: transport.at for transport in party.transports if transport.at}
        self.day: Each = party.day
        self.hp: list[Each] = [member.hp for member in self.members]
        self.spent: Each = 0
        self.damage: Each = 0
        self.charts: dict[Hex, Each] = {}  # what surveys have made known
        self._holders: dict[str, int] = {}
        # What only play hears of.
        self.believed = party.lost.believed if party.lost else None
        self.searched: list[Hex] = []
        self.understood: list[Hex] = []
        self.interruption = ""

    # What each rulebook supplies

    @abstractmethod
    def price(self, step: Step) -> Price | Barrier:
        """From centre to centre, with no failed check. It may not depend on `origin` or `target`."""

    @abstractmethod
    def outlook(self, step: Step) -> Outlook: ...

    @abstractmethod
    def grain(self, using: Transport | None) -> Fraction:
        """A cost that all usual prices are whole multiples of."""

    @abstractmethod
    def budget(self, days: int, using: Transport | None) -> float:
        """What the party can pay by the end of that many days, counting today."""

    @abstractmethod
    def gauge(self) -> Gauge: ...

    @abstractmethod
    def spend(self, amount: Each, go: Mask = True) -> None: ...

    @abstractmethod
    def set_gauge(self, left: Fraction) -> None: ...

    @abstractmethod
    def totals(self) -> dict[str, Each]:
        """What the march has taken so far, by unit."""

    @abstractmethod
    def status(self) -> dict[str, Any]:
        """This rulebook's part of what `hexdesk play` prints."""

    @abstractmethod
    def actions(self) -> list[Action]: ...

    @abstractmethod
    def skill_check(self, member: int, skill: str, dc: int) -> Check:
        """A check that the GM made up, of a skill that they named."""

    @abstractmethod
    def own_task(self, step: Step) -> Task: ...

    @abstractmethod
    def overnight(self, go: Mask) -> None: ...

    @abstractmethod
    def forget_progress(self) -> None:
        """The GM has put the party somewhere else."""

    @abstractmethod
    def with_state(self, party: Party) -> Party:
        """`party` with this rulebook's sections brought up to date."""

    def position(self) -> tuple[Hex | None, Hex | None, float]:
        """The sides that the party is going from and to (None is the centre), and how far along it is."""
        return None, None, 0.0

    def forget_luck(self) -> None:
        """For figures that suppose no lucky roll, even one already made today."""
        return

    def drift(self, direction: int) -> list[Hex]:
        """Where a lost party that means to go this way may end up, likeliest first."""
        return []

    # What they share

    def step(self, move: Move) -> Step:
        """Looks a move up on the map, from where the party is."""
        land, at = self.land, self.at
        here, choices = land.ground(at), move.extra.get(self.key, self.no_choices)
        target = at if move.to is None else move.to
        if move.do != "step":
            return Step(move.do, at, target, here, land.ground(target), OPEN, self.using, self.using, choices)
        transport = self.party.transport(move.using) if move.using else None
        if not land.layout.adjacent(at, target):
            raise Refused(f"{land.world.number(target)} is not next to the party.")
        berth = self.left.get(transport.name, at) if transport else at
        if berth != at and not (is_ship(transport) and berth == target):
            raise Refused(f"{move.using} was left at {land.world.number(berth)}.")
        boarding = transport is not self.using or not self.afloat
        found = self.way(at, target, transport, ANY_BARRIER, boarding, choices)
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
        choices: Any = None,
    ) -> Step | Barrier:
        here, there, side = self.land.ground(origin), self.land.ground(target), self.land.side(origin, target)
        return self.way_between(origin, target, here, there, side, transport, allow, boarding, choices)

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
        choices: Any = None,
    ) -> Step | Barrier:
        carried = carriage(here, there, side, transport, allow, boarding)
        if isinstance(carried, Barrier):
            return carried
        step = Step("step", origin, target, here, there, side, *carried, choices or self.no_choices)
        return price if isinstance(price := self.price(step), Barrier) else step

    def open_neighbours(self) -> list[Hex]:
        """Those that the party could enter as it is travelling now."""
        ways = (self.way(self.at, other, self.using) for other in self.land.neighbours(self.at))
        return [way.target for way in ways if isinstance(way, Step) and way.using is self.using]

    def task(self, step: Step) -> Task:
        return Task(self.at, "Rest", [Once(self.camp)]) if step.do == "camp" else self.own_task(step)

    def camp(self, go: Mask) -> None:
        if self.live:
            if self.day >= LAST_DAY:
                raise Refused(f"A campaign cannot go past day {LAST_DAY:,}.")
            self.table.note(f"Camped at {self.land.world.number(self.at)}.")
            for transport in self.with_party():
                if transport.kind == "mount" and not transport.tended:
                    self.table.note(f"{transport.name} went untended.", "Penalise it as you see fit.")
        self.day = self.day + pick(go, 1, 0)
        self.overnight(go)

    @property
    def afloat(self) -> bool:
        return self.using is not None and afloat(self.using, self.land.ground(self.at))

    def ride(self, transport: Transport | None) -> None:
        """Changes transport. A ship stays where the party leaves it."""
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
        self.table.note(f"Went on with {transport.name}." if transport else "Went on afoot.")

    def leave(self, *kinds: str) -> None:
        for transport in self.with_party():
            if transport.kind in kinds:
                self.left[transport.name] = self.at
                self.table.note(f"Left {transport.name} at {self.land.world.number(self.at)}.")

    def cross(self, step: Step, landing: Hex) -> None:
        """The party passes the side."""
        self.ride(step.using)
        if step.side.rapids or step.side.cliff:
            self.leave("mount", "vehicle")
        self.at = landing

    def with_party(self) -> list[Transport]:
        return [transport for transport in self.party.transports if transport.name not in self.left]

    def day_factor(self, transport: Transport | None) -> int:
        return (
            self.campaign.rules.night_sailing
            if transport and is_ship(transport) and transport.by_night
            else 1
        )

    def holder(self, role: str, skill: Callable[[int], int | None]) -> int:
        """The member whom the GM gave a role, or else the best at its skill."""
        if role not in self._holders:
            named = self.named(self.party.roles.get(role))
            best = max(self.active, key=lambda member: -999 if (level := skill(member)) is None else level)
            self._holders[role] = best if named is None else named
        return self._holders[role]

    def named(self, name: str | None) -> int | None:
        return (
            next((index for index in self.active if self.members[index].name == name), None) if name else None
        )

    def taking_part(self, choices: Any) -> list[int]:
        return (
            [] if choices.waive else [i for i in self.active if self.members[i].name not in choices.excused]
        )

    def understands(self, feature: Feature) -> bool:
        return not feature.understand_skill or self.party.key in feature.found_by

    def hurt(self, member: int, amount: Each, go: Mask, how: str) -> None:
        amount = pick(go, amount, 0)
        self.damage = self.damage + amount
        if self.hp[member] is not None:
            self.hp[member] = most(self.hp[member] - amount, self.least_hp)
        if self.live and go:
            left = "" if self.hp[member] is None else f" ({self.hp[member]} HP left)"
            self.table.note(f"{self.members[member].name} {how}, and takes {amount} damage{left}.")

    def heal(self, member: int, amount: int, go: Mask) -> None:
        if (hp := self.hp[member]) is not None:
            self.hp[member] = most(hp, least(hp + pick(go, amount, 0), self.members[member].full_hp))

    def down(self) -> Mask:
        """Whether an active member is at 0 HP."""
        return either([self.hp[index] <= 0 for index in self.active if self.hp[index] is not None])

    def get_lost(self, believed: Hex) -> None:
        self.believed = self.believed or believed
        self.interruption = "The party is lost."
        self.table.note(self.interruption)

    def get_found(self, how: str) -> None:
        if self.believed:
            self.believed = None
            self.table.note(f"{how}: the party knows that it is in {self.land.world.number(self.at)}.")

    def copy_trials(self, source: Each) -> None:
        """Makes each trial a copy of the one that `source` names."""
        vars(self).update({name: copied(value, source) for name, value in vars(self).items()})

    def amount(self, cost: Each) -> str:
        return counted(cost, self.unit, self.unit) if self.unit.isupper() else counted(cost, self.unit)

    def record(self) -> Party:
        """The party as it now is."""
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
