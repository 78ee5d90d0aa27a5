"""The route dock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from hexdesk.grid import Hex
from hexdesk.ui.campaign.party_bar import PartyBar
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.plan import saving
from hexdesk.ui.plan.compare_view import CompareView
from hexdesk.ui.plan.desk import Desk
from hexdesk.ui.plan.headline import Headline
from hexdesk.ui.plan.itinerary_view import ItineraryView
from hexdesk.ui.plan.legs_view import LegsView
from hexdesk.ui.plan.odds_view import OddsView
from hexdesk.ui.plan.terms import Terms
from hexdesk.ui.widgets import STRETCH, EmptyState, button, column, icon_button, row, scrolling

_NO_ROUTE = (
    "The cheapest route and its days follow the cursor. Click each waypoint, and press Esc after the last. "
    "Then drag the route to try another way."
)


class PlanDock(QWidget):
    def __init__(self, desk: Desk, view: MapView, travel: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._view = desk, view
        self._party, self._terms, self._headline = PartyBar(desk.session), Terms(desk), Headline(desk)
        self._itinerary, self._odds = ItineraryView(), OddsView()
        self._compare, self._legs = CompareView(self._terms.set_goal), LegsView(desk)
        self._tabs, self._empty = QTabWidget(), EmptyState("map-marker-path", "Point, and click", _NO_ROUTE)
        self._travel = button("Travel it", travel, role="primary")
        self._travel.setToolTip("Take this route to Play mode.")
        self._save = button("", lambda: saving.ask_to_save(self, desk), "bookmark-plus-outline")
        self._copy = button("Copy", partial(saving.copy_itinerary, desk), "content-copy")
        self._copy.setToolTip("Copy the itinerary, as Markdown (Ctrl+Shift+C)")
        self._delete = icon_button("Delete the route", partial(saving.delete, desk), "trash-can-outline")
        self._lay_out()
        self._itinerary.picked.connect(self._highlight)
        self._odds.picked.connect(self._highlight)
        self._tabs.currentChanged.connect(self._wake)
        desk.updated.connect(self._refresh)
        desk.previewed.connect(self._headline.refresh)

    def _lay_out(self) -> None:
        self._tabs.setDocumentMode(True)
        self._tabs.addTab(self._itinerary, "Itinerary")
        for page, title in ((self._odds, "Odds"), (self._compare, "Compare"), (self._legs, "Legs")):
            self._tabs.addTab(scrolling(page), title)
        top = column(self._party, self._terms, self._headline)
        top.setContentsMargins(8, 6, 8, 0)
        foot = row(self._travel, self._save, self._copy, STRETCH, self._delete)
        foot.setContentsMargins(8, 0, 8, 8)
        self.setLayout(layout := column(top, self._tabs, self._empty, foot))
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self._wake()

    def hideEvent(self, event: QHideEvent) -> None:
        self._wake()

    def _wake(self) -> None:
        self._desk.in_use = self.isVisible()
        self._desk.comparing = self.isVisible() and self._tabs.currentWidget().isAncestorOf(self._compare)
        self._desk.refresh()

    def _refresh(self) -> None:
        desk, session, route, steps = self._desk, self._desk.session, self._desk.route, self._desk.found.steps
        if not desk.in_use:
            return
        for part in (self._party, self._terms, self._headline, self._legs):
            part.refresh()
        has_route = len(route.waypoints) > 1
        self._tabs.setVisible(has_route)
        self._empty.setVisible(not has_route)
        self._save.setText("Rename…" if route.name else "Save…")
        self._save.setEnabled(has_route)
        for control in (self._travel, self._copy):
            control.setEnabled(steps is not None)
        self._delete.setEnabled(bool(route.waypoints or route.name or route.avoid))
        self._itinerary.show_steps(session, steps)
        self._odds.show_odds(session.world, desk.odds, steps.unit if steps else "")
        self._compare.show_alternatives(desk.alternatives, route.by, steps is not None)

    def _highlight(self, at: Hex | None) -> None:
        self._desk.highlight = at
        if at:
            self._view.reveal(at)
        self._desk.previewed.emit()
