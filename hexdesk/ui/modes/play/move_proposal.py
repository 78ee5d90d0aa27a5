"""The moves that Play mode shows before the GM orders them."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.errors import Refused
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move
from hexdesk.play import party_plan
from hexdesk.routing.cancellation import Checkpoint, SearchTooLarge, cancel_unless, refuse_large_search
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import Session


class MoveProposal(QObject):
    """Moves that are shown for the current party but not yet ordered. It never edits the campaign."""

    search_finished = Signal()  # a background search has set `moves`
    search_failed = Signal(object)  # with the error of a background search

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.moves: tuple[Move, ...] = ()
        self.target: MapHex | None = None  # the clicked hex, if a click made the proposal
        self._session = session
        self._proposed_from: object = None  # `_inputs()` when the moves were proposed
        self._job = Job(self)

    @property
    def is_far(self) -> bool:
        """Whether a click has proposed a hex beyond the party's neighbours."""
        kinds = [move.do for move in self.moves]
        return self.target is not None and (kinds.count("step") > 1 or "link" in kinds)

    @property
    def is_outdated(self) -> bool:
        """Whether a change may have made the moves impossible. One of the weather, say, does not."""
        return self._inputs() != self._proposed_from

    def clear(self) -> None:
        self.moves, self.target = (), None
        self._job.cancel()

    def set_moves(self, moves: tuple[Move, ...]) -> None:
        self.moves, self._proposed_from = moves, self._inputs()

    def search(
        self,
        find: Callable[[Checkpoint], tuple[Move, ...]],
        target: MapHex | None,
        then: Callable[[], None] | None = None,
    ) -> bool:
        """Proposes the moves that `find` returns, and calls `then`. False if it goes to the background."""

        def accept(moves: tuple[Move, ...]) -> None:
            party = self._session.party
            assert party  # losing the party outdates the proposal, whose owner then clears it
            self.moves = party_plan.with_valid_plan(self._session.campaign, replace(party, plan=moves)).plan
            self.target = target
            if then:
                then()

        def accept_from_job(moves: tuple[Move, ...]) -> None:
            try:
                accept(moves)
            except Refused as error:
                self.search_failed.emit(error)
            else:
                self.search_finished.emit()

        self._proposed_from = self._inputs()
        try:
            accept(find(refuse_large_search))
        except SearchTooLarge:
            self._job.start(
                lambda needed: find(cancel_unless(needed)), accept_from_job, self.search_failed.emit
            )
            return False
        return True

    def _inputs(self) -> object:
        campaign, party = self._session.campaign, self._session.party
        situation = party and (
            party.key,
            party.map,
            party.at,
            party.lost,
            party.using,
            party.transports,
            party.plan,
        )
        return situation, campaign.maps, campaign.links, campaign.rules, campaign.rulebooks, campaign.routes
