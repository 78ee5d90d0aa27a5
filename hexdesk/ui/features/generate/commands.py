"""File > Generate."""

from functools import partial

from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import AddMaps
from hexdesk.ui.shell.window_context import WindowContext


def generate_commands(context: WindowContext) -> list[Command]:
    ask = partial(open_generator, context)
    return [Command("File", "&Generate a world…", ask, "Ctrl+G", "earth", button="Generate")]


def open_generator(context: WindowContext, add_maps: AddMaps | None = None) -> None:
    """The world becomes a new campaign or, given `add_maps`, another map of the open one."""
    from hexdesk.ui.features.generate.dialog import GenerateDialog

    dialog = GenerateDialog(context.window, context.session, context.confirm_leaving, add_maps)
    dialog.accepted.connect(context.modes.enter_design)
    dialog.open()
