"""A mover's timetable: when it enters each hex, from the day that it sets out to the end of time."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import count, takewhile
from operator import attrgetter
from typing import NamedTuple

from hexdesk.grid import Hex, HexRect
from hexdesk.model.moments import Moment, end_of
from hexdesk.model.movers import Orders

_moment_of = attrgetter("moment")
_since_of = attrgetter("orders.since")


class Visit(NamedTuple):
    """A mover enters a hex, or reaches a waypoint. It stays there until its next visit."""

    moment: Moment
    at: Hex
    next_stop: int  # the index in `Orders.stops` that it makes for
    is_stop: bool = False  # it has just reached a waypoint


class Leg(NamedTuple):
    """The best way from one waypoint to the next."""

    hexes: tuple[Hex, ...]
    reach: float  # terrain this many hexes from its ends may have decided it


class Stint(NamedTuple):
    """What one set of orders comes to. With no visits, the mover is off the map."""

    orders: Orders
    visits: tuple[Visit, ...] = ()
    repeats_from: int = 0  # the visits from this index on come again every `period` days
    period: int = 0  # 0 if they do not
    barred: str = ""  # why it gets no further than its last visit
    depends_on: HexRect | None = None  # terrain outside this makes no difference to it
    legs: frozenset[Leg] = frozenset()  # those that the terrain has decided, unless it is barred

    def visit_at(self, moment: Moment) -> Visit | None:
        """Its latest visit, as it was the first time round."""
        index = self._locate(moment)[1]
        return self.visits[index - 1] if index else None

    def visits_after(self, moment: Moment) -> Iterator[Visit]:
        """Endless, if the orders repeat."""
        rounds, first = self._locate(moment)
        for days in count(rounds * self.period, self.period):
            for index in range(first, len(self.visits)):
                visit = self.visits[index]
                yield visit._replace(moment=visit.moment.days_later(days)) if days else visit
            if not self.period:
                return
            first = self.repeats_from

    def _locate(self, moment: Moment) -> tuple[int, int]:
        """How many periods have passed, and how many visits of the present one."""
        rounds = 0
        if self.period:
            first = self.visits[self.repeats_from].moment
            rounds = max(0, (moment.day - first.day - (moment.time < first.time)) // self.period)
            moment = moment.days_later(-rounds * self.period)
        return rounds, bisect_right(self.visits, moment, key=_moment_of)


class Timetable(NamedTuple):
    """Where one mover is at any moment. All its hexes are on the mover's map."""

    stints: tuple[Stint, ...]
    hexes: frozenset[Hex]  # all that it is ever in

    def stint_at(self, moment: Moment) -> Stint:
        """Before it sets out, its first."""
        return self.stints[self._index_at(moment)]

    def at(self, moment: Moment) -> Hex | None:
        """None before it sets out, and once it has ended."""
        visit = self.stint_at(moment).visit_at(moment)
        return visit.at if visit else None

    def orders_from(self, moment: Moment) -> Orders:
        """Orders that carry on as it is going, to be changed without changing its past."""
        stint = self.stint_at(moment)
        if moment <= stint.orders.since:
            return stint.orders
        visit = stint.visit_at(moment)
        return stint.orders._replace(since=moment, put_at=None, next_stop=visit.next_stop if visit else 0)

    def at_end_of(self, day: int) -> Hex | None:
        return self.at(end_of(day))

    def visits_after(self, moment: Moment) -> Iterator[Visit]:
        """Endless, if its last orders repeat."""
        for index in range(self._index_at(moment), len(self.stints)):
            following = self.stints[index + 1].orders.since if index + 1 < len(self.stints) else None
            for visit in self.stints[index].visits_after(moment):
                if following and visit.moment > following:
                    break
                yield visit

    def visits_between(self, start: Moment, end: Moment) -> Iterator[Visit]:
        """Those after `start`, up to and including `end`."""
        return takewhile(lambda visit: visit.moment <= end, self.visits_after(start))

    def next_arrival(self, moment: Moment) -> Visit | None:
        """When it next reaches a waypoint. On orders that do not repeat, only the last one counts."""
        for visit in self.visits_after(moment):
            orders = self.stint_at(visit.moment).orders
            if visit.is_stop and (orders.repeat != "once" or visit.next_stop == len(orders.stops)):
                return visit
        return None

    def reaches(self, at: Hex, since: Moment) -> Moment | None:
        """When it is first in this hex, from `since` on; None if it never is."""
        if at not in self.hexes:
            return None
        if self.at(since) == at:
            return since
        last = self.stints[-1]
        horizon = max(since, last.visits[-1].moment if last.visits else last.orders.since)
        visits = self.visits_between(since, horizon.days_later(last.period))
        return next((visit.moment for visit in visits if visit.at == at), None)

    def _index_at(self, moment: Moment) -> int:
        return max(0, bisect_right(self.stints, moment, key=_since_of) - 1)
