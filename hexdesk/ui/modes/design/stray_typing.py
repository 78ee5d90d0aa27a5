"""Chooses the field that receives text typed in Design while no field has the focus."""

from functools import partial

from PySide6.QtWidgets import QApplication, QPlainTextEdit

from hexdesk.editing.add_change_remove import check_editable, layer_of
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map_links import MapLink
from hexdesk.ui.core.mode import TextField
from hexdesk.ui.modes.design.controller import DesignController, Selection
from hexdesk.ui.widgets.forward_typing import type_into_focus


def field_of_selection(controller: DesignController) -> TextField | None:
    """The selection's name if it has none yet, else the end of its GM's notes. No text is replaced."""
    thing = controller.selected
    if thing is None or not (controller.tool and isinstance(thing, controller.tool.works_on)):
        return None
    if not isinstance(thing, Hex):
        try:
            check_editable(
                controller.session.hex_map, "sites" if isinstance(thing, LinkEnd) else layer_of(thing)
            )
        except Refused:
            return None
    record = thing.link if isinstance(thing, LinkEnd) else thing
    if isinstance(record, MapLink | Site | Region | River | Path | Crossing) and not record.name:
        return partial(_start_name, controller, thing)
    if isinstance(record, MapLink | Site | Region | Hex):
        return partial(_add_to_notes, controller, thing)
    return None


def _start_name(controller: DesignController, thing: Selection, text: str) -> None:
    controller.select(thing)  # the first letter, as a tool's shortcut, may have cleared the selection
    controller.naming_requested.emit()
    type_into_focus(text)


def _add_to_notes(controller: DesignController, thing: Selection, text: str) -> None:
    controller.select(thing)
    controller.form_requested.emit("gm_notes")
    if isinstance(notes := QApplication.focusWidget(), QPlainTextEdit):
        notes.insertPlainText(f"\n\n{text}" if notes.toPlainText() else text)
