"""Forecasts a journey by Monte Carlo simulation: thousands of trials through the rules that play uses."""

from collections.abc import Iterator, Sequence

from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move
from hexdesk.planning.odds.batch import Batch
from hexdesk.planning.odds.result import Odds, Risk, SupplyOdds
from hexdesk.planning.odds.situations import Situations
from hexdesk.planning.odds.summary import summarise
from hexdesk.routing.cancellation import StillNeeded, cancel_unless
from hexdesk.routing.planner import Planner

__all__ = ["Odds", "Risk", "SupplyOdds", "estimate_odds", "progressive_odds"]

_FIRST_TRIALS = 100
_MOST_TRIALS = 10_000  # within 1 point, at 95% confidence
_FEWEST_TRIALS = 2_500  # within 2 points
_MOVES_IN_ALL = 100_000  # made by all the trials together, which is what takes the time


def estimate_odds(
    planner: Planner,
    moves: Sequence[Move],
    start: Hex | MapHex | None = None,
    still_needed: StillNeeded = lambda: True,
) -> Odds:
    """The settled odds from `start`, or from where the party is. Fixed seeds make them repeatable."""
    return _simulate(Situations(planner, moves, start), still_needed, settled=True)


def progressive_odds(
    planner: Planner,
    moves: Sequence[Move],
    start: Hex | MapHex | None = None,
    still_needed: StillNeeded = lambda: True,
) -> Iterator[Odds]:
    """A rough estimate from a few trials, and then what `estimate_odds` gives."""
    yield _simulate(Situations(planner, moves, start), still_needed, settled=False)
    yield estimate_odds(planner, moves, start, still_needed)


def _simulate(situations: Situations, still_needed: StillNeeded, settled: bool) -> Odds:
    affordable = _MOVES_IN_ALL // len(situations.route)
    trials = min(max(affordable, _FEWEST_TRIALS), _MOST_TRIALS) if settled else _FIRST_TRIALS
    return summarise(Batch(situations, trials, cancel_unless(still_needed)), settled)
