"""What a source leaves open: which of its parts to read, its code page, and for a key, where it goes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from hexdesk.files.importers.draft import Draft, Options
from hexdesk.files.importers.text import code_page_choices
from hexdesk.ui.widgets import Chooser

_TITLES = {
    "part": "Part of the file",
    "encoding": "Accents",
    "merging": "Goes into",
    "orientation": "Hexes",
    "shifted": "Shifted",
    "visibility": "New sites are",
}
_VISIBILITIES = (
    ("secret", "Secret: only you reveal them"),
    ("hidden", "Hidden: found by exploring"),
    ("obvious", "Obvious: seen from afar"),
)


class Settings(QWidget):
    def __init__(self, merging: bool, changed: Callable[[], object]) -> None:
        super().__init__()
        self.merging, self.options, self._changed = merging, Options(), changed
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._lists = {key: Chooser(title, partial(self._pick, key)) for key, title in _TITLES.items()}
        for key, chooser in self._lists.items():
            self._form.addRow(_TITLES[key], chooser)
            self._form.setRowVisible(chooser, False)

    def show_for(self, draft: Draft) -> None:
        options, new_map = self.options, draft.is_key and not self.merging
        moved = "columns sit lower" if options.orientation == "flat" else "rows sit to the right"
        # Each code page with a word of the file as it reads it, for the GM to pick the one that looks right.
        names = code_page_choices(draft.code_page) if draft.code_page else {}
        pages = [(page, f"{draft.accented.decode(page, 'replace')} ({name})") for page, name in names.items()]
        self._offer("part", list(enumerate(draft.parts)), options.part, len(draft.parts) > 1)
        self._offer("encoding", pages, draft.code_page, bool(draft.code_page))
        self._offer(
            "merging", [(False, "A new campaign"), (True, "The open map")], self.merging, draft.is_key
        )
        self._offer(
            "orientation", [("flat", "Flat top"), ("pointy", "Pointy top")], options.orientation, new_map
        )
        self._offer("shifted", [("even", f"Even {moved}"), ("odd", f"Odd {moved}")], options.shifted, new_map)
        unsaid = draft.is_key and "visibility" not in draft.roles.values()
        self._offer("visibility", _VISIBILITIES, options.visibility, unsaid)

    def _offer(self, key: str, choices: Sequence[tuple[Any, str]], value: Any, applies: bool) -> None:
        self._lists[key].offer(choices, value)
        self._form.setRowVisible(self._lists[key], applies)

    def _pick(self, key: str, value: Any) -> None:
        if key == "merging":
            self.merging = value
        else:
            self.options = replace(self.options, **{key: value})
        self._changed()
