"""Rolls on the GM's random tables, and checks beforehand that every roll will end."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.model.encounters import HIGHEST_ROLL, RandomTable, TableRow
from hexdesk.rules.dice import notation

CALL = re.compile(r"\[\[([^\[\]]+)\]\]")
DEEPEST = 20
_CALL_OR_QUANTITY = re.compile(f"{CALL.pattern}|{notation.QUANTITY.pattern}", re.ASCII)


class TableResult(NamedTuple):
    """The result of rolling on a table."""

    text: str
    rolls: str  # each table that was rolled on, with its dice and result


def name_key(name: str) -> str:
    """A table's name in the form in which names are compared."""
    return name.strip().casefold()


def draw(
    table: RandomTable, tables: Sequence[RandomTable], random: Random, rolled: int | None = None
) -> TableResult:
    """Rolls on a table, and on those that it calls. Every row whose range holds the roll comes up.

    `tables` must have passed `check_tables`. `rolled` is the first table's total, if it was rolled with real
    dice.
    """
    by_key, rolls = {name_key(each.name): each for each in tables}, []

    def roll_on(table: RandomTable, total: int | None = None) -> str:
        total = notation.roll(table.dice, random) if total is None else total
        rolls.append(f"{table.name}, {table.dice}: {total}")
        texts = [
            _CALL_OR_QUANTITY.sub(expand, row.text) for row in table.rows if row.low <= total <= row.high
        ]
        return "; ".join(texts) or f"nothing ({table.name} has no row for {total})"

    def expand(found: re.Match[str]) -> str:
        if found[1]:
            return roll_on(by_key[name_key(found[1])])
        quantity = max(0, notation.roll(found[0], random))
        return f"{quantity} ({found[0]})"

    return TableResult(roll_on(table, rolled), "; ".join(rolls))


def unused_name(stem: str, names: Iterable[str]) -> str:
    """`stem`, followed by a number if that is needed to make it differ from `names`."""
    taken = set(map(name_key, names))
    name, number = stem, 1
    while name_key(name) in taken:
        number += 1
        name = f"{stem} {number}"
    return name


def check_names(tables: Sequence[RandomTable]) -> None:
    taken = set()
    for table in tables:
        if not name_key(table.name):
            raise BadInput("Each table needs a name.")
        if "[" in table.name or "]" in table.name:
            raise BadInput(f"“{table.name}”: a table’s name cannot have square brackets.")
        if name_key(table.name) in taken:
            raise BadInput(f"Two tables are called “{table.name}”.")
        taken.add(name_key(table.name))


def check_tables(tables: Sequence[RandomTable]) -> None:
    """Raises BadInput for bad dice, a call to no table, a circle of calls, or too much rolling."""
    check_names(tables)
    checker = _CallChecker({name_key(table.name): table for table in tables})
    for table in tables:
        checker.measure(table, ())


class _CallChecker:
    """A depth-first walk of the tables' calls, which measures each table once."""

    def __init__(self, by_key: dict[str, RandomTable]) -> None:
        self._by_key = by_key
        self._measured: dict[str, tuple[int, int]] = {}

    def measure(self, table: RandomTable, callers: tuple[str, ...]) -> tuple[int, int]:
        """The most dice that one roll on it can take, and how many tables deep it can go."""
        chain = (*callers, table.name)
        if table.name in callers:
            circle = " → ".join(chain[callers.index(table.name) :])
            raise BadInput(f"These tables call each other in a circle: {circle}.")
        if table.name not in self._measured and len(chain) <= DEEPEST:
            self._measured[table.name] = self._measure_rows(table, chain)
        dice, depth = self._measured.get(table.name, (0, 1))
        if len(callers) + depth > DEEPEST:
            raise BadInput(f"“{chain[0]}” calls tables more than {DEEPEST} deep.")
        return dice, depth

    def _measure_rows(self, table: RandomTable, chain: tuple[str, ...]) -> tuple[int, int]:
        changes: Counter[int] = Counter()  # rows may overlap, and then their dice add up
        depth = 0
        for row in table.rows:
            where = f"“{table.name}”, row {format_range(row)}"
            if row.low > row.high:
                raise BadInput(f"{where}: the lower number comes first.")
            dice = 0
            for found in _CALL_OR_QUANTITY.finditer(row.text):
                if not found[1]:
                    dice += notation.check_formula(found[0], where)
                elif called := self._by_key.get(name_key(found[1])):
                    more, below = self.measure(called, chain)
                    dice, depth = dice + more, max(depth, below)
                else:
                    raise BadInput(f"{where}: there is no table called “{found[1]}”.")
            changes[row.low] += dice
            changes[row.high + 1] -= dice
        most_in_rows = max(accumulate(changes[roll] for roll in sorted(changes)), default=0)
        dice = max(1, notation.check_formula(table.dice, f"“{table.name}”")) + most_in_rows
        if dice > notation.MAX_DICE:
            raise BadInput(f"One roll on “{table.name}” could take more than {notation.MAX_DICE:,} dice.")
        return dice, depth + 1


def format_range(row: TableRow) -> str:
    """A row's rolls, as the GM types them."""
    if row.low == row.high:
        return str(row.low)
    if row.low == -HIGHEST_ROLL:
        return f"{row.high} or less"
    return f"{row.low}+" if row.high == HIGHEST_ROLL else f"{row.low}–{row.high}"


def describe_mismatch(table: RandomTable) -> str:
    """A sentence on how the rows fail to match the dice; empty if they match. It can be rolled either way."""
    possible = notation.table_range(table.dice)
    if not table.rows:
        return "It has no rows."
    if not possible:
        return ""
    covered = possible[0] - 1
    for row in sorted(table.rows, key=lambda row: row.low):
        if row.low > covered + 1 and any(n in possible for n in range(covered + 1, row.low)):
            break
        covered = max(covered, row.high)
    if covered < possible[-1]:
        missing = next(n for n in range(covered + 1, possible[-1] + 1) if n in possible)
        return f"{table.dice} can roll {missing}, which has no row."
    beyond = next((row for row in table.rows if row.high < possible[0] or row.low > possible[-1]), None)
    return f"{table.dice} never rolls {format_range(beyond)}." if beyond else ""


def fitting_dice(rows: Sequence[TableRow]) -> str:
    """One die that runs from the lowest row to the highest."""
    ends = [end for row in rows for end in (row.low, row.high) if abs(end) != HIGHEST_ROLL] or [1]
    low, high = min(ends), max(ends)
    die = f"1d{min(high - low + 1, HIGHEST_ROLL)}"
    return die if low == 1 else f"{die}{low - 1:+}"


def replace_calls(tables: Sequence[RandomTable], texts: Mapping[str, str]) -> list[RandomTable]:
    """The tables, with each call to a table whose key is in `texts` replaced by that text."""

    def replace_in_row(row: TableRow) -> TableRow:
        return replace(row, text=CALL.sub(lambda call: texts.get(name_key(call[1]), call[0]), row.text))

    return [replace(table, rows=tuple(map(replace_in_row, table.rows))) for table in tables]
