"""A step's cost for route planning: at best, and on average with its risk."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.model.party import Transport
from hexdesk.model.sides import OPEN_SIDE, Side
from hexdesk.rules.books.gurps.legs import miles_text
from hexdesk.rules.books.gurps.navigation import navigation_check
from hexdesk.rules.core.checks import CRITICAL_FAILURE
from hexdesk.rules.core.steps import Price, Step, is_ship
from hexdesk.rules.core.travel_map import HexKind
from hexdesk.rules.core.travel_state import StepOutlook
from hexdesk.rules.core.trial_arithmetic import scaled_down, single_int

if TYPE_CHECKING:
    from hexdesk.rules.books.gurps.state import GurpsState

_BARRIER_RISK = 0.25  # the rules leave a failure to the GM, so the planner can only guess


def step_price(state: GurpsState, step: Step) -> Price:
    """The hours from centre to centre, with no failed check and no Hiking bonus."""
    half, feature = state.settings.legs.across / 2 * state.scale.factor, step.there.feature
    hours = half / _speed(state, step.here, step.side, step.leaving)
    hours += half / _speed(state, step.there, step.side, step.using)
    hours += (feature.cost if feature else 0) / _speed(state, step.there, OPEN_SIDE, step.using)
    checks = (_needs_navigation(state, step), step.side.rapids, step.side.cliff, feature and feature.skill)
    _, why = state.pace(step.there, step.side, step.using, state.weather)
    return Price(hours, why.capitalize() + miles_text(2 * half, state.scale), sum(map(bool, checks)))


def step_outlook(state: GurpsState, step: Step) -> StepOutlook:
    """The mean hours, counting Navigation and Hiking, and the risk from getting lost and from barriers."""
    hours = float(state.price(step).cost)
    risk = _BARRIER_RISK * sum(map(bool, (step.side.rapids, step.side.cliff)))
    check = navigation_check(state, step.there, step.there.known, aboard=is_ship(step.using))
    if check.base is not None and _needs_navigation(state, step):
        kept = [(result.amount, p) for result, p in check.results() if result.degree != CRITICAL_FAILURE]
        safe = sum(p for _, p in kept)
        per_point = state.settings.legs.across_added
        added = sum(single_int(scaled_down(margin, per_point)) * p for margin, p in kept)
        rolls = state.scale.factor
        hours += rolls * added / (safe or 1) / _speed(state, step.there, OPEN_SIDE, step.using)
        risk += rolls * (1 - safe)
    return StepOutlook(hours if is_ship(step.using) else hours / state.mean_hiking_factor, risk)


def _needs_navigation(state: GurpsState, step: Step) -> bool:
    return not (state.settings.rolls.roads_exempt and step.side.path == "road")


def _speed(state: GurpsState, kind: HexKind, side: Side, transport: Transport | None) -> float:
    """In miles an hour."""
    return float(state.plain_speed(transport)) * float(state.pace(kind, side, transport, state.weather)[0])
