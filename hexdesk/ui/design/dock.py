"""Design's dock, which turns to the tab that the work in hand needs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from hexdesk.model.features import Site
from hexdesk.travel.notes import Target
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.inspector import Inspector
from hexdesk.ui.design.layers import Layers
from hexdesk.ui.design.palette import Palette, Swatches
from hexdesk.ui.key.tab import KeyTab
from hexdesk.ui.mode import Command
from hexdesk.ui.tab_order import controls_in
from hexdesk.ui.widgets import scrolling, strip_height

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
        self._swatches, self._inspector = Palette(editor), Inspector(editor)
        self._palette, self._details = scrolling(self._swatches), scrolling(self._inspector)
        self._key = KeyTab(editor.session)
        pages = (self._palette, self._details, self._key, scrolling(Layers(editor)))
        for page, title in zip(pages, _ENTRIES, strict=True):
            self.addTab(page, title)
        self.setMinimumWidth(300)
        self.setStyleSheet(f"QTabBar::tab {{ height: {strip_height(self) - 3}px; padding: 0 14px; }}")
        # A tab that is clicked must not hand the keyboard to its first field, or the tools' keys would type.
        self.tabBarClicked.connect(lambda _: editor.view.setFocus())
        self._key.edit_wanted.connect(lambda: self._edit(""))
        editor.selection_changed.connect(lambda: self._key.select(editor.selected))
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._editor.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _enter(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        first = self._swatches_in_use() if page is self._palette else next(controls_in(page), self.tabBar())
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def _swatches_in_use(self) -> QWidget:
        tool = self._editor.tool
        return self._swatches.sites if tool and tool.uses == "site" else self._swatches.terrains

    def _show_palette(self) -> None:
        self._turn_to(self._palette)
        self._palette.ensureWidgetVisible(self._swatches_in_use(), 0, 40)

    def _reveal(self, swatches: Swatches) -> None:
        """For the arrow keys. Under the mouse, scrolling would turn a click into a drag."""
        if QApplication.mouseButtons() == Qt.MouseButton.NoButton:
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
        self._inspector.focus(field)
