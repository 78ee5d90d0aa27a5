"""A form built from the annotations of any record."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec import inspect
from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from hexdesk.model.features import Site
from hexdesk.model.fields import RecordField, record_fields
from hexdesk.model.party import Transport
from hexdesk.model.record import Record, with_section
from hexdesk.model.terrain import Terrain
from hexdesk.numbers import write_fraction
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.choice_lists import choice_list
from hexdesk.ui.forms.controls import make_control
from hexdesk.ui.forms.note_edit import NoteEdit
from hexdesk.ui.forms.site_pictures import SitePictureRows
from hexdesk.ui.widgets import label, plain_tooltip


class RecordForm(QWidget):
    """A form with a control for each titled field of a record, and then of its rulebook's section.

    `only` and `without` pick fields by name, in the section too. A control's object name is its field's name.
    """

    edited = Signal(object, str)  # the new record, and which field the GM changed

    def __init__(
        self,
        record: Record,
        session: Session,
        only: Collection[str] | None = None,
        without: Collection[str] = (),
        rulebook: Rulebook | None = None,
    ) -> None:
        super().__init__()
        self.record: Any = record
        self._session = session
        self._only, self._without = only, without
        self._refreshers: list[Callable[[], None]] = []
        self._controls: dict[str, QWidget] = {}
        self._titles: dict[QWidget, QLabel] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(5)
        self._rows.setHorizontalSpacing(10)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        rulebook = rulebook or session.rulebook
        section_type = rulebook.sections.get(type(record))
        # A field of the section, such as a member's level, stands for the record's own of that name.
        shadowed = section_type.__struct_fields__ if section_type else ()
        self._add_fields(
            type(record), lambda: self.record, self._on_changed, top_level=True, skipped=shadowed
        )
        if isinstance(record, Site) and only is None:
            self._add_site_pictures()
        if section_type:
            own_rows = self._rows.rowCount()
            self._add_fields(
                section_type,
                lambda: rulebook.section(self.record),
                lambda section, name: self._on_changed(with_section(self.record, rulebook.id, section), name),
                top_level=True,
            )
            if rulebook.usual_numbers and isinstance(record, Terrain | Transport):
                self._refreshers.append(partial(self._show_usual_numbers, rulebook.usual_numbers))
            if only is None and 0 < own_rows < self._rows.rowCount():
                self._rows.insertRow(own_rows, label(rulebook.name, "heading"))
        self.show_record(record)

    def show_record(self, record: Record) -> None:
        """Shows another record of the same type, leaving alone the controls that already agree."""
        self.record = record
        for refresh in self._refreshers:
            refresh()

    def set_title(self, name: str, title: str) -> None:
        """Gives a field another label than its own."""
        control = self._controls[name]
        control.setAccessibleName(title)
        self._titles[control].setText(title)

    def focus(self, name: str) -> None:
        """Focuses the field called `name`, or the first field if there is no such one."""
        widget = self._controls.get(name) or next(iter(self._controls.values()))
        widget.setFocus()
        if isinstance(widget, QPlainTextEdit):  # one key must not replace a long note
            widget.moveCursor(QTextCursor.MoveOperation.End)
        elif isinstance(widget, QLineEdit | QSpinBox):
            widget.selectAll()

    def _is_included(self, name: str) -> bool:
        return (self._only is None or name in self._only) and name not in self._without

    def _on_changed(self, record: Record, name: str) -> None:
        if record != self.record:
            self.show_record(record)
            self.edited.emit(record, name)

    def _show_usual_numbers(self, usual_numbers: Callable[[Record], Mapping[str, Fraction]]) -> None:
        """An empty field shows, in grey, the rulebook's number that it stands for."""
        for name, number in usual_numbers(self.record).items():
            if isinstance(field := self._controls.get(name), QLineEdit):
                field.setPlaceholderText(str(write_fraction(number)))

    def _add_site_pictures(self) -> None:
        """Adds the rows for a site's two pictures, which depend on each other, under its symbol."""
        position = list(self._controls).index("image") + 1
        rows = SitePictureRows(self._rows, position, self._session, self._on_changed)
        self._refreshers.append(lambda: rows.show_site(self.record))

    def _add_fields(
        self,
        record_type: type[Record],
        get_value: Callable[[], Any],
        set_value: Callable[[Any, str], None],
        top_level: bool = False,
        skipped: Collection[str] = (),
    ) -> list[QWidget]:
        """Adds rows for a record's fields, and returns their widgets. Only top-level fields are filtered."""

        def change(field: RecordField, value: Any, inner_name: str = "") -> None:
            set_value(replace(get_value(), **{field.name: value}), inner_name or field.name)

        def read(field: RecordField) -> Any:
            return getattr(get_value(), field.name)

        added: list[QWidget] = []
        for field in sorted(record_fields(record_type), key=lambda field: field.name != "name"):
            if field.title and field.name not in skipped and (not top_level or self._is_included(field.name)):
                add = self._add_group if isinstance(field.type, inspect.StructType) else self._add_control
                added += add(field, partial(read, field), partial(change, field))
        return added

    def _add_control(
        self, field: RecordField, get_value: Callable[[], Any], set_value: Callable[..., None]
    ) -> list[QWidget]:
        widget, show = make_control(field, self._session, set_value)
        widget.setObjectName(field.name)
        widget.setAccessibleName(field.title)
        widget.setToolTip(plain_tooltip(field.description))
        self._controls.setdefault(field.name, widget)
        self._refreshers.append(lambda: show(get_value()))
        if isinstance(widget, NoteEdit):
            widget.subject = lambda: self.record
        if isinstance(widget, QCheckBox):
            self._rows.addRow(widget)
            return [widget]
        title = self._titles[widget] = label(field.title)
        title.setBuddy(widget)
        title.setToolTip(widget.toolTip())
        if field.hints.get("form") == "text":
            title.setContentsMargins(0, 4, 0, 0)
            self._rows.addRow(title)
            self._rows.addRow(widget)
            return [title, widget]
        self._rows.addRow(title, widget)
        if field.hints.get("choices") == "factions":  # a campaign with none has no use for the row
            self._refreshers.append(
                lambda: self._rows.setRowVisible(widget, len(choice_list("factions", self._session)) > 1)
            )
        return [widget]

    def _add_group(
        self, field: RecordField, get_value: Callable[[], Any], set_value: Callable[..., None]
    ) -> list[QWidget]:
        """Adds a nested record's fields under a heading, which is a check box if the record is optional."""
        assert isinstance(field.type, inspect.StructType) and issubclass(field.type.cls, Record)
        record_type = field.type.cls
        heading = QCheckBox(field.title) if field.optional else label(field.title, "heading")
        heading.setObjectName(field.name)
        self._rows.addRow(heading)
        inner_widgets = self._add_fields(record_type, lambda: get_value() or record_type(), set_value)
        if isinstance(heading, QCheckBox):
            heading.clicked.connect(lambda: set_value(record_type() if heading.isChecked() else None))

            def show() -> None:
                heading.setChecked(get_value() is not None)
                for widget in inner_widgets:
                    self._rows.setRowVisible(widget, get_value() is not None)

            self._refreshers.append(show)
        return [heading, *inner_widgets]
