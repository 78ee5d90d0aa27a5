"""Chooses the zoom levels at which maps are painted, and the tiles of each that have something to show."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from hexdesk.grid import ACROSS, HexRect
from hexdesk.render.core.hex_arrays import Mask, cell_nodes
from hexdesk.render.core.shapes import Floats

TILE = 512  # pixels
FULL_DETAIL = 128  # the pixels a hex of the level that has every name
_SHARPEST = 256  # the same picture, for a close look
_MAX_TILES_WITH_SHARPEST = 600
_SHARPNESS = 2.56  # of a tile's pixels to one of the page's, as phones have two or three
_NARROWEST_SCREEN = 320  # pixels, across which the coarsest level fits
_NAME_REACH = (110, 40)  # pixels across and down, by which a name may overhang the fog
_FOG_REACH = 1.2 * ACROSS

TilePlace = tuple[int, int]  # column and row, from the scene's origin


class Level(NamedTuple):
    """One size at which a map is painted."""

    hex_pixels: float

    @property
    def density(self) -> float:
        """A tile's pixels for each scene unit."""
        return self.hex_pixels / ACROSS

    @property
    def scale(self) -> float:
        """The zoom that its names and lines are sized for."""
        return self.density / _SHARPNESS

    @property
    def side(self) -> float:
        """Of a tile, in scene units."""
        return TILE / self.density


Pyramid = dict[Level, list[TilePlace]]  # the coarsest level first


def run_boxes(hex_rect: HexRect, mask: Mask) -> Floats:
    """A scene box through the centres of each run of these hexes along a row."""
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    first = cell_nodes(hex_rect, rows[::2], columns[::2]) * np.array(hex_rect.layout.unit)
    last = cell_nodes(hex_rect, rows[1::2], columns[1::2] - 1) * np.array(hex_rect.layout.unit)
    return np.hstack([np.minimum(first, last), np.maximum(first, last)])


def tiles_touching(boxes: Floats, level: Level, reach: float | Floats = 0) -> set[TilePlace]:
    grown = np.hstack([boxes[:, :2] - reach, boxes[:, 2:] + reach])
    ranges = np.unique((grown // level.side).astype(int), axis=0).tolist()
    return {
        place
        for left, top, right, bottom in ranges
        for place in product(range(left, right + 1), range(top, bottom + 1))
    }


def pyramid_of(boxes: Floats, max_tiles: int) -> Pyramid:
    """The tiles that show what is in the boxes, at each level that is not far beyond the limit."""
    pyramid: Pyramid = {}
    for level in _levels(float((boxes[:, 2:].max(0) - boxes[:, :2].min(0)).max())):
        reach = _FOG_REACH + np.array(_NAME_REACH) / min(level.scale, Level(FULL_DETAIL).scale)
        pyramid[level] = sorted(tiles_touching(boxes, level, reach))
        if len(pyramid[level]) > max_tiles / 2:
            break
    return pyramid


def _levels(extent: float) -> Iterator[Level]:
    level = Level(FULL_DETAIL / 2)
    while extent * level.scale > _NARROWEST_SCREEN:
        level = Level(level.hex_pixels / 2)
    while level.hex_pixels <= _SHARPEST:
        yield level
        level = Level(level.hex_pixels * 2)


def within_limit(pyramids: Mapping[str, Pyramid], max_tiles: int) -> dict[str, Pyramid]:
    """The pyramids without their finest levels, as far as need be. The largest level goes first."""
    kept = {key: dict(pyramid) for key, pyramid in pyramids.items()}
    sharpest = Level(_SHARPEST)

    def total() -> int:
        return sum(len(tiles) for pyramid in kept.values() for tiles in pyramid.values())

    # It makes a map three times as large, so only a small atlas has it.
    for pyramid in sorted(kept.values(), key=lambda each: -len(each.get(sharpest, ()))):
        if total() > min(max_tiles / 2, _MAX_TILES_WITH_SHARPEST):
            pyramid.pop(sharpest, None)
    while total() > max_tiles:
        if not (reducible := [pyramid for pyramid in kept.values() if len(pyramid) > 1]):
            break
        max(reducible, key=lambda each: len(each[max(each)])).popitem()
    return kept
