"""Plan mode's controller."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import HexdeskError, Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Party
from hexdesk.model.passages import map_hex
from hexdesk.model.route import Route, Waypoint
from hexdesk.model.route_places import waypoint_places
from hexdesk.planning.own_way import route_planner
from hexdesk.planning.route_edits import Sections, append_waypoint, emptied, with_route
from hexdesk.routing.planner import read_by_plans
from hexdesk.rules.sheets import leg_values, with_choices, with_values
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import Session
from hexdesk.ui.modes.plan.forecast import RouteForecast
from hexdesk.ui.modes.plan.reach_shading import ReachShading
from hexdesk.ui.modes.plan.route_result import Planners, RouteResult, plan_route
from hexdesk.ui.modes.plan.saved_routes import SavedRoutes
from hexdesk.ui.widgets import single_shot_timer

_IDLE_MS = 120  # after the last change, before the slower jobs start


class PlanController(QObject):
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
        self.leg_values: dict[str, Any] = {}  # likewise: the rulebook's choices and standing orders
        self.active = False  # Plan mode is showing
        self.shows_line_when_inactive = True  # the route's line is drawn even while Plan mode is not showing
        self.comparing = False  # the Compare tab is showing
        self.selected_waypoint: int | None = None  # its index
        self.start_is_supposed = False  # one click has made a route from the party, and the GM may click on
        self.highlight: MapHex | None = None
        self.result = RouteResult(Route())
        self.preview: RouteResult | None = None  # the route extended to the hex under the cursor
        self.forecast = RouteForecast(self)
        self.reach, self.saved = ReachShading(self), SavedRoutes(self)
        self._inputs: tuple[object, ...] = ()
        self._rivals: tuple[object, ...] = ()  # what races depend on besides
        self._compared_routes = session.campaign.routes
        self._rulebook = session.rulebook  # that `leg_values` are for
        self._preview_target: Hex | None = None
        self._preview_goes_on = False
        self._route_job, self._preview_job = Job(self), Job(self)
        self._idle_timer = single_shot_timer(self, _IDLE_MS, self._start_slow_jobs)
        self.forecast.updated.connect(self._on_forecast)
        self.forecast.rerouted.connect(partial(setattr, self, "result"))
        self.reach.updated.connect(self.updated)
        self.saved.updated.connect(self.updated)
        self.saved.broken.connect(self._warn_of_broken_route)
        for part in (self.forecast, self.reach, self.saved):
            part.refused.connect(self._show_error)
        session.map_changed.connect(self._forget_map)
        session.opened.connect(self._reset)
        session.changed.connect(self.refresh)

    @property
    def routes(self) -> list[Route]:
        """The campaign's routes. Where those of two maps share a name, the one in view stands for both."""
        by_name: dict[str, Route] = {}
        for route in self.session.campaign.routes:
            if route.name not in by_name or self.session.is_in_view(route.map):
                by_name[route.name] = route
        return list(by_name.values())

    @property
    def route(self) -> Route:
        return self._route_named(self.name) or self._route_named("") or Route(map=self.session.hex_map.id)

    @property
    def places(self) -> list[MapHex]:
        """Where the route's waypoints are."""
        return waypoint_places(self.session.campaign, self.route)

    @property
    def waypoints_in_view(self) -> dict[int, Hex]:
        """The hexes of the waypoints on the map in view, by their index."""
        map_id = self.session.hex_map.id
        return {index: place.at for index, place in enumerate(self.places) if place.map == map_id}

    @property
    def party_place(self) -> MapHex | None:
        party = self.session.party
        return map_hex(self.session.campaign, party.map, party.at) if party and party.at else None

    @property
    def may_start_elsewhere(self) -> bool:
        """Whether another click would make the route's end its start, in place of the party."""
        places = self.places
        return self.start_is_supposed and len(places) == 2 and places[0] == self.party_place

    @property
    def busy(self) -> bool:
        parts = self._route_job, self._preview_job, self.forecast, self.reach, self.saved
        return self._idle_timer.isActive() or any(part.busy for part in parts)

    def place_in_view(self, at: Hex) -> MapHex:
        return MapHex(self.session.hex_map.id, at)

    def leg_sections(self, like: Waypoint | None = None) -> Sections:
        """What a new waypoint holds, for its leg to have the choices of another or else the present ones."""
        rulebook, blank = self.session.rulebook, Waypoint(at=self.session.hex_map.origin)
        return with_values(rulebook, blank, leg_values(rulebook, like) if like else self.leg_values).extra

    def extended(self, route: Route, place: MapHex) -> Route:
        return append_waypoint(route, place, self.using, self.leg_sections() if route.waypoints else {})

    def begun(self, route: Route, place: MapHex) -> Route:
        """A route with the options of this one, from the party to a place; or only the place, as a start."""
        party, empty = self.party_place, emptied(route)
        return self.extended(self.extended(empty, party) if party else empty, place)

    def clicked_on(self, place: MapHex, goes_on: bool) -> Route:
        """The route with a next waypoint. Unless it `goes_on`, a supposed start gives way to the GM's own."""
        route = self.route
        if not route.waypoints:
            return self.begun(route, place)
        if self.may_start_elsewhere and not goes_on and place != self.places[-1]:
            route = self.extended(emptied(route), self.places[-1])
        return self.extended(route, place)

    def _route_named(self, name: str) -> Route | None:
        return next((route for route in self.routes if route.name == name), None)

    def with_route(self, route: Route) -> Campaign:
        """The campaign with `route` in place of the one of the same name."""
        blank = route == Route(map=route.map)
        return with_route(self.session.campaign, self._route_named(route.name), None if blank else route)

    def edit(self, name: str, route: Route, merge: Hashable | None = None) -> None:
        self.session.edit(name, self.with_route(route), merge)

    def choose(self, name: str) -> None:
        self.name, self.selected_waypoint, self.highlight = name, None, None
        self.refresh()

    def choose_and_show(self, name: str) -> None:
        """Chooses a route, and shows the map where it starts unless it touches the one in view."""
        self.choose(name)
        saved = self.saved.results.get(name)
        passes_through = saved and saved.journey and self.session.hex_map.id in saved.journey.maps
        if self.places and not (self.waypoints_in_view or passes_through):
            self.session.view_map(*self.places[0])

    def planners(self, choosing: bool = False) -> Planners:
        """A function from a route to its planner, for the campaign as it is now. Any thread may call it.

        With `choosing`, the party has made the choices of the next leg.
        """
        campaign, party = self.session.campaign, self.session.party
        if choosing and self.leg_values:
            party = with_choices(self.session.rulebook, party or Party(), self.leg_values)
        return partial(route_planner, campaign, party)

    def idle_orders(self, legs: Sequence[Waypoint]) -> set[str]:
        """The standing orders that none of these legs, or else the next leg, has or could carry out."""
        rulebook = self.session.rulebook
        given = {name for end in legs for name in leg_values(rulebook, end)}
        if not (unset := set(rulebook.standing_orders) - given):
            return unset
        try:
            planner = self.planners()(self.route)
        except Refused:  # nobody in the party can travel
            return unset
        transports = [planner.transport(name) for name in {end.using for end in legs} or {self.using}]
        return {id for id in unset if not any(planner.best_case.may_be_ordered(id, by) for by in transports)}

    def refresh(self) -> None:
        """Plans the route again, if anything that it depends on has changed."""
        session, route = self.session, self.route
        campaign, party = session.campaign, session.party
        if len(route.waypoints) > 1:
            self.using = route.waypoints[-1].using
            self.leg_values = leg_values(session.rulebook, route.waypoints[-1])
        elif session.rulebook is not self._rulebook:
            self.leg_values = {}
        self._rulebook = session.rulebook
        if not (party and party.transport(self.using)):
            self.using = None
        if self.selected_waypoint is not None and self.selected_waypoint >= len(route.waypoints):
            self.selected_waypoint = None
        weather = campaign.weather_on(party.day if party else 1)
        rules = campaign.rules, campaign.rulebooks
        inputs = (route, party, rules, campaign.terrains, weather, read_by_plans(campaign))
        if self._passes_removed_map(self.result):
            self.result, self.preview = RouteResult(route), None
        if inputs != self._inputs:
            self._inputs = inputs
            self.forecast.forget()
            planners = self.planners()
            if len(route.waypoints) < 2:
                self._route_job.cancel()
                self.result = RouteResult(route)
            else:
                self._route_job.start_or_queue(partial(plan_route, planners, route), self._set_result)
        if (rivals := (campaign.movers, campaign.entries, campaign.clocks, campaign.events)) != self._rivals:
            self._rivals = rivals
            self.forecast.forget_outlook()
        if campaign.routes != self._compared_routes:
            self._compared_routes = campaign.routes
            self.forecast.forget_alternatives()
        self.preview_to(self._preview_target, self._preview_goes_on, again=True)
        self._estimate()
        self._idle_timer.start()
        self.updated.emit()

    def _passes_removed_map(self, result: RouteResult | None) -> bool:
        """A result is shown until the next is ready, unless it passes over a map that is gone."""
        legs = result.journey.leg_stretches if result and result.journey else []
        return not all(self.session.campaign.has_map(stretch.map) for leg in legs for stretch in leg)

    def preview_to(self, at: Hex | None, goes_on: bool = False, again: bool = False) -> None:
        """Shows the route as it would be with `at` as its next waypoint."""
        if (at, goes_on) == (self._preview_target, self._preview_goes_on) and not (again and at):
            return
        self._preview_target, self._preview_goes_on, planners = at, goes_on, self.planners()
        longer = self.clicked_on(self.place_in_view(at), goes_on) if at else None
        if longer is None or longer == self.route or len(longer.waypoints) < 2:
            self._preview_job.cancel()
            self._set_preview(None)
        else:
            self._preview_job.start_or_queue(partial(plan_route, planners, longer), self._set_preview)

    def _set_preview(self, result: RouteResult | None) -> None:
        self.preview = None if self._passes_removed_map(result) else result
        self.previewed.emit()

    def _set_result(self, result: RouteResult) -> None:
        self.result = RouteResult(self.route) if self._passes_removed_map(result) else result
        self._estimate()
        self._idle_timer.start()
        self.updated.emit()

    def _estimate(self) -> None:
        if self.active and not self._route_job.busy:
            self.forecast.estimate(self.planners(), self.result)

    def _on_forecast(self) -> None:
        if not self._idle_timer.isActive():
            self._go_on_forecasting()
        self.updated.emit()

    def _go_on_forecasting(self) -> None:
        if self.active and not self._route_job.busy:
            self.forecast.go_on(self.session.campaign, self.planners(), self.result)
            if self.comparing:
                self.forecast.compare(self.planners(), self.result.route, self.routes)

    def _start_slow_jobs(self) -> None:
        """Starts the jobs that can wait for a pause: saved routes, reach, odds and alternatives."""
        self.saved.plan(self.planners(), self.routes)
        if not self.active or self._route_job.busy:
            return
        if self.reach.days and (origin := self.places[0] if self.places else self.party_place):
            planners = self.planners(choosing=True)
            standing = self.session.rulebook.standing_orders
            orders = {name: times for name, times in self.leg_values.items() if name in standing and times}
            self.reach.find(planners, self.route, origin, self.using, orders, self.session.hex_map.id)
        else:
            self.reach.clear()
        self._go_on_forecasting()

    def _show_error(self, error: HexdeskError) -> None:
        self.session.show_message(str(error))

    def _warn_of_broken_route(self, name: str, problem: str) -> None:
        """Not in Play, where leaving a horse behind breaks routes as a matter of course."""
        if self.active or self.shows_line_when_inactive:
            self.session.show_message(f"The saved route “{name}” is broken. {problem}")

    def _forget_map(self) -> None:
        """Drops what belongs to the map that was in view. The route itself spans maps, and stays."""
        self.reach.forget()
        self._preview_job.cancel()
        self.preview, self._preview_target = None, None

    def _reset(self) -> None:
        self._route_job.cancel()
        self._forget_map()
        self.forecast.forget()
        self.saved.forget()
        self.name, self.using, self.leg_values = "", None, {}
        self.selected_waypoint, self.highlight = None, None
        self.result, self._inputs = RouteResult(Route()), ()
