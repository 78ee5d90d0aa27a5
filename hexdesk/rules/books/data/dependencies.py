"""Checks what a rulebook's rows depend on: no circles, and no fact read where it is not known."""

from collections.abc import Iterable

from hexdesk.errors import BadInput
from hexdesk.model.rulebook_data import Action, Rule
from hexdesk.rules.books.data.book import Book
from hexdesk.rules.books.data.names import SHORTAGES, Scope
from hexdesk.rules.books.data.row_checks import errors_at, numbered, procedures_of

_DEEPEST = 15  # values that each use the next
_OF_DAY: tuple[Scope, ...] = ("value", "party", "changing")
_OF_STEP: tuple[Scope, ...] = (*_OF_DAY, "ground", "overtime")
_OF_BAR: tuple[Scope, ...] = ("value", "party", "ground")


def check_dependencies(book: Book) -> None:
    depths: dict[str, int] = {}
    for id in book.ladders:
        _depth(book, [id], depths)
    for id, scopes in (("day", _OF_DAY), ("step", _OF_STEP)):
        for where, rung in numbered(f"values.{id}", book.ladders[id]):
            with errors_at(where):
                names = list(book.names_in_rung(rung))
                _check_shared(book, names)
                if rung.operation == "bar":
                    _check_scopes(book, names, _OF_BAR, "a bar")
                _check_scopes(book, names, scopes, f"the {id}")
    for where, procedure in procedures_of(book.data):
        with errors_at(where):
            if not procedure.each:
                _check_shared(book, book.names_in(condition=procedure.condition), ", or go member by member")
            if isinstance(procedure, Rule) and procedure.every:
                _check_scopes(book, book.names_in([procedure.every]), _OF_DAY, "“every”")
                _check_shared(book, book.names_in([procedure.every]))
            if isinstance(procedure, Action) and procedure.cost:
                _check_shared(book, book.names_in([procedure.cost]))
            if (roll := procedure.roll) and roll.who == "gm":
                terms = filter(None, (*roll.add, roll.edge, roll.over, roll.under))
                _check_shared(book, book.names_in(terms), ", or have members roll")
            for row in procedure.rows:
                _check_shared(book, book.names_in(condition={"spent": row.on}))


def _depth(book: Book, chain: list[str], depths: dict[str, int]) -> int:
    """How many values the last of a chain goes through. Refuses a circle."""
    id = chain[-1]
    if id not in depths:
        deepest = 0
        for where, rung in numbered(f"values.{id}", book.ladders[id]):
            for used in filter(None, map(book.value_named, book.names_in_rung(rung))):
                if used in chain:
                    circle = " → ".join([*chain[chain.index(used) :], used])
                    raise BadInput(f"{where}: these values use each other in a circle: {circle}.")
                deepest = (
                    _DEEPEST if len(chain) > _DEEPEST else max(deepest, _depth(book, [*chain, used], depths))
                )
                if deepest >= _DEEPEST:
                    raise BadInput(f"{where}: values use each other more than {_DEEPEST} deep.")
        depths[id] = deepest + 1
    return depths[id]


def _check_shared(book: Book, names: Iterable[str], remedy: str = "") -> None:
    for name in names:
        if book.is_personal(name):
            id = name.rpartition(".")[2]
            instead = f"share.{id}" if name in SHORTAGES else f"least.{id}, most.{id} or sum.{id}"
            raise ValueError(f"“{name}” is one member’s. Use {instead}{remedy}")


def _check_scopes(book: Book, names: Iterable[str], scopes: tuple[Scope, ...], what: str) -> None:
    for name in names:
        for read in sorted(book.reads(name)):
            if book.names[read].scope not in scopes:
                through = "" if read == name else f", which “{name}” uses"
                raise ValueError(f"{what} cannot depend on “{read}”{through}")
