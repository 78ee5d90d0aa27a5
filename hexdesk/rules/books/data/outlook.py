"""The expected cost and risk of a step, from the chances of the rules that it brings on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexdesk.model.rulebook_data import Effect, Rule, RuleMoment
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.procedures import members_for, outcomes_of
from hexdesk.rules.books.data.rolls import best_roller, check_for
from hexdesk.rules.books.data.terms import read_term
from hexdesk.rules.core.steps import Price, Step
from hexdesk.rules.core.travel_state import StepOutlook
from hexdesk.rules.core.trial_arithmetic import SLACK, single

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_USUAL_HP = 20  # for a member whose sheet gives none
_UNKNOWN_HAZARD_RISK = 0.05  # of a cliff or rapids whose outcome is for the GM to say


def step_outlook(state: DataState, step: Step) -> StepOutlook:
    price, facts = state.price(step), Facts(state, step)
    assert isinstance(price, Price)
    cost = float(price.cost)
    days = cost / state.usual_day(step.using)
    delay = risk = 0.0
    for moment, rule, times in _firings(facts, step, cost, days):
        for effect, own, chance in _expected_effects(facts, rule, members_for(state, moment, step)):
            weight = chance * (min(times, days) if rule.once else times)
            if effect.spend:
                delay += weight * max(_mean(own, effect.spend), 0)
            elif effect.end_day:
                delay += weight * state.usual_day(step.using) / 2
            else:
                risk += weight * _risk_of(effect, own)
        if moment in ("cliff", "rapids") and any(effect.stop for effect in rule.effects):
            risk += _UNKNOWN_HAZARD_RISK
    return StepOutlook(cost + delay, risk)


def _firings(facts: Facts, step: Step, cost: float, days: float) -> Iterator[tuple[RuleMoment, Rule, float]]:
    """Each rule that the step has a share in, and how many times it fires on average."""
    shares: dict[RuleMoment, float] = {"move": 1 + days, "enter": facts.state.scale.factor, "dawn": days}
    shares |= {"dusk": days, "camp": days, "cliff": bool(step.side.cliff), "rapids": step.side.rapids}
    for moment, rules in facts.book.rules.items():
        for rule in rules:
            times = cost / max(_mean(facts, str(rule.every)), SLACK) if moment == "every" else shares[moment]
            if times:
                yield moment, rule, times


def _expected_effects(facts: Facts, rule: Rule, members: list[int]) -> Iterator[tuple[Effect, Facts, float]]:
    """Each effect of one firing, with the facts of a member whom it concerns, and its chance."""
    members = [member for member in members if facts.of(member).holds(rule.condition)]
    if rule.roll and rule.roll.who != "gm":
        members = [member for member in members if member in facts.state.active]
    if members and rule.roll and rule.roll.who == "best":
        members = [best_roller(facts, rule, members)]
    for member in members:
        own, chances = facts.of(member), [(rule.do, 1.0)]
        if rule.roll and (check := check_for(facts if rule.roll.who == "gm" else own, rule)).base is not None:
            for result, chance in check.results():
                chances += [(effects, chance) for effects, is_so in outcomes_of(facts, rule, result) if is_so]
        is_repeat = member != members[0] and not (rule.roll and rule.roll.who == "each")
        for effects, chance in chances:
            for effect in effects:
                if (effect.hp or effect.track or not is_repeat) and own.holds(effect.condition):
                    yield effect, own, chance


def _risk_of(effect: Effect, own: Facts) -> float:
    """1 for getting lost; for harm, its share of what the whole party can bear."""
    state = own.state
    if effect.hp:
        hp = sum(max(float(single(state.hp[member] or _USUAL_HP)), 1) for member in state.active)
        return max(-_mean(own, effect.hp), 0) / hp
    if effect.track and effect.add and (down_at := own.book.tracks[effect.track].down_at):
        return max(_mean(own, effect.add), 0) / down_at / len(state.active)
    return float(effect.lost)


def _mean(facts: Facts, term: str) -> float:
    number, _, dice, sign = read_term(term)
    return float(number + sign * dice[0] * (dice[1] + 1) / 2 if dice else single(facts.term(term)))
