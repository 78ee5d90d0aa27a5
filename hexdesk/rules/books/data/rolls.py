"""Makes the roll of a rule or an action: who rolls, with what, and how it comes out."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from hexdesk.model.rulebook_data import Action, Effect, Procedure, RuleRoll
from hexdesk.numbers import plural_of
from hexdesk.rules.books.data.built_in import ASK
from hexdesk.rules.books.data.dice import Target, Total, degree_of
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import floored
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.terms import read_dice, read_term
from hexdesk.rules.core.checks import DEGREES, FAILURE, GM, SUCCESS, Check, Damage, DiceTest, RollResult
from hexdesk.rules.core.trial_arithmetic import (
    PerTrial,
    TrialMask,
    any_,
    maximum,
    minimum,
    single,
    single_int,
    where,
)

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_YES_OR_NO = ("no", "no", "yes", "yes, a critical")  # for plain dice, which nobody passes or fails


def skill_name(roll: RuleRoll) -> str:
    """The name of the member's own number that the roll goes by, if any."""
    names = (read_term(term).name for term in (*roll.add[:1], roll.under) if term)
    return next((name for name in names if name.startswith("me.")), "")


def best_roller(facts: Facts, procedure: Procedure, candidates: list[int]) -> int:
    """The holder of the roll's role, or else the likeliest to pass."""
    roll, state = procedure.roll, facts.state
    assert roll is not None
    holder = state.member_named(state.party.roles.get(roll.role))
    if holder is not None and holder in candidates:
        return holder
    if len(candidates) == 1:
        return candidates[0]

    def merit(member: int) -> tuple[bool, float]:
        own = facts.of(member)
        if _must_ask(own, roll):
            return False, 0.0
        margin = _score(own, roll) - _target(own, roll)
        return True, _mean(-margin if roll.under else margin)

    return max(candidates, key=merit)


def make_rolls(procedure: Procedure, rollers: list[tuple[Facts, TrialMask]]) -> list[RollResult]:
    """Rolls together for each of these members, or once for the GM."""
    state, roll = rollers[0][0].state, procedure.roll
    assert roll is not None
    if state.in_trials:
        return [_roll_in_trials(facts, procedure, roll, mask) for facts, mask in rollers]
    return state.dice.roll(*((check_for(facts, procedure), mask) for facts, mask in rollers))


def check_for(facts: Facts, procedure: Procedure) -> Check:
    """The check that one journey asks of the member whose facts these are."""
    roll, state = procedure.roll, facts.state
    assert roll is not None
    by_gm, dice = facts.member is None, read_dice(roll.dice)
    terms = [term for term in roll.add if term != ASK]
    base, *others = [single_int(floored(facts.term(term))) for term in terms] or [0]
    modifiers = tuple(zip((_reason(facts, term) for term in terms[1:]), others, strict=True))
    test: DiceTest = Total(dice, read_on_paper_total(roll), bool(roll.add))
    if roll.over or roll.under:
        target = single_int(_target(facts, roll))
        if procedure.id in facts.book.encounter_checks:  # with its Danger counted in, it reads as the chance
            target, base, modifiers = target - base - sum(others), 0, ()
        adds = bool(roll.add) and procedure.id not in facts.book.encounter_checks
        test = Target(dice, target, bool(roll.under), roll.degrees, adds, is_plain=by_gm and not adds)
    keeps = _sign(facts.term(roll.edge)) if roll.edge else 0
    return Check(
        procedure.id,
        GM if facts.member is None else state.members[facts.member].name,
        _skill_text(facts, procedure, roll),
        test,
        None if _must_ask(facts, roll) else base,
        modifiers,
        secret="wholly" if roll.secret else "difficulty" if roll.over and not by_gm else "",
        lost_at=FAILURE if any(effect.lost for effect in procedure.on_fail) else -1,
        best_case_degree=_degree_on_paper(procedure, roll),
        keeps=-keeps if roll.under else keeps,
        automatic=by_gm and _is_left_to_app(state),
        any_pass_will_do=isinstance(test, Target) and not (procedure.rows or procedure.critical_pass),
        verdicts=() if isinstance(test, Total) else _YES_OR_NO if by_gm else DEGREES,
    )


def feature_check(state: DataState, member: int, skill: str, dc: int) -> Check:
    """Goes by the sheet's number with that id or title. Rolling under it, the DC plays no part."""
    data, wanted = state.book.data, skill.partition("(")[0].strip().casefold()
    ids = (each.id for each in data.sheet if wanted in (each.id, title_of(each.id, each.title).casefold()))
    score = next((getattr(state.sheets[member], id) for id in ids), None)
    name, dice, own = state.members[member].name, read_dice(data.skill_dice), Facts(state).of(member)
    modifiers = tuple((_reason(own, term), floored(own.term(term))) for term in data.skill_add)
    keeps = _sign(_mean(own.term(data.skill_edge))) if data.skill_edge else 0
    if data.skill_under:
        test = Target(dice, score or 0, under=True, adds_score=False)
        return Check("skill", name, skill, test, None if score is None else 0, modifiers, keeps=-keeps)
    return Check("skill", name, skill, Target(dice, dc), score, modifiers, "difficulty", keeps=keeps)


def roll_amount(facts: Facts, procedure: Procedure, effect: Effect, mask: TrialMask) -> PerTrial:
    """An effect's amount, or 0 if it has none. On paper, dice give their average, rounded down."""
    term = effect.amount or "0"
    number, _, dice, sign = read_term(term)
    if dice is None:
        return facts.term(term)
    state, roll = facts.state, procedure.roll
    if not (state.live or state.in_trials):
        return number + sign * (dice[0] * (dice[1] + 1) // 2)
    is_secret = bool(roll and roll.secret) or _is_hidden_track(facts, effect.track or "")
    by_member = not is_secret and (isinstance(procedure, Action) or bool(roll and roll.who != "gm"))
    check = Check(
        amount_kind(procedure),
        state.members[facts.member].name if by_member and facts.member is not None else GM,
        f"{_amount_name(facts, effect)} ({title_of(procedure.id, procedure.title)})",
        Damage(dice),
        0,
        secret="wholly" if is_secret else "",
        automatic=not by_member and _is_left_to_app(state),
    )
    return number + sign * state.dice.roll((check, mask))[0].amount


def _sign(value: PerTrial) -> int:
    return int(value > 0) - int(value < 0)


def _mean(value: PerTrial) -> float:
    return float(value.sum() / value.size) if isinstance(value, np.ndarray) else float(single(value))


def _amount_name(facts: Facts, effect: Effect) -> str:
    if effect.spend or effect.gain:
        return f"{plural_of(facts.state.unit).capitalize()} {'lost' if effect.spend else 'gained'}"
    if effect.track:
        return title_of(effect.track, facts.book.tracks[effect.track].title)
    if effect.hp:
        return "Damage" if read_term(effect.hp).sign < 0 else "Healing"
    return title_of(effect.store) if effect.store else "Encounters"


def amount_kind(procedure: Procedure) -> str:
    """What `--dice` calls the dice in a procedure's effects."""
    return f"{procedure.id}_amount" if procedure.roll else procedure.id


def read_on_paper_total(roll: RuleRoll) -> int | None:
    return None if roll.on_paper in (None, "pass", "fail") else int(read_term(str(roll.on_paper)).number)


def _is_left_to_app(state: DataState) -> bool:
    return not state.campaign.encounter_checks.by_hand


def _degree_on_paper(procedure: Procedure, roll: RuleRoll) -> int:
    """Unless the roll says, members pass, and plain dice bring nothing about."""
    if roll.on_paper:
        return FAILURE if roll.on_paper == "fail" else SUCCESS
    return FAILURE if roll.who == "gm" and not procedure.on_fail else SUCCESS


def _roll_in_trials(facts: Facts, procedure: Procedure, roll: RuleRoll, mask: TrialMask) -> RollResult:
    """The target and the edge may differ between trials, so only the bare dice are asked for."""
    state, dice = facts.state, read_dice(roll.dice)
    who = GM if facts.member is None else state.members[facts.member].name
    if _must_ask(facts, roll):
        skill, degree = _skill_text(facts, procedure, roll), _degree_on_paper(procedure, roll)
        unrolled = Check(procedure.id, who, skill, Target(dice, 0), None, best_case_degree=degree)
        return state.dice.roll((unrolled, mask))[0]
    bare = Check(procedure.id, who, "", Damage(dice), 0), mask
    natural = state.dice.roll(bare)[0].amount
    edge = facts.term(roll.edge) if roll.edge else 0
    if any_(edge != 0):
        other = state.dice.roll(bare)[0].amount
        higher = edge < 0 if roll.under else edge > 0
        natural = where(edge == 0, natural, where(higher, maximum(natural, other), minimum(natural, other)))
    total = natural + _score(facts, roll)
    if not (roll.over or roll.under):
        return RollResult(SUCCESS, total)
    return RollResult(
        degree_of(dice, natural, total, _target(facts, roll), bool(roll.under), roll.degrees), total
    )


def _must_ask(facts: Facts, roll: RuleRoll) -> bool:
    if facts.member is None or not (roll.over or roll.under):
        return False
    terms = filter(None, (*roll.add, roll.over, roll.under))
    return ASK in roll.add or any(map(facts.lacks, facts.book.names_in(terms)))


def _score(facts: Facts, roll: RuleRoll) -> PerTrial:
    return sum((floored(facts.term(term)) for term in roll.add if term != ASK), 0)


def _target(facts: Facts, roll: RuleRoll) -> PerTrial:
    """As a whole number that the same totals meet."""
    if roll.under:
        return floored(facts.term(roll.under))
    return -floored(-facts.term(roll.over)) if roll.over else 0


def _skill_text(facts: Facts, procedure: Procedure, roll: RuleRoll) -> str:
    title, skill = title_of(procedure.id, procedure.title), skill_name(roll)
    is_named = skill and not _is_hidden_track(facts, skill.removeprefix("me."))
    return f"{facts.book.names[skill].title} ({title})" if is_named else title


def _reason(facts: Facts, term: str) -> str:
    name = read_term(term).name
    is_named = name and not _is_hidden_track(facts, name.rpartition(".")[2])
    return facts.book.names[name].title.lower() if is_named else "modifier"


def _is_hidden_track(facts: Facts, id: str) -> bool:
    """A track with no title is named in nothing that players read."""
    return id in facts.book.tracks and not facts.book.tracks[id].title
