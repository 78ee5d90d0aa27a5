"""The navigator's and the cartographer's rolls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.model.party import FogState
from hexdesk.rules.books.gurps.pace import hex_overrides
from hexdesk.rules.core.checks import CRITICAL_FAILURE, SUCCESS, Check
from hexdesk.rules.core.travel_map import HexKind
from hexdesk.rules.core.trial_arithmetic import PerTrial, TrialMask, as_count, where

if TYPE_CHECKING:
    from hexdesk.rules.books.gurps.state import GurpsState


def navigation_check(
    state: GurpsState, kind: HexKind, known: PerTrial, retries: PerTrial = 0, aboard: bool = False
) -> Check:
    rules = state.settings.rolls
    role = "pilot" if aboard and "pilot" in state.party.roles else "navigator"
    check = state.check(
        "navigation",
        state.role_holder(role, lambda member: state.level(member, "navigation")),
        "Navigation",
        state.weather_modifier(),
        ("unexplored", where(known != FogState.EXPLORED.value, rules.unexplored, 0)),
        ("false map", where(known == FogState.MISCHARTED.value, rules.mischarted, 0)),
        ("this hex", hex_overrides(kind).navigation),
        ("surveying again", retries * rules.retry),
    )
    # Its numbers are always kept from the players: showing them only sometimes would give a false map away.
    return replace(check, secret="numbers", lost_at=CRITICAL_FAILURE)


def roll_cartography(state: GurpsState, known: PerTrial, margin: PerTrial, mask: TrialMask) -> None:
    """Ends a survey with the Cartography roll, which maps the hex truly, falsely or not at all."""
    check = state.check(
        "cartography",
        state.role_holder("cartographer", lambda member: state.level(member, "cartography")),
        "Cartography",
        ("missed Navigation", -margin),
        ("surveying again", state.retries * state.settings.rolls.retry),
    )
    ((degree, _),) = state.dice.roll((replace(check, secret="wholly"), mask))
    mapped, mischarted = mask & (degree >= SUCCESS), mask & (degree == CRITICAL_FAILURE)
    state.surveyed[state.at] = where(
        mapped, FogState.EXPLORED.value, where(mischarted, FogState.MISCHARTED.value, known)
    )
    state.retries = where(mapped | mischarted, 0, state.retries + as_count(mask))
    if state.live:
        state.searched.append(state.at)
        place = state.travel_map.hex_map.hex_number(state.at)
        if mischarted:
            state.dice.note(
                f"{place} is mapped.", "The map is false, and the party does not know it.", kind="exploring"
            )
        elif mapped:
            state.dice.note(f"{place} is mapped.", kind="exploring")
        else:
            state.dice.note(
                f"The survey of {place} gave no usable map. Another will be easier.", kind="exploring"
            )
