from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def help_commands(window: "MainWindow") -> list[Command]:
    return []
