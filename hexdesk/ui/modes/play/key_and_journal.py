"""The middle of the Play dock: the key of the party's hex, and its journal."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.hex_key_panel import HexKeyPanel
from hexdesk.ui.modes.play.journal_panel import JournalPanel
from hexdesk.ui.widgets import column
from hexdesk.ui.widgets.fit_scroll_area import FitScrollArea

_KEY_TAB, _JOURNAL_TAB = range(2)


class KeyAndJournal(QWidget):
    """The key panel and the journal panel: both at once in a tall dock, and otherwise as tabs."""

    def __init__(self, controller: PlayController, view: MapView) -> None:
        super().__init__()
        self._key_panel, self.journal = HexKeyPanel(controller, view), JournalPanel(controller)
        self._key_area, self._tabs = FitScrollArea(self._key_panel, min_lines=2), QTabBar()
        self._controller, self._show_both = controller, False
        self._tabs.setAccessibleName("This hex, or the journal")
        self._tabs.setDocumentMode(True)
        self._tabs.setExpanding(False)
        for title in ("This hex", "Journal"):
            self._tabs.addTab(title)
        self._tabs.currentChanged.connect(self.refresh)
        layout = column(self._tabs, self._key_area, self.journal)
        self.setLayout(layout)
        layout.setSpacing(0)
        layout.setStretch(2, 1)
        layout.addStretch(0)
        # This widget takes whatever height the rest of the dock leaves.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(6 * self.fontMetrics().height())

    def select_tab(self, key: bool) -> None:
        self._tabs.setCurrentIndex(_KEY_TAB if key else _JOURNAL_TAB)

    def focus_key(self) -> None:
        """Shows the key, and focuses its first Reveal button if it has one."""
        self.select_tab(key=True)
        if self._key_panel.reveal_buttons:
            reveal = self._key_panel.reveal_buttons[0]
            reveal.show()  # Qt would show a new button only at the next event, too late for the focus
            reveal.setFocus(Qt.FocusReason.TabFocusReason)

    def focus_note(self) -> None:
        self.select_tab(key=False)
        self.journal.start_note()

    def start_secret_note(self, text: str) -> None:
        self.focus_note()
        self.journal.add_secret_text(text)

    def set_show_both(self, both: bool) -> None:
        self._show_both = both
        line_height = self.fontMetrics().height()
        self.journal.setMinimumHeight(10 * line_height if both else 0)
        self.setMinimumHeight((14 if both else 6) * line_height)

    def refresh(self) -> None:
        if not self._controller.party_is_placed:  # the last tab is restored before any campaign is open
            return
        self._tabs.setVisible(not self._show_both)
        show_key = self._show_both or self._tabs.currentIndex() == _KEY_TAB
        self._key_area.setVisible(show_key)
        if show_key:
            self._key_panel.refresh()
        show_journal = self._show_both or self._tabs.currentIndex() == _JOURNAL_TAB
        self.journal.setVisible(show_journal)
        if show_journal:
            self.journal.refresh()
