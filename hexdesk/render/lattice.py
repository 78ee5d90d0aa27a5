"""Grid maths on whole arrays of hexes."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame, Hex, Layout, Spot
from hexdesk.grid.address import ROW_STEP, SPOTS_A_HEX

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_ZERO = Hex(0, 0)


def noise(nodes: NDArray[Any], salt: int = 0) -> NDArray[np.float64]:
    """A number from 0 to 1 for each node, which depends on nothing but its address."""
    mixed = (nodes[..., 0] * 374761393 + nodes[..., 1] * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 16) * 1103515245 & 0xFFFFFFFF
    return np.asarray(mixed / 2**32)


def wobble(nodes: NDArray[Any], reach: float) -> NDArray[np.float64]:
    """A small shift for each node, as a pen would make."""
    return (noise(nodes[..., None, :] + [[0, 0], [7919, 104729]]) * 2 - 1) * reach


def pairs(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    both = np.empty((*x.shape, 2), x.dtype)
    both[..., 0], both[..., 1] = x, y
    return both


def addresses(hexes: Ints) -> tuple[Ints, Ints]:
    """The columns and rows of packed hexes."""
    return hexes % ROW_STEP - _ZERO % ROW_STEP, hexes // ROW_STEP - _ZERO // ROW_STEP


def hex_nodes(layout: Layout, hexes: Ints) -> Ints:
    return pairs(*layout.lattice(*addresses(hexes)))


def centres_of(layout: Layout, hexes: Iterable[Hex]) -> NDArray[np.float64]:
    return np.asarray(hex_nodes(layout, np.fromiter(hexes, np.int64)) * layout.unit)


def spot_nodes(layout: Layout, spots: Ints) -> Ints:
    offsets = np.zeros((SPOTS_A_HEX, 2), np.int64)
    offsets[[Spot(_ZERO, name) % SPOTS_A_HEX for name in layout.compass]] = corner_offsets(layout)
    return hex_nodes(layout, spots // SPOTS_A_HEX) + offsets[spots % SPOTS_A_HEX]


def cell_nodes(frame: Frame, ys: NDArray[Any], xs: NDArray[Any]) -> Ints:
    return pairs(*frame.layout.lattice(xs + frame.left, ys + frame.top))


def node_keys(nodes: Ints) -> Ints:
    return nodes[:, 0] + (nodes[:, 1] << 20)


def find(keys: Ints, wanted: Ints) -> tuple[Ints, Mask]:
    """Where each of `wanted` is among `keys`, and whether it is there at all."""
    ranked = np.argsort(keys, kind="stable")
    places = ranked[np.searchsorted(keys[ranked], wanted).clip(max=len(keys) - 1)]
    return places, keys[places] == wanted


def fingerprints(*columns: NDArray[Any]) -> NDArray[np.uint64]:
    """A number for each row of these columns, which changes if any of them does."""
    prints = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        prints ^= prints >> np.uint64(29)
        prints += ((column * 1024).astype(np.int64) if column.dtype == float else column).astype(np.uint64)
        prints *= np.uint64(0x9E3779B97F4A7C15)
    return prints


def unmatched(a: NDArray[Any], b: NDArray[Any]) -> tuple[Ints, Ints]:
    """The indexes of the values of `a` that `b` lacks, and of those of `b` that `a` lacks."""
    shortest, alike = min(len(a), len(b)), []
    for step in (1, -1):  # most edits leave both ends alone
        alike.append(int(np.argmin(np.append(a[::step][:shortest] == b[::step][:shortest], False))))
        shortest -= alike[-1]
    a, b = (values[alike[0] : len(values) - alike[1]] for values in (a, b))
    first, second = (
        np.flatnonzero(~find(other, own)[1]) if len(other) else np.arange(len(own))
        for own, other in ((a, b), (b, a))
    )
    return first + alike[0], second + alike[0]


@cache
def corner_offsets(layout: Layout) -> Ints:
    return np.asarray(
        np.subtract([layout.corner(_ZERO, index) for index in range(6)], layout.hex_node(_ZERO))
    )


def beside(frame: Frame, cells: NDArray[Any], outside: int) -> NDArray[Any]:
    """For each direction, the value of each cell's neighbour: an array (6, rows, columns)."""
    rows, columns = cells.shape
    padded = np.full((rows + 2, columns + 2), outside, cells.dtype)
    padded[1:-1, 1:-1] = cells
    result = np.empty((6, rows, columns), cells.dtype)
    flat = frame.layout.flat
    for parity, offsets in enumerate(frame.layout.offsets):
        lanes = slice((parity - (frame.left if flat else frame.top)) % 2, None, 2)
        part = (slice(None), lanes) if flat else (lanes,)
        for direction, (dx, dy) in enumerate(offsets):
            result[direction][part] = padded[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + columns][part]
    return result


def on_border(frame: Frame, mask: Mask) -> Mask:
    """The cells, marked or not, with a neighbour that differs."""
    result, flat = np.zeros(mask.shape, bool), frame.layout.flat
    rows, columns = mask.shape
    parities = (np.arange(columns) + frame.left if flat else np.arange(rows)[:, None] + frame.top) % 2
    # Each side once, over whole rows: far quicker on a million hexes than `beside`.
    even, odd = (set(offsets) for offsets in frame.layout.offsets)
    for dx, dy in (offset for offset in even | odd if offset[::-1] > (0, 0)):
        here = np.s_[: rows - dy, max(0, -dx) : columns - max(0, dx)]
        there = np.s_[dy:, max(0, dx) : columns + min(0, dx)]
        differs = mask[here] != mask[there]
        if (dx, dy) not in even & odd:
            differs &= np.broadcast_to(parities == ((dx, dy) in odd), mask.shape)[here]
        result[here] |= differs
        result[there] |= differs
    return result


def mask_of(layout: Layout, hexes: Ints) -> tuple[Frame, Mask]:
    """The smallest frame that holds these hexes, and which of its cells they are."""
    columns, rows = addresses(hexes)
    if not len(rows):
        return Frame(layout, 0, 0, 0, 0), np.zeros((0, 0), bool)
    left, top = int(columns.min()), int(rows.min())
    mask = np.zeros((rows.max() - top + 1, columns.max() - left + 1), bool)
    mask[rows - top, columns - left] = True
    return Frame(layout, left, top, mask.shape[1], mask.shape[0]), mask


def border(frame: Frame, mask: Mask) -> tuple[Ints, Ints]:
    """The corners round the marked hexes, in rings with the inside on the right, and each ring's size."""
    outward = np.flatnonzero(mask & ~beside(frame, mask, False))
    directions, ys, xs = np.unravel_index(outward, (6, *mask.shape))
    centres, offsets = cell_nodes(frame, ys, xs), corner_offsets(frame.layout)
    starts, ends = centres + offsets[directions], centres + offsets[(directions + 1) % 6]
    # Three hexes meet at a corner, so a border never forks.
    following = find(node_keys(starts), node_keys(ends))[0].tolist()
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


def ring_links(sizes: Ints) -> tuple[Ints, Ints]:
    """For rings laid end to end, the index before and the index after each."""
    last = np.cumsum(sizes) - 1
    first = last - sizes + 1
    before, after = np.arange(sizes.sum()) - 1, np.arange(sizes.sum()) + 1
    before[first], after[last] = last, first
    return before, after
