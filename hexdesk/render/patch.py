"""A rectangle of the terrain as arrays, and the colour of each terrain."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame
from hexdesk.memo import by_identity
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK, STOCK, Terrain
from hexdesk.render.lattice import Mask, neighbour_values, on_border
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import Inks, mix

NOTHING = -1


class Palette:
    """The terrain and the colours for each byte of a map's terrain grid."""

    def __init__(
        self, legend: dict[str, str], terrains: dict[str, Terrain], inks: Inks, no_symbols: bool
    ) -> None:
        if no_symbols:  # then only tone tells one terrain from another
            inks = replace(inks, land_shading=0.9)
        self.terrains = [terrains.get(id, STOCK[BLANK]) for id in legend.values()]
        self.wet = np.array([terrain.water is not None for terrain in self.terrains])
        self.wet_bytes = self.wet.tobytes().ljust(256, b"\0")
        self.fills = [inks.terrain_fill(terrain) for terrain in self.terrains]
        coastal = [
            mix(fill, inks.shallows, 0.6) if kind.water else mix(fill, inks.shore, 0.45)
            for fill, kind in zip(self.fills, self.terrains, strict=True)
        ]
        # RGB by byte, followed by the tinted RGB of coastal hexes.
        self.zoomed_out_rgb = np.array([colour.rgb() for colour in (*self.fills, *coastal)], np.uint32)


_palette = by_identity(8)(Palette)


def terrain_colours(sheet: Sheet, inks: Inks, no_symbols: bool = False) -> Palette:
    return _palette(sheet.world.legend, sheet.terrains, inks, no_symbols)


class Patch:
    """The terrain of a rectangle of hexes, as arrays.

    The rectangle must overlap the map. Outside the map, the hexes at its edge are repeated.
    """

    def __init__(self, world: Map, window: Frame, palette: Palette) -> None:
        self.frame, self.palette = window, palette
        band, shape = _bytes_under(world, window), (window.rows, window.columns)
        self.cells = np.frombuffer(band, np.uint8).reshape(shape).astype(np.int16)
        self.wet: Mask = np.frombuffer(band.translate(palette.wet_bytes), bool).reshape(shape)

    @cached_property
    def coastal(self) -> Mask:
        """The hexes, water or land, that touch the coast."""
        return on_border(self.frame, self.wet)

    @cached_property
    def across_coast(self) -> NDArray[np.int16]:
        """(6, rows, columns): the terrain beyond each side that is on the coast, and elsewhere NOTHING."""
        around = neighbour_values(self.frame, self.cells, NOTHING)
        return np.where(self.palette.wet.take(around) == self.wet, np.int16(NOTHING), around)

    @cached_property
    def under_coast(self) -> NDArray[np.int16]:
        """The terrain that shows in each hex where the coast's curve cuts into it."""
        return np.asarray(self.across_coast.max(0))


def _bytes_under(world: Map, window: Frame) -> bytes:
    """The window's terrain bytes, row by row. The window must overlap the map."""
    whole, inside = world.frame, window & world.frame
    ys, xs = whole.slices(inside)
    rows = [row[xs] for row in world.terrain.rows[ys]]
    if inside.columns < window.columns:
        left = inside.left - window.left
        right = window.columns - inside.columns - left
        rows = [row[:1] * left + row + row[-1:] * right for row in rows]
    above = inside.top - window.top
    return b"".join(rows[:1] * above + rows + rows[-1:] * (window.rows - inside.rows - above))
