"""The members' HP, to read and to override, and what to do about one who is down."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QValidator
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QSpinBox, QWidget

from hexdesk.model.party import Member
from hexdesk.model.record import with_section
from hexdesk.numbers import read_sum
from hexdesk.rules.company import MOST_POINTS
from hexdesk.travel.sheets import with_member, with_vitals
from hexdesk.ui.play.conductor import CAMP, Conductor
from hexdesk.ui.widgets import STRETCH, WheelNeedsFocus, button, caption, clear, label, later, row, tooltip

_STATUSES = ("active", "carried", "absent")
_NAME = (
    "QPushButton { text-align: left; border: 1px solid transparent; padding: 1px 0 1px 5px;"
    " background: palette(alternate-base); font-weight: normal }"
    "QPushButton:hover, QPushButton:focus { border-color: palette(highlight) }"
)
_NAME_WIDTHS = {1: 170, 2: 92}  # by the number of columns

Pools = dict[str, tuple[int, int]]  # present and maximum, by name


class _Pool(QSpinBox):
    """A number to type a new value or a change over, which is also a bar of how much is left."""

    def __init__(self, name: str, unit: str, lowest: int, full: int, typed: Callable[[int], None]) -> None:
        super().__init__()
        self._full = full
        self._bounds = lowest, full if full > 0 else MOST_POINTS
        self._select = later(self, 0, self.selectAll)  # after a click has placed the cursor
        self.setAccessibleName(f"{name}’s {unit}")
        self.setRange(-MOST_POINTS, MOST_POINTS)  # the sheet may hold a value that is out of bounds
        self.setSuffix(f"/{full} {unit}")
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setToolTip(f"Type -12 or +5 to change the {unit}, or a new number or a sum such as 38-9.")
        widest = max(full, 99)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(f"{widest}/{widest} HP") + 16)
        WheelNeedsFocus(self)
        self.valueChanged.connect(typed)

    def textFromValue(self, value: int) -> str:
        """With a true minus sign, which tells a negative value from a typed change."""
        return str(value).replace("-", "−")

    def valueFromText(self, text: str) -> int:
        text, shown = self._typed(text), self.textFromValue(self.value())
        if text == shown:
            return self.value()
        present = None if text.startswith(shown) else self.value()
        return self._bounded(int(read_sum(text, present)))

    def validate(self, text: str, position: int) -> object:
        typed = self._typed(text)
        if re.fullmatch(r"=?[-+−]?[0-9]{1,9}([-+−][0-9]{1,9})*", typed):
            return QValidator.State.Acceptable
        return (
            QValidator.State.Intermediate if re.fullmatch(r"[-+−=0-9]*", typed) else QValidator.State.Invalid
        )

    def stepBy(self, steps: int) -> None:
        self.interpretText()
        self.setValue(self._bounded(self.value() + steps))
        self.selectAll()

    def _typed(self, text: str) -> str:
        return text.replace(self.suffix(), "").replace(" ", "")

    def _bounded(self, value: int) -> int:
        lowest, highest = self._bounds
        return max(lowest, min(value, max(highest, self.value())))

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
        share = min(max(value / max(self._full, 1), 0), 0.999)
        tint = "76, 160, 96" if share > 0.5 else "224, 160, 32" if share > 0.25 else "214, 70, 50"
        stops = f"stop:{share:.3f} rgba({tint}, 70), stop:{share + 0.001:.3f} transparent"
        look = f"QSpinBox {{ padding: 1px 0; background: qlineargradient(x1:0, y1:0, x2:1, y2:0, {stops}) }}"
        if look != self.styleSheet():
            self.setStyleSheet(look)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            self._select.start()


class Members(QWidget):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self._conductor = conductor
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(10)
        self._shape: object = None
        self._pools: dict[tuple[int, str], _Pool] = {}

    def _values(self, member: Member) -> Pools:
        book = self._conductor.session.book
        holders = {"hp": member} | dict.fromkeys(book.vitals, book.section(member))
        values = {
            name: (getattr(holder, name), getattr(holder, f"max_{name}")) for name, holder in holders.items()
        }
        return {
            name: (now, now if full is None else full)
            for name, (now, full) in values.items()
            if now is not None
        }

    def refresh(self) -> None:
        members = self._conductor.party.members
        values = [self._values(member) for member in members]
        shape = [
            (member.name, member.status, _is_down(member), {name: full for name, (_, full) in pools.items()})
            for member, pools in zip(members, values, strict=True)
        ]
        if (shape, book := self._conductor.session.book) != self._shape:
            self._shape = shape, book
            self._lay_out(members, values)
        for (index, name), pool in self._pools.items():
            pool.show_value(values[index][name][0])

    def _lay_out(self, members: tuple[Member, ...], values: list[Pools]) -> None:
        clear(self._grid)
        self._pools = {}
        columns = 2 if len(members) > 1 and all(len(pools) < 2 for pools in values) else 1
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, columns - 1)
        for index, member in enumerate(members):
            line = row(self._name_button(index, member, _NAME_WIDTHS[columns]))
            line.setSpacing(2)
            for name, (_, full) in values[index].items():
                lowest = self._conductor.session.book.march.lowest(name, full)
                pool = _Pool(member.name, name.upper(), lowest, full, partial(self._set_pool, index, name))
                self._pools[index, name] = pool
                line.addWidget(pool)
            self._grid.addLayout(line, *divmod(index, columns))
            if _is_down(member):
                choices = (
                    button("Heal", partial(self._heal, index)),
                    button("Carry", partial(self._set_status, index, "carried")),
                    button("Camp", self._conductor.attempting(self._conductor.act, CAMP)),
                )
                down = label(f"{self._fitted(member.name, 90)} is down:", "warning")
                self._grid.addLayout(row(down, STRETCH, *choices), len(members) + index, 0, 1, columns)

    def _fitted(self, name: str, width: int) -> str:
        return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, width)

    def _name_button(self, index: int, member: Member, width: int) -> QWidget:
        def offer() -> None:
            menu = QMenu(made)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for status in _STATUSES:
                action = menu.addAction(status.capitalize(), partial(self._set_status, index, status))
                action.setCheckable(True)
                action.setChecked(status == member.status)
            menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

        note = "" if member.status == "active" else f" ({member.status})"
        name = self._fitted(member.name, max(30, width - self.fontMetrics().horizontalAdvance(note)))
        made = button(caption(name + note), offer)
        made.setAccessibleName(f"{member.name}’s status")
        made.setToolTip(tooltip(f"{member.name} is {member.status}. Click to change that."))
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        made.setStyleSheet(_NAME + "QPushButton { font-style: italic }" * bool(note))
        return made

    def _heal(self, index: int) -> None:
        """Back on their feet, with the cursor in their HP for the true figure."""
        self._set_pool(index, "hp", 1)
        self.refresh()
        self._pools[index, "hp"].show()
        self._pools[index, "hp"].setFocus(Qt.FocusReason.TabFocusReason)

    def _set_pool(self, index: int, pool: str, value: int) -> None:
        book, member = self._conductor.session.book, self._conductor.party.members[index]
        change: dict[str, Any] = {pool: value, f"max_{pool}": self._values(member)[pool][1]}
        if pool == "hp":
            member = replace(member, **change)
        else:
            member = with_section(member, book.id, replace(book.section(member), **change))
        name = f"Set {member.name}’s {pool.upper()}"
        self._conductor.decree(name, partial(with_vitals, member=member), merge=name)

    def _set_status(self, index: int, status: Any) -> None:
        member = replace(self._conductor.party.members[index], status=status)
        self._conductor.decree(f"{member.name} is {status}", partial(with_member, member=member))


def _is_down(member: Member) -> bool:
    return member.status == "active" and member.hp is not None and member.hp <= 0
