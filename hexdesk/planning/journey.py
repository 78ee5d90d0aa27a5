"""Turns a route's waypoints into the hexes and moves of a journey."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move, Party
from hexdesk.model.passages import Passage, starts_at_centre
from hexdesk.model.route import Route
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.legs import LegPlanner
from hexdesk.planning.link_search import LinkSearch, Part, Way
from hexdesk.planning.weather_ahead import coming_weather
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.routing.planner import NoRoute, Planner
from hexdesk.routing.step_weights import SearchOptions
from hexdesk.rules.core.steps import ANY_BARRIER
from hexdesk.rules.sheets import leg_values

_MAX_REJOIN_TRIES = 6  # hexes of a route that are tried for rejoining it without a barrier


class Stretch(NamedTuple):
    """A run of adjacent hexes on one map."""

    map: str
    hexes: list[Hex]
    passage: Passage | None = None  # that leads to its first hex


class Journey(NamedTuple):
    """The hexes and moves that a route comes to for one party."""

    leg_stretches: list[list[Stretch]]  # for each leg: from one waypoint to the next, both included
    moves: tuple[Move, ...]

    @property
    def start(self) -> MapHex:
        first = self.leg_stretches[0][0]
        return MapHex(first.map, first.hexes[0])

    @property
    def legs(self) -> list[list[Hex]]:
        """Each leg's hexes, whichever maps they are on."""
        return [[at for stretch in leg for at in stretch.hexes] for leg in self.leg_stretches]

    @property
    def stretches(self) -> list[Stretch]:
        """The whole journey, divided only at passages."""
        joined = [Stretch(self.start.map, [self.start.at])]
        for first, *others in self.leg_stretches:
            joined[-1].hexes.extend(first.hexes[1:])
            joined += [stretch._replace(hexes=list(stretch.hexes)) for stretch in others]
        return joined

    @property
    def hexes(self) -> list[Hex]:
        return [at for stretch in self.stretches for at in stretch.hexes]

    @property
    def maps(self) -> list[str]:
        """The id of the map of each of `hexes`."""
        return [stretch.map for stretch in self.stretches for _ in stretch.hexes]

    @property
    def places(self) -> list[MapHex]:
        return list(map(MapHex, self.maps, self.hexes))


class _PartialJourney(NamedTuple):
    """One way of going a route's first legs."""

    legs: tuple[tuple[Part, ...], ...]
    way: Way  # to the last leg's end, with the cost of all of them


def search_options_of(route: Route, using: str | None) -> SearchOptions:
    """The options that hold on every map. `LinkSearch` adds each map's hexes to avoid."""
    return SearchOptions(using, route.allow, route.by)


def plan_journey(
    planner: Planner, route: Route, checkpoint: Checkpoint = never_cancel, land_anywhere: bool = False
) -> Journey:
    """The best journey along a route of two waypoints or more. Raises NoRoute.

    A ship is brought along where it can be, unless `land_anywhere` lets the party leave it to save time.
    A search knows one weather, so where today's is about to change it is made in both.
    """
    journey = _journey_in_todays_weather(planner, route, checkpoint, land_anywhere)
    coming = coming_weather(planner.campaign, planner.party) if planner.rulebook.weather_sets_pace else None
    if coming:
        with suppress(Refused):
            other = _journey_in_todays_weather(planner.in_weather(coming), route, checkpoint, land_anywhere)
            if other.moves != journey.moves:
                return min(
                    journey,
                    other,
                    key=lambda each: build_itinerary(planner, each.moves, each.start, checkpoint).cost,
                )
    return journey


def _journey_in_todays_weather(
    planner: Planner, route: Route, checkpoint: Checkpoint, land_anywhere: bool
) -> Journey:
    rulebook, first = planner.rulebook, route.waypoints[0]
    planner = planner.on_map(route.map_of(first))
    at_a_side = (
        planner.has_party and planner.party.at == first.at and any(planner.best_case.position_in_hex())
    )
    leg_stretches: list[list[Stretch]] = []
    moves: list[Move] = []
    best_legs = _best_legs(planner, route, checkpoint, land_anywhere)
    for waypoint, parts in zip(route.waypoints[1:], best_legs, strict=True):
        move_options, final_moves = rulebook.leg_moves(rulebook.section(waypoint))
        extra = {rulebook.id: move_options} if move_options else {}
        for _, walk, passage, riding in parts:
            steps = zip(walk.hexes[1:], walk.transports, strict=True)
            moves += [Move(to=to, using=using, extra=extra) for to, using in steps]
            if passage:
                if walk.transports or (
                    at_a_side and not moves and starts_at_centre(planner.campaign, passage)
                ):
                    moves.append(Move(do="arrive", to=passage.start.at, extra=extra))
                moves.append(link_move(passage, riding))
        if not (final_moves and rulebook.explores_on_entry and parts[-1].walk.transports):
            moves.append(Move(do="arrive", to=waypoint.at, extra=extra))
        moves += final_moves
        moves += [Move(do="camp") for _ in range(waypoint.rest)]
        leading_in = [None, *(part.passage for part in parts[:-1])]
        leg_stretches.append(
            [
                Stretch(part.map, part.walk.hexes, way_in)
                for part, way_in in zip(parts, leading_in, strict=True)
            ]
        )
    return Journey(leg_stretches, tuple(moves))


def link_move(passage: Passage, using: str | None) -> Move:
    return Move(do="link", map=passage.end.map, to=passage.end.at, using=using)


def _best_legs(
    planner: Planner, route: Route, checkpoint: Checkpoint, land_anywhere: bool
) -> tuple[tuple[Part, ...], ...]:
    """The cheapest sequence of legs, by dynamic programming over where the transports are left.

    Leaving a ship may make one leg cheaper and a later one impossible, so legs cannot be chosen singly.
    """
    places = [MapHex(planner.on_map(route.map_of(each)).hex_map.id, each.at) for each in route.waypoints]
    partials = [_PartialJourney((), Way(places[0], LegPlanner(planner, places[0].at)))]
    chosen: dict[str, str] = {}  # a leg that makes no choice goes on as the one before
    for goal, waypoint in zip(places[1:], route.waypoints[1:], strict=True):
        chosen |= leg_values(planner.rulebook, waypoint)
        choices = tuple((name, chosen[name]) for name in planner.rulebook.choices if name in chosen)
        best: dict[object, _PartialJourney] = {}
        refusals = []
        options = search_options_of(route, waypoint.using)._replace(then_afoot=land_anywhere, choices=choices)
        for partial in partials:
            try:
                ways = LinkSearch(planner, options, route, checkpoint).ways(partial.way, goal, waypoint)
            except NoRoute as refusal:
                refusals.append(refusal)
                continue
            for way in ways:
                key = way.after.key
                if key not in best or way.cost < best[key].way.cost:
                    best[key] = _PartialJourney((*partial.legs, way.parts), way._replace(parts=()))
        if not best:
            raise refusals[0]
        partials = list(best.values())
    return min(partials, key=lambda partial: partial.way.cost).legs


def rejoin_route(
    planner: Planner,
    at: Hex,
    moves: Sequence[Move],
    checkpoint: Checkpoint = never_cancel,
    afoot: bool = False,
    party: Party | None = None,
) -> tuple[list[Move], int]:
    """For a party that is off its route: the steps back to it, and the index of the move that follows them.

    It makes for the nearest hex that is still ahead, and skips no waypoint. `party` stands in for the
    planner's, whose transports may have moved since.
    """
    party = party or planner.party
    steps_ahead = next((index for index, move in enumerate(moves) if move.do != "step"), len(moves))
    places = [(index, move.to) for index, move in enumerate(moves[: steps_ahead + 1]) if move.to is not None]
    places.sort(key=lambda place: (planner.hex_map.layout.distance(at, place[1]), -place[0]))
    using = moves[0].using if steps_ahead else party.using
    transport = party.transport(using)
    if afoot or not transport or transport.at not in (None, at):
        using = None
    start = planner.search_start(at, using, at if using == party.using else None)

    def rejoin_at(index: int, target: Hex, allow: tuple[str, ...]) -> tuple[list[Move], int]:
        hexes = planner.path(SearchOptions(using, allow), start, target, checkpoint)
        resume_at = index + 1 if moves[index].do == "step" else index
        return [Move(to=to, using=using) for to in hexes[1:]], resume_at

    for place in places[:_MAX_REJOIN_TRIES]:
        with suppress(NoRoute):
            return rejoin_at(*place, ())
    return rejoin_at(*places[0], ANY_BARRIER)
