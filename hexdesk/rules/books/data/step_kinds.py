"""Tells which steps are alike under a rulebook: those that differ only in the numbers of the map."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hexdesk.model.encounters import Time
from hexdesk.model.rulebook_data import Effect, LadderRow, Procedure, RuleMoment
from hexdesk.rules.books.data.book import Book
from hexdesk.rules.books.data.danger import danger_name
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.terms import read_match
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.trial_arithmetic import Number, PerTrial, single

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_OF_A_STEP: tuple[RuleMoment, ...] = ("move", "enter", "every")
_AT_REST: tuple[RuleMoment, ...] = ("dawn", "dusk", "camp", "every")
_DANGERS: dict[str, Time] = {danger_name("day"): "day", danger_name("night"): "night"}


class StepFact(NamedTuple):
    """A number of the map, which may differ between the trials that make alike steps."""

    name: str
    of_target: bool  # otherwise of the hex where the party stands


def step_kind(state: DataState, step: Step) -> Hashable:
    if step.do == "arrive":
        return step.do
    side = step.side
    if step.do != "step" or state.step_progress or side.cliff or side.rapids or step.there.feature:
        return None
    of_step, at_rest = _map_facts_read(state.book)
    words = *_words(Facts(state, step), of_step), *_words(Facts(state), at_rest)
    return words, tuple(state.choices.values()), state.enter_cover


def _words(facts: Facts, names: list[str]) -> Iterator[Hashable]:
    for name in names:
        if name == "terrain":
            terrain = facts.state.travel_map.kind_at(facts.at).terrain
            yield _terrains_named(facts.book).intersection(terrain.lineage)
        elif not facts.book.names[name].is_number:
            yield facts.word(name)


def step_numbers(state: DataState, step: Step) -> tuple[Number, ...]:
    """The value of each of `step_facts`."""
    both_ends = {True: Facts(state, step), False: Facts(state)}

    def number(name: str, of_target: bool) -> PerTrial:
        facts = both_ends[of_target]
        if time := _DANGERS.get(name):
            return state.danger(facts.at, time)
        return facts[name]

    return tuple(single(number(*fact)) for fact in step_facts(state.book))


@lru_cache(maxsize=16)
def step_facts(book: Book) -> list[StepFact]:
    """The numbers of the map that a step, or a night on the way, can read."""
    of_step, at_rest = (
        [name for name in names if book.names[name].is_number] for names in _map_facts_read(book)
    )
    if book.encounter_checks:
        of_step, at_rest = [*of_step, danger_name("day")], [*at_rest, *_DANGERS]
    return [StepFact(name, True) for name in of_step] + [StepFact(name, False) for name in at_rest]


@lru_cache(maxsize=16)
def _terrains_named(book: Book) -> frozenset[str]:
    """Those that some condition names. It cannot tell the others apart."""
    rows = (row for value in book.data.values for row in value.rows)
    parts: list[LadderRow | Procedure | Effect] = [*rows, *book.data.rules, *book.data.actions, *book.effects]
    matches = (part.condition["terrain"] for part in parts if "terrain" in part.condition)
    return frozenset(id for match in matches for id in read_match(match).items)


@lru_cache(maxsize=16)
def _map_facts_read(book: Book) -> tuple[list[str], list[str]]:
    """The facts of the map that are read of the hex being entered, and of the one where the party stands."""

    def rules_at(moments: Iterable[RuleMoment]) -> list[Procedure]:
        return [rule for moment in moments for rule in book.rules.get(moment, ())]

    def of_the_map(procedures: list[Procedure], *others: str) -> list[str]:
        used = {*others, *(name for each in procedures for name in book.names_in_procedure(each))}
        read = {name for each in used for name in book.reads(each)}
        return sorted(name for name in read if book.names[name].scope in ("ground", "place"))

    on_the_way = [action for action in book.actions.values() if action.standing or action.finds_the_way]
    return of_the_map(rules_at(_OF_A_STEP), "step"), of_the_map([*rules_at(_AT_REST), *on_the_way])
