"""What goes wrong in each trial, and in which hex of the route."""

import numpy as np
from numpy.typing import NDArray

from hexdesk.model.map_links import MapHex
from hexdesk.planning.odds.facts import OFF_ROUTE
from hexdesk.planning.odds.move_run import Mask, MoveRun
from hexdesk.planning.odds.result import Risk

_DAMAGE_WEIGHT = 0.01  # of a point, beside a chance of trouble, when hexes are ranked


class Mishaps:
    """Its arrays have an item, or a column, for each trial."""

    def __init__(self, hexes: dict[MapHex, int], trials: int, starts_lost: bool, starts_down: bool) -> None:
        self._hexes = hexes
        self.got_lost, self.dropped = np.full(trials, starts_lost), np.full(trials, starts_down)
        self.lost_first = self.got_lost.copy()  # before anyone dropped
        self.ends_down = np.zeros(trials, bool)
        by_hex = np.zeros((4, len(hexes), trials), bool)
        self._reached, self._lost_at, self._stopped_at, self._dropped_at = by_hex
        self._damage_at = np.zeros(len(hexes))

    def record(self, run: MoveRun, rows: NDArray[np.integer], damage: NDArray[np.number]) -> None:
        """`rows` has the number of the hex that each of the run's trials was paying for."""
        trials = run.trials
        self.lost_first[trials] |= run.lost_first & ~self.dropped[trials]
        self.got_lost[trials] |= run.got_lost
        self.dropped[trials] |= run.dropped
        self.ends_down[trials] = run.down
        counted: Mask = (rows != OFF_ROUTE) & (run.rounds > 0)
        if run.state.strays_when_lost:
            counted &= ~run.was_lost
        self._reached[rows[counted], trials[counted]] = True
        for by_hex, happened in (
            (self._lost_at, run.got_lost),
            (self._stopped_at, run.dropped | run.gave_up),
            (self._dropped_at, run.dropped),
        ):
            if (here := counted & happened).any():
                by_hex[rows[here], trials[here]] = True
        if damage.any():
            self._damage_at += np.bincount(rows[counted], damage[counted], len(self._hexes))

    def risks(self) -> list[Risk]:
        """The worst first."""
        risks = []
        for place, row in self._hexes.items():
            lost, stopped, damage = self._lost_at[row], self._stopped_at[row], self._damage_at[row]
            if (trouble := np.count_nonzero(lost | stopped)) or damage:
                reached = self._reached[row]
                totals = lost.sum(), stopped.sum(), trouble, damage, self._dropped_at[row].sum()
                means = (float(total / np.count_nonzero(reached)) for total in totals)
                risks.append(Risk(place.at, place.map, float(reached.mean()), *means))
        return sorted(risks, key=lambda risk: -(risk.trouble + risk.damage * _DAMAGE_WEIGHT))
