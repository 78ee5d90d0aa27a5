"""A rectangle of the terrain as arrays, and the colour of each terrain."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain
from hexdesk.render.core.hex_arrays import Mask, neighbour_values, on_border
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import MapStyle, mix

NOTHING = -1


class TerrainColours:
    """The terrain and the colours for each byte of a map's terrain grid."""

    def __init__(
        self, legend: dict[str, str], terrains: dict[str, Terrain], style: MapStyle, no_symbols: bool
    ) -> None:
        if no_symbols:  # then only tone tells one terrain from another
            style = replace(style, land_shading=0.9)
        self.terrains = [terrains.get(id, STOCK_TERRAINS[BLANK]) for id in legend.values()]
        self.wet = np.array([terrain.water is not None for terrain in self.terrains])
        self.wet_bytes = self.wet.tobytes().ljust(256, b"\0")
        self.fills = [style.terrain_fill(terrain) for terrain in self.terrains]
        coastal = [
            mix(fill, style.shallows, 0.6) if kind.water else mix(fill, style.shore, 0.45)
            for fill, kind in zip(self.fills, self.terrains, strict=True)
        ]
        # RGB by byte, followed by the tinted RGB of coastal hexes.
        self.zoomed_out_rgb = np.array([colour.rgb() for colour in (*self.fills, *coastal)], np.uint32)


_palette = identity_cache(8)(TerrainColours)


def terrain_colours(snapshot: MapSnapshot, style: MapStyle, no_symbols: bool = False) -> TerrainColours:
    return _palette(snapshot.hex_map.legend, snapshot.terrains, style, no_symbols)


class TerrainWindow:
    """The terrain of a rectangle of hexes, as arrays.

    The rectangle must overlap the map. Outside the map, the hexes at its edge are repeated.
    """

    def __init__(self, hex_map: Map, window: HexRect, palette: TerrainColours) -> None:
        self.hex_rect, self.palette = window, palette
        band, shape = _bytes_under(hex_map, window), (window.rows, window.columns)
        self.cells = np.frombuffer(band, np.uint8).reshape(shape).astype(np.int16)
        self.wet: Mask = np.frombuffer(band.translate(palette.wet_bytes), bool).reshape(shape)

    @cached_property
    def coastal(self) -> Mask:
        """The hexes, water or land, that touch the coast."""
        return on_border(self.hex_rect, self.wet)

    @cached_property
    def across_coast(self) -> NDArray[np.int16]:
        """(6, rows, columns): the terrain beyond each side that is on the coast, and elsewhere NOTHING."""
        around = neighbour_values(self.hex_rect, self.cells, NOTHING)
        return np.where(self.palette.wet.take(around) == self.wet, np.int16(NOTHING), around)

    @cached_property
    def under_coast(self) -> NDArray[np.int16]:
        """The terrain that shows in each hex where the coast's curve cuts into it."""
        return np.asarray(self.across_coast.max(0))


def _bytes_under(hex_map: Map, window: HexRect) -> bytes:
    """The window's terrain bytes, row by row. The window must overlap the map."""
    whole, inside = hex_map.hex_rect, window & hex_map.hex_rect
    ys, xs = whole.slices(inside)
    rows = [row[xs] for row in hex_map.terrain.rows[ys]]
    if inside.columns < window.columns:
        left = inside.left - window.left
        right = window.columns - inside.columns - left
        rows = [row[:1] * left + row + row[-1:] * right for row in rows]
    above = inside.top - window.top
    return b"".join(rows[:1] * above + rows + rows[-1:] * (window.rows - inside.rows - above))
