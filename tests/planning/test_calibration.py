"""The forecast against journeys through Play's own code. The `calibration` benchmarks play many more."""

import numpy as np
import pytest

from tests.calibration import SCENARIOS, moves_and_odds, play_journeys

JOURNEYS = 40
# Sampling alone puts a curve of so few journeys this far out about once in a thousand runs.
LEEWAY = 1.95 / np.sqrt(JOURNEYS)


def has_mean(played, mean):
    return abs(played.mean() - mean) <= 3.5 * played.std() / np.sqrt(len(played)) + 0.1


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_forecast_comes_true(name):
    game, *way = SCENARIOS[name]()
    moves, odds = moves_and_odds(game, *way)
    played = play_journeys(game, moves, JOURNEYS)
    assert max(played.gap_in_arrival(odds), played.gap_in_risks(odds)) <= LEEWAY
    shares = np.diff([0, *odds.overall_by_day.values()])
    assert has_mean(played.days[np.isfinite(played.days)], np.average([*odds.overall_by_day], weights=shares))
    assert has_mean(played.encounters, odds.encounters)
