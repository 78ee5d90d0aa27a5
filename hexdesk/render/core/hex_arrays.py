"""Grid maths on whole NumPy arrays of hexes."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import GridPoint, Hex, HexRect, Layout
from hexdesk.grid.address import POINTS_PER_HEX, ROW_STEP

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_ZERO = Hex(0, 0)


def noise(nodes: NDArray[Any], salt: int = 0) -> NDArray[np.float64]:
    """A hash from 0 to 1 for each node, which depends only on its coordinates and the salt."""
    mixed = (nodes[..., 0] * 374761393 + nodes[..., 1] * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 16) * 1103515245 & 0xFFFFFFFF
    return np.asarray(mixed / 2**32)


def jitter(nodes: NDArray[Any], reach: float) -> NDArray[np.float64]:
    """A repeatable random offset of up to `reach` for each node, so that lines look hand-drawn."""
    return (noise(nodes[..., None, :] + [[0, 0], [7919, 104729]]) * 2 - 1) * reach


def xy_pairs(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """Stack two arrays along a new last axis."""
    both = np.empty((*x.shape, 2), x.dtype)
    both[..., 0], both[..., 1] = x, y
    return both


def addresses(hexes: Ints) -> tuple[Ints, Ints]:
    """The columns and rows of packed hexes."""
    return hexes % ROW_STEP - _ZERO % ROW_STEP, hexes // ROW_STEP - _ZERO // ROW_STEP


def hex_nodes(layout: Layout, hexes: Ints) -> Ints:
    return xy_pairs(*layout.centre_node(*addresses(hexes)))


def centres_of(layout: Layout, hexes: Iterable[Hex]) -> NDArray[np.float64]:
    return np.asarray(hex_nodes(layout, np.fromiter(hexes, np.int64)) * layout.unit)


def spot_nodes(layout: Layout, spots: Ints) -> Ints:
    offsets = np.zeros((POINTS_PER_HEX, 2), np.int64)
    offsets[[GridPoint(_ZERO, name) % POINTS_PER_HEX for name in layout.compass]] = corner_offsets(layout)
    return hex_nodes(layout, spots // POINTS_PER_HEX) + offsets[spots % POINTS_PER_HEX]


def cell_nodes(hex_rect: HexRect, ys: NDArray[Any], xs: NDArray[Any]) -> Ints:
    return xy_pairs(*hex_rect.layout.centre_node(xs + hex_rect.left, ys + hex_rect.top))


def node_keys(nodes: Ints) -> Ints:
    """One integer for each node, for sorting and searching."""
    return nodes[:, 0] + (nodes[:, 1] << 20)


def find_keys(keys: Ints, wanted: Ints) -> tuple[Ints, Mask]:
    """The index of each of `wanted` in `keys`, and whether it was found."""
    ranked = np.argsort(keys, kind="stable")
    places = ranked[np.searchsorted(keys[ranked], wanted).clip(max=len(keys) - 1)]
    return places, keys[places] == wanted


def fingerprints(*columns: NDArray[Any]) -> NDArray[np.uint64]:
    """A 64-bit hash of each row of these columns."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        hashes ^= hashes >> np.uint64(29)
        integers = (column * 1024).astype(np.int64) if column.dtype == float else column
        hashes += integers.astype(np.uint64)
        hashes *= np.uint64(0x9E3779B97F4A7C15)
    return hashes


def _common_length(a: NDArray[Any], b: NDArray[Any], limit: int) -> int:
    """How many leading values two arrays share, up to `limit`."""
    return int(np.argmin(np.append(a[:limit] == b[:limit], False)))


def _missing_from(known: NDArray[Any], values: NDArray[Any]) -> Ints:
    """The indexes of the values that `known` lacks."""
    if not len(known):
        return np.arange(len(values))
    return np.flatnonzero(~find_keys(known, values)[1])


def unmatched_indexes(a: NDArray[Any], b: NDArray[Any]) -> tuple[Ints, Ints]:
    """The indexes of the values of `a` that `b` lacks, and of those of `b` that `a` lacks."""
    # Most edits leave both ends alone, so skip the common head and tail.
    shortest = min(len(a), len(b))
    head = _common_length(a, b, shortest)
    tail = _common_length(a[::-1], b[::-1], shortest - head)
    a, b = a[head : len(a) - tail], b[head : len(b) - tail]
    return _missing_from(b, a) + head, _missing_from(a, b) + head


@cache
def corner_offsets(layout: Layout) -> Ints:
    """The six corners of a hex, relative to its centre node."""
    return np.asarray(
        np.subtract([layout.corner(_ZERO, index) for index in range(6)], layout.hex_node(_ZERO))
    )


def neighbour_values(hex_rect: HexRect, cells: NDArray[Any], outside: int) -> NDArray[Any]:
    """For each direction, the value of each cell's neighbour: an array (6, rows, columns)."""
    rows, columns = cells.shape
    padded = np.full((rows + 2, columns + 2), outside, cells.dtype)
    padded[1:-1, 1:-1] = cells
    result = np.empty((6, rows, columns), cells.dtype)
    flat = hex_rect.layout.flat
    for parity, offsets in enumerate(hex_rect.layout.offsets):
        lanes = slice((parity - (hex_rect.left if flat else hex_rect.top)) % 2, None, 2)
        part = (slice(None), lanes) if flat else (lanes,)
        for direction, (dx, dy) in enumerate(offsets):
            result[direction][part] = padded[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + columns][part]
    return result


def on_border(hex_rect: HexRect, mask: Mask) -> Mask:
    """Which cells, marked or not, have a neighbour that differs."""
    result, flat = np.zeros(mask.shape, bool), hex_rect.layout.flat
    rows, columns = mask.shape
    parities = (np.arange(columns) + hex_rect.left if flat else np.arange(rows)[:, None] + hex_rect.top) % 2
    # Each side once, over whole rows: far quicker on a million hexes than `neighbour_values`.
    even, odd = (set(offsets) for offsets in hex_rect.layout.offsets)
    for dx, dy in (offset for offset in even | odd if offset[::-1] > (0, 0)):
        here = np.s_[: rows - dy, max(0, -dx) : columns - max(0, dx)]
        there = np.s_[dy:, max(0, dx) : columns + min(0, dx)]
        differs = mask[here] != mask[there]
        if (dx, dy) not in even & odd:
            differs &= np.broadcast_to(parities == ((dx, dy) in odd), mask.shape)[here]
        result[here] |= differs
        result[there] |= differs
    return result


def mask_of(layout: Layout, hexes: Ints) -> tuple[HexRect, Mask]:
    """The smallest rectangle that holds these hexes, and a mask of them in it."""
    columns, rows = addresses(hexes)
    if not len(rows):
        return HexRect(layout, 0, 0, 0, 0), np.zeros((0, 0), bool)
    left, top = int(columns.min()), int(rows.min())
    mask = np.zeros((rows.max() - top + 1, columns.max() - left + 1), bool)
    mask[rows - top, columns - left] = True
    return HexRect(layout, left, top, mask.shape[1], mask.shape[0]), mask


def border_rings(hex_rect: HexRect, mask: Mask) -> tuple[Ints, Ints]:
    """The corners round the marked hexes, in rings with the inside on the right, and each ring's size."""
    outward = np.flatnonzero(mask & ~neighbour_values(hex_rect, mask, False))
    directions, ys, xs = np.unravel_index(outward, (6, *mask.shape))
    centres, offsets = cell_nodes(hex_rect, ys, xs), corner_offsets(hex_rect.layout)
    starts, ends = centres + offsets[directions], centres + offsets[(directions + 1) % 6]
    # Three hexes meet at a corner, so a border never forks.
    following = find_keys(node_keys(starts), node_keys(ends))[0].tolist()
    order: list[int] = []
    sizes = []
    for side in range(len(following)):
        before = len(order)
        while (after := following[side]) >= 0:
            order.append(side)
            following[side], side = -1, after
        if len(order) > before:
            sizes.append(len(order) - before)
    return starts[order], np.array(sizes, np.int64)


def ring_neighbours(sizes: Ints) -> tuple[Ints, Ints]:
    """For rings stored end to end, the previous and the next index of each item."""
    last = np.cumsum(sizes) - 1
    first = last - sizes + 1
    before, after = np.arange(sizes.sum()) - 1, np.arange(sizes.sum()) + 1
    before[first], after[last] = last, first
    return before, after
