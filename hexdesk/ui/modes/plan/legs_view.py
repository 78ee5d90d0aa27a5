"""The Legs tab of Plan mode's dock."""

from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from hexdesk.model.route import Waypoint
from hexdesk.planning.itinerary_text import place_name_on
from hexdesk.planning.route_edits import with_waypoint
from hexdesk.rules.sheets import leg_fields
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.widgets import STRETCH, button, clear_layout, column, row

_MAX_VISIBLE_LEGS = 6


class LegsView(QWidget):
    """A list of the route's legs, and a form for the selected leg's transport and what is done at its end."""

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller = controller
        self._list = QListWidget()
        self._list.setAccessibleName("Legs")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._pick)
        self._page = column()
        self._form: RecordForm | None = None
        self._form_key: object = None
        layout = column(self._list, self._page, STRETCH)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)

    @property
    def _index(self) -> int:
        """The index of the waypoint that the selected leg ends at."""
        return self._controller.selected_waypoint or len(self._controller.route.waypoints) - 1

    def refresh(self) -> None:
        session, waypoints = self._controller.session, self._controller.route.waypoints
        with QSignalBlocker(self._list):
            self._list.clear()
            for leg, end in zip(pairwise(self._controller.places), waypoints[1:], strict=True):
                elsewhere = any(not session.is_in_view(stop.map) for stop in leg)
                ends = " → ".join(place_name_on(session.campaign, *stop, elsewhere) for stop in leg)
                by = f"with {end.using}" if end.using else "on foot"
                self._list.addItem(f"{ends}, {by}")
            self._list.setFixedHeight(
                min(len(waypoints) - 1, _MAX_VISIBLE_LEGS) * self._list.sizeHintForRow(0) + 10
            )
            self._list.setCurrentRow(self._index - 1)
        # The form's fields depend on the rulebook and the transports, so it is rebuilt when they change.
        transports = session.party.transports if session.party else None
        idle = self._controller.idle_orders(waypoints[self._index : self._index + 1])
        form_key = (session.rulebook, transports, idle) if len(waypoints) > 1 else None
        if form_key != self._form_key:
            self._form_key, self._form = form_key, None
            clear_layout(self._page)
            if form_key:
                self._form = RecordForm(waypoints[self._index], session, without=idle)
                for field in leg_fields(session.rulebook):
                    if field.name in session.rulebook.standing_orders and field.name not in idle:
                        self._form.set_title(field.name, f"{field.title}, times a day")
                self._form.edited.connect(self._edit)
                self._page.addWidget(self._form)
                delete = button("Delete this waypoint", lambda: self._edit(None, "delete"))
                self._page.addLayout(row(delete, STRETCH))
        elif self._form:
            self._form.show_record(waypoints[self._index])

    def _pick(self, leg: int) -> None:
        self._controller.selected_waypoint = leg + 1
        self._controller.updated.emit()

    def _edit(self, waypoint: Waypoint | None, field: str) -> None:
        merge = ("leg", self._index, field) if waypoint else None
        self._controller.edit(
            "Change a leg", with_waypoint(self._controller.route, self._index, waypoint), merge
        )
