"""The View menu's commands for zooming, the minimap, the keyboard and the theme."""

from functools import partial

from hexdesk.ui.canvas.minimap import Minimap
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.theme import THEMES, choose_theme, chosen_theme
from hexdesk.ui.shell.window_context import WindowContext

STRIP_COMMANDS = ("Zoom out", "Zoom in", "Whole map", "Keyboard cursor")  # also buttons above the map


def view_commands(context: WindowContext, minimap: Minimap) -> list[Command]:
    view, settings = context.view, context.settings
    command = partial(Command, "View")

    def theme_command(name: str) -> Command:
        return command(
            THEMES[name],
            partial(choose_theme, settings, name),
            checked=lambda: chosen_theme(settings) == name,
            submenu="&Theme",
            group=4,
        )

    return [
        command("Zoom &in", partial(view.zoom_by, 1.25), "Ctrl++; Ctrl+=", "magnify-plus-outline"),
        command("Zoom &out", partial(view.zoom_by, 0.8), "Ctrl+-", "magnify-minus-outline"),
        command("&Whole map", view.fit, "Ctrl+0", "fit-to-screen-outline"),
        command("Whole &page", partial(view.fit, margins=True), "Ctrl+9"),
        command(
            "&Minimap",
            lambda: minimap.setVisible(minimap.isHidden()),
            "Ctrl+M",
            checked=lambda: not minimap.isHidden(),
            group=1,
        ),
        command("Keyboard &cursor", context.keyboard_cursor.toggle, "F4", "keyboard-outline", group=3),
        command("Keyboard to the d&ock", context.modes.focus_dock, "Shift+F4", group=3),
        *map(theme_command, THEMES),
    ]
