"""The route that is being planned, and what has been worked out about it.

Routes are part of the campaign, so that shaping one can be undone; the working route is the one with no name.
All the working out is done off the window's thread.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import HexdeskError
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.route import Route
from hexdesk.travel.alternatives import Alternative, alternatives
from hexdesk.travel.odds import Odds, odds
from hexdesk.travel.planner import planner
from hexdesk.travel.shaping import extended, with_route
from hexdesk.ui.jobs import Job, Wanted
from hexdesk.ui.plan.findings import Band, Planners, reach_bands, work_out
from hexdesk.ui.plan.findings import Found as Found
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import later

_JOBS = ("found", "preview", "odds", "alternatives", "bands", "saved")  # each named for what it finds


class Desk(QObject):
    updated = Signal()  # the route, or something worked out about it
    previewed = Signal()  # only the route under the cursor
    started = Signal()  # the GM has asked for a new route

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.name = ""
        self.using: str | None = None  # for the next leg
        self.reach_days = 0
        self.in_use = False  # Plan mode is showing
        self.traced = True  # its line shows, though Plan mode does not
        self.comparing = False
        self.picked: int | None = None  # a waypoint
        self.highlight: Hex | None = None
        self.found = Found(Route())
        self.preview: Found | None = None
        self.odds: Odds | None = None
        self.alternatives: list[Alternative] = []
        self.bands: list[Band] = []
        self.saved: dict[str, Found] = {}
        self._asked: tuple[object, ...] = ()
        self._towards: Hex | None = None
        self._jobs = {name: Job(self) for name in _JOBS}
        self._unhurried = later(self, 120, self._ponder)
        session.opened.connect(self._forget)
        session.changed.connect(self.refresh)

    @property
    def routes(self) -> list[Route]:
        campaign, world = self.session.campaign, self.session.world
        return [route for route in campaign.routes if campaign.map_called(route.map) is world]

    @property
    def route(self) -> Route:
        return self._kept(self.name) or self._kept("") or Route(map=self.session.world.id)

    @property
    def busy(self) -> bool:
        return self._unhurried.isActive() or any(job.busy for job in self._jobs.values())

    def _kept(self, name: str) -> Route | None:
        return next((route for route in self.routes if route.name == name), None)

    def with_route(self, route: Route) -> Campaign:
        """The campaign with `route` in place of the one of the same name."""
        blank = route == Route(map=route.map)
        return with_route(self.session.campaign, self._kept(route.name), None if blank else route)

    def edit(self, name: str, route: Route, merge: Hashable | None = None) -> None:
        self.session.edit(name, self.with_route(route), merge)

    def choose(self, name: str) -> None:
        self.name, self.picked, self.highlight = name, None, None
        self.refresh()

    def planners(self) -> Planners:
        """For the campaign as it is now, to be called on any thread."""
        campaign, world, party = self.session.campaign, self.session.world, self.session.party
        return lambda route: planner(campaign, world, party, "hexes" if route.known_only else "all")

    def refresh(self) -> None:
        session, route = self.session, self.route
        campaign, party = session.campaign, session.party
        if len(route.waypoints) > 1:
            self.using = route.waypoints[-1].using
        if not (party and party.transport(self.using)):
            self.using = None
        if self.picked is not None and self.picked >= len(route.waypoints):
            self.picked = None
        weather = campaign.weather_on(party.day if party else 1)
        asked = (route, session.world, party, campaign.rules, campaign.terrains, weather)
        if asked != self._asked:
            self._asked = asked
            self.odds, self.alternatives = None, []
            self._jobs["odds"].cancel()
            self._jobs["alternatives"].cancel()
            planners = self.planners()
            if len(route.waypoints) < 2:
                self._jobs["found"].cancel()
                self.found = Found(route)
            else:
                self._jobs["found"].follow(partial(work_out, planners, route), self._take_route)
        self.preview_to(self._towards, again=True)
        self._unhurried.start()
        self.updated.emit()

    def preview_to(self, at: Hex | None, again: bool = False) -> None:
        """Shows the route as it would be with `at` as its next waypoint."""
        if at == self._towards and not (again and at):
            return
        self._towards, planners = at, self.planners()
        longer = extended(self.route, at, self.using) if at and self.route.waypoints else None
        if longer is None or longer == self.route:
            self._jobs["preview"].cancel()
            self._take_preview(None)
        else:
            self._jobs["preview"].follow(partial(work_out, planners, longer), self._take_preview)

    def _take_preview(self, found: Found | None) -> None:
        self.preview = found
        self.previewed.emit()

    def _take_route(self, found: Found) -> None:
        self.found = found
        self._unhurried.start()
        self.updated.emit()

    def _ponder(self) -> None:
        """What can wait until the GM's hand is still."""
        planners, route, journey = self.planners(), self.found.route, self.found.journey
        named = [each for each in self.routes if each.name]
        if named or self.saved or self._jobs["saved"].busy:
            self._jobs["saved"].start(
                lambda wanted: {each.name: work_out(planners, each, wanted) for each in named},
                self._take_saved,
                self._refuse,
            )
        if not self.in_use or self._jobs["found"].busy:
            return
        party = self.session.party
        origin = route.waypoints[0].at if route.waypoints else party.at if party else None
        if self.reach_days and origin:
            self._find("bands", partial(reach_bands, planners, route, origin, self.using, self.reach_days))
        else:
            self._jobs["bands"].cancel()
            self._take("bands", [])
        if journey and not self.odds and not self._jobs["odds"].busy:
            self._find("odds", lambda wanted: odds(planners(route), journey.moves, origin, wanted))
        if journey and self.comparing and not self.alternatives and not self._jobs["alternatives"].busy:
            self._find("alternatives", lambda wanted: alternatives(planners(route), route, wanted))

    def _find(self, what: str, work: Callable[[Wanted], object]) -> None:
        self._jobs[what].start(work, partial(self._take, what), self._refuse)

    def _take(self, what: str, found: Any) -> None:
        if found or getattr(self, what):
            setattr(self, what, found)
            self.updated.emit()

    def _refuse(self, error: HexdeskError) -> None:
        self._take("bands", [])
        self.session.say(str(error))

    def _take_saved(self, saved: dict[str, Found]) -> None:
        heard = self.in_use or self.traced  # at the table, a horse that is left behind is no news
        for name, found in saved.items():
            if heard and found.problem and name in self.saved and not self.saved[name].problem:
                self.session.say(f"The saved route “{name}” is broken. {found.problem}")
        self._take("saved", saved)

    def _forget(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        self.name, self.using, self.picked, self.highlight, self._towards = "", None, None, None, None
        self.found, self.preview, self.bands, self.saved, self._asked = Found(Route()), None, [], {}, ()
