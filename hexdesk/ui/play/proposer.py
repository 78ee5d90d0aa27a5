"""What the GM is weighing in Play mode, before anything in the campaign changes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.party import Move, Party
from hexdesk.model.record import Record
from hexdesk.model.route import Route
from hexdesk.travel import course
from hexdesk.travel.watch import TooVast, Watch, as_long_as, if_quick
from hexdesk.ui.jobs import Job
from hexdesk.ui.session import Session


class Question(NamedTuple):
    """A record for the GM to fill in, and what is then done with it."""

    title: str
    record: Record
    fields: tuple[str, ...]
    verb: str
    apply: Callable[[Any], object]


Aside = Literal["forage", "encounter", "resupply"] | Question


class Proposer(QObject):
    updated = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.proposal: tuple[Move, ...] = ()  # shown, but not yet ordered
        self.target: Hex | None = None  # the hex whose click made the proposal
        self.aside: Aside | None = None  # what the GM is being asked about, apart from the plan
        self.notice = ""  # why travel stopped, or what came of an aside
        self.refusal = ""
        self._proposed_on: object = None
        self._job = Job(self)
        session.changed.connect(self._start_afresh)

    @property
    def party(self) -> Party:
        if self.session.party is None:
            raise Refused("There is no party yet. Make one, or click the hex where it starts.")
        return self.session.party

    @property
    def placed(self) -> bool:
        return bool(self.session.party and self.session.party.at)

    def _start_afresh(self) -> None:
        """A move that is being weighed outlives a change that leaves it possible, such as of the weather."""
        self.notice, self.aside, self.refusal = "", None, ""
        if self._grounds() != self._proposed_on:
            self._withdraw()
        self.updated.emit()

    def _grounds(self) -> object:
        campaign, party = self.session.campaign, self.session.party
        standing = party and (party.key, party.at, party.lost, party.using, party.transports, party.plan)
        return standing, self.session.world, campaign.rules, campaign.routes

    def _withdraw(self) -> None:
        self.proposal, self.target, self.aside, self.refusal = (), None, None, ""
        self._job.cancel()
        self.updated.emit()

    def attempt(self, act: Callable[[], object]) -> None:
        """For the dock's controls: a refusal is shown there, and changes nothing."""
        self.refusal = ""
        try:
            act()
        except Refused as error:
            self._refuse(error)
        else:
            self.updated.emit()

    def attempting(self, act: Callable[..., object], *arguments: object) -> Callable[[], None]:
        return partial(self.attempt, partial(act, *arguments))

    def _refuse(self, error: Refused) -> None:
        self.refusal = str(error)
        self.updated.emit()

    def propose_hex(self, at: Hex) -> None:
        campaign, party = self.session.campaign, self.party
        self._propose(lambda watch: course.moves_for_click(campaign, party, at, watch), at)

    def propose_route(self, route: Route) -> None:
        campaign, party = self.session.campaign, self.party
        self._propose(lambda watch: course.moves_along(campaign, party, route, watch), None)

    def _propose(self, find: Callable[[Watch], tuple[Move, ...]], target: Hex | None) -> None:
        def show(moves: tuple[Move, ...]) -> None:
            self.proposal = course.on_course(self.session.campaign, replace(self.party, plan=moves)).plan
            self.target = target

        self._withdraw()
        self._proposed_on = self._grounds()
        try:
            show(find(if_quick))
        except TooVast:
            self.refusal = "Finding the way…"
            self._job.start(
                lambda wanted: find(as_long_as(wanted)),
                lambda moves: self.attempt(lambda: show(moves)),
                self._refuse,
            )

    @property
    def far(self) -> bool:
        """Whether a click has proposed a hex beyond the party's neighbours."""
        return self.target is not None and sum(move.do == "step" for move in self.proposal) > 1

    def upcoming(self) -> tuple[Move, ...]:
        """The proposal; or else the party's plan, as it would now be carried out."""
        party = self.session.party
        if self.proposal or not party or not party.at:
            return self.proposal
        return party.plan if party.order else course.on_course(self.session.campaign, party).plan
