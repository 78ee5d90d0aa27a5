"""Scatters points evenly over the scene, for trees and the like."""

import numpy as np

from hexdesk.render.core.hex_arrays import Ints, noise, xy_pairs
from hexdesk.render.core.shapes import Box, Floats

_ROW_SHARE = 0.8  # of the spacing, between rows


def scatter(box: Box, spacing: float, salt: int) -> tuple[Floats, Ints]:
    """The points of a jittered lattice that are in a box, and each one's node, for `noise` to choose by.

    A point is the same whatever the box.
    """
    steps = np.array([spacing, spacing * _ROW_SHARE])
    first, last = (
        np.floor(np.reshape(box, (2, 2)) / steps).astype(np.int64) + np.array([[-1], [2]])
    ).tolist()
    nodes = xy_pairs(*np.meshgrid(*map(np.arange, first, last))).reshape(-1, 2)
    shifts = xy_pairs(noise(nodes, salt) * 0.8 + nodes[:, 1] % 2 / 2, noise(nodes, salt + 1) * 0.9)
    points = (nodes + shifts - 0.5) * steps
    x, y = points.T
    inside = np.flatnonzero((x >= box[0]) & (y >= box[1]) & (x < box[2]) & (y < box[3]))
    return points.take(inside, axis=0), nodes.take(inside, axis=0)
