"""Turns a route's waypoints into the hexes and moves of a journey."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.party import Move
from hexdesk.model.route import Route
from hexdesk.planning.legs import Leg, LegPlanner
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.routing.planner import NoRoute, Planner
from hexdesk.routing.step_weights import SearchOptions
from hexdesk.rules.core.passage import ANY_BARRIER

_MAX_REJOIN_TRIES = 6  # hexes of a route that are tried for rejoining it without a barrier


class Journey(NamedTuple):
    """The hexes and moves that a route comes to for one party."""

    legs: list[list[Hex]]  # each from one waypoint to the next, both included
    moves: tuple[Move, ...]

    @property
    def hexes(self) -> list[Hex]:
        return [self.legs[0][0], *(at for leg in self.legs for at in leg[1:])]


class _PartialJourney(NamedTuple):
    """One way of going a route's first legs."""

    cost: Fraction
    legs: tuple[Leg, ...]
    leg_planner: LegPlanner


def search_options_of(route: Route, using: str | None) -> SearchOptions:
    return SearchOptions(using, route.allow, route.by, frozenset(route.avoid))


def plan_journey(
    planner: Planner, route: Route, checkpoint: Checkpoint = never_cancel, land_anywhere: bool = False
) -> Journey:
    """The best journey along a route of two waypoints or more. Raises NoRoute.

    A ship is brought along where it can be, unless `land_anywhere` lets the party leave it to save time.
    """
    rulebook = planner.rulebook
    legs: list[list[Hex]] = []
    moves: list[Move] = []
    best_legs = _best_legs(planner, route, checkpoint, land_anywhere)
    for waypoint, leg in zip(route.waypoints[1:], best_legs, strict=True):
        hexes, transports = leg.hexes, leg.transports
        move_options, final_moves = rulebook.leg_moves(rulebook.section(waypoint))
        extra = {rulebook.id: move_options} if move_options else {}
        moves += [
            Move(to=to, using=using, extra=extra) for to, using in zip(hexes[1:], transports, strict=True)
        ]
        if not (final_moves and rulebook.explores_on_entry and len(hexes) > 1):
            moves.append(Move(do="arrive", to=waypoint.at, extra=extra))
        moves += final_moves
        moves += [Move(do="camp") for _ in range(waypoint.rest)]
        legs.append(hexes)
    return Journey(legs, tuple(moves))


def _best_legs(
    planner: Planner, route: Route, checkpoint: Checkpoint, land_anywhere: bool
) -> tuple[Leg, ...]:
    """The cheapest sequence of legs, by dynamic programming over where the transports are left.

    Leaving a ship may make one leg cheaper and a later one impossible, so legs cannot be chosen singly.
    """
    partials = [_PartialJourney(Fraction(0), (), LegPlanner(planner, route.waypoints[0].at))]
    for before, waypoint in pairwise(route.waypoints):
        best: dict[object, _PartialJourney] = {}
        refusals = []
        options = search_options_of(route, waypoint.using)._replace(then_afoot=land_anywhere)
        for partial in partials:
            try:
                candidates = partial.leg_planner.candidates(options, before.at, waypoint, checkpoint)
            except NoRoute as refusal:
                refusals.append(refusal)
                continue
            for leg in candidates:
                longer = _PartialJourney(partial.cost + leg.cost, (*partial.legs, leg), leg.after)
                key = leg.after.key
                if key not in best or longer.cost < best[key].cost:
                    best[key] = longer
        if not best:
            raise refusals[0]
        partials = list(best.values())
    return min(partials, key=lambda partial: partial.cost).legs


def rejoin_route(
    planner: Planner,
    at: Hex,
    moves: Sequence[Move],
    checkpoint: Checkpoint = never_cancel,
    afoot: bool = False,
) -> tuple[list[Move], int]:
    """For a party that is off its route: the steps back to it, and the index of the move that follows them.

    It makes for the nearest hex that is still ahead, and skips no waypoint.
    """
    steps_ahead = next((index for index, move in enumerate(moves) if move.do != "step"), len(moves))
    places = [(index, move.to) for index, move in enumerate(moves[: steps_ahead + 1]) if move.to is not None]
    places.sort(key=lambda place: (planner.hex_map.layout.distance(at, place[1]), -place[0]))
    using = moves[0].using if steps_ahead else planner.party.using
    transport = planner.party.transport(using)
    if afoot or not transport or transport.at not in (None, at):
        using = None
    start = planner.search_start(at, using, at if using == planner.party.using else None)

    def rejoin_at(index: int, target: Hex, allow: tuple[str, ...]) -> tuple[list[Move], int]:
        hexes = planner.path(SearchOptions(using, allow), start, target, checkpoint)
        resume_at = index + 1 if moves[index].do == "step" else index
        return [Move(to=to, using=using) for to in hexes[1:]], resume_at

    for place in places[:_MAX_REJOIN_TRIES]:
        with suppress(NoRoute):
            return rejoin_at(*place, ())
    return rejoin_at(*places[0], ANY_BARRIER)
