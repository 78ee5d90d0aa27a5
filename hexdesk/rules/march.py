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
from hexdesk.model.party import LAST_DAY, Move, Party, Transport
from hexdesk.model.sides import OPEN, Side
from hexdesk.numbers import counted
from hexdesk.rules.checks import Check, Table
from hexdesk.rules.company import Company
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.listing import listed
from hexdesk.rules.passage import ANY_BARRIER, Barrier, Price, Step, carriage, is_ship
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Each, Mask, copied, pick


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


class March(Company, ABC):
    """Made from the records, changed by tasks, and in play turned back into records after every round."""

    key: ClassVar[str]
    no_choices: ClassVar[Any]
    unit: ClassVar[str]  # of costs
    strays_when_lost: ClassVar[bool] = False  # a lost party's steps do not go where it means them to
    gauge_is_secret: ClassVar[bool] = False  # players are not shown what is left of the day

    def __init__(self, campaign: Campaign, party: Party, land: Land, table: Table) -> None:
        super().__init__(party, land, table)
        self.campaign = campaign
        self.number: Callable[[Any], Any] = Fraction if self.live else float
        self.day: Each = party.day
        self.spent: Each = 0
        self.charts: dict[Hex, Each] = {}  # what surveys have made known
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
    def start_afresh(self) -> None:
        """As on the first morning of a campaign, whatever today has taken."""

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
            raise Refused(f"The party left {move.using} at {land.world.number(berth)}.")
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
        if choices and choices.take_across and not is_ship(transport):
            carried = transport, transport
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

    def cross(self, step: Step, landing: Hex) -> None:
        """The party passes the side."""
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
        """The fields of the rulebook's choices that decide what becomes of them."""
        return ("take_across",) if self._stopped_by(step) else ()

    def _stopped_by(self, step: Step) -> list[Transport]:
        if not (step.side.rapids or step.side.cliff):
            return []
        return [each for each in self.with_party() if not is_ship(each)]

    def day_factor(self, transport: Transport | None) -> int:
        by_night = transport and is_ship(transport) and transport.by_night
        return self.campaign.rules.night_sailing if by_night else 1

    def understands(self, feature: Feature) -> bool:
        return not feature.understand_skill or self.party.key in feature.found_by

    def get_lost(self, believed: Hex) -> None:
        self.interruption = "The party strays again." if self.believed else "The party is lost."
        self.believed = self.believed or believed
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
        return self.with_state(replace(super().record(), day=self.day))
