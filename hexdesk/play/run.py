"""Carries out a party's plan, a round at a time, until something needs the GM."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import JournalLine, Move, Party, RollAnswer, TravelOrder
from hexdesk.planning.following import believed_after_step, moves_after
from hexdesk.play import meetings, upkeep
from hexdesk.play.changing_map import round_beyond
from hexdesk.play.mover_sightings import note_sightings
from hexdesk.play.party_plan import planning_origin, with_valid_plan
from hexdesk.play.round import Round, title_of
from hexdesk.rules.core.checks import Check
from hexdesk.rules.core.live_dice import RollPolicy, RollsNeeded
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.rules.core.passage_task import PassingStep
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.wording import join_words

_CAMP = Move(do="camp")


class PlayStep(NamedTuple):
    """The campaign after one step of play: a hex entered, a camp or a stop."""

    campaign: Campaign
    undo_name: str  # for the undo menu
    ends_undo_step: bool = True  # whether the next play step starts another undo step
    stop_reason: str = ""  # why travel has stopped short, or what the GM should know
    is_hopeless: bool = False  # it has stopped because the party cannot get on


def run_plan(
    campaign: Campaign, party: Party, order: TravelOrder, roll_policy: RollPolicy
) -> Iterator[PlayStep]:
    """Yields each step of play. Raises Refused, having changed nothing, if the first round is not allowed."""
    return _Run(campaign, party, order, roll_policy).play_steps()


def pending_rolls(campaign: Campaign, party: Party) -> list[Check]:
    """The checks that the party's order is waiting for."""
    return _replay_round(campaign, party)[0]


def roll_that_led_to(campaign: Campaign, party: Party, check: Check) -> str:
    """The last roll that this check's member has made in the waiting round, as the journal will tell it."""
    lines = reversed(_replay_round(campaign, party)[1])
    texts = (line.text or line.gm for line in lines if line.kind == "roll")
    return next((text for text in texts if text.startswith(f"{check.who}: ")), "")


def _replay_round(campaign: Campaign, party: Party) -> tuple[list[Check], list[JournalLine]]:
    """The checks at which the waiting round stops, and its journal lines up to there."""
    if not party.order or not party.plan:
        return [], []
    play_round = _round_for(
        campaign, party, party.plan[0], RollPolicy(gm=True, ask_all=True), party.order.answers, False
    )
    state = play_round.state
    try:
        state.task(resolve_move(state, party.plan[0])).advance(True)
    except RollsNeeded as needed:
        return needed.checks, play_round.dice.journal_lines
    except Refused:
        pass
    return [], []


def _round_for(
    campaign: Campaign,
    party: Party,
    move: Move,
    policy: RollPolicy,
    answers: Sequence[RollAnswer],
    auto: bool,
) -> Round:
    """A round of this move. A rulebook's rules for the night need to know what the meal will lack."""
    play_round = Round(campaign, party, policy, answers, auto)
    if move.do == "camp":
        play_round.state.short = dict(upkeep.lacking_tonight(campaign, party))
    return play_round


def _joined(*reasons: str) -> str:
    return " ".join(filter(None, reasons))


def members_down_text(state: TravelState) -> str:
    """A message that names the members who are down; empty if nobody is."""
    if not (names := state.names_where(state.members_down())):
        return ""
    return f"{join_words(list(names))} {'is' if len(names) == 1 else 'are'} down: heal, carry or camp."


class _Run:
    """One run through a party's plan. It holds the latest campaign and party between rounds."""

    def __init__(self, campaign: Campaign, party: Party, order: TravelOrder, roll_policy: RollPolicy) -> None:
        self._campaign, self._party = campaign, replace(party, order=None)
        self._order, self._roll_policy = order, roll_policy
        self._undo_name = "Travel"
        self._move_started = True  # the GM has seen what the present move holds
        self._is_first_round = True
        self._rounds = 0
        self._stop_at_centre = ""  # a reason to stop, once the party has reached the hex's centre

    def play_steps(self) -> Iterator[PlayStep]:
        while self._party.plan:
            try:
                play_step = self._play_round()
            except RollsNeeded as needed:
                waiting = replace(self._party, order=replace(self._order, answers=needed.answered))
                yield PlayStep(self._campaign.with_party(waiting), self._undo_name, ends_undo_step=False)
                return
            except Refused as error:
                if self._is_first_round:
                    raise
                play_step = self._play_step(str(error))
            self._is_first_round = False
            if play_step:
                yield play_step
                if play_step.stop_reason or (self._order.until == "step" and play_step.ends_undo_step):
                    return

    def _play_step(self, stop: str = "", closes: bool = True) -> PlayStep:
        return PlayStep(self._campaign.with_party(self._party), self._undo_name, closes or bool(stop), stop)

    def _play_round(self) -> PlayStep | None:
        """Plays one round of the first move. Returns None if the move just goes on to its next round."""
        self._party = with_valid_plan(self._campaign, self._party)
        if not self._party.plan:
            return self._play_step()
        order, move = self._order, self._party.plan[0]
        if move.do == "camp":
            if not self._move_started and order.until == "day":
                return self._play_step("The plan is to camp here.")
            if encounter := self._wait_for_night():
                self._undo_name = "Camp"
                return self._play_step(encounter)
        play_round = _round_for(
            self._campaign, self._party, move, self._roll_policy, order.answers, order.auto
        )
        state = play_round.state
        if move.do != "camp" and (down := members_down_text(state)):
            return self._play_step(down)
        step = resolve_move(state, move)
        task = state.task(step)
        if not self._move_started and (pause := self._pause_before(move, task)):
            return self._play_step(pause)
        self._move_started = True
        if task.pending() and task.must_rest():
            return self._rest(state)
        move_name = _undo_name(move, task, play_round.hex_map.hex_number(step.target))
        if move.do != "arrive" or self._is_first_round:
            self._undo_name = move_name
        before = self._party
        if move.do != "camp" and (meeting := self._wait_for_movers(move, move_name)):
            self._undo_name = "Meeting"
            return self._play_step(meeting)
        if (
            self._party is not before
        ):  # a meeting that does not stop travel, and that this round knows nothing of
            return None
        if isinstance(step, PassingStep):
            play_round.came_by = step.passage.link
        task.advance(True)
        self._order = replace(order, answers=())
        if not task.pending():
            return self._finish_move(play_round, move, step, task)
        task.save()
        idle_days = 0 if task.always_gets_on else self._party.idle_days
        asked = _joined(self._close(play_round, idle_days=idle_days), self._meet_movers(before))
        self._rounds += 1
        hopeless = "The party is getting nowhere." if self._rounds >= state.most_rounds else ""
        stop = _joined(state.interruption, asked) or members_down_text(state) or hopeless
        return self._play_step(stop)._replace(is_hopeless=bool(hopeless)) if stop else None

    def _pause_before(self, move: Move, task: Task) -> str:
        """Why the GM should be asked before this move; empty if there is no need."""
        if not self._roll_policy.gm:
            return ""
        if move.intended:
            return "The party is lost: say where its next step really leads."
        return "Stopped before a hazard." if task.hazard() else ""

    def _rest(self, state: TravelState) -> PlayStep:
        """Camps in the middle of a move if the order allows it, and stops otherwise."""
        if self._order.until != "end":
            return self._play_step("That is all for today: the party has to camp.")
        limit = state.most_idle_days
        if self._party.idle_days >= limit:
            self._party = replace(self._party, idle_days=0)
            return self._play_step(f"The party has gone {limit} days without a step.")._replace(
                is_hopeless=True
            )
        if encounter := self._wait_for_night():
            return self._play_step(encounter)
        before = self._party
        while True:
            play_round = _round_for(
                self._campaign, self._party, _CAMP, self._roll_policy, (), self._order.auto
            )
            state = play_round.state
            task = state.task(resolve_move(state, _CAMP))
            try:
                task.advance(True)
            except RollsNeeded:  # the answers will be for the plan's first move
                self._party = replace(self._party, plan=(_CAMP, *self._party.plan))
                raise
            if not task.pending():
                asked = self._close(play_round, idle_days=self._party.idle_days + 1)
                return self._play_step(
                    _joined(state.interruption, asked, self._begin_day(state), self._meet_movers(before)),
                    closes=False,
                )
            if stop := _joined(state.interruption, self._close(play_round)):
                return self._play_step(stop)

    def _wait_for_night(self) -> str:
        """What comes before a camp's rest. Returns why travel must stop."""
        return self._wait_for_movers(None) or self._run_upkeep(upkeep.before_camp)

    def _wait_for_movers(self, move: Move | None, move_name: str = "") -> str:
        before = self._party
        meeting = self._run_upkeep(partial(meetings.before_round, move=move, move_name=move_name))
        return meeting if self._party is before else _joined(meeting, self._sight_movers(before))

    def _meet_movers(self, before: Party) -> str:
        meeting = self._run_upkeep(partial(meetings.after_round, before=before))
        return _joined(meeting, self._sight_movers(before))

    def _sight_movers(self, before: Party) -> str:
        sighting = self._run_upkeep(partial(note_sightings, before=before))
        return sighting if self._roll_policy.gm else ""

    def _begin_day(self, night: TravelState) -> str:
        """The upkeep after a camp, and the dawn's rules. Those that need real dice wait for the next move."""
        stop = self._run_upkeep(upkeep.after_camp)
        if night.has_dawn_rules:
            play_round = Round(self._campaign, self._party, self._roll_policy)
            with suppress(RollsNeeded):
                play_round.state.begin_day(True)
                stop = _joined(stop, play_round.state.interruption, self._close(play_round))
        return stop

    def _close(self, play_round: Round, **changes: object) -> str:
        """Ends a round, and does what its rules asked of the upkeep. Returns why that must stop travel."""
        self._campaign, self._party = play_round.close(**changes)
        requests = play_round.state.requests
        if not (requests.draws or requests.weather):
            return ""
        return self._run_upkeep(partial(upkeep.meet_requests, requests=requests, day=play_round.dice.day))

    def _run_upkeep(self, part: Callable[[Campaign, Party], tuple[Campaign, Party, str]]) -> str:
        """Runs one part of the upkeep. Returns why travel must stop, or an empty string."""
        self._campaign, self._party, event = part(self._campaign, self._party)
        return event

    def _finish_move(self, play_round: Round, move: Move, step: Step, task: Task) -> PlayStep:
        """Completes a move whose task is done, and takes it off the plan."""
        state, before = play_round.state, self._party
        believed = state.believed_at
        task.finish()
        if believed and state.believed_at and move.do == "step":
            state.believed_at = believed_after_step(believed, move, step, task, state)
        swept = bool(task.swept_to())
        plan = moves_after(self._party.plan, step, state.at)
        event = self._close(play_round, plan=plan, idle_days=0)
        if isinstance(step, PassingStep):
            play_round = round_beyond(self._campaign, self._party, step.passage)
            self._campaign, self._party = play_round.close()
        if move.do == "camp":
            event = _joined(event, self._begin_day(state))
        elif move.do == "step":
            event = _joined(event, self._run_upkeep(upkeep.after_step))
        if swept and plan:
            self._party = with_valid_plan(self._campaign, self._party, astray=True)
        self._order, self._move_started, self._rounds = replace(self._order, auto=False), False, 0
        if self._roll_policy.gm:
            self._stop_at_centre = self._stop_at_centre or self._reason_to_stop(play_round, move, swept)
        down = "" if move.do == "camp" else members_down_text(state)
        stop = _joined(state.interruption, down, event, self._meet_movers(before))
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
        if party.plan[0].to in (None, planning_origin(self._campaign, party)):
            state = Round(self._campaign, party).state
            if not state.task(resolve_move(state, party.plan[0])).pending():
                self._party = replace(party, plan=party.plan[1:])

    def _reason_to_stop(self, play_round: Round, move: Move, swept: bool) -> str:
        """What the GM should be told about where the move ended; empty if nothing."""
        rules, hex_map, at = self._campaign.rules, play_round.hex_map, play_round.state.at
        if swept:
            return f"The river has carried the party to {hex_map.hex_number(at)}."
        if move.do in ("step", "link") and hex_map.is_keyed(at) and rules.stop_at_keyed:
            names = ", ".join(map(title_of, hex_map.sites_at(at)))
            keyed = f"{hex_map.hex_number(at)} is keyed"
            return f"{keyed}: {names}." if names else f"{keyed}."
        if play_round.sighted and rules.stop_at_sighted:
            return f"In sight: {', '.join(map(title_of, play_round.sighted))}."
        return ""


def _undo_name(move: Move, task: Task, hex_number: str) -> str:
    if move.do == "step":
        return f"Step to {hex_number}"
    if move.do == "camp":
        return "Camp"
    if move.do == "link":
        return task.why
    return task.why.partition(":")[0] or "Travel"
