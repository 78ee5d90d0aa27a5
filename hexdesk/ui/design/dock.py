"""Design's dock, which turns to the tab that the work in hand needs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QTabWidget, QWidget

from hexdesk.model.features import Site
from hexdesk.travel.notes import Target
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.inspector import Inspector
from hexdesk.ui.design.layers import Layers
from hexdesk.ui.design.palette import Palette, Swatches
from hexdesk.ui.design.text_field import field_of_selection
from hexdesk.ui.key.tab import KeyTab
from hexdesk.ui.mode import Command, TextField
from hexdesk.ui.tab_order import controls_in
from hexdesk.ui.widgets import scrolling, strip_height
from hexdesk.ui.widgets.typing_into import type_into_focus

_ENTRIES = {
    "Palette": ("&Palette", "palette-outline"),
    "Details": ("&Details", "form-select"),
    "Key": ("&Key", "format-list-bulleted"),
    "Layers": ("&Layers, style and legend", "layers-outline"),
}


class DesignDock(QTabWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._swatches = Palette(editor)
        self._palette, self._details, self._key, self._layers = (scrolling(None) for _ in _ENTRIES)
        self._palette.setWidget(self._swatches)
        for page, title in zip(
            (self._palette, self._details, self._key, self._layers), _ENTRIES, strict=True
        ):
            self.addTab(page, title)
        self.currentChanged.connect(self._furnish)
        self.setMinimumWidth(300)
        self.tabBar().setStyleSheet(
            f"QTabBar::tab {{ height: {strip_height(self) - 3}px; padding: 0 14px; }}"
        )
        # A tab that is clicked must not hand the keyboard to its first field, or the tools' keys would type.
        self.tabBarClicked.connect(lambda _: editor.view.setFocus())
        for swatches in (self._swatches.terrains, self._swatches.sites):
            swatches.itemSelectionChanged.connect(partial(self._reveal, swatches))
        editor.palette_wanted.connect(self._show_palette)
        editor.details_wanted.connect(self._show_details)
        editor.form_wanted.connect(self._edit)

    def commands(self) -> list[Command]:
        return [
            Command("Map", text, partial(self._enter, self.widget(index)), f"Ctrl+{index + 1}", symbol)
            for index, (text, symbol) in enumerate(_ENTRIES.values())
        ]

    def text_field(self) -> TextField | None:
        """Text that is typed in the key's list filters it; anywhere else it is about the selection."""
        if self.currentWidget() is self._key and self._key.isAncestorOf(self.window().focusWidget()):
            return self._filter_key
        return field_of_selection(self._editor)

    def _filter_key(self, text: str) -> None:
        self._enter(self._key)
        type_into_focus(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._editor.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _furnish(self) -> None:
        """A tab is made when it is first wanted, which spares the start."""
        page, editor = self.currentWidget(), self._editor
        assert isinstance(page, QScrollArea)
        if page.widget():
            return
        if page is self._key:
            key = KeyTab(editor.session)
            key.select(editor.selected)
            key.edit_wanted.connect(lambda: self._edit(""))
            editor.selection_changed.connect(lambda: key.select(editor.selected))
            page.setWidget(key)
        else:
            page.setWidget(Inspector(editor) if page is self._details else Layers(editor))

    def _enter(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        first = self._swatches_in_use() if page is self._palette else next(controls_in(page), self.tabBar())
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def _swatches_in_use(self) -> Swatches:
        tool = self._editor.tool
        return self._swatches.sites if tool and tool.uses == "site" else self._swatches.terrains

    def _show_palette(self) -> None:
        self._turn_to(self._palette)
        self._reveal(self._swatches_in_use())

    def _reveal(self, swatches: Swatches) -> None:
        """Scrolls to the chosen one, but not under the mouse, where that would turn a click into a drag."""
        if swatches.currentItem() and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            cell = swatches.visualItemRect(swatches.currentItem())
            self._palette.ensureVisible(0, swatches.y() + cell.center().y(), 0, cell.height())

    def _show_details(self) -> None:
        """Someone who is reading the key goes on reading, and someone placing sites from the palette too."""
        thing, tool, front = self._editor.selected, self._editor.tool, self.currentWidget()
        reading = front is self._key and isinstance(thing, Target)
        placing = front is self._palette and tool and tool.uses == "site"
        if not (reading or (placing and isinstance(thing, Site) and not thing.name)):
            self._turn_to(self._details)

    def _turn_to(self, page: QWidget) -> None:
        if page is not self.currentWidget() and self.currentWidget().isAncestorOf(
            self.window().focusWidget()
        ):
            self._editor.view.setFocus()
        self.setCurrentWidget(page)

    def _edit(self, field: str) -> None:
        self.setCurrentWidget(self._details)
        inspector = self._details.widget()
        assert isinstance(inspector, Inspector)
        inspector.focus(field)
