"""Builds the menus and shortcuts from a list of commands."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QPixmap
from PySide6.QtWidgets import QMenu, QMenuBar

from hexdesk.ui.core.command import Command
from hexdesk.ui.core.system_keys import key_sequences, keys_of
from hexdesk.ui.widgets import icon
from hexdesk.ui.widgets.mnemonics import with_mnemonics

_TITLES = ("&File", "&Edit", "&View", "&Map", "&Campaign", "&Route", "&Play", "P&layers", "&Help")


class Menus:
    """The menu bar's menus, with one action for each command."""

    def __init__(self, bar: QMenuBar, run: Callable[[Command], None]) -> None:
        self._bar = bar
        self._run = run
        self.commands: Sequence[Command] = ()
        self.menus: dict[str, QMenu] = {}
        self.actions: dict[str, QAction] = {}  # by text, without the "&"
        self._conditions: list[tuple[QAction, Callable[[], bool]]] = []
        self._optional: list[tuple[QAction, Callable[[], bool]]] = []
        self._toggles: list[tuple[QAction, Callable[[], bool]]] = []

    def build(self, commands: Sequence[Command]) -> None:
        self.commands = commands
        titles = {title.replace("&", ""): title for title in _TITLES}
        for name in dict.fromkeys([*titles, *(command.menu for command in commands)]):
            listed = sorted((c for c in commands if c.menu == name), key=lambda command: command.group)
            if not listed:
                continue
            menu = self.menus[name] = self._bar.addMenu(titles.get(name, name))
            self.keep_current(menu)
            for _, group in groupby(listed, lambda command: command.group):
                menu.addSeparator()
                for title, submenu_commands in groupby(group, lambda command: command.submenu):
                    parent_menu = menu.addMenu(title) if title else menu
                    parent_menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
                    parent_menu.addActions([self._action(menu, command) for command in submenu_commands])

    def keep_current(self, menu: QMenu) -> None:
        """Brings the commands' actions up to date whenever this menu opens."""
        menu.aboutToShow.connect(self._refresh_states)
        menu.aboutToHide.connect(self._enable_all)

    def _action(self, menu: QMenu, command: Command) -> QAction:
        action = QAction(command.text, menu)
        action.setShortcuts(key_sequences(command.shortcut))
        action.setMenuRole(command.role)
        if keys := keys_of(command.shortcut):
            action.setToolTip(f"{action.toolTip().rstrip('…')} ({keys})")
        if command.tools_take_key:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        if command.icon:
            action.setIcon(icon(command.icon))
        if command.enabled:
            self._conditions.append((action, command.enabled))
        if command.shown:
            self._optional.append((action, command.shown))
        if command.checked:
            action.setCheckable(True)
            action.setIconVisibleInMenu(False)  # it would stand in the place of the tick
            self._toggles.append((action, command.checked))
        action.triggered.connect(lambda: self._run(command))
        self.actions[command.name] = action
        return action

    def make_exclusive(self, texts: Iterable[str]) -> None:
        """Makes these toggles a radio group."""
        actions = [self.actions[text.replace("&", "")] for text in texts]
        group = QActionGroup(actions[0].parent())
        for action in actions:
            group.addAction(action)

    def align_entries(self) -> None:
        """Gives a blank icon to each entry with none, which a style sheet would start further left."""
        blank = QPixmap(16, 16)
        blank.fill(Qt.GlobalColor.transparent)
        for menu in self.menus.values():
            for action in menu.actions():
                if action.icon().isNull() and not (action.isCheckable() or action.isSeparator()):
                    action.setIcon(blank)

    def assign_mnemonics(self) -> None:
        """Gives each entry its own letter. Entries come from many places, and two may ask for the same."""
        for menu in self.menus.values():
            texts = with_mnemonics([action.text() for action in menu.actions()])
            for action, text in zip(menu.actions(), texts, strict=True):
                action.setText(text)

    # Conditions are checked only while a menu is open. A shortcut's is checked when it is pressed.

    def _refresh_states(self) -> None:
        for action, enabled in self._conditions:
            action.setEnabled(enabled())
        for action, shown in self._optional:
            action.setVisible(shown())
        for action, checked in self._toggles:
            action.setChecked(checked())

    def _enable_all(self) -> None:
        for action, _ in self._conditions:
            action.setEnabled(True)
        for action, _ in self._optional:
            action.setVisible(True)
