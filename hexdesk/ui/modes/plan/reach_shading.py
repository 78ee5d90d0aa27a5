"""How far the party can get in each of the next days, worked out on a background thread."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from hexdesk.errors import HexdeskError
from hexdesk.model.map_links import MapHex
from hexdesk.model.route import Route
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.modes.plan.route_result import Planners, ReachBand, reach_bands


class ReachShading(QObject):
    """The bands of the map in view, one for each day."""

    updated = Signal()
    refused = Signal(object)  # a HexdeskError

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.days = 0  # none are shown
        self.bands: list[ReachBand] = []
        self._job = Job(self)

    @property
    def busy(self) -> bool:
        return self._job.busy

    def find(
        self,
        planners: Planners,
        route: Route,
        origin: MapHex,
        using: str | None,
        orders: Mapping[str, int],
        map_id: str,
    ) -> None:
        work = partial(reach_bands, planners, route, origin, using, orders, self.days, map_id)
        self._job.start(work, self._set_bands, self._on_error)

    def clear(self) -> None:
        self._job.cancel()
        self._set_bands([])

    def forget(self) -> None:
        """Like `clear`, for a caller that will itself say that things have changed."""
        self._job.cancel()
        self.bands = []

    def _set_bands(self, bands: list[ReachBand]) -> None:
        if bands or self.bands:
            self.bands = bands
            self.updated.emit()

    def _on_error(self, error: HexdeskError) -> None:
        self._set_bands([])
        self.refused.emit(error)
