"""The legs of a route, one after another, and what becomes of the party's transports along them."""

from itertools import pairwise

from hexdesk.grid import Hex
from hexdesk.model.route import Waypoint
from hexdesk.rules.passage import ANY_BARRIER, Step, afloat, is_ship
from hexdesk.travel.planner import NoRoute, Planner
from hexdesk.travel.tariff import Start, Terms
from hexdesk.travel.watch import Watch


class Convoy:
    def __init__(self, planner: Planner, start: Hex) -> None:
        self._planner, self._party = planner, planner.party
        self._berths = {each.name: each.at for each in self._party.transports if each.at}
        self._aboard = self._party.using if self._party.at == start else None
        self._dropped: set[str] = set()  # left at a cliff or rapids on the way
        self._moored: set[str] = set()  # ships that the party has landed from, and may go on without

    def go(self, terms: Terms, at: Hex, end: Waypoint, watch: Watch) -> tuple[list[Hex], list[str | None]]:
        """The leg's hexes, with both ends, and the transport for each step."""
        if terms.using and not self._party.transport(terms.using):
            raise NoRoute(f"The party has no transport called {terms.using}.")
        if self._aboard and is_ship(self._party.transport(self._aboard)):
            self._berths[self._aboard] = at
        using = None if terms.using in self._dropped else terms.using
        may_walk = using in self._moored and not self._planner.land.ground(end.at).terrain.water
        try:
            hexes = self._find(terms._replace(using=using), at, self._berths.get(using or ""), end, watch)
        except NoRoute:
            if not may_walk:
                raise
        else:
            # The party does not go back aboard only to land again.
            inland = may_walk and len(hexes) > 2 and self._inland(using, end.at)
            if not (inland and self._lands(using, hexes[1], hexes[2])):
                return hexes, self._follow(hexes, using)
        hexes = self._find(terms._replace(using=None), at, None, end, watch)
        return hexes, self._follow(hexes, None)

    def _find(self, terms: Terms, at: Hex, berth: Hex | None, end: Waypoint, watch: Watch) -> list[Hex]:
        """`berth` is where the transport is; None if it is with the party."""
        planner = self._planner
        start = planner.start(at, terms.using, berth)
        if berth is not None and berth != at != end.at:
            self._check(terms, start, [at, berth])
            return [at, *self._find(terms, berth, berth, end, watch)]
        # Mounts and wheels stay behind at a barrier. A ship lands the party early only if the end is inland.
        if is_ship(self._party.transport(terms.using)):
            terms = terms._replace(then_afoot=self._inland(terms.using, end.at))
        else:
            terms = terms._replace(then_afoot=bool(terms.using and terms.allow))
        if not end.direct:
            return planner.path(terms, start, end.at, watch)
        self._check(terms, start, hexes := planner.world.frame.line(at, end.at))
        return hexes

    def _check(self, terms: Terms, start: Start, hexes: list[Hex]) -> None:
        if (barred := self._planner.in_the_way(terms._replace(avoid=frozenset()), start, hexes)).obstacles:
            raise barred

    def _inland(self, using: str | None, at: Hex) -> bool:
        land, ship = self._planner.land, self._party.transport(using)
        return not any(ship and afloat(ship, land.ground(near)) for near in (at, *land.neighbours(at)))

    def _lands(self, using: str | None, origin: Hex, target: Hex, boarding: bool = False) -> bool:
        way = self._planner.paper.way(origin, target, self._party.transport(using), ANY_BARRIER, boarding)
        return isinstance(way, Step) and way.using is None

    def _follow(self, hexes: list[Hex], using: str | None) -> list[str | None]:
        party, carriers = self._party, []
        self._berths.pop(using or "", None)
        sailing = is_ship(party.transport(using))
        for origin, target in pairwise(hexes):
            carriers.append(using)
            side = self._planner.land.side(origin, target)
            if side.rapids or side.cliff:
                self._dropped |= {t.name for t in party.transports if not is_ship(t)} - self._berths.keys()
                using = None if using in self._dropped else using
            if using and sailing and self._lands(using, origin, target, origin == hexes[0]):
                self._berths[using] = origin
                self._moored.add(using)
                using = None
        self._aboard = using
        return carriers
