"""Each leg's transport, and what the party does at its end."""

from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from hexdesk.model.route import Waypoint
from hexdesk.travel.shaping import with_waypoint
from hexdesk.travel.wording import place_name
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.plan.desk import Desk
from hexdesk.ui.widgets import STRETCH, button, clear, column, row

_LEGS_IN_SIGHT = 6


class LegsView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._list = QListWidget()
        self._list.setAccessibleName("Legs")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._pick)
        self._page = column()
        self._form: RecordForm | None = None
        self._form_for: object = None
        layout = column(self._list, self._page, STRETCH)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)

    @property
    def _index(self) -> int:
        """Of the waypoint that the leg in hand ends at."""
        return self._desk.picked or len(self._desk.route.waypoints) - 1

    def refresh(self) -> None:
        session, waypoints = self._desk.session, self._desk.route.waypoints
        with QSignalBlocker(self._list):
            self._list.clear()
            for start, end in pairwise(waypoints):
                way = " → ".join(place_name(session.world, stop.at) for stop in (start, end))
                self._list.addItem(f"{way}, {f'with {end.using}' if end.using else 'on foot'}")
            self._list.setFixedHeight(
                min(len(waypoints) - 1, _LEGS_IN_SIGHT) * self._list.sizeHintForRow(0) + 10
            )
            self._list.setCurrentRow(self._index - 1)
        form_for = len(waypoints) > 1 and (session.book, session.party and session.party.transports)
        if form_for != self._form_for:
            self._form_for, self._form = form_for, None
            clear(self._page)
            if form_for:
                self._form = RecordForm(waypoints[self._index], session)
                self._form.edited.connect(self._edit)
                self._page.addWidget(self._form)
                delete = button("Delete this waypoint", lambda: self._edit(None, "delete"))
                self._page.addLayout(row(delete, STRETCH))
        elif self._form:
            self._form.show_record(waypoints[self._index])

    def _pick(self, leg: int) -> None:
        self._desk.picked = leg + 1
        self._desk.updated.emit()

    def _edit(self, waypoint: Waypoint | None, field: str) -> None:
        merge = ("leg", self._index, field) if waypoint else None
        self._desk.edit("Change a leg", with_waypoint(self._desk.route, self._index, waypoint), merge)
