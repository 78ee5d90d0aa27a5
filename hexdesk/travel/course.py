"""Sets a party's plan, and keeps its next move one that can be made from where the party is."""

from contextlib import suppress

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Party, Transport
from hexdesk.model.route import Allowance, Route, Waypoint
from hexdesk.rules.passage import ANY_BARRIER, Barrier, is_ship
from hexdesk.rules.registry import rulebook
from hexdesk.rules.tables import PaperTable
from hexdesk.travel.itinerary import itinerary
from hexdesk.travel.journey import plan, rejoin
from hexdesk.travel.planner import Planner, planner
from hexdesk.travel.watch import Watch, freely


def party_planner(campaign: Campaign, party: Party, known_only: bool = False) -> Planner:
    return planner(campaign, campaign.map_called(party.map), party, "hexes" if known_only else "ways")


def true_place(party: Party) -> Hex:
    if party.at is None:
        raise Refused(f"{party.name} is not on the map yet. Place it first.")
    return party.at


def bearing_from(campaign: Campaign, party: Party) -> Hex:
    """The hex that the party plans from: where it believes it is, if being lost leads it astray."""
    return (
        party.lost.believed if party.lost and rulebook(campaign).march.strays_when_lost else true_place(party)
    )


def moves_to(
    campaign: Campaign, party: Party, target: Hex, allow: tuple[Allowance, ...] = (), watch: Watch = freely
) -> tuple[Move, ...]:
    """The cheapest way to a hex's centre, on the party's present transport."""
    finder, end = party_planner(campaign, party), Waypoint(at=target, using=party.using)

    def moves_from(start: Hex) -> tuple[Move, ...]:
        return plan(finder, Route(allow=allow, waypoints=(Waypoint(at=start), end)), watch).moves

    moves, behind = moves_from(at := bearing_from(campaign, party)), finder.paper.position()[0]
    # Searches run from centres, but a party at a side can step back over it for next to nothing.
    if (
        behind
        and at != target
        and not isinstance(finder.paper.way(at, behind, finder.paper.using, allow), Barrier)
    ):
        with suppress(Refused):
            back = (Move(to=behind, using=party.using), *moves_from(behind))
            return min(moves, back, key=lambda each: itinerary(finder, each).cost)
    return moves


def moves_for_click(campaign: Campaign, party: Party, target: Hex, watch: Watch = freely) -> tuple[Move, ...]:
    """A neighbour is entered directly, whatever lies between; any other hex by the cheapest way."""
    at = bearing_from(campaign, party)
    if not campaign.map_called(party.map).layout.adjacent(at, target):
        return moves_to(campaign, party, target, (), watch)
    if party.plan and party.plan[0].do == "step" and target == (party.plan[0].intended or party.plan[0].to):
        return party.plan
    return Move(to=target, using=transport_for_step(campaign, party, target)), Move(do="arrive", to=target)


def transport_for_step(campaign: Campaign, party: Party, target: Hex) -> str | None:
    """A ship that lies in the neighbour; or the present one, unless it is a ship that cannot go there."""
    if moored := next((t.name for t in party.transports if is_ship(t) and t.at == target), None):
        return moored
    paper, at = party_planner(campaign, party).paper, bearing_from(campaign, party)
    if is_ship(paper.using) and not any(paper.land.ground(each).terrain.water for each in (at, target)):
        by_ship = paper.way(at, target, paper.using, ANY_BARRIER, boarding=not paper.afloat)
        if isinstance(by_ship, Barrier):
            return None
    return party.using


def too_tired(campaign: Campaign, party: Party, move: Move) -> bool:
    """Whether the party can do nothing of this move today."""
    if move.do not in ("step", "arrive", "explore"):
        return False
    march = party_planner(campaign, party).march(PaperTable())
    return bool(march.task(march.step(move)).must_rest())


def moves_along(campaign: Campaign, party: Party, route: Route, watch: Watch = freely) -> tuple[Move, ...]:
    """A route from where the party is: it joins one that it stands on, and goes to the start of any other."""
    at, finder = bearing_from(campaign, party), party_planner(campaign, party, route.known_only)
    journey = plan(finder, route, watch)
    if at == route.waypoints[0].at:
        return journey.moves
    on_it = [index for index, move in enumerate(journey.moves) if move.do == "step" and move.to == at]
    if on_it:
        return journey.moves[on_it[0] + 1 :]
    approach = Waypoint(at=at), Waypoint(at=route.waypoints[0].at, using=party.using)
    return plan(finder, replace(route, waypoints=(*approach, *route.waypoints[1:])), watch).moves


def moves_to_explore(campaign: Campaign, party: Party, target: Hex | None) -> tuple[Move, ...]:
    """Explores this hex, or steps into a neighbour and explores that."""
    at = bearing_from(campaign, party)
    if target is None or target == at:
        return (Move(do="explore"),)
    if not campaign.map_called(party.map).layout.adjacent(at, target):
        raise Refused(f"{target} is not next to the party, which is at {at}.")
    moves = moves_to(campaign, party, target)
    return (*(moves[:-1] if rulebook(campaign).explores_on_entry else moves), Move(do="explore"))


def moves_to_board(campaign: Campaign, party: Party, transport: Transport) -> tuple[Move, ...]:
    """The step aboard a ship that lies in a neighbouring hex; nothing for any other transport."""
    berth, layout = transport.at, campaign.map_called(party.map).layout
    if not (berth and is_ship(transport) and layout.adjacent(true_place(party), berth)):
        return ()
    return Move(to=berth, using=transport.name, intended=berth if party.lost else None), Move(do="arrive")


def on_course(campaign: Campaign, party: Party, astray: bool = False, watch: Watch = freely) -> Party:
    """Leads a party that is off its plan back to it, and gives a lost one's next step its likely end."""
    if not party.plan or party.plan[0].do not in ("step", "arrive"):
        return party
    layout, moves = campaign.map_called(party.map).layout, party.plan
    at, head = bearing_from(campaign, party), moves[0]
    strays = party.lost is not None and rulebook(campaign).march.strays_when_lost
    if strays and head.do == "arrive" and head.to in (None, at) and len(moves) > 1:
        return on_course(campaign, replace(party, plan=moves[1:]), astray, watch)  # a waypoint, as it thinks
    if head.intended:
        if strays and party.at and head.to and layout.adjacent(party.at, head.to):
            return party
        head = replace(head, to=head.intended, intended=None)
        moves = (head, *moves[1:])
    if head.to is not None and (
        astray or not (layout.adjacent(at, head.to) if head.do == "step" else at == head.to)
    ):
        detour, resume = rejoin(party_planner(campaign, party), at, moves, watch, afoot=astray)
        moves = (*detour, *moves[resume:])
    if strays and moves and (head := moves[0]).do == "step" and head.to:
        likely = party_planner(campaign, party).paper.drift(layout.direction(at, head.to))
        if not likely:
            raise Refused("The party cannot enter any hex around it.")
        moves = (replace(head, to=likely[0], intended=head.to), *moves[1:])
    return party if moves is party.plan else replace(party, plan=moves)
