"""Turns the table of commands into menus and shortcuts."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QPixmap
from PySide6.QtWidgets import QMenu, QMenuBar

from hexdesk.ui.mode import Command
from hexdesk.ui.widgets import icon
from hexdesk.ui.widgets.mnemonics import with_mnemonics

_TITLES = ("&File", "&Edit", "&View", "&Map", "&Campaign", "&Route", "&Play", "P&layers", "&Help")


def keys_of(shortcut: str) -> str:
    """The first of a command's shortcuts, as this system writes it."""
    return QKeySequence(shortcut.partition(";")[0]).toString(QKeySequence.SequenceFormat.NativeText)


class Menus:
    def __init__(self, bar: QMenuBar, run: Callable[[Command], None]) -> None:
        self._bar = bar
        self._run = run
        self.commands: Sequence[Command] = ()
        self.menus: dict[str, QMenu] = {}
        self.actions: dict[str, QAction] = {}  # by text, without the "&"
        self._conditions: list[tuple[QAction, Callable[[], bool]]] = []
        self._switches: list[tuple[QAction, Callable[[], bool]]] = []

    def build(self, commands: Sequence[Command]) -> None:
        self.commands = commands
        titles = {title.replace("&", ""): title for title in _TITLES}
        for name in dict.fromkeys([*titles, *(command.menu for command in commands)]):
            listed = sorted((c for c in commands if c.menu == name), key=lambda command: command.group)
            if not listed:
                continue
            menu = self.menus[name] = self._bar.addMenu(titles.get(name, name))
            menu.aboutToShow.connect(self._ask_conditions)
            menu.aboutToHide.connect(self._enable_all)
            for _, group in groupby(listed, lambda command: command.group):
                menu.addSeparator()
                for title, commands_in_it in groupby(group, lambda command: command.submenu):
                    holder = menu.addMenu(title) if title else menu
                    holder.addActions([self._action(menu, command) for command in commands_in_it])

    def _action(self, menu: QMenu, command: Command) -> QAction:
        action = QAction(command.text, menu)
        action.setShortcuts(QKeySequence.listFromString(command.shortcut) if command.shortcut else [])
        if keys := keys_of(command.shortcut):
            action.setToolTip(f"{action.toolTip().rstrip('…')} ({keys})")
        if command.tools_take_key:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        if command.icon:
            action.setIcon(icon(command.icon))
        if command.enabled:
            self._conditions.append((action, command.enabled))
        if command.checked:
            action.setCheckable(True)
            action.setIconVisibleInMenu(False)  # it would stand in the place of the tick
            self._switches.append((action, command.checked))
        action.triggered.connect(lambda: self._run(command))
        self.actions[command.name] = action
        return action

    def make_exclusive(self, texts: Iterable[str]) -> None:
        """Switches of which just one is on get round marks."""
        actions = [self.actions[text.replace("&", "")] for text in texts]
        group = QActionGroup(actions[0].parent())
        for action in actions:
            group.addAction(action)

    def line_up(self) -> None:
        """Under a style sheet, an entry with no icon would start further left than its neighbours."""
        blank = QPixmap(16, 16)
        blank.fill(Qt.GlobalColor.transparent)
        for menu in self.menus.values():
            for action in menu.actions():
                if action.icon().isNull() and not (action.isCheckable() or action.isSeparator()):
                    action.setIcon(blank)

    def share_out_mnemonics(self) -> None:
        """A menu's entries come from many places, and two may want one letter."""
        for menu in self.menus.values():
            texts = with_mnemonics([action.text() for action in menu.actions()])
            for action, text in zip(menu.actions(), texts, strict=True):
                action.setText(text)

    # Conditions are asked only while a menu is open; a shortcut asks again when it is pressed.

    def _ask_conditions(self) -> None:
        for action, enabled in self._conditions:
            action.setEnabled(enabled())
        for action, checked in self._switches:
            action.setChecked(checked())

    def _enable_all(self) -> None:
        for action, _ in self._conditions:
            action.setEnabled(True)
