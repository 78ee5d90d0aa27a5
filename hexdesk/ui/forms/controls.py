"""One control for each type of record field. A control calls `on_change` only for the GM's own edits."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import inspect
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.fields import RecordField
from hexdesk.numbers import count_text, read_fraction, read_sum, write_fraction
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.checked_line_edit import CheckedLineEdit
from hexdesk.ui.forms.choice_lists import (
    ChoiceList,
    choice_icons,
    choice_list,
    literal_choices,
    option_choices,
)
from hexdesk.ui.forms.day_input import DayInput
from hexdesk.ui.forms.image_input import IMAGE_FILES, add_image_files, choose_image
from hexdesk.ui.forms.note_edit import NoteEdit
from hexdesk.ui.widgets import (
    DropDown,
    WheelNeedsFocus,
    button,
    escape_mnemonics,
    icon_button,
    panel,
    row,
)
from hexdesk.ui.widgets.file_dialogs import ask_for_files

OnChange = Callable[[Any], None]  # called with the new value
_NO_VALUE = object()  # None is a value


class Control(NamedTuple):
    """A field's widget, and the function that shows a value in it without calling `on_change`."""

    widget: QWidget
    show: Callable[[Any], None]


def make_control(field: RecordField, session: Session, on_change: OnChange) -> Control:
    """The control that suits a field's type and hints."""
    kind, source = field.type, field.hints.get("choices")
    match kind, field.hints.get("form"):
        case inspect.VarTupleType(item_type=inspect.LiteralType(values=names)), _:
            return _check_boxes_control(literal_choices(names), on_change)
        case _, "tiles":
            return _tiles_control(session, on_change)
        case inspect.VarTupleType(), _:
            return (
                _check_boxes_control(choice_list(source, session), on_change)
                if source
                else _tags_control(on_change)
            )
        case _ if source == "factions":  # which come and go while the form is kept
            factions = DropDown("", on_change)
            return Control(factions, lambda name: factions.set_choices(choice_list(source, session), name))
        case _ if source:
            return drop_down_control(choice_list(source, session), on_change, choice_icons(source, session))
        case inspect.LiteralType(), _:
            blank = [(None, field.hints.get("blank", "None"))] if field.optional else []
            return drop_down_control([*blank, *option_choices(field)], on_change)
        case inspect.BoolType(), _ if field.optional:
            return drop_down_control([(None, "Default"), (True, "Yes"), (False, "No")], on_change)
        case inspect.BoolType(), _:
            box = QCheckBox(field.title)
            box.clicked.connect(lambda: on_change(box.isChecked()))
            return Control(box, box.setChecked)
        case _, "day":
            day_input = DayInput(session, on_change, field.optional)
            return Control(day_input, day_input.show_day)
        case _ if field.hints.get("running"):
            return _running_number_control(field, on_change)
        case inspect.IntType(ge=low, le=high), _:
            assert low is not None and high is not None, f"{field.name} needs a range"
            if field.optional:
                return _number_control(low, high, on_change, whole=True, optional=True)
            return _spin_control(low, high, on_change, field.hints.get("unit", ""))
        case inspect.CustomType(cls=cls), _ if cls is Hex:
            return _hex_control(session, on_change)
        case inspect.CustomType(), _:
            return _number_control(
                field.hints["ge"], field.hints["le"], on_change, whole=False, optional=field.optional
            )
        case _, "text":
            return _note_control(NoteEdit(session, secret=field.name == "gm_notes"), on_change)
        case _, "colour":
            return _colour_control(on_change, optional=field.default == "")
        case _, "image":
            return _image_control(session, on_change)
    return _line_control(str, str, on_change)


def drop_down_control(
    choices: ChoiceList, on_change: OnChange, icon_for: Callable[[Any], QIcon] | None = None
) -> Control:
    box = DropDown("", on_change, icon_for)
    return Control(box, partial(box.set_choices, choices))


def _spin_control(low: int, high: int, on_change: OnChange, unit: str = "") -> Control:
    box = QSpinBox()
    box.setSuffix(unit)
    box.setRange(low, high)
    WheelNeedsFocus(box)
    box.valueChanged.connect(on_change)

    def show(value: int) -> None:
        if value != box.value():
            with QSignalBlocker(box):
                box.setValue(value)

    return Control(box, show)


def _line_control(parse: Callable[[str], Any], to_text: Callable[[Any], str], on_change: OnChange) -> Control:
    """A one-line text field.

    `parse` raises ValueError for invalid text; leaving the field then puts the last valid value back.
    """
    edit = CheckedLineEdit()
    edit.setMaxLength(2**30)
    last_valid: Any = _NO_VALUE

    def on_text_edited(text: str) -> None:
        nonlocal last_valid
        try:
            last_valid = parse(text)
        except ValueError as error:
            edit.show_problem(str(error))
        else:
            edit.show_problem("")
            on_change(last_valid)

    def show(value: Any) -> None:
        nonlocal last_valid
        if last_valid != value:
            last_valid = value
            edit.setText(to_text(value))
            edit.setCursorPosition(0)

    def restore_if_invalid() -> None:
        if last_valid is not _NO_VALUE and edit.has_problem:
            edit.setText(to_text(last_valid))
            edit.show_problem("")

    edit.textEdited.connect(on_text_edited)
    edit.editingFinished.connect(restore_if_invalid)
    return Control(edit, show)


def _hex_control(session: Session, on_change: OnChange) -> Control:
    """The number of a hex of the map in view."""

    def parse(text: str) -> Hex:
        at = parse_hex_number(text)
        if at is None or at not in session.hex_map.hex_rect:
            raise ValueError("Type the number of a hex on the map.")
        return at

    return _line_control(parse, lambda at: session.hex_map.hex_number(at), on_change)


def number_text(value: int | Fraction | None) -> str:
    return "" if value is None else str(write_fraction(Fraction(value)))


def _number_control(low: float, high: float, on_change: OnChange, *, whole: bool, optional: bool) -> Control:
    def parse(text: str) -> int | Fraction | None:
        if optional and not text.strip():
            return None
        value = read_fraction(text.replace("−", "-").replace(",", "."))
        if not low <= float(value) <= high or (whole and value.denominator != 1):
            kind = "whole number" if whole else "number"
            raise ValueError(f"Type a {kind} from {low} to {high}.")
        return int(value) if whole else value

    control = _line_control(parse, number_text, on_change)
    control.widget.setProperty("placeholderText", "not set" if optional else "")
    return control


def _running_number_control(field: RecordField, on_change: OnChange) -> Control:
    """A number that changes in play: it also takes "-12", "+5" and "38-9", and stops at its bounds."""
    int_type = field.type if isinstance(field.type, inspect.IntType) else None
    low, high = (int_type.ge, int_type.le) if int_type else (field.hints["ge"], field.hints["le"])
    assert low is not None and high is not None, f"{field.name} needs a range"
    base: int | Fraction | None = None  # the value that a change starts from
    current: int | Fraction | None = None  # what the text now comes to

    def parse(text: str) -> int | Fraction | None:
        nonlocal current
        if field.optional and not text.strip():
            current = None
            return None
        value = max(Fraction(low), min(read_sum(text.replace(",", "."), base), Fraction(high)))
        if int_type and value.denominator != 1:
            raise ValueError("Type a whole number.")
        current = int(value) if int_type else value
        return current

    def to_text(value: int | Fraction | None) -> str:
        nonlocal base, current
        base = current = value
        return number_text(value)

    control = _line_control(parse, to_text, on_change)
    edit = control.widget
    assert isinstance(edit, QLineEdit)
    edit.setPlaceholderText("not set" if field.optional else "")
    edit.editingFinished.connect(lambda: edit.setText(to_text(current)))
    return control


def _tags_control(on_change: OnChange) -> Control:
    def parse(text: str) -> tuple[str, ...]:
        return tuple(tag.strip() for tag in text.split(",") if tag.strip())

    control = _line_control(parse, ", ".join, on_change)
    control.widget.setProperty("placeholderText", "separated by commas")
    return control


def _note_control(edit: NoteEdit, on_change: OnChange) -> Control:
    edit.textChanged.connect(lambda: on_change(edit.toPlainText()))

    def show(value: str) -> None:
        if value != edit.toPlainText():
            with QSignalBlocker(edit):
                edit.setPlainText(value)
                if edit.hasFocus():  # after an undo, typing goes on from the end
                    edit.moveCursor(QTextCursor.MoveOperation.End)

    return Control(edit, show)


def _check_boxes_control(choices: ChoiceList, on_change: OnChange) -> Control:
    grid = QGridLayout()
    boxes = {value: QCheckBox() for value, _ in choices}

    def on_clicked() -> None:
        on_change(tuple(value for value, box in boxes.items() if box.isChecked()))

    for index, (value, text) in enumerate(choices):
        box, metrics = boxes[value], boxes[value].fontMetrics()
        box.setText(
            escape_mnemonics(metrics.elidedText(text, Qt.TextElideMode.ElideRight, 8 * metrics.height()))
        )
        box.setAccessibleName(text)
        grid.addWidget(box, index // 2, index % 2)
        box.clicked.connect(on_clicked)

    def show(values: tuple[Any, ...]) -> None:
        for value, box in boxes.items():
            box.setChecked(value in values)

    return Control(panel(grid), show)


def _colour_control(on_change: OnChange, optional: bool) -> Control:
    """An optional colour can be put back to the usual one, which is the empty string."""

    def choose() -> None:
        dialog = QColorDialog(QColor(swatch.property("colour")), swatch)
        dialog.setWindowTitle("Choose a colour")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: on_change(colour.name()))
        dialog.open()

    def show(value: str) -> None:
        chip = QPixmap(swatch.iconSize())
        chip.fill(QColor(value))
        swatch.setIcon(chip if value else QIcon())
        usual.setVisible(optional and bool(value))
        swatch.setProperty("colour", value)

    swatch = button("Change…", choose, role="entry")
    swatch.setIconSize(QSize(40, 14))
    usual = icon_button("Use the usual colour", lambda: on_change(""), "close")
    widget = panel(row(swatch, usual))
    widget.setFocusProxy(swatch)
    return Control(widget, show)


def _tiles_control(session: Session, on_change: OnChange) -> Control:
    def use(files: list[Path]) -> None:
        if names := add_image_files(session, files):
            on_change(tuple(dict.fromkeys(names)))

    choose_button = button(
        "", lambda: ask_for_files(choose_button, "Choose tiles", IMAGE_FILES, use), role="entry"
    )
    remove_button = icon_button("Use no tiles", lambda: on_change(()), "close")

    def show(names: tuple[str, ...]) -> None:
        choose_button.setText(count_text(len(names), "tile") if names else "Choose images…")
        remove_button.setVisible(bool(names))

    widget = panel(row(choose_button, remove_button))
    widget.setFocusProxy(choose_button)
    return Control(widget, show)


def _image_control(session: Session, on_change: OnChange) -> Control:
    choose_button = button("", lambda: choose_image(choose_button, session, on_change), role="entry")
    remove_button = icon_button("Use the stock symbol", lambda: on_change(""), "close")

    def show(value: str) -> None:
        name = choose_button.fontMetrics().elidedText(value, Qt.TextElideMode.ElideMiddle, 120)
        choose_button.setText(escape_mnemonics(name) or "Choose an image…")
        remove_button.setVisible(bool(value))

    widget = panel(row(choose_button, remove_button))
    widget.setFocusProxy(choose_button)
    return Control(widget, show)
