"""Builds a party's plan, and keeps its next move one that can be made from where the party is."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import is_known
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move, Party, Transport
from hexdesk.model.passages import Passage, map_hex, starts_at_centre
from hexdesk.model.route import Allowance, Route, Waypoint
from hexdesk.planning.alternatives import journey_for_goal
from hexdesk.planning.following import Moves, moves_within_reach, straying_step
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.journey import link_move, plan_journey, rejoin_route
from hexdesk.planning.own_way import HiddenWay, hidden_ways_along, route_planner
from hexdesk.routing.cancellation import Checkpoint, never_cancel
from hexdesk.routing.planner import NoRoute, Planner, planner_for
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.move_lookup import resolve_move, try_step
from hexdesk.rules.core.passage_task import can_stand, passages_from
from hexdesk.rules.core.steps import ANY_BARRIER, Barrier, is_ship
from hexdesk.rules.registry import rulebook_of


def party_planner(campaign: Campaign, party: Party) -> Planner:
    """A planner that uses only the paths and crossings that the party has found."""
    return planner_for(campaign, campaign.map_by_id(party.map), party, "ways")


def true_position(party: Party) -> Hex:
    """The hex that the party is really in, even if lost. Raises Refused if it is not on the map."""
    if party.at is None:
        raise Refused(f"{party.name} is not on the map yet. Place it first.")
    return party.at


def planning_origin(campaign: Campaign, party: Party) -> Hex:
    """The hex that the party plans from: where it believes it is, if being lost leads it astray."""
    if party.lost and rulebook_of(campaign).state_type.strays_when_lost:
        return party.lost.believed
    return true_position(party)


def _place_of(campaign: Campaign, party: Party, target: Hex | MapHex) -> MapHex:
    """A plain hex is on the party's map."""
    return map_hex(campaign, *target) if isinstance(target, MapHex) else map_hex(campaign, party.map, target)


def passages_here(campaign: Campaign, party: Party) -> list[Passage]:
    """The links in its hex that the party knows of and, unless it is lost, the ways in and out."""
    if party.at is None:
        return []
    passages = passages_from(campaign, map_hex(campaign, party.map, party.at), _carrier(campaign, party))
    return [each for each in passages if (is_known(each.link, party) if each.link else not party.lost)]


def moves_through(campaign: Campaign, party: Party, passage: Passage) -> tuple[Move, ...]:
    """The moves that take the party through a passage in its hex."""
    transport = _carrier(campaign, party)
    move = link_move(passage, transport.name if transport else None)
    at_a_side = any(party_planner(campaign, party).best_case.position_in_hex())
    return (Move(do="arrive"), move) if at_a_side and starts_at_centre(campaign, passage) else (move,)


def _carrier(campaign: Campaign, party: Party) -> Transport | None:
    """The transport in use, unless it is a ship that is still ashore."""
    transport = party.transport(party.using)
    if is_ship(transport) and not can_stand(
        campaign, transport, campaign.map_by_id(party.map), true_position(party)
    ):
        return None
    return transport


def moves_to(
    campaign: Campaign,
    party: Party,
    target: Hex | MapHex,
    allow: tuple[Allowance, ...] = (),
    checkpoint: Checkpoint = never_cancel,
) -> tuple[Move, ...]:
    """The cheapest way to a hex's centre, on the party's present transport."""
    planner, goal = party_planner(campaign, party), _place_of(campaign, party, target)
    end = Waypoint(at=goal.at, map=goal.map, using=party.using)

    def moves_from(start: Hex) -> tuple[Move, ...]:
        route = Route(allow=allow, waypoints=(Waypoint(at=start, map=party.map), end))
        return plan_journey(planner, route, checkpoint).moves

    at = planning_origin(campaign, party)
    moves, behind = moves_from(at), planner.best_case.position_in_hex()[0]
    # Searches run from centres, but a party at a side can step back over it for next to nothing.
    if (
        behind
        and goal != _place_of(campaign, party, at)
        and not isinstance(try_step(planner.best_case, at, behind, planner.best_case.using, allow), Barrier)
    ):
        with suppress(Refused):
            back = (Move(to=behind, using=party.using), *moves_from(behind))
            return min(moves, back, key=lambda each: build_itinerary(planner, each).cost)
    return moves


def moves_for_click(
    campaign: Campaign,
    party: Party,
    target: Hex | MapHex,
    checkpoint: Checkpoint = never_cancel,
    ship: Transport | None = None,
) -> tuple[Move, ...]:
    """A neighbour is entered directly, whatever lies between; any other hex by the cheapest way.

    `ship` is one that lies next to the party, and that it may board.
    """
    at, hex_map = planning_origin(campaign, party), campaign.map_by_id(party.map)
    goal = _place_of(campaign, party, target)
    if goal.map != hex_map.id:
        return _cheapest_moves(campaign, party, goal, checkpoint, ship)
    target = goal.at
    must_sail = ship and ship.at != target and campaign.terrain_table[hex_map.terrain_at(target)].water
    if must_sail or not hex_map.layout.adjacent(at, target):
        return _cheapest_moves(campaign, party, goal, checkpoint, ship)
    if party.plan and party.plan[0].do == "step" and target == (party.plan[0].intended or party.plan[0].to):
        return party.plan
    return Move(to=target, using=transport_for_step(campaign, party, target)), Move(do="arrive", to=target)


def _cheapest_moves(
    campaign: Campaign, party: Party, target: MapHex, checkpoint: Checkpoint, ship: Transport | None
) -> tuple[Move, ...]:
    """The cheapest way by the present transport, by `ship`, or by leaving a ship wherever that is best."""
    planner = party_planner(campaign, party)

    def moves_by(using: str | None) -> tuple[Move, ...]:
        start = Waypoint(at=planning_origin(campaign, party), map=party.map)
        ends = start, Waypoint(at=target.at, map=target.map, using=using)
        return plan_journey(planner, Route(waypoints=ends), checkpoint, land_anywhere=True).moves

    searches = [partial(moves_to, campaign, party, target, (), checkpoint)]
    if ship:
        searches.insert(0, partial(moves_by, ship.name))
    elif is_ship(party.transport(party.using)):
        searches += [partial(moves_by, party.using), partial(moves_by, None)]
    ways, refusals = [], []
    for search in searches:
        try:
            ways.append(search())
        except NoRoute as refusal:
            refusals.append(refusal)
    if not ways:
        raise refusals[0]
    if len(ways) == 1:
        return ways[0]
    return min(ways, key=lambda moves: build_itinerary(planner, moves).cost)


def transport_for_step(campaign: Campaign, party: Party, target: Hex) -> str | None:
    """A ship that lies in the neighbour; or the present one, unless it is a ship that cannot go there."""
    if moored := next((t.name for t in party.transports if is_ship(t) and t.at == target), None):
        return moored
    best_case, at = party_planner(campaign, party).best_case, planning_origin(campaign, party)
    if is_ship(best_case.using) and not any(
        best_case.travel_map.kind_at(each).terrain.water for each in (at, target)
    ):
        by_ship = try_step(best_case, at, target, best_case.using, ANY_BARRIER, boarding=not best_case.afloat)
        if isinstance(by_ship, Barrier):
            return None
    return party.using


def must_rest_first(campaign: Campaign, party: Party, move: Move) -> bool:
    """Whether the party can do nothing of this move today."""
    if move.do not in ("step", "arrive", "explore", "link", *rulebook_of(campaign).actions):
        return False
    state = party_planner(campaign, party).new_state(BestCaseDice())
    return bool(state.task(resolve_move(state, move)).must_rest())


def moves_along(
    campaign: Campaign, party: Party, route: Route, checkpoint: Checkpoint = never_cancel
) -> tuple[Move, ...]:
    """The moves of a route, from where the party is: it joins a route that it is on, or goes to the start."""
    at, planner = planning_origin(campaign, party), route_planner(campaign, party, route)
    journey = journey_for_goal(planner, route, checkpoint)
    here, start = _place_of(campaign, party, at), journey.start
    if start in (here, _place_of(campaign, party, true_position(party))):  # Plan starts where it really is
        return journey.moves
    on_route = replace(party, map=start.map, plan=journey.moves)
    for index, (map_id, move) in enumerate(on_route.moves_by_map()):
        if move.do in ("step", "link") and (map_id, move.to) == here:
            return journey.moves[index + 1 :]
    approach = Waypoint(at=at, map=here.map), Waypoint(at=start.at, map=start.map, using=party.using)
    return journey_for_goal(
        planner, replace(route, waypoints=(*approach, *route.waypoints[1:])), checkpoint
    ).moves


def ways_to_reveal(campaign: Campaign, party: Party, route: Route, moves: Moves) -> list[HiddenWay]:
    """What the party has to be told of, for the `moves_along` a route to go as planned."""
    start = _place_of(campaign, party, planning_origin(campaign, party))
    return hidden_ways_along(route_planner(campaign, party, route), start, moves)


def moves_to_explore(campaign: Campaign, party: Party, target: Hex | None) -> tuple[Move, ...]:
    """Explores this hex, or steps into a neighbour and explores that."""
    at = planning_origin(campaign, party)
    if target is None or target == at:
        return (Move(do="explore"),)
    if not campaign.map_by_id(party.map).layout.adjacent(at, target):
        raise Refused(f"{target} is not next to the party, which is at {at}.")
    moves = moves_to(campaign, party, target)
    if rulebook_of(campaign).explores_on_entry:
        moves = moves[:-1]
    return (*moves, Move(do="explore"))


def moves_to_board(campaign: Campaign, party: Party, transport: Transport) -> tuple[Move, ...]:
    """The step aboard a ship that lies in a neighbouring hex; nothing for any other transport."""
    ship_at, layout = transport.at, campaign.map_by_id(party.map).layout
    if not (ship_at and is_ship(transport) and layout.adjacent(true_position(party), ship_at)):
        return ()
    return Move(to=ship_at, using=transport.name, intended=ship_at if party.lost else None), Move(do="arrive")


def with_valid_plan(
    campaign: Campaign, party: Party, astray: bool = False, checkpoint: Checkpoint = never_cancel
) -> Party:
    """The party with a plan whose first move can be made from where it is.

    A party that is off its plan, or was swept `astray`, gets steps that lead back to it. A lost party's
    next step gets the hex where it is most likely to end.
    """
    if not party.plan or party.plan[0].do not in ("step", "arrive"):
        return party
    layout, first = campaign.map_by_id(party.map).layout, party.plan[0]
    at = planning_origin(campaign, party)
    strays = party.lost is not None and rulebook_of(campaign).state_type.strays_when_lost
    if strays and first.intended and party.at and first.to and layout.adjacent(party.at, first.to):
        return party

    def rejoin(moves: Moves) -> tuple[list[Move], int]:
        return rejoin_route(party_planner(campaign, party), at, moves, checkpoint, afoot=astray)

    moves = moves_within_reach(layout, at, party.plan, rejoin, strays, astray)
    if strays and moves and moves[0].do == "step" and moves[0].to:
        moves = (straying_step(party_planner(campaign, party).best_case, at, moves[0]), *moves[1:])
    return party if moves is party.plan else replace(party, plan=moves)
