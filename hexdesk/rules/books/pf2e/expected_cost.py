"""The expected cost and risk of a step, by Monte Carlo simulation of its hazards."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from hexdesk.rules.books.pf2e.cliffs import CliffStage, landing_is_soft
from hexdesk.rules.books.pf2e.hex_costs import needs_climb
from hexdesk.rules.books.pf2e.lost import survival_check
from hexdesk.rules.books.pf2e.mountains import MountainStage
from hexdesk.rules.books.pf2e.movement_points import pool_name
from hexdesk.rules.books.pf2e.rapids import RapidsStage
from hexdesk.rules.books.pf2e.records import EntryProgress
from hexdesk.rules.core.dice_sources import SimulatedDice
from hexdesk.rules.core.simulate import run_to_end
from hexdesk.rules.core.steps import Price, Step, is_ship
from hexdesk.rules.core.task import Stage, Task
from hexdesk.rules.core.travel_state import StepOutlook
from hexdesk.rules.core.trial_arithmetic import single, to_array

if TYPE_CHECKING:
    from hexdesk.rules.books.pf2e.state import Pf2eState

_HazardStage = Callable[["Pf2eState", Step, EntryProgress], Stage]
_USUAL_HP = 20  # for a member whose sheet gives none
_TRIALS = 4000
_HOPELESS_COST = 1000.0  # in MP, for a trial that never gets through


def step_outlook(state: Pf2eState, step: Step) -> StepOutlook:
    """The step's price plus the mean delay from its hazards, and the risk of harm and of getting lost."""
    price, costs, side = state.price(step), state.costs_of(step.there), step.side
    assert isinstance(price, Price)
    hazards = []
    if side.cliff:
        hazards.append(
            _hazard_outlook(state, step, CliffStage, "cliff", side.cliff, landing_is_soft(state, step))
        )
    if needs_climb(step, costs):
        hazards.append(_climb_outlook(state, step))
    if side.rapids:
        hazards.append(_hazard_outlook(state, step, RapidsStage, "rapids", costs.swim_dc))
    cost = float(price.cost) + sum(each.mean_cost for each in hazards)
    harm = sum(each.risk for each in hazards)
    check = survival_check(state, step)
    if side.path or is_ship(step.leaving) or check.base is None:
        return StepOutlook(cost, harm)
    days = cost / state.pools.recovery[pool_name(step.using)]
    checks = max(state.scale.factor, days) if costs.thick else days
    return StepOutlook(cost, harm + (1 - check.chance()) * checks)


def _climb_outlook(state: Pf2eState, step: Step) -> StepOutlook:
    """A mountain's outlook. It simulates at most one of the rulebook's hexes, and scales the result."""
    costs, usual = state.costs_of(step.there), state.settings.mountains.successes
    mean_needed = usual * state.scale.ratio
    needed = min(math.ceil(mean_needed), usual)
    key = "mountain", costs.climb_dc, costs.fall_feet, pool_name(step.using)
    delay, harm = _hazard_outlook(state, step, partial(MountainStage, needed=needed), *key)
    climbs = float(mean_needed / needed)
    return StepOutlook(delay * climbs, harm * climbs)


def _hazard_outlook(state: Pf2eState, step: Step, stage: _HazardStage, *key: object) -> StepOutlook:
    """`_simulate`, cached by a key that holds all that the hazard's outcome depends on."""
    if key not in state.hazard_outlooks:
        state.hazard_outlooks[key] = _simulate(state, step, stage)
    return state.hazard_outlooks[key]


def _simulate(state: Pf2eState, step: Step, stage: _HazardStage) -> StepOutlook:
    """The mean MP lost to failures, and the mean share of the party's HP, if nobody drops."""
    trials = type(state)(state.campaign, state.party, state.travel_map, SimulatedDice(_TRIALS, 0))
    trials.hp = [None] * len(trials.hp)
    task = Task(step.target, "", [stage(trials, step, EntryProgress(to=step.target))])
    through = run_to_end(trials, task, np.ones(_TRIALS, bool))
    through &= trials.spent <= state.budget_for_days(state.campaign.rules.idle_days, step.using)
    delay = float(to_array(trials.spent).mean()) + _HOPELESS_COST * (1 - float(np.mean(through)))
    hp = sum(single(state.hp[member] or _USUAL_HP) for member in state.active)
    return StepOutlook(delay, min(5.0, float(to_array(trials.damage).mean()) / hp))
