"""Each trial's encounters, from the checks that the upkeep makes in play."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable
from hexdesk.model.party import Party
from hexdesk.rules.dice import notation

NO_CHECK = -1.0  # in place of a chance
_SAMPLED_DICE = 100_000


def encounter_chance(campaign: Campaign, tables: list[RandomTable], highest: int) -> float:
    """The chance of an encounter from one check that needs `highest` or less, or else `NO_CHECK`."""
    if not (highest and tables):
        return NO_CHECK
    dice = campaign.encounter_checks.dice
    return sum(_chance_of_at_most(dice, highest + table.danger) for table in tables) / len(tables)


@lru_cache(maxsize=64)
def _chance_of_at_most(formula: str, total: int) -> float:
    """Sampled, since a formula may keep or multiply dice."""
    rolls = _SAMPLED_DICE // max(notation.check_formula(formula, "The encounter check"), 1)
    return float(np.mean(notation.roll_many(formula, np.random.default_rng(0), rolls) <= total))


class TrialEncounters:
    """The number of encounters in each trial. Its methods take arrays with an item for each of `trials`."""

    def __init__(self, party: Party, trials: int, random: np.random.Generator) -> None:
        self._random = random
        self.count = np.zeros(trials, int)
        self._day_checked = np.full(trials, party.encounter_day)
        self._night_checked = party.encounter_night

    def on_entering(
        self,
        trials: NDArray[np.intp],
        days: NDArray[np.integer],
        by_day: NDArray[np.float64],
        by_hex: NDArray[np.float64],
        distance: NDArray[np.float64],
    ) -> None:
        """`distance` is in the rulebook's hexes, each of which has a check."""
        checks = (distance + self._random.random(len(trials))).astype(int)
        checks -= self._daily_check(trials, days, by_day)  # its encounter stands for one of them
        self.count[trials] += self._random.binomial(np.maximum(checks, 0), np.maximum(by_hex, 0))

    def at_nightfall(
        self,
        trials: NDArray[np.intp],
        days: NDArray[np.integer],
        by_day: NDArray[np.float64],
        at_camp: NDArray[np.float64],
    ) -> None:
        self._daily_check(trials, days, by_day)
        self.count[trials] += (days != self._night_checked) & (self._random.random(len(trials)) < at_camp)

    def _daily_check(
        self, trials: NDArray[np.intp], days: NDArray[np.integer], chance: NDArray[np.float64]
    ) -> NDArray[np.bool_]:
        due = (self._day_checked[trials] != days) & (chance != NO_CHECK)
        self._day_checked[trials[due]] = days[due]
        met: NDArray[np.bool_] = due & (self._random.random(len(trials)) < chance)
        self.count[trials] += met
        return met
