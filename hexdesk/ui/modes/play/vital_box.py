"""The box for a member's HP or the like."""

import re
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QSpinBox

from hexdesk.model.party import MAX_POINTS
from hexdesk.numbers import read_sum
from hexdesk.ui.widgets import WheelNeedsFocus, single_shot_timer


class VitalBox(QSpinBox):
    """A spin box for HP or the like, which takes a number, a change or a sum.

    Its background is a bar of how much is left.
    """

    refused = Signal(str)  # with why the typed text was not taken

    def __init__(
        self, name: str, unit: str, lowest: int, maximum: int, on_change: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._maximum = maximum
        self._bounds = lowest, maximum if maximum > 0 else MAX_POINTS
        self._select_timer = single_shot_timer(self, 0, self.selectAll)  # after a click has placed the cursor
        self.setAccessibleName(f"{name}’s {unit}")
        self.setRange(-MAX_POINTS, MAX_POINTS)  # the sheet may hold a value that is out of bounds
        self.setSuffix(f"/{maximum} {unit}")
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setToolTip(f"Type -12 or +5 to change the {unit}, or a new number or a sum such as 38-9.")
        widest = max(maximum, 99)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(f"{widest}/{widest} HP") + 16)
        WheelNeedsFocus(self)
        self.valueChanged.connect(on_change)

    def textFromValue(self, value: int) -> str:
        """Uses a true minus sign, so that a negative value differs from a typed change."""
        return str(value).replace("-", "−")

    def valueFromText(self, text: str) -> int:
        text, shown = self._strip_suffix(text), self.textFromValue(self.value())
        if text == shown:
            return self.value()
        present = None if text.startswith(shown) else self.value()
        return self._clamp(int(read_sum(text, present)))

    def validate(self, text: str, position: int) -> object:
        typed = self._strip_suffix(text)
        if re.fullmatch(r"=?[-+−]?[0-9]{1,9}([-+−][0-9]{1,9})*", typed):
            return QValidator.State.Acceptable
        return QValidator.State.Intermediate  # dropping a wrong key would leave a number that nobody meant

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.hasAcceptableInput():
            typed = self._strip_suffix(self.text())
            self.refused.emit(f"“{typed}” is not a number, a change such as -12, or a sum such as 38-9.")
            self.setValue(self.value())
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def stepBy(self, steps: int) -> None:
        self.interpretText()
        self.setValue(self._clamp(self.value() + steps))
        self.selectAll()

    def _strip_suffix(self, text: str) -> str:
        """Also drops spaces, except between two digits."""
        return re.sub(r" *([-+−=]) *", r"\1", text.replace(self.suffix(), "")).strip()

    def _clamp(self, value: int) -> int:
        lowest, highest = self._bounds
        return max(lowest, min(value, max(highest, self.value())))

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
        share = min(max(value / max(self._maximum, 1), 0), 0.999)
        if share > 0.5:
            tint = "76, 160, 96"  # green
        elif share > 0.25:
            tint = "224, 160, 32"  # amber
        else:
            tint = "214, 70, 50"  # red
        stops = f"stop:{share:.3f} rgba({tint}, 70), stop:{share + 0.001:.3f} transparent"
        gradient = f"qlineargradient(x1:0, y1:0, x2:1, y2:0, {stops})"
        style_sheet = f"QSpinBox {{ padding: 1px 0; background: {gradient} }}"
        if style_sheet != self.styleSheet():
            self.setStyleSheet(style_sheet)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            self._select_timer.start()
