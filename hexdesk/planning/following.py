"""How a party follows its moves when things go wrong. Play and the odds both decide by these functions."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex, Layout
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move
from hexdesk.model.passages import map_hex
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_state import TravelState

Moves = tuple[Move, ...]
# From the moves ahead: the steps that lead back to them, and the index of the move that follows those.
Rejoin = Callable[[Moves], tuple[list[Move], int]]


class HemmedIn(Refused):
    """A lost party has no hex to stray into."""


def places_along(campaign: Campaign, start: MapHex, moves: Sequence[Move]) -> list[MapHex]:
    """`start`, and each hex that the moves enter."""
    places = [map_hex(campaign, *start)]
    for move in moves:
        if move.do in ("step", "link") and move.to is not None:
            map_id = move.map if move.do == "link" else places[-1].map
            places.append(map_hex(campaign, map_id, move.intended or move.to))
    return places


def most_steps(moves: Sequence[Move]) -> int:
    """The steps after which a journey that keeps going astray is given up."""
    return 100 + 10 * len(moves)


def moves_within_reach(
    layout: Layout, at: Hex, moves: Moves, rejoin: Rejoin, strays: bool, astray: bool = False
) -> Moves:
    """The moves, with a first one that can be made from `at`, where the party believes that it is.

    A party that is off its way, or was swept `astray`, gets steps that lead back to it.
    """
    if strays:
        moves = past_believed_waypoints(at, moves)
    first = moves[0]
    if first.do not in ("step", "arrive"):
        return moves
    if first.intended:
        first = replace(first, to=first.intended, intended=None)
        moves = (first, *moves[1:])
    if first.to is None:
        return moves
    within_reach = layout.adjacent(at, first.to) if first.do == "step" else at == first.to
    if astray or not within_reach:
        detour, resume = rejoin(moves)
        return (*detour, *moves[resume:])
    return moves


def past_believed_waypoints(believed: Hex, moves: Moves) -> Moves:
    """A straying party that believes it has reached a waypoint does not go back for it."""
    while len(moves) > 1 and _arrives_at(moves[0], believed):
        moves = moves[1:]
    return moves


def straying_step(state: TravelState, believed: Hex, step: Move) -> Move:
    """A lost party's step, with the hex where it is most likely to end."""
    assert step.to is not None
    likely = state.stray_targets(state.travel_map.layout.direction(believed, step.to))
    if not likely:
        raise HemmedIn("The party cannot enter any hex around it.")
    return replace(step, to=likely[0], intended=step.to)


def waits_to_be_found(believed: Hex, at: Hex, moves: Moves) -> bool:
    """Whether a straying party has nowhere to walk: it believes that it is at a link, or at its goal."""
    following = next((move for move in moves if not _arrives_at(move, believed)), None)
    return following.do == "link" if following else believed != at


def _arrives_at(move: Move, at: Hex) -> bool:
    return move.do == "arrive" and move.to in (None, at)


def is_same_ground(state: TravelState, place: MapHex, other: MapHex) -> bool:
    """Whether two hexes are within one of the rulebook's, so that a way back is not tried in both."""
    return (
        place.map == other.map
        and state.travel_map.layout.distance(place.at, other.at) * state.scale.ratio < 1
    )


def moves_after(moves: Moves, step: Step, at: Hex) -> Moves:
    """What is left once the first move has ended at `at`. A hex that it missed is still part of the way."""
    move, later = moves[0], moves[1:]
    is_needed = move.do == "step" or (move.do == "arrive" and any(each.do == "link" for each in later[:1]))
    missed = is_needed and at != step.target and not move.intended
    return moves if missed and any(each.to for each in later) else later


def believed_after_step(believed: Hex, move: Move, step: Step, task: Task, state: TravelState) -> Hex:
    """Where a lost party thinks that it is after a step, having thought that it was at `believed`."""
    if move.intended:
        return move.intended
    # Straying again, or stepping back over the side where it stands, does not seem like progress to it.
    if state.at != step.target or not task.why:
        return believed
    layout = state.travel_map.layout
    onward = layout.neighbour(believed, layout.direction(step.origin, step.target))
    return onward if onward in state.travel_map.hex_rect else believed
