"""Each trial's supplies, used and refilled at every camp as the upkeep does in play."""

import math

import numpy as np
from numpy.typing import NDArray

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.supply_levels import supply_levels

_SAFE = 0.95


class TrialSupply:
    """One supply that the party counts."""

    def __init__(self, kind: str, stock: int, full: int | None, trials: int) -> None:
        self.kind, self.start, self._full = kind, stock, full
        self._stock = np.full(trials, float(stock))
        self._found = np.zeros(trials)
        self._drawn = np.zeros(trials)  # from a stock without limit, since it was last full
        self._most_drawn = np.zeros(trials)
        self.went_short = np.zeros(trials, bool)

    def use(
        self,
        trials: NDArray[np.intp],
        daily: int,
        found: NDArray[np.number],
        in_settlement: NDArray[np.bool_],
        by_water: NDArray[np.bool_],
    ) -> NDArray[np.float64]:
        """One night. `found` is all that the rules have added so far. Returns what is lacking."""
        gained, self._found[trials] = found - self._found[trials], found
        stock, drawn = np.maximum(self._stock[trials] + gained, 0), self._drawn[trials] - gained
        need = np.where(in_settlement, 0, daily)
        if self._full is not None:
            need[by_water], drawn[by_water] = 0, np.minimum(drawn[by_water], 0)
            stock[by_water] = np.maximum(stock[by_water], self._full)
        self.went_short[trials] |= stock < need
        self._stock[trials], self._drawn[trials] = np.maximum(stock - need, 0), drawn + need
        self._most_drawn[trials] = np.maximum(self._most_drawn[trials], drawn + need)
        lacking: NDArray[np.float64] = np.maximum(need - stock, 0)
        return lacking

    def to_pack(self, arrived: NDArray[np.bool_]) -> int:
        """What is enough for 19 in 20 of the journeys that arrive."""
        drawn = self._most_drawn[arrived]
        return math.ceil(np.quantile(drawn, _SAFE, method="higher")) if len(drawn) else 0


def trial_supplies(campaign: Campaign, party: Party, trials: int) -> list[TrialSupply]:
    full_water = party.supplies.full_water if party.supplies else None
    return [
        TrialSupply(level.kind, level.stock, full_water if level.kind == "water" else None, trials)
        for level in supply_levels(campaign, party)
    ]
