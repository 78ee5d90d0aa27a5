"""The import dialog's options."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from PySide6.QtWidgets import QFormLayout, QWidget

from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft, Resampling
from hexdesk.files.importers.common.text_decoding import code_page_choices
from hexdesk.files.importers.formats import KIND_NAMES
from hexdesk.model.campaign import Rules
from hexdesk.numbers import count_text, percent_text
from hexdesk.rules.registry import rulebook_names
from hexdesk.ui.widgets import DropDown

Destination = Literal["new campaign", "new map", "open map"]
_ALL_LEVELS = -1  # among the parts
_HEIGHTS = (25, 30, 35, 40, 45, 50, 55, 60, 65, 71, 80, 90)
_ABOVE_ALL_LAND = 101
_TITLES = {
    "kind": "Read as",
    "part": "Part of the file",
    "hex_miles": "Scale",
    "hills_from": "Hills",
    "mountains_from": "Mountains",
    "encoding": "Accents",
    "destination": "Goes into",
    "system": "Game",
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
    """A form for what a file leaves open: the part to read, its code page, where it goes and the game."""

    def __init__(self, destination: Destination, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.destination, self.options, self._on_change = destination, ImportOptions(), on_change
        self.system = Rules().system  # of a new campaign
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._drop_downs = {
            key: DropDown(title, partial(self._on_pick, key)) for key, title in _TITLES.items()
        }
        for key, drop_down in self._drop_downs.items():
            self._form.addRow(_TITLES[key], drop_down)
            self._form.setRowVisible(drop_down, False)

    @property
    def merging(self) -> bool:
        """Whether a hex key would go into the open map."""
        return self.destination == "open map"

    @property
    def adding(self) -> bool:
        return self.destination == "new map"

    def show_for(self, draft: MapDraft) -> None:
        """Shows the rows that apply to this draft, and hides the others."""
        options, new_map = self.options, draft.is_key and not self.merging
        shift_text = "columns sit lower" if options.orientation == "flat" else "rows sit to the right"
        # Each code page with a word of the file as it reads it, for the GM to pick the one that looks right.
        names = code_page_choices(draft.code_page) if draft.code_page else {}
        code_pages = [
            (page, f"{draft.accented_word.decode(page, 'replace')} ({name})") for page, name in names.items()
        ]
        kinds = [(kind, KIND_NAMES[kind].capitalize()) for kind in sorted(draft.kinds)]
        self._set_row("kind", kinds, draft.kinds[0], len(kinds) > 1)
        parts = list(enumerate(draft.parts))
        if draft.has_levels:
            parts.append((_ALL_LEVELS, "All levels, as nested maps"))
        self._set_row("part", parts, _ALL_LEVELS if options.all_levels else options.part, len(parts) > 1)
        if draft.resampling:
            self._show_resampling(draft.resampling)
        self._set_row("encoding", code_pages, draft.code_page, bool(draft.code_page))
        destinations = [("new campaign", "A new campaign"), ("new map", "This campaign, as a new map")]
        if draft.is_key:
            destinations.append(("open map", "The open map"))
        destination = "new campaign" if self.merging and not draft.is_key else self.destination
        self._set_row("destination", destinations, destination, True)
        self._set_row("system", list(rulebook_names().items()), self.system, destination == "new campaign")
        self._set_row(
            "orientation", [("flat", "Flat top"), ("pointy", "Pointy top")], options.orientation, new_map
        )
        self._set_row(
            "shifted",
            [("even", f"Even {shift_text}"), ("odd", f"Odd {shift_text}")],
            options.shifted,
            new_map,
        )
        lacks_visibility = draft.is_key and (
            "notes" in draft.kinds or "visibility" not in draft.roles.values()
        )
        self._set_row("visibility", _VISIBILITIES, options.visibility, lacks_visibility)
        for key in draft.settled:
            self._form.setRowVisible(self._drop_downs[key], False)

    def _show_resampling(self, resampling: Resampling) -> None:
        """Shows the rows for a source that has no hexes of its own."""
        scales = [
            (each.miles, f"{count_text(each.miles, 'mile')} a hex ({each.columns}×{each.rows} hexes)")
            for each in resampling.choices
        ]
        self._set_row("hex_miles", scales, resampling.miles, True)
        heights = [
            (height, f"From height {height} ({percent_text(resampling.land_from[height])} of all land)")
            for height in _HEIGHTS
        ]
        heights.append((_ABOVE_ALL_LAND, "None"))
        self._set_row("hills_from", heights, self.options.hills_from, True)
        self._set_row("mountains_from", heights, self.options.mountains_from, True)

    def _set_row(self, key: str, choices: Sequence[tuple[Any, str]], value: Any, applies: bool) -> None:
        self._drop_downs[key].set_choices(choices, value)
        self._form.setRowVisible(self._drop_downs[key], applies)

    def _on_pick(self, key: str, value: Any) -> None:
        if key == "destination":
            self.destination = value
        elif key == "system":
            self.system = value
        elif key == "kind":
            self.options = replace(self.options, kind=value, part=0)
        elif key == "part":
            self.options = replace(self.options, part=max(value, 0), all_levels=value == _ALL_LEVELS)
        else:
            self.options = replace(self.options, **{key: value})
        self._on_change()
