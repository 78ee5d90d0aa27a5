"""Finds where a name fits inside a region, by trying many arcs on a coarse chart of the region's depth."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from hexdesk.grid import ACROSS, Layout, Point
from hexdesk.model.cartography import Region
from hexdesk.model.record_index import region_hexes
from hexdesk.render.core.hex_arrays import Ints, Mask, hex_nodes, mask_of, xy_pairs
from hexdesk.render.core.shapes import Floats

_CELLS = 56  # along the chart's longer side
_STEPS = 12  # along each half of an arc
_MIDDLES = 30
_ANGLES = (0, 8, -8, 18, -18, 30, -30, 44, -44, 60, -60, 75, -75, -90)
_BENDS = (0.0, 0.8, -0.8, 1.6, -1.6, 2.6, -2.6)  # radians over the region's whole length
_MAX_TURN = 1.15  # radians over a name
_FILL = 0.88  # the share of an arc that a name may take
_MAX_SPREAD = 1.6  # times a name's own width
_OVERHANG = 5  # in scene units
_BEST_FITS, _OTHER_FITS = 6, 12


class Shape(NamedTuple):
    """The width and height of a name in ems, on one line or on two."""

    width: float
    height: float


class Fit(NamedTuple):
    """A place for a name."""

    shape: int  # which of those offered
    middle: Point
    em: float
    width: float  # that its letters can spread over
    angle: float
    bend: float


def best_fits(region: Region, layout: Layout, shapes: list[Shape], largest_em: float) -> list[Fit]:
    """Places for a name in different parts of the region, best first."""
    inside, corner, cell = _chart(region, layout)
    side, depths = max(inside.shape), (_depths(inside) - 0.5) * np.float32(cell)
    ys, xs, centrality = _middles(depths)
    angles, bends, offsets = _arcs()
    # Axes: middle, arc, step along the arc.
    padded, moves = np.pad(depths, side), np.rint(offsets * side).astype(np.int64)
    starts, moves = (ys + side) * padded.shape[1] + xs + side, moves[..., 1] * padded.shape[1] + moves[..., 0]
    room = np.minimum(*(padded.take(starts[:, None, None] + half) for half in moves))
    room = np.minimum.accumulate(np.minimum(room, depths[ys, xs, None, None]), axis=2).clip(0)
    shares = np.arange(1, _STEPS + 1, dtype=np.float32) / _STEPS
    lengths, turns = shares * np.float32(side * cell * _FILL), np.abs(bends[:, None]) * shares
    grace = (1 - 0.3 * (np.abs(angles[:, None]) / 90) ** 1.3) * (1 - 0.07 * turns) * (turns <= _MAX_TURN)
    scored: list[tuple[float, Fit]] = []
    for number, (width, height) in enumerate(shapes):
        ems = np.minimum(
            np.minimum(lengths / width, largest_em), (room + _OVERHANG) * (1.7 / height) * (room > 0)
        )
        widths = np.minimum(lengths, ems * (width * _MAX_SPREAD))
        scores = ems * (1 + widths * (0.5 / lengths[-1])) * (1 + 0.1 * room / depths.max()) * grace
        # Two lines read well only when they are nearly level and straight.
        two_lines = 0.84 * (turns < 0.5) * np.where(np.abs(angles[:, None]) > 20, 0.7, 1)
        scores *= centrality[:, None, None] * (1 if height < 1.5 else two_lines)
        for middle, best in enumerate(scores.reshape(len(ys), -1).argmax(1).tolist()):
            arc, step = divmod(best, _STEPS)
            at = float(corner[0] + xs[middle] * cell), float(corner[1] + ys[middle] * cell)
            em, spread = float(ems[middle, arc, step]), float(widths[middle, arc, step])
            fit = Fit(number, at, em, spread, float(angles[arc]), float(bends[arc]) / (side * cell))
            scored.append((float(scores[middle, arc, step]), fit))
    scored.sort(reverse=True)
    good = [fit for score, fit in scored if score >= 0.5 * scored[0][0]]
    # The best lie close together, and one site may be in the way of them all. The rest are short, and apart.
    others = [fit._replace(width=0) for fit in good[:_BEST_FITS]]
    others += [fit._replace(em=fit.em * 0.85, width=0) for fit in good[_BEST_FITS:]]
    others = others[:: 1 + len(others) // _OTHER_FITS]
    last_resorts = [fit._replace(em=fit.em * 0.75) for fit in others[::2]]
    return good[:_BEST_FITS] + others + last_resorts


def _chart(region: Region, layout: Layout) -> tuple[Mask, Floats, float]:
    """Which square cells are in the region; the middle of the first cell; and a cell's side."""
    hexes = region_hexes(region)
    centres, (hex_rect, mask) = hex_nodes(layout, hexes) * layout.unit, mask_of(layout, hexes)
    corner, size = centres.min(0) - ACROSS / 2, np.ptp(centres, axis=0) + ACROSS
    cell = max(ACROSS / 5, float(size.max()) / _CELLS)
    xs, ys = np.meshgrid(*(np.arange(math.ceil(length / cell) + 1) * cell for length in size))
    columns, rows = _hexes_under(layout, xs + corner[0], ys + corner[1])
    inside = np.pad(mask, 2)[
        (rows - hex_rect.top + 2).clip(0, hex_rect.rows + 3),
        (columns - hex_rect.left + 2).clip(0, hex_rect.columns + 3),
    ]
    # A thin region could pass between the middles of large cells.
    own_xs, own_ys = np.rint((centres[:: 1 + len(centres) // 2000] - corner) / cell).astype(np.int64).T
    inside[own_ys, own_xs] = True
    return inside, corner, cell


def _hexes_under(layout: Layout, xs: Floats, ys: Floats) -> tuple[Ints, Ints]:
    """The columns and rows at these points, taking hexes for bricks."""
    xs, ys = xs / layout.unit[0], ys / layout.unit[1]
    if layout.flat:
        columns = np.rint(xs / 3).astype(np.int64)
        return columns, np.rint((ys - layout.centre_node(columns, 0 * columns)[1]) / 2).astype(np.int64)
    rows = np.rint(ys / 3).astype(np.int64)
    return np.rint((xs - layout.centre_node(0 * rows, rows)[0]) / 2).astype(np.int64), rows


def _depths(inside: Mask) -> Floats:
    """About how many cells each is from the outside, found by peeling off one layer at a time."""
    depths, left = np.zeros(inside.shape, np.float32), np.pad(inside, 1)
    for layer in range(_CELLS):
        core = left[1:-1, 1:-1]
        if not core.any():
            break
        depths += core
        kept = core & left[:-2, 1:-1] & left[2:, 1:-1] & left[1:-1, :-2] & left[1:-1, 2:]
        if layer % 2:
            kept &= left[:-2, :-2] & left[2:, 2:] & left[:-2, 2:] & left[2:, :-2]
        core[:] = kept
    return depths


def _middles(depths: Floats) -> tuple[Ints, Ints, Floats]:
    """Cells well inside the region, and how central each is, from 1 downwards."""
    ys, xs = np.nonzero(depths >= 0.45 * depths.max())
    away = np.hypot(ys - ys.mean(), xs - xs.mean()) / max(depths.shape)
    # Steps of the golden ratio spread the sample over rows and columns alike.
    sample = (np.arange(_MIDDLES) * 0.618034 % 1 * len(ys)).astype(np.int64)
    chosen = sorted({*sample.tolist(), int(away.argmin())})
    return ys[chosen], xs[chosen], (1 - 0.45 * away[chosen]).astype(np.float32)


@cache
def _arcs() -> tuple[Floats, Floats, Floats]:
    """Each arc's angle and bend, and its points for a region of length 1: by half, arc and step."""
    angles, bends = (each.ravel() for each in np.meshgrid(_ANGLES, _BENDS))
    along = np.array([-0.5, 0.5])[:, None, None] * np.arange(1, _STEPS + 1) / _STEPS
    turn = bends[:, None] * along
    chords = along * np.sinc(turn / math.tau) * np.exp(1j * (np.radians(angles)[:, None] + turn / 2))
    return angles.astype(np.float32), bends.astype(np.float32), xy_pairs(chords.real, chords.imag)
