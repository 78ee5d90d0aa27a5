"""The palette of the Draw tool: lines, stock symbols and the GM's own images."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hexdesk.grid import Hex
from hexdesk.model.assets import NAME_HASH
from hexdesk.model.drawings import LINE_COLOURS, ORNAMENTS, Drawing, FreeLine, FreeSymbol
from hexdesk.model.features import SITE_KINDS
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.forms.image_input import accept_as_copy, add_images, choose_image, has_images
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.swatches import Swatches
from hexdesk.ui.widgets import STRETCH, button, column, label, row
from hexdesk.ui.widgets.map_icons import image_icon, line_icon, symbol_icon

# In hundredths of a hex; any other starts a hex across.
_SIZES = {
    **dict.fromkeys(("oak", "pine", "palm", "dead-tree"), 50),
    **dict.fromkeys(SITE_KINDS, 70),
    **dict.fromkeys(("ship", "whale", "kraken", "whirlpool"), 200),
    **dict.fromkeys(("serpent", "compass"), 300),
}
_NOWHERE = Hex(0, 0)


class DrawingPalette(QWidget):
    """Grids of what can be drawn. The GM's images are those on any map, and any added since it opened."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self._added: list[str] = []
        self._images: list[str] | None = None
        self.lines = Swatches("Lines", 34, 1, self._choose_line, controller.view)
        self.symbols = Swatches("Symbols", 42, 1, self._choose_symbol, controller.view)
        self.own = Swatches("Your own", 42, 1, self._choose_image, controller.view)
        self.lines.set_items((kind, display_name(kind), line_icon(kind)) for kind in LINE_COLOURS)
        self.symbols.set_items(
            (kind, display_name(kind), symbol_icon(kind)) for kind in (*ORNAMENTS, *SITE_KINDS)
        )
        add = button("Add an image…", lambda: choose_image(self, self._session, self._add_image), role="link")
        add.setFlat(True)
        add.setToolTip("Or drop several image files here.")
        headings = row(label("Lines", "strong")), row(label("Your own", "strong"), STRETCH, add)
        headings_and_grids = headings[0], self.lines, headings[1], self.own
        stock = row(label("Symbols", "strong"))
        for heading in (*headings, stock):
            heading.setContentsMargins(6, 0, 0, 0)
        self.setLayout(layout := column(*headings_and_grids, stock, self.symbols, STRETCH))
        layout.setContentsMargins(6, 4, 6, 4)
        layout.setSpacing(3)
        self.setAcceptDrops(True)
        controller.tool_state_changed.connect(self._refresh)
        self._session.changed.connect(self._refresh)
        self._session.opened.connect(self._forget_images)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if has_images(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        for name in add_images(self._session, event.mimeData()):
            self._add_image(name)

    def _add_image(self, name: str) -> None:
        self._added.append(name)
        self._choose_image(name)

    def _forget_images(self) -> None:
        """They are in another campaign's folder."""
        self._added, self._images = [], None
        if isinstance(chosen := self._controller.drawing, FreeSymbol):
            self._controller.drawing = replace(chosen, image="")
        self._refresh()

    def _choose_line(self, name: str) -> None:
        kind = next(kind for kind in LINE_COLOURS if kind == name)
        self._choose(FreeLine(kind=kind, colour=LINE_COLOURS[kind], points=()))

    def _choose_symbol(self, kind: str) -> None:
        self._choose(FreeSymbol(at=_NOWHERE, kind=kind, size=_SIZES.get(kind, 100)))

    def _choose_image(self, name: str) -> None:
        self._choose(FreeSymbol(at=_NOWHERE, image=name))

    def _choose(self, drawing: Drawing) -> None:
        self._controller.drawing = drawing
        self._controller.tool_state_changed.emit()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        used = {symbol.image for each in self._session.campaign.maps for symbol in each.symbols}
        images = sorted(used.union(self._added) - {""}, key=str.casefold)
        if images != self._images:
            self._images = images
            self.own.set_items(
                (name, Path(NAME_HASH.sub("", name)).stem, image_icon(name, self._session.assets))
                for name in images
            )
        self.own.setVisible(bool(images))
        for swatches in (self.lines, self.symbols, self.own):
            swatches.clear_highlight()
        self.in_use().set_current(
            getattr(self._controller.drawing, "image", "") or self._controller.drawing.kind, True
        )

    def in_use(self) -> Swatches:
        chosen = self._controller.drawing
        if isinstance(chosen, FreeLine):
            return self.lines
        return self.own if chosen.image else self.symbols
