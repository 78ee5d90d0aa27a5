"""Recognises the headings of a random table's columns."""

import re
from collections.abc import Sequence

from hexdesk.rules.dice import notation

_ROLL = ("roll", "rolls", "die", "dice", "die roll", "dice roll", "range", "#", "no", "nr", "%", "d")
_RESULT = (
    "result",
    "results",
    "encounter",
    "encounters",
    "entry",
    "text",
    "name",
    "outcome",
    "creature",
    "monster",
)
_AMOUNT = ("number", "no", "#", "quantity", "qty", "count", "amount", "number appearing", "no appearing")
_DETAIL = ("description", "note", "notes", "detail", "details", "effect", "comment", "comments", "remarks")
_STATISTIC = ("cr", "hd", "hp", "ac", "xp", "level", "page", "source", "difficulty")
_WEIGHT = ("weight", "weights", "frequency")
_BOUNDS = (("low", "high"), ("min", "max"), ("from", "to"), ("start", "end"))


def _normalise(cell: str) -> str:
    return " ".join(cell.casefold().replace(".", "").rstrip(":").split())


def dice_in(text: str) -> str:
    """The first dice formula in the text; empty if none."""
    found = notation.QUANTITY.search(text)
    return found[0].lower() if found and notation.is_formula(found[0]) else ""


def _without_dice(text: str) -> str:
    text = re.sub(rf"[(\[]?(?:dice: *|[Rr]oll )?{notation.QUANTITY.pattern}[)\]]?", "", text)
    return " ".join(text.split()).strip(" :-–")


def is_roll(cell: str) -> bool:
    if _normalise(cell) in _ROLL:
        return True
    return bool(dice_in(cell)) and _normalise(_without_dice(cell)) in ("", "result", *_ROLL)


def is_weight(cell: str) -> bool:
    return _normalise(cell) in _WEIGHT


def are_bounds(first: str, second: str) -> bool:
    return (_normalise(first), _normalise(second)) in _BOUNDS


def is_header(row: Sequence[str]) -> bool:
    return any(_normalise(cell) in (*_RESULT, *_DETAIL, "roll") for cell in row)


def is_detail(cell: str) -> bool:
    return _normalise(cell) in (*_AMOUNT, *_DETAIL, *_STATISTIC, *_WEIGHT)


def go_together(left: str, right: str) -> bool:
    """Whether one column says more about the other's result, rather than being a table of its own."""
    if not right:
        return True
    led_by_detail = _normalise(left) in _AMOUNT or (is_detail(left) and _normalise(right) in _RESULT)
    return _normalise(left) != _normalise(right) and (is_detail(right) or led_by_detail)


def split_line(line: str) -> list[str]:
    """Splits a header such as "2d6 Encounter" into two cells. Any other line is a title, in one."""
    found = re.fullmatch(r"([^\s,;|]+)[\s,;|]+(.+)", line)
    return [found[1], found[2]] if found and is_roll(found[1]) else [line, ""]


def table_name(title: str, column: str, several: bool = False) -> str:
    """A table's name, from its title and its column's heading. `several` is for one of a group."""
    title, column = _without_dice(title), _without_dice(column)
    if several and title and column:
        return f"{title}: {column}"
    generic = _normalise(column) in (*_RESULT, *_DETAIL, *_ROLL, *_WEIGHT)
    return column if not title or (" " in column and not generic) else title


def row_text(cells: Sequence[tuple[str, str]]) -> str:
    """One row's text, from each of its cells with the header above it."""
    amounts = [text for header, text in cells if text and _normalise(header) in _AMOUNT]
    parts = [
        f"{header} {text}" if _normalise(header) in (*_STATISTIC, *_WEIGHT) else text
        for header, text in sorted(cells, key=lambda cell: is_detail(cell[0]))
        if text and _normalise(header) not in _AMOUNT
    ]
    whole = ": ".join(filter(None, (*parts[:1], "; ".join(parts[1:]))))
    return re.sub(r"`?dice(?:-mod)?: *([^`]*)`?", r"\1", " ".join([*amounts, whole]).strip())
