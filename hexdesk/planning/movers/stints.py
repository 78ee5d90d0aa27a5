"""Runs a mover's orders until they end, or until its rounds begin to repeat."""

import math
from collections.abc import Hashable
from itertools import chain

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.grid.hex_rect import hex_bounds
from hexdesk.model.map import MAX_MAP_SIDE
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Orders
from hexdesk.planning.movers.ground import Ground
from hexdesk.planning.movers.timetable import Stint, Visit
from hexdesk.planning.movers.travellers import traveller_for
from hexdesk.routing.cancellation import Checkpoint

# Rounds that end at ever different hours never repeat. After this many visits the mover stays the night
# where its round ends, and begins them all again.
_MAX_VISITS = 400


def build_stint(ground: Ground, orders: Orders, start: Hex, checkpoint: Checkpoint) -> Stint:
    """What the orders come to for a mover that is at `start` when they begin."""
    if orders.by == "hand":
        return Stint(orders, (Visit(orders.since, orders.waypoints[0], len(orders.stops)),))
    if orders.repeat != "once" and len(set(orders.stops)) > 1:
        run = _Run(ground, orders, start, orders.next_stop % len(orders.stops), checkpoint)
        follow = run.go_round
    else:
        run = _Run(ground, orders, start, min(orders.next_stop, len(orders.stops)), checkpoint)
        follow = run.go_once
    try:
        stint = follow()
    except Refused as refusal:
        return Stint(orders, tuple(run.visits), barred=str(refusal), depends_on=ground.hex_map.hex_rect)
    if not (legs := frozenset(run.traveller.legs)):
        return stint
    reach = math.ceil(min(max(leg.reach for leg in legs), MAX_MAP_SIDE))
    left, top, right, bottom = hex_bounds((start, *orders.waypoints))
    bounds = left - reach, top - reach, right + reach, bottom + reach
    return stint._replace(depends_on=ground.hex_map.hex_rect.clip(*bounds), legs=legs)


class _Run:
    """The visits so far of a mover that is following one set of orders."""

    def __init__(
        self, ground: Ground, orders: Orders, start: Hex, first_stop: int, checkpoint: Checkpoint
    ) -> None:
        self._orders, self._first_stop, self._checkpoint = orders, first_stop, checkpoint
        self.traveller = traveller_for(ground, orders, start, checkpoint)
        self.visits = [Visit(orders.since, start, first_stop)]

    def go_once(self) -> Stint:
        for index in range(self._first_stop, len(self._orders.stops)):
            self._go_to_stop(index)
        return Stint(self._orders, tuple(self.visits))

    def go_round(self) -> Stint:
        self._go_to_stop(self._first_stop)
        seen: dict[Hashable, tuple[int, Moment]] = {}  # by phase: each round's first visit, and its start
        while self.traveller.phase not in seen and not (seen and len(self.visits) > _MAX_VISITS):
            seen[self.traveller.phase] = len(self.visits), self.traveller.moment
            for index in chain(
                range(self._first_stop + 1, len(self._orders.stops)), range(self._first_stop + 1)
            ):
                self._go_to_stop(index)
        first, began = seen.get(self.traveller.phase) or next(iter(seen.values()))
        ended = self.traveller.moment
        period = max(1, ended.day - began.day + (ended.time > began.time))
        return Stint(self._orders, tuple(self.visits), first, period)

    def _go_to_stop(self, index: int) -> None:
        self._checkpoint(0)
        traveller, goal = self.traveller, self._orders.stops[index]
        if goal != self.visits[-1].at:
            self.visits.extend(Visit(traveller.moment, at, index) for at in traveller.go_to(goal))
            self.visits.append(Visit(traveller.moment, goal, index + 1, is_stop=True))
        else:
            self.visits[-1] = self.visits[-1]._replace(next_stop=index + 1)
        if nights := self._orders.nights_at(goal):
            traveller.rest(nights)
