"""A form for any record."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from msgspec import inspect
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from hexdesk.model.fields import Field, fields
from hexdesk.model.record import Record, with_section
from hexdesk.rules.rulebook import Rulebook
from hexdesk.ui.forms.controls import control
from hexdesk.ui.forms.note_edit import NoteEdit
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import label, tooltip


class RecordForm(QWidget):
    """A control for each titled field, and then for those of the rulebook's section.

    `only` and `without` pick fields by name, in the section too. Each control's object name is its field's.
    """

    edited = Signal(object, str)  # the new record, and which field the GM changed

    def __init__(
        self,
        record: Record,
        session: Session,
        only: Collection[str] | None = None,
        without: Collection[str] = (),
        book: Rulebook | None = None,
    ) -> None:
        super().__init__()
        self.record: Any = record
        self._session = session
        self._wanted: Callable[[str], bool] = lambda name: (
            (only is None or name in only) and name not in without
        )
        self._shows: list[Callable[[], None]] = []
        self._controls: dict[str, QWidget] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(5)
        self._rows.setHorizontalSpacing(10)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._add_fields(type(record), lambda: self.record, self._report, top=True)
        book = book or session.book
        if type(record) in book.sections:
            own_rows = self._rows.rowCount()
            self._add_fields(
                book.sections[type(record)],
                lambda: book.section(self.record),
                lambda section, name: self._report(with_section(self.record, book.id, section), name),
                top=True,
            )
            if only is None and 0 < own_rows < self._rows.rowCount():
                self._rows.insertRow(own_rows, label(book.name, "heading"))
        self.show_record(record)

    def show_record(self, record: Record) -> None:
        """Shows another record of the same type, leaving alone the controls that already agree."""
        self.record = record
        for show in self._shows:
            show()

    def focus(self, name: str) -> None:
        """Where the form has no such field, its first takes the keyboard."""
        widget = self._controls.get(name) or next(iter(self._controls.values()))
        widget.setFocus()
        if isinstance(widget, QPlainTextEdit):  # one key must not replace a long note
            widget.moveCursor(QTextCursor.MoveOperation.End)
        elif isinstance(widget, QLineEdit | QSpinBox):
            widget.selectAll()

    def _report(self, record: Record, name: str) -> None:
        if record != self.record:
            self.show_record(record)
            self.edited.emit(record, name)

    def _add_fields(
        self, kind: type[Record], get: Callable[[], Any], put: Callable[[Any, str], None], top: bool = False
    ) -> list[QWidget]:
        def change(field: Field, value: Any, inner: str = "") -> None:
            put(replace(get(), **{field.name: value}), inner or field.name)

        def read(field: Field) -> Any:
            return getattr(get(), field.name)

        added: list[QWidget] = []
        for field in sorted(fields(kind), key=lambda field: field.name != "name"):
            if field.title and (not top or self._wanted(field.name)):
                add = self._add_group if isinstance(field.type, inspect.StructType) else self._add_control
                added += add(field, partial(read, field), partial(change, field))
        return added

    def _add_control(self, field: Field, get: Callable[[], Any], put: Callable[..., None]) -> list[QWidget]:
        widget, show = control(field, self._session, put)
        widget.setObjectName(field.name)
        widget.setAccessibleName(field.title)
        widget.setToolTip(tooltip(field.description))
        self._controls.setdefault(field.name, widget)
        self._shows.append(lambda: show(get()))
        if isinstance(widget, NoteEdit):
            widget.subject = lambda: self.record
        if isinstance(widget, QCheckBox):
            self._rows.addRow(widget)
            return [widget]
        title = label(field.title)
        title.setBuddy(widget)
        title.setToolTip(widget.toolTip())
        if field.hints.get("form") == "text":
            title.setContentsMargins(0, 4, 0, 0)
            self._rows.addRow(title)
            self._rows.addRow(widget)
            return [title, widget]
        self._rows.addRow(title, widget)
        return [widget]

    def _add_group(self, field: Field, get: Callable[[], Any], put: Callable[..., None]) -> list[QWidget]:
        assert isinstance(field.type, inspect.StructType) and issubclass(field.type.cls, Record)
        kind = field.type.cls
        head = QCheckBox(field.title) if field.optional else label(field.title, "heading")
        head.setObjectName(field.name)
        self._rows.addRow(head)
        inner = self._add_fields(kind, lambda: get() or kind(), put)
        if isinstance(head, QCheckBox):
            head.clicked.connect(lambda: put(kind() if head.isChecked() else None))

            def show() -> None:
                head.setChecked(get() is not None)
                for widget in inner:
                    self._rows.setRowVisible(widget, get() is not None)

            self._shows.append(show)
        return [head, *inner]
