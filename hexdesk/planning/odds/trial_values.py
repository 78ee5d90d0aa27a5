"""Keeps every trial's values between tasks, so that a travel state can work on any few of them."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.rules.core.travel_state import TravelState


class TrialValues:
    """The values that a state's `per_trial` names. One that all trials share is kept as a plain value."""

    def __init__(self, state: TravelState, trials: int) -> None:
        self._trials = trials
        self._values = {name: _taken(value, slice(None)) for name, value in _named_values(state)}
        self._loaded: dict[str, Any] = {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        """One value, for all the trials."""
        return np.broadcast_to(self._values[name], self._trials)

    def load(self, state: TravelState, trials: NDArray[np.intp]) -> None:
        """Makes the state stand for these trials."""
        for name, value in self._values.items():
            self._loaded[name] = taken = _taken(value, trials)
            owner, _, attribute = name.rpartition(".")
            own_copy = taken.copy() if type(taken) in (list, dict) else taken
            setattr(attrgetter(owner)(state) if owner else state, attribute, own_copy)
        state.trials_changed()

    def store(self, state: TravelState, trials: NDArray[np.intp], which: NDArray[np.bool_] | None) -> None:
        """Keeps what the state has made of the loaded trials, or of those of them in `which`."""
        for name, value in _named_values(state):
            self._values[name] = self._merged(self._values[name], self._loaded[name], value, trials, which)

    def _merged(
        self, kept: Any, loaded: Any, new: Any, trials: NDArray[np.intp], which: NDArray[np.bool_] | None
    ) -> Any:
        if new is loaded and type(new) not in (list, dict):
            return kept
        if type(new) is list:
            return [self._merged(*each, trials, which) for each in zip(kept, loaded, new, strict=True)]
        if type(new) is dict:
            # A missing key counts as 0, or as False.
            return {
                key: self._merged(kept.get(key, False), loaded.get(key), new.get(key, False), trials, which)
                for key in {**kept, **new}
            }
        is_shared = type(new) is not np.ndarray
        if new is None or (is_shared and type(kept) is not np.ndarray and new == kept):
            return kept
        merged, dtype = kept, np.asarray(new).dtype
        if type(kept) is not np.ndarray or not np.can_cast(dtype, kept.dtype):
            merged = np.full(self._trials, kept, np.promote_types(np.asarray(kept).dtype, dtype))
        if which is None:
            merged[trials] = new
        else:
            merged[trials[which]] = new if is_shared else new[which]
        return merged


def _named_values(state: TravelState) -> Iterator[tuple[str, Any]]:
    return zip(state.per_trial, attrgetter(*state.per_trial)(state), strict=True)


def _taken(value: Any, trials: NDArray[np.intp] | slice) -> Any:
    if type(value) is np.ndarray:
        return value[trials]
    if type(value) is list:
        return [_taken(item, trials) for item in value]
    if type(value) is dict:
        return {key: _taken(item, trials) for key, item in value.items()}
    return value
