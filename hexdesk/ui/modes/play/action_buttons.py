"""The buttons for what the party can do where it stands."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move
from hexdesk.model.passages import Passage, passage_label
from hexdesk.play import gm_overrides, party_plan
from hexdesk.rules.core.travel_state import PlayAction
from hexdesk.ui.core.system_keys import key_sequences, keys_of, with_system_keys
from hexdesk.ui.modes.play.commands import OVERRIDES_GROUP, play_commands
from hexdesk.ui.modes.play.controller import CAMP, PlayController
from hexdesk.ui.modes.play.prompts import start_action, start_encounter, start_foraging
from hexdesk.ui.widgets import button, clear_layout, column, escape_mnemonics, menu_button, row

_ROW_WIDTH = 364  # of the dock as it first opens
_PASSAGE_TEXT_WIDTH = 300
_SPACING = 4
COMPACT_BUTTON_STYLE = "QPushButton { padding-left: 5px; padding-right: 5px; min-width: 20px }"


class _Pressed(NamedTuple):
    """The rulebook's button that was pressed last."""

    action: PlayAction
    position: int
    width: int
    place_and_day: object


class ActionButtons(QWidget):
    """The rows of buttons in the Play dock: Camp, the rulebook's actions, the passages here and the rest."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self.setStyleSheet(COMPACT_BUTTON_STYLE)
        self._rows = column()
        self._rows.setSpacing(_SPACING)
        self.setLayout(self._rows)
        self._shown_key: object = None
        self._offered: set[str] = set()  # the rulebook's actions that have a button
        # The setup that last needed several rows. It keeps them, so that the buttons do not jump about.
        self._multi_row_setup: object = None
        self._pressed: _Pressed | None = None
        self._more_menu = QMenu("More", self)
        self._more_menu.aboutToShow.connect(self._fill_more_menu)

    def show_actions(self, actions: list[PlayAction]) -> None:
        """Rebuilds the buttons. The rulebook's actions get their own rows if one row cannot hold all."""
        controller = self._controller
        can_forage = bool(controller.party.supplies) and not controller.session.rulebook.has_foraging
        has_tables = bool(controller.session.campaign.tables)
        campaign = controller.session.campaign
        passages = [
            (passage_label(campaign, each), each)
            for each in party_plan.passages_here(campaign, controller.party)
        ]
        spent = self._spent_button(actions)
        if (actions, spent, passages, can_forage, has_tables) == self._shown_key:
            return
        self._shown_key = actions, spent, passages, can_forage, has_tables
        self._offered = {action.move.do for action in actions}
        clear_layout(self._rows)
        standard = self._standard_buttons(can_forage, has_tables)
        from_rulebook = self._rulebook_buttons(actions, spent)
        rows = self._wrap_into_rows([standard[0], *from_rulebook, *standard[1:]])
        setup = controller.session.rulebook, can_forage, has_tables
        if len(rows) > 1 and not controller.party.lost:
            self._multi_row_setup = setup
        if len(rows) > 1 or self._multi_row_setup == setup:
            rows = [standard, *self._wrap_into_rows(from_rulebook)]
        through = [self._passage_button(text, passage) for text, passage in passages]
        _add_number_keys([*from_rulebook, *through])
        for buttons in (*rows, *self._wrap_into_rows(through)):
            line = row(*buttons)
            self._rows.addLayout(line)
            line.setSpacing(_SPACING)

    def _standard_buttons(self, can_forage: bool, has_tables: bool) -> list[QPushButton]:
        controller = self._controller
        buttons = [
            self._make_button(
                "Camp", with_system_keys("End the day (F8)"), partial(controller.do_here, CAMP), "tent"
            )
        ]
        if can_forage:
            forage = partial(start_foraging, controller)
            buttons.append(self._make_button("Forage", with_system_keys("Find supplies (Shift+F7)"), forage))
        if has_tables:
            encounter = partial(start_encounter, controller)
            buttons.append(self._make_button("Encounter", with_system_keys("Roll one (Shift+F8)"), encounter))
        more = menu_button("More…", self._more_menu, "")
        more.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Enter still rolls or moves after a click on it
        return [*buttons, more]

    def _place_and_day(self) -> object:
        party = self._controller.party
        return party.key, party.map, party.at, party.day

    def _spent_button(self, actions: list[PlayAction]) -> _Pressed | None:
        """The button pressed last in this hex today, if its action is no longer allowed."""
        if self._pressed and self._pressed.place_and_day != self._place_and_day():
            self._pressed = None
        pressed = self._pressed
        return pressed if pressed and all(each.move != pressed.action.move for each in actions) else None

    def _rulebook_buttons(self, actions: list[PlayAction], spent: _Pressed | None) -> list[QPushButton]:
        """A spent button keeps its place, greyed out, so that a second click starts no other action."""

        def press(index: int) -> None:
            self._pressed = _Pressed(shown[index], index, buttons[index].width(), self._place_and_day())
            start_action(self._controller, shown[index])

        shown = list(actions)
        if spent:
            shown.insert(spent.position, spent.action)
        buttons = [self._make_button(each.label[:28], "", partial(press, i)) for i, each in enumerate(shown)]
        if spent:
            greyed = buttons[shown.index(spent.action)]
            greyed.setEnabled(False)
            others = sum(each.fontMetrics().horizontalAdvance(each.text()) + 16 for each in buttons)
            if others + spent.width - greyed.fontMetrics().horizontalAdvance(greyed.text()) <= _ROW_WIDTH:
                greyed.setFixedWidth(spent.width)
        return buttons

    def _passage_button(self, text: str, passage: Passage) -> QPushButton:
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _PASSAGE_TEXT_WIDTH)
        return self._make_button(shown, "", partial(self._controller.take_passage, passage), "location-enter")

    def _make_button(self, text: str, tip: str, run: Callable[[], object], icon: str = "") -> QPushButton:
        new_button = button(escape_mnemonics(text), self._controller.make_slot(run), icon)
        new_button.setToolTip(tip)
        new_button.setIconSize(QSize(14, 14))  # no higher than the text
        return new_button

    def _wrap_into_rows(self, buttons: list[QPushButton]) -> list[list[QPushButton]]:
        rows: list[list[QPushButton]] = []
        width_left = 0
        for each in buttons:
            each.setParent(self)  # so that its size includes the style sheet's padding
            width = each.sizeHint().width() + _SPACING
            if width > width_left:
                rows.append([])
                width_left = _ROW_WIDTH + _SPACING
            rows[-1].append(each)
            width_left -= width
        return rows

    def _fill_more_menu(self) -> None:
        controller, party = self._controller, self._controller.party
        self._more_menu.clear()
        for command in play_commands(controller):
            if command.group == OVERRIDES_GROUP:
                self._more_menu.addAction(command.text, command.run)
        self._more_menu.addSeparator()
        for id, title in controller.session.rulebook.actions.items():
            if id not in self._offered:  # choosing it says when it is allowed
                slot = controller.make_slot(controller.do_here, Move(do=id))
                self._more_menu.addAction(escape_mnemonics(f"{title} (not now)"), slot)
        for transport in party.transports:
            if transport.at is None:
                self._add_override(
                    f"Leave {transport.name} here",
                    "It waits in this hex.",
                    partial(gm_overrides.leave_transport, transport=transport),
                )
            elif transport.at == party.at:
                self._add_override(
                    f"Take {transport.name} along",
                    "It travels with the party again.",
                    partial(gm_overrides.fetch_transport, transport=transport),
                )
        self._more_menu.addSeparator()
        ask = self._more_menu.addAction("Ask me for all the party’s rolls")
        ask.setCheckable(True)
        ask.setChecked(controller.ask_all)
        ask.toggled.connect(lambda checked: setattr(controller, "ask_all", checked))

    def _add_override(self, text: str, outcome: str, change: Callable[..., Campaign]) -> None:
        self._more_menu.addAction(
            escape_mnemonics(f"{text}…"),
            self._controller.make_slot(self._controller.ask_to_confirm, text, outcome, change),
        )


def _add_number_keys(buttons: list[QPushButton]) -> None:
    for number, each in enumerate(buttons[:9], 1):
        QShortcut(key_sequences(f"Alt+{number}")[0], each).activated.connect(each.click)
        each.setToolTip(keys_of(f"Alt+{number}"))
