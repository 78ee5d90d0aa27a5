"""Plan mode's dock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from hexdesk.model.map_links import MapHex
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.features.campaign.party_bar import PartyBar
from hexdesk.ui.modes.plan import route_actions
from hexdesk.ui.modes.plan.compare_view import CompareView
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.modes.plan.itinerary_view import ItineraryView
from hexdesk.ui.modes.plan.legs_view import LegsView
from hexdesk.ui.modes.plan.odds_view import OddsView
from hexdesk.ui.modes.plan.route_options import RouteOptionsPanel
from hexdesk.ui.modes.plan.route_summary import RouteSummary
from hexdesk.ui.widgets import STRETCH, EmptyState, button, column, icon_button, row, scroll_area

_NO_ROUTE_TITLE = "Point, and click"
_NO_ROUTE = "Click a route’s start and each waypoint, then press Esc. Drag the route to try another way."
_FROM_PARTY = "One click plans the party’s way to a hex."


class PlanDock(QWidget):
    """Plan mode's side panel: the route's options and summary, its four tabs and its buttons."""

    def __init__(self, controller: PlanController, travel: Callable[[], None]) -> None:
        super().__init__()
        self._controller = controller
        self._party, self._options, self._summary = (
            PartyBar(controller.session),
            RouteOptionsPanel(controller),
            RouteSummary(controller),
        )
        self._itinerary, self._odds = ItineraryView(), OddsView(controller)
        self._compare, self._legs = (
            CompareView(self._options.set_goal, controller.choose),
            LegsView(controller),
        )
        self._tabs, self._empty = QTabWidget(), EmptyState("map-marker-path", _NO_ROUTE_TITLE, _NO_ROUTE)
        self._travel = button("Travel it", travel, role="primary")
        self._travel.setToolTip("Take this route to Play mode.")
        self._save = button("", lambda: route_actions.ask_to_save(self, controller), "bookmark-plus-outline")
        self._copy = button("Copy", partial(route_actions.copy_itinerary, controller), "content-copy")
        self._copy.setToolTip(with_system_keys("Copy the itinerary, as Markdown (Ctrl+Shift+C)"))
        self._delete = icon_button(
            "Delete the route", partial(route_actions.delete, controller), "trash-can-outline"
        )
        self._lay_out()
        self._itinerary.picked.connect(self._highlight)
        self._odds.picked.connect(self._highlight)
        self._tabs.currentChanged.connect(self._report_visibility)
        controller.updated.connect(self._refresh)
        controller.previewed.connect(self._summary.refresh)

    def _lay_out(self) -> None:
        self._tabs.setDocumentMode(True)
        self._tabs.addTab(self._itinerary, "Itinerary")
        for page, title in ((self._odds, "Odds"), (self._compare, "Compare"), (self._legs, "Legs")):
            self._tabs.addTab(scroll_area(page), title)
        top = column(self._party, self._options, self._summary)
        top.setContentsMargins(8, 6, 8, 0)
        foot = row(self._travel, self._save, self._copy, STRETCH, self._delete)
        foot.setContentsMargins(8, 0, 8, 8)
        layout = column(top, self._tabs, self._empty, foot)
        self.setLayout(layout)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self._report_visibility()

    def hideEvent(self, event: QHideEvent) -> None:
        self._report_visibility()

    def _report_visibility(self) -> None:
        self._controller.active = self.isVisible()
        self._controller.comparing = self.isVisible() and self._tabs.currentWidget().isAncestorOf(
            self._compare
        )
        self._controller.refresh()

    def _refresh(self) -> None:
        controller = self._controller
        session, route, itinerary = controller.session, controller.route, controller.result.itinerary
        if not controller.active:
            return
        for part in (self._party, self._options, self._summary, self._odds, self._legs):
            part.refresh()
        has_route = len(route.waypoints) > 1
        self._tabs.setVisible(has_route)
        self._empty.setVisible(not has_route)
        party = self._controller.session.party
        self._empty.set_text(
            _NO_ROUTE_TITLE, f"{_FROM_PARTY} {_NO_ROUTE}" if party and party.at else _NO_ROUTE
        )
        self._save.setText("Rename…" if route.name else "Save…")
        self._save.setEnabled(has_route)
        for control in (self._travel, self._copy):
            control.setEnabled(itinerary is not None)
        self._delete.setEnabled(bool(route.waypoints or route.name or route.avoid or route.avoid_elsewhere))
        self._itinerary.show_itinerary(session, controller.result)
        self._compare.show_alternatives(controller.forecast.alternatives, route.by, itinerary is not None)

    def _highlight(self, place: MapHex | None) -> None:
        self._controller.highlight = place
        if place:
            self._controller.session.view_map(place.map, place.at)
        self._controller.previewed.emit()
