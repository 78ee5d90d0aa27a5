"""Turns the GM's clicks into orders for the party, and its beats into undo steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Answer, Move, Order, Party, Roller, Transport
from hexdesk.model.route import Route
from hexdesk.travel import course, decrees
from hexdesk.travel.live_table import Hands
from hexdesk.travel.play import carry_out
from hexdesk.travel.search import Solver, TooVast, solve_aside, solve_if_quick
from hexdesk.ui.jobs import Job
from hexdesk.ui.session import Session

Until = Literal["step", "day", "end"]


@dataclass(eq=False)
class _UndoStep:
    """The key that merges one move's rounds in the history."""

    plan: tuple[Move, ...]  # as it was before the move
    ended: Campaign | None = None


class Conductor(QObject):
    updated = Signal()
    acted = Signal(bool)  # whether the party has come to another hex, or found something in this one

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.proposal: tuple[Move, ...] = ()  # shown, but not yet ordered
        self.target: Hex | None = None  # the hex whose click made the proposal
        self.notice = ""
        self.ask_all = False
        self._overruling = False
        self._undo_step = _UndoStep(())
        self._last_move: _UndoStep | None = None
        self._job = Job(self)
        session.changed.connect(self._forget)

    @property
    def party(self) -> Party:
        if self.session.party is None:
            raise Refused("There is no party yet. Make one, or click the hex where it starts.")
        return self.session.party

    def ask_for_every_roll(self, wanted: bool) -> None:
        self.ask_all = wanted

    def _forget(self) -> None:
        self.proposal, self.target, self.notice = (), None, ""
        self._job.cancel()
        self.updated.emit()

    def attempt(self, act: Callable[[], object]) -> None:
        """For the dock's controls: a refusal is shown there, and changes nothing."""
        try:
            act()
        except Refused as error:
            self._refuse(error)
        else:
            self.updated.emit()

    def _refuse(self, error: Refused) -> None:
        self.notice = str(error)
        self.updated.emit()

    # Proposals

    def click(self, at: Hex) -> None:
        """The first click on a hex shows the move, and the second makes it."""
        if at == self.target and self.proposal:
            self.confirm()
            return
        campaign, party = self.session.campaign, self.party
        self._propose(lambda solver: course.moves_for_click(campaign, party, at, solver), at)

    def propose_route(self, route: Route) -> None:
        campaign, party = self.session.campaign, self.party
        self._propose(lambda solver: course.moves_along(campaign, party, route, solver), None)

    def _propose(self, find: Callable[[Solver], tuple[Move, ...]], target: Hex | None) -> None:
        def show(moves: tuple[Move, ...]) -> None:
            self.proposal = course.on_course(self.session.campaign, replace(self.party, plan=moves)).plan
            self.target, self.notice = target, ""

        self._forget()
        try:
            show(find(solve_if_quick))
        except TooVast:
            self.notice = "Finding the way…"
            self._job.start(
                lambda _: find(solve_aside), lambda moves: self.attempt(lambda: show(moves)), self._refuse
            )

    def upcoming(self) -> tuple[Move, ...]:
        """The proposal; or else the party's plan, as it would now be carried out."""
        party = self.session.party
        if self.proposal or not party or not party.at:
            return self.proposal
        return party.plan if party.order else course.on_course(self.session.campaign, party).plan

    def amend(self, move: Move) -> None:
        """Changes the next move: the GM's choices for it, or where it really leads."""
        moves, party = (move, *self.upcoming()[1:]), self.party
        if party.order and not self.proposal:
            self._run(replace(party, plan=moves), replace(party.order, answers=()))
        else:
            self.proposal = moves

    def drop(self) -> None:
        if self.proposal or not self.party.plan:
            self._forget()
        else:
            party = replace(self.party, plan=(), order=None)
            self.session.edit("Give up the plan", self.session.campaign.with_party(party))

    # Orders

    def confirm(self) -> None:
        """One step for a neighbour or a plan under way; all the way for a hex further off."""
        far = self.target is not None and sum(move.do == "step" for move in self.proposal) > 1
        self.go("end" if far else "step")

    def go(self, until: Until) -> None:
        moves, party = self.upcoming(), self.party
        if not moves:
            raise Refused("Click a hex or choose a route first.")
        if until == "day" and course.too_tired(self.session.campaign, party, moves[0]):
            moves = (Move(do="camp"), *moves)
        self._order(moves, Order(until=until))

    def act(self, *moves: Move) -> None:
        """Something to do here, before the rest of the plan."""
        plan = self.party.plan
        self._order((*moves, *(plan[1:] if plan[:1] == moves else plan)), Order(until="step"))

    def answer(
        self, answers: Sequence[Answer], rollers: Sequence[tuple[str, str, Roller]], auto: bool
    ) -> None:
        """`rollers` is who, what kind of roll, and how it is to be made from now on."""
        party = self.party
        if not party.order:  # leaving a member's HP for the Roll button changed the party
            raise Refused("The party has changed, so those rolls are off. Press Step to roll afresh.")
        members = tuple(
            replace(
                member, rolls=member.rolls | {kind: how for who, kind, how in rollers if who == member.name}
            )
            for member in party.members
        )
        order = replace(party.order, answers=(*party.order.answers, *answers), auto=auto)
        self._run(replace(party, members=members), order)

    def _order(self, plan: tuple[Move, ...], order: Order, overruling: bool = False) -> None:
        self._undo_step, self._overruling = _UndoStep(plan), overruling
        self._run(replace(self.party, plan=plan), order)

    def _run(self, party: Party, order: Order) -> None:
        stop, was_at, world = "", party.at, self.session.world
        for beat in carry_out(
            self.session.campaign, party, order, Hands(True, self.ask_all or self._overruling)
        ):
            self.session.edit(beat.name, beat.campaign, self._undo_step)
            stop = beat.stop
            self._last_move, self._undo_step.ended = self._undo_step, self.session.campaign
            if beat.closes:
                self._undo_step = _UndoStep(self.party.plan)
        self.proposal, self.target, self.notice = (), None, stop
        self.acted.emit(self.party.at != was_at or self.session.world is not world)

    def overrule(self) -> None:
        """Takes the last move back and makes it again, asking for every roll."""
        if self._last_move is None or self._last_move.ended is not self.session.campaign:
            raise Refused("The last change was not a move of the party.")
        self.session.document.undo()
        self._order(self._last_move.plan, Order(until="step"), overruling=True)

    def decree(self, name: str, change: Callable[[Campaign, Party], Campaign], merge: object = None) -> None:
        self.session.edit(name, change(self.session.campaign, self.party), merge and (self.party.key, merge))

    def ride(self, transport: Transport | None) -> None:
        if transport and (boarding := course.moves_to_board(self.session.campaign, self.party, transport)):
            self._order(boarding, Order(until="step"))
        elif (transport and transport.name) != self.party.using:
            name = f"Mount {transport.name}" if transport else "Dismount"
            self.decree(name, lambda campaign, party: decrees.mount(campaign, party, transport))
