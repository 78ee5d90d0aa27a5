"""The Help menu. Its windows are imported when they are first asked for."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def help_commands(window: "MainWindow") -> list[Command]:
    return [
        Command("Help", "&Manual", partial(_open_manual, window, ""), "Shift+F1", "book-open-variant"),
        Command(
            "Help", "&Shortcuts", partial(_open_manual, window, "shortcuts.md"), "Ctrl+/", "keyboard-outline"
        ),
        Command("Help", "&About Hexdesk", partial(_open_about, window), icon="information-outline", group=1),
    ]


def _open_manual(window: "MainWindow", page: str) -> None:
    """Opens the manual at `page`, or where it was left if `page` is empty."""
    from PySide6.QtGui import QKeySequence

    from hexdesk.ui.help.manual import Manual
    from hexdesk.ui.help.reader import Reader
    from hexdesk.ui.help.shortcuts import shortcuts_page

    manual_window = window.findChild(Reader)
    if not isinstance(manual_window, Reader):
        shortcuts = shortcuts_page(window.menus, window.modes, QKeySequence.SequenceFormat.NativeText)
        manual_window = Reader(window, Manual({"shortcuts.md": shortcuts}))
    if page:
        manual_window.follow(page)
    manual_window.show()
    manual_window.raise_()
    manual_window.activateWindow()


def _open_about(window: "MainWindow") -> None:
    from hexdesk.ui.help.about import About

    About(window).open()
