"""The two ways in which a mover covers ground: by the campaign's travel rules, and through the air."""

import math
import re
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Protocol, get_args

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.moments import DAWN, DUSK, Moment
from hexdesk.model.movers import Means, Orders
from hexdesk.model.party import Member, Move, Party, Transport, Water
from hexdesk.planning.movers.ground import Ground
from hexdesk.planning.time_of_day import time_of_day, whole_day
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.routing.planner import Planner
from hexdesk.routing.step_weights import SearchOptions
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.move_lookup import resolve_move, try_step
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.core.simulate import run_to_end
from hexdesk.rules.core.steps import Price, Step
from hexdesk.rules.core.trial_arithmetic import single_int
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values

_WALKING_SPEED = 30
_REMEDY = re.compile(r" \(to open it, [^)]*\)")  # most are options of a route, which a mover does not have


class Traveller(Protocol):
    """A mover under way."""

    reach: float  # terrain this many hexes from its waypoints may have decided its way; 0 if none has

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


def _speed_field(rulebook: Rulebook) -> str:
    """The member's number that a Speed becomes; empty if the rulebook has none."""
    fields = rulebook.sections[Member].__struct_fields__ if Member in rulebook.sections else ()
    return next((name for name in (rulebook.transport_speed, "speed") if name in fields), "")


def _planner(campaign: Campaign, at: Hex, by: Means, speed: int) -> Planner:
    """The planner of one traveller, who knows every path."""
    rulebook, member = rulebook_of(campaign), Member(name="It")
    if field := _speed_field(rulebook):
        stats = replace(rulebook.section(member), **{field: rulebook.from_speed(speed)})
        member = replace(member, extra={rulebook.id: stats})
    elif rulebook.walking_rate:
        field, usual = rulebook.walking_rate
        member = with_values(rulebook, member, {field: usual * speed // _WALKING_SPEED})
    party = Party(at=at, members=(member,))
    if by == "wheels":
        party = replace(party, transports=(Transport(name="a wagon", kind="vehicle", speed=speed),))
    elif by == "ship":
        ship = Transport(name="a ship", kind="ship", speed=speed, waters=get_args(Water))
        party = replace(party, transports=(ship,))
    party = replace(party, using=next((each.name for each in party.transports), None))
    return Planner(campaign, campaign.maps[0], party, "secrets")


class _Walker:
    """One traveller who fails no check: on foot, with wheels or by ship."""

    def __init__(self, ground: Ground, orders: Orders, start: Hex, checkpoint: Checkpoint) -> None:
        self._ground, self._orders, self._checkpoint = ground, orders, checkpoint
        self._planner = _planner(ground.campaign, start, orders.by, orders.speed)
        self._using = self._planner.party.using
        self._dice = BestCaseDice()
        self._state = state = self._planner.state_of(self._planner.party, self._dice)
        if orders.since.time > DAWN:
            state.set_day_budget(whole_day(state) * (DUSK - orders.since.time) / DUSK)
        self.moment, self.reach = orders.since, 0.0

    @property
    def phase(self) -> Hashable:
        return round(float(self._state.day_budget().left), 6)

    def go_to(self, goal: Hex) -> Iterator[Hex]:
        for at in self._leg(self._state.at, goal)[1:]:
            self._make(Move(to=at, using=self._using))
            yield at
        self._make(Move(do="arrive", to=goal))

    def rest(self, nights: int) -> None:
        for _ in range(nights):
            self._state.camp(True)
        self.moment = Moment(self.moment.day + nights, DAWN + 1)

    def _leg(self, start: Hex, goal: Hex) -> list[Hex]:
        key, planner = (self._orders.by, self._orders.speed, start, goal), self._planner
        if (leg := self._ground.legs.get(key)) is None:
            origin = planner.search_start(start, self._using, None)
            try:
                hexes = planner.path(SearchOptions(self._using), origin, goal, self._checkpoint)
            except Refused as refusal:
                raise Refused(_REMEDY.sub("", str(refusal)).replace("the party’s", "its")) from None
            leg = self._ground.legs[key] = hexes, self._reach_of(hexes)
        self.reach = max(self.reach, leg[1])
        return leg[0]

    def _reach_of(self, hexes: list[Hex]) -> float:
        """A way that goes further than this from both ends would cost more, even on the best of roads."""
        options = SearchOptions(self._using)
        if (least := self._planner.least_step_cost(options)) <= 0:
            return math.inf
        weights = self._planner.step_weights(options)
        cost = weights.cost_of([weights.weight_between(*step)[0] for step in pairwise(hexes)])
        return float(cost) / least / 2 + 1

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
        self._hex_rect, self._at, self.reach = ground.hex_map.hex_rect, start, 0.0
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
        return hexes_a_day(ground, "foot", _WALKING_SPEED) * speed / _WALKING_SPEED
    if (by, speed) not in ground.paces:
        plain = Map.new(2, 1, terrain="sea" if by == "ship" else "grassland")
        plain = replace(plain, hex_miles=ground.hex_map.hex_miles)
        state = _planner(replace(ground.campaign, maps=(plain,), terrains=()), Hex(1, 1), by, speed).best_case
        step = try_step(state, Hex(1, 1), Hex(2, 1), state.using)
        price = state.price(step) if isinstance(step, Step) else step
        pace = whole_day(state) / float(price.cost) if isinstance(price, Price) and price.cost else 0
        ground.paces[by, speed] = Fraction(pace).limit_denominator(10**6)
    return ground.paces[by, speed]


def goes_by_speed(ground: Ground, by: Means) -> bool:
    """Under some rulebooks everyone walks at the same pace."""
    return hexes_a_day(ground, by, _WALKING_SPEED // 2) != hexes_a_day(ground, by, 2 * _WALKING_SPEED)
