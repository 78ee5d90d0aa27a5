"""The dock while the Movers tool is active: a list of the map's movers, or the selected one's page."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from hexdesk.ui.canvas.mover_tokens import KIND_ICONS
from hexdesk.ui.features.movers.controller import MoverController
from hexdesk.ui.features.movers.mover_page import MoverPage
from hexdesk.ui.widgets import STRETCH, button, column, icon, label, panel, row, scroll_area

_INTRODUCTION = (
    "A caravan, a patrol, an army or a dragon travels while the party does. "
    "Click the hex where a new one starts, name it, and click its waypoints."
)


class MoversPanel(QStackedWidget):
    """`finish` puts the mode's usual tool and dock back."""

    def __init__(self, controller: MoverController, view: QWidget, finish: Callable[[], object]) -> None:
        super().__init__()
        self._controller, self._view = controller, view
        self._list = QListWidget()
        self._list.setAccessibleName("Movers on this map")
        self._list.itemClicked.connect(self._open)
        self._list.itemActivated.connect(self._open)
        self._listed: list[tuple[str, str]] = []
        head = row(label("Movers", "title"), STRETCH, button("Done", finish, "check"))
        layout = column(head, label(_INTRODUCTION, "quiet", wrap=True), self._list, STRETCH)
        layout.setStretch(2, 1000)
        self.page = MoverPage(controller, finish)
        self.addWidget(panel(layout, 10))
        self.addWidget(scroll_area(self.page))
        controller.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        mover = self._controller.mover
        if self.currentIndex() != bool(mover) and self.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()  # or Qt would pass it to a field of the other page
        self.setCurrentIndex(1 if mover else 0)
        if mover:
            self.page.show_mover(mover)
            return
        listed = [(each.name, KIND_ICONS[each.kind]) for each in self._controller.movers_in_view]
        self._list.setVisible(bool(listed))
        if listed != self._listed:
            self._listed = listed
            self._list.clear()
            for name, symbol in listed:
                QListWidgetItem(icon(symbol), name, self._list)

    def _open(self, item: QListWidgetItem) -> None:
        self._controller.show_on_map(self._controller.movers_in_view[self._list.row(item)])
