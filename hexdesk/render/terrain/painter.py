"""Paints the terrain's fills and symbols."""

from functools import cached_property

import numpy as np
from PySide6.QtGui import QColor, QPainter

from hexdesk.grid import ACROSS
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import Site
from hexdesk.model.record_index import site_hexes
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import Ints, Mask, addresses, cell_nodes, noise
from hexdesk.render.core.symbols import Symbol, terrain_symbols
from hexdesk.render.terrain.fills import fill_hexes, fill_wedges
from hexdesk.render.terrain.under_names import SYMBOL_CORE, symbol_places, under_names
from hexdesk.render.terrain.window import NOTHING, TerrainWindow, terrain_colours

SYMBOLS_FROM = 15.0  # pixels a hex
COASTS_FROM = 3.5  # further out, coastal hexes are tinted instead
_MAKING_WAY_FROM = 28.0  # further out, all symbols are faint
_OPACITY_UNDER_NAMES = 0.3
_SMOOTH_FILLS_FROM = 36.0  # device pixels a hex


class TerrainPainter(TerrainWindow):
    """The painter of the terrain in a context's rectangle, and a few hexes beyond it."""

    def __init__(self, context: PaintContext) -> None:
        self.context = context
        palette = terrain_colours(context.snapshot, context.style, bool(context.hex_pixels < SYMBOLS_FROM))
        super().__init__(context.hex_map, context.window(3), palette)

    @cached_property
    def on_map(self) -> Mask:
        mask = np.zeros(self.cells.shape, bool)
        mask[self.hex_rect.slices(self.hex_rect & self.context.hex_rect)] = True
        return mask

    def paint_fills(self, wet: bool) -> None:
        """Fill the water (`wet`) or the land. Fills extend under the coast, which is off the hex sides."""
        matching = self.wet == wet
        extended = self.cells if matching.all() else np.where(matching, self.cells, self.under_coast)
        with self.context.saved() as painter:
            if self.context.raster and self.context.density * ACROSS < _SMOOTH_FILLS_FROM:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            fill_hexes(self.context, self.hex_rect, extended, self.palette.fills)
            if self.context.hex_pixels >= SYMBOLS_FROM and not matching.all():
                # Where several terrains extend into one hex, each fills the wedge that it touches.
                wedges = np.where(~matching & (self.across_coast != extended), self.across_coast, NOTHING)
                fill_wedges(self.context, self.hex_rect, wedges, self.palette.fills)

    def cover_outside_map(self) -> None:
        """Paint the hexes outside the map with the paper's colour, to cover whatever spilled onto them."""
        if not self.on_map.all():
            fill_hexes(self.context, self.hex_rect, self.on_map * NOTHING, [QColor(self.context.style.paper)])

    def paint_symbols(self, wet: bool, own_images_only: bool = False) -> None:
        context = self.context
        if context.hex_pixels < SYMBOLS_FROM:
            return
        wanted = np.array([bool(terrain.image) or not own_images_only for terrain in self.palette.terrains])
        if not wanted.any():
            return
        ys, xs = np.nonzero((self.wet == wet) & self.on_map & ~self._has_icon & wanted.take(self.cells))
        nodes = cell_nodes(self.hex_rect, ys, xs)
        near = context.indexes_near(nodes * context.layout.unit, ACROSS * 0.58)
        if not len(near):
            return
        ys, xs, nodes = ys[near], xs[near], nodes[near]
        kinds = self.cells[ys, xs]
        symbols: list[tuple[Symbol, float]] = []
        firsts, counts = np.zeros((2, len(self.palette.terrains)), int)
        for kind in sorted(set(kinds.tolist())):
            terrain = self.palette.terrains[kind]
            variants = terrain_symbols(terrain, context.snapshot.assets, context.style)
            firsts[kind], counts[kind] = len(symbols), len(variants)
            # The coast cuts the corners off a hex, so each symbol also has a smaller size.
            symbols += [(symbol, symbol.terrain_size * share) for symbol in variants for share in (1, 0.82)]
        choices = firsts[kinds] + 2 * (noise(nodes) * counts[kinds]).astype(int) + self.coastal[ys, xs]
        has_symbol = counts[kinds] > 0
        places = symbol_places(context.layout, nodes)
        with context.saved() as painter:
            # Small symbols are faint, so that sites and lines stand out.
            opacity = float(np.interp(context.hex_pixels, (SYMBOLS_FROM, 28), (0.55, 1)))
            covered = np.zeros(len(places), bool)
            if context.hex_pixels >= _MAKING_WAY_FROM:
                covered = under_names(context, places, SYMBOL_CORE)
            for chosen, share in ((has_symbol & ~covered, 1), (has_symbol & covered, _OPACITY_UNDER_NAMES)):
                painter.setOpacity(opacity * share)
                context.draw_symbols(symbols, choices[chosen], places[chosen])

    @cached_property
    def _has_icon(self) -> Mask:
        """The hexes where the icon of a site or a link takes the place of the terrain's symbol."""
        hex_rect, mask = self.hex_rect, np.zeros(self.cells.shape, bool)
        if self.context.snapshot.shows("sites"):
            columns, rows = _site_addresses(self.context.hex_map.sites)
            xs, ys = columns - hex_rect.left, rows - hex_rect.top
            inside = (xs >= 0) & (xs < hex_rect.columns) & (ys >= 0) & (ys < hex_rect.rows)
            mask[ys[inside], xs[inside]] = True
            for link in self.context.snapshot.links:
                if link.at in hex_rect:
                    mask[hex_rect.cell(link.at)] = True
        return mask


@identity_cache(4)
def _site_addresses(sites: tuple[Site, ...]) -> tuple[Ints, Ints]:
    return addresses(site_hexes(sites))
