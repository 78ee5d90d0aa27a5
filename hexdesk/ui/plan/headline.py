"""The route's totals in large type, and what they were before its last change."""

from PySide6.QtWidgets import QFrame

from hexdesk.numbers import counted, percent
from hexdesk.travel import upkeep
from hexdesk.travel.wording import can_be_beaten, cost_text
from hexdesk.ui.plan.desk import Desk
from hexdesk.ui.plan.findings import Found
from hexdesk.ui.widgets import STRETCH, column, label, row, say


def _unused_transports(found: Found) -> list[str]:
    """Says so where the route does as well or better without a transport that the GM chose."""
    chosen = {waypoint.using for waypoint in found.route.waypoints[1:] if waypoint.using}
    used = {move.using for move in found.journey.moves} if found.journey else chosen
    return [f"{name} is not used" for name in sorted(chosen - used)]


class Headline(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._desk = desk
        self._days, self._facts = label(role="headline"), label(wrap=True)
        self._days.setObjectName("headline")
        self._typical = label(role="strong")
        self._typical.setObjectName("typical")
        self._before, self._problem = label(role="quiet", wrap=True), label(role="warning", wrap=True)
        self.setLayout(
            layout := column(
                row(self._days, STRETCH, self._typical), self._facts, self._before, self._problem
            )
        )
        layout.setContentsMargins(10, 6, 10, 8)
        layout.setSpacing(2)
        self._ends: object = None
        self._settled: list[tuple[object, str]] = []  # the last two ways between those ends, in words
        self._held: tuple[object, str] | None = None  # the way under a drag

    def refresh(self) -> None:
        desk = self._desk
        found = desk.found if desk.found.steps or desk.found.problem else desk.preview or desk.found
        odds, steps, warning = desk.odds, found.steps, found.problem
        typical = odds.typical_days if odds and steps else None
        self._typical.setText(f"typically {typical}" if typical else "")
        if steps is None:
            self._days.setText("No route" if warning else "Plan a route")
            start = "Now click where it ends." if found.route.waypoints else "Click the hex where it starts."
            say(self._facts, "" if warning else start)
        else:
            beaten = can_be_beaten(steps, odds)
            self._days.setText(f"{counted(steps.days, 'day')} {'planned' if beaten else 'at best'}")
            risks = ((odds.lost, "get lost"), (odds.stopped, "someone drops")) if odds else ()
            facts = [steps.totals_text(), *(f"{percent(chance)} {what}" for chance, what in risks if chance)]
            say(self._facts, " · ".join([*facts, *_unused_transports(found)]))
            if party := desk.session.party:
                days = typical or steps.days
                camps, delay = steps.camps[: days - 1], max(days - steps.days, 0)
                warning = upkeep.shortfall(desk.session.campaign, party, camps, delay)
        say(self._before, self._earlier(desk.found))
        say(self._problem, warning)

    def _earlier(self, found: Found) -> str:
        """A way counts once its odds are known and the GM has let go of it."""
        desk, waypoints = self._desk, found.route.waypoints
        ends = (desk.session.world.frame, waypoints[0].at, waypoints[-1].at) if waypoints else None
        if ends != self._ends:
            self._ends, self._settled, self._held = ends, [], None
        way, drag = found.journey and found.journey.moves, desk.session.transaction
        dragging = bool(drag and drag.is_open)
        if self._held and not dragging:  # letting go changes nothing, so nothing was refreshed then
            self._settled = [*self._settled, self._held]
        others = [each for each in self._settled if each[0] != way]
        self._held, now = None, ""
        if found.steps and (odds := desk.odds):
            typical = f", typically {odds.typical_days}" * bool(odds.typical_days)
            facts = [
                f"{counted(found.steps.days, 'day')}{typical}",
                cost_text(found.steps.cost, found.steps.unit),
            ]
            now = " · ".join(facts + [f"{percent(odds.lost)} get lost"] * bool(odds.lost))
            if dragging:
                self._held = way, now
            else:
                self._settled = [*others[-1:], (way, now)]
        if not others:
            return ""
        return "The same figures as before." if others[-1][1] == now else f"Before: {others[-1][1]}"
