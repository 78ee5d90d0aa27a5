"""Forecasts where a pursuer catches a party, by the rules of `play.pursuit` and `play.meetings`."""

import math
from collections.abc import Iterator
from fractions import Fraction
from heapq import merge
from itertools import groupby
from operator import itemgetter

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.moments import DAWN, DUSK, Moment
from hexdesk.model.movers import PARTING_DISTANCE, Mover
from hexdesk.planning.movers.ground import ground_of
from hexdesk.planning.movers.outer_maps import hexes_by_map
from hexdesk.planning.movers.stints import build_stint
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.planning.odds.tracks import Track
from hexdesk.routing.cancellation import Checkpoint

_SLACK = 1e-6  # of a day


class Chase:
    """One pursuer from a moment on. Its time for each step is found once, and added up along each track."""

    def __init__(
        self, campaign: Campaign, mover: Mover, timetable: Timetable, now: Moment, checkpoint: Checkpoint
    ) -> None:
        self._ground, self._checkpoint = ground_of(campaign, campaign.map_by_id(mover.map)), checkpoint
        self._campaign, self._map = campaign, self._ground.hex_map.id
        self._own_hexes: dict[MapHex, Hex | None] = {}
        stint = timetable.stint_at(now)
        self._orders, self._last, self._is_barred = stint.orders, stint.visits[-1], bool(stint.barred)
        self._start = timetable.at(now)
        self._coming = [(visit.moment, visit.at) for visit in stint.visits if visit.moment > now]
        self._steps: dict[tuple[Hex, Hex], list[tuple[float, Hex]]] = {}

    def catches_at(self, start: MapHex, track: Track, is_alongside: bool) -> Hex | None:
        """Where they first meet before the journey ends."""
        entries = [(moment, self._own_hex(place)) for moment, place in track.entries]
        party, mover, distance = self._own_hex(start), self._start, self._ground.hex_map.layout.distance
        is_alongside = is_alongside or (party is not None and party == mover)
        events = merge(
            ((moment, True, at) for moment, at in entries),
            ((moment, False, at) for moment, at in self._visits(entries)),
            key=itemgetter(0),
        )
        for moment, together in groupby(events, itemgetter(0)):
            if moment > track.end:
                break
            party_was, mover_was = party, mover
            for _, is_party, at in together:
                party, mover = (at, mover) if is_party else (party, at)
            if party is None or mover is None:
                is_alongside = False
            elif is_alongside:
                is_alongside = distance(party, mover) < PARTING_DISTANCE
            elif party == mover or (party, mover) == (mover_was, party_was):
                return mover
        return None

    def _own_hex(self, place: MapHex) -> Hex | None:
        """The hex of the pursuer's map that holds a place, if any."""
        if place not in self._own_hexes:
            self._own_hexes[place] = hexes_by_map(self._campaign, place).get(self._map)
        return self._own_hexes[place]

    def _visits(self, entries: list[tuple[Moment, Hex | None]]) -> Iterator[tuple[Moment, Hex]]:
        """The rest of its present way, and then each hex that the party enters, once it has."""
        yield from self._coming
        if self._is_barred:
            return
        here, days = self._last.at, _in_days(self._last.moment)
        for entered, goal in entries:
            if goal is None or goal == here:
                continue
            set_out = max(days, _in_days(entered))
            for taken, at in self._step(here, goal):
                days, here = set_out + taken, at
                yield _moment(days), at
            if here != goal:
                return

    def _step(self, start: Hex, goal: Hex) -> list[tuple[float, Hex]]:
        """The days after which it is in each hex on the way, which may lead round a barrier."""
        if (start, goal) not in self._steps:
            orders = self._orders._replace(since=Moment(1), waypoints=(start, goal), next_stop=1, waits=())
            visits = build_stint(self._ground, orders, start, self._checkpoint).visits[1:]
            self._steps[start, goal] = [(_unrounded(_in_days(each.moment) - 1), each.at) for each in visits]
        return self._steps[start, goal]


def _in_days(moment: Moment) -> float:
    return moment.day + moment.time / DUSK


def _moment(days: float) -> Moment:
    day = math.ceil(days - _SLACK) - 1
    return Moment(day, max(round(DUSK * (days - day)), DAWN + 1))


def _unrounded(days: float) -> float:
    """A third of a day is given as 0.333, and three of those must still end at dusk."""
    simple = float(Fraction(days).limit_denominator(48))
    return simple if abs(simple - days) <= 0.5 / DUSK + _SLACK else days
