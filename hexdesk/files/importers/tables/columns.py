"""Works out what each column of a random table holds, from its heading and its cells."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import mean

from hexdesk.files.importers.common.dates import is_date
from hexdesk.files.importers.common.headings import Meaning, meaning_of
from hexdesk.files.importers.common.terrain_matching import is_only_terrain
from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.find_on_sheet import Block
from hexdesk.files.importers.tables.roll_ranges import NOT_ON_THIS_TABLE, read_rolls, run_on
from hexdesk.files.importers.tables.table_draft import TableRole
from hexdesk.files.importers.tables.usage import Setting, names_a_setting
from hexdesk.files.importers.tables.weights import read_weight
from hexdesk.rules.dice import notation

GROUPING_ROLES: tuple[TableRole, ...] = ("terrain", "region", "time", "table")
_GROUPINGS: dict[Meaning | None, TableRole] = {
    "terrain": "terrain",
    "region": "region",
    "time": "time",
    "group": "table",
}
_NEVER_ROLLS = ("quantity", "amount", "detail", "author", "group", "hex", "column", "row")
_BOUNDS = (("low", "high"), ("min", "max"), ("from", "to"), ("start", "end"), ("von", "bis"))
_SAMPLE_ROWS = 1000


class Column:
    """One column's heading, and what its cells look like."""

    def __init__(self, heading: str, cells: list[str], setting: Setting) -> None:
        self.heading, self.meaning, self.cells = heading, meaning_of(heading), cells
        self.filled = [cell for cell in cells if not NOT_ON_THIS_TABLE.fullmatch(cell)]
        self.spans = [span for cell in self.filled for span in read_rolls(cell)]
        self.holds_rolls = self.mostly(lambda cell: read_rolls(cell) or is_date(cell))
        self.holds_weights = self.mostly(lambda cell: read_weight(cell) is not None)
        self.has_ranges = any(low != high for low, high in self.spans) or any(map(is_date, self.filled))
        self.names_a_setting = not self.meaning and names_a_setting(heading, setting)
        self.role: TableRole | None = None if self.filled else "ignore"

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(map(bool, map(test, self.filled))) > len(self.filled)

    @property
    def runs_on(self) -> bool:
        if not self.holds_rolls or self.meaning in _NEVER_ROLLS:
            return False
        return run_on(self.spans) or (self.has_ranges and (len(self.spans) < 3 or self.names_a_setting))

    @property
    def rises_to_100(self) -> bool:
        """Whether it gives only the top of each row's range on a d100."""
        tops = [high or 100 for _, high in self.spans]
        return len(tops) > 2 and tops[-1] == 100 and all(a < b for a, b in pairwise(tops))


def with_bounds_joined(block: Block) -> Block:
    """Merges a pair of columns such as Min and Max, or 1 and 3 before 4 and 6, into one of ranges."""
    for x, pair in enumerate(pairwise(block.header)):
        first_words = tuple(_bound_word(heading) for heading in pair)
        cells = [row[x : x + 2] for row in block.body]
        is_numbers = len(cells) > 1 and all(
            cell.isdecimal() and len(cell) < 7 for each in cells for cell in each
        )
        tiles = (
            is_numbers
            and all(int(a[0]) <= int(a[1]) == int(b[0]) - 1 for a, b in pairwise(cells))
            and any(a != b for a, b in cells)
        )
        is_amount = any(headers.is_roll(heading) for heading in block.header if heading not in pair)
        if tiles or (first_words in _BOUNDS and not is_amount):
            header, heading = list(block.header), pair[0] if headers.is_roll(pair[0]) else "Roll"
            header[x : x + 2] = [heading]
            if tiles and pair[1] and not header[-1]:  # "1,2,Frogs" without its quotation marks
                header = [*block.header[:-1]]
            body = [[*row[:x], "-".join(filter(None, row[x : x + 2])), *row[x + 2 :]] for row in block.body]
            return Block(block.titles, header, body)
    return block


def _bound_word(heading: str) -> str:
    words = heading.casefold().replace("_", " ").split()
    return next((word for word in words if any(word in pair for pair in _BOUNDS)), "")


def guess_columns(block: Block, setting: Setting, each_column_rolled: bool) -> list[Column]:
    """The columns, each with a role. `each_column_rolled` is for a table whose text says so."""
    sample = block.body[:_SAMPLE_ROWS]
    columns = [Column(heading, [row[x] for row in sample], setting) for x, heading in enumerate(block.header)]
    free = [column for column in columns if not column.role]
    if len(free) > 1:
        _find_rolls_or_weights(free)
        _find_groupings(columns)
    for segment in segments([column.role for column in columns]):
        _find_results([columns[x] for x in segment if not columns[x].role], each_column_rolled)
    for column in columns:
        column.role = column.role or "detail"
    return columns


def segments(roles: Sequence[TableRole | None]) -> list[range]:
    """The columns of each table that has rolls of its own beside the others. Usually there is one."""
    starts = [x for x, role in enumerate(roles) if role == "roll"]
    parts = [range(a, b) for a, b in pairwise([*starts, len(roles)])]
    has_text = [any(roles[x] in (None, "result") for x in part) for part in parts]
    before = roles[: starts[0]] if starts else []
    is_side_by_side = len(parts) > 1 and all(has_text) and None not in before and "result" not in before
    return parts if is_side_by_side else [range(len(roles))]


def _find_rolls_or_weights(columns: list[Column]) -> None:
    if not (best := next(((role, found) for role, found in _candidates(columns) if found), None)):
        return
    role, found = best
    for column in found[: len(columns) - 1]:  # one column must be left for the results
        column.role = role
    for column in columns:
        if not column.role and column.meaning == "index" and column.runs_on and len(column.spans) > 2:
            column.role = "ignore"  # the rows' own numbers


def _candidates(columns: list[Column]) -> Iterator[tuple[TableRole, list[Column]]]:
    """The columns that each kind of evidence points to, from the strongest kind down."""
    headed = [each for each in columns if (each.spans or each.holds_rolls) and headers.is_roll(each.heading)]
    yield "roll", [each for each in headed if each is headed[0] or each.runs_on or len(each.spans) == 1]

    chances = [each for each in columns if each.meaning == "weight"]
    ranged = [each for each in chances if each.runs_on and each.has_ranges]
    yield "roll", ranged or [each for each in chances if each.holds_rolls and each.rises_to_100]
    yield "weight", [each for each in chances if each.holds_weights]

    # A matrix has a column of rolls, or of weights, for each terrain.
    running = [each for each in columns if each.runs_on and each not in chances]
    is_matrix = sum(each.has_ranges or each.names_a_setting for each in running) > 1
    yield "roll", [each for each in running if each.has_ranges or (is_matrix and each.meaning != "index")]
    numbers = [each for each in columns if each.holds_weights and not each.meaning]
    if any(each.names_a_setting and not each.runs_on for each in numbers):
        yield "weight", numbers

    # Plain numbers count if they run on; in a second column, from where the first ended.
    yield "roll", [each for each in running if each is running[0] or each.spans[0] > running[0].spans[-1]]
    yield "weight", [each for each in numbers if each.mostly(lambda cell: "%" in cell)][:1]
    first = columns[0]
    if first.holds_rolls and first.meaning in (None, "index") and (first.has_ranges or first.rises_to_100):
        yield "roll", [first]


def _find_groupings(columns: list[Column]) -> None:
    """Finds the columns that say which table each row belongs to. With rolls, those must start again."""
    rolls = [column for column in columns if column.role == "roll"]
    restarts = restarting_rows(rolls[0].cells) if len(rolls) == 1 else []
    lows = [low for column in rolls[:1] for low, _ in column.spans]
    if rolls and len(set(lows)) == len(lows):
        return
    for column in columns:
        if column.role or sum(not each.role for each in columns) == 1:
            continue
        labels = carried_down(column.cells)
        changes = {index for index in range(1, len(labels)) if labels[index] != labels[index - 1]}
        is_headed_list = column.names_a_setting or (
            not rolls and column.meaning == "time" and column.holds_rolls
        )
        if column.meaning in _GROUPINGS and not is_headed_list:
            column.role = _GROUPINGS[column.meaning]
        elif changes and changes <= set(restarts) and len(labels) >= 2 * (len(restarts) + 1):
            column.role = "terrain" if column.mostly(is_only_terrain) else "table"
        elif not column.meaning and column.mostly(is_only_terrain) and len(set(labels)) < len(labels):
            column.role = "terrain"


def restarting_rows(cells: Sequence[str]) -> list[int]:
    """The rows at which a column of rolls starts again from the bottom."""
    rolled = [(index, spans) for index, cell in enumerate(cells) if (spans := read_rolls(cell))]
    return [
        index
        for (_, before), (index, after) in pairwise(rolled)
        if 0 < after[0][0] <= max(2, rolled[0][1][0][0]) and after[0][0] < before[-1][1] - (after[0][0] == 2)
    ]


def carried_down(cells: Sequence[str]) -> list[str]:
    """A label is often written only in its group's first row."""
    labels: list[str] = []
    for cell in cells:
        labels.append(cell or (labels[-1] if labels else ""))
    return labels


def _find_results(columns: list[Column], each_column_rolled: bool) -> None:
    """Gives a table to each column that stands alone. The others are details of the first."""
    if not columns:
        return
    words = [
        each for each in columns if not (each.holds_rolls or each.mostly(notation.is_formula))
    ] or columns
    by_setting = [each for each in words if each.names_a_setting]
    ranks: dict[Meaning | None, int] = {"encounter": 0, "name": 1, "result": 1, None: 2}
    lead = by_setting[0] if by_setting else min(words, key=lambda each: ranks.get(each.meaning, 3))
    lead.role = "result"
    is_named_freely = not lead.meaning and (
        bool(by_setting) or not headers.ENCOUNTER_WORDS.search(lead.heading)
    )
    for column in words:
        if not column.heading or not lead.heading:
            continue
        is_twin = (
            headers.without_dice(column.heading).casefold() == headers.without_dice(lead.heading).casefold()
        )
        is_peer = is_named_freely and not column.meaning and (len(by_setting) > 1 or _are_alike(lead, column))
        if each_column_rolled or is_twin or is_peer or (len(by_setting) > 1 and column.names_a_setting):
            column.role = "result"


def _are_alike(first: Column, second: Column) -> bool:
    """Whether the second could be a table by itself: as full as the first, as varied and about as wordy."""
    lengths = sorted(mean(map(len, column.filled)) for column in (first, second))
    is_varied = len(set(second.filled)) >= 0.8 * len(set(first.filled))
    return is_varied and lengths[1] <= 3 * lengths[0]
