"""The window's own entries in the View menu."""

from functools import partial

from hexdesk.ui.canvas.minimap import Minimap
from hexdesk.ui.command import Command
from hexdesk.ui.context import WindowContext
from hexdesk.ui.theme import THEMES, choose_theme, chosen_theme

IN_THE_STRIP = ("Zoom out", "Zoom in", "Whole map", "Keyboard cursor")


def view_commands(context: WindowContext, minimap: Minimap) -> list[Command]:
    view, settings = context.view, context.settings
    entry = partial(Command, "View")

    def theme(name: str) -> Command:
        return entry(
            THEMES[name],
            partial(choose_theme, settings, name),
            checked=lambda: chosen_theme(settings) == name,
            submenu="&Theme",
            group=4,
        )

    return [
        entry("Zoom &in", partial(view.zoom_by, 1.25), "Ctrl++; Ctrl+=", "magnify-plus-outline"),
        entry("Zoom &out", partial(view.zoom_by, 0.8), "Ctrl+-", "magnify-minus-outline"),
        entry("&Whole map", view.fit, "Ctrl+0", "fit-to-screen-outline"),
        entry("Whole &page", partial(view.fit, margins=True), "Ctrl+9"),
        entry(
            "&Minimap",
            lambda: minimap.setVisible(minimap.isHidden()),
            "Ctrl+M",
            checked=lambda: not minimap.isHidden(),
            group=1,
        ),
        entry("Keyboard &cursor", context.keyboard_cursor.toggle, "F4", "keyboard-outline", group=3),
        entry("Keyboard to the d&ock", context.modes.enter_dock, "Shift+F4", group=3),
        *map(theme, THEMES),
    ]
