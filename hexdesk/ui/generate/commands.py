"""File > Generate."""

from functools import partial
from typing import TYPE_CHECKING

from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def generate_commands(window: "MainWindow") -> list[Command]:
    def ask() -> None:
        from hexdesk.ui.generate.dialog import GenerateDialog

        GenerateDialog(window, window.session).open()

    run = partial(window.files.once_safe, ask)
    return [Command("File", "&Generate a world…", run, "Ctrl+G", "earth", button="Generate")]
