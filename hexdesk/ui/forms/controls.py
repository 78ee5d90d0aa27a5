"""One control for each type of field. A control reports a value only when the GM changes it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import inspect
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImageReader, QKeyEvent, QPixmap, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QToolTip,
    QWidget,
)

from hexdesk.errors import BadInput
from hexdesk.model.fields import Field
from hexdesk.numbers import read_fraction, read_sum, write_fraction
from hexdesk.ui.file_dialogs import ask_for_file
from hexdesk.ui.forms.choices import Options, literal_options, options, picture_of
from hexdesk.ui.forms.note_edit import NoteEdit
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import (
    Chooser,
    WheelNeedsFocus,
    button,
    caption,
    icon_button,
    panel,
    row,
    set_role,
    tooltip,
)

Report = Callable[[Any], None]


class Control(NamedTuple):
    widget: QWidget
    show: Callable[[Any], None]


def control(field: Field, session: Session, report: Report) -> Control:
    kind, source = field.type, field.hints.get("choices")
    match kind, field.hints.get("form"):
        case inspect.VarTupleType(item_type=inspect.LiteralType(values=names)), _:
            return _ticks(literal_options(names), report)
        case inspect.VarTupleType(), _:
            return _ticks(options(source, session), report) if source else _tags(report)
        case _ if source:
            return combo(options(source, session), report, picture_of(source, session))
        case inspect.LiteralType(values=names), _:
            blank = [(None, "None")] if field.optional else []
            return combo([*blank, *literal_options(names)], report)
        case inspect.BoolType(), _ if field.optional:
            return combo([(None, "Default"), (True, "Yes"), (False, "No")], report)
        case inspect.BoolType(), _:
            box = QCheckBox(field.title)
            box.clicked.connect(lambda: report(box.isChecked()))
            return Control(box, box.setChecked)
        case _ if field.hints.get("running"):
            return _running_number(field, report)
        case inspect.IntType(ge=low, le=high), _:
            assert low is not None and high is not None, f"{field.name} needs a range"
            if field.optional:
                return _number(low, high, True, True, report)
            return spin(low, high, report, field.hints.get("unit", ""))
        case inspect.CustomType(), _:
            return _number(field.hints["ge"], field.hints["le"], False, field.optional, report)
        case _, "text":
            return _note(NoteEdit(session, secret=field.name == "gm_notes"), report)
        case _, "colour":
            return _colour(report)
        case _, "image":
            return _image(session, report)
    return _line(str, str, report)


def combo(choices: Options, report: Report, picture: Callable[[Any], QIcon] | None = None) -> Control:
    box = Chooser("", report, picture)
    return Control(box, partial(box.offer, choices))


def spin(low: int, high: int, report: Report, unit: str = "") -> Control:
    box = QSpinBox()
    box.setSuffix(unit)
    box.setRange(low, high)
    WheelNeedsFocus(box)
    box.valueChanged.connect(report)

    def show(value: int) -> None:
        if value != box.value():
            with QSignalBlocker(box):
                box.setValue(value)

    return Control(box, show)


class _Line(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """While the text is wrong, Enter says why, and does not go on to submit the last good value."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.property("role") == "wrong":
            self.selectAll()
            QToolTip.showText(self.mapToGlobal(self.rect().center()), self.toolTip(), self)
        else:
            super().keyPressEvent(event)


def _line(read: Callable[[str], Any], write: Callable[[Any], str], report: Report) -> Control:
    """`read` raises ValueError for text that is no value; leaving the field then puts the last one back."""
    edit = _Line()
    edit.setMaxLength(2**30)
    held: list[Any] = []

    def mark(problem: str) -> None:
        set_role(edit, "wrong" if problem else "")
        edit.setToolTip(tooltip(problem))

    def typed(text: str) -> None:
        try:
            held[:] = [read(text)]
        except ValueError as error:
            mark(str(error))
        else:
            mark("")
            report(held[0])

    def show(value: Any) -> None:
        if held != [value]:
            held[:] = [value]
            edit.setText(write(value))
            edit.setCursorPosition(0)

    def left() -> None:
        if held and edit.property("role"):
            edit.setText(write(held[0]))
            mark("")

    edit.textEdited.connect(typed)
    edit.editingFinished.connect(left)
    return Control(edit, show)


def _number(low: float, high: float, whole: bool, optional: bool, report: Report) -> Control:
    def read(text: str) -> int | Fraction | None:
        if optional and not text.strip():
            return None
        value = read_fraction(text.replace("−", "-").replace(",", "."))
        if not low <= float(value) <= high or (whole and value.denominator != 1):
            raise ValueError(f"Type a {'whole ' * whole}number from {low} to {high}.")
        return int(value) if whole else value

    made = _line(read, lambda value: "" if value is None else str(write_fraction(Fraction(value))), report)
    made.widget.setProperty("placeholderText", "not set" if optional else "")
    return made


def _running_number(field: Field, report: Report) -> Control:
    """A number that changes in play: it also takes "-12", "+5" and "38-9", and stops at its bounds."""
    whole = field.type if isinstance(field.type, inspect.IntType) else None
    low, high = (whole.ge, whole.le) if whole else (field.hints["ge"], field.hints["le"])
    assert low is not None and high is not None, f"{field.name} needs a range"
    before: int | Fraction | None = None  # the value that a change starts from
    typed: int | Fraction | None = None  # what the text now comes to

    def read(text: str) -> int | Fraction | None:
        nonlocal typed
        if field.optional and not text.strip():
            typed = None
            return None
        value = max(Fraction(low), min(read_sum(text.replace(",", "."), before), Fraction(high)))
        if whole and value.denominator != 1:
            raise ValueError("Type a whole number.")
        typed = int(value) if whole else value
        return typed

    def write(value: int | Fraction | None) -> str:
        nonlocal before, typed
        before = typed = value
        return "" if value is None else str(write_fraction(Fraction(value)))

    made = _line(read, write, report)
    edit = made.widget
    assert isinstance(edit, QLineEdit)
    edit.setPlaceholderText("not set" if field.optional else "")
    edit.editingFinished.connect(lambda: edit.setText(write(typed)))
    return made


def _tags(report: Report) -> Control:
    made = _line(lambda text: tuple(tag.strip() for tag in text.split(",") if tag.strip()), ", ".join, report)
    made.widget.setProperty("placeholderText", "separated by commas")
    return made


def _note(edit: NoteEdit, report: Report) -> Control:
    edit.textChanged.connect(lambda: report(edit.toPlainText()))

    def show(value: str) -> None:
        if value != edit.toPlainText():
            with QSignalBlocker(edit):
                edit.setPlainText(value)
                if edit.hasFocus():  # after an undo, typing goes on from the end
                    edit.moveCursor(QTextCursor.MoveOperation.End)

    return Control(edit, show)


def _ticks(choices: Options, report: Report) -> Control:
    grid = QGridLayout()
    boxes = {value: QCheckBox() for value, _ in choices}
    for index, (value, text) in enumerate(choices):
        box, metrics = boxes[value], boxes[value].fontMetrics()
        box.setText(caption(metrics.elidedText(text, Qt.TextElideMode.ElideRight, 8 * metrics.height())))
        box.setAccessibleName(text)
        grid.addWidget(box, index // 2, index % 2)
        box.clicked.connect(lambda: report(tuple(value for value, box in boxes.items() if box.isChecked())))

    def show(values: tuple[Any, ...]) -> None:
        for value, box in boxes.items():
            box.setChecked(value in values)

    return Control(panel(grid), show)


def _colour(report: Report) -> Control:
    def choose() -> None:
        dialog = QColorDialog(QColor(swatch.property("colour")), swatch)
        dialog.setWindowTitle("Choose a colour")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: report(colour.name()))
        dialog.open()

    def show(value: str) -> None:
        chip = QPixmap(swatch.iconSize())
        chip.fill(QColor(value))
        swatch.setIcon(chip)
        swatch.setProperty("colour", value)

    swatch = button("Change…", choose, role="entry")
    swatch.setIconSize(QSize(40, 14))
    return Control(swatch, show)


def choose_image_file(parent: QWidget, session: Session, chosen: Callable[[Path], object]) -> None:
    """Asks for a file that can be read as an image."""

    def check(file: Path) -> None:
        reader = QImageReader(str(file))
        if reader.canRead():
            chosen(file)
        else:
            session.say(f"{file.name} cannot be used: {reader.errorString().lower()}.")

    ask_for_file(parent, "Choose an image", "Images (*.png *.jpg *.jpeg *.svg *.bmp *.gif)", check)


def choose_image(parent: QWidget, session: Session, report: Report) -> None:
    """Asks for an image, copies it into the campaign's assets, and reports its name there."""

    def take(file: Path) -> None:
        try:
            report(session.add_image(file))
        except BadInput as error:
            session.say(str(error))

    choose_image_file(parent, session, take)


def _image(session: Session, report: Report) -> Control:
    pick = button("", lambda: choose_image(pick, session, report), role="entry")
    remove = icon_button("Use the stock symbol", lambda: report(""), "close")

    def show(value: str) -> None:
        name = pick.fontMetrics().elidedText(value, Qt.TextElideMode.ElideMiddle, 120)
        pick.setText(caption(name) or "Choose an image…")
        remove.setVisible(bool(value))

    widget = panel(row(pick, remove))
    widget.setFocusProxy(pick)
    return Control(widget, show)
