"""The panel that shows and edits the members' HP, other points (such as FP) and status."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QSpinBox, QWidget

from hexdesk.model.party import MAX_POINTS, Member
from hexdesk.model.record import with_section
from hexdesk.numbers import read_sum
from hexdesk.play.party_edits import exhausted_vitals, with_member, with_vitals
from hexdesk.ui.modes.play.controller import CAMP, PlayController
from hexdesk.ui.widgets import (
    STRETCH,
    WheelNeedsFocus,
    button,
    clear_layout,
    escape_mnemonics,
    label,
    plain_tooltip,
    row,
    single_shot_timer,
)

_STATUSES = ("active", "carried", "absent")
_NAME_STYLE = (
    "QPushButton { text-align: left; border: 1px solid transparent; padding: 1px 0 1px 5px;"
    " background: palette(alternate-base); font-weight: normal }"
    "QPushButton:hover, QPushButton:focus { border-color: palette(highlight) }"
)
_NAME_WIDTHS = {1: 170, 2: 92}  # by the number of columns

Vitals = dict[str, tuple[int, int]]  # the current and maximum value, by name ("hp", "fp")


class _VitalBox(QSpinBox):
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


class MembersPanel(QWidget):
    """A grid of the party's members with their HP, and Heal, Carry and Camp for any who is down."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(10)
        self._layout_key: object = None
        self._boxes: dict[tuple[int, str], _VitalBox] = {}

    def _vitals(self, member: Member) -> Vitals:
        rulebook = self._controller.session.rulebook
        records = {"hp": member} | dict.fromkeys(rulebook.vitals, rulebook.section(member))
        vitals: Vitals = {}
        for name, record in records.items():
            current, maximum = getattr(record, name), getattr(record, f"max_{name}")
            if current is not None:
                vitals[name] = current, current if maximum is None else maximum
        return vitals

    def refresh(self) -> None:
        members = self._controller.party.members
        values = [self._vitals(member) for member in members]
        layout_key = (
            self._controller.session.rulebook,
            [
                (member.name, member.status, self._is_down(member), _maximums(vitals))
                for member, vitals in zip(members, values, strict=True)
            ],
        )
        if layout_key != self._layout_key:
            self._layout_key = layout_key
            self._lay_out(members, values)
        for (index, name), box in self._boxes.items():
            box.show_value(values[index][name][0])

    def _lay_out(self, members: tuple[Member, ...], values: list[Vitals]) -> None:
        clear_layout(self._grid)
        self._boxes = {}
        columns = 2 if len(members) > 1 and all(len(vitals) < 2 for vitals in values) else 1
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, columns - 1)
        for index, member in enumerate(members):
            line = row(self._name_button(index, member, _NAME_WIDTHS[columns]))
            line.setSpacing(2)
            for name, (_, maximum) in values[index].items():
                lowest = self._controller.session.rulebook.state_type.lowest_value(name, maximum)
                box = _VitalBox(
                    member.name, name.upper(), lowest, maximum, partial(self._take_typed, member.name, name)
                )
                box.refused.connect(self._controller.session.show_message)
                self._boxes[index, name] = box
                line.addWidget(box)
            self._grid.addLayout(line, *divmod(index, columns))
            if self._is_down(member):
                buttons = (
                    button("Heal", partial(self._heal, index)),
                    button("Carry", partial(self._set_status, index, "carried")),
                    button("Camp", self._controller.make_slot(self._controller.do_here, CAMP)),
                )
                down = label(f"{self._elide(member.name, 90)} is down:", "warning")
                self._grid.addLayout(row(down, STRETCH, *buttons), len(members) + index, 0, 1, columns)

    def _is_down(self, member: Member) -> bool:
        return member.status == "active" and bool(exhausted_vitals(self._controller.session.campaign, member))

    def _elide(self, name: str, width: int) -> str:
        return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, width)

    def _name_button(self, index: int, member: Member, width: int) -> QWidget:
        def show_menu() -> None:
            menu = QMenu(name_button)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for status in _STATUSES:
                action = menu.addAction(status.capitalize(), partial(self._set_status, index, status))
                action.setCheckable(True)
                action.setChecked(status == member.status)
            menu.popup(name_button.mapToGlobal(name_button.rect().bottomLeft()))

        note = "" if member.status == "active" else f" ({member.status})"
        name = self._elide(member.name, max(30, width - self.fontMetrics().horizontalAdvance(note)))
        name_button = button(escape_mnemonics(name + note), show_menu)
        name_button.setAccessibleName(f"{member.name}’s status")
        name_button.setToolTip(plain_tooltip(f"{member.name} is {member.status}. Click to change that."))
        name_button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        italic = "QPushButton { font-style: italic }" if note else ""
        name_button.setStyleSheet(_NAME_STYLE + italic)
        return name_button

    def _heal(self, index: int) -> None:
        """Sets the HP or FP to 1 and focuses its box, so that the GM can type the true figure."""
        vital = exhausted_vitals(self._controller.session.campaign, self._controller.party.members[index])[0]
        self._set_vital(index, vital, 1)
        self.refresh()
        self._boxes[index, vital].show()
        self._boxes[index, vital].setFocus(Qt.FocusReason.TabFocusReason)

    def _take_typed(self, member_name: str, vital: str, value: int) -> None:
        """A box reports as it loses the focus, by when its member may be gone, or another party in play."""
        party = self._controller.session.party
        names = [member.name for member in party.members] if party else []
        if member_name in names:
            self._set_vital(names.index(member_name), vital, value)

    def _set_vital(self, index: int, vital: str, value: int) -> None:
        rulebook, member = self._controller.session.rulebook, self._controller.party.members[index]
        change: dict[str, Any] = {vital: value, f"max_{vital}": self._vitals(member)[vital][1]}
        if vital == "hp":
            member = replace(member, **change)
        else:
            member = with_section(member, rulebook.id, replace(rulebook.section(member), **change))
        name = f"Set {member.name}’s {vital.upper()}"
        self._controller.edit_party(name, partial(with_vitals, member=member), merge=name)

    def _set_status(self, index: int, status: Any) -> None:
        member = replace(self._controller.party.members[index], status=status)
        self._controller.edit_party(
            f"{member.name} is {status}", partial(with_member, member=member, in_play=True)
        )


def _maximums(vitals: Vitals) -> dict[str, int]:
    return {name: maximum for name, (_, maximum) in vitals.items()}
