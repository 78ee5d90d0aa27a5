"""The graph of the situations that trials get into, on the route and off it. It grows as they reach them.

What a party does next depends only on its situation, so that is worked out once, with plain numbers.
"""

from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move
from hexdesk.model.passages import map_hex
from hexdesk.planning import following
from hexdesk.planning.changing_map import party_so_far, state_beyond
from hexdesk.planning.following import Moves
from hexdesk.planning.journey import rejoin_route
from hexdesk.routing.planner import Planner
from hexdesk.rules.core.changing_transport import change_transport
from hexdesk.rules.core.dice_sources import BestCaseDice
from hexdesk.rules.core.move_lookup import open_neighbours, resolve_move
from hexdesk.rules.core.passage_task import PassingStep
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.straying import stray_turn
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import Number

Position = dict[str, Any]  # the values that a state's `per_place` names
ENDED = 0  # the kind of a situation in which the journey is over
_MOVES_COMPARED = 8  # plans of the same length differ only in a detour at their start


class Outcome(NamedTuple):
    """How a move ends for a trial."""

    finished: bool  # otherwise it was broken off, because the party got lost or found its way
    lost: bool
    swept_to: Hex | None = None
    astray: int | None = None  # a random number that picks the neighbour where it ends up


@dataclass(eq=False, slots=True)
class Situation:
    """Where a party is, where it believes that it is, and what it has still to do."""

    index: int
    state: TravelState  # of a single party on its map, which `position` can be put into
    position: Position
    place: MapHex
    believed: Hex | None  # None unless it is lost
    moves: Moves
    is_under_way: bool  # it has left its hex's centre
    arrived: bool = False
    step: Step | None = None  # the first move, looked up; None if it has to wait, or cannot go on
    kind: int = ENDED  # situations of one kind can be run as one task
    numbers: int = 0  # the index in `Situations.numbers` of what its step differs in from others of its kind
    strays: bool = False  # its step is still to be chosen, by the day
    neighbours: list[Hex] | None = None  # that it could go astray into, once that has happened
    next: dict[object, "Situation"] = field(default_factory=dict)  # by `Outcome`, or else by `stray_turn`

    def put_into(self, state: TravelState) -> None:
        vars(state).update(self.position)
        state.left_transports = dict(state.left_transports)


def position_of(state: TravelState) -> Position:
    return {name: getattr(state, name) for name in state.per_place}


class Situations:
    """All the situations of one journey that have been reached so far."""

    def __init__(self, planner: Planner, moves: Sequence[Move], start: Hex | MapHex | None) -> None:
        if isinstance(start, MapHex):
            planner, start = planner.on_map(start.map), start.at
        is_there = start is None or (planner.has_party and start == planner.party.at)
        self.new_state = partial(planner.new_state, BestCaseDice(), None if is_there else start)
        state = self.new_state()
        self.planner, self.most_steps = planner, following.most_steps(moves)
        self.route = following.places_along(planner.campaign, MapHex(planner.hex_map.id, state.at), moves)
        # A bare step, such as the one that Play shows a hazard for, ends wherever it lands.
        self._goal = self.route[-1] if moves and moves[-1].do != "step" else None
        self.explores = any(move.do == "explore" for move in moves)
        self.all: list[Situation] = []
        self._by_key: dict[Hashable, Situation] = {}
        self._kinds: dict[Hashable, int] = {None: ENDED}
        self.numbers: dict[tuple[Number, ...], int] = {(): 0}  # each distinct `step_numbers`, with its index
        self._steps: dict[Hashable, int] = {}  # that index, for the steps already seen
        self.waiting_kinds: set[int] = set()
        self._states = {_state_key(state): state}
        self._detours: dict[Hashable, tuple[list[Move], int]] = {}
        believed = planner.believed_at if is_there else None
        self.first = self._new(state, believed, tuple(moves))
        self._choose_move(self.first)

    def on_day(self, situation: Situation, day: int) -> Situation:
        """The situation with its step chosen, if it is that of a party that strays."""
        if not situation.strays:
            return situation
        turn = stray_turn(situation.place.at, day)
        if turn not in situation.next:
            assert situation.believed is not None
            state = self._restored(situation)
            state.day = day
            chosen = situation.next[turn] = self._new(state, situation.believed, situation.moves)
            try:
                step = following.straying_step(state, situation.believed, situation.moves[0])
                chosen.moves = (step, *situation.moves[1:])
                self._look_up(chosen)
            except following.HemmedIn:
                self._wait(chosen)
            except Refused:
                chosen.kind = ENDED
        return situation.next[turn]

    def after(self, situation: Situation, outcome: Outcome, worked_on: Position) -> Situation:
        """What follows. `worked_on` is the position as the move's rounds left it, or empty if unknown."""
        if outcome.astray is not None:
            if situation.neighbours is None:
                situation.neighbours = self._neighbours(situation)
            outcome = outcome._replace(astray=outcome.astray % max(len(situation.neighbours), 1))
        if outcome not in situation.next:
            situation.next[outcome] = self._after(situation, outcome, worked_on)
        return situation.next[outcome]

    def _neighbours(self, situation: Situation) -> list[Hex]:
        state = self._restored(situation)
        if situation.step:
            change_transport(state, situation.step.leaving)
        return open_neighbours(state)

    def _after(self, situation: Situation, outcome: Outcome, worked_on: Position) -> Situation:
        state, step, moves = self._restored(situation), situation.step, situation.moves
        believed = (situation.believed or state.at) if outcome.lost else None
        if step is None or not outcome.finished:
            state.forget_progress()
            return self._reach(state, believed, moves)
        task = state.task(step)
        vars(state).update({name: copy(value) for name, value in worked_on.items() if name != "using"})
        state.lost = outcome.lost
        if outcome.astray is not None and situation.neighbours:
            state.stray_into(situation.neighbours[outcome.astray])
        else:
            task.finish()
        state.at = outcome.swept_to or state.at
        if believed and step.do == "step":
            believed = following.believed_after_step(believed, moves[0], step, task, state)
        moves = following.moves_after(moves, step, state.at)
        if isinstance(step, PassingStep):
            return self._reach(self._state_beyond(state, step), None, moves)
        return self._reach(state, believed if state.lost else None, moves, outcome.swept_to is not None)

    def _state_beyond(self, state: TravelState, step: PassingStep) -> TravelState:
        """Trials that come out alike share a state, so that they can be run together again."""
        beyond = state_beyond(self.planner, state, step.passage)
        shared = self._states.setdefault(_state_key(beyond), beyond)
        vars(shared).update(position_of(beyond))
        shared.using = shared.party.transport(beyond.using.name) if beyond.using else None
        return shared

    def _restored(self, situation: Situation) -> TravelState:
        situation.put_into(situation.state)
        situation.state.lost = situation.believed is not None
        return situation.state

    def _reach(
        self, state: TravelState, believed: Hex | None, moves: Moves, swept: bool = False
    ) -> Situation:
        if believed and not state.strays_when_lost:
            believed = state.at  # it makes no difference
        ahead = tuple((move.do, move.intended or move.to, move.using) for move in moves[:_MOVES_COMPARED])
        key = _transports_key(state), state.at, state.position_in_hex(), believed, len(moves), ahead, swept
        if key not in self._by_key:
            situation = self._by_key[key] = self._new(state, believed, moves)
            self._choose_move(situation, swept)
        return self._by_key[key]

    def _new(self, state: TravelState, believed: Hex | None, moves: Moves) -> Situation:
        place = map_hex(state.campaign, state.travel_map.hex_map.id, state.at)
        is_under_way = any(state.position_in_hex())
        self.all.append(
            Situation(len(self.all), state, position_of(state), place, believed, moves, is_under_way)
        )
        return self.all[-1]

    def _choose_move(self, situation: Situation, swept: bool = False) -> None:
        """Decides as `play.journey` does. A situation that is left with no kind ends the journey."""
        state, goal, place = self._restored(situation), self._goal, situation.place
        if not situation.moves:
            situation.arrived = goal in (None, place)
            if goal is None or goal == place or goal.map != place.map:
                return
            situation.moves = (Move(do="arrive", to=goal.at),)
        strays = situation.believed is not None and state.strays_when_lost
        at = situation.believed if situation.believed and strays else state.at
        if strays and following.waits_to_be_found(at, state.at, situation.moves):
            self._wait(situation)
            return
        try:
            situation.moves = following.moves_within_reach(
                state.travel_map.layout,
                at,
                situation.moves,
                lambda moves: self._rejoin(state, at, moves, swept),
                strays,
                swept,
            )
            if not situation.moves:
                situation.arrived = True
            elif strays and situation.moves[0].do == "step":
                situation.strays = True
            else:
                self._look_up(situation)
        except Refused:
            situation.kind = ENDED

    def _wait(self, situation: Situation) -> None:
        """The party camps until it finds its way."""
        situation.kind = self._kind_of(("wait", _transports_key(situation.state), situation.place))
        self.waiting_kinds.add(situation.kind)

    def _rejoin(self, state: TravelState, at: Hex, moves: Moves, afoot: bool) -> tuple[list[Move], int]:
        key = _transports_key(state), at, len(moves), moves[0].to, afoot
        if key not in self._detours:
            planner = self.planner.on_map(state.travel_map.hex_map.id)
            self._detours[key] = rejoin_route(planner, at, moves, afoot=afoot, party=party_so_far(state))
        return self._detours[key]

    def _look_up(self, situation: Situation) -> None:
        state = situation.state
        step = situation.step = resolve_move(state, situation.moves[0])
        alike = None if self.explores or isinstance(step, PassingStep) else state.step_kind(step)
        if alike is None:
            situation.kind = self._kind_of(situation.index)
            return
        carried = tuple(each.name if each else None for each in (step.leaving, step.using))
        situation.kind = self._kind_of((step.do, _transports_key(state), carried, id(step.options), alike))
        key = situation.kind, step.origin, step.target
        if key not in self._steps:
            self._steps[key] = self.numbers.setdefault(state.step_numbers(step), len(self.numbers))
        situation.numbers = self._steps[key]

    def _kind_of(self, key: Hashable) -> int:
        return self._kinds.setdefault(key, len(self._kinds))


def _transports_key(state: TravelState) -> Hashable:
    return id(state), state.using.name if state.using else None, tuple(state.left_transports.items())


def _state_key(state: TravelState) -> Hashable:
    return state.travel_map.hex_map.id, tuple(each.name for each in state.party.transports)
