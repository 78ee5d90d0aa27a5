"""The controller of Play mode: it turns the GM's input into orders for the party, and undo steps."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move, Party, RollAnswer, Roller, Transport, TravelOrder
from hexdesk.model.passages import Passage
from hexdesk.model.route import Route
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.own_way import titles_text
from hexdesk.play import gm_overrides, party_plan
from hexdesk.play.party_edits import with_rollers
from hexdesk.play.run import run_plan
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.core.passage_task import rides_through, stops_at
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.campaign.party_tokens import place_party
from hexdesk.ui.features.movers.tracker import MoverTracker
from hexdesk.ui.features.recap.game_sessions import GameSessionController
from hexdesk.ui.modes.play.move_proposal import MoveProposal
from hexdesk.ui.modes.play.prompt_requests import Confirmation, HandChecks, PromptRequest

Until = Literal["step", "day", "end"]
CAMP = Move(do="camp")


@dataclass(eq=False)
class _UndoStep:
    """The merge key that makes all the rounds of one move a single undo step."""

    plan: tuple[Move, ...]  # as it was before the move
    campaign_after: Campaign | None = None


class PlayController(QObject):
    """Play mode's logic, without widgets. The dock, the Travel tool and the Play menu all act through it.

    Its methods raise Refused. Controls call them through `attempt`, which shows the refusal in the dock.
    """

    updated = Signal()  # anything that the dock shows may have changed
    action_finished = Signal(bool)  # with whether the party has reached another hex, or found something
    activation_requested = Signal()  # another mode has handed over a route

    def __init__(self, session: Session, movers: MoverTracker) -> None:
        super().__init__(session)
        self.session, self._movers = session, movers
        self._waiting: Callable[[], None] | None = None  # an order, until the movers' ways are found
        self.proposal = MoveProposal(session, self)
        self.game_sessions = GameSessionController(session)
        self.prompt_request: PromptRequest | None = None  # what the GM is asked, apart from the plan's rolls
        self.notice = ""  # why travel stopped, or the result of foraging or an encounter
        self.refusal = ""
        self.ask_all = False  # whether to ask even for the rolls that are left to the app
        self.round_number = 0  # tells one round's rolls from the next's, which may look the same
        self._redoing = False
        self._last_campaign = session.campaign
        self._ship_choice: tuple[str, Hex | None, Transport] | None = None  # with the party's key and hex
        self._undo_step = _UndoStep(())
        self._last_move: _UndoStep | None = None
        session.changed.connect(self._on_session_changed)
        movers.caught_up.connect(self._run_waiting)
        self.proposal.search_finished.connect(lambda: self._show_refusal(""))
        self.proposal.search_failed.connect(lambda error: self._show_refusal(str(error)))

    @property
    def party(self) -> Party:
        if self.session.party is None:
            raise Refused("There is no party yet. Make one, or click the hex where it starts.")
        return self.session.party

    @property
    def party_is_placed(self) -> bool:
        return bool(self.session.party and self.session.party.at)

    @property
    def chosen_ship(self) -> Transport | None:
        """A ship in the next hex that the GM has picked, and that the party has not yet boarded."""
        party = self.session.party
        if not (party and self._ship_choice):
            return None
        key, at, ship = self._ship_choice
        return ship if (party.key, party.at) == (key, at) and ship in party.transports else None

    @property
    def has_typed_rolls(self) -> bool:
        """Whether the awaited rolls follow from ones that the GM has already given."""
        answers = self.party.order.answers if self.party.order else ()
        return any(answer.natural is not None or answer.outcome for answer in answers)

    def ask_to_confirm(self, title: str, text: str, change: Callable[[Campaign, Party], Campaign]) -> None:
        self.prompt_request = Confirmation(title, text, change)

    def attempt(self, run: Callable[[], object]) -> None:
        """Calls `run` and updates the dock. If it raises Refused, the dock shows why."""
        self.refusal = ""
        try:
            run()
        except Refused as error:
            self.refusal = str(error)
        self.updated.emit()

    def make_slot(self, run: Callable[..., object], *arguments: object) -> Callable[[], None]:
        """Returns a function for a button or menu item, which calls `run(*arguments)` through `attempt`."""
        return partial(self.attempt, partial(run, *arguments))

    def _show_refusal(self, text: str) -> None:
        self.refusal = text
        self.updated.emit()

    def _on_session_changed(self) -> None:
        if self.session.campaign is not self._last_campaign:  # looking at another map ends nothing
            self._last_campaign = self.session.campaign
            self.notice, self.prompt_request, self.refusal, self._waiting = "", None, "", None
        if not self.chosen_ship:
            self._ship_choice = None
        if self.proposal.is_outdated:
            self.proposal.clear()
        self.updated.emit()

    def _clear_pending(self) -> None:
        self.proposal.clear()
        self.prompt_request, self.refusal, self._waiting = None, "", None
        self.updated.emit()

    # Proposing moves

    def upcoming_moves(self) -> tuple[Move, ...]:
        """The proposed moves, or else the party's plan as it would now be carried out."""
        party = self.session.party
        if self.proposal.moves or not party or not party.at:
            return self.proposal.moves
        return party.plan if party.order else party_plan.with_valid_plan(self.session.campaign, party).plan

    def propose_hex(self, target: MapHex) -> None:
        find = partial(
            party_plan.moves_for_click, self.session.campaign, self.party, target, ship=self.chosen_ship
        )
        self._propose(find, target)

    def on_party_map(self, at: Hex) -> MapHex:
        return MapHex(self.session.party_map.id, at)

    def propose_route(self, route: Route) -> None:
        campaign, party = self.session.campaign, self.party
        find = partial(party_plan.moves_along, campaign, party, route)
        self._propose(find, None, partial(self._reveal_ways_of, route))

    def _reveal_ways_of(self, route: Route) -> None:
        """A hidden way helps only a party that knows of it, so the route's are revealed first."""
        campaign, party = self.session.campaign, self.party
        if ways := party_plan.ways_to_reveal(campaign, party, route, self.proposal.moves):
            self.change_rules("Reveal the route’s ways", gm_overrides.reveal_ways(campaign, party, ways))
            self.session.show_message(f"Revealed {titles_text(ways)} to the party. Undo takes that back.")

    def _propose(
        self,
        find: Callable[[Checkpoint], tuple[Move, ...]],
        target: MapHex | None,
        then: Callable[[], None] | None = None,
    ) -> None:
        self._clear_pending()
        if not self.proposal.search(find, target, then):
            self.refusal = "Finding the way…"

    def travel_route(self, route: Route) -> None:
        """Switches to Play mode and proposes the route. An unplaced party is put at its start."""
        if not self.party_is_placed:
            self.session.view_map(route.map_of(route.waypoints[0]))
            place_party(self.session, route.waypoints[0].at)
        self.activation_requested.emit()
        self.attempt(partial(self.propose_route, route))

    def click_hex(self, at: Hex) -> None:
        """The first click on a hex of the map in view shows the move, and the second makes it."""
        target = MapHex(self.session.hex_map.id, at)
        if target == self.proposal.target and self.proposal.moves:
            self.go("end" if self.proposal.is_far else "step")
        else:
            self.propose_hex(target)

    def amend_next_moves(self, *changed: Move) -> None:
        """Changes the next moves: the GM's choices for them, or where they really lead."""
        moves, party = (*changed, *self.upcoming_moves()[len(changed) :]), self.party
        if party.order and not self.proposal.moves:
            self._run(replace(party, plan=moves), replace(party.order, answers=()))
        else:
            self.proposal.set_moves(moves)

    def cancel(self) -> None:
        """Drops the proposal or prompt, or else calls off the awaited rolls. A planned journey is kept."""
        party, self._ship_choice = self.party, None
        if self.proposal.moves or self.prompt_request or not party.order:
            self._clear_pending()
        else:
            self._refuse_to_drop_rolls()
            plan = party.plan if party.plan and party.plan[0].to else party.plan[1:]
            self._store_party("Call off the rolls", replace(party, plan=plan, order=None))

    def abandon_plan(self) -> None:
        """Drops the proposal if there is one, and otherwise the party's plan."""
        if self.proposal.moves or not self.party.plan:
            self._clear_pending()
        else:
            self._refuse_to_drop_rolls()
            self._store_party("Give up the journey", replace(self.party, plan=(), order=None))

    def _refuse_to_drop_rolls(self) -> None:
        if self.has_typed_rolls:
            self._clear_pending()  # so that the card asks for the roll again
            raise Refused(
                "The rolls already typed are kept. Make this one too, or Undo to take the move back."
            )

    def _store_party(self, name: str, party: Party) -> None:
        self.session.edit(name, self.session.campaign.with_party(party))

    # Orders

    def go(self, until: Until) -> None:
        moves, party = self.upcoming_moves(), self.party
        if not moves:
            raise Refused("Click a hex or choose a route first.")
        if until == "day" and party_plan.must_rest_first(self.session.campaign, party, moves[0]):
            moves = (CAMP, *moves)
        self._give_order(moves, TravelOrder(until=until))

    def do_here(self, *moves: Move) -> None:
        """Makes `moves` in the party's hex, before the rest of the plan."""
        plan = self.party.plan
        for move in moves:  # what is planned next anyway is not done twice
            plan = plan[1:] if plan[:1] == (move,) else plan
        self._give_order((*moves, *plan), TravelOrder(until="step"))

    def take_passage(self, passage: Passage) -> None:
        """Takes a passage in the party's hex, or proposes it if it takes a night or leaves a transport."""
        campaign, party = self.session.campaign, self.party
        moves = party_plan.moves_through(campaign, party, passage)
        is_planned = party.plan[: len(moves)] == moves
        if not self._passes_today_with_everything(passage, moves):
            self._clear_pending()
            if not is_planned:
                self._propose(lambda _: moves, passage.end)
        elif is_planned and len(moves) == 1:
            self.do_here(*moves)
        else:
            self._give_order(moves, TravelOrder(until="end"))

    def _passes_today_with_everything(self, passage: Passage, moves: tuple[Move, ...]) -> bool:
        planner = party_plan.party_planner(self.session.campaign, self.party)
        riding = planner.best_case.using
        return (
            build_itinerary(planner, moves).days == 1
            and rides_through(self.session.campaign, passage, riding) == riding
            and not any(stops_at(passage, each) for each in planner.best_case.transports_with_party())
        )

    def camp_first(self) -> None:
        self._give_order((CAMP, *self.upcoming_moves()), TravelOrder(until="step"))

    def answer_rolls(
        self, answers: Sequence[RollAnswer], rollers: Sequence[tuple[str, str, Roller]], roll_the_rest: bool
    ) -> None:
        """Continues the move with the GM's answers. `rollers` are (member, kind of roll, roller)."""
        party = self.party
        if not party.order:  # a member's HP was typed down to 0 just before
            raise Refused("The party has changed, so those rolls are off.")
        order = replace(party.order, answers=(*party.order.answers, *answers), auto=roll_the_rest)
        self._run(with_rollers(party, rollers), order)

    def _give_order(self, plan: tuple[Move, ...], order: TravelOrder, redoing: bool = False) -> None:
        if not redoing:
            self._refuse_to_drop_rolls()
        self._undo_step, self._redoing = _UndoStep(plan), redoing
        self._run(replace(self.party, plan=plan), order)

    def _run_waiting(self) -> None:
        if waiting := self._waiting:
            self._waiting = None
            self.attempt(waiting)

    def _run(self, party: Party, order: TravelOrder) -> None:
        if not self._movers.has_found_all():
            self._waiting, self.refusal = partial(self._run, party, order), "Finding the movers’ ways first…"
            return
        session, stop_reason = self.session, ""
        was_at, hex_map, was_in_view = party.at, session.party_map, session.party_here is not None
        roll_policy = RollPolicy(gm=True, ask_all=self.ask_all or self._redoing)
        campaign, party = self.game_sessions.ready_to_travel(party)
        for step in run_plan(campaign, party, order, roll_policy):
            self.session.edit(step.undo_name, step.campaign, self._undo_step)
            stop_reason = step.stop_reason
            self._last_move, self._undo_step.campaign_after = self._undo_step, self.session.campaign
            if step.ends_undo_step:
                self._undo_step = _UndoStep(self.party.plan)
        if was_in_view:  # the view follows the party through a link, unless the GM was looking elsewhere
            session.view_map(self.party.map)
        self._finish_action(stop_reason, self.party.at != was_at or session.party_map is not hex_map)
        if checks := tuple(line.asks for line in self.party.journal[len(party.journal) :] if line.asks):
            self.prompt_request = HandChecks(checks)

    def _finish_action(self, notice: str, arrived: bool = False) -> None:
        self._clear_pending()
        self.notice, self.round_number = notice, self.round_number + 1
        self.action_finished.emit(arrived)

    def redo_with_gm_rolls(self) -> None:
        """Takes the last move back and makes it again, asking for every roll."""
        if self._last_move is None or self._last_move.campaign_after is not self.session.campaign:
            raise Refused("The last change was not a move of the party.")
        self.session.document.undo()
        self._give_order(self._last_move.plan, TravelOrder(until="step"), redoing=True)

    # Changes that are not moves

    def apply_result(self, name: str, campaign: Campaign, notice: str = "") -> None:
        """Stores the result of a prompt as an undo step called `name`, and closes the prompt."""
        if campaign is not self.session.campaign:
            self.session.edit(name, campaign)
        self._finish_action(notice)

    def edit_party(
        self, name: str, change: Callable[[Campaign, Party], Campaign], merge: object = None
    ) -> None:
        """Applies `change` as an undo step. Consecutive edits of one party with the same `merge` are one."""
        merge_key = (self.party.key, merge) if merge else None
        self.session.edit(name, change(self.session.campaign, self.party), merge_key)

    def edit_text(self, name: str, campaign: Campaign, merge: Hashable | None = None) -> None:
        """Stores a change to the key or the journal, which ends no prompt and leaves the notice up."""
        self._last_campaign = campaign
        self.session.edit(name, campaign, merge)

    def change_rules(self, name: str, campaign: Campaign) -> None:
        """Stores a setting that leaves the proposed moves possible, and keeps them on the card."""
        moves, target = self.proposal.moves, self.proposal.target
        self.session.edit(name, campaign)
        self.proposal.set_moves(moves)
        self.proposal.target = target

    def set_transport(self, transport: Transport | None) -> None:
        """Mounts or dismounts. Boarding a ship in the next hex is a step, so that is only proposed."""
        party, target, old_ship = self.party, self.proposal.target, self.chosen_ship
        self._ship_choice = None
        if old_ship and old_ship.at and target == self.on_party_map(old_ship.at):
            target = None
            self._clear_pending()
        if transport and transport.at and party_plan.moves_to_board(self.session.campaign, party, transport):
            self._ship_choice = party.key, party.at, transport
            target = target or self.on_party_map(transport.at)
        elif (transport.name if transport else None) != party.using:
            name = f"Mount {transport.name}" if transport else "Dismount"
            self.edit_party(name, partial(gm_overrides.mount, transport=transport))
        if target:
            self.propose_hex(target)
