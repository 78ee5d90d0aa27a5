"""The Help menu. Its windows are imported when they are first asked for."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def help_commands(window: "MainWindow") -> list[Command]:
    return [
        Command("Help", "&Manual", partial(_read, window, ""), "Shift+F1", "book-open-variant"),
        Command("Help", "&Shortcuts", partial(_read, window, "shortcuts.md"), "Ctrl+/", "keyboard-outline"),
        Command("Help", "&About Hexdesk", partial(_about, window), icon="information-outline", group=1),
    ]


def _read(window: "MainWindow", page: str) -> None:
    """With no page, the manual opens where it was left."""
    from PySide6.QtGui import QKeySequence

    from hexdesk.ui.help.manual import Manual
    from hexdesk.ui.help.reader import Reader
    from hexdesk.ui.help.shortcuts import shortcuts_page

    reader = window.findChild(Reader)
    if not isinstance(reader, Reader):
        keys = shortcuts_page(window.menus, window.modes, QKeySequence.SequenceFormat.NativeText)
        reader = Reader(window, Manual({"shortcuts.md": keys}))
    if page:
        reader.follow(page)
    reader.show()
    reader.raise_()
    reader.activateWindow()


def _about(window: "MainWindow") -> None:
    from hexdesk.ui.help.about import About

    About(window).open()
