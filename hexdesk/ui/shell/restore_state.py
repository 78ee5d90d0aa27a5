"""Starts the window in the mode, and each dock at the tab, where the GM left it."""

from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QTabBar

from hexdesk.ui.core.mode import Mode
from hexdesk.ui.shell.mode_switch import ModeSwitch


def restore_state(modes: ModeSwitch, settings: QSettings) -> None:
    """Also saves them as they change, so that a crash at the table comes back to Play."""

    def restore_tab(mode: Mode) -> None:
        if isinstance(tabs := mode.dock.findChild(QTabBar), QTabBar):
            key = f"tabs/{mode.name}"
            tabs.setCurrentIndex(settings.value(key, 0, int))
            tabs.currentChanged.connect(partial(settings.setValue, key))

    modes.dock_added.connect(restore_tab)
    last = settings.value("mode")
    modes.enter(next((mode for mode in modes.modes if mode.name == last), modes.modes[0]))
    modes.tool_changed.connect(lambda: settings.setValue("mode", modes.mode.name))
