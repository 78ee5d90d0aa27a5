"""Read-only tables, such as a rulebook's pace table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from hexdesk.rules.core.rulebook import ReferenceTable
from hexdesk.ui.forms.dialog import Dialog


def table_widget(
    header: list[str], rows: list[list[str]], row_titles: list[str] | None = None
) -> QTableWidget:
    """A read-only table of centred texts."""
    table = QTableWidget(len(rows), len(header))
    table.setHorizontalHeaderLabels(header)
    table.setVerticalHeaderLabels(row_titles or [])
    table.verticalHeader().setVisible(row_titles is not None)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setAlternatingRowColors(True)
    for y, cells in enumerate(rows):
        for x, cell in enumerate(cells):
            item = QTableWidgetItem(cell)
            table.setItem(y, x, item)
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    table.horizontalHeader().setMinimumSectionSize(table.fontMetrics().horizontalAdvance("0000 hours") + 12)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return table


def show_reference(parent: QWidget, reference: ReferenceTable) -> None:
    table = table_widget(
        [title.replace(" in ", "\nin ").replace(" for ", "\nfor ") for title in reference.header],
        reference.rows,
    )
    table.setAccessibleName(reference.title)
    table.horizontalHeader().setMinimumSectionSize(-1)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    widest = max(table.fontMetrics().horizontalAdvance(row[0]) for row in reference.rows)
    column_width = max(76, widest + 30)
    dialog = Dialog(parent, reference.title, table)
    dialog.resize(max(380, column_width * len(reference.header)), 560)
    dialog.show()
