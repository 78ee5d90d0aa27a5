"""Finds the best way through links and child maps.

This is Dijkstra's search over the ends of passages. An edge is a walk on one map, which the leg planner
finds, and then a passage. Walks are costly, so an edge first waits in the queue under a lower bound.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex
from hexdesk.model.map_nesting import nesting_of
from hexdesk.model.passages import Passage, link_passages, steps_out
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.route_places import avoided_on
from hexdesk.planning.legs import Leg, LegPlanner
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.routing.planner import NoRoute, Planner
from hexdesk.routing.step_weights import SearchOptions
from hexdesk.rules.core.passage_task import is_open, rides_through, step_in, step_out
from hexdesk.rules.core.steps import is_ship

_MAX_REASONS = 2


class Part(NamedTuple):
    """A walk on one map, and the passage at its end if there is one."""

    map: str
    walk: Leg
    passage: Passage | None = None
    using: str | None = None  # the transport on which the party comes to the passage


class Way(NamedTuple):
    """One way from the start of a leg to a place, perhaps over several maps."""

    place: MapHex
    after: LegPlanner  # plans onward from there
    cost: Fraction = Fraction(0)
    parts: tuple[Part, ...] = ()


class _Detours(NamedTuple):
    """What a way may not do next. Stepping in and out is free, so it must never be a short cut."""

    stepped_in: bool = False  # since the last link, so it may not step out
    stepped_out_of: str | None = None  # it may not step back into this map


class LinkSearch:
    """The search for one leg. `route` gives each map's hexes to avoid, and `options` all the rest."""

    def __init__(
        self, planner: Planner, options: SearchOptions, route: Route, checkpoint: Checkpoint
    ) -> None:
        self._planner, self._campaign, self._checkpoint = planner, planner.campaign, checkpoint
        self._options, self._route = options, route
        self._transport = planner.transport(options.using)
        self._links: defaultdict[str, list[Passage]] = defaultdict(list)
        for passage in link_passages(self._campaign):
            if planner.may_use(passage):
                self._links[passage.start.map].append(passage)
        self._queue: list[tuple[float, int, int, Callable[[], Way | None]]] = []
        self._order = count()
        self._settled: set[object] = set()
        self._refusals: dict[MapHex, NoRoute] = {}  # why each of these hexes could not be walked to
        self._reached: set[MapHex] = set()
        self._entrances: dict[str, list[tuple[Hex, Map]]] = {}
        self._goal: MapHex | None = None
        self._keeps_transport = False

    def ways(self, start: Way, goal: MapHex, end: Waypoint) -> list[Way]:
        """The ways worth comparing from `start` to `goal`, the best first. Raises NoRoute.

        A transport is chosen in order to bring it along, so a way that leaves it at a link comes last.
        """
        on_one_map = start.place.map == goal.map
        if on_one_map and (end.direct or not self._links or start.place == goal):
            return self._walks(start, end, priced=False)
        start.after.check_transport(self._options.using)
        self._goal = goal
        self._entrances = _ways_down(self._campaign, [goal, *self._link_entrances()])
        for keeps_transport in (True, False) if self._transport else (False,):
            self._keeps_transport = keeps_transport
            best = next((way for way in self._search(start, math.inf) if _ends_with_walk(way)), None)
            gave_up_ship = best and is_ship(self._transport) and best.after.aboard != self._options.using
            if best and not (self._keeps_transport and gave_up_ship):
                return [best, *self._plain_alternatives(start, end)] if on_one_map else [best]
        raise self._no_route(start.place, goal)

    def arrivals(self, start: Way, hex_map: Map, limit: float) -> list[Way]:
        """The ways to each place where the party can come onto a map for no more than `limit`."""
        nesting = nesting_of(self._campaign, hex_map)
        centres = [MapHex(hex_map.id, nesting.centre_of(at)) for at in nesting.hexes] if nesting else []
        self._entrances = _ways_down(self._campaign, [*centres, *self._link_entrances()])
        return [way for way in self._search(start, limit) if way.place.map == hex_map.id]

    def options_on(self, map_id: str) -> SearchOptions:
        return self._options._replace(avoid=avoided_on(self._campaign, self._route, map_id))

    def _link_entrances(self) -> list[MapHex]:
        return [passage.start for passages in self._links.values() for passage in passages]

    def _plain_alternatives(self, start: Way, end: Waypoint) -> list[Way]:
        """The ways with no link, one of which may leave a ship where a later leg needs it."""
        if not is_ship(self._transport):
            return []
        try:
            return self._walks(start, end)
        except NoRoute:
            return []

    def _walks(self, way: Way, end: Waypoint, priced: bool = True) -> list[Way]:
        """`way`, continued to another hex of its map."""
        map_id, at = way.place
        legs = way.after.candidates(self.options_on(map_id), at, end, self._checkpoint, priced)
        return [
            Way(MapHex(map_id, end.at), leg.after, way.cost + leg.cost, (*way.parts, Part(map_id, leg)))
            for leg in legs
        ]

    def _search(self, start: Way, limit: float) -> Iterator[Way]:
        """In order of cost: the way to each far end of a passage, and the ways to the goal."""
        self._queue, self._settled = [], set()
        self._push_way(start, _Detours())
        while self._queue and self._queue[0][0] <= limit:
            *_, work = heapq.heappop(self._queue)
            if way := work():
                yield way

    def _push(self, cost: float, passages: int, work: Callable[[], Way | None]) -> None:
        """Of equal costs, the way with fewer passages goes first."""
        heapq.heappush(self._queue, (cost, passages, next(self._order), work))

    def _push_way(self, way: Way, detours: _Detours) -> None:
        self._push(float(way.cost), len(way.parts), lambda: self._settle(way, detours))

    def _settle(self, way: Way, detours: _Detours) -> Way | None:
        """Queues all that can be done next, unless a better way has got to this place already."""
        riding = way.after.riding(self._options.using, way.place.at)
        key = way.place, detours, riding is not None
        if key in self._settled:
            return None
        self._settled.add(key)
        self._reached.add(way.place)
        map_id, campaign = way.place.map, self._campaign
        if self._goal and self._goal.map == map_id:
            self._push_walk(way, self._goal.at, Fraction(0), self._arrive)
        for passage in self._links.get(map_id, ()):
            self._push_link(way, passage)
        for at, child in self._entrances.get(map_id, ()):
            if child.id != detours.stepped_out_of:
                self._push_step_in(way, at, child)
        if not detours.stepped_in and (out := step_out(campaign, way.place, riding)):
            self._push_walk(way, way.place.at, Fraction(0), lambda walked: self._pass(walked, out))
        return way

    def _push_link(self, way: Way, passage: Passage) -> None:
        transport = self._transport
        if self._keeps_transport and transport and not passage.carries(transport.kind):
            return
        at_best = passage.end, _Detours(), rides_through(self._campaign, passage, transport) is not None
        self._push_walk(
            way, passage.start.at, passage.cost, lambda walked: self._pass(walked, passage), at_best
        )

    def _push_step_in(self, way: Way, at: Hex, child: Map) -> None:
        def step(walked: Way) -> None:
            riding = walked.after.riding(self._options.using, at)
            if passage := step_in(self._campaign, walked.place, child, riding):
                self._pass(walked, passage)

        self._push_walk(way, at, Fraction(0), step)

    def _push_walk(
        self, way: Way, target: Hex, then_pays: Fraction, then: Callable[[Way], None], leads_to: object = None
    ) -> None:
        """Queues a walk under its least possible cost. It is skipped if `leads_to` is settled by then."""
        map_id, at = way.place
        place = MapHex(map_id, target)
        if target != at and place != self._goal and self._avoids(place):
            return

        def walk() -> None:
            if leads_to in self._settled:
                return
            try:
                walks = self._walks(way, Waypoint(at=target))
            except NoRoute as refusal:
                self._refusals.setdefault(place, refusal)
                return
            self._reached.add(place)
            for walked in walks:
                then(walked)

        planner = way.after.planner
        steps = planner.hex_map.layout.distance(at, target)
        least = steps * planner.least_step_cost(self._options) if steps else 0
        self._push(float(way.cost + then_pays) + least, len(way.parts), walk)

    def _arrive(self, way: Way) -> None:
        self._push(float(way.cost), len(way.parts) - 1, lambda: way)

    def _pass(self, walked: Way, passage: Passage) -> None:
        transport = walked.after.riding(self._options.using, passage.start.at)
        if passage.end != self._goal and self._avoids(passage.end):
            return
        if not is_open(self._campaign, passage, transport):
            self._refusals.setdefault(passage.end, _blocked_exit(self._campaign, passage))
            return
        last = walked.parts[-1]._replace(passage=passage, using=transport.name if transport else None)
        after = walked.after.through(passage, transport)
        if passage.link:
            detours = _Detours()
        elif steps_out(self._campaign, passage):
            detours = _Detours(stepped_out_of=passage.start.map)
        else:
            detours = _Detours(stepped_in=True)
        self._push_way(
            Way(passage.end, after, walked.cost + passage.cost, (*walked.parts[:-1], last)), detours
        )

    def _avoids(self, place: MapHex) -> bool:
        return place.at in self.options_on(place.map).avoid

    def _no_route(self, start: MapHex, goal: MapHex) -> NoRoute:
        """What is in the way: on the goal's map, on the way to a link, or in the links themselves."""
        campaign = self._campaign
        if start.map == goal.map:
            return self._refusals[goal]
        names = [campaign.map_by_id(place.map).display_name for place in (start, goal)]
        heading = f"No route from {names[0]} to {names[1]}."
        usable = [passage for passages in self._links.values() for passage in passages]
        leading_there = _maps_leading_to(campaign, goal.map, usable)
        useful = [goal]
        for passage in usable:
            if passage.end.map in leading_there and passage.end not in self._reached:
                useful += [passage.start, passage.end]
        useful += [MapHex(map_id, at) for map_id, entrances in self._entrances.items() for at, _ in entrances]
        for place in useful if start.map in leading_there else ():
            if place not in self._reached and (refusal := self._refusals.get(place)):
                name = campaign.map_by_id(place.map).display_name
                return NoRoute(f"{heading} On {name}: {refusal}", refusal.obstacles, place.map)
        reached = {place.map for place in self._reached}
        reasons = list(dict.fromkeys(self._unusable_links(reached, goal.map))) or ["No link leads there."]
        return NoRoute(" ".join([heading, *reasons[:_MAX_REASONS]]))

    def _unusable_links(self, reached: set[str], goal_map: str) -> Iterator[str]:
        """Why each link that leads from these maps towards the goal's cannot be taken."""
        campaign, forwards = self._campaign, link_passages(self._campaign)
        backwards = [
            Passage(each.end, each.start, each.link) for each in forwards if each.link and each.link.one_way
        ]
        leading_there = _maps_leading_to(campaign, goal_map, [*forwards, *backwards]) - reached
        for passage in (*forwards, *backwards):
            if passage.start.map in reached and passage.end.map in leading_there:
                where = (
                    f"{passage.title} at {campaign.map_by_id(passage.start.map).hex_number(passage.start.at)}"
                )
                if passage in backwards:
                    yield f"In the way: {where}, which leads only the other way."
                elif not self._planner.has_found(passage):
                    yield f"The party has not found {where}."
                elif not self._planner.may_use(passage):
                    yield f"The party does not know both ends of {where}."
                elif self._avoids(passage.start) or self._avoids(passage.end):
                    yield f"In the way: a hex to avoid, at one end of {where}."


def _ends_with_walk(way: Way) -> bool:
    """Only a way to the goal does."""
    return bool(way.parts) and way.parts[-1].passage is None


def _blocked_exit(campaign: Campaign, passage: Passage) -> NoRoute:
    far_map, at = campaign.map_by_id(passage.end.map), passage.end.at
    text = f"{passage.title} comes out at {far_map.hex_number(at)}, which the party cannot enter."
    return NoRoute(text, (at,), far_map.id)


def _ways_down(campaign: Campaign, targets: list[MapHex]) -> dict[str, list[tuple[Hex, Map]]]:
    """For each map, the hexes at which to step into a child map that has one of these places on or under it.

    Of the hexes that a child shows, they are the one nearest the place and its neighbours.
    """
    entrances: defaultdict[str, list[tuple[Hex, Map]]] = defaultdict(list)
    waiting, listed = list(targets), set[tuple[str, Hex]]()
    while waiting:
        map_id, target = waiting.pop()
        child = campaign.map_by_id(map_id)
        if not (child.parent and (nesting := nesting_of(campaign, child))):
            continue
        parent = campaign.map_by_id(child.parent.map)
        nearest = min(nesting.hexes, key=lambda at: child.layout.distance(target, nesting.centre_of(at)))
        for at in nesting.hexes:
            if parent.layout.distance(at, nearest) <= 1 and (map_id, at) not in listed:
                listed.add((map_id, at))
                entrances[parent.id].append((at, child))
                waiting.append(MapHex(parent.id, at))
    return entrances


def _maps_leading_to(campaign: Campaign, map_id: str, links: list[Passage]) -> set[str]:
    """The maps from which these links and child maps lead to a map, whatever the terrain."""
    joins = {(passage.start.map, passage.end.map) for passage in links}
    for child in campaign.maps:
        if child.parent and child.parent.hexes:
            parent_id = campaign.map_by_id(child.parent.map).id
            joins |= {(child.id, parent_id), (parent_id, child.id)}
    found = {map_id}
    while more := {start for start, end in joins if end in found} - found:
        found |= more
    return found
