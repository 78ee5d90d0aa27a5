"""Reads tables from rows of cells, whether from a spreadsheet, a pipe table or pasted lines."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.evidence import Evidence
from hexdesk.files.importers.common.headings import distinct_headings
from hexdesk.files.importers.common.terrain_matching import is_only_terrain
from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.columns import (
    GROUPING_ROLES,
    carried_down,
    guess_columns,
    restarting_rows,
    segments,
    with_bounds_joined,
)
from hexdesk.files.importers.tables.find_on_sheet import Block, blocks_on_sheet
from hexdesk.files.importers.tables.from_lines import Cells
from hexdesk.files.importers.tables.roll_ranges import NOT_ON_THIS_TABLE
from hexdesk.files.importers.tables.rows import WrittenRow, listed_rows, rolled_rows, weighted_rows
from hexdesk.files.importers.tables.table_draft import Reading, TableDraft, TableRole, check_table_count
from hexdesk.files.importers.tables.usage import Clues, names_a_setting

Labels = tuple[tuple[TableRole, str], ...]  # a group's terrain, region, time or name
_EACH_COLUMN = re.compile(r"(each|every|per) column|\broll (twice|separately)", re.IGNORECASE)
_LIKE_A_KEY = re.compile(r"\W*(\d{3,}|\d+[.,]\d+|[A-Za-z]\d+)\b")


def find_blocks(
    rows: Sequence[Sequence[str]], headings: Sequence[str], reading: Reading, introduction: str = ""
) -> list["TableBlock"]:
    """`headings` are those that the cells stand under, the innermost first and the file's name last."""
    blocks = blocks_on_sheet(rows)
    check_table_count(len(blocks))
    return [TableBlock(block, headings, reading, introduction) for block in blocks]


class TableBlock:
    """Cells under one header, with a role for each column."""

    def __init__(self, block: Block, headings: Sequence[str], reading: Reading, introduction: str) -> None:
        block = with_bounds_joined(block)
        self._reading, self._header, self._body = reading, block.header, block.body
        titles = [title for title in block.titles if not _is_instruction(title)]
        self._unused_titles = [title for title in block.titles if title not in titles]
        self._headings = [*reversed(titles), *headings]
        self._dice_text = " ".join([*reversed(block.titles), headings[0]])
        each_column = bool(_EACH_COLUMN.search(" ".join([introduction, *block.titles])))
        self._columns = guess_columns(block, reading.setting, each_column)
        self._names = distinct_headings(block.header)
        self._roles = [
            reading.chosen_roles.get(name) or column.role or "detail"
            for name, column in zip(self._names, self._columns, strict=True)
        ]
        self.ids: list[str] = []  # names by which rows may call its first table

    @property
    def has_rolls(self) -> bool:
        """Whether its rolls or weights show that it is a random table."""
        chosen = [each for each in self._columns if each.role in ("roll", "weight")]
        if not chosen:
            return False
        first, others = chosen[0], [each for each in self._columns if each not in chosen and each.filled]
        if first.role == "weight" or first.has_ranges or headers.is_roll(first.heading) or self._says_so:
            return True
        # Plain numbers might be any list's serial numbers.
        is_narrow = len(others) <= 2 * len(chosen) and not any(each.holds_rolls for each in others)
        return len(chosen) > 1 or (is_narrow and first.heading.casefold() != "id" and first.spans[0][0] <= 20)

    @property
    def is_about_encounters(self) -> bool:
        return bool(headers.ENCOUNTER_WORDS.search(" ".join([self._headings[0], *self._header])))

    @property
    def has_header(self) -> bool:
        return any(self._header)

    @property
    def is_list_of_encounters(self) -> bool:
        """Whether its columns are headed as a table's results are, with or without rolls."""
        by_setting = all(column.names_a_setting for column in self._columns)
        return by_setting or (self._columns[0].meaning == "encounter" and self.is_about_encounters)

    @property
    def evidence(self) -> Evidence:
        """A list without rolls is strong evidence only if it is nothing but a list, or says what it is."""
        if self.has_rolls:
            return Evidence.STRONG
        if len(self._body) < 2:
            return Evidence.WEAK if len(self._header) > 1 else Evidence.NONE
        if self._columns[0].mostly(_LIKE_A_KEY.match) and not self._columns[0].mostly(headers.dice_in):
            return Evidence.WEAK
        is_bare = len(self._header) == 1 or not (
            any(self._header) or any(c.holds_rolls for c in self._columns)
        )
        return Evidence.STRONG if is_bare or self.is_list_of_encounters or self._says_so else Evidence.WEAK

    @property
    def _says_so(self) -> bool:
        by_heading = any(column.meaning == "encounter" for column in self._columns)
        return by_heading or self.is_about_encounters or bool(headers.dice_in(self._dice_text))

    def drafts(self) -> list[TableDraft]:
        reading = self._reading
        for name, role, column in zip(self._names, self._roles, self._columns, strict=True):
            if column.filled and len(self._names) > 1:
                reading.roles.setdefault(name, role)
                if role == "ignore":
                    reading.warnings.append(f"The column “{name}” is left out.")
        if "result" not in self._roles:
            raise BadInput("one column must hold the results.")
        reading.warnings += [
            f"“{line[:80]}” is above the table, and is left out." for line in self._unused_titles
        ]
        drafts: list[TableDraft] = []
        parts = segments(self._roles)
        for part in parts:
            found = list(self._read_segment(part, len(parts) > 1))
            last = drafts[-1] if drafts and len(found) == 1 else None
            if last and found[0].rows[0].low > last.rows[-1].high:  # a long table, set in two halves
                last.rows += found[0].rows
                last.name = last.short_name
            else:
                drafts += found
        if drafts:
            drafts[0].ids += self.ids
        return drafts

    def _read_segment(self, part: range, has_neighbours: bool) -> Iterator[TableDraft]:
        """A table for each group of rows, each column of rolls or weights, and each column of results."""
        results = [x for x in part if self._roles[x] == "result"]
        rolls: list[int | None] = [x for x in part if self._roles[x] == "roll"]
        rolls = rolls or [x for x in part if self._roles[x] == "weight"] or [None]
        if len(rolls) > 1 and not any(self._header[x] for x in rolls if x is not None):
            self._reading.warnings.append(
                "The columns have no header, so give each table its name and terrain."
            )
        if len(results) > 1 and not all(self._columns[x].names_a_setting for x in results):
            names = ", ".join(self._names[x] for x in results)
            self._reading.warnings.append(f"Each of these columns is read as a table of its own: {names}.")
        groups = self._groups(rolls[0] if len(rolls) == 1 else None)
        check_table_count(len(groups) * len(rolls) * len(results))
        for labels, body in groups:
            for roll in rolls:
                for result in results:
                    own = [self._column_name(roll)] if roll is not None and len(rolls) > 1 else []
                    own += [self._header[result]] if len(results) > 1 or has_neighbours else []
                    draft = self._read_table(
                        labels, own, body, roll, result, self._details(part, result, results)
                    )
                    if draft.rows:
                        yield draft

    @cached_property
    def _has_terrain_columns(self) -> bool:
        return any(map(is_only_terrain, self._header))

    def _column_name(self, x: int) -> str:
        return self._header[x] or f"column {x + 1}"

    def _details(self, part: range, result: int, results: list[int]) -> list[int]:
        """A detail belongs to the result before it. If none lies between results, all are shared."""
        details = [x for x in part if self._roles[x] == "detail"]
        if not any(results[0] < x < results[-1] for x in details):
            return details
        return [x for x in details if max((each for each in results if each < x), default=result) == result]

    def _groups(self, roll: int | None) -> list[tuple[Labels, list[Cells]]]:
        """The rows of each table, by their labels or else by where the rolls start again."""
        is_rolled = "roll" in self._roles
        grouping = [x for x, role in enumerate(self._roles) if role in GROUPING_ROLES]
        if not grouping:
            cuts = (
                restarting_rows([row[roll] for row in self._body]) if is_rolled and roll is not None else []
            )
            if cuts:
                self._reading.warnings.append(
                    f"{self._headings[0]}: its rolls start again, so it is read as {len(cuts) + 1} tables."
                )
            return [((), self._body[a:b]) for a, b in pairwise([0, *cuts, len(self._body)])]
        columns = [self._labels(x) for x in grouping]
        groups: dict[Labels, list[Cells]] = {}
        spelling: dict[str, str] = {}
        for index, row in enumerate(self._body):
            choices: list[Labels] = [()]
            for x, labels in zip(grouping, columns, strict=True):
                # Without rolls, a row can be on several terrains' tables.
                parts = [labels[index]] if is_rolled else re.split(r" ?[,;/] ?", labels[index])
                parts = [spelling.setdefault(part.casefold(), part) for part in parts]
                check_table_count(len(choices) * len(parts))
                choices = [(*each, (self._roles[x], part)) for each in choices for part in parts]
            for each in dict.fromkeys(choices):
                groups.setdefault(each, []).append(row)
            check_table_count(len(groups))
        if not is_rolled:
            _share_general_rows(groups)
        return list(groups.items())

    def _labels(self, x: int) -> list[str]:
        """An empty label repeats the one above if the labels come in runs, and otherwise means "any"."""
        cells = [row[x] for row in self._body]
        filled = list(filter(None, cells))
        if cells[0] and ("roll" in self._roles or len(set(filled)) == len(filled) <= len(cells) / 2):
            return carried_down(cells)
        return [cell or "Any" for cell in cells]

    def _read_table(
        self,
        labels: Labels,
        own: list[str],
        body: list[Cells],
        roll: int | None,
        result: int,
        details: list[int],
    ) -> TableDraft:
        """`own` holds the headings that tell this table from the others in its rows."""
        title, heading = self._headings[0], self._header[result]
        marks = [*(self._label_text(role, label) for role, label in labels), *filter(None, own)]
        short_name = headers.table_name(title, heading)
        name = headers.table_name(title, ", ".join(marks), True) if marks else short_name
        dice_heading = " ".join([self._header[roll] if roll is not None else "", heading, self._dice_text])
        dice = headers.dice_in(dice_heading)
        entries = [
            WrittenRow("" if roll is None else row[roll], self._row_text(row, result, details, dice_heading))
            for row in body
        ]
        warnings = self._reading.warnings
        if roll is None:
            rows = listed_rows(entries, name, dice, warnings)
        elif self._roles[roll] == "weight":
            rows, dice = weighted_rows(entries, name, self._header[roll], warnings), ""
        else:
            wraps = self._roles.count("roll") == 1 and self._roles.count("result") == 1
            rows = rolled_rows(entries, name, dice, wraps, warnings)
        by_role = dict(labels)
        # Beside Forest and Swamp, Urban is meant as a terrain too.
        if own and not names_a_setting(own[0], self._reading.setting) and self._has_terrain_columns:
            by_role.setdefault("terrain", own[0])
        innermost = marks or [heading]
        clues = Clues(
            (*innermost, title, heading, *self._headings[1:]),
            by_role.get("terrain", ""),
            by_role.get("region", ""),
        )
        return TableDraft(name, rows, dice, clues, short_name=short_name)

    def _label_text(self, role: TableRole, label: str) -> str:
        """A label such as 3 means nothing without its heading."""
        return f"{self._header[self._roles.index(role)]} {label}".strip() if label.isdecimal() else label

    def _row_text(self, row: Cells, result: int, details: list[int], dice_heading: str) -> str:
        text = row[result]
        if not text and self._roles.count("result") > 1:
            return ""
        filled = [x for x in details if not NOT_ON_THIS_TABLE.fullmatch(row[x])]
        # Commas that were not put in quotation marks leave cells beyond the last heading.
        is_ragged = any(self._header) or any(
            len(column.filled) < len(self._body) for column in self._columns[result:]
        )
        overflow = [x for x in filled if is_ragged and x > result and not any(self._header[result + 1 :])]
        text = ", ".join(filter(None, [text, *(row[x] for x in overflow)]))
        return headers.row_text(
            text, [(self._header[x], row[x]) for x in filled if x not in overflow], dice_heading
        )


def _is_instruction(line: str) -> bool:
    """Whether a line above a table is a sentence about it rather than its title."""
    return (
        len(line) > 80 or line.endswith(".") or bool(re.match(r"roll\b|by |use |check ", line, re.IGNORECASE))
    )


def _share_general_rows(groups: dict[Labels, list[Cells]]) -> None:
    """Only the closest table is rolled on, so a row for "any" terrain joins the narrower tables too."""

    def is_any(label: str) -> bool:
        return label.casefold() in ("any", "all", "anywhere", "both", "either", "-", "—")

    own_rows = {labels: list(rows) for labels, rows in groups.items()}
    for wide, rows in own_rows.items():
        if not any(is_any(label) for _, label in wide):
            continue
        for narrow in groups:
            if narrow != wide and all(a == b or is_any(a[1]) for a, b in zip(wide, narrow, strict=True)):
                groups[narrow] += rows
