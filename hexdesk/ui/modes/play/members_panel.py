"""The panel that shows and edits the members' HP, other points (such as FP) and status."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from hexdesk.model.party import Member
from hexdesk.model.record import with_section
from hexdesk.play.party_edits import exhausted_vitals, felling_tracks, is_down, with_vitals
from hexdesk.ui.modes.play.action_buttons import COMPACT_BUTTON_STYLE
from hexdesk.ui.modes.play.controller import CAMP, PlayController
from hexdesk.ui.modes.play.member_actions import fill_joining_menu, fill_member_menu, member_named, set_status
from hexdesk.ui.modes.play.tracks_panel import TracksPanel, change_track
from hexdesk.ui.modes.play.vital_box import VitalBox
from hexdesk.ui.widgets import (
    STRETCH,
    button,
    clear_layout,
    column,
    escape_mnemonics,
    label,
    plain_tooltip,
    row,
)

_NAME_STYLE = (
    "QPushButton { text-align: left; border: 1px solid transparent; padding: 1px 0 1px 5px;"
    " background: palette(alternate-base); font-weight: normal }"
    "QPushButton:hover, QPushButton:focus { border-color: palette(highlight) }"
)
_NAME_WIDTHS = {1: 170, 2: 92}  # by the number of columns

Vitals = dict[str, tuple[int, int]]  # the current and maximum value, by name ("hp", "fp")


class MembersPanel(QWidget):
    """A grid of the party's current members with their HP and tracks, and buttons for any who is down."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self._grid, self._tracks = QGridLayout(), TracksPanel(controller)
        layout = column(self._grid, self._tracks)
        layout.setSpacing(2)
        self.setLayout(layout)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(10)
        self._layout_key: object = None
        self._boxes: dict[tuple[str, str], VitalBox] = {}  # by the member's name and the vital's
        controller.session.drafts.finish_wanted.connect(self._finish_typing)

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
        party = self._controller.party
        members = party.current_members
        values = [self._vitals(member) for member in members]
        layout_key = (
            self._controller.session.rulebook,
            party.key,
            bool(party.members),
            [
                (member.name, member.status, self._is_down(member), _maximums(vitals))
                for member, vitals in zip(members, values, strict=True)
            ],
        )
        if layout_key != self._layout_key:
            self._layout_key = layout_key
            self._lay_out(members, values)
        for member, vitals in zip(members, values, strict=True):
            for vital, (value, _) in vitals.items():
                self._boxes[member.name, vital].show_value(value)
        self._tracks.refresh()

    def _finish_typing(self) -> None:
        for box in self._boxes.values():
            box.interpretText()

    def _lay_out(self, members: tuple[Member, ...], values: list[Vitals]) -> None:
        for box in self._boxes.values():
            box.blockSignals(True)  # an undo may have taken its member away
        clear_layout(self._grid)
        self._boxes = {}
        if self._controller.party.members and not members:
            add = button("Add or bring back…", lambda: self._pop_up(add, fill_joining_menu), "account-plus")
            self._grid.addLayout(row(add, STRETCH), 0, 0)
        columns = 2 if len(members) > 1 and all(len(vitals) < 2 for vitals in values) else 1
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, columns - 1)
        for index, member in enumerate(members):
            line = row(self._name_button(member, _NAME_WIDTHS[columns]))
            line.setSpacing(2)
            for name, (_, maximum) in values[index].items():
                lowest = self._controller.session.rulebook.state_type.lowest_value(name, maximum)
                box = VitalBox(
                    member.name, name.upper(), lowest, maximum, partial(self._set_vital, member.name, name)
                )
                box.refused.connect(self._controller.session.show_message)
                self._boxes[member.name, name] = box
                line.addWidget(box)
            self._grid.addLayout(line, *divmod(index, columns))
            if self._is_down(member):
                slot, controller = self._controller.make_slot, self._controller
                buttons = (
                    button("Heal", partial(self._heal, member.name)),
                    button("Carry", slot(set_status, controller, member.name, "carried")),
                    button("Camp", slot(controller.do_here, CAMP)),
                    button("Dies", slot(set_status, controller, member.name, "dead")),
                )
                for each in buttons:
                    each.setStyleSheet(COMPACT_BUTTON_STYLE)
                down = label(f"{self._elide(member.name, 90)} is down:", "warning")
                self._grid.addLayout(row(down, STRETCH, *buttons), len(members) + index, 0, 1, columns)

    def _is_down(self, member: Member) -> bool:
        return member.status == "active" and is_down(self._controller.session.campaign, member)

    def _elide(self, name: str, width: int) -> str:
        return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, width)

    def _pop_up(self, under: QWidget, fill: Callable[[QMenu, PlayController], None]) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu, self._controller)
        menu.popup(under.mapToGlobal(under.rect().bottomLeft()))

    def _name_button(self, member: Member, width: int) -> QWidget:
        def show_menu() -> None:
            self._pop_up(name_button, partial(fill_member_menu, name=member.name))

        note = "" if member.status == "active" else f" ({member.status})"
        name = self._elide(member.name, max(30, width - self.fontMetrics().horizontalAdvance(note)))
        name_button = button(escape_mnemonics(name + note), show_menu)
        name_button.setAccessibleName(f"{member.name}’s status")
        name_button.setToolTip(
            plain_tooltip(f"{member.name} is {member.status}. Click for a level, a death or more.")
        )
        name_button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        italic = "QPushButton { font-style: italic }" if note else ""
        name_button.setStyleSheet(_NAME_STYLE + italic)
        return name_button

    def _heal(self, name: str) -> None:
        """Sets the HP or FP to 1 and focuses its box, so that the GM can type the true figure."""
        campaign, member = self._controller.session.campaign, member_named(self._controller, name)
        for track in felling_tracks(campaign, member):
            change_track(self._controller, track, name, (track.down_at or 1) - 1)
        if not (vital := next(iter(exhausted_vitals(campaign, member)), None)):
            return
        self._set_vital(name, vital, 1)
        self.refresh()
        self._boxes[name, vital].show()
        self._boxes[name, vital].setFocus(Qt.FocusReason.TabFocusReason)

    def _set_vital(self, member_name: str, vital: str, value: int) -> None:
        rulebook, member = self._controller.session.rulebook, member_named(self._controller, member_name)
        change: dict[str, Any] = {vital: value, f"max_{vital}": self._vitals(member)[vital][1]}
        if vital == "hp":
            member = replace(member, **change)
        else:
            member = with_section(member, rulebook.id, replace(rulebook.section(member), **change))
        name = f"Set {member.name}’s {vital.upper()}"
        self._controller.edit_party(name, partial(with_vitals, member=member), merge=name)


def _maximums(vitals: Vitals) -> dict[str, int]:
    return {name: maximum for name, (_, maximum) in vitals.items()}
