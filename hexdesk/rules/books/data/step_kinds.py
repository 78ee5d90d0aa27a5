"""Tells which steps are alike under a rulebook: those that agree on every fact of the map that it reads."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from hexdesk.model.rulebook_data import Moment, Procedure
from hexdesk.rules.books.data.book import Book
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.terms import read_match
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.trial_arithmetic import single

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_OF_A_STEP: tuple[Moment, ...] = ("move", "enter", "every")
_AT_REST: tuple[Moment, ...] = ("dawn", "dusk", "camp", "every")


def step_kind(state: DataState, step: Step) -> Hashable:
    if step.do == "arrive":
        return step.do
    side = step.side
    if step.do != "step" or state.step_progress or side.cliff or side.rapids or step.there.feature:
        return None
    of_step, at_rest = _map_facts_read(state.book)
    facts = *_values(Facts(state, step), of_step), *_values(Facts(state), at_rest)
    dangers = state.danger(step.target, "day"), state.danger(state.at, "day"), state.danger(state.at, "night")
    return (
        facts,
        dangers if state.book.encounter_checks else (),
        tuple(state.choices.values()),
        state.enter_cover,
    )


def _values(facts: Facts, names: list[str]) -> Iterator[Hashable]:
    for name in names:
        if name == "terrain":
            yield _terrains_named(facts.book).intersection(
                facts.state.travel_map.kind_at(facts.at).terrain.lineage
            )
        else:
            yield single(facts[name]) if facts.book.names[name].is_number else facts.word(name)


@lru_cache(maxsize=16)
def _terrains_named(book: Book) -> frozenset[str]:
    """Those that some condition names. It cannot tell the others apart."""
    rows = (row for value in book.data.values for row in value.rows)
    parts = (*rows, *book.data.rules, *book.data.actions, *book.effects)
    matches = (part.condition["terrain"] for part in parts if "terrain" in part.condition)
    return frozenset(id for match in matches for id in read_match(match).items)


@lru_cache(maxsize=16)
def _map_facts_read(book: Book) -> tuple[list[str], list[str]]:
    """The facts of the map that are read of the hex being entered, and of the one where the party stands."""

    def rules_at(moments: Iterable[Moment]) -> list[Procedure]:
        return [rule for moment in moments for rule in book.rules.get(moment, ())]

    def of_the_map(procedures: list[Procedure], *others: str) -> list[str]:
        used = {*others, *(name for each in procedures for name in _names_in(book, each))}
        read = {name for each in used for name in book.reads(each)}
        return sorted(name for name in read if book.names[name].scope in ("ground", "place"))

    on_the_way = [
        action
        for action in book.actions.values()
        if action.standing or any(effect.found for effect in action.effects)
    ]
    return of_the_map(rules_at(_OF_A_STEP), "step"), of_the_map([*rules_at(_AT_REST), *on_the_way])


def _names_in(book: Book, procedure: Procedure) -> Iterator[str]:
    roll, terms = procedure.roll, [getattr(procedure, "cost", None), getattr(procedure, "every", None)]
    if roll:
        terms += [*roll.add, roll.edge, roll.over, roll.under]
    yield from book.names_in(filter(None, terms), procedure.condition)
    for row in procedure.rows:
        yield from book.names_in(condition={"spent": row.on})
    for effect in procedure.effects:
        yield from book.names_in([effect.amount] if effect.amount else (), effect.condition)
