"""Boarding, mounting and leaving transports: in a hex, or on crossing one of its sides."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.grid import Hex
from hexdesk.model.party import Transport
from hexdesk.rules.core.steps import Step, is_afloat, is_ship
from hexdesk.wording import join_words

if TYPE_CHECKING:
    from hexdesk.rules.core.travel_state import TravelState


def change_transport(state: TravelState, transport: Transport | None, into: Hex | None = None) -> None:
    """Changes transport, here or on stepping `into` a hex. A ship stays where the party leaves it."""
    if transport is state.using:
        return
    if state.using and is_ship(state.using):
        if not state.afloat and transport is None:  # it was still ashore, so nothing is left behind
            state.using = None
            return
        state.left_transports[state.using.name] = state.at
    if transport:
        state.left_transports.pop(transport.name, None)
    state.using = transport
    if (
        transport
        and is_ship(transport)
        and not is_afloat(transport, state.travel_map.kind_at(into or state.at))
    ):
        return  # only chosen: the step onto the water boards it
    text = f"Went on with {transport.name}." if transport else "Went on afoot."
    state.dice.note(text, kind="transport")


def leave_transports(state: TravelState, transports: list[Transport]) -> None:
    """Leaves these transports in the party's hex."""
    for transport in transports:
        state.left_transports[transport.name] = state.at
        text = f"Left {transport.name} at {state.travel_map.hex_map.hex_number(state.at)}."
        state.dice.note(text, kind="transport", about=transport.name, at=state.at)


def cross_side(state: TravelState, step: Step, landing: Hex) -> None:
    """Moves the party over the step's side into `landing`, changing transport as needed."""
    change_transport(state, step.using, landing)
    leave_transports(state, state.left_behind(step))
    if taken := state.stopped_by(step):
        state.dice.note(f"Took {join_words([each.name for each in taken])} across.", kind="transport")
    state.at = landing


def crossing_options(state: TravelState, step: Step) -> tuple[str, ...]:
    """The move options that decide whether mounts and wheels are left behind."""
    return ("take_across",) if state.stopped_by(step) else ()
