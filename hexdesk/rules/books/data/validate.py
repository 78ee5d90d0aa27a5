"""Checks a rulebook's size, ids and tables, and then each of its rows."""

from collections.abc import Iterable
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.model.rulebook_data import (
    LARGEST_NUMBER,
    TABLES,
    NumbersTable,
    RulebookData,
)
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS
from hexdesk.model.weather import WEATHERS
from hexdesk.rules.books.data.built_in import ASK, with_built_in
from hexdesk.rules.books.data.names import FACTS
from hexdesk.rules.books.data.row_checks import (
    OPTION,
    RowChecker,
    check_id,
    check_known,
    errors_at,
    numbered,
    procedures_of,
)
from hexdesk.rules.books.data.sections import MoveOptions, SavedState
from hexdesk.rules.books.data.terms import read_dice, read_term

REQUIRED_VALUES = ("day", "step")
_SAVED = {*SavedState.__struct_fields__} - {"step"}
_RESERVED_NAMES = {*FACTS, "doing", "explore", ASK, *_SAVED, *MoveOptions.__struct_fields__}
_RESERVED_MOVES = {"step", "arrive", "camp", "link", "study", "move", "rest"}
# Every id that some list refuses.
RESERVED_IDS = {*_RESERVED_NAMES, *_RESERVED_MOVES, "hp", "max_hp", "extra", "skill"}
_MAX_OPTIONS, _MAX_IN_ALL = 20, 500


def check_rows(data: RulebookData) -> None:
    """Raises BadInput for a row that is malformed, or that names something unknown."""
    _check_size(data)
    whole = with_built_in(data)
    _check_ids(whole)
    _check_declarations(data)
    for table in TABLES:
        _check_table(table, getattr(data, table))
    checker = RowChecker(whole)
    for where, terms in (("skill_add", data.skill_add), ("skill_edge", [data.skill_edge])):
        with errors_at(where):
            for term in terms:
                checker.term(term)
    for value in data.values:
        for where, row in numbered(f"values.{value.id}", value.rows):
            with errors_at(where):
                checker.ladder_row(value.id, row)
    for where, procedure in procedures_of(data):
        checker.procedure(where, procedure)


def _check_size(data: RulebookData) -> None:
    rows = sum(len(value.rows) for value in data.values)
    effects = sum(len(each.effects) + len(each.rows) + 1 for _, each in procedures_of(data))
    for where, count in (("values", rows), ("rules and actions", effects)):
        if count > _MAX_IN_ALL:
            raise BadInput(f"{where}: {count:,} rows are too many. There can be {_MAX_IN_ALL} in all.")


def _check_ids(data: RulebookData) -> None:
    """Ids that share a kind of name, or a section of the file, must differ."""

    def ids(where: str, rows: Iterable[Any]) -> list[tuple[str, str]]:
        return [(where, row.id) for row in rows]

    of_members = [track for track in data.tracks if track.of == "member"]
    of_party = [track for track in data.tracks if track.of == "party"]
    saved = ids("choices", data.choices) + ids("tracks", of_party)
    standing = ids("actions", (action for action in data.actions if action.standing))
    groups = [
        (ids("sheet", data.sheet) + ids("tracks", of_members), {"hp", "max_hp", "extra"}),
        (ids("values", data.values) + saved, _RESERVED_NAMES),
        (ids("choices", data.choices) + standing, {"explore", *MoveOptions.__struct_fields__}),
        (ids("rules", data.rules) + ids("actions", data.actions), {"skill"}),
        (ids("actions", data.actions), _RESERVED_MOVES),
        *((ids(f"{table}.columns", getattr(data, table).columns), {"extra"}) for table in TABLES),
    ]
    for group, reserved in groups:
        seen = set()
        for where, id in group:
            with errors_at(f"{where}.{id}"):
                check_id(id)
                if id in reserved:
                    raise ValueError(f"Hexdesk has its own use for the name “{id}”, so choose another")
                if id in seen:
                    raise ValueError(f"“{id}” is already the id of something else")
            seen.add(id)
    for required in REQUIRED_VALUES:
        if all(value.id != required for value in data.values):
            raise BadInput(f"values: every rulebook needs a value called “{required}”.")


def _check_declarations(data: RulebookData) -> None:
    with errors_at("skill_dice"):
        read_dice(data.skill_dice)
    for track in data.tracks:
        with errors_at(f"tracks.{track.id}"):
            if track.down_at and track.of == "party":
                raise ValueError("only a member’s track can put a member down")
            if track.start > track.max or not track.start < (track.down_at or LARGEST_NUMBER + 1):
                raise ValueError("it must start within its maximum, and below where it puts a member down")
    for choice in data.choices:
        with errors_at(f"choices.{choice.id}"):
            if not 1 <= len(choice.options) <= _MAX_OPTIONS:
                raise ValueError(f"it needs from 1 to {_MAX_OPTIONS} options")
            for option, number in choice.options.items():
                if not OPTION.fullmatch(option):
                    raise ValueError(f"“{option}” must be one word, in small letters")
                _check_number(number)
            if choice.default:
                check_known(choice.default, choice.options, "one of its options")


def _check_table(name: str, table: NumbersTable) -> None:
    columns = [column.id for column in table.columns]
    for where, row in numbered(name, table.rows):
        with errors_at(where):
            for column, number in row.numbers.items():
                check_known(column, columns, "a column of this table")
                _check_number(number)
            for id in row.ids:
                if name == "weather":
                    check_known(id, WEATHERS, "a kind of weather")
                elif not id.strip():
                    raise ValueError("an id cannot be empty")
    if name != "terrain":
        return
    for column in table.columns:
        given = {id.casefold() for row in table.rows if column.id in row.numbers for id in row.ids}
        lacking = [id for id, each in STOCK_TERRAINS.items() if id != BLANK and each.base not in given]
        if lacking and column.default is None:
            raise BadInput(f"terrain: no row gives “{column.id}” for {lacking[0]}, and it has no default.")


def _check_number(number: Any) -> None:
    if abs(number) > LARGEST_NUMBER:
        raise ValueError(f"{number} is beyond {LARGEST_NUMBER:,}")
    read_term(str(number))
