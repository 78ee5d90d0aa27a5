"""The menu entries for getting work back."""

from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def safety_commands(window: "MainWindow") -> list[Command]:
    return [
        Command("File", "Res&tore a version…", window.files.restorer.show_versions, icon="history", group=2)
    ]
