"""What has been typed into a dialog, as text that a person can read and copy from."""

from collections.abc import Iterator

from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit, QWidget

from hexdesk.model.fields import record_fields
from hexdesk.model.record import Record


def typed_lines(parent: QWidget) -> Iterator[str]:
    """A line for each filled text field in `parent`.

    A widget that holds more than its fields show provides a `typed_lines` method of its own.
    """
    for widget in parent.children():
        if not isinstance(widget, QWidget) or widget.isWindow():
            continue
        if hasattr(widget, "typed_lines"):
            yield from widget.typed_lines()
        elif isinstance(widget, QLineEdit | QAbstractSpinBox):
            yield from _labelled_line(widget.accessibleName(), widget.text())
        elif isinstance(widget, QPlainTextEdit):
            if not widget.isReadOnly():
                yield from _labelled_line(widget.accessibleName(), widget.toPlainText())
        else:
            yield from typed_lines(widget)


def record_lines(record: Record) -> Iterator[str]:
    """A line for each field of the record's form that is not at its default."""
    for field in record_fields(type(record)):
        value = getattr(record, field.name)
        if not field.title or value is None or value == field.default:
            continue
        if isinstance(value, Record):
            yield from _labelled_line(field.title, ", ".join(record_lines(value)))
        elif isinstance(value, tuple):
            yield from _labelled_line(field.title, ", ".join(map(str, value)))
        else:
            yield from _labelled_line(field.title, str(value))
    for section in record.extra.values():
        if isinstance(section, Record):
            yield from record_lines(section)


def _labelled_line(title: str, text: str) -> Iterator[str]:
    if text.strip():
        yield f"{title}: {text}"
