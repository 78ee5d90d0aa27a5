"""The results of the saved routes, worked out on a background thread."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from hexdesk.model.route import Route
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.modes.plan.route_result import Planners, RouteResult, plan_route


class SavedRoutes(QObject):
    """Plans each route that has a name, and tells when an edit has broken one."""

    updated = Signal()
    broken = Signal(str, str)  # the route's name, and its problem
    refused = Signal(object)  # a HexdeskError

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.results: dict[str, RouteResult] = {}  # by name
        self._job = Job(self)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def plan(self, planners: Planners, routes: Sequence[Route]) -> None:
        named = [each for each in routes if each.name]
        if named or self.results or self.busy:
            self._job.start(
                lambda still_needed: {each.name: plan_route(planners, each, still_needed) for each in named},
                self._set_results,
                self.refused.emit,
            )

    def forget(self) -> None:
        self._job.cancel()
        self.results = {}

    def _set_results(self, results: dict[str, RouteResult]) -> None:
        for name, result in results.items():
            if result.problem and name in self.results and not self.results[name].problem:
                self.broken.emit(name, result.problem)
        if results or self.results:
            self.results = results
            self.updated.emit()
