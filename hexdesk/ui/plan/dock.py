"""The route dock."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from hexdesk.grid import Hex
from hexdesk.model.route import Allowance, Goal
from hexdesk.numbers import counted, percent
from hexdesk.travel import upkeep
from hexdesk.travel.alternatives import GOALS
from hexdesk.travel.knowledge import knows_settlement
from hexdesk.ui.campaign.party_bar import PartyBar
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.forms.choices import options
from hexdesk.ui.plan import saving
from hexdesk.ui.plan.compare_view import CompareView
from hexdesk.ui.plan.desk import Desk
from hexdesk.ui.plan.itinerary_view import ItineraryView
from hexdesk.ui.plan.legs_view import LegsView
from hexdesk.ui.plan.odds_view import OddsView
from hexdesk.ui.widgets import Chooser, column, icon_button, label, row, say, scrolling, tick_box

_REACHES = [(0, "No reach shown"), *((days, f"Reach in {counted(days, 'day')}") for days in (1, 2, 3, 5, 7))]
_MIXED = "\0"


class PlanDock(QWidget):
    def __init__(self, desk: Desk, view: MapView) -> None:
        super().__init__()
        self._desk, self._view = desk, view
        self._party = PartyBar(desk.session)
        self._routes = Chooser("Route", desk.choose)
        self._save = icon_button(
            "Save the route", lambda: saving.ask_to_save(self, desk), "bookmark-plus-outline"
        )
        self._copy = icon_button("Copy the itinerary", partial(saving.copy_itinerary, desk), "content-copy")
        self._delete = icon_button("Delete the route", partial(saving.delete, desk), "trash-can-outline")
        self._using = Chooser("Transport", self._set_transport)
        self._goal = Chooser("Goal", self._set_goal)
        self._reach = Chooser("Reach", self._set_reach)
        self._swim = tick_box("Allow swimming", partial(self._allow, "swim"))
        self._climb = tick_box("Allow climbing", partial(self._allow, "climb"))
        self._known = tick_box(
            "Known land only", self._keep_to_known, "Keep to what the party has seen and found."
        )
        self._headline, self._typical = label(role="headline", wrap=True), label(wrap=True)
        self._headline.setObjectName("headline")
        self._problem = label(role="warning", wrap=True)
        self._itinerary, self._odds = ItineraryView(), OddsView()
        self._compare, self._legs = CompareView(self._set_goal), LegsView(desk)
        self._tabs = QTabWidget()
        self._lay_out()
        self._itinerary.picked.connect(self._highlight)
        self._odds.picked.connect(self._highlight)
        self._tabs.currentChanged.connect(self._wake)
        desk.updated.connect(self._refresh)
        desk.previewed.connect(self._show_headline)

    def _lay_out(self) -> None:
        self._tabs.setDocumentMode(True)
        self._tabs.addTab(self._itinerary, "Itinerary")
        for page, title in ((self._odds, "Odds"), (self._compare, "Compare"), (self._legs, "Legs")):
            self._tabs.addTab(scrolling(page), title)
        grid = QGridLayout()
        controls = self._using, self._swim, self._goal, self._climb, self._reach, self._known
        for index, control in enumerate(controls):
            grid.addWidget(control, index // 2, index % 2)
        grid.setColumnStretch(0, 1)
        routes = row(self._routes, self._save, self._copy, self._delete)
        routes.setStretch(0, 1)
        top = column(self._party, routes, grid, self._headline, self._typical, self._problem)
        top.setContentsMargins(8, 8, 8, 0)
        self.setLayout(column(top, self._tabs))

    def showEvent(self, event: QShowEvent) -> None:
        self._wake()

    def hideEvent(self, event: QHideEvent) -> None:
        self._wake()

    def _wake(self) -> None:
        self._desk.in_use = self.isVisible()
        self._desk.comparing = self._compare.isVisible()
        self._desk.refresh()

    def _refresh(self) -> None:
        desk, session, route = self._desk, self._desk.session, self._desk.route
        if not desk.in_use:
            return
        self._party.refresh()
        broken = {name for name, found in desk.saved.items() if found.problem}
        names = [
            (r.name, f"⚠ {r.name} (broken)" if r.name in broken else r.name) for r in desk.routes if r.name
        ]
        self._routes.offer([("", "Working route"), *names], route.name)
        mixed = len({waypoint.using for waypoint in route.waypoints[1:]}) > 1
        transports = [*options("transports", session), *[(_MIXED, "Differs by leg")] * mixed]
        self._using.offer(transports, _MIXED if mixed else desk.using)
        self._goal.offer(list(GOALS.items()), route.by)
        self._reach.offer(_REACHES, desk.reach_days)
        self._swim.setChecked("swim" in route.allow)
        self._climb.setChecked("climb" in route.allow)
        self._known.setChecked(route.known_only)
        self._known.setEnabled(session.party is not None)
        steps = desk.found.steps
        self._save.setEnabled(len(route.waypoints) > 1)
        self._copy.setEnabled(steps is not None)
        self._delete.setEnabled(bool(route.waypoints or route.name or route.avoid))
        self._show_headline()
        self._itinerary.show_steps(session.world, steps)
        self._odds.show_odds(session.world, desk.odds, steps.unit if steps else "")
        self._compare.show_alternatives(desk.alternatives, route.by, steps is not None)
        self._legs.refresh()

    def _show_headline(self) -> None:
        desk, session = self._desk, self._desk.session
        found = desk.found if desk.found.steps or desk.found.problem else desk.preview or desk.found
        odds, warning = desk.odds, found.problem
        if found.steps is None:
            self._headline.setText("No route" if warning else "Plan a route")
            start = "Now click where it ends." if found.route.waypoints else "Click the hex where it starts."
            say(self._typical, "" if warning else start)
        else:
            typical = odds.typical_days if odds else None
            # Where a good roll speeds the march, the party may usually beat the itinerary.
            beaten = typical and typical < found.steps.days
            plain = f"{counted(found.steps.days, 'day')} {'planned' if beaten else 'at best'}"
            self._headline.setText(f"{plain}, typically {typical}" if typical else plain)
            risks = f" · {percent(odds.lost)} lost · {percent(odds.stopped)} dropping" if odds else ""
            say(self._typical, found.steps.totals_text() + risks)
            if party := session.party:
                fed = sum(knows_settlement(session.world, camp, party) for camp in found.steps.camps)
                warning = upkeep.shortfall(
                    session.campaign, session.party, (typical or found.steps.days) - 1 - fed
                )
        say(self._problem, warning)

    def _highlight(self, at: Hex | None) -> None:
        self._desk.highlight = at
        if at:
            self._view.reveal(at)
        self._desk.previewed.emit()

    def _set_transport(self, using: str | None) -> None:
        desk = self._desk
        if using != _MIXED:
            desk.using = using
            waypoints = tuple(replace(waypoint, using=using) for waypoint in desk.route.waypoints)
            desk.edit("Change transport", replace(desk.route, waypoints=waypoints))
            desk.refresh()

    def _set_goal(self, goal: Goal) -> None:
        self._desk.edit("Change the route’s goal", replace(self._desk.route, by=goal))

    def _set_reach(self, days: int) -> None:
        self._desk.reach_days = days
        self._desk.refresh()

    def _allow(self, what: Allowance, allowed: bool) -> None:
        route = self._desk.route
        allow = tuple(sorted({*route.allow, what} if allowed else set(route.allow) - {what}))
        self._desk.edit("Change what the route allows", replace(route, allow=allow))

    def _keep_to_known(self, ticked: bool) -> None:
        self._desk.edit("Change what the route allows", replace(self._desk.route, known_only=ticked))
