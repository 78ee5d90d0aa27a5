"""A step's cost for route planning: at best, and on average with its risk."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.model.party import Transport
from hexdesk.model.sides import OPEN, Side
from hexdesk.rules.checks import CRITICAL_FAILURE
from hexdesk.rules.gurps.navigation import navigation_check
from hexdesk.rules.land import Ground
from hexdesk.rules.march import Outlook
from hexdesk.rules.passage import Price, Step, is_ship
from hexdesk.rules.trials import scaled_down, single_int

if TYPE_CHECKING:
    from hexdesk.rules.gurps.hikers import Hikers

_BARRIER_RISK = 0.25  # the rules leave a failure to the GM, so the planner can only guess


def step_price(march: Hikers, step: Step) -> Price:
    """The hours from centre to centre, with no failed check and no Hiking bonus."""
    half, feature = march.settings.legs.across / 2, step.there.feature
    hours = half / _speed(march, step.here, step.side, step.leaving)
    hours += half / _speed(march, step.there, step.side, step.using)
    hours += (feature.cost if feature else 0) / _speed(march, step.there, OPEN, step.using)
    checks = (_needs_navigation(march, step), step.side.rapids, step.side.cliff, feature and feature.skill)
    _, why = march.pace(step.there, step.side, step.using)
    return Price(hours, why.capitalize(), sum(map(bool, checks)))


def step_outlook(march: Hikers, step: Step) -> Outlook:
    """The mean hours, counting Navigation and Hiking, and the risk from getting lost and from barriers."""
    hours = float(march.price(step).cost)
    risk = _BARRIER_RISK * sum(map(bool, (step.side.rapids, step.side.cliff)))
    check = navigation_check(march, step.there, step.there.known, aboard=is_ship(step.using))
    if check.base is not None and _needs_navigation(march, step):
        kept = [(result.amount, p) for result, p in check.results() if result.degree != CRITICAL_FAILURE]
        safe = sum(p for _, p in kept)
        per_point = march.settings.legs.across_added
        added = sum(single_int(scaled_down(margin, per_point)) * p for margin, p in kept)
        hours += added / (safe or 1) / _speed(march, step.there, OPEN, step.using)
        risk += 1 - safe
    return Outlook(hours if is_ship(step.using) else hours / march.mean_hiking_factor, risk)


def _needs_navigation(march: Hikers, step: Step) -> bool:
    return not (march.settings.rolls.roads_exempt and step.side.path == "road")


def _speed(march: Hikers, kind: Ground, side: Side, transport: Transport | None) -> float:
    """In miles an hour."""
    return float(march.plain_speed(transport)) * float(march.pace(kind, side, transport)[0])
