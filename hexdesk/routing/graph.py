"""The weighted graph of a window of the map, as the arrays that a search runs on."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hexdesk.routing.nodes import Ints, Nodes
from hexdesk.routing.step_kinds import StepKinds
from hexdesk.routing.step_weights import StepWeights

Floats = NDArray[np.float64]
_IMPASSABLE = math.inf, False
_KINDS_PER_CHECKPOINT = 100
_REPAIR_LIMIT = 50  # if more than one node in this many changed, a new search is quicker than a repair


class Graph:
    """A directed graph of hexes, in which each edge has a kind and each kind has a weight.

    If the party may leave its transport and go on afoot, there is a second layer of nodes for the part
    afoot, and a step that leaves the transport jumps to that layer.
    """

    def __init__(
        self, nodes: Nodes, step_kinds: StepKinds, step_weights: StepWeights, checkpoint: Callable[[], object]
    ) -> None:
        self.nodes = nodes
        self.layers = [0, nodes.count] if step_weights.options.then_afoot else [0]  # each layer's first node
        kind_weights = []
        for afoot in map(bool, self.layers):
            for here, there, side, boarding in step_kinds.distinct:
                if here and there:
                    kind_weights.append(step_weights.weight(here, there, side, afoot, boarding))
                else:
                    kind_weights.append(_IMPASSABLE)
                if not len(kind_weights) % _KINDS_PER_CHECKPOINT:
                    checkpoint()
        self.weights: Floats = np.array([weight for weight, _ in kind_weights], np.float64)
        # What to add to a step's end: the second layer's offset if the step leaves the transport, or 0.
        self.layer_jumps: Ints = np.array([leaves for _, leaves in kind_weights]) * self.layers[-1]
        self.kinds = np.empty((nodes.count * len(self.layers), 6), np.min_scalar_type(len(kind_weights)))
        step_kinds.write(self.kinds[: nodes.count])
        if self.layers[-1]:
            np.add(self.kinds[: nodes.count], len(step_kinds.distinct), out=self.kinds[nodes.count :])
        # For each of two layers, whether the other is at least as good at every step.
        by_layer = self.weights.reshape(len(self.layers), -1)
        self.dominated = (by_layer[::-1] <= by_layer).all(1) & bool(self.layers[-1])
        # For each edge into a node: how far back its origin is, its direction, and its jump of layer.
        self.incoming = [
            (jump - delta, (direction + 3) % 6, jump)
            for jump in self.layers
            for direction, delta in enumerate(nodes.deltas)
        ]
        self._deltas = np.array(nodes.deltas)[:, None]
        self._codes, self._present_codes, self._special_edges = (
            step_kinds.codes,
            step_kinds.present_codes,
            step_kinds.special_edges,
        )

    def edges_from(self, nodes: Ints) -> tuple[Ints, Floats]:
        """Where the steps from these nodes lead, and their weights, as [direction, node]."""
        kinds, ends = self.kinds.take(nodes, 0).T.astype(np.intp, order="C"), nodes + self._deltas
        if self.layers[-1]:
            ends += self.layer_jumps.take(kinds)
        return ends, self.weights.take(kinds, mode="clip")

    def edges_to(self, nodes: Ints) -> tuple[Ints, Floats]:
        """Where the steps to these nodes come from, and their weights."""
        offsets, directions, jumps = np.array(self.incoming).T[:, :, None]
        origins = nodes - offsets
        kinds = self.kinds.take(origins * 6 + directions)
        return origins, np.where(self.layer_jumps.take(kinds) == jumps, self.weights.take(kinds), math.inf)

    def with_neighbours(self, nodes: Ints) -> Ints:
        """Every node of these nodes' hexes and of their neighbours."""
        offsets = np.add.outer([0, *self.nodes.deltas], self.layers)
        return np.unique(np.add.outer(nodes % self.nodes.count, offsets))

    def changes_since(self, old: "Graph") -> Ints | None:
        """Both ends of every edge that differs from an earlier graph of this window; None if most may."""
        _, new_indexes, old_indexes = np.intersect1d(
            self._present_codes, old._present_codes, return_indices=True
        )
        if (self.dominated != old.dominated).any() or (
            self._plain_weights(new_indexes) != old._plain_weights(old_indexes)
        ).any():
            return None
        special_edges = np.concatenate(
            [each._special_edges + 6 * layer for each in (self, old) for layer in self.layers]
        )
        now, before = self.kinds.take(special_edges), old.kinds.take(special_edges)
        differ = (self.weights[now] != old.weights[before]) | (
            self.layer_jumps[now] != old.layer_jumps[before]
        )
        changed = np.concatenate((np.flatnonzero(self._codes != old._codes), special_edges[differ] // 6))
        return self.with_neighbours(changed) if len(changed) < self.nodes.count // _REPAIR_LIMIT else None

    def _plain_weights(self, indexes: Ints) -> Floats:
        """The weights and layer jumps of the plain steps between the present codes at these indexes."""
        by_layer = np.stack((self.weights, self.layer_jumps), dtype=np.float64).reshape(
            2 * len(self.layers), -1
        )
        return by_layer.take(np.add.outer(indexes * len(self._present_codes), indexes), 1)
