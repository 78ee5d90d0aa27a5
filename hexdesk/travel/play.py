"""Carries out a party's plan, a round at a time, until something needs the GM."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Order, Party
from hexdesk.rules.checks import Check
from hexdesk.rules.listing import listed
from hexdesk.rules.march import March
from hexdesk.rules.passage import Step
from hexdesk.rules.task import MOST_ROUNDS, Task
from hexdesk.travel import upkeep
from hexdesk.travel.course import bearing_from, on_course
from hexdesk.travel.live_table import Hands, RollsNeeded
from hexdesk.travel.round import Round, title_of

_UPKEEP_AFTER = {"camp": upkeep.after_camp, "step": upkeep.after_step}


class Beat(NamedTuple):
    """The campaign after one step of play: a hex entered, a camp or a stop."""

    campaign: Campaign
    name: str  # for the undo menu
    closes: bool = True  # whether the next play step starts another undo step
    stop: str = ""  # why travel has stopped short, or what the GM should know


def carry_out(campaign: Campaign, party: Party, order: Order, hands: Hands) -> Iterator[Beat]:
    """Yields each step of play. Raises Refused, having changed nothing, if the first round is not allowed."""
    return _Run(campaign, party, order, hands).play_steps()


def pending_rolls(campaign: Campaign, party: Party) -> list[Check]:
    """The checks that the party's order is waiting for."""
    if not party.order or not party.plan:
        return []
    march = Round(campaign, party, Hands(gm=True, ask_all=True), party.order.answers).march
    try:
        march.task(march.step(party.plan[0])).advance(True)
    except RollsNeeded as needed:
        return needed.checks
    except Refused:
        pass
    return []


def who_is_down(march: March) -> str:
    """A message that names the members who are down; empty if nobody is."""
    if not (names := march.names(march.fallen())):
        return ""
    return f"{listed(list(names))} {'is' if len(names) == 1 else 'are'} down: heal, carry or camp."


class _Run:
    """One run through a party's plan. It holds the latest campaign and party between rounds."""

    def __init__(self, campaign: Campaign, party: Party, order: Order, hands: Hands) -> None:
        self._campaign, self._party = campaign, replace(party, order=None)
        self._order, self._hands = order, hands
        self._undo_name = "Travel"
        self._move_started = True  # the GM has seen what the present move holds
        self._is_first_round = True
        self._rounds = 0
        self._stop_at_centre = ""  # a reason to stop, once the party has reached the hex's centre

    def play_steps(self) -> Iterator[Beat]:
        while self._party.plan:
            try:
                play_step = self._play_round()
            except RollsNeeded as needed:
                waiting = replace(self._party, order=replace(self._order, answers=needed.answered))
                yield Beat(self._campaign.with_party(waiting), self._undo_name, closes=False)
                return
            except Refused as error:
                if self._is_first_round:
                    raise
                play_step = self._play_step(str(error))
            self._is_first_round = False
            if play_step:
                yield play_step
                if play_step.stop or (self._order.until == "step" and play_step.closes):
                    return

    def _play_step(self, stop: str = "", closes: bool = True) -> Beat:
        return Beat(self._campaign.with_party(self._party), self._undo_name, closes or bool(stop), stop)

    def _play_round(self) -> Beat | None:
        """Plays one round of the first move. Returns None if the move just goes on to its next round."""
        self._party = on_course(self._campaign, self._party)
        if not self._party.plan:
            return self._play_step()
        order, move = self._order, self._party.plan[0]
        if move.do == "camp":
            if not self._move_started and order.until == "day":
                return self._play_step("The plan is to camp here.")
            if encounter := self._run_upkeep(upkeep.before_camp):
                self._undo_name = "Camp"
                return self._play_step(encounter)
        play_round = Round(self._campaign, self._party, self._hands, order.answers, order.auto)
        march = play_round.march
        if move.do != "camp" and (down := who_is_down(march)):
            return self._play_step(down)
        step = march.step(move)
        task = march.task(step)
        if not self._move_started and (pause := self._pause_before(move, task)):
            return self._play_step(pause)
        self._move_started = True
        if task.pending() and task.must_rest():
            return self._rest(march)
        if move.do != "arrive" or self._is_first_round:
            self._undo_name = _undo_name(move, task, play_round.world.number(step.target))
        task.advance(True)
        self._order = replace(order, answers=())
        if not task.pending():
            return self._finish_move(play_round, move, step, task)
        task.save()
        self._campaign, self._party = play_round.close()
        self._rounds += 1
        hopeless = "The party is getting nowhere." if self._rounds >= MOST_ROUNDS else ""
        stop = march.interruption or who_is_down(march) or hopeless
        return self._play_step(stop) if stop else None

    def _pause_before(self, move: Move, task: Task) -> str:
        """Why the GM should be asked before this move; empty if there is no need."""
        if not self._hands.gm:
            return ""
        if move.intended:
            return "The party is lost: say where its next step really leads."
        return "Stopped before a hazard." if task.hazard() else ""

    def _rest(self, march: March) -> Beat:
        """Camps in the middle of a move if the order allows it, and stops otherwise."""
        if self._order.until != "end":
            return self._play_step("That is all for today: the party has to camp.")
        limit = self._campaign.rules.idle_days
        if self._party.idle_days >= limit:
            self._party = replace(self._party, idle_days=0)
            return self._play_step(f"The party has gone {limit} days without a step.")
        if encounter := self._run_upkeep(upkeep.before_camp):
            return self._play_step(encounter)
        play_round = Round(self._campaign, self._party, self._hands)
        play_round.march.camp(True)
        self._campaign, self._party = play_round.close(idle_days=self._party.idle_days + 1)
        return self._play_step(self._run_upkeep(upkeep.after_camp), closes=False)

    def _run_upkeep(self, part: Callable[[Campaign, Party], tuple[Campaign, Party, str]]) -> str:
        """Runs one part of the upkeep. Returns why travel must stop, or an empty string."""
        self._campaign, self._party, event = part(self._campaign, self._party)
        return event

    def _finish_move(self, play_round: Round, move: Move, step: Step, task: Task) -> Beat:
        """Completes a move whose task is done, and takes it off the plan."""
        march, plan = play_round.march, self._party.plan[1:]
        believed = march.believed
        task.finish()
        if believed and march.believed and move.do == "step":
            march.believed = _believed_after_step(believed, move, step, task, march)
        swept = bool(task.swept_to())
        if move.do == "step" and march.at != step.target and not move.intended and any(m.to for m in plan):
            plan = (move, *plan)  # the hex that it missed is still part of the way
        self._campaign, self._party = play_round.close(plan=plan, idle_days=0)
        event = self._run_upkeep(_UPKEEP_AFTER[move.do]) if move.do in _UPKEEP_AFTER else ""
        if swept and plan:
            self._party = on_course(self._campaign, self._party, astray=True)
        self._order, self._move_started, self._rounds = replace(self._order, auto=False), False, 0
        if self._hands.gm:
            self._stop_at_centre = self._stop_at_centre or self._reason_to_stop(play_round, move, swept)
        down = "" if move.do == "camp" else who_is_down(march)
        stop = " ".join(filter(None, (march.interruption, down, event)))
        following = plan[0].do if plan else ""
        if not stop and not swept and (move.do, following) in (("step", "arrive"), ("camp", "camp")):
            return self._play_step(closes=False)
        self._drop_finished_arrival()
        return self._play_step(f"{stop} {self._stop_at_centre}".strip())

    def _drop_finished_arrival(self) -> None:
        """Where entering a hex is all there is to reaching its centre, no empty move is left in the plan."""
        party = self._party
        if not party.plan or party.plan[0].do != "arrive":
            return
        if party.plan[0].to in (None, bearing_from(self._campaign, party)):
            march = Round(self._campaign, party).march
            if not march.task(march.step(party.plan[0])).pending():
                self._party = replace(party, plan=party.plan[1:])

    def _reason_to_stop(self, play_round: Round, move: Move, swept: bool) -> str:
        """What the GM should be told about where the move ended; empty if nothing."""
        rules, world, at = self._campaign.rules, play_round.world, play_round.march.at
        if swept:
            return f"The river has carried the party to {world.number(at)}."
        if move.do == "step" and world.is_keyed(at) and rules.stop_at_keyed:
            names = ", ".join(map(title_of, world.sites_at(at)))
            keyed = f"{world.number(at)} is keyed"
            return f"{keyed}: {names}." if names else f"{keyed}."
        if play_round.sighted and rules.stop_at_sighted:
            return f"In sight: {', '.join(map(title_of, play_round.sighted))}."
        return ""


def _undo_name(move: Move, task: Task, hex_number: str) -> str:
    if move.do == "step":
        return f"Step to {hex_number}"
    if move.do == "camp":
        return "Camp"
    return task.why.partition(":")[0] or "Travel"


def _believed_after_step(believed: Hex, move: Move, step: Step, task: Task, march: March) -> Hex:
    """Where a lost party thinks that it is after a step, having thought that it was at `believed`."""
    if move.intended:
        return move.intended
    # Straying again, or stepping back over the side where it stands, does not seem like progress to it.
    if march.at != step.target or not task.why:
        return believed
    layout = march.land.layout
    onward = layout.neighbour(believed, layout.direction(step.origin, step.target))
    return onward if onward in march.land.frame else believed
