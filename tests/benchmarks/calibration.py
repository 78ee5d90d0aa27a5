"""How closely the odds agree with journeys that are played through Play's own code."""

import numpy as np

from tests.benchmarks import races
from tests.benchmarks.timing import Row
from tests.calibration import SCENARIOS, moves_and_odds, play_journeys

JOURNEYS = 1000
MAX_POINTS = 5


def rows(run):
    for name, build in SCENARIOS.items():
        game, *way = build()
        moves, odds = moves_and_odds(game, *way)
        played = play_journeys(game, moves, JOURNEYS, first_seed=run.seed * JOURNEYS)
        arrival, risks = 100 * played.gap_in_arrival(odds), 100 * played.gap_in_risks(odds)
        measured = (
            f"arrival within {arrival:.1f} points, getting lost and running out within {risks:.1f}; "
            f"typically {odds.typical_days} days, {odds.encounters:.1f} encounters"
        )
        peer = f"played: {np.median(played.days):.0f} days, {played.encounters.mean():.1f} encounters"
        yield Row(name, f"{MAX_POINTS} points", measured, max(arrival, risks) <= MAX_POINTS, peer)
    yield from races.rows(run)
