"""The controls of the bar above the map."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QPushButton, QSpinBox, QToolButton, QWidget

from hexdesk.ui import widgets

T = TypeVar("T")
DONE_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class Choice(QWidget, Generic[T]):
    """A row of buttons, of which one is down."""

    def __init__(self, name: str, choices: Mapping[str, T]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setStyleSheet(
            "QToolButton { border: 1px solid palette(mid); border-radius: 4px; padding: 2px 5px }"
            "QToolButton:focus, QToolButton:hover { border-color: palette(text) }"
            "QToolButton:checked { background: palette(highlight); color: palette(highlighted-text) }"
        )
        self._values = list(choices.values())
        self._group = QButtonGroup(self)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        for index, text in enumerate(choices):
            button = QToolButton()
            button.setText(text)
            button.setCheckable(True)
            button.setChecked(index == 0)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._group.addButton(button, index)
            row.addWidget(button)

    @property
    def value(self) -> T:
        return self._values[self._group.checkedId()]


def number_box(name: str, low: int, high: int, value: int, suffix: str = "", step: int = 1) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setRange(low, high)
    box.setValue(value)
    box.setSuffix(suffix)
    box.setSingleStep(step)
    return box


def button(text: str, run: Callable[[], object]) -> QPushButton:
    """One that leaves the keyboard with the map."""
    made = widgets.button(text, run)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


class Bar(QWidget):
    """Controls in a row, each labelled with its accessible name. It shows while its tool is active."""

    shown = Signal()
    hidden = Signal()
    done = Signal()

    def __init__(self, controls: Iterable[QWidget]) -> None:
        super().__init__()
        self.setLayout(row := widgets.row())
        for control in controls:
            row.addSpacing(10)
            if name := control.accessibleName():
                row.addWidget(title := widgets.label(name, "quiet"))
                title.setBuddy(control)
            row.addWidget(control)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DONE_KEYS:
            self.done.emit()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.shown.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.hidden.emit()
