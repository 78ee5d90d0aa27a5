"""The two ways in which a mover covers ground: by the campaign's travel rules, and through the air."""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Protocol

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.map import Map
from hexdesk.model.moments import DAWN, DUSK, Moment
from hexdesk.model.movers import Means, Orders
from hexdesk.model.party import Move
from hexdesk.planning.movers.ground import Ground
from hexdesk.planning.movers.timetable import Leg
from hexdesk.planning.movers.ways import WALKING_SPEED, WayFinder, lone_planner
from hexdesk.planning.time_of_day import time_of_day, whole_day
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.move_lookup import resolve_move, try_step
from hexdesk.rules.core.simulate import run_to_end
from hexdesk.rules.core.steps import Price, Step
from hexdesk.rules.core.trial_arithmetic import single_int


class Traveller(Protocol):
    """A mover under way."""

    legs: set[Leg]  # those so far that the terrain has decided

    @property
    def moment(self) -> Moment: ...

    @property
    def phase(self) -> Hashable:
        """Equal at two starts of a round from which all goes the same way."""

    def go_to(self, goal: Hex) -> Iterator[Hex]:
        """Goes to a hex, yielding each that it enters. Raises Refused if the way is barred."""

    def rest(self, nights: int) -> None: ...


def traveller_for(ground: Ground, orders: Orders, start: Hex, checkpoint: Checkpoint) -> Traveller:
    return _Flier(ground, orders, start) if orders.by == "air" else _Walker(ground, orders, start, checkpoint)


class _Walker:
    """One traveller who fails no check: on foot, with wheels or by ship."""

    def __init__(self, ground: Ground, orders: Orders, start: Hex, checkpoint: Checkpoint) -> None:
        self._ground, self._orders = ground, orders
        self._ways = WayFinder(ground, orders.by, orders.speed, start, checkpoint)
        planner = self._ways.planner
        self._using = planner.party.using
        self._dice = BestCaseDice()
        self._state = state = planner.state_of(planner.party, self._dice)
        if orders.since.time > DAWN:
            state.set_day_budget(whole_day(state) * (DUSK - orders.since.time) / DUSK)
        self.moment, self.legs = orders.since, set[Leg]()

    @property
    def phase(self) -> Hashable:
        return round(float(self._state.day_budget().left), 6)

    def go_to(self, goal: Hex) -> Iterator[Hex]:
        self.legs.add(leg := self._ways.leg(self._state.at, goal))
        for at in leg.hexes[1:]:
            self._make(Move(to=at, using=self._using))
            yield at
        self._make(Move(do="arrive", to=goal))

    def rest(self, nights: int) -> None:
        for _ in range(nights):
            self._state.camp(True)
        self.moment = Moment(self.moment.day + nights, DAWN + 1)

    def _make(self, move: Move) -> None:
        state = self._state
        state.left_transports.clear()  # a ship that lands it in a port takes it out again
        self._dice.due.clear()
        task = state.task(resolve_move(state, move))
        if not run_to_end(state, task, True):
            raise Refused(f"It cannot get through {self._ground.hex_map.hex_number(task.place)}.")
        task.finish()
        day = self._orders.since.day + single_int(state.day) - 1
        self.moment = max(self.moment, Moment(day, max(time_of_day(state), DAWN + 1)))


class _Flier:
    """It goes straight. At Speed 30 it covers as much in a day as a walker on open ground."""

    def __init__(self, ground: Ground, orders: Orders, start: Hex) -> None:
        self._hex_rect, self._at, self.legs = ground.hex_map.hex_rect, start, set[Leg]()
        self._days_a_hex = 1 / (hexes_a_day(ground, "air", orders.speed) or Fraction(1))
        self._day, self._spent = orders.since.day, Fraction(orders.since.time, DUSK)

    @property
    def moment(self) -> Moment:
        return Moment(self._day, max(round(DUSK * self._spent), DAWN + 1))

    @property
    def phase(self) -> Hashable:
        return self._spent

    def go_to(self, goal: Hex) -> Iterator[Hex]:
        for at in self._hex_rect.line(self._at, goal)[1:]:
            self._at, self._spent = at, self._spent + self._days_a_hex
            nights = math.ceil(self._spent) - 1
            self._day, self._spent = self._day + nights, self._spent - nights
            yield at

    def rest(self, nights: int) -> None:
        self._day, self._spent = self._day + nights, Fraction(0)


def hexes_a_day(ground: Ground, by: Means, speed: int) -> Fraction:
    """On grassland, or for a ship at sea; 0 if the rules bar that."""
    if by == "air":
        return hexes_a_day(ground, "foot", WALKING_SPEED) * speed / WALKING_SPEED
    if (by, speed) not in ground.paces:
        plain = Map.new(2, 1, terrain="sea" if by == "ship" else "grassland")
        plain = replace(plain, hex_miles=ground.hex_map.hex_miles)
        state = lone_planner(
            replace(ground.campaign, maps=(plain,), terrains=()), Hex(1, 1), by, speed
        ).best_case
        step = try_step(state, Hex(1, 1), Hex(2, 1), state.using)
        price = state.price(step) if isinstance(step, Step) else step
        pace = whole_day(state) / float(price.cost) if isinstance(price, Price) and price.cost else 0
        ground.paces[by, speed] = Fraction(pace).limit_denominator(10**6)
    return ground.paces[by, speed]


def goes_by_speed(ground: Ground, by: Means) -> bool:
    """Under some rulebooks everyone walks at the same pace."""
    return hexes_a_day(ground, by, WALKING_SPEED // 2) != hexes_a_day(ground, by, 2 * WALKING_SPEED)
