"""Where a lost party's steps lead, under rules by which it veers."""

from hexdesk.grid import Hex
from hexdesk.rules.core.move_lookup import open_neighbours
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import single_int


def stray_turn(at: Hex, day: int) -> int:
    """Which way the party veers, as 1 or -1. It varies, but is the same after an undo."""
    return 1 if hash((at, day)) >> 7 & 1 else -1


def ways_by_likelihood(state: TravelState, direction: int) -> list[Hex]:
    """The neighbours: the two that flank this direction, the one ahead, and then those behind."""
    turn = stray_turn(state.at, single_int(state.day))
    return [state.travel_map.layout.neighbour(state.at, direction + n * turn) for n in (1, -1, 0, 2, -2, 3)]


def flanking_hexes(state: TravelState, direction: int, under_way_to: Hex | None = None) -> list[Hex]:
    """Where a lost party that means to go in this direction may end up, likeliest first.

    It finishes a step that it has begun, and strays from its next.
    """
    ways, enterable = ways_by_likelihood(state, direction), open_neighbours(state)
    likely = [at for at in ways if at in enterable]
    if under_way_to in ways[:3]:
        return [under_way_to, *(at for at in likely if at != under_way_to)]
    return likely
