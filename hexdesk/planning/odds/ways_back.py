"""Lost trials' tries at finding their way: each way once a day, unless the party has moved well on."""

import numpy as np
from numpy.typing import NDArray

from hexdesk.planning.following import is_same_ground
from hexdesk.planning.odds.situations import Situations
from hexdesk.rules.core.move_lookup import resolve_move
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.core.trial_arithmetic import any_, not_


class WaysBack:
    """What each trial of a batch has tried."""

    def __init__(self, situations: Situations, trials: int) -> None:
        self._situations = situations
        self._day = np.zeros(trials, int)  # of its last try
        self._first_in = np.zeros(trials, np.intp)  # the situation of that day's first
        self._tried = np.zeros(trials, int)  # how many of the ways, in their order
        self._ways: dict[object, list[Step]] = {}  # by the kind of situation

    def try_them(
        self,
        state: TravelState,
        trials: NDArray[np.intp],
        situations: NDArray[np.intp],
        days: NDArray[np.integer],
        mask: NDArray[np.bool_],
    ) -> None:
        """The arrays have an item for each trial that the state holds."""
        kind = self._situations.all[situations[0]].kind
        if kind not in self._ways:
            self._ways[kind] = [resolve_move(state, move) for move in state.ways_back()]
        if not self._ways[kind]:
            return
        self._start_afresh(trials[mask], situations[mask], days[mask])
        tried = self._tried[trials]
        for number, way in enumerate(self._ways[kind]):
            if any_(trying := mask & state.lost & (tried == number)):
                tried, task = tried + trying, state.task(way)
                while any_(trying := trying & task.pending() & not_(task.must_rest())):
                    task.advance(trying)
        self._tried[trials] = tried

    def _start_afresh(
        self, trials: NDArray[np.intp], situations: NDArray[np.intp], days: NDArray[np.integer]
    ) -> None:
        afresh, first_in = self._day[trials] != days, self._first_in[trials]
        if len(moved := np.flatnonzero(~afresh & (first_in != situations))):
            pairs = list(zip(first_in[moved].tolist(), situations[moved].tolist(), strict=True))
            is_far = {pair: self._are_far_apart(*pair) for pair in set(pairs)}
            afresh[moved] = [is_far[pair] for pair in pairs]
        self._day[trials] = days
        self._tried[trials[afresh]], self._first_in[trials[afresh]] = 0, situations[afresh]

    def _are_far_apart(self, first: int, second: int) -> bool:
        one, other = self._situations.all[first], self._situations.all[second]
        return not is_same_ground(other.state, one.place, other.place)
