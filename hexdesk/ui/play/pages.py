"""The key of the party's hex and its journal: both at once in a tall dock, and otherwise as tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.play.here import Here
from hexdesk.ui.play.journal import Journal
from hexdesk.ui.play.snug import Snug
from hexdesk.ui.widgets import column

_KEY, _JOURNAL = range(2)


class Pages(QWidget):
    def __init__(self, conductor: Conductor, view: MapView) -> None:
        super().__init__()
        self._here, self.journal = Here(conductor, view), Journal(conductor)
        self._key, self._tabs = Snug(self._here, least=2), QTabBar()
        self._conductor, self._both = conductor, False
        self._tabs.setAccessibleName("This hex, or the journal")
        self._tabs.setDocumentMode(True)
        self._tabs.setExpanding(False)
        for title in ("This hex", "Journal"):
            self._tabs.addTab(title)
        self._tabs.currentChanged.connect(self.refresh)
        self.setLayout(layout := column(self._tabs, self._key, self.journal))
        layout.setSpacing(0)
        layout.setStretch(2, 1)
        layout.addStretch(0)
        # They have whatever height the rest of the dock leaves.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(6 * self.fontMetrics().height())

    def turn_to(self, key: bool) -> None:
        self._tabs.setCurrentIndex(_KEY if key else _JOURNAL)

    def go_to_key(self) -> None:
        """The keyboard lands on the first thing to reveal, if there is one."""
        self.turn_to(key=True)
        for reveal in self._here.reveals[:1]:
            reveal.show()  # or it would be only at the next event
            reveal.setFocus(Qt.FocusReason.TabFocusReason)

    def go_to_note(self) -> None:
        self.turn_to(key=False)
        self.journal.start_note()

    def start_secret_note(self, text: str) -> None:
        self.go_to_note()
        self.journal.add_secret_text(text)

    def show_both(self, both: bool) -> None:
        self._both = both
        self.journal.setMinimumHeight(both * 10 * self.fontMetrics().height())
        self.setMinimumHeight((14 if both else 6) * self.fontMetrics().height())

    def refresh(self) -> None:
        if not self._conductor.placed:  # the last tab is restored before any campaign is open
            return
        self._tabs.setVisible(not self._both)
        for index, page, holder in ((_KEY, self._here, self._key), (_JOURNAL, self.journal, self.journal)):
            holder.setVisible(shown := self._both or index == self._tabs.currentIndex())
            if shown:
                page.refresh()
