"""Rebuilds the positions of a save's cells, which it does not store.

A save has a jittered grid of points. The generator drops those in the open sea and adds more along coasts,
and numbers everything else by the result, which it calls the pack.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import Delaunay, QhullError

from hexdesk.files.importers.common.limits import reporting_damage
from hexdesk.files.importers.maps.azgaar.records import SEA_LEVEL, Floats, Ints


def rebuild_cells(
    points: Floats, boundary: Floats, spacing: float, height: Ints, coast: Ints, in_lake: NDArray[np.bool_]
) -> tuple[Floats, Ints]:
    """The position of each cell, and the point of the grid that it comes from.

    `coast` is each point's distance from the shore: 1 for the first land, -1 for the first water.
    """
    count = len(points)
    thinned = (coast == -2) & ((np.arange(count) % 4 == 0) | in_lake)
    kept = ((height >= SEA_LEVEL) | (coast == -1) | (coast == -2)) & ~thinned
    with reporting_damage("its grid", QhullError, ValueError):
        starts, others = Delaunay(np.concatenate([points, boundary])).vertex_neighbor_vertices
    owners = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    on_edge = np.isin(np.arange(count), owners[others >= count])
    inner = (owners < others) & (others < count)
    owners, others = owners[inner], others[inner]
    far_enough = ((points[owners] - points[others]) ** 2).sum(1) >= spacing**2
    split = (
        kept[owners]
        & ~on_edge[owners]
        & (abs(coast[owners]) == 1)
        & (coast[owners] == coast[others])
        & far_enough
    )
    # A point is paired with itself, so that it sorts before the midpoints that follow it.
    firsts, seconds = (np.concatenate([np.flatnonzero(kept), ends[split]]) for ends in (owners, others))
    order = np.lexsort((seconds, firsts))
    return (points[firsts[order]] + points[seconds[order]]) / 2, firsts[order]
