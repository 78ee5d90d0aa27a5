"""From waypoints to the moves that a party would make."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.party import Move
from hexdesk.model.route import Route
from hexdesk.rules.passage import ANY_BARRIER, Barrier, is_ship
from hexdesk.travel.legs import find_leg
from hexdesk.travel.planner import NoRoute, Planner
from hexdesk.travel.search import Solver, solve
from hexdesk.travel.tariff import Terms

_CANDIDATES = 6  # hexes of a route that are tried for rejoining it without a barrier


class Journey(NamedTuple):
    legs: list[list[Hex]]  # each from one waypoint to the next, both included
    moves: tuple[Move, ...]

    @property
    def hexes(self) -> list[Hex]:
        return [self.legs[0][0], *(at for leg in self.legs for at in leg[1:])]


def terms_of(route: Route, using: str | None) -> Terms:
    return Terms(using, route.allow, route.by, frozenset(route.avoid))


def plan(planner: Planner, route: Route, solver: Solver = solve) -> Journey:
    """Raises NoRoute. The route needs two waypoints at least."""
    book, party = planner.book, planner.party
    berths = {transport.name: transport.at for transport in party.transports if transport.at}
    aboard = party.using if party.at == route.waypoints[0].at else None
    dropped: set[str] = set()  # left at a cliff or rapids on the way
    moored: set[str] = set()  # ships that the party has landed from, and may go on without
    legs: list[list[Hex]] = []
    moves: list[Move] = []
    for before, waypoint in pairwise(route.waypoints):
        if waypoint.using and not party.transport(waypoint.using):
            raise NoRoute(f"The party has no transport called {waypoint.using}.")
        using = None if waypoint.using in dropped else waypoint.using
        if aboard and is_ship(party.transport(aboard)):
            berths[aboard] = before.at
        try:
            hexes = find_leg(
                planner, terms_of(route, using), before.at, berths.get(using or ""), waypoint, solver
            )
        except NoRoute:
            if using not in moored or planner.land.ground(waypoint.at).terrain.water:
                raise
            using, hexes = None, find_leg(planner, terms_of(route, None), before.at, None, waypoint, solver)
        berths.pop(using or "", None)
        choices, at_the_end = book.leg_moves(book.section(waypoint))
        extra = {book.id: choices} if choices else {}
        for origin, target in pairwise(hexes):
            moves.append(Move(to=target, using=using, extra=extra))
            side, transport = planner.land.side(origin, target), party.transport(using)
            if side.rapids or side.cliff:
                dropped |= {t.name for t in party.transports if not is_ship(t) and t.name not in berths}
                using = None if using in dropped else using
            if transport and is_ship(transport):
                way = planner.paper.way(origin, target, transport, ANY_BARRIER, origin == hexes[0])
                if not isinstance(way, Barrier) and way.using is None:
                    berths[transport.name], using = origin, None
                    moored.add(transport.name)
        aboard = using
        if not (at_the_end and book.explores_on_entry and len(hexes) > 1):
            moves.append(Move(do="arrive", to=waypoint.at, extra=extra))
        moves += [*at_the_end, *[Move(do="camp")] * waypoint.rest]
        legs.append(hexes)
    return Journey(legs, tuple(moves))


def rejoin(
    planner: Planner, at: Hex, moves: Sequence[Move], solver: Solver = solve, afoot: bool = False
) -> tuple[list[Move], int]:
    """For a party that is off its route: the steps back to it, and the index of the move that follows them.

    It makes for the nearest hex that is still ahead, and skips no waypoint.
    """
    ahead = next((index for index, move in enumerate(moves) if move.do != "step"), len(moves))
    places = [(index, move.to) for index, move in enumerate(moves[: ahead + 1]) if move.to is not None]
    places.sort(key=lambda place: (planner.world.layout.distance(at, place[1]), -place[0]))
    using = None if afoot else moves[0].using if ahead else planner.party.using
    transport = planner.party.transport(using)
    using = using if transport and transport.at in (None, at) else None
    start = planner.start(at, using, at if using == planner.party.using else None)

    def by_way_of(index: int, target: Hex, allow: tuple[str, ...]) -> tuple[list[Move], int]:
        hexes = planner.path(Terms(using, allow), start, target, solver)
        return [Move(to=to, using=using) for to in hexes[1:]], index + (moves[index].do == "step")

    for place in places[:_CANDIDATES]:
        with suppress(NoRoute):
            return by_way_of(*place, ())
    return by_way_of(*places[0], ANY_BARRIER)
