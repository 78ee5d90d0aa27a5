"""The import dialog's options."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft
from hexdesk.files.importers.common.text_decoding import code_page_choices
from hexdesk.ui.widgets import DropDown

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


class ImportOptionsPanel(QWidget):
    """A form for what a file leaves open: which part to read, its code page, and where a key goes."""

    def __init__(self, merging: bool, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.merging, self.options, self._on_change = merging, ImportOptions(), on_change
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._drop_downs = {
            key: DropDown(title, partial(self._on_pick, key)) for key, title in _TITLES.items()
        }
        for key, drop_down in self._drop_downs.items():
            self._form.addRow(_TITLES[key], drop_down)
            self._form.setRowVisible(drop_down, False)

    def show_for(self, draft: MapDraft) -> None:
        """Shows the rows that apply to this draft, and hides the others."""
        options, new_map = self.options, draft.is_key and not self.merging
        shift_text = "columns sit lower" if options.orientation == "flat" else "rows sit to the right"
        # Each code page with a word of the file as it reads it, for the GM to pick the one that looks right.
        names = code_page_choices(draft.code_page) if draft.code_page else {}
        code_pages = [
            (page, f"{draft.accented_word.decode(page, 'replace')} ({name})") for page, name in names.items()
        ]
        self._set_row("part", list(enumerate(draft.parts)), options.part, len(draft.parts) > 1)
        self._set_row("encoding", code_pages, draft.code_page, bool(draft.code_page))
        self._set_row(
            "merging", [(False, "A new campaign"), (True, "The open map")], self.merging, draft.is_key
        )
        self._set_row(
            "orientation", [("flat", "Flat top"), ("pointy", "Pointy top")], options.orientation, new_map
        )
        self._set_row(
            "shifted",
            [("even", f"Even {shift_text}"), ("odd", f"Odd {shift_text}")],
            options.shifted,
            new_map,
        )
        lacks_visibility = draft.is_key and "visibility" not in draft.roles.values()
        self._set_row("visibility", _VISIBILITIES, options.visibility, lacks_visibility)

    def _set_row(self, key: str, choices: Sequence[tuple[Any, str]], value: Any, applies: bool) -> None:
        self._drop_downs[key].set_choices(choices, value)
        self._form.setRowVisible(self._drop_downs[key], applies)

    def _on_pick(self, key: str, value: Any) -> None:
        if key == "merging":
            self.merging = value
        else:
            self.options = replace(self.options, **{key: value})
        self._on_change()
