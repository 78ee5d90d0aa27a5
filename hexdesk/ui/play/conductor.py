"""Turns the GM's clicks into orders for the party, and its beats into undo steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import Signal

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Answer, Move, Order, Party, Roller, Transport
from hexdesk.model.route import Route
from hexdesk.travel import course, decrees
from hexdesk.travel.live_table import Hands
from hexdesk.travel.play import carry_out
from hexdesk.travel.sheets import with_rollers
from hexdesk.ui.campaign.tokens import place_party
from hexdesk.ui.play.proposer import Proposer
from hexdesk.ui.session import Session

Until = Literal["step", "day", "end"]
CAMP = Move(do="camp")


@dataclass(eq=False)
class _UndoStep:
    """The key that merges one move's rounds in the history."""

    plan: tuple[Move, ...]  # as it was before the move
    ended: Campaign | None = None


class Conductor(Proposer):
    acted = Signal(bool)  # whether the party has come to another hex, or found something in this one
    summoned = Signal()  # another mode has handed it a route

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.ask_all = False
        self.rounds = 0  # tells one round's rolls from the next's, which may look the same
        self._overruling = False
        self._undo_step = _UndoStep(())
        self._last_move: _UndoStep | None = None

    def travel_route(self, route: Route) -> None:
        """Switches to Play mode and proposes the route. An unplaced party is put at its start."""
        if not self.placed:
            place_party(self.session, route.waypoints[0].at)
        self.summoned.emit()
        self.attempt(partial(self.propose_route, route))

    def click(self, at: Hex) -> None:
        """The first click on a hex shows the move, and the second makes it."""
        if at == self.target and self.proposal:
            self.go("end" if self.far else "step")
        else:
            self.propose_hex(at)

    def amend(self, *changed: Move) -> None:
        """Changes the next moves: the GM's choices for them, or where they really lead."""
        moves, party = (*changed, *self.upcoming()[len(changed) :]), self.party
        if party.order and not self.proposal:
            self._run(replace(party, plan=moves), replace(party.order, answers=()))
        else:
            self.proposal, self._proposed_on = moves, self._grounds()

    def step_back(self) -> None:
        """From a proposal or from waiting rolls, to the plan that the party had."""
        party = self.party
        if self.proposal or self.aside or not party.order:
            self._withdraw()
        else:
            plan = party.plan if party.plan and party.plan[0].to else party.plan[1:]
            self._keep("Call off the rolls", replace(party, plan=plan, order=None))

    def give_up(self) -> None:
        if self.proposal or not self.party.plan:
            self._withdraw()
        else:
            self._keep("Give up the journey", replace(self.party, plan=(), order=None))

    def _keep(self, name: str, party: Party) -> None:
        self.session.edit(name, self.session.campaign.with_party(party))

    # Orders

    def go(self, until: Until) -> None:
        moves, party = self.upcoming(), self.party
        if not moves:
            raise Refused("Click a hex or choose a route first.")
        if until == "day" and course.too_tired(self.session.campaign, party, moves[0]):
            moves = (CAMP, *moves)
        self._order(moves, Order(until=until))

    def act(self, *moves: Move) -> None:
        """Something to do here, before the rest of the plan."""
        plan = self.party.plan
        for move in moves:  # what is planned next anyway is not done twice
            plan = plan[1:] if plan[:1] == (move,) else plan
        self._order((*moves, *plan), Order(until="step"))

    def camp_first(self) -> None:
        self._order((CAMP, *self.upcoming()), Order(until="step"))

    def answer(
        self, answers: Sequence[Answer], rollers: Sequence[tuple[str, str, Roller]], auto: bool
    ) -> None:
        party = self.party
        if not party.order:  # a member's HP was typed down to 0 just before
            raise Refused("The party has changed, so those rolls are off.")
        order = replace(party.order, answers=(*party.order.answers, *answers), auto=auto)
        self._run(with_rollers(party, rollers), order)

    def _order(self, plan: tuple[Move, ...], order: Order, overruling: bool = False) -> None:
        self._undo_step, self._overruling = _UndoStep(plan), overruling
        self._run(replace(self.party, plan=plan), order)

    def _run(self, party: Party, order: Order) -> None:
        stop, was_at, world = "", party.at, self.session.world
        hands = Hands(gm=True, ask_all=self.ask_all or self._overruling)
        for beat in carry_out(self.session.campaign, party, order, hands):
            self.session.edit(beat.name, beat.campaign, self._undo_step)
            stop = beat.stop
            self._last_move, self._undo_step.ended = self._undo_step, self.session.campaign
            if beat.closes:
                self._undo_step = _UndoStep(self.party.plan)
        self._report(stop, self.party.at != was_at or self.session.world is not world)

    def _report(self, notice: str, arrived: bool = False) -> None:
        self._withdraw()
        self.notice, self.rounds = notice, self.rounds + 1
        self.acted.emit(arrived)

    def overrule(self) -> None:
        """Takes the last move back and makes it again, asking for every roll."""
        if self._last_move is None or self._last_move.ended is not self.session.campaign:
            raise Refused("The last change was not a move of the party.")
        self.session.document.undo()
        self._order(self._last_move.plan, Order(until="step"), overruling=True)

    # The GM's word

    def conclude(self, name: str, campaign: Campaign, news: str = "") -> None:
        """Takes what came of an aside."""
        if campaign is not self.session.campaign:
            self.session.edit(name, campaign)
        self._report(news)

    def decree(self, name: str, change: Callable[[Campaign, Party], Campaign], merge: object = None) -> None:
        self.session.edit(name, change(self.session.campaign, self.party), merge and (self.party.key, merge))

    def ride(self, transport: Transport | None) -> None:
        if transport and (boarding := course.moves_to_board(self.session.campaign, self.party, transport)):
            self._order(boarding, Order(until="step"))
        elif (transport and transport.name) != self.party.using:
            name = f"Mount {transport.name}" if transport else "Dismount"
            target = self.target
            self.decree(name, partial(decrees.mount, transport=transport))
            if target:
                self.propose_hex(target)
