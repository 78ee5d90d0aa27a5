"""A window of the map as the arrays that a search runs on."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hexdesk.travel.nodes import Ints, Nodes
from hexdesk.travel.step_kinds import StepKinds
from hexdesk.travel.tariff import Tariff

Floats = NDArray[np.float64]
_BARRED = math.inf, False
_PRICED_AT_A_TIME = 100
_MOST_CHANGED = 50  # one node in this many; past that, searching afresh is quicker than mending


class Graph:
    """Each edge has a kind, and each kind a weight.

    If the way goes on afoot, all the nodes come again as a second layer for that part of it, and a step that
    leaves the transport leaps there.
    """

    def __init__(self, nodes: Nodes, steps: StepKinds, tariff: Tariff, pause: Callable[[], object]) -> None:
        self.nodes = nodes
        self.layers = [0, nodes.count] if tariff.terms.then_afoot else [0]  # where each starts
        tolls = []
        for afoot in map(bool, self.layers):
            for here, there, side, boarding in steps.different:
                tolls.append(tariff.toll(here, there, side, afoot, boarding) if here and there else _BARRED)
                if not len(tolls) % _PRICED_AT_A_TIME:
                    pause()
        self.weights: Floats = np.array([weight for weight, _ in tolls], np.float64)
        self.leaps: Ints = np.array([leaves for _, leaves in tolls]) * self.layers[-1]
        self.kinds = np.empty((nodes.count * len(self.layers), 6), np.min_scalar_type(len(tolls)))
        steps.write(self.kinds[: nodes.count])
        if self.layers[-1]:
            np.add(self.kinds[: nodes.count], len(steps.different), out=self.kinds[nodes.count :])
        # For each of two layers, whether the other is at least as good at every step.
        by_layer = self.weights.reshape(len(self.layers), -1)
        self.rivalled = (by_layer[::-1] <= by_layer).all(1) & bool(self.layers[-1])
        # To each node: how far back the one before it is, the direction from there, and the leap.
        self.ways_in = [
            (leap - delta, (direction + 3) % 6, leap)
            for leap in self.layers
            for direction, delta in enumerate(nodes.deltas)
        ]
        self._deltas = np.array(nodes.deltas)[:, None]
        self._codes, self._present, self._marked = steps.codes, steps.present, steps.marked

    def onward(self, nodes: Ints) -> tuple[Ints, Floats]:
        """Where the steps from these nodes lead, and their weights, as [direction, node]."""
        kinds, ends = self.kinds.take(nodes, 0).T.astype(np.intp, order="C"), nodes + self._deltas
        if self.layers[-1]:
            ends += self.leaps.take(kinds)
        return ends, self.weights.take(kinds, mode="clip")

    def inward(self, nodes: Ints) -> tuple[Ints, Floats]:
        """Where the steps to these nodes come from, and their weights."""
        backs, directions, leaps = np.array(self.ways_in).T[:, :, None]
        origins = nodes - backs
        kinds = self.kinds.take(origins * 6 + directions)
        return origins, np.where(self.leaps.take(kinds) == leaps, self.weights.take(kinds), math.inf)

    def around(self, nodes: Ints) -> Ints:
        """Every node of these nodes' hexes and of their neighbours."""
        offsets = np.add.outer([0, *self.nodes.deltas], self.layers)
        return np.unique(np.add.outer(nodes % self.nodes.count, offsets))

    def changes_since(self, old: "Graph") -> Ints | None:
        """Both ends of every edge that differs from an earlier graph of this window; None if most may."""
        _, mine, theirs = np.intersect1d(self._present, old._present, return_indices=True)
        if (self.rivalled != old.rivalled).any() or (self._plain(mine) != old._plain(theirs)).any():
            return None
        marked = np.concatenate([each._marked + 6 * layer for each in (self, old) for layer in self.layers])
        now, before = self.kinds.take(marked), old.kinds.take(marked)
        differ = (self.weights[now] != old.weights[before]) | (self.leaps[now] != old.leaps[before])
        changed = np.concatenate((np.flatnonzero(self._codes != old._codes), marked[differ] // 6))
        return self.around(changed) if len(changed) < self.nodes.count // _MOST_CHANGED else None

    def _plain(self, places: Ints) -> Floats:
        """The weights and leaps of the plain steps between some of the codes that are present."""
        by_layer = np.stack((self.weights, self.leaps), dtype=np.float64).reshape(2 * len(self.layers), -1)
        return by_layer.take(np.add.outer(places * len(self._present), places), 1)
