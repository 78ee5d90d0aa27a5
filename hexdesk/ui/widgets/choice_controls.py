"""Controls that choose one value."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QFrame, QSizePolicy, QSpinBox, QToolButton, QWidget

from hexdesk.ui.widgets.layouts import row
from hexdesk.ui.widgets.tab_order import TAB_FOCUS_REASONS

T = TypeVar("T")


def is_letter(event: QKeyEvent) -> bool:
    """Whether the key is a letter, with no modifier but Shift."""
    return event.text().isalpha() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier


class DropDown(QComboBox):
    """A drop-down list of values whose entries can be replaced.

    `on_pick` is called only when the GM picks an entry, never when the program sets one.
    """

    def __init__(
        self, name: str, on_pick: Callable[[Any], object], icon_for: Callable[[Any], QIcon] | None = None
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)
        self.setMaxVisibleItems(20)
        self._icon_for = icon_for
        self._tabbed_to = False
        self._options: list[tuple[Any, str]] = []
        WheelNeedsFocus(self)
        self.activated.connect(lambda index: on_pick(self._options[index][0]))

    def set_choices(self, options: Sequence[tuple[Any, str]], value: Any) -> None:
        """Sets the (value, text) entries and selects `value`, which is added if it is not among them."""
        entries = list(options)
        if all(value != other for other, _ in entries):
            entries.append((value, str(value or "None")))
        if entries != self._options:
            self._options = entries
            self.clear()
            for other, text in entries:
                self.addItem(self._icon_for(other) if self._icon_for else QIcon(), text)
        self.setCurrentIndex([other for other, _ in entries].index(value))

    def event(self, event: QEvent) -> bool:
        """If focused by Tab, it takes letter keys to find an entry. Otherwise they stay tool shortcuts."""
        if (
            isinstance(event, QFocusEvent)
            and event.gotFocus()
            and event.reason() != Qt.FocusReason.PopupFocusReason
        ):
            self._tabbed_to = event.reason() in TAB_FOCUS_REASONS
        elif (
            event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._tabbed_to
        ):
            event.setAccepted(is_letter(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """After a click, a letter is a tool's key or the start of some text, and must not pick an entry."""
        if is_letter(event) and not self._tabbed_to:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def showPopup(self) -> None:
        """The list is as wide as its entries, however narrow the box."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, self.window().width()))
        super().showPopup()


class SegmentedButtons(QFrame):
    """A row of joined buttons, of which one is checked."""

    def __init__(self, name: str, buttons: Sequence[QToolButton]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "segments")
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        layout = row(*buttons)
        self.setLayout(layout)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(0)
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class SegmentedChoice(SegmentedButtons, Generic[T]):
    """Segmented buttons that each stand for a value.

    `choices` maps each button's text to its value. The first starts checked.
    """

    chosen = Signal()  # by a click or a key

    def __init__(self, name: str, choices: Mapping[str, T]) -> None:
        buttons = [QToolButton() for _ in choices]
        super().__init__(name, buttons)
        self._values = list(choices.values())
        self._group = QButtonGroup(self)
        for index, (button, text) in enumerate(zip(buttons, choices, strict=True)):
            button.setText(text)
            button.setCheckable(True)
            button.setAutoExclusive(True)  # so that the arrows choose
            self._group.addButton(button, index)
        self._group.buttonToggled.connect(self._move_tab_stop)
        self._group.buttonClicked.connect(self.chosen)
        buttons[0].setChecked(True)

    def _move_tab_stop(self) -> None:
        """Tab stops only at the checked button, since another would look chosen when it has the focus."""
        for button in self._group.buttons():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus if button.isChecked() else Qt.FocusPolicy.NoFocus)

    @property
    def value(self) -> T:
        return self._values[self._group.checkedId()]

    def set_value(self, value: T) -> None:
        self._group.button(self._values.index(value)).setChecked(True)


def number_box(name: str, low: int, high: int, value: int, suffix: str = "", step: int = 1) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setRange(low, high)
    box.setValue(value)
    box.setSuffix(suffix)
    box.setSingleStep(step)
    return box


class WheelNeedsFocus(QObject):
    """An event filter that makes a widget ignore the mouse wheel unless it has the focus.

    Otherwise scrolling a long form would change the values that pass under the cursor.
    """

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False
