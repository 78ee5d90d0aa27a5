"""Checks one row of a rulebook. Each refusal names the row, as in "rules.navigate.fail, row 1"."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.model.rulebook_data import (
    EFFECTS,
    MAX_ROWS,
    OPERATIONS,
    Action,
    Condition,
    Effect,
    Procedure,
    Rule,
    RulebookData,
    RuleRoll,
)
from hexdesk.rules.books.data.built_in import ASK
from hexdesk.rules.books.data.names import known_names
from hexdesk.rules.books.data.terms import bounds_of, read_dice, read_match, read_term

_ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
OPTION = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_MAX_CONDITIONS = 10


@contextmanager
def errors_at(where: str) -> Iterator[None]:
    """Turns a ValueError into a refusal that says where it is."""
    try:
        yield
    except ValueError as error:
        raise BadInput(f"{where}: {error}.") from None


def numbered(where: str, rows: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    return ((f"{where}, row {number}", row) for number, row in enumerate(rows, 1))


def effect_lists(where: str, procedure: Procedure) -> Iterator[tuple[str, tuple[Effect, ...]]]:
    yield f"{where}.do", procedure.do
    yield f"{where}.pass", procedure.on_pass
    yield f"{where}.fail", procedure.on_fail
    yield f"{where}.critical_pass", procedure.critical_pass
    yield f"{where}.critical_fail", procedure.critical_fail
    for row in procedure.rows:
        yield f"{where}, on {row.on}", row.do


def procedures_of(data: RulebookData) -> Iterator[tuple[str, Procedure]]:
    yield from ((f"rules.{rule.id}", rule) for rule in data.rules)
    yield from ((f"actions.{action.id}", action) for action in data.actions)


def check_id(id: str) -> None:
    if not _ID.fullmatch(id):
        raise ValueError("an id is a small letter, followed by up to 39 small letters, digits and _")


def check_known(name: str, known: Iterable[str], what: str) -> None:
    if name not in known:
        nearest = difflib.get_close_matches(name[:60], list(known)[: 10 * MAX_ROWS], 1)
        raise ValueError(
            f"“{name[:60]}” is not {what}" + (f"; the nearest is “{nearest[0]}”" if nearest else "")
        )


def _the_one_of(row: object, names: Sequence[str], what: str) -> str:
    given = [name for name in names if getattr(row, name) not in (None, False)]
    if len(given) != 1:
        raise ValueError(f"a row needs exactly one {what}, and this has {' and '.join(given) or 'none'}")
    if getattr(row, given[0]) == "":
        raise ValueError(f"“{given[0]}” is empty")
    return given[0]


def _check_gaining(rule: Rule) -> None:
    if rule.every and not rule.once:
        raise ValueError("gaining time as time is spent feeds itself. Make the rule once a day")
    if {"dusk", "camp"} & {*rule.when}:
        raise ValueError("the day is over by then, so no time can be gained. Use an action, or the dawn")


class RowChecker:
    """Checks terms, conditions, rolls and effects against the names that a rulebook has."""

    def __init__(self, data: RulebookData) -> None:
        self._names, self._tracks = known_names(data), [track.id for track in data.tracks]

    def term(self, term: str | None, dice: bool = False) -> None:
        if term is None:
            return
        operand = read_term(term)
        if operand.dice and not dice:
            raise ValueError(f"“{term}” is dice, which only an effect’s amount can be")
        if operand.name:
            check_known(operand.name, self._names, "a name that this rulebook has")
            if not self._names[operand.name].is_number:
                raise ValueError(f"“{operand.name}” is a word, so only a condition can use it")

    def condition(self, condition: Condition) -> None:
        if len(condition) > _MAX_CONDITIONS:
            raise ValueError(f"a condition can have {_MAX_CONDITIONS} entries at most")
        for name, text in condition.items():
            check_known(name, self._names, "a name that this rulebook has")
            known, items = self._names[name], read_match(text).items
            if known.words and not (known.is_number and any(not OPTION.fullmatch(item) for item in items)):
                for item in items:
                    check_known(item, known.words, f"one of {', '.join(known.words[:8])}")
            elif known.is_number:
                self.match(text)

    def match(self, text: str) -> None:
        for item in read_match(text).items:
            if not any(bounds_of(item)):
                raise ValueError(f"“{text}” needs a number, or a range such as 1..3 or 15..")
            for end in filter(None, bounds_of(item)):
                self.term(end)

    def ladder_row(self, value: str, row: Any) -> None:
        self.condition(row.condition)
        operation = _the_one_of(row, OPERATIONS, "operation")
        if operation == "bar" and value != "step":
            raise ValueError("only the value “step” can bar the way")
        if operation not in ("round", "bar"):
            self.term(getattr(row, operation))
            if operation == "per" and read_term(row.per) == read_term("0"):
                raise ValueError("it divides by 0")

    def procedure(self, where: str, procedure: Procedure) -> None:
        with errors_at(where):
            self.condition(procedure.condition)
            if isinstance(procedure, Rule):
                self._moments(procedure)
            elif isinstance(procedure, Action):
                self.term(procedure.cost)
            self._results(procedure)
        if procedure.roll:
            with errors_at(f"{where}.roll"):
                self._roll(procedure.roll)
        for list_place, effects in effect_lists(where, procedure):
            for row_place, effect in numbered(list_place, effects):
                with errors_at(row_place):
                    self._effect(effect)
                    if effect.gain and isinstance(procedure, Rule):
                        _check_gaining(procedure)

    def _moments(self, rule: Rule) -> None:
        if not rule.when:
            raise ValueError("it needs a moment to fire at")
        if ("every" in rule.when) != (rule.every is not None):
            raise ValueError("the moment “every” and the number “every” go together")
        self.term(rule.every)

    def _results(self, procedure: Procedure) -> None:
        roll = procedure.roll
        has_target = bool(roll and (roll.over or roll.under))
        if (procedure.on_pass or procedure.on_fail) and not has_target:
            raise ValueError("passing and failing need a roll with “over” or “under”")
        if (procedure.critical_pass or procedure.critical_fail) and not (
            has_target and roll and roll.degrees
        ):
            raise ValueError("criticals need a roll with a target and “degrees”")
        if procedure.rows and (has_target or not roll):
            raise ValueError("rows need a roll with neither “over” nor “under”")
        for row in procedure.rows:
            self.match(row.on)

    def _roll(self, roll: RuleRoll) -> None:
        read_dice(roll.dice)
        if roll.over is not None and roll.under is not None:
            raise ValueError("it can have “over” or “under”, but not both")
        if ASK in roll.add and (roll.who == "gm" or not (roll.over or roll.under)):
            raise ValueError("“ask” is for a member’s roll with a target")
        if roll.role:
            check_id(roll.role)
        for term in (*(each for each in roll.add if each != ASK), roll.edge, roll.over, roll.under):
            self.term(term)
        if roll.on_paper is not None:
            if roll.over or roll.under:
                check_known(roll.on_paper, ("pass", "fail"), "“pass” or “fail”")
            elif not re.fullmatch(r"-?\d{1,4}", roll.on_paper, re.ASCII):
                raise ValueError("with rows, “on_paper” is a total")

    def _effect(self, effect: Effect) -> None:
        self.condition(effect.condition)
        kind = _the_one_of(effect, EFFECTS, "effect")
        if kind in ("track", "store"):
            _the_one_of(effect, ("add", "set"), "of add and set")
        elif effect.add is not None or effect.set is not None:
            raise ValueError("only a track or a store can be added to or set")
        if kind == "store" and effect.set is not None:
            raise ValueError("a store can be added to, but not set")
        if kind == "track":
            check_known(str(effect.track), self._tracks, "one of this rulebook’s tracks")
        if kind == "mark":
            check_id(str(effect.mark))
        self.term(effect.amount, dice=True)
