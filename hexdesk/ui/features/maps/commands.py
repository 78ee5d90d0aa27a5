"""The commands that add, arrange and remove maps, and that go from one to another.

The dialogs and the larger edits are loaded on first use.
"""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.editing.maps.arranging import sibling, with_map_moved
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.generate.commands import open_generator
from hexdesk.ui.features.importing.commands import ask_to_import
from hexdesk.ui.features.maps.navigator import BACK_KEYS, MapNavigator
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import message_box

_GROUP = 5


def map_commands(context: WindowContext, navigator: MapNavigator) -> list[Command]:
    window, session = context.window, context.session

    def several() -> bool:
        return len(session.campaign.maps) > 1

    def add() -> None:
        from hexdesk.ui.features.maps.add_dialog import AddMapDialog

        dialog = AddMapDialog(
            window, session, partial(open_generator, context), partial(ask_to_import, context)
        )
        dialog.accepted.connect(context.modes.enter_design)
        dialog.open()

    def open_settings() -> None:
        from hexdesk.ui.features.maps.settings_dialog import MapSettingsDialog

        MapSettingsDialog(window, session).open()

    def copy() -> None:
        from hexdesk.editing.maps.adding import with_map_copied

        session.add_maps(
            f"Copy {session.hex_map.display_name}", with_map_copied(session.campaign, session.hex_map)
        )

    def move(step: int) -> None:
        session.edit("Reorder the maps", with_map_moved(session.campaign, session.hex_map, step))

    def can_move(step: int) -> bool:
        return sibling(session.campaign, session.hex_map, step) is not None

    always = partial(Command, "Map", group=_GROUP)
    edit = partial(always, enabled=several, shown=several)
    view = partial(Command, "View", enabled=several, shown=several, group=1)
    return [
        always("&Add a map…", add, "Ctrl+Shift+N", "map-plus"),
        always("Name and &scale…", open_settings, icon="pencil-outline"),
        edit("&Copy this map", copy, icon="content-copy"),
        edit(
            "Move &up the list",
            partial(move, -1),
            "Ctrl+Shift+PgUp",
            "arrow-up",
            enabled=partial(can_move, -1),
        ),
        edit(
            "Move do&wn the list",
            partial(move, 1),
            "Ctrl+Shift+PgDown",
            "arrow-down",
            enabled=partial(can_move, 1),
        ),
        edit("&Remove this map…", partial(_ask_to_remove, window, session), icon="trash-can-outline"),
        view("Go to a &map", navigator.focus_list, "Ctrl+J", "file-tree-outline"),
        view("&Back", session.go_back, BACK_KEYS, "arrow-left", enabled=lambda: bool(session.previous_map)),
    ]


def _ask_to_remove(window: QWidget, session: Session) -> None:
    from hexdesk.editing.maps.removing import MapRemoval

    session.drafts.finish()
    campaign, name = session.campaign, session.hex_map.display_name
    removal = MapRemoval(campaign, session.hex_map)

    def remove() -> None:
        if session.campaign is not campaign:  # its file was reloaded meanwhile
            session.show_message("The campaign has changed, so nothing was removed.")
            return
        session.edit(f"Remove {name}", removal.result())
        session.show_message(f"{name} is gone. Undo brings it back.")

    paragraphs = removal.consequences()
    if losses := removal.losses():
        paragraphs.insert(0, "\n".join(["With it go:", *(f"• {line}" for line in losses)]))
    message_box(
        window, f"Remove the map {name}?", "\n\n".join(paragraphs), {"Remove": remove, "Cancel": None}
    )
