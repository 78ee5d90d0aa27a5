"""A rulebook's tables as grids, with a row for each terrain, weather, transport or region; and back."""

from fractions import Fraction

from msgspec.structs import replace

from hexdesk.editing.rulebook_draft.paths import Path, value_at
from hexdesk.model.rulebook_data import Column, NumbersRow, NumbersTable, RulebookData
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS
from hexdesk.model.weather import WEATHERS

# The rows that a grid has even if the table gives them no numbers.
FIXED_ROWS: dict[str, tuple[str, ...]] = {
    "terrain": tuple(id for id in STOCK_TERRAINS if id != BLANK),
    "weather": tuple(WEATHERS),
}


def usual_number(data: RulebookData, row: Path, column_at: Path) -> Fraction | None:
    """What an empty cell stands for: the number of the terrain that its own is like, or else the default."""
    column: Column = value_at(data, column_at)
    terrain = STOCK_TERRAINS.get(value_at(data, row).ids[0]) if row[0] == "terrain" else None
    if terrain and terrain.like:
        like = data.terrain.rows[FIXED_ROWS["terrain"].index(terrain.like)]
        return like.numbers.get(column.id, column.default)
    return column.default


def as_grid(name: str, table: NumbersTable) -> NumbersTable:
    rows: dict[tuple[str, str | None], NumbersRow] = {
        (id, None): NumbersRow(ids=(id,)) for id in FIXED_ROWS.get(name, ())
    }
    for row in table.rows:
        for id in row.ids:
            key = id.casefold(), row.kind if name == "transport" else None
            earlier = rows[key].numbers if key in rows else {}
            rows[key] = replace(row, ids=(id,), numbers=earlier | row.numbers)
    return replace(table, rows=tuple(rows.values()))


def from_grid(name: str, grid: NumbersTable, original: NumbersTable) -> NumbersTable:
    """Joins the rows that are alike. Rows that have not been changed are the `original`'s, as written."""
    if grid.rows == as_grid(name, original).rows:
        return replace(grid, rows=original.rows)
    rows: list[NumbersRow] = []
    for row in grid.rows:
        if not row.numbers and row.ids[0] in FIXED_ROWS.get(name, ()):
            continue
        alike = next((i for i, other in enumerate(rows) if replace(other, ids=row.ids) == row), None)
        if alike is None:
            rows.append(row)
        else:
            rows[alike] = replace(row, ids=rows[alike].ids + row.ids)
    return replace(grid, rows=tuple(rows))
