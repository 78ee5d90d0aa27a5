"""What a source leaves open: which of its parts to read, and for a key, where it goes."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFormLayout, QWidget

from hexdesk.files.importers.draft import Draft, Options, Role
from hexdesk.ui.importing.lists import Choice


class Settings(QWidget):
    def __init__(self, merging: bool, changed: Callable[[], object]) -> None:
        super().__init__()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)

        def choice(name: str, *items: tuple[object, str]) -> Choice:
            made = Choice(name, items, changed)
            self._form.addRow(name, made)
            self._form.setRowVisible(made, False)
            return made

        self._part = choice("Part of the file")
        self._into = choice("Goes into", (False, "A new campaign"), (True, "The open map"))
        self._into.setCurrentIndex(merging)
        self._top = choice("Hexes", ("flat", "Flat top"), ("pointy", "Pointy top"))
        self._shifted = choice("Shifted", ("even", ""), ("odd", ""))
        self._visibility = choice(
            "New sites are",
            ("secret", "Secret: only you reveal them"),
            ("hidden", "Hidden: found by exploring"),
            ("obvious", "Obvious: seen from afar"),
        )

    @property
    def merging(self) -> bool:
        return bool(self._into.currentData())

    def options(self, roles: Mapping[str, Role]) -> Options:
        top, shifted, visibility = (
            each.currentData() for each in (self._top, self._shifted, self._visibility)
        )
        return Options(max(0, self._part.currentIndex()), top, shifted, visibility, dict(roles))

    def show_for(self, draft: Draft) -> None:
        if not self._part.count():
            self._part.addItems(draft.parts)
        moved = "columns sit lower" if self._top.currentData() == "flat" else "rows sit to the right"
        for index, which in enumerate(("Even", "Odd")):
            self._shifted.setItemText(index, f"{which} {moved}")
        new_map = draft.is_key and not self.merging
        self._form.setRowVisible(self._part, len(draft.parts) > 1)
        self._form.setRowVisible(self._into, draft.is_key)
        self._form.setRowVisible(self._top, new_map)
        self._form.setRowVisible(self._shifted, new_map)
        self._form.setRowVisible(self._visibility, draft.is_key and "visibility" not in draft.roles.values())
