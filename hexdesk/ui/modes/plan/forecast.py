"""Works out a route's odds in stages, on background threads: a first estimate, the settled odds, the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import HexdeskError
from hexdesk.model.campaign import Campaign
from hexdesk.model.route import Route
from hexdesk.planning.alternatives import Alternative, find_alternatives, is_judged_by_odds, journey_odds
from hexdesk.planning.odds import Odds, progressive_odds
from hexdesk.planning.own_way import planner_in_play
from hexdesk.planning.shortcuts import Shortcut, find_shortcut
from hexdesk.play.races import Race, find_races
from hexdesk.routing.cancellation import StillNeeded, cancel_unless
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.modes.plan.route_result import Planners, RouteResult, plan_route


class Outlook(NamedTuple):
    """What is worked out once the odds have settled."""

    races: list[Race]
    shortcut: Shortcut | None


class RouteForecast(QObject):
    """The results that take longer than the route. Each is None, or empty, until it is known."""

    updated = Signal()
    rerouted = Signal(object)  # a RouteResult: by the odds, another way meets the route's goal better
    refused = Signal(object)  # a HexdeskError

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.odds: Odds | None = None
        self.outlook: Outlook | None = None
        self.alternatives: list[Alternative] = []
        self.has_failed = False
        self._odds_job, self._outlook_job, self._compare_job = Job(self), Job(self), Job(self)

    @property
    def busy(self) -> bool:
        return self._odds_job.busy or self._outlook_job.busy or self._compare_job.busy

    @property
    def settled_odds(self) -> Odds | None:
        return self.odds if self.odds and self.odds.settled else None

    @property
    def races(self) -> list[Race]:
        return self.outlook.races if self.outlook else []

    def forget(self) -> None:
        self._odds_job.cancel()
        self.odds, self.has_failed = None, False
        self.forget_outlook()
        self.forget_alternatives()

    def forget_outlook(self) -> None:
        self._outlook_job.cancel()
        self.outlook = None

    def forget_alternatives(self) -> None:
        self._compare_job.cancel()
        self.alternatives = []

    def estimate(self, planners: Planners, result: RouteResult) -> None:
        """Starts the first estimate, which is quick enough not to wait for a pause."""
        if result.journey and not (self.odds or self._odds_job.busy):
            self._start(self._odds_job, partial(_first_estimate, planners, result), self._set_odds)

    def go_on(self, campaign: Campaign, planners: Planners, result: RouteResult) -> None:
        """Starts the next stage, if the one before is done."""
        if self._odds_job.busy or self._outlook_job.busy:
            return
        if result.journey and not self.settled_odds:
            self._start(self._odds_job, partial(_settle, planners, result), self._set_odds)
        elif (result.journey or result.problem) and not self.outlook:
            work = partial(_find_outlook, campaign, planners, result, self.odds)
            self._start(self._outlook_job, work, self._set_outlook)

    def compare(self, planners: Planners, route: Route, saved: Sequence[Route]) -> None:
        if self.settled_odds and not (self.alternatives or self._compare_job.busy):
            self._start(
                self._compare_job,
                lambda still_needed: find_alternatives(planners(route), route, still_needed, saved),
                self._set_alternatives,
            )

    def _start(self, job: Job, work: Callable[[StillNeeded], Any], done: Callable[[Any], None]) -> None:
        if not self.has_failed:
            job.start(work, done, self._fail)

    def _fail(self, error: HexdeskError) -> None:
        self.has_failed = True
        self.refused.emit(error)
        self.updated.emit()

    def _set_odds(self, found: tuple[Odds, RouteResult | None]) -> None:
        self.odds, other_way = found
        if other_way:
            self.rerouted.emit(other_way)
        self.updated.emit()

    def _set_outlook(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.updated.emit()

    def _set_alternatives(self, alternatives: list[Alternative]) -> None:
        self.alternatives = alternatives
        self.updated.emit()


def _first_estimate(planners: Planners, result: RouteResult, still_needed: StillNeeded) -> tuple[Odds, None]:
    assert result.journey
    start, moves = result.journey.start, result.journey.moves
    planner = planner_in_play(planners(result.route), start, moves)
    return next(progressive_odds(planner, moves, start, still_needed)), None


def _settle(
    planners: Planners, result: RouteResult, still_needed: StillNeeded
) -> tuple[Odds, RouteResult | None]:
    """The settled odds, and the way that they are for if that is not the one shown."""
    other_way = None
    if is_judged_by_odds(result.route):
        judged = plan_route(planners, result.route, still_needed, by_odds=True)
        if judged.journey and judged.journey != result.journey:
            result = other_way = judged
    assert result.journey
    return journey_odds(planners(result.route), result.journey, still_needed), other_way


def _find_outlook(
    campaign: Campaign, planners: Planners, result: RouteResult, odds: Odds | None, still_needed: StillNeeded
) -> Outlook:
    planner, races = planners(result.route), []
    if result.journey and odds:
        races = find_races(campaign, planner, result.journey, odds, cancel_unless(still_needed))
    return Outlook(races, find_shortcut(planner, result.route, result.itinerary, odds, still_needed))
