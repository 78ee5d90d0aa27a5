"""The legs of a route, one after another, and what becomes of the party's transports along them."""

from contextlib import suppress
from copy import copy
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.rivers import courses
from hexdesk.model.riverside import riverside_hexes
from hexdesk.model.route import Waypoint
from hexdesk.rules.passage import ANY_BARRIER, Step, afloat, is_ship
from hexdesk.travel.planner import NoRoute, Planner
from hexdesk.travel.tariff import Start, Terms
from hexdesk.travel.watch import Watch


class Leg(NamedTuple):
    hexes: list[Hex]  # with both ends
    carriers: list[str | None]  # the transport for each step
    cost: Fraction  # as the route's goal counts it; only for comparing ways of going the same leg
    after: "Convoy"


class Convoy:
    """Where the party's transports are at a waypoint."""

    def __init__(self, planner: Planner, start: Hex) -> None:
        self._planner, self._party = planner, planner.party
        self._berths = {each.name: each.at for each in self._party.transports if each.at}
        self._aboard = self._party.using if self._party.at == start else None
        self._dropped: frozenset[str] = frozenset()  # left at a cliff or rapids on the way
        self._moored: frozenset[str] = frozenset()  # ships that the party has left, and may go on without

    @property
    def state(self) -> object:
        """Equal for convoys that can go on in the same ways."""
        return frozenset(self._berths.items()), self._aboard, self._dropped, self._moored

    def ways(self, terms: Terms, at: Hex, end: Waypoint, watch: Watch) -> list[Leg]:
        """The way by the leg's transport, and the way on foot.

        There is no way on foot where the transport can carry the party from start to end: a slow wagon, or
        a boat that is rowed upstream, is chosen in order to bring it along.
        Raises NoRoute if there is neither.
        """
        chosen = terms.using
        if chosen and not self._party.transport(chosen):
            raise NoRoute(f"The party has no transport called {chosen}.")
        on_foot = terms._replace(using=None)
        if chosen is None or chosen in self._dropped:
            return [self._leg(terms, at, self._find(on_foot, at, None, end, watch), None)]
        sailing, berth = is_ship(self._party.transport(chosen)), self._berths.get(chosen)
        if sailing and chosen == self._aboard:
            berth = at
        if chosen not in self._moored:
            self._planner.start(at, chosen, berth)  # refuses a transport that was left far from here
        has_it_here = berth in (None, at)
        try:
            by_transport = self._leg(terms, at, self._find(terms, at, berth, end, watch), chosen)
        except NoRoute:
            # A leg along the ship's own river is meant to be sailed, so the GM hears what bars it.
            by_river = has_it_here and self._on_its_river(chosen, at) and self._on_its_river(chosen, end.at)
            may_walk = chosen in self._moored or (sailing and not by_river)
            if may_walk and (others := self._ways_over_land(terms, at, berth, end, watch)):
                return others
            raise
        sets_out_on_it = not sailing or (has_it_here and self._floats(chosen, at))
        if sets_out_on_it and by_transport.after._aboard == chosen:
            return [by_transport]
        return [by_transport, *self._walk(terms, at, end, watch)]

    def _ways_over_land(
        self, terms: Terms, at: Hex, berth: Hex | None, end: Waypoint, watch: Watch
    ) -> list[Leg]:
        """For an end that the ship cannot reach: landing somewhere short of it, and not sailing at all."""
        ways = []
        if not self._on_open_water(end.at) and not self._inland(terms.using, end.at):
            with suppress(NoRoute):
                hexes = self._find(terms._replace(then_afoot=True), at, berth, end, watch)
                ways.append(self._leg(terms, at, hexes, terms.using))
        return ways + self._walk(terms, at, end, watch)

    def _walk(self, terms: Terms, at: Hex, end: Waypoint, watch: Watch) -> list[Leg]:
        """The way that leaves the leg's transport where it is, if there is one."""
        if self._on_open_water(at) or self._on_open_water(end.at):
            return []
        on_foot, planner = terms._replace(using=None), self._planner
        if end.direct:
            line = planner.world.frame.line(at, end.at)
            hexes = [] if self._in_the_way(on_foot, Start(at), line) else line
        else:
            hexes = planner.path_if_any(on_foot, Start(at), end.at, watch)
        return [self._leg(terms, at, hexes, None)] if hexes else []

    def _find(self, terms: Terms, at: Hex, berth: Hex | None, end: Waypoint, watch: Watch) -> list[Hex]:
        """`berth` is where the transport is; None if it is with the party."""
        planner = self._planner
        start = planner.start(at, terms.using, berth)
        if berth is not None and berth != at != end.at:
            if not self._floats(terms.using, berth):
                place = planner.world.number(berth)
                raise NoRoute(f"{terms.using} lies ashore at {place}. Start that leg there.", (berth,))
            if barred := self._in_the_way(terms, start, [at, berth]):
                raise barred
            return [at, *self._find(terms, berth, berth, end, watch)]
        # Mounts and wheels stay behind at a barrier. A ship lands the party early only if the end is inland.
        if is_ship(self._party.transport(terms.using)):
            terms = terms._replace(then_afoot=terms.then_afoot or self._inland(terms.using, end.at))
        else:
            terms = terms._replace(then_afoot=bool(terms.using and terms.allow))
        if not end.direct:
            return planner.path(terms, start, end.at, watch)
        if barred := self._in_the_way(terms, start, hexes := planner.world.frame.line(at, end.at)):
            raise barred
        return hexes

    def _in_the_way(self, terms: Terms, start: Start, hexes: list[Hex]) -> NoRoute | None:
        barred = self._planner.in_the_way(terms._replace(avoid=frozenset()), start, hexes)
        return barred if barred.obstacles else None

    def _on_open_water(self, at: Hex) -> bool:
        return bool(self._planner.land.ground(at).terrain.water)

    def _on_its_river(self, using: str, at: Hex) -> bool:
        ship = self._party.transport(using)
        assert ship
        rivers = (course for course in courses(self._planner.world) if course.river.size in ship.waters)
        return any(at in riverside_hexes(course) for course in rivers)

    def _inland(self, using: str | None, at: Hex) -> bool:
        return not any(self._floats(using, near) for near in (at, *self._planner.land.neighbours(at)))

    def _floats(self, using: str | None, at: Hex) -> bool:
        ship = self._party.transport(using)
        return ship is not None and afloat(ship, self._planner.land.ground(at))

    def _lands(self, using: str | None, origin: Hex, target: Hex, boarding: bool) -> bool:
        way = self._planner.paper.way(origin, target, self._party.transport(using), ANY_BARRIER, boarding)
        return isinstance(way, Step) and way.using is None

    def _leg(self, terms: Terms, at: Hex, hexes: list[Hex], using: str | None) -> Leg:
        """Goes through these hexes, setting out with `using`: the leg's transport, or none."""
        after = copy(self)
        after._berths = dict(self._berths)
        if self._aboard and is_ship(self._party.transport(self._aboard)):
            after._berths[self._aboard] = at
        if terms.using and not using and is_ship(self._party.transport(terms.using)):
            after._moored |= {terms.using}
        carriers = after._follow(hexes, using)
        return Leg(hexes, carriers, self._cost(terms, hexes, carriers) if terms.using else Fraction(0), after)

    def _cost(self, terms: Terms, hexes: list[Hex], carriers: list[str | None]) -> Fraction:
        tariff = self._planner.tariff(terms)
        tolls = (
            tariff.toll_between(origin, target, afoot=using is None, boarding=index == 0)
            for index, ((origin, target), using) in enumerate(zip(pairwise(hexes), carriers, strict=True))
        )
        return tariff.cost_of([weight for weight, _ in tolls])

    def _follow(self, hexes: list[Hex], using: str | None) -> list[str | None]:
        party, carriers = self._party, []
        if len(hexes) > 1:
            self._berths.pop(using or "", None)
        sailing = is_ship(party.transport(using))
        for index, (origin, target) in enumerate(pairwise(hexes)):
            carriers.append(using)
            side = self._planner.land.side(origin, target)
            if side.rapids or side.cliff:
                self._dropped |= {t.name for t in party.transports if not is_ship(t)} - self._berths.keys()
                using = None if using in self._dropped else using
            if using and sailing and self._lands(using, origin, target, index == 0):
                self._berths[using] = origin
                self._moored |= {using}
                using = None
        if len(hexes) > 1:
            self._aboard = using
        return carriers
