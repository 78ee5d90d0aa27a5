"""The members' HP, to read and to override, and what to do about one who is down."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.model.party import Member, Move
from hexdesk.model.record import with_section
from hexdesk.travel.sheets import with_member
from hexdesk.ui.forms.controls import Control, spin
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.widgets import STRETCH, Chooser, button, clear, label, row

_STATUSES = [("active", "Active"), ("carried", "Carried"), ("absent", "Absent")]


class Members(QWidget):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self._conductor = conductor
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(0, 1)
        self._shape: object = None
        self._pools: dict[tuple[int, str], Control] = {}
        self._statuses: list[Chooser] = []

    def _values(self, member: Member) -> dict[str, tuple[int, int]]:
        """Present and maximum, for each pool that the member has."""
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
        down = [member.status == "active" and member.hp is not None and member.hp <= 0 for member in members]
        shape = (
            [member.name for member in members],
            [{n: v[1] for n, v in each.items()} for each in values],
            down,
        )
        if shape != self._shape:
            self._shape = shape
            self._lay_out(members, values, down)
        for (index, name), control in self._pools.items():
            control.show(values[index][name][0])
        for chooser, member in zip(self._statuses, members, strict=True):
            chooser.offer(_STATUSES, member.status)

    def _lay_out(
        self, members: tuple[Member, ...], values: list[dict[str, tuple[int, int]]], down: list[bool]
    ) -> None:
        clear(self._grid)
        self._pools, self._statuses = {}, []
        for index, member in enumerate(members):
            name = label(self.fontMetrics().elidedText(member.name, Qt.TextElideMode.ElideRight, 110))
            self._grid.addWidget(name, 2 * index, 0)
            for place, (pool, (_, full)) in enumerate(values[index].items(), 1):
                control = self._pools[index, pool] = spin(-999, 9999, partial(self._set_pool, index, pool))
                control.widget.setProperty("suffix", f"/{full} {pool.upper()}")
                control.widget.setProperty("keyboardTracking", False)
                control.widget.setAccessibleName(f"{member.name}’s {pool.upper()}")
                control.widget.setFixedWidth(self.fontMetrics().horizontalAdvance("000/00 HP") + 20)
                self._grid.addWidget(control.widget, 2 * index, place)
            status = Chooser(f"{member.name}’s status", partial(self._set_status, index))
            status.setMinimumContentsLength(3)
            self._statuses.append(status)
            self._grid.addWidget(status, 2 * index, 3)
            if down[index]:
                camp = partial(self._conductor.attempt, partial(self._conductor.act, Move(do="camp")))
                choices = (
                    button("Heal", partial(self._heal, index)),
                    button("Carry", partial(self._set_status, index, "carried")),
                    button("Camp", camp),
                )
                self._grid.addLayout(
                    row(label("Down:", "warning"), *choices, STRETCH), 2 * index + 1, 0, 1, 4
                )

    def _heal(self, index: int) -> None:
        """Back on their feet, with the cursor in their HP for the true figure."""
        self._set_pool(index, "hp", 1)
        self.refresh()
        field: Any = self._pools[index, "hp"].widget
        field.setFocus()
        field.selectAll()

    def _set_pool(self, index: int, pool: str, value: int) -> None:
        book, member = self._conductor.session.book, self._conductor.party.members[index]
        change: dict[str, Any] = {pool: value, f"max_{pool}": self._values(member)[pool][1]}
        if pool == "hp":
            self._change(replace(member, **change), f"Set {member.name}’s HP")
        else:
            sheet = replace(book.section(member), **change)
            self._change(with_section(member, book.id, sheet), f"Set {member.name}’s {pool.upper()}")

    def _set_status(self, index: int, status: Any) -> None:
        member = self._conductor.party.members[index]
        self._change(replace(member, status=status), f"{member.name} is {status}")

    def _change(self, member: Member, name: str) -> None:
        self._conductor.decree(name, lambda campaign, party: with_member(campaign, party, member), merge=name)
