"""Terrain: its fills and its symbols."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexdesk.grid import ACROSS, RADIUS
from hexdesk.memo import by_identity
from hexdesk.model.features import Site
from hexdesk.model.index import site_hexes
from hexdesk.model.terrain import BLANK, STOCK, Terrain
from hexdesk.render.art import Symbol, terrain_symbols
from hexdesk.render.fills import fill_hexes, fill_wedges
from hexdesk.render.lattice import Ints, Mask, addresses, beside, cell_nodes, noise, wobble
from hexdesk.render.plate import Plate
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import Inks, mix

SYMBOLS_FROM = 15.0  # pixels a hex
COASTS_FROM = 3.5  # further out, coastal hexes are tinted instead
_SMOOTH_FILLS_FROM = 36.0  # device pixels a hex
_NOTHING = -1


class Palette:
    """What each byte of a map's terrain layer looks like."""

    def __init__(self, legend: dict[str, str], terrains: dict[str, Terrain], inks: Inks, bare: bool) -> None:
        if bare:  # with no symbols, only tone tells one terrain from another
            inks = replace(inks, wash=0.9)
        self.terrains = [terrains.get(id, STOCK[BLANK]) for id in legend.values()]
        self.wet = np.array([terrain.water is not None for terrain in self.terrains])
        self.fills = [(inks.water if kind.water else inks.ground)(kind.colour) for kind in self.terrains]
        coastal = [
            mix(fill, inks.shallows, 0.6) if kind.water else mix(fill, inks.shore, 0.45)
            for fill, kind in zip(self.fills, self.terrains, strict=True)
        ]
        self.distant = np.array([colour.rgb() for colour in (*self.fills, *coastal)], np.uint32)


_palette = by_identity(8)(Palette)


def palette_of(sheet: Sheet, inks: Inks, bare: bool = False) -> Palette:
    return _palette(sheet.world.legend, sheet.terrains, inks, bare)


class Ground:
    """The terrain under a plate and a little beyond. Past the map's edge, the edge goes on."""

    def __init__(self, plate: Plate) -> None:
        self.plate = plate
        self.palette = palette_of(plate.sheet, plate.inks, bool(plate.hex_pixels < SYMBOLS_FROM))
        self.frame = window = plate.window(3)
        whole = plate.world.frame
        ys = np.arange(window.rows) + window.top - whole.top
        xs = np.arange(window.columns) + window.left - whole.left
        near_ys, near_xs = ys.clip(0, whole.rows - 1), xs.clip(0, whole.columns - 1)
        band = b"".join(plate.world.terrain.rows[y] for y in near_ys.tolist())
        self.cells = np.frombuffer(band, np.uint8).reshape(-1, whole.columns)[:, near_xs].astype(np.int16)
        self.on_map = np.zeros(self.cells.shape, bool)
        shown = plate.frame
        right, bottom = shown.left + shown.columns - 1, shown.top + shown.rows - 1
        self.on_map[window.slices(window.clip(shown.left, shown.top, right, bottom))] = True
        self.wet: Mask = self.palette.wet.take(self.cells)

    @cached_property
    def coastal(self) -> Mask:
        """The hexes, wet or dry, that touch the coast."""
        around = beside(self.frame, self.wet.view(np.int8), 2)
        return np.asarray((around == ~self.wet).any(0))

    def paint_fills(self, wet: bool) -> None:
        """Fills the land or the water, and goes on under the coast, which strays from the hexes' sides."""
        own = np.where(self.wet == wet, self.cells, _NOTHING)
        around = beside(self.frame, own, _NOTHING)
        spread = np.where(self.wet == wet, own, around.max(0))
        with self.plate.saved() as painter:
            if self.plate.raster and self.plate.density * ACROSS < _SMOOTH_FILLS_FROM:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            fill_hexes(self.plate, self.frame, spread, self.palette.fills)
            if self.plate.hex_pixels >= SYMBOLS_FROM:
                # Where several terrains go on under one hex, each has the wedge of it that it touches.
                wedges = np.where((self.wet != wet) & (around != spread), around, _NOTHING)
                fill_wedges(self.plate, self.frame, wedges, self.palette.fills)

    def trim(self) -> None:
        """Covers with paper whatever has run off the map."""
        if not self.on_map.all():
            fill_hexes(self.plate, self.frame, self.on_map * _NOTHING, [QColor(self.plate.inks.paper)])

    def paint_symbols(self, wet: bool) -> None:
        plate = self.plate
        if plate.hex_pixels < SYMBOLS_FROM:
            return
        ys, xs = np.nonzero((self.wet == wet) & self.on_map & ~self._settled)
        nodes = cell_nodes(self.frame, ys, xs)
        near = plate.within(nodes * plate.layout.unit, ACROSS * 0.58)
        if not len(near):
            return
        ys, xs, nodes = ys[near], xs[near], nodes[near]
        kinds = self.cells[ys, xs]
        symbols: list[tuple[Symbol, float]] = []
        firsts, counts = np.zeros((2, len(self.palette.terrains)), int)
        for kind in sorted(set(kinds.tolist())):
            terrain = self.palette.terrains[kind]
            variants = terrain_symbols(terrain, plate.sheet.assets, plate.inks)
            firsts[kind], counts[kind] = len(symbols), len(variants)
            # The coast cuts the corners off a hex, so each symbol has a smaller self.
            symbols += [(symbol, symbol.terrain_size * share) for symbol in variants for share in (1, 0.82)]
        choices = firsts[kinds] + 2 * (noise(nodes) * counts[kinds]).astype(int) + self.coastal[ys, xs]
        drawn = counts[kinds] > 0
        places = nodes * plate.layout.unit + wobble(nodes, 3) + (0, 3)  # a little low, to clear the number
        with plate.saved() as painter:
            # Small symbols are faint, so that they do not drown the sites and lines.
            painter.setOpacity(float(np.interp(plate.hex_pixels, (SYMBOLS_FROM, 28), (0.55, 1))))
            plate.stamp(symbols, choices[drawn], places[drawn])

    @cached_property
    def _settled(self) -> Mask:
        """The hexes where a site's icon takes the place of the terrain's symbol."""
        frame, mask = self.frame, np.zeros(self.cells.shape, bool)
        if self.plate.sheet.shows("sites"):
            columns, rows = _site_addresses(self.plate.world.sites)
            xs, ys = columns - frame.left, rows - frame.top
            inside = (xs >= 0) & (xs < frame.columns) & (ys >= 0) & (ys < frame.rows)
            mask[ys[inside], xs[inside]] = True
        return mask

    def paint_distant(self) -> None:
        """Hexes as bricks, two pixels each, so that every other lane can be shifted by half."""
        frame, layout = self.frame, self.frame.layout
        tinted = (
            self.coastal * np.int16(len(self.palette.fills)) if self.plate.hex_pixels < COASTS_FROM else 0
        )
        colours = self.palette.distant.take(self.cells + tinted)
        lanes = colours if layout.flat else colours.T
        bricks = np.repeat(lanes, 2, axis=0)
        first = layout.hex_node(frame.hex(0, 0))[layout.flat]
        shifted = slice(0 if first % 2 else 1, None, 2)
        bricks[1:, shifted] = bricks[:-1, shifted].copy()
        pixels = np.ascontiguousarray(bricks if layout.flat else bricks.T)
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, width * 4, QImage.Format.Format_RGB32)
        x, y = layout.centre(frame.hex(0, 0))
        lane, lead = 1.5 * RADIUS, ACROSS / 2 * (1 + first % 2)
        target = (
            QRectF(x - lane / 2, y - lead, width * lane, height * ACROSS / 2)
            if layout.flat
            else QRectF(x - lead, y - lane / 2, width * ACROSS / 2, height * lane)
        )
        self.plate.painter.drawImage(target, image if self.plate.raster else image.copy())


@by_identity(4)
def _site_addresses(sites: tuple[Site, ...]) -> tuple[Ints, Ints]:
    return addresses(site_hexes(sites))
