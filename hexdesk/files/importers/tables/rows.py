"""Gives each of a table's results its rolls: those that are written, or by its weight, or by its place."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.dates import is_date
from hexdesk.files.importers.common.vocabulary import DITTO_MARKS
from hexdesk.files.importers.tables.roll_ranges import (
    NOT_ON_THIS_TABLE,
    RollRange,
    read_rolls,
    run_on,
    with_zero_on_top,
)
from hexdesk.files.importers.tables.weights import RARITIES, ranges_for, read_weight
from hexdesk.model.encounters import HIGHEST_ROLL, TableRow
from hexdesk.rules.dice import notation

_DAY_NUMBERS = range(36_000, 60_000)  # how a spreadsheet holds the dates of this century
_TOTAL = re.compile(r"(grand )?(total|sum|summe)\b:?", re.IGNORECASE)


class WrittenRow(NamedTuple):
    """A row as the file gives it."""

    cell: str  # its roll or weight, as written
    text: str


def listed_rows(entries: Sequence[WrittenRow], name: str, dice: str, warnings: list[str]) -> list[TableRow]:
    """One roll each: those of the dice if there are as many, as for 11 results under 2d6."""
    texts = [entry.text for entry in entries if entry.text]
    possible = notation.table_range(dice) if dice else None
    if not dice:
        warnings.append(f"{name}: it has no rolls, so its results are equally likely.")
    numbers = possible if possible and len(possible) == len(texts) else range(1, len(texts) + 1)
    return _rows([(number, number) for number in numbers], texts)


def weighted_rows(
    entries: Sequence[WrittenRow], name: str, heading: str, warnings: list[str]
) -> list[TableRow]:
    weights, texts = [], []
    in_percent = "%" in heading or any("%" in cell for cell, _ in entries)
    for cell, text in entries:
        is_bare_percent = in_percent and re.fullmatch(r"[\d.,]+", cell)
        weight = read_weight(f"{cell}%" if is_bare_percent else cell)
        if is_date(cell):
            raise _date_error(cell, text)
        if not text or _TOTAL.fullmatch(text):
            if weight:
                warnings.append(f"{name}: the {cell} beside “{text}” seems to be a total, and is left out.")
        elif weight:
            weights.append(weight)
            texts.append(text)
        elif weight is None and not NOT_ON_THIS_TABLE.fullmatch(cell):
            warnings.append(f"{name}: “{cell[:40]}” is not a weight, so “{text[:40]}” is left out.")
    if any(cell.casefold() in RARITIES for cell, _ in entries):
        warnings.append("Each step down, as from common to uncommon, is taken to halve the chance.")
    if in_percent and abs(float(sum(weights)) - 1) > 0.011:
        warnings.append(f"{name}: its chances add up to {float(sum(weights)):.0%}, and are scaled to 100%.")
    spans = ranges_for(weights)
    if spans and spans[-1][1] > HIGHEST_ROLL:
        raise BadInput(f"the weights of “{name}” add up to more than {HIGHEST_ROLL:,}.")
    return _rows(spans, texts)


def rolled_rows(
    entries: Sequence[WrittenRow], name: str, dice: str, wraps: bool, warnings: list[str]
) -> list[TableRow]:
    """`wraps` is for a table alone in its rows, where text with no roll can only go on from the row above."""
    rolls: list[list[RollRange]] = []
    texts: list[str] = []
    for cell, text in entries:
        spans = read_rolls(cell)
        if is_date(cell) or (not spans and re.fullmatch(r"\d\d?/\d\d?", cell)):
            raise _date_error(cell, text)
        if spans:
            rolls.append(spans)
            texts.append(texts[-1] if texts and text.casefold() in DITTO_MARKS else text)
        elif text and not cell and wraps and texts:
            texts[-1] = f"{texts[-1]} {text}".strip()
            warnings.append(f"{name}: “{text[:40]}” has no roll, and joins the row above.")
        elif not NOT_ON_THIS_TABLE.fullmatch(cell):
            warnings.append(f"{name}: “{cell[:40]}” is not a roll, so its row is left out.")
        elif text and wraps:
            warnings.append(f"{name}: “{text[:40]}” has no roll, and is left out.")
    flat = [(span, text) for spans, text in zip(rolls, texts, strict=True) for span in spans]
    if not flat:
        return []
    _check_day_numbers(flat, dice)
    is_percentile = any(re.search(r"(?<!\d)00$", cell) for cell, _ in entries)
    spans = with_zero_on_top([span for span, _ in flat], dice or ("d100" if is_percentile else ""))
    spans = [(min(span), max(span)) for span in spans]
    if _are_upper_ends(spans, dice):
        spans = [(before + 1, top) for before, top in pairwise([0, *(top for _, top in spans)])]
        warnings.append(f"{name}: each number is taken as the highest roll of its row.")
    for before, after in pairwise(sorted(spans)):
        if after[0] <= before[1]:
            warnings.append(f"{name}: {after[0]} is on more than one row, and brings them all.")
            break
    return _rows(spans, [text for _, text in flat])


def _are_upper_ends(spans: Sequence[RollRange], dice: str) -> bool:
    """Whether lone numbers such as 10, 35, 70 and 100 rise to the top of the die, leaving most rolls out."""
    possible = notation.table_range(dice or "d100")
    tops = [high for low, high in spans if low == high]
    if not possible or possible[0] != 1 or len(tops) < max(2, len(spans)) or tops[-1] != possible[-1]:
        return False
    return (
        tops[0] > 0
        and not run_on(spans)
        and 2 * len(tops) <= len(possible)
        and all(a < b for a, b in pairwise(tops))
    )


def _check_day_numbers(rows: Sequence[tuple[RollRange, str]], dice: str) -> None:
    """A date in a cell that was then formatted as a number or as text shows as the number of its day."""
    possible = notation.table_range(dice) if dice else None
    if len(rows) > 1000 or (possible and possible[-1] >= _DAY_NUMBERS[0]):
        return
    for (low, high), text in rows:
        if low == high and low in _DAY_NUMBERS:
            raise _date_error(f"numbered {low}", text)


def _date_error(cell: str, text: str) -> BadInput:
    return BadInput(
        f"the roll for “{text[:40]}” is the date {cell}. A spreadsheet turns 1-3 into a date: "
        "format that column as text, and type the rolls again."
    )


def _rows(spans: Sequence[RollRange], texts: Sequence[str]) -> list[TableRow]:
    return [
        TableRow(low=low, high=high, text=text)
        for (low, high), text in zip(spans, texts, strict=True)
        if text
    ]
