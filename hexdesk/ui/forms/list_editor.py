"""A list of records beside the form of the one that is selected."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from hexdesk.model.record import Record
from hexdesk.model.unique_names import numbered
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.form import RecordForm
from hexdesk.ui.forms.typed_text import record_lines
from hexdesk.ui.widgets import (
    EmptyState,
    button,
    clear_layout,
    column,
    escape_mnemonics,
    menu_button,
    panel,
    row,
    scroll_area,
)

Maker = Callable[[], Record]


class ListEditor(QWidget):
    """A list of named records with Add and Remove buttons, beside the form of the selected one.

    `adders` maps each Add button's text to a function that makes a new record, or to a menu of them.
    `without` gives the fields to leave out of a record's form. `empty` is the hint for an empty list.
    """

    changed = Signal()  # a record was added, edited or removed

    def __init__(
        self,
        title: str,
        records: Sequence[Record],
        session: Session,
        adders: Mapping[str, Maker | Mapping[str, Maker]],
        without: Callable[[Any], Collection[str]] = lambda record: (),
        removable: Callable[[Any], bool] = lambda record: True,
        empty: str = "Add one with the buttons on the left.",
        icon_for: Callable[[Any], QIcon] = lambda record: QIcon(),
        more_buttons: Sequence[QWidget] = (),
    ) -> None:
        super().__init__()
        self.records: list[Any] = list(records)
        self.originals: list[Any] = list(records)  # each record before editing; None for a new one
        self._session, self._without, self._removable = session, without, removable
        self._empty_texts = f"No {title.lower()} yet", empty
        self._icon_for = icon_for
        self._list = QListWidget()
        self._list.setProperty("role", "roomy")
        self._list.ensurePolished()  # or its rows are measured without their padding
        self._list.setAccessibleName(title)
        self._list.setFixedWidth(170)
        for record in self.records:
            QListWidgetItem(icon_for(record), record.name, self._list)
        self._remove_button = button("Remove", self._remove_current)
        self._page = column()
        self._form: RecordForm | None = None
        buttons = (self._add_button(text, make) for text, make in adders.items())
        side = column(self._list, *buttons, *more_buttons, self._remove_button)
        layout = row(side, scroll_area(panel(self._page, margin=4)))
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self._list.currentRowChanged.connect(self._show_current)
        self._list.setCurrentRow(0)
        self._show_current()

    def _add_button(self, text: str, make: Maker | Mapping[str, Maker]) -> QWidget:
        if callable(make):
            return button(text, partial(self._add_new, make))
        menu = QMenu(self)
        for name, each in make.items():
            menu.addAction(escape_mnemonics(name), partial(self._add_new, each))
        return menu_button(text, menu, "")

    def _show_current(self) -> None:
        clear_layout(self._page)
        index = self._list.currentRow()
        record = self.records[index] if 0 <= index < len(self.records) else None
        self._remove_button.setEnabled(record is not None and self._removable(record))
        if record is None:
            self._page.addWidget(EmptyState("playlist-plus", *self._empty_texts))
        else:
            self._form = RecordForm(record, self._session, without=self._without(record))
            self._form.edited.connect(self._on_edited)
            self._page.addWidget(self._form)
            self._page.addStretch()
            self._form.show()

    def _on_edited(self, record: Any) -> None:
        index = self._list.currentRow()
        old, self.records[index] = self.records[index], record
        self._list.item(index).setText(record.name)
        self._list.item(index).setIcon(self._icon_for(record))
        if self._without(old) != self._without(record):
            self._show_current()
        self.changed.emit()

    def _add_new(self, make: Maker) -> None:
        self.add(make())

    def add(self, record: Any) -> None:
        self.records.append(record)
        self.originals.append(None)
        QListWidgetItem(self._icon_for(record), record.name, self._list)
        self._list.setCurrentRow(len(self.records) - 1)
        if self._form:
            self._form.focus("name")
        self.changed.emit()

    def put(self, index: int, record: Any) -> None:
        """Replaces a record, and shows it."""
        self._list.setCurrentRow(index)
        self._on_edited(record)
        self._show_current()

    def _remove_current(self) -> None:
        index = self._list.currentRow()
        del self.records[index], self.originals[index]
        self._list.takeItem(index)
        self._show_current()
        self.changed.emit()

    def typed_lines(self) -> list[str]:
        return [line for record in self.records for line in ("", *record_lines(record))]

    def unused_name(self, stem: str) -> str:
        return next(name for name in numbered(stem) if all(record.name != name for record in self.records))

    def renamed(self) -> dict[str, str]:
        """The new name for each old one that has been changed."""
        pairs = zip(self.originals, self.records, strict=True)
        return {old.name: new.name for old, new in pairs if old and old.name != new.name}
