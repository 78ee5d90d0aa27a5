"""The buttons for what the party can do where it stands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.rules.march import Action
from hexdesk.travel import decrees
from hexdesk.ui.play.asides import start_action, start_encounter, start_foraging
from hexdesk.ui.play.commands import RULINGS, play_commands
from hexdesk.ui.play.conductor import CAMP, Conductor
from hexdesk.ui.widgets import button, caption, clear, column, menu_button, row

_ROW_WIDTH = 364  # of the dock as it first opens
_SPACING = 4
_TIGHT = "QPushButton { padding-left: 5px; padding-right: 5px; min-width: 20px }"


class ActionButtons(QWidget):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self._conductor = conductor
        self.commands = play_commands(conductor)
        self.setStyleSheet(_TIGHT)
        self._rows = column()
        self._rows.setSpacing(_SPACING)
        self.setLayout(self._rows)
        self._shown: object = None
        self._crowded: object = None  # when more rows were last needed; they stay, so that no button jumps
        self._more = QMenu("More", self)
        self._more.aboutToShow.connect(self._list_more)

    def show_actions(self, actions: list[Action]) -> None:
        """The rulebook's own have rows to themselves where one row cannot hold all."""
        conductor = self._conductor
        forages, meets = bool(conductor.party.supplies), bool(conductor.session.campaign.tables)
        if (actions, forages, meets) == self._shown:
            return
        self._shown = actions, forages, meets
        clear(self._rows)
        usual = [self._button("Camp", "End the day (F8)", partial(conductor.act, CAMP), "tent")]
        if forages:
            usual += [self._button("Forage", "Find supplies (Shift+F7)", partial(start_foraging, conductor))]
        if meets:
            usual += [self._button("Encounter", "Roll one (Shift+F8)", partial(start_encounter, conductor))]
        usual.append(more := menu_button("More…", self._more, ""))
        more.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves Enter to the roll or the move
        own = [self._button(each.label[:24], "", partial(start_action, conductor, each)) for each in actions]
        for number, each in enumerate(own[:9], 1):
            QShortcut(QKeySequence(f"Alt+{number}"), each).activated.connect(each.click)
            each.setToolTip(f"Alt+{number}")
        rows = self._wrapped([usual[0], *own, *usual[1:]])
        if len(rows) > 1 and not conductor.party.lost:
            self._crowded = conductor.session.book, forages, meets
        one_row = len(rows) == 1 and self._crowded != (conductor.session.book, forages, meets)
        for buttons in rows if one_row else (usual, *self._wrapped(own)):
            self._rows.addLayout(line := row(*buttons))
            line.setSpacing(_SPACING)

    def _button(self, text: str, tip: str, act: Callable[[], object], symbol: str = "") -> QPushButton:
        made = button(caption(text), self._conductor.attempting(act), symbol)
        made.setToolTip(tip)
        made.setIconSize(QSize(14, 14))  # no higher than the text
        return made

    def _wrapped(self, buttons: list[QPushButton]) -> list[list[QPushButton]]:
        rows: list[list[QPushButton]] = []
        room = 0
        for each in buttons:
            each.setParent(self)  # for the style sheet's padding
            if (width := each.sizeHint().width() + _SPACING) > room:
                rows.append([])
                room = _ROW_WIDTH + _SPACING
            rows[-1].append(each)
            room -= width
        return rows

    def _list_more(self) -> None:
        conductor, party = self._conductor, self._conductor.party
        self._more.clear()
        for command in self.commands:
            if command.group == RULINGS:
                self._more.addAction(command.text, command.run)
        self._more.addSeparator()
        for each in party.transports:
            if each.at is None:
                self._add_decree(f"Leave {each.name} here", partial(decrees.leave, transport=each))
            elif each.at == party.at:
                self._add_decree(f"Take {each.name} along", partial(decrees.fetch, transport=each))
        self._more.addSeparator()
        ask = self._more.addAction("Ask me for every roll")
        ask.setCheckable(True)
        ask.setChecked(conductor.ask_all)
        ask.toggled.connect(lambda wanted: setattr(conductor, "ask_all", wanted))

    def _add_decree(self, text: str, change: Callable[..., Campaign]) -> None:
        self._more.addAction(caption(text), self._conductor.attempting(self._conductor.decree, text, change))
