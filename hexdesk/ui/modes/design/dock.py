"""Design's dock, with its Palette, Details, Key and Layers tabs."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QTabWidget, QWidget

from hexdesk.model.features import Site
from hexdesk.model.note_targets import Linkable
from hexdesk.model.topics import Topic
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import TextField
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.drawing_palette import DrawingPalette
from hexdesk.ui.modes.design.inspector import Inspector
from hexdesk.ui.modes.design.layers_panel import LayersPanel
from hexdesk.ui.modes.design.palette import Palette
from hexdesk.ui.modes.design.stray_typing import field_of_selection
from hexdesk.ui.modes.design.swatches import Swatches
from hexdesk.ui.widgets import column, panel, scroll_area, strip_height
from hexdesk.ui.widgets.forward_typing import type_into_focus
from hexdesk.ui.widgets.tab_order import controls_in

if TYPE_CHECKING:
    from hexdesk.ui.features.key.tab import KeyTab

# For each tab's title: the text and the icon of its menu command.
_TABS = {
    "Palette": ("&Palette", "palette-outline"),
    "Details": ("&Details", "form-select"),
    "Key": ("&Key", "format-list-bulleted"),
    "Layers": ("&Layers, style and legend", "layers-outline"),
}


class DesignDock(QTabWidget):
    """Design's tabbed dock. It switches to the tab that suits the active tool or the selection."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self._palette_panel = Palette(controller)
        self._palette, self._details, self._key, self._layers = (scroll_area(None) for _ in _TABS)
        self._drawing_palette: DrawingPalette | None = None
        self._palettes = column(self._palette_panel)
        self._palette.setWidget(panel(self._palettes))
        pages = self._palette, self._details, self._key, self._layers
        for page, title in zip(pages, _TABS, strict=True):
            self.addTab(page, title)
        self.currentChanged.connect(self._build_current_tab)
        self.setMinimumWidth(300)
        self.tabBar().setStyleSheet(
            f"QTabBar::tab {{ height: {strip_height(self) - 3}px; padding: 0 14px; }}"
        )
        # A tab that is clicked must not focus its first field, or the tools' shortcuts would type into it.
        self.tabBarClicked.connect(lambda _: controller.view.setFocus())
        for swatches in (self._palette_panel.terrains, self._palette_panel.sites):
            swatches.itemSelectionChanged.connect(partial(self._scroll_to_current, swatches))
        controller.tool_state_changed.connect(self._swap_palettes)
        controller.palette_requested.connect(self._show_palette)
        controller.details_requested.connect(self._show_details)
        controller.form_requested.connect(self._focus_field)
        controller.session.topic_requested.connect(self._show_topic)

    @property
    def _is_drawing(self) -> bool:
        return bool(self._controller.tool and self._controller.tool.uses == "drawing")

    def _swap_palettes(self) -> None:
        """The Draw tool has a palette of its own, which is built when it is first needed."""
        if self._is_drawing and not self._drawing_palette:
            self._drawing_palette = DrawingPalette(self._controller)
            self._palettes.addWidget(self._drawing_palette)
        if self._drawing_palette:
            self._palette_panel.setVisible(not self._is_drawing)
            self._drawing_palette.setVisible(self._is_drawing)

    def _show_topic(self, topic: Topic) -> None:
        if self.isVisible():
            self._switch_to(self._key)
            self._key_tab().select(topic)

    def _key_tab(self) -> "KeyTab":
        """It exists once the tab has been shown."""
        return cast("KeyTab", self._key.widget())

    def commands(self) -> list[Command]:
        return [
            Command("Map", text, partial(self._focus_tab, self.widget(index)), f"Ctrl+{index + 1}", symbol)
            for index, (text, symbol) in enumerate(_TABS.values())
        ]

    def text_field(self) -> TextField | None:
        """Where stray typing goes: an open entry, the key's filter if it has the focus, or the selection."""
        if self.currentWidget() is self._key and (page := self._key_tab().open_form()):
            return page.type_into_notes
        if self.currentWidget() is self._key and self._key.isAncestorOf(self.window().focusWidget()):
            return self._filter_key
        return field_of_selection(self._controller)

    def _filter_key(self, text: str) -> None:
        self._focus_tab(self._key)
        type_into_focus(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._controller.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _build_current_tab(self) -> None:
        """Builds the current tab when it is first shown, so that start-up is faster."""
        page, controller = self.currentWidget(), self._controller
        assert isinstance(page, QScrollArea)
        if page.widget():
            return
        if page is self._key:
            from hexdesk.ui.features.key.tab import KeyTab

            key = KeyTab(controller.session)

            def follow_selection() -> None:
                key.follow_selection(controller.selected, controller.selection_serial)

            follow_selection()
            key.edit_requested.connect(lambda: self._focus_field(""))
            controller.selection_changed.connect(follow_selection)
            page.setWidget(key)
        elif page is self._details:
            page.setWidget(Inspector(controller))
        else:
            page.setWidget(LayersPanel(controller))

    def _focus_tab(self, page: QWidget) -> None:
        self.setCurrentWidget(page)
        first = self._swatches_in_use() if page is self._palette else next(controls_in(page), self.tabBar())
        first.setFocus(Qt.FocusReason.TabFocusReason)

    def _swatches_in_use(self) -> Swatches:
        if self._drawing_palette and self._is_drawing:
            return self._drawing_palette.in_use()
        tool = self._controller.tool
        return self._palette_panel.sites if tool and tool.uses == "site" else self._palette_panel.terrains

    def _show_palette(self) -> None:
        self._switch_to(self._palette)
        self._scroll_to_current(self._swatches_in_use())

    def _scroll_to_current(self, swatches: Swatches) -> None:
        """Scrolls to the current swatch, except during a click, which scrolling would turn into a drag."""
        if swatches.currentItem() and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            cell = swatches.visualItemRect(swatches.currentItem())
            self._palette.ensureVisible(0, swatches.y() + cell.center().y(), 0, cell.height())

    def _show_details(self) -> None:
        """Switches to Details, unless the GM is reading the key or placing things from the palette."""
        thing, tool, front = self._controller.selected, self._controller.tool, self.currentWidget()
        reading = front is self._key and isinstance(thing, Linkable)
        placing = front is self._palette and tool and tool.uses == "site"
        drawing = front is self._palette and self._is_drawing
        if not (reading or drawing or (placing and isinstance(thing, Site) and not thing.name)):
            self._switch_to(self._details)

    def _switch_to(self, page: QWidget) -> None:
        current = self.currentWidget()
        if page is not current and current.isAncestorOf(self.window().focusWidget()):
            self._controller.view.setFocus()
        self.setCurrentWidget(page)

    def _focus_field(self, field: str) -> None:
        self.setCurrentWidget(self._details)
        inspector = self._details.widget()
        assert isinstance(inspector, Inspector)
        inspector.focus(field)
