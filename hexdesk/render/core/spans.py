"""Spans: the quadratic Bézier curves, each about a hex long, that every line on the map is made of.

A span carries all that decides its look. So finding what is visible, drawing it, and finding what an edit
changed are each one pass over an array, whichever records the spans came from.
"""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainterPath

from hexdesk.render.core.hex_arrays import (
    Ints,
    Mask,
    fingerprints,
    jitter,
    node_keys,
    ring_neighbours,
    unmatched_indexes,
    xy_pairs,
)
from hexdesk.render.core.shapes import Box, Floats, path_of, polylines


class Spans:
    """An array of spans, with named arrays of traits (such as a width) that hold one value for each."""

    def __init__(self, curves: Floats, **traits: NDArray[Any]) -> None:
        self.curves = curves  # (n, 3, 2): the start, control point and end of each quadratic curve
        self._traits = traits

    def __len__(self) -> int:
        return len(self.curves)

    def __getitem__(self, trait: str) -> NDArray[Any]:
        return self._traits[trait]

    def select(self, which: NDArray[Any]) -> "Spans":
        """The spans picked by a mask or by indexes."""
        places = np.flatnonzero(which) if which.dtype == bool else which
        traits = {name: values.take(places) for name, values in self._traits.items()}
        return Spans(self.curves.take(places, axis=0), **traits)

    def concat(self, *others: "Spans") -> "Spans":
        every = (self, *others)
        traits = {name: np.concatenate([spans[name] for spans in every]) for name in self._traits}
        return Spans(np.concatenate([spans.curves for spans in every]), **traits)

    @cached_property
    def _middles(self) -> Floats:
        return np.ascontiguousarray(self.curves[:, 1].T)

    def near(self, box: Box) -> "Spans":
        """The spans whose control point is in a box."""
        x, y = self._middles
        return self.select(np.flatnonzero((x >= box[0]) & (y >= box[1]) & (x <= box[2]) & (y <= box[3])))

    @cached_property
    def hashes(self) -> NDArray[np.uint64]:
        return fingerprints(*self.curves.reshape(-1, 6).T, *self._traits.values())

    def differences(self, other: "Spans") -> "Spans":
        """The spans that only one of the two has."""
        mine, theirs = unmatched_indexes(self.hashes, other.hashes)
        return self.select(mine).concat(other.select(theirs))

    def boxes(self, reach: float) -> Floats:
        """A box round each span, grown by `reach`."""
        return np.hstack([self.curves.min(1) - reach, self.curves.max(1) + reach])

    def points(self, steps: Floats) -> Floats:
        """The points at these steps, from 0 to 1, along each span: (n, len(steps), 2)."""
        return np.asarray(self.curves.reshape(-1, 6) @ _weights(steps.tobytes())).reshape(-1, len(steps), 2)

    def directions(self, steps: Floats) -> Floats:
        """The unit tangents at these steps along each span."""
        return unit_vectors(xy_pairs(1 - steps, steps) @ np.diff(self.curves, axis=1))

    def path(self, steps: Floats) -> QPainterPath:
        return join_spans(self.points(steps))

    def ribbons(self, steps: Floats, *edges: tuple[Any, Any]) -> list[QPainterPath]:
        """For each pair of distances to the right of the line, the band between them, to be filled."""
        points, aside = self.points(steps), right_of(self.directions(steps))
        return [
            polylines(np.concatenate([points + aside * near, (points + aside * far)[:, ::-1]], axis=1))
            for near, far in edges
        ]


@lru_cache(maxsize=64)
def _weights(packed_steps: bytes) -> Floats:
    """The Bézier basis at these steps. One large product is many times quicker than one for each span."""
    steps = np.frombuffer(packed_steps)
    return np.kron([(1 - steps) ** 2, 2 * steps * (1 - steps), steps**2], np.eye(2))


def join_spans(points: Floats) -> QPainterPath:
    """Sampled spans as lines, unbroken wherever one starts at the end of the one before."""
    places = np.ascontiguousarray(points).view(complex)[..., 0]  # one number a point is quicker to pick
    keep, starts = np.ones(places.shape, bool), np.zeros(places.shape, bool)
    keep[1:, 0] = np.abs(places[1:, 0] - places[:-1, -1]) > 1e-6
    starts[:, 0] = True
    kept = np.flatnonzero(keep)
    return path_of(places.take(kept)[:, None].view(float), starts.take(kept))


def unit_vectors(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.hypot(vectors[..., :1], vectors[..., 1:]), 1e-9))


def right_of(directions: Floats) -> Floats:
    """Each direction turned a right angle clockwise."""
    return directions[..., ::-1] * (-1, 1)


def curves_through(controls: Floats, before: Ints, after: Ints) -> Floats:
    """A quadratic B-spline: a span for each control point, between the midpoints to its two neighbours."""
    behind, ahead = controls.take(before, axis=0), controls.take(after, axis=0)
    return np.hstack([(behind + controls) / 2, controls, (controls + ahead) / 2]).reshape(-1, 3, 2)


def ring_curves(corners: Ints, sizes: Ints, scale: tuple[float, float], roughness: float) -> Floats:
    """A span for each side of the rings from `border_rings`, smoothed to remove the hexes' zigzag."""
    before, after = ring_neighbours(sizes)
    doubled = corners + corners[after]
    return curves_through(doubled * np.array(scale) / 2 + jitter(doubled, roughness), before, after)


class LineNetwork(NamedTuple):
    """Lines stored end to end in one array of nodes, and where their ends meet."""

    nodes: Ints
    sizes: Ints
    before: Ints  # at a line's end, the end itself
    after: Ints
    ends: Ints  # all the first nodes, then all the last
    hosts: Ints  # for each end, the node at its place that others join: a line's middle, else a start
    partners: Ints  # where only ends meet, the second of them; otherwise the host again

    @classmethod
    def of(cls, nodes: Ints, sizes: Ints) -> "LineNetwork":
        before, after = ring_neighbours(sizes)
        last = np.cumsum(sizes) - 1
        first = last - sizes + 1
        before[first], after[last] = first, last
        keys = node_keys(nodes) * 4
        keys[first] += 1
        keys[last] += 2
        ends, ranked = np.concatenate([first, last]), np.argsort(keys, kind="stable")
        places = np.searchsorted(keys[ranked], keys[ends] & ~3)
        hosts, seconds = ranked[places], ranked[(places + 1).clip(max=len(keys) - 1)]
        paired = (keys[hosts] & 3 > 0) & (keys[seconds] >> 2 == keys[hosts] >> 2)
        return cls(nodes, sizes, before, after, ends, hosts, np.where(paired, seconds, hosts))

    @property
    def free(self) -> Mask:
        """For each end, whether it meets nothing."""
        return np.asarray((self.hosts == self.ends) & (self.partners == self.ends))

    def curves(self, controls: Floats) -> Floats:
        """A span for each node. An end that meets another line is extended to that line's curve."""
        before, after, ends, hosts, partners = self[2:]
        curves = curves_through(controls, before, after)
        inner = before + after - np.arange(len(before))
        middle = hosts == partners
        one, other = np.where(middle, [before[hosts], after[hosts]], [inner[hosts], inner[partners]])
        meeting = (controls[one] + 3 * (controls[hosts] + controls[partners]) + controls[other]) / 8
        tips = np.where(self.free[:, None], controls[ends], meeting)
        curves[ends, 1] = (3 * controls[ends] + controls[inner[ends]]) / 4
        curves[ends, np.repeat([0, 2], len(self.sizes))] = tips
        return curves
