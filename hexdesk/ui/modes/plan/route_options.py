"""The route's options in Plan mode's dock."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.model.route import Allowance, Goal
from hexdesk.numbers import count_text
from hexdesk.planning.alternatives import GOALS
from hexdesk.planning.own_way import has_hidden_ways
from hexdesk.ui.forms.choice_lists import choice_list
from hexdesk.ui.modes.plan import route_actions
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.modes.plan.leg_choices import MIXED, LegChoices
from hexdesk.ui.widgets import DropDown, button, label, tick_box

_REACHES = [(0, "Not shown"), *((days, f"In {count_text(days, 'day')}") for days in (1, 2, 3, 5, 7))]


class RouteOptionsPanel(QWidget):
    """A panel that chooses the route, its transport, its goal, the barriers it allows and the reach shown."""

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller = controller
        self._routes, self._using = (
            DropDown("Route", controller.choose_and_show),
            DropDown("Transport", self._set_transport),
        )
        self._goal, self._reach = DropDown("Goal", self.set_goal), DropDown("Reach", self._set_reach)
        self._reach.setToolTip("Shades how far the party can get, day by day, if no check fails.")
        self._swim = tick_box("Allow swimming", partial(self._allow, "swim"), "The route may cross rapids.")
        self._climb = tick_box("Allow climbing", partial(self._allow, "climb"), "The route may scale cliffs.")
        self._known = tick_box(
            "Known land only", self._keep_to_known, "Keep to what the party has seen and found."
        )
        self._secrets = tick_box(
            "Use ways that the party has not found",
            self._use_secrets,
            "Hidden and secret paths, crossings and links. Travel it reveals those that the route uses.",
        )
        self._new = button("New route", partial(route_actions.start_new, controller), "plus")
        self._new.setToolTip("Start another route. Saved routes are kept.")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        lines = (
            ("Route", self._routes, self._new),
            ("By", self._using, self._swim),
            ("Goal", self._goal, self._climb),
            ("Reach", self._reach, self._known),
        )
        for index, (title, chooser, beside) in enumerate(lines):
            grid.addWidget(label(title, "quiet"), index, 0)
            grid.addWidget(chooser, index, 1)
            grid.addWidget(beside, index, 2)
        self._choices = LegChoices(controller)
        grid.addWidget(self._secrets, len(lines), 1, 1, 2)
        grid.addWidget(self._choices, len(lines) + 1, 0, 1, 3)

    def refresh(self) -> None:
        controller, session, route = self._controller, self._controller.session, self._controller.route
        broken = {name for name, result in controller.saved.results.items() if result.problem}
        names = [
            (each.name, f"⚠ {each.name} (broken)" if each.name in broken else each.name)
            for each in controller.routes
            if each.name
        ]
        self._routes.set_choices([("", "Working route"), *names], route.name)
        mixed = len({waypoint.using for waypoint in route.waypoints[1:]}) > 1
        transports = list(choice_list("transports", session))
        if mixed:
            transports.append(MIXED)
        self._using.set_choices(transports, MIXED[0] if mixed else controller.using)
        self._choices.refresh()
        self._goal.set_choices(list(GOALS.items()), route.by)
        self._reach.set_choices(_REACHES, controller.reach.days)
        self._swim.setChecked("swim" in route.allow)
        self._climb.setChecked("climb" in route.allow)
        self._known.setChecked(route.known_only)
        self._secrets.setChecked(route.secrets and not route.known_only)
        self._secrets.setVisible(has_hidden_ways(session.campaign, session.party))
        self._new.setEnabled(bool(route.waypoints or route.name or route.avoid or route.avoid_elsewhere))
        self._known.setEnabled(session.party is not None)

    def _set_transport(self, using: str | None) -> None:
        controller = self._controller
        if using != MIXED[0]:
            controller.using = using
            waypoints = tuple(replace(waypoint, using=using) for waypoint in controller.route.waypoints)
            controller.edit("Change transport", replace(controller.route, waypoints=waypoints))
            controller.refresh()

    def set_goal(self, goal: Goal) -> None:
        self._controller.edit("Change the route’s goal", replace(self._controller.route, by=goal))

    def _set_reach(self, days: int) -> None:
        self._controller.reach.days = days
        self._controller.refresh()

    def _allow(self, what: Allowance, allowed: bool) -> None:
        route = self._controller.route
        allow = tuple(sorted({*route.allow, what} if allowed else set(route.allow) - {what}))
        self._controller.edit("Change what the route allows", replace(route, allow=allow))

    def _keep_to_known(self, ticked: bool) -> None:
        route = replace(self._controller.route, known_only=ticked, secrets=False)
        self._controller.edit("Change what the route allows", route)

    def _use_secrets(self, ticked: bool) -> None:
        route = replace(self._controller.route, known_only=False, secrets=ticked)
        self._controller.edit("Change what the route allows", route)
