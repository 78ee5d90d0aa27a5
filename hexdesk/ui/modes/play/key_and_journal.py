"""The middle of the Play dock: the key and the party's journal."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.journal_panel import JournalPanel
from hexdesk.ui.modes.play.key_page import KeyPage
from hexdesk.ui.widgets import column, row

_KEY_TAB, _JOURNAL_TAB = range(2)


class KeyAndJournal(QWidget):
    """The key and the journal: both at once in a tall dock, and otherwise as tabs."""

    layout_changed = Signal()  # the tab, or `needs_room`

    def __init__(self, controller: PlayController, view: MapView) -> None:
        super().__init__()
        self.key, self.journal = KeyPage(controller, view), JournalPanel(controller)
        self._tabs = QTabBar()
        self._controller, self.shows_both = controller, False
        self._tabs.setAccessibleName("This hex, or the journal")
        self._tabs.setDocumentMode(True)
        self._tabs.setExpanding(False)
        for title in ("This hex", "Journal"):
            self._tabs.addTab(title)
        self._tabs.currentChanged.connect(self.refresh)
        self._tabs.currentChanged.connect(self.layout_changed)
        self.key.subject_changed.connect(self.layout_changed)
        self.journal.editing_changed.connect(self.layout_changed)
        head = row(self._tabs, self.key.way_back)
        head.setStretch(1, 1)
        head.setAlignment(self._tabs, Qt.AlignmentFlag.AlignLeft)
        layout = column(head, self.key, self.journal)
        self.setLayout(layout)
        layout.setSpacing(0)
        layout.setStretch(2, 1)
        layout.addStretch(0)
        # This widget takes whatever height the rest of the dock leaves.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(6 * self.fontMetrics().height())

    @property
    def needs_room(self) -> bool:
        """Whether the GM is looking something up or editing, in a dock too short to show both pages."""
        in_key = self.key.isVisible() and (self.key.is_away or self.key.is_editing)
        return not self.shows_both and (in_key or (self.journal.isVisible() and self.journal.is_editing))

    def give_up_room(self) -> None:
        self.key.forget()
        self.journal.finish_editing()

    def select_tab(self, key: bool) -> None:
        self._tabs.setCurrentIndex(_KEY_TAB if key else _JOURNAL_TAB)

    def focus_key(self) -> None:
        self.select_tab(key=True)
        self.key.take_focus()

    def edit_key(self) -> None:
        self.select_tab(key=True)
        self.key.edit_shown()

    def focus_note(self) -> None:
        self.select_tab(key=False)
        self.journal.start_note()

    def search_journal(self) -> None:
        self.select_tab(key=False)
        self.journal.start_search()

    def start_secret_note(self, text: str) -> None:
        self.focus_note()
        self.journal.add_secret_text(text)

    def set_show_both(self, both: bool) -> None:
        self.shows_both = both
        self.journal.setMinimumHeight(10 * self.fontMetrics().height() if both else 0)

    def set_room(self, height: int) -> None:
        """Claims a few lines of this height, which is all that the rest of the dock can spare."""
        wanted = (14 if self.shows_both else 6) * self.fontMetrics().height()
        self.setMinimumHeight(max(min(wanted, height), 1))

    def refresh(self) -> None:
        """With no party on the map there is no journal, but the key can still be looked up."""
        has_journal, on_key = self._controller.party_is_placed, self._tabs.currentIndex() == _KEY_TAB
        self._tabs.setVisible(has_journal and not self.shows_both)
        self._tabs.setTabText(_KEY_TAB, "Key" if self.key.is_away else "This hex")
        self.key.setVisible(show_key := self.shows_both or on_key or not has_journal)
        if show_key:
            self.key.refresh()
        self.key.way_back.setVisible(show_key and self.key.is_away)
        self.journal.setVisible(show_journal := has_journal and (self.shows_both or not on_key))
        if show_journal:
            self.journal.refresh()
