"""File > Generate."""

from hexdesk.ui.core.command import Command
from hexdesk.ui.shell.window_context import WindowContext


def generate_commands(context: WindowContext) -> list[Command]:
    def ask() -> None:
        from hexdesk.ui.features.generate.dialog import GenerateDialog

        dialog = GenerateDialog(context.window, context.session, context.confirm_leaving)
        dialog.accepted.connect(context.modes.enter_design)
        dialog.open()

    return [Command("File", "&Generate a world…", ask, "Ctrl+G", "earth", button="Generate")]
