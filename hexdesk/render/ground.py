"""Terrain: its fills and its symbols."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from hexdesk.grid import ACROSS, RADIUS, Frame, Layout
from hexdesk.memo import by_identity
from hexdesk.model.features import Site
from hexdesk.model.terrain import BLANK, STOCK, Terrain
from hexdesk.render.art import Symbol, terrain_symbols
from hexdesk.render.lattice import Ints, Mask, addresses, beside, cell_nodes, noise, wobble
from hexdesk.render.plate import Plate
from hexdesk.render.shapes import polygon
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import Inks, mix

SYMBOLS_FROM = 15.0  # pixels a hex
COASTS_FROM = 3.5  # further out, coastal hexes are tinted instead
_SMOOTH_FILLS_FROM = 36.0  # device pixels a hex
_NOTHING = -1
_LONGEST_RUN = 16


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
        spread = np.where(self.wet == wet, own, beside(self.frame, own, _NOTHING).max(0))
        with self.plate.saved() as painter:
            if self.plate.raster and self.plate.density * ACROSS < _SMOOTH_FILLS_FROM:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            fill_hexes(self.plate, self.frame, spread, self.palette.fills)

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
        for kind in np.unique(kinds).tolist():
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
    return addresses(np.array([site.at for site in sites], np.int64))


def fill_hexes(plate: Plate, frame: Frame, cells: NDArray[Any], fills: list[QColor]) -> None:
    """Fills each hex that is not negative, a run of equal hexes at a time."""
    flat = frame.layout.flat
    lanes = cells.T if flat else cells
    starts = np.ones(lanes.shape, bool)
    starts[:, 1:] = lanes[:, 1:] != lanes[:, :-1]
    starts[:, -(frame.top if flat else frame.left) % _LONGEST_RUN :: _LONGEST_RUN] = True
    firsts = np.flatnonzero(starts)
    lengths = np.diff(firsts, append=lanes.size)
    across, along = np.divmod(firsts, lanes.shape[1])
    kinds = lanes[across, along]
    centres = cell_nodes(frame, *((along, across) if flat else (across, along))) * frame.layout.unit
    x0, y0, x1, y1 = plate.box(RADIUS + plate.pixel)
    lane = centres[:, 0 if flat else 1]
    low, high = (x0, x1) if flat else (y0, y1)
    wanted = np.flatnonzero((kinds >= 0) & (lane >= low) & (lane <= high))
    wanted = wanted[np.argsort(kinds[wanted], kind="stable")]
    smooth = plate.painter.testRenderHint(QPainter.RenderHint.Antialiasing)
    overlap = (0.6 if smooth else 0.1) / plate.density if plate.raster else 0.5
    shapes = {n: _run(frame.layout, n, overlap) for n in np.unique(lengths).tolist()}
    painter, current = plate.painter, None
    painter.setPen(Qt.PenStyle.NoPen)
    for kind, length, (x, y) in zip(*(a[wanted].tolist() for a in (kinds, lengths, centres)), strict=True):
        if kind != current:
            painter.setBrush(fills[current := kind])
        painter.drawPolygon(shapes[length].translated(x, y))


@lru_cache(maxsize=256)
def _run(layout: Layout, length: int, overlap: float) -> QPolygonF:
    """The outline of a run of hexes along a lane, a little fat so that no paper shows between runs."""
    steps = np.arange(2 * length + 1)
    along = (steps - 1) * ACROSS / 2
    along[0], along[-1] = along[0] - overlap, along[-1] + overlap
    across = RADIUS / 2 * (1 + steps % 2) + overlap * 1.15
    points = np.concatenate([np.column_stack([across, along]), np.column_stack([-across, along])[::-1]])
    return polygon((points if layout.flat else points[:, ::-1]).tolist())
