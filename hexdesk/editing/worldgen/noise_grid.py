"""A map's hexes as flat arrays, with the noise and the neighbour operations that generation uses."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from hexdesk.grid import ACROSS, Hex, HexRect

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
_FULL_DETAIL = 6000  # hexes


class NoiseGrid:
    """The positions and neighbours of a map's hexes, and seeded noise over them.

    Every array has one item for each hex, in reading order.
    """

    def __init__(self, hex_rect: HexRect, seed: int) -> None:
        self.hex_rect, self.size, self._seed = hex_rect, len(hex_rect), seed
        layout, own = hex_rect.layout, np.arange(self.size, dtype=np.int32)
        ys, xs = np.divmod(own, hex_rect.columns)
        across, down = layout.centre_node(xs + hex_rect.left, ys + hex_rect.top)
        # In hexes, from the top left.
        self.x: Floats = ((across - across.min()) * layout.unit[0] / ACROSS).astype(np.float32)
        self.y: Floats = ((down - down.min()) * layout.unit[1] / ACROSS).astype(np.float32)
        self.width, self.height = float(self.x.max()), float(self.y.max())
        offsets = np.array(layout.offsets, np.int32)[
            (xs + hex_rect.left if layout.flat else ys + hex_rect.top) % 2
        ]
        columns, rows = xs + offsets[..., 0].T, ys + offsets[..., 1].T
        self.inside: Mask = (
            (columns >= 0) & (columns < hex_rect.columns) & (rows >= 0) & (rows < hex_rect.rows)
        )
        # [direction, hex]; past the map's edge, the hex itself.
        self.neighbours: Ints = np.ascontiguousarray(
            np.where(self.inside, rows * hex_rect.columns + columns, own)
        )
        self.on_edge: Mask = ~np.asarray(self.inside.all(0))
        # A vast map has its features further apart, or there would be more than anyone could use.
        self.sparseness: float = max(1, self.size / _FULL_DETAIL) ** (1 / 3)

    def hex(self, index: int) -> Hex:
        return self.hex_rect.hex(*divmod(int(index), self.hex_rect.columns))

    def rng(self, purpose: str) -> np.random.Generator:
        """A random generator for one purpose, so that one slider leaves the rest of the world alone."""
        return np.random.default_rng([self._seed, *purpose.encode()])

    def noise(self, purpose: str, span: float, smoothness: float = 2.0) -> Floats:
        """Spectral noise of mean 0 and deviation 1, with its largest features about `span` hexes apart."""
        rows, columns = (64 * math.ceil(side * 1.2 / 64 + 0.1) for side in (self.height, self.width))
        white = np.fft.rfft2(self.rng(purpose).standard_normal((rows, columns), np.float32))
        frequency = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns)) * span
        white *= frequency / (1 + frequency**2) ** ((smoothness + 1) / 2)
        grid = np.fft.irfft2(white, (rows, columns))
        (dy, y), (dx, x) = np.modf(self.y), np.modf(self.x)
        corner = y.astype(np.intp) * columns + x.astype(np.intp)
        upper, lower = (
            grid.take(at) * (1 - dx) + grid.take(at + 1) * dx for at in (corner, corner + columns)
        )
        values: Floats = upper * (1 - dy) + lower * dy
        return standardise(values)

    def blur(self, values: NDArray[Any], times: int = 1) -> Floats:
        """Each value averaged with its six neighbours, this many times."""
        result = values.astype(np.float32)
        for _ in range(times):
            result = (result + result[self.neighbours].sum(0)) / 7
        return result

    def beside(self, mask: Mask) -> Mask:
        """The hexes that have a neighbour in the mask."""
        return np.asarray(mask[self.neighbours].any(0))

    def components(self, mask: Mask) -> tuple[Ints, Ints]:
        """For each hex, a number for its connected patch of the mask and that patch's size (0 outside it)."""
        directions, hexes = np.nonzero(mask & mask[self.neighbours[:3]])
        labels = component_labels(self.size, hexes, self.neighbours[directions, hexes])
        return labels, np.bincount(labels)[labels] * mask

    def choose_spaced(self, appeal: Floats, allowed: Mask, count: int, apart: float) -> list[int]:
        """Greedily choose up to `count` of the most appealing hexes, no two closer than `apart`."""
        candidates = np.flatnonzero(allowed)
        free, chosen = allowed.copy(), list[int]()
        indexes = np.arange(self.size).reshape(-1, self.hex_rect.columns)
        reach = math.ceil(apart * 1.2)
        for index in candidates[np.argsort(-appeal[candidates], kind="stable")].tolist():
            if len(chosen) == count:
                break
            if free[index]:
                chosen.append(index)
                y, x = divmod(index, self.hex_rect.columns)
                near = indexes[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
                free[near[np.hypot(self.x[near] - self.x[index], self.y[near] - self.y[index]) < apart]] = (
                    False
                )
        return chosen


def component_labels(size: int, starts: Ints, ends: Ints) -> Ints:
    """The connected component of each node of a graph, given its edges."""
    links = coo_array((np.ones(len(starts), np.int8), (starts, ends)), shape=(size, size))
    return connected_components(links.tocsr(), directed=False)[1]


def standardise(values: Floats) -> Floats:
    """The values scaled to a mean of 0 and a standard deviation of 1."""
    result: Floats = (values - values.mean()) / values.std()
    return result


def top_share(values: Floats, among: Mask, share: float) -> Mask:
    """A mask of that share of the hexes `among` which has the greatest values."""
    if not among.any():
        return among
    result: Mask = among & (values > np.quantile(values[among], 1 - min(1, share)))
    return result
