"""Plans the legs of a route one after another, tracking where the party's transports are left."""

from contextlib import suppress
from copy import copy
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.hexes_on_rivers import riverside_hexes
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Transport
from hexdesk.model.passages import Passage
from hexdesk.model.river_sides import rivers_on_sides
from hexdesk.model.route import Waypoint
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.routing.planner import NoRoute, Planner
from hexdesk.routing.step_weights import SearchOptions, SearchStart
from hexdesk.rules.core.move_lookup import try_step
from hexdesk.rules.core.passage_task import rides_through, stops_at
from hexdesk.rules.core.steps import ANY_BARRIER, Step, is_afloat, is_ship


class Leg(NamedTuple):
    """One way of travelling between two hexes of a map: a whole leg, or its part between passages."""

    hexes: list[Hex]  # including both ends
    transports: list[str | None]  # the transport for each step
    cost: Fraction  # as the route's goal counts it; only for comparing ways of going the same leg
    after: "LegPlanner"  # plans the next leg


class LegPlanner:
    """The planner of a route's next leg. It holds where the party's transports are at the leg's start."""

    def __init__(self, planner: Planner, start: Hex) -> None:
        self._planner, self._party = planner, planner.best_case.party
        self._parked_at = {each.name: each.at for each in planner.party.transports if each.at}
        self._elsewhere = {  # on other maps
            each.name: MapHex(planner.campaign.map_by_id(other.map).id, each.at)
            for other in planner.party.other_maps
            for each in other.transports
            if each.at
        }
        self._aboard = self._party.using if planner.has_party and self._party.at == start else None
        self._gone_without: frozenset[str] = frozenset()  # not taken through a passage on the way
        self._dropped: frozenset[str] = frozenset()  # left at a cliff or rapids on the way
        self._moored: frozenset[str] = frozenset()  # ships that the party has left, and may go on without

    @property
    def key(self) -> object:
        """A hashable value that is equal for leg planners whose transports are in the same places."""
        places = frozenset(self._parked_at.items()), frozenset(self._elsewhere.items())
        return places, self._aboard, self._dropped, self._moored, self._gone_without

    @property
    def planner(self) -> Planner:
        """The planner of the map that the leg starts on."""
        return self._planner

    @property
    def aboard(self) -> str | None:
        return self._aboard

    def check_transport(self, chosen: str | None) -> None:
        """Raises NoRoute if the party has no such transport, or it waits on another map."""
        if chosen and not self._party.transport(chosen):
            raise NoRoute(f"The party has no transport called {chosen}.")
        if chosen in self._elsewhere and chosen not in self._gone_without:
            map_id, at = self._elsewhere[chosen]
            hex_map = self._planner.campaign.map_by_id(map_id)
            place = f"{hex_map.hex_number(at)} on {hex_map.display_name}"
            raise NoRoute(f"The party left {chosen} at {place}. Start that leg there.", (at,), map_id)

    def riding(self, chosen: str | None, at: Hex) -> Transport | None:
        """The leg's transport, if the party has it in this hex and can go on with it."""
        transport = self._party.transport(chosen)
        if transport is None or chosen in self._dropped or chosen in self._elsewhere:
            return None
        if self._parked_at.get(transport.name, at) != at:
            return None
        if not is_ship(transport):
            return transport
        never_launched = chosen in self._moored and chosen not in self._parked_at and chosen != self._aboard
        return transport if self._floats(chosen, at) and not never_launched else None

    def through(self, passage: Passage, transport: Transport | None) -> "LegPlanner":
        """The leg planner at the far end of a passage that the party comes to on this transport."""
        places = {
            name: MapHex(passage.start.map, at) for name, at in self._parked_at.items()
        } | self._elsewhere
        riding = rides_through(self._planner.campaign, passage, transport)
        for each in self._party.transports:
            sailed_here = (
                is_ship(each) and each.name == self._aboard and self._floats(each.name, passage.start.at)
            )
            if each is riding:
                places.pop(each.name, None)
            elif each.name not in self._dropped and (sailed_here or stops_at(passage, each)):
                places.setdefault(each.name, passage.start)
        after = copy(self)
        after._planner = self._planner.on_map(passage.end.map)
        after._parked_at = {name: at for name, (map_id, at) in places.items() if map_id == passage.end.map}
        after._elsewhere = {name: place for name, place in places.items() if name not in after._parked_at}
        after._gone_without = frozenset(places)
        after._aboard = riding.name if riding else None
        return after

    def candidates(
        self, options: SearchOptions, at: Hex, end: Waypoint, checkpoint: Checkpoint, priced: bool = False
    ) -> list[Leg]:
        """The ways to `end`. Those on foot are given a cost only if `priced`, as that takes time."""
        legs = self._candidates(options, at, end, checkpoint)
        if priced and not options.using:
            return [leg._replace(cost=self._cost(options, leg.hexes, leg.transports)) for leg in legs]
        return legs

    def _candidates(
        self, options: SearchOptions, at: Hex, end: Waypoint, checkpoint: Checkpoint
    ) -> list[Leg]:
        """The way by the leg's transport, and the way on foot.

        There is no way on foot where the transport can carry the party from start to end: a slow wagon, or
        a boat that is rowed upstream, is chosen in order to bring it along.
        Raises NoRoute if there is neither.
        """
        chosen = options.using
        self.check_transport(chosen)
        on_foot = options._replace(using=None)
        out_of_reach = chosen in self._gone_without and self._parked_at.get(chosen) != at
        if chosen is None or chosen in self._dropped or out_of_reach:
            return [self._make_leg(options, at, self._find_hexes(on_foot, at, None, end, checkpoint), None)]
        sailing, parked_at = is_ship(self._party.transport(chosen)), self._parked_at.get(chosen)
        if sailing and chosen == self._aboard:
            parked_at = at
        if chosen not in self._moored:
            self._planner.search_start(
                at, chosen, parked_at
            )  # refuses a transport that was left far from here
        has_it_here = parked_at in (None, at)
        try:
            by_transport = self._make_leg(
                options, at, self._find_hexes(options, at, parked_at, end, checkpoint), chosen
            )
        except NoRoute:
            # A leg along the ship's own river is meant to be sailed, so the GM is told what blocks it.
            by_river = has_it_here and self._on_its_river(chosen, at) and self._on_its_river(chosen, end.at)
            may_walk = chosen in self._moored or (sailing and not by_river)
            if may_walk and (others := self._overland_candidates(options, at, parked_at, end, checkpoint)):
                return others
            raise
        sets_out_on_it = not sailing or (has_it_here and self._floats(chosen, at))
        if sets_out_on_it and by_transport.after._aboard == chosen:
            return [by_transport]
        return [by_transport, *self._walking_candidates(options, at, end, checkpoint)]

    def _overland_candidates(
        self, options: SearchOptions, at: Hex, parked_at: Hex | None, end: Waypoint, checkpoint: Checkpoint
    ) -> list[Leg]:
        """For an end that the ship cannot reach: landing somewhere short of it, and not sailing at all."""
        candidates = []
        if not self._on_open_water(end.at) and not self._is_inland(options.using, end.at):
            with suppress(NoRoute):
                hexes = self._find_hexes(options._replace(then_afoot=True), at, parked_at, end, checkpoint)
                candidates.append(self._make_leg(options, at, hexes, options.using))
        return candidates + self._walking_candidates(options, at, end, checkpoint)

    def _walking_candidates(
        self, options: SearchOptions, at: Hex, end: Waypoint, checkpoint: Checkpoint
    ) -> list[Leg]:
        """The way that leaves the leg's transport where it is, if there is one."""
        if self._on_open_water(at) or self._on_open_water(end.at):
            return []
        on_foot, planner = options._replace(using=None), self._planner
        if end.direct:
            line = planner.hex_map.hex_rect.line(at, end.at)
            hexes = [] if self._blockage(on_foot, SearchStart(at), line) else line
        else:
            hexes = planner.path_if_any(on_foot, SearchStart(at), end.at, checkpoint)
        return [self._make_leg(options, at, hexes, None)] if hexes else []

    def _find_hexes(
        self, options: SearchOptions, at: Hex, parked_at: Hex | None, end: Waypoint, checkpoint: Checkpoint
    ) -> list[Hex]:
        """The hexes of a leg. `parked_at` is where the transport is; None if it is with the party."""
        planner = self._planner
        start = planner.search_start(at, options.using, parked_at)
        if parked_at is not None and parked_at != at != end.at:
            if not self._floats(options.using, parked_at):
                place = planner.hex_map.hex_number(parked_at)
                raise NoRoute(
                    f"{options.using} lies ashore at {place}. Start that leg there.",
                    (parked_at,),
                    planner.hex_map.id,
                )
            if no_route := self._blockage(options, start, [at, parked_at]):
                raise no_route
            return [at, *self._find_hexes(options, parked_at, parked_at, end, checkpoint)]
        # Mounts and wheels stay behind at a barrier. A ship lands the party early only if the end is inland.
        if is_ship(self._party.transport(options.using)):
            options = options._replace(
                then_afoot=options.then_afoot or self._is_inland(options.using, end.at)
            )
        else:
            options = options._replace(then_afoot=bool(options.using and options.allow))
        if not end.direct:
            return planner.path(options, start, end.at, checkpoint)
        hexes = planner.hex_map.hex_rect.line(at, end.at)
        if no_route := self._blockage(options, start, hexes):
            raise no_route
        return hexes

    def _blockage(self, options: SearchOptions, start: SearchStart, hexes: list[Hex]) -> NoRoute | None:
        no_route = self._planner.no_route_error(options._replace(avoid=frozenset()), start, hexes)
        return no_route if no_route.obstacles else None

    def _on_open_water(self, at: Hex) -> bool:
        return bool(self._planner.travel_map.kind_at(at).terrain.water)

    def _on_its_river(self, using: str, at: Hex) -> bool:
        ship = self._party.transport(using)
        assert ship
        rivers = (each for each in rivers_on_sides(self._planner.hex_map) if each.river.size in ship.waters)
        return any(at in riverside_hexes(river) for river in rivers)

    def _is_inland(self, using: str | None, at: Hex) -> bool:
        """Whether the ship can float neither in this hex nor next to it."""
        return not any(self._floats(using, near) for near in (at, *self._planner.travel_map.neighbours(at)))

    def _floats(self, using: str | None, at: Hex) -> bool:
        ship = self._party.transport(using)
        return ship is not None and is_afloat(ship, self._planner.travel_map.kind_at(at))

    def _goes_ashore(self, using: str | None, origin: Hex, target: Hex, boarding: bool) -> bool:
        """Whether this step takes the party off its ship."""
        step = try_step(
            self._planner.best_case, origin, target, self._party.transport(using), ANY_BARRIER, boarding
        )
        return isinstance(step, Step) and step.using is None

    def _make_leg(self, options: SearchOptions, at: Hex, hexes: list[Hex], using: str | None) -> Leg:
        """The leg through these hexes, setting out with `using`: the leg's transport, or None."""
        after = copy(self)
        after._parked_at = dict(self._parked_at)
        if self._aboard and is_ship(self._party.transport(self._aboard)):
            after._parked_at[self._aboard] = at
        if options.using and not using and is_ship(self._party.transport(options.using)):
            after._moored |= {options.using}
        transports = after._track_transports(hexes, using)
        cost = self._cost(options, hexes, transports) if options.using else Fraction(0)
        return Leg(hexes, transports, cost, after)

    def _cost(self, options: SearchOptions, hexes: list[Hex], transports: list[str | None]) -> Fraction:
        step_weights = self._planner.step_weights(options)
        weights = (
            step_weights.weight_between(origin, target, afoot=using is None, boarding=index == 0)
            for index, ((origin, target), using) in enumerate(zip(pairwise(hexes), transports, strict=True))
        )
        return step_weights.cost_of([weight for weight, _ in weights])

    def _track_transports(self, hexes: list[Hex], using: str | None) -> list[str | None]:
        """Records where transports are left along these hexes. Returns the transport for each step."""
        party, transports = self._party, []
        if len(hexes) > 1:
            self._parked_at.pop(using or "", None)
            self._gone_without -= {using}
        sailing = is_ship(party.transport(using))
        for index, (origin, target) in enumerate(pairwise(hexes)):
            transports.append(using)
            side = self._planner.travel_map.side(origin, target)
            if side.rapids or side.cliff:
                left = self._parked_at.keys() | self._elsewhere.keys()
                self._dropped |= {t.name for t in party.transports if not is_ship(t)} - left
                if using in self._dropped:
                    using = None
            if using and sailing and self._goes_ashore(using, origin, target, index == 0):
                self._parked_at[using] = origin
                self._moored |= {using}
                using = None
        if len(hexes) > 1:
            self._aboard = using
        return transports
