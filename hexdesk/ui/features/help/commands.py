"""The Help menu. Its windows are imported when they are first asked for."""

from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence

from hexdesk.ui.core.command import Command
from hexdesk.ui.shell.window_context import WindowContext

if TYPE_CHECKING:
    from hexdesk.ui.features.help.manual_window import ManualWindow


def help_commands(context: WindowContext) -> list[Command]:
    manual_window = cache(partial(_make_manual_window, context))

    def open_manual(page: str = "") -> None:
        """Opens the manual at `page`, or else where it was left."""
        window = manual_window()
        if page:
            window.follow(page)
        window.show()
        window.raise_()
        window.activateWindow()

    return [
        Command("Help", "&Manual", open_manual, "Shift+F1", "book-open-variant"),
        Command("Help", "&Shortcuts", partial(open_manual, "shortcuts.md"), "Ctrl+/", "keyboard-outline"),
        Command(
            "Help",
            "&About Hexdesk",
            partial(_open_about, context),
            icon="information-outline",
            group=1,
            role=QAction.MenuRole.AboutRole,
        ),
    ]


def _make_manual_window(context: WindowContext) -> "ManualWindow":
    from hexdesk.ui.features.help.manual import Manual
    from hexdesk.ui.features.help.manual_window import ManualWindow
    from hexdesk.ui.features.help.shortcuts import shortcuts_page

    shortcuts = shortcuts_page(context.menus, context.modes, QKeySequence.SequenceFormat.NativeText)
    return ManualWindow(context.window, Manual({"shortcuts.md": shortcuts}))


def _open_about(context: WindowContext) -> None:
    from hexdesk.ui.features.help.about import AboutDialog

    AboutDialog(context.window).open()
