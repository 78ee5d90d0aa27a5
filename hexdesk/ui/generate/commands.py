"""File > Generate."""

from hexdesk.ui.command import Command
from hexdesk.ui.context import WindowContext


def generate_commands(context: WindowContext) -> list[Command]:
    def ask() -> None:
        from hexdesk.ui.generate.dialog import GenerateDialog

        dialog = GenerateDialog(context.window, context.session, context.confirm_leaving)
        dialog.accepted.connect(context.modes.design)
        dialog.open()

    return [Command("File", "&Generate a world…", ask, "Ctrl+G", "earth", button="Generate")]
