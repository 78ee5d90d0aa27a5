"""Splits lines of plain text, as they come from a book or a web page, into rolls and results."""

import re

from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.roll_ranges import RANGE_PATTERN, read_rolls, run_on

Cells = list[str]
_ROLLS = rf"{RANGE_PATTERN}(?:(?:, ?| or | & |/){RANGE_PATTERN}){{0,9}}"
_NUMBERED_LINE = re.compile(
    rf"[(\[]?({_ROLLS})(?:[.:)\],;|=](?!\d)\s*(?:[-–—]\s+)?|[.:)]|\s+(?:[-–—|=→]\s+)?|[-–—](?=\D))(\S.*)"
)
_NEXT_ITEM = re.compile(
    rf"(?:^|[,;:]\s+|\.\s+|\s+(?=\(?{RANGE_PATTERN}[.):=]))(?=\(?{RANGE_PATTERN}[.):=]?\s*\D)"
)


def split_off_rolls(lines: list[str]) -> list[Cells]:
    """Splits lines such as "1-3 Wolves" into roll and result, if their numbers run on in order.

    In a plain list, "3 wolves" stays whole.
    """
    lone_rolls = sum(bool(read_rolls(line)) for line in lines)
    attempts = [_joined_to_rolls(lines)] if lone_rolls > 1 else [lines, _joined_to_rolls(lines)]
    if len(lines) <= 2:
        attempts.append([*lines[:-1], *filter(None, _NEXT_ITEM.split(lines[-1]))])
    for attempt in attempts:
        if rows := _split_numbered(attempt):
            return rows
    return [[line] for line in lines]


def _joined_to_rolls(lines: list[str]) -> list[str]:
    """A PDF's table often comes with each cell on a line of its own."""
    joined: list[str] = []
    waiting = False
    for line in lines:
        if waiting:
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        waiting = not waiting and bool(read_rolls(line) or headers.is_roll(line))
    return joined


def _split_numbered(lines: list[str]) -> list[Cells]:
    """The rows, or none if the lines are not numbered like a table's."""
    matches = [_NUMBERED_LINE.fullmatch(line) for line in lines]
    spans = [read_rolls(match[1]) if match else [] for match in matches]
    numbered = [index for index, each in enumerate(spans) if each]
    # A wrapped line may start with a number too: "20 feet away". Its neighbours follow on without it.
    for before, index, after in zip(numbered, numbered[1:], [*numbered[2:], None], strict=False):
        if not spans[before]:
            continue
        expected = spans[before][-1][1] + 1
        if spans[index][0][0] != expected and after and spans[after][0][0] == expected:
            spans[index] = []
    kept = [span for each in spans for span in each]
    is_lone_range = len(kept) == 1 == len(lines) and kept[0][0] < kept[0][1]
    if not (run_on(kept) or is_lone_range) or len(kept) < len(lines) / (2 if len(kept) < 3 else 6):
        return []
    rows, last_roll = [], None
    for line, match, own, following in zip(lines, matches, spans, [*spans[1:], []], strict=True):
        if match and own:
            rows.append([match[1], match[2]])
            last_roll = own[-1][1]
        elif last_roll is None or (following and following[0][0] < last_roll):
            rows.append(headers.split_line(line))  # a title or a header
        else:
            rows.append(["", line])
    return rows
