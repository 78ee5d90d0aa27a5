"""The manual's window: contents, history and find."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QSplitter, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.numbers import counted
from hexdesk.ui.help.manual import HOME, Manual, Section
from hexdesk.ui.help.page_view import PageView
from hexdesk.ui.widgets import column, icon_button, label, panel, row, say

_LINK = Qt.ItemDataRole.UserRole
_Key = QKeySequence.StandardKey


class _Visit(NamedTuple):
    page: str
    scrolled: int


class Reader(QDialog):
    def __init__(self, parent: QWidget, manual: Manual) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Hexdesk manual")
        self._manual = manual
        self._name = HOME
        self._behind: list[_Visit] = []
        self._ahead: list[_Visit] = []
        self._view = PageView()
        self._view.anchorClicked.connect(lambda url: self.follow(url.toString()))
        self._contents = QTreeWidget()
        self._contents.setAccessibleName("Contents")
        self._contents.setHeaderHidden(True)
        self._contents.setIndentation(14)
        self._contents.setFrameShape(QFrame.Shape.NoFrame)
        self._contents.setProperty("role", "roomy")
        self._contents.setStyleSheet("background: transparent")
        self._contents.currentItemChanged.connect(self._choose)
        self._find = QLineEdit()
        self._find.setAccessibleName("Find")
        self._find.setPlaceholderText("Find in the manual")
        self._find.setClearButtonEnabled(True)
        self._find.textChanged.connect(self._search)
        self._find.returnPressed.connect(self._find_next)
        self._note = label(role="quiet", wrap=True)
        self._note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._back = icon_button("Back", lambda: self._retrace(self._behind, self._ahead), "arrow-left")
        self._forward = icon_button(
            "Forward", lambda: self._retrace(self._ahead, self._behind), "arrow-right"
        )
        keys: dict[QKeySequence.StandardKey, Callable[[], None]] = {
            _Key.Back: self._back.click,
            _Key.Forward: self._forward.click,
            _Key.Find: self._start_finding,
            _Key.FindNext: self._find_next,
        }
        for key, run in keys.items():
            QShortcut(key, self).activated.connect(run)

        split = QSplitter()
        split.addWidget(
            panel(column(row(self._back, self._forward, self._find), self._note, self._contents), 8)
        )
        split.addWidget(self._view)
        split.setChildrenCollapsible(False)
        split.setStretchFactor(1, 1)
        self.setLayout(column(split))
        room = self.screen().availableGeometry()
        self.resize(QSize(1120, 820).boundedTo(room.size() - QSize(40, 80)))
        # Left to itself, it centres on the window, and on a small screen its title bar is off the top.
        self.move(room.center() - self.rect().center() - QPoint(0, 15))
        split.setSizes([self.width() * 2 // 7, self.width() * 5 // 7])
        self._search()
        self._show(HOME)
        self._view.setFocus()

    def follow(self, link: str) -> None:
        url = QUrl(link)
        name = url.path() or self._name
        if url.scheme() or url.host() or name not in self._manual.pages:
            say(self._note, f"That link leads out of the manual, to {link}")
            return
        self._behind.append(_Visit(self._name, self._view.verticalScrollBar().value()))
        self._ahead.clear()
        self._show(name, url.fragment())

    def _retrace(self, source: list[_Visit], other: list[_Visit]) -> None:
        other.append(_Visit(self._name, self._view.verticalScrollBar().value()))
        visit = source.pop()
        self._show(visit.page)
        self._view.verticalScrollBar().setValue(visit.scrolled)

    def _show(self, name: str, anchor: str = "") -> None:
        self._name = name
        self._view.show_page(self._manual.pages[name])
        self._view.go_to(anchor)
        self._back.setEnabled(bool(self._behind))
        self._forward.setEnabled(bool(self._ahead))
        say(self._note, self._tally)
        if item := self._items.get(f"{name}#{anchor}") or self._items.get(name):
            with QSignalBlocker(self._contents):
                self._contents.setCurrentItem(item)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.follow(item.data(0, _LINK))
            if self._phrase:
                self._find_next()

    @property
    def _phrase(self) -> str:
        return " ".join(self._find.text().split())

    def _start_finding(self) -> None:
        self._find.setFocus()
        self._find.selectAll()

    def _search(self) -> None:
        """Lists the sections that have the phrase; with none, the contents."""
        self._contents.blockSignals(True)
        self._contents.clear()
        self._items: dict[str, QTreeWidgetItem] = {}
        self._found = self._manual.search(self._phrase) if self._phrase else {}
        self._tally = ""
        if self._phrase:
            for name, sections in self._found.items():
                self._list_page(self._contents.invisibleRootItem(), name, sections).setExpanded(True)
            pages = counted(len(self._found), "page")
            self._tally = f"On {pages}. Enter goes to the next." if self._found else "No page has that."
        else:
            self._list(self._contents.invisibleRootItem(), "Contents", HOME)
            for title, names in self._manual.chapters.items():
                anchor = next(s.anchor for s in self._manual.pages[HOME].sections if s.title == title)
                chapter = self._list(self._contents.invisibleRootItem(), title, f"{HOME}#{anchor}")
                for name in names:
                    self._list_page(
                        chapter, name, [s for s in self._manual.pages[name].sections if s.level < 3]
                    )
                chapter.setExpanded(True)
        self._contents.blockSignals(False)
        say(self._note, self._tally)
        self._view.mark(self._phrase)

    def _list_page(self, parent: QTreeWidgetItem, name: str, sections: list[Section]) -> QTreeWidgetItem:
        item = self._list(parent, self._manual.pages[name].sections[1].title, name)
        for section in sections:
            if section.level > 1:
                self._list(item, section.title, f"{name}#{section.anchor}")
        return item

    def _list(self, parent: QTreeWidgetItem, title: str, link: str) -> QTreeWidgetItem:
        item = self._items[link] = QTreeWidgetItem(parent, [title])
        item.setData(0, _LINK, link)
        item.setToolTip(0, title)
        font = item.font(0)
        font.setBold(item.parent() is None)
        item.setFont(0, font)
        return item

    def _find_next(self) -> None:
        """On this page, and then on the next that has it."""
        if not self._found or self._view.select_next():
            return
        names = list(self._found)
        self.follow(names[(names.index(self._name) + 1) % len(names)] if self._name in names else names[0])
        self._view.select_next()
