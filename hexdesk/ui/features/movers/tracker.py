"""Keeps the movers' timetables up to date without holding up the window."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from hexdesk.model.campaign import Campaign
from hexdesk.model.movers import Mover
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.planning.movers.whereabouts import timetable_if_ready, timetable_of
from hexdesk.routing.cancellation import SearchTooLarge, StillNeeded, cancel_unless, refuse_large_search
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets import single_shot_timer

_MAX_AT_ONCE = 2  # timetables that are worked out on the window's thread
_MAX_FOR_A_MOVE = 8  # the same, when a party's move is waiting for them
_PAUSE_MS = 150  # for a brush stroke to end


class MoverTracker(QObject):
    """Finds the missing timetables in the background. Meanwhile a mover keeps the one that it had."""

    caught_up = Signal()  # background work has ended

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._job = session, Job(self)
        self._maps = session.campaign.maps
        self._timetables: dict[str, Timetable] = {}  # by the mover's name
        self._timer = single_shot_timer(self, _PAUSE_MS, self._start)
        session.opened.connect(self._timetables.clear)
        session.changed.connect(self._update)

    def timetable(self, mover: Mover) -> Timetable | None:
        """None until its first is found."""
        return self._timetables.get(mover.name)

    def has_found_all(self) -> bool:
        """Finds the missing timetables now, if that is quick. Otherwise `caught_up` follows."""
        campaign = self._session.campaign
        if missing := self._find_quickly(campaign, _MAX_FOR_A_MOVE):
            self._timer.start()
        return not missing

    def _update(self) -> None:
        campaign = self._session.campaign
        is_same_ground, self._maps = campaign.maps is self._maps, campaign.maps
        if self._find_quickly(campaign, _MAX_AT_ONCE if is_same_ground else 0):
            self._job.cancel()  # what it has found so far stays in the caches
            self._timer.start()

    def _find_quickly(self, campaign: Campaign, most: int) -> list[Mover]:
        """Returns the movers that are still not ready."""
        missing = self._take_ready(campaign)
        if 0 < len(missing) <= most:
            with suppress(SearchTooLarge):
                for mover in missing:
                    timetable_of(campaign, mover, refuse_large_search)
            missing = self._take_ready(campaign)
        return missing

    def _take_ready(self, campaign: Campaign) -> list[Mover]:
        """Returns the movers that are not ready."""
        missing = []
        for mover in campaign.movers:
            if timetable := timetable_if_ready(campaign, mover):
                self._timetables[mover.name] = timetable
            else:
                missing.append(mover)
        return missing

    def _start(self) -> None:
        self._job.start_or_queue(partial(_find_timetables, self._session.campaign), self._finish)

    def _finish(self, found: dict[str, Timetable]) -> None:
        self._timetables.update(found)
        self._take_ready(self._session.campaign)
        self.caught_up.emit()


def _find_timetables(campaign: Campaign, still_needed: StillNeeded) -> dict[str, Timetable]:
    checkpoint = cancel_unless(still_needed)
    return {mover.name: timetable_of(campaign, mover, checkpoint) for mover in campaign.movers}
