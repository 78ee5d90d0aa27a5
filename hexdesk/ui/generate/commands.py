"""File > Generate."""

from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def generate_commands(window: "MainWindow") -> list[Command]:
    def ask() -> None:
        from hexdesk.ui.generate.dialog import GenerateDialog

        dialog = GenerateDialog(window, window.session, window.files.once_safe)
        dialog.accepted.connect(window.modes.design)
        dialog.open()

    return [Command("File", "&Generate a world…", ask, "Ctrl+G", "earth", button="Generate")]
