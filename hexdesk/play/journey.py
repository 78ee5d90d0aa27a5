"""Travels until the party arrives, as a GM would who took each of the app's suggestions.

The odds forecast exactly this.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.journal import with_lines
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import JournalLine, Move, Party, TravelOrder
from hexdesk.model.passages import map_hex
from hexdesk.planning import following
from hexdesk.play.party_plan import true_position
from hexdesk.play.round import Round
from hexdesk.play.run import run_plan
from hexdesk.rules.core.live_dice import RollPolicy
from hexdesk.rules.core.travel_state import TravelState


def play_journey(
    campaign: Campaign, party: Party, moves: Sequence[Move], roll_policy: RollPolicy
) -> Campaign:
    """The campaign once the party has arrived, with no plan left, or has given up and kept its plan."""
    return _Journey(campaign, party, tuple(moves), roll_policy).play()


class _Journey:
    """Runs the plan one play step at a time, and between steps does what the GM is asked to."""

    def __init__(
        self, campaign: Campaign, party: Party, moves: tuple[Move, ...], roll_policy: RollPolicy
    ) -> None:
        self._campaign, self._party = campaign, replace(party, plan=moves, idle_days=0)
        self._roll_policy = roll_policy
        self._goal = following.places_along(campaign, self._place, moves)[-1]
        if arrival := next((move.to for move in moves[-1:] if move.do == "arrive"), None):
            self._goal = self._goal._replace(at=arrival)
        self._steps_left = following.most_steps(moves)
        self._tried: set[str] = set()  # the ways back
        self._first_try = self._place, 0  # where, and on which day

    @property
    def _place(self) -> MapHex:
        return map_hex(self._campaign, self._party.map, true_position(self._party))

    def play(self) -> Campaign:
        while self._party.plan or self._place != self._goal:
            if not self._party.plan:  # it ended where the party only believed its goal to be
                self._party = replace(self._party, plan=(Move(do="arrive", to=self._goal.at),))
            try:
                self._go_on()
            except Refused as reason:
                line = JournalLine(
                    day=self._party.day, gm=f"The journey is given up. {reason}", kind="upkeep"
                )
                self._party = with_lines(self._campaign, self._party, [line])
                break
        return self._campaign.with_party(self._party)

    def _go_on(self) -> None:
        party = self._party
        state = Round(self._campaign, party).state
        waits = False
        if party.lost and state.strays_when_lost:
            believed = party.lost.believed
            waits = following.waits_to_be_found(believed, state.at, party.plan)
            if not waits:  # at the table, travel goes past a waypoint before a way back can be tried
                self._party = replace(party, plan=following.past_believed_waypoints(believed, party.plan))
        if state.anyone_down():
            self._camp(state)
        elif party.lost and (way := self._untried_way(state)):
            with suppress(Refused):  # the rules may allow it less often
                self._interpose(way)
        elif waits:
            self._camp(state)
        else:
            try:
                self._follow_plan(state.strays_when_lost)
            except following.HemmedIn:
                self._camp(state)

    def _untried_way(self, state: TravelState) -> Move | None:
        place, day = self._first_try
        if day != self._party.day or not following.is_same_ground(state, place, self._place):
            self._tried, self._first_try = set(), (self._place, self._party.day)
        for way in state.ways_back():
            if way.do not in self._tried:
                self._tried.add(way.do)
                return way
        return None

    def _camp(self, state: TravelState) -> None:
        if self._party.idle_days >= state.most_idle_days:
            raise Refused(f"The party has gone {state.most_idle_days} days without a step.")
        self._interpose(Move(do="camp"))

    def _interpose(self, move: Move) -> None:
        """Makes a move that is no part of the plan, going on past whatever interrupts it."""
        before = self._party
        self._play_step(replace(before, plan=(move,)))
        while self._party.plan and self._party.day == before.day:
            self._play_step(self._party)
        idle_days = before.idle_days + self._party.day - before.day
        self._party = replace(self._party, plan=before.plan, idle_days=idle_days)

    def _follow_plan(self, strays_when_lost: bool) -> None:
        before, place = self._party, self._place
        self._play_step(before)
        plan = self._party.plan
        last_done = before.plan[-len(plan) - 1 :][0]
        if (
            strays_when_lost
            and self._party.lost
            and plan
            and plan[0].do == "link"
            and last_done.do == "arrive"
        ):
            self._party = replace(self._party, plan=(last_done, *plan))  # it may not be at the link at all
        if self._place != place:
            self._steps_left -= 1
        if self._steps_left <= 0 and (plan or self._place != self._goal):
            raise Refused("The party keeps going astray.")

    def _play_step(self, party: Party) -> None:
        step = next(run_plan(self._campaign, party, TravelOrder(), self._roll_policy))
        self._campaign, self._party = step.campaign, step.campaign.party_by_key(party.key)
        if step.is_hopeless:
            raise Refused(step.stop_reason)
