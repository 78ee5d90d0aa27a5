"""Rewrites the rest of a plan when the GM chooses whether a mount crosses a cliff or rapids."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.model.party import Move
from hexdesk.rules.core.move_lookup import try_step
from hexdesk.rules.core.steps import ANY_BARRIER, Barrier, is_ship
from hexdesk.rules.core.travel_state import TravelState


def moves_after_crossing(state: TravelState, crossing: Move, later: Sequence[Move]) -> list[Move]:
    """The moves after `crossing`: ridden for as far as they can be if it takes the mount, or else afoot."""
    mount, at = state.party.transport(crossing.using), crossing.to
    if mount is None or is_ship(mount) or at is None:
        return list(later)
    moves = [replace(move, using=None) if move.using == mount.name else move for move in later]
    if not crossing.extra.get(state.key, state.default_options).take_across:
        return moves
    for index, move in enumerate(moves):
        if move.do != "step" or move.to is None:
            continue
        step = try_step(state, at, move.to, mount, ANY_BARRIER)
        if move.using or isinstance(step, Barrier):
            break
        moves[index], at = replace(move, using=mount.name), move.to
        if step.using is None:  # the next cliff or rapids, where the GM decides again
            break
    return moves
