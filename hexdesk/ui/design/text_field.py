"""Where text goes that is typed in Design while no field has the keyboard."""

from functools import partial

from PySide6.QtWidgets import QApplication, QPlainTextEdit

from hexdesk.editing.things import Thing, check_open, layer_of
from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.mode import TextField
from hexdesk.ui.widgets.typing_into import type_into_focus


def field_of_selection(editor: Editor) -> TextField | None:
    """The name of what has none yet, or else the end of its GM's notes. No text is ever replaced."""
    thing = editor.selected
    if thing is None or not (editor.tool and isinstance(thing, editor.tool.works_on)):
        return None
    if not isinstance(thing, Hex):
        try:
            check_open(editor.session.world, layer_of(thing))
        except Refused:
            return None
    if isinstance(thing, Site | Region | River | Path | Crossing) and not thing.name:
        return partial(_start_name, editor, thing)
    if isinstance(thing, Site | Region | Hex):
        return partial(_add_to_notes, editor, thing)
    return None


def _start_name(editor: Editor, thing: Thing, text: str) -> None:
    editor.select(thing)  # the tool of the first letter may have dropped the selection
    editor.naming_wanted.emit()
    type_into_focus(text)


def _add_to_notes(editor: Editor, thing: Thing | Hex, text: str) -> None:
    editor.select(thing)
    editor.form_wanted.emit("gm_notes")
    if isinstance(notes := QApplication.focusWidget(), QPlainTextEdit):
        notes.insertPlainText(f"\n\n{text}" if notes.toPlainText() else text)
