"""The grid of a table: its numbers by terrain, weather, transport or region, and its columns."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLineEdit, QWidget

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.labels import part_title, split_title
from hexdesk.editing.rulebook_draft.paths import Path
from hexdesk.editing.rulebook_draft.tables import FIXED_ROWS, usual_number
from hexdesk.model.rulebook_data import Column, NumbersRow
from hexdesk.ui.features.campaign.rulebook_editor.fields import NUMBER_WIDTH, Fields, read_number
from hexdesk.ui.features.campaign.rulebook_editor.pickers import offer_texts
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.forms.controls import number_text
from hexdesk.ui.widgets import STRETCH, LayoutPart, column, label, panel, row, set_text_or_hide

_KINDS = {None: "Not offered", "mount": "A mount", "vehicle": "A vehicle", "ship": "A ship"}
_WATERS = {"stream": "streams", "river": "rivers", "lake": "lakes", "sea": "the sea"}
_WIDEST = 130  # of a column
_USUAL_ROOM, _ROOM = 570, {"transport": 300}  # for all the columns


def table_grid(fields: Fields, table: str) -> QBoxLayout:
    rows, columns = (table, "rows"), (table, "columns")
    count = len(fields.draft[columns])
    grid = QGridLayout()
    grid.setVerticalSpacing(1)
    for x in range(count):
        heading = _heading(fields, (*columns, x))
        heading.setFixedWidth(max(NUMBER_WIDTH + 10, min(_WIDEST, _ROOM.get(table, _USUAL_ROOM) // count)))
        grid.addWidget(heading, 0, x + 1, Qt.AlignmentFlag.AlignBottom)
    for x, text in enumerate(("On the party sheet", "Sails on") if table == "transport" else (), count + 1):
        grid.addWidget(label(text, "strong", wrap=True), 0, x, Qt.AlignmentFlag.AlignBottom)
    for y in range(len(fields.draft[rows]) if count or table not in FIXED_ROWS else 0):
        for x, widget in enumerate(_row_controls(fields, table, y)):
            grid.addWidget(widget, 2 * y + 1, x)
        grid.addWidget(fields.problem_label((*rows, y)), 2 * y + 2, 0, 1, -1)
    grid.setColumnStretch(grid.columnCount(), 1)
    layout = column(fields.problem_label((table,)), grid)
    if table not in FIXED_ROWS:
        layout.addLayout(row(fields.add_button(f"Add a {table}", rows, NumbersRow(ids=("",))), STRETCH))
    layout.addWidget(label("Columns", "heading"))
    layout.addWidget(label("A column counts once a value, a rule or an action uses it.", "quiet", wrap=True))
    for each in fields.rows(columns, partial(_column_controls, fields)):
        layout.addLayout(each)
    new = Column(id="", title="New column", default=Fraction(1))
    layout.addLayout(row(fields.add_button("Add a column", columns, new), STRETCH))
    return layout


def _title(fields: Fields, path: Path) -> tuple[str, str]:
    return split_title(part_title(fields.draft.data, path))


def _heading(fields: Fields, path: Path) -> QWidget:
    explanation = label(role="quiet", wrap=True)
    heading = panel(column(fields.live_label(lambda: _title(fields, path)[0], "strong", True), explanation))
    fields.follow(lambda: set_text_or_hide(explanation, _title(fields, path)[1]))
    return heading


def _column_controls(fields: Fields, at: Path) -> list[LayoutPart]:
    title = fields.text((*at, "title"), "Column’s title")
    return [title, label("where empty"), fields.number((*at, "default"), "Column’s default")]


def _row_controls(fields: Fields, table: str, index: int) -> list[QWidget]:
    at = table, "rows", index
    entry, count = fields.draft[at], len(fields.draft[table, "columns"])
    is_fixed = index < len(FIXED_ROWS.get(table, ()))
    name = display_name(entry.ids[0])

    def with_name(text: str) -> RulebookDraft:
        return fields.draft.with_value((*at, "ids"), (text.strip(),))

    widgets: list[QWidget] = [
        label(name) if is_fixed else fields.line((*at, "ids"), "Name", entry.ids[0], with_name, 110)
    ]
    widgets += [_cell(fields, at, (table, "columns", x), name) for x in range(count)]
    if table == "region" and isinstance(widgets[0], QLineEdit):
        regions = {region.name for hex_map in fields.campaign.maps for region in hex_map.regions}
        offer_texts(widgets[0], sorted(regions - {""})).setFixedWidth(200)
    if table == "transport":
        kind = *at, "kind"
        widgets.append(fields.drop_down(kind, "On the party sheet", _KINDS))
        widgets.append(waters := fields.words((*at, "waters"), "Waters", _WATERS))
        fields.follow(lambda: waters.setEnabled(fields.draft[kind] == "ship"))
    return widgets if is_fixed else [*widgets, fields.row_menu((table, "rows"), index)]


def _cell(fields: Fields, at: Path, column_at: Path, name: str) -> QLineEdit:
    path = *at, "numbers", fields.draft[column_at].id

    def edit(text: str) -> RulebookDraft:
        return fields.draft.with_value(path, read_number(text) if text.strip() else None)

    title = f"{name}: {_title(fields, column_at)[0]}"
    cell = fields.line(path, title, number_text(fields.draft[path]), edit, NUMBER_WIDTH)
    fields.follow(
        lambda: cell.setPlaceholderText(number_text(usual_number(fields.draft.data, at, column_at)))
    )
    return cell
