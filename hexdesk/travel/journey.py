"""From waypoints to the moves that a party would make."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.party import Move
from hexdesk.model.route import Route
from hexdesk.rules.passage import ANY_BARRIER
from hexdesk.travel.legs import Convoy, Leg
from hexdesk.travel.planner import NoRoute, Planner
from hexdesk.travel.tariff import Terms
from hexdesk.travel.watch import Watch, freely

_CANDIDATES = 6  # hexes of a route that are tried for rejoining it without a barrier


class Journey(NamedTuple):
    legs: list[list[Hex]]  # each from one waypoint to the next, both included
    moves: tuple[Move, ...]

    @property
    def hexes(self) -> list[Hex]:
        return [self.legs[0][0], *(at for leg in self.legs for at in leg[1:])]


class _Option(NamedTuple):
    """One way of going a route's first legs."""

    cost: Fraction
    legs: tuple[Leg, ...]
    convoy: Convoy


def terms_of(route: Route, using: str | None) -> Terms:
    return Terms(using, route.allow, route.by, frozenset(route.avoid))


def plan(planner: Planner, route: Route, watch: Watch = freely) -> Journey:
    """Raises NoRoute. The route needs two waypoints at least."""
    book = planner.book
    legs: list[list[Hex]] = []
    moves: list[Move] = []
    for waypoint, leg in zip(route.waypoints[1:], _best_legs(planner, route, watch), strict=True):
        hexes, carriers = leg.hexes, leg.carriers
        choices, at_the_end = book.leg_moves(book.section(waypoint))
        extra = {book.id: choices} if choices else {}
        moves += [
            Move(to=to, using=using, extra=extra) for to, using in zip(hexes[1:], carriers, strict=True)
        ]
        if not (at_the_end and book.explores_on_entry and len(hexes) > 1):
            moves.append(Move(do="arrive", to=waypoint.at, extra=extra))
        moves += [*at_the_end, *[Move(do="camp")] * waypoint.rest]
        legs.append(hexes)
    return Journey(legs, tuple(moves))


def _best_legs(planner: Planner, route: Route, watch: Watch) -> tuple[Leg, ...]:
    """Leaving a ship may make one leg cheaper and a later one impossible, so the choice is made for all."""
    options = [_Option(Fraction(0), (), Convoy(planner, route.waypoints[0].at))]
    for before, waypoint in pairwise(route.waypoints):
        best: dict[object, _Option] = {}
        refusals = []
        for option in options:
            try:
                ways = option.convoy.ways(terms_of(route, waypoint.using), before.at, waypoint, watch)
            except NoRoute as refusal:
                refusals.append(refusal)
                continue
            for leg in ways:
                longer, state = (
                    _Option(option.cost + leg.cost, (*option.legs, leg), leg.after),
                    leg.after.state,
                )
                if state not in best or longer.cost < best[state].cost:
                    best[state] = longer
        if not best:
            raise refusals[0]
        options = list(best.values())
    return min(options, key=lambda option: option.cost).legs


def rejoin(
    planner: Planner, at: Hex, moves: Sequence[Move], watch: Watch = freely, afoot: bool = False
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
        hexes = planner.path(Terms(using, allow), start, target, watch)
        return [Move(to=to, using=using) for to in hexes[1:]], index + (moves[index].do == "step")

    for place in places[:_CANDIDATES]:
        with suppress(NoRoute):
            return by_way_of(*place, ())
    return by_way_of(*places[0], ANY_BARRIER)
