"""Plan mode's controller."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import HexdeskError
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.route import Route
from hexdesk.travel.alternatives import Alternative, alternatives
from hexdesk.travel.odds import Odds, odds
from hexdesk.travel.planner import planner
from hexdesk.travel.shaping import extended, with_route
from hexdesk.ui.jobs import Job
from hexdesk.ui.plan.findings import Band, Planners, reach_bands, work_out
from hexdesk.ui.plan.findings import Found as Found
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import later

_JOBS = ("route", "preview", "odds", "alternatives", "bands", "saved")
_IDLE_MS = 120  # after the last change, before the slower jobs start


class Desk(QObject):
    """The route that is being planned, and the results computed for it on background threads.

    Routes are part of the campaign, so that editing one can be undone. The working route is the one with
    no name.
    """

    updated = Signal()  # the route or one of its results has changed
    previewed = Signal()  # only the preview or the highlight has changed
    started = Signal()  # the GM has asked for a new route

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.name = ""
        self.using: str | None = None  # for the next leg
        self.reach_days = 0
        self.in_use = False  # Plan mode is showing
        self.traced = True  # the route's line is drawn even while Plan mode is not showing
        self.comparing = False  # the Compare tab is showing
        self.picked: int | None = None  # the selected waypoint's index
        self.highlight: Hex | None = None
        self.found = Found(Route())
        self.preview: Found | None = None  # the route extended to the hex under the cursor
        self.odds: Odds | None = None
        self.alternatives: list[Alternative] = []
        self.bands: list[Band] = []
        self.saved: dict[str, Found] = {}
        self._inputs: tuple[object, ...] = ()
        self._preview_target: Hex | None = None
        self._jobs = {name: Job(self) for name in _JOBS}
        self._idle_timer = later(self, _IDLE_MS, self._start_slow_jobs)
        session.opened.connect(self._reset)
        session.changed.connect(self.refresh)

    @property
    def routes(self) -> list[Route]:
        campaign, world = self.session.campaign, self.session.world
        return [route for route in campaign.routes if campaign.map_called(route.map) is world]

    @property
    def route(self) -> Route:
        return self._route_named(self.name) or self._route_named("") or Route(map=self.session.world.id)

    @property
    def busy(self) -> bool:
        return self._idle_timer.isActive() or any(job.busy for job in self._jobs.values())

    def _route_named(self, name: str) -> Route | None:
        return next((route for route in self.routes if route.name == name), None)

    def with_route(self, route: Route) -> Campaign:
        """The campaign with `route` in place of the one of the same name."""
        blank = route == Route(map=route.map)
        return with_route(self.session.campaign, self._route_named(route.name), None if blank else route)

    def edit(self, name: str, route: Route, merge: Hashable | None = None) -> None:
        self.session.edit(name, self.with_route(route), merge)

    def choose(self, name: str) -> None:
        self.name, self.picked, self.highlight = name, None, None
        self.refresh()

    def planners(self) -> Planners:
        """A function from a route to its planner, for the campaign as it is now. Any thread may call it."""
        campaign, world, party = self.session.campaign, self.session.world, self.session.party
        return lambda route: planner(campaign, world, party, "hexes" if route.known_only else "all")

    def refresh(self) -> None:
        """Plans the route again, if anything that it depends on has changed."""
        session, route = self.session, self.route
        campaign, party = session.campaign, session.party
        if len(route.waypoints) > 1:
            self.using = route.waypoints[-1].using
        if not (party and party.transport(self.using)):
            self.using = None
        if self.picked is not None and self.picked >= len(route.waypoints):
            self.picked = None
        weather = campaign.weather_on(party.day if party else 1)
        inputs = (route, session.world, party, campaign.rules, campaign.terrains, weather)
        if inputs != self._inputs:
            self._inputs = inputs
            self.odds, self.alternatives = None, []
            self._jobs["odds"].cancel()
            self._jobs["alternatives"].cancel()
            planners = self.planners()
            if len(route.waypoints) < 2:
                self._jobs["route"].cancel()
                self.found = Found(route)
            else:
                self._jobs["route"].follow(partial(work_out, planners, route), self._set_result)
        self.preview_to(self._preview_target, again=True)
        self._idle_timer.start()
        self.updated.emit()

    def preview_to(self, at: Hex | None, again: bool = False) -> None:
        """Shows the route as it would be with `at` as its next waypoint."""
        if at == self._preview_target and not (again and at):
            return
        self._preview_target, planners = at, self.planners()
        longer = extended(self.route, at, self.using) if at and self.route.waypoints else None
        if longer is None or longer == self.route:
            self._jobs["preview"].cancel()
            self._set_preview(None)
        else:
            self._jobs["preview"].follow(partial(work_out, planners, longer), self._set_preview)

    def _set_preview(self, result: Found | None) -> None:
        self.preview = result
        self.previewed.emit()

    def _set_result(self, result: Found) -> None:
        self.found = result
        self._idle_timer.start()
        self.updated.emit()

    def _start_slow_jobs(self) -> None:
        """Starts the jobs that can wait for a pause: saved routes, reach, odds and alternatives."""
        planners, route, journey = self.planners(), self.found.route, self.found.journey
        named = [each for each in self.routes if each.name]
        if named or self.saved or self._jobs["saved"].busy:
            self._jobs["saved"].start(
                lambda still_needed: {each.name: work_out(planners, each, still_needed) for each in named},
                self._set_saved,
                self._show_error,
            )
        if not self.in_use or self._jobs["route"].busy:
            return
        party = self.session.party
        origin = party.at if party else None
        if route.waypoints:
            origin = route.waypoints[0].at
        if self.reach_days and origin:
            work = partial(reach_bands, planners, route, origin, self.using, self.reach_days)
            self._jobs["bands"].start(work, self._set_bands, self._show_error)
        else:
            self._jobs["bands"].cancel()
            self._set_bands([])
        if journey and not self.odds and not self._jobs["odds"].busy:
            self._jobs["odds"].start(
                lambda still_needed: odds(planners(route), journey.moves, origin, still_needed),
                self._set_odds,
                self._show_error,
            )
        if journey and self.comparing and not self.alternatives and not self._jobs["alternatives"].busy:
            self._jobs["alternatives"].start(
                lambda still_needed: alternatives(planners(route), route, still_needed),
                self._set_alternatives,
                self._show_error,
            )

    def _set_bands(self, bands: list[Band]) -> None:
        if bands or self.bands:
            self.bands = bands
            self.updated.emit()

    def _set_odds(self, estimate: Odds) -> None:
        self.odds = estimate
        self.updated.emit()

    def _set_alternatives(self, result: list[Alternative]) -> None:
        if result or self.alternatives:
            self.alternatives = result
            self.updated.emit()

    def _show_error(self, error: HexdeskError) -> None:
        self._set_bands([])
        self.session.say(str(error))

    def _set_saved(self, saved: dict[str, Found]) -> None:
        should_warn = (
            self.in_use or self.traced
        )  # in Play, leaving a horse behind breaks routes as a matter of course
        for name, result in saved.items():
            if should_warn and result.problem and name in self.saved and not self.saved[name].problem:
                self.session.say(f"The saved route “{name}” is broken. {result.problem}")
        if saved or self.saved:
            self.saved = saved
            self.updated.emit()

    def _reset(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        self.name, self.using, self.picked, self.highlight, self._preview_target = "", None, None, None, None
        self.found, self.preview, self.bands, self.saved, self._inputs = Found(Route()), None, [], {}, ()
