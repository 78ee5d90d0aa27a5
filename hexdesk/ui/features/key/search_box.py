"""The search dialog that Ctrl+K opens."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.ui.features.key.matching import NO_NAME_MATCH
from hexdesk.ui.features.key.search_results import SearchProvider, SearchResult
from hexdesk.ui.widgets import column, label

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_NOTHING = "Nothing has all of those words."
_HINT = "↑ ↓ choose, Enter goes there or runs it, Esc closes."


class SearchBox(QDialog):
    """A text box over a list of results. Enter goes to the selected place or runs the selected command."""

    def __init__(self, parent: QWidget, provider: SearchProvider) -> None:
        super().__init__(parent)
        self.setWindowTitle("Search")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(780, 440)
        self._provider = provider
        self._results: list[SearchResult] = []
        self._text = QLineEdit()
        self._text.setAccessibleName("Search for")
        self._text.setPlaceholderText("A hex, a site, a person, words of a note, a command or a tool")
        self._text.setProperty("role", "large")
        self._list = QTreeWidget()
        self._list.setAccessibleName("Results")
        self._list.setProperty("role", "roomy")
        self._list.setColumnCount(2)
        self._list.setColumnWidth(0, 250)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setUniformRowHeights(True)
        self._list.setIconSize(QSize(20, 20))
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._hint = label(role="quiet")
        layout = column(self._text, self._list, self._hint)
        self.setLayout(layout)
        layout.setContentsMargins(10, 10, 10, 8)
        self._text.textChanged.connect(self._search)
        self._text.returnPressed.connect(self._run_selected)
        self._list.itemClicked.connect(self._run_selected)
        self._search("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self._list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _search(self, query: str) -> None:
        found = self._provider.find(query)
        has_that_name = any(result.rank < NO_NAME_MATCH for result in found)
        self._results = found if has_that_name else [*found, *self._provider.ways_to_add(query)]
        self._list.clear()
        for result in self._results:
            item = QTreeWidgetItem(self._list, [result.title, result.detail])
            item.setIcon(0, result.icon())
            item.setForeground(1, self.palette().placeholderText())
        if found:  # Enter after a typing error must not add anything
            self._list.setCurrentIndex(self._list.model().index(0, 0))
            self._hint.setText(_HINT)
        else:
            self._hint.setText(f"{_NOTHING} ↓ and Enter add it." if self._results else _NOTHING)

    def _run_selected(self) -> None:
        if self._list.currentIndex().isValid():
            chosen = self._results[self._list.currentIndex().row()]
            self.accept()
            chosen.run()
