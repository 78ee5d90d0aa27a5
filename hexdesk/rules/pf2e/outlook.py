"""The expected cost and risk of a step, by Monte Carlo simulation of its hazards."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from hexdesk.rules.march import Outlook
from hexdesk.rules.passage import Price, Step, is_ship
from hexdesk.rules.persevere import see_through
from hexdesk.rules.pf2e.cliffs import Cliff, landing_is_soft
from hexdesk.rules.pf2e.costs import needs_climb
from hexdesk.rules.pf2e.lost import survival_check
from hexdesk.rules.pf2e.mountains import Mountain
from hexdesk.rules.pf2e.pools import pool_name
from hexdesk.rules.pf2e.rapids import Rapids
from hexdesk.rules.pf2e.records import Attempt
from hexdesk.rules.tables import TrialTable
from hexdesk.rules.task import Task
from hexdesk.rules.trials import single, to_array

if TYPE_CHECKING:
    from hexdesk.rules.pf2e.walkers import Walkers

_HazardStage = type[Cliff | Mountain | Rapids]
_USUAL_HP = 20  # for a member whose sheet gives none
_TRIALS = 4000
_HOPELESS_COST = 1000.0  # in MP, for a trial that never gets through


def step_outlook(march: Walkers, step: Step) -> Outlook:
    """The step's price plus the mean delay from its hazards, and the risk of harm and of getting lost."""
    price, costs, side = march.price(step), march.costs_of(step.there), step.side
    assert isinstance(price, Price)
    hazards = []
    if side.cliff:
        hazards.append(_hazard_outlook(march, step, Cliff, side.cliff, landing_is_soft(march, step)))
    if needs_climb(step, costs):
        hazards.append(
            _hazard_outlook(march, step, Mountain, costs.climb_dc, costs.fall_feet, pool_name(step.using))
        )
    if side.rapids:
        hazards.append(_hazard_outlook(march, step, Rapids, costs.swim_dc))
    cost = float(price.cost) + sum(each.mean_cost for each in hazards)
    harm = sum(each.risk for each in hazards)
    check = survival_check(march, step)
    if side.path or is_ship(step.leaving) or check.base is None:
        return Outlook(cost, harm)
    days = cost / march.pools.recovery[pool_name(step.using)]
    checks = max(1.0, days) if costs.thick else days
    return Outlook(cost, harm + (1 - check.chance()) * checks)


def _hazard_outlook(march: Walkers, step: Step, stage: _HazardStage, *depends_on: object) -> Outlook:
    """`_simulate`, cached by all that the hazard's outcome depends on."""
    key = stage, depends_on
    if key not in march.hazard_outlooks:
        march.hazard_outlooks[key] = _simulate(march, step, stage)
    return march.hazard_outlooks[key]


def _simulate(march: Walkers, step: Step, stage: _HazardStage) -> Outlook:
    """The mean MP lost to failures, and the mean share of the party's HP, if nobody drops."""
    trials = type(march)(march.campaign, march.party, march.land, TrialTable(_TRIALS, 0))
    trials.hp = [None] * len(trials.hp)
    task = Task(step.target, "", [stage(trials, step, Attempt(to=step.target))])
    through = see_through(trials, task, np.ones(_TRIALS, bool))
    through &= trials.spent <= march.budget(march.campaign.rules.idle_days, step.using)
    delay = float(to_array(trials.spent).mean()) + _HOPELESS_COST * (1 - float(np.mean(through)))
    hp = sum(single(march.hp[member] or _USUAL_HP) for member in march.active)
    return Outlook(delay, min(5.0, float(to_array(trials.damage).mean()) / hp))
