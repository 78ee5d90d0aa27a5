"""The window that shows the manual."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFrame, QLineEdit, QSplitter, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.numbers import count_text
from hexdesk.ui.features.help.manual import HOME, TOUR, Manual, ManualSection
from hexdesk.ui.features.help.page_view import PageView
from hexdesk.ui.widgets import column, icon_button, label, panel, row, set_text_or_hide

_LINK = Qt.ItemDataRole.UserRole
_Key = QKeySequence.StandardKey


class _Visit(NamedTuple):
    page: str
    scroll_position: int


class ManualWindow(QDialog):
    """The manual's window: a contents tree, a page, back and forward buttons and a find box."""

    def __init__(self, parent: QWidget, manual: Manual) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Hexdesk manual")
        self._manual = manual
        self._page_name = TOUR
        self._back_history: list[_Visit] = []
        self._forward_history: list[_Visit] = []
        self._view = PageView()
        self._view.anchorClicked.connect(lambda url: self.follow(url.toString()))
        self._contents = QTreeWidget()
        self._contents.setAccessibleName("Contents")
        self._contents.setHeaderHidden(True)
        self._contents.setIndentation(14)
        self._contents.setFrameShape(QFrame.Shape.NoFrame)
        self._contents.setProperty("role", "roomy")
        self._contents.setStyleSheet("background: transparent")
        self._contents.currentItemChanged.connect(self._open_item)
        self._find_box = QLineEdit()
        self._find_box.setAccessibleName("Find")
        self._find_box.setPlaceholderText("Find in the manual")
        self._find_box.setClearButtonEnabled(True)
        self._find_box.textChanged.connect(self._search)
        self._find_box.returnPressed.connect(self._find_next)
        self._note = label(role="quiet", wrap=True)
        self._note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._back = icon_button(
            "Back", lambda: self._move_in_history(self._back_history, self._forward_history), "arrow-left"
        )
        self._forward = icon_button(
            "Forward", lambda: self._move_in_history(self._forward_history, self._back_history), "arrow-right"
        )
        keys: dict[QKeySequence.StandardKey, Callable[[], None]] = {
            _Key.Back: self._back.click,
            _Key.Forward: self._forward.click,
            _Key.Find: self._focus_find_box,
            _Key.FindNext: self._find_next,
        }
        for key, run in keys.items():
            QShortcut(key, self).activated.connect(run)

        splitter = QSplitter()
        splitter.addWidget(
            panel(column(row(self._back, self._forward, self._find_box), self._note, self._contents), 8)
        )
        splitter.addWidget(self._view)
        splitter.setChildrenCollapsible(False)
        splitter.setStretchFactor(1, 1)
        self.setLayout(column(splitter))
        screen_rect = self.screen().availableGeometry()
        self.resize(QSize(1120, 820).boundedTo(screen_rect.size() - QSize(40, 80)))
        # By default it centres on the main window, which can put its title bar off a small screen.
        self.move(screen_rect.center() - self.rect().center() - QPoint(0, 15))
        splitter.setSizes([self.width() * 2 // 7, self.width() * 5 // 7])
        self._search()
        self._show_page(TOUR)
        self._view.setFocus()

    def follow(self, link: str) -> None:
        """Goes to a link such as "plan.md#odds". A link out of the manual is named but not opened."""
        url = QUrl(link)
        name = url.path() or self._page_name
        if url.scheme() or url.host() or name not in self._manual.pages:
            set_text_or_hide(self._note, f"That link leads out of the manual, to {link}")
            return
        self._back_history.append(_Visit(self._page_name, self._view.verticalScrollBar().value()))
        self._forward_history.clear()
        self._show_page(name, url.fragment())

    def _move_in_history(self, source: list[_Visit], other: list[_Visit]) -> None:
        other.append(_Visit(self._page_name, self._view.verticalScrollBar().value()))
        visit = source.pop()
        self._show_page(visit.page)
        self._view.verticalScrollBar().setValue(visit.scroll_position)

    def _show_page(self, name: str, anchor: str = "") -> None:
        self._page_name = name
        self._view.show_page(self._manual.pages[name])
        self._view.go_to(anchor)
        self._back.setEnabled(bool(self._back_history))
        self._forward.setEnabled(bool(self._forward_history))
        set_text_or_hide(self._note, self._search_summary)
        if item := self._items.get(f"{name}#{anchor}") or self._items.get(name):
            with QSignalBlocker(self._contents):
                self._contents.setCurrentItem(item)

    def _open_item(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.follow(item.data(0, _LINK))
            if self._phrase:
                self._find_next()

    @property
    def _phrase(self) -> str:
        return " ".join(self._find_box.text().split())

    def _focus_find_box(self) -> None:
        self._find_box.setFocus()
        self._find_box.selectAll()

    def _search(self) -> None:
        """Fills the tree with the sections that have the phrase, or with the contents if there is none."""
        self._items: dict[str, QTreeWidgetItem] = {}
        self._found = self._manual.search(self._phrase) if self._phrase else {}
        self._search_summary = ""
        with QSignalBlocker(self._contents):
            self._contents.clear()
            if self._phrase:
                self._list_matches()
            else:
                self._list_contents()
        set_text_or_hide(self._note, self._search_summary)
        self._view.highlight(self._phrase)

    def _list_matches(self) -> None:
        for name, sections in self._found.items():
            self._add_page(self._contents.invisibleRootItem(), name, sections).setExpanded(True)
        pages = count_text(len(self._found), "page")
        self._search_summary = f"On {pages}. Enter goes to the next." if self._found else "No page has that."

    def _list_contents(self) -> None:
        root, pages = self._contents.invisibleRootItem(), self._manual.pages
        self._add_item(root, "Contents", HOME)
        for title, names in self._manual.chapters.items():
            anchor = next(section.anchor for section in pages[HOME].sections if section.title == title)
            chapter = self._add_item(root, title, f"{HOME}#{anchor}")
            for name in names:
                sections = [section for section in pages[name].sections if section.level < 3]
                self._add_page(chapter, name, sections)
            chapter.setExpanded(True)

    def _add_page(self, parent: QTreeWidgetItem, name: str, sections: list[ManualSection]) -> QTreeWidgetItem:
        item = self._add_item(parent, self._manual.pages[name].sections[1].title, name)
        for section in sections:
            if section.level > 1:
                self._add_item(item, section.title, f"{name}#{section.anchor}")
        return item

    def _add_item(self, parent: QTreeWidgetItem, title: str, link: str) -> QTreeWidgetItem:
        item = self._items[link] = QTreeWidgetItem(parent, [title])
        item.setData(0, _LINK, link)
        item.setToolTip(0, title)
        font = item.font(0)
        font.setBold(item.parent() is None)
        item.setFont(0, font)
        return item

    def _find_next(self) -> None:
        """Selects the phrase's next occurrence, on this page or on the next page that has one."""
        if not self._found or self._view.select_next():
            return
        names = list(self._found)
        index = names.index(self._page_name) + 1 if self._page_name in names else 0
        self.follow(names[index % len(names)])
        self._view.select_next()
