"""The summary card at the top of Plan mode's dock."""

from PySide6.QtWidgets import QFrame

from hexdesk.numbers import count_text, percent_text
from hexdesk.planning.itinerary import Itinerary
from hexdesk.planning.itinerary_text import can_be_beaten, cost_text
from hexdesk.planning.odds import Odds
from hexdesk.play import upkeep
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.modes.plan.route_result import RouteResult
from hexdesk.ui.widgets import STRETCH, column, label, row, set_text_or_hide


def _unused_transports(result: RouteResult) -> list[str]:
    """A note for each transport that the GM chose but the journey does as well without."""
    chosen = {waypoint.using for waypoint in result.route.waypoints[1:] if waypoint.using}
    used = {move.using for move in result.journey.moves} if result.journey else chosen
    return [f"{name} is not used" for name in sorted(chosen - used)]


def _figures_text(itinerary: Itinerary, odds: Odds) -> str:
    days = count_text(itinerary.days, "day")
    if odds.typical_days:
        days += f", typically {odds.typical_days}"
    facts = [days, cost_text(itinerary.cost, itinerary.unit)]
    if odds.lost:
        facts.append(f"{percent_text(odds.lost)} get lost")
    return " · ".join(facts)


class RouteSummary(QFrame):
    """A card with the route's totals in large type, and what they were before its last change."""

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._controller = controller
        self._days, self._facts = label(role="headline"), label(wrap=True)
        self._days.setObjectName("headline")
        self._typical = label(role="strong")
        self._typical.setObjectName("typical")
        self._before, self._problem = label(role="quiet", wrap=True), label(role="warning", wrap=True)
        layout = column(row(self._days, STRETCH, self._typical), self._facts, self._before, self._problem)
        self.setLayout(layout)
        layout.setContentsMargins(10, 6, 10, 8)
        layout.setSpacing(2)
        controller.session.opened.connect(self._forget_history)
        self._ends: object = None
        self._history: list[
            tuple[object, str]
        ] = []  # the last two journeys between those ends, with their texts
        self._dragged: tuple[object, str] | None = None  # the same for a journey that is being dragged

    def refresh(self) -> None:
        controller = self._controller
        result = (
            controller.result
            if controller.result.itinerary or controller.result.problem
            else controller.preview or controller.result
        )
        odds, itinerary, warning = controller.odds, result.itinerary, result.problem
        typical = odds.typical_days if odds and itinerary else None
        self._typical.setText(f"typically {typical}" if typical else "")
        if itinerary is None:
            self._days.setText("No route" if warning else "Plan a route")
            anywhere = ", on any map" if len(controller.session.campaign.maps) > 1 else ""
            start = (
                f"Now click where it ends{anywhere}."
                if result.route.waypoints
                else "Click the hex where it starts."
            )
            set_text_or_hide(self._facts, "" if warning else start)
        else:
            beaten = can_be_beaten(itinerary, odds)
            self._days.setText(f"{count_text(itinerary.days, 'day')} {'planned' if beaten else 'at best'}")
            risks = ((odds.lost, "get lost"), (odds.stopped, "someone drops")) if odds else ()
            facts = [
                itinerary.totals_text(),
                *(f"{percent_text(chance)} {what}" for chance, what in risks if chance),
            ]
            set_text_or_hide(self._facts, " · ".join([*facts, *_unused_transports(result)]))
            if party := controller.session.party:
                days = typical or itinerary.days
                camps, delay = itinerary.camps[: days - 1], max(days - itinerary.days, 0)
                camp_maps = itinerary.camp_maps[: days - 1]
                warning = upkeep.shortfall(
                    controller.session.campaign, party, camps, delay, camp_maps, itinerary.camps_in_links
                )
        set_text_or_hide(self._before, self._update_history(controller.result))
        set_text_or_hide(self._problem, warning)

    def _forget_history(self) -> None:
        self._ends = None

    def _update_history(self, result: RouteResult) -> str:
        """The "Before:" line. A journey is remembered once its odds are known and any drag has ended."""
        controller, waypoints = self._controller, result.route.waypoints
        ends = [(result.route.map_of(end), end.at) for end in (*waypoints[:1], *waypoints[-1:])]
        if ends != self._ends:
            self._ends, self._history, self._dragged = ends, [], None
        moves, drag = result.journey and result.journey.moves, controller.session.transaction
        dragging = bool(drag and drag.is_open)
        if self._dragged and not dragging:  # letting go changes nothing, so nothing was refreshed then
            self._history = [*self._history, self._dragged]
        others = [each for each in self._history if each[0] != moves]
        self._dragged, now = None, ""
        if result.itinerary and (odds := controller.odds):
            now = _figures_text(result.itinerary, odds)
            if dragging:
                self._dragged = moves, now
            else:
                self._history = [*others[-1:], (moves, now)]
        if not others:
            return ""
        return "The same figures as before." if others[-1][1] == now else f"Before: {others[-1][1]}"
