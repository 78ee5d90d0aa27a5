"""Forecasts a journey by Monte Carlo simulation: thousands of trials through the rules that play uses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Move
from hexdesk.planning.odds.batch import Batch
from hexdesk.planning.odds.result import DeadEnd, Odds, Risk, SupplyOdds
from hexdesk.planning.odds.situations import Situations
from hexdesk.planning.odds.summary import summarise
from hexdesk.routing.cancellation import StillNeeded, cancel_unless
from hexdesk.routing.planner import Planner

__all__ = ["DeadEnd", "Odds", "Risk", "SupplyOdds", "estimate_odds", "progressive_odds"]


class _BatchSize(NamedTuple):
    """A longer route gets fewer trials, since the time goes with the steps that they all make."""

    steps: int
    fewest: int
    most: int


_ROUGH = _BatchSize(1_200, 30, 200)
_SETTLED = _BatchSize(100_000, 2_500, 10_000)  # within 2 points or 1, at 95% confidence


def estimate_odds(
    planner: Planner,
    moves: Sequence[Move],
    start: Hex | MapHex | None = None,
    still_needed: StillNeeded = lambda: True,
) -> Odds:
    """The settled odds from `start`, or from where the party is. Fixed seeds make them repeatable."""
    return _simulate(Situations(planner, moves, start), _SETTLED, still_needed)


def progressive_odds(
    planner: Planner,
    moves: Sequence[Move],
    start: Hex | MapHex | None = None,
    still_needed: StillNeeded = lambda: True,
) -> Iterator[Odds]:
    """A rough estimate from a few trials, and then the settled one."""
    situations = Situations(planner, moves, start)
    for size in (_ROUGH, _SETTLED):
        yield _simulate(situations, size, still_needed)


def _simulate(situations: Situations, size: _BatchSize, still_needed: StillNeeded) -> Odds:
    trials = min(max(size.steps // len(situations.route), size.fewest), size.most)
    checkpoint = cancel_unless(still_needed)
    batch = well_fed = Batch(situations, trials, checkpoint)
    # Hunger slows a party or stops it, so what it then uses is not what it would have needed.
    if situations.planner.rulebook.has_hunger and any(supply.went_short.any() for supply in batch.supplies):
        well_fed = Batch(situations, min(trials, size.fewest), checkpoint, is_fed=True)
    return summarise(batch, well_fed, settled=size is _SETTLED)
