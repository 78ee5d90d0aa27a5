"""Looks moves up on the map: the step that each comes to, or what bars it."""

from collections.abc import Collection

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Move, Transport
from hexdesk.model.sides import OPEN_SIDE, Side
from hexdesk.rules.core.passage_task import resolve_passing
from hexdesk.rules.core.steps import ANY_BARRIER, Barrier, SharedOptions, Step, is_ship, transports_for_step
from hexdesk.rules.core.travel_map import HexKind
from hexdesk.rules.core.travel_state import TravelState


def resolve_move(state: TravelState, move: Move) -> Step:
    """Looks a move up on the map, from where the party is."""
    if move.do == "link":
        return resolve_passing(state, move)
    travel_map, at = state.travel_map, state.at
    here, options = travel_map.kind_at(at), move.extra.get(state.key, state.default_options)
    target = at if move.to is None else move.to
    if move.do != "step":
        return Step(
            move.do,
            at,
            target,
            here,
            travel_map.kind_at(target),
            OPEN_SIDE,
            state.using,
            state.using,
            options,
        )
    transport = state.party.transport(move.using) if move.using else None
    if not travel_map.layout.adjacent(at, target):
        raise Refused(f"{travel_map.hex_map.hex_number(target)} is not next to the party.")
    left_at = state.left_transports.get(transport.name, at) if transport else at
    if left_at != at and not (is_ship(transport) and left_at == target):
        raise Refused(f"The party left {move.using} at {travel_map.hex_map.hex_number(left_at)}.")
    boarding = transport is not state.using or not state.afloat
    found = try_step(state, at, target, transport, ANY_BARRIER, boarding, options)
    if isinstance(found, Barrier):
        raise Refused(
            f"The way into {travel_map.hex_map.hex_number(target)} is barred by {found.what}: {found.remedy}."
        )
    return found


def try_step(
    state: TravelState,
    origin: Hex,
    target: Hex,
    transport: Transport | None,
    allow: Collection[str] = (),
    boarding: bool = False,
    options: SharedOptions | None = None,
) -> Step | Barrier:
    """The step between two neighbouring hexes, or what bars it."""
    here, there, side = (
        state.travel_map.kind_at(origin),
        state.travel_map.kind_at(target),
        state.travel_map.side(origin, target),
    )
    return try_step_between(state, origin, target, here, there, side, transport, allow, boarding, options)


def try_step_between(
    state: TravelState,
    origin: Hex,
    target: Hex,
    here: HexKind,
    there: HexKind,
    side: Side,
    transport: Transport | None,
    allow: Collection[str],
    boarding: bool,
    options: SharedOptions | None = None,
) -> Step | Barrier:
    """Like `try_step`, for hex kinds and a side that are already looked up."""
    carried = transports_for_step(here, there, side, transport, allow, boarding)
    if isinstance(carried, Barrier):
        return carried
    if options and options.take_across and not is_ship(transport):
        carried = transport, transport
    step = Step("step", origin, target, here, there, side, *carried, options or state.default_options)
    price = state.price(step)
    return price if isinstance(price, Barrier) else step


def open_neighbours(state: TravelState) -> list[Hex]:
    """The neighbours that the party could enter on its present transport."""
    ways = (try_step(state, state.at, other, state.using) for other in state.travel_map.neighbours(state.at))
    return [way.target for way in ways if isinstance(way, Step) and way.using is state.using]
