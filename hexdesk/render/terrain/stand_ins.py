"""Flat colour, standing in for pieces of terrain that are not painted yet or are out of date."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from PySide6.QtCore import QRectF, Qt

from hexdesk.render.core.hex_arrays import Mask
from hexdesk.render.core.shapes import box_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.terrain.fills import fill_hexes
from hexdesk.render.terrain.painter import TerrainPainter
from hexdesk.render.terrain.pieces import Piece, Pieces, draw_images
from hexdesk.render.terrain.window import NOTHING, TerrainWindow, terrain_colours


class ReadyPieces(Pieces):
    """Pieces that were painted earlier, each with the snapshot that it shows; by default, none at all.

    Hexes that have changed since are flat. So are the `gaps`, where they have no piece from another zoom.
    """

    def __init__(
        self,
        terrain: TerrainPainter,
        ready: Sequence[tuple[Piece, MapSnapshot]] = (),
        gaps: Sequence[QRectF] | None = None,
    ) -> None:
        super().__init__(terrain, [piece for piece, _ in ready])
        self._ready = ready
        self._changed: dict[MapSnapshot, Mask] = {}
        self._gaps = [terrain.context.rect] if gaps is None else gaps

    def paint_land(self) -> None:
        context = self._terrain.context
        if self._gaps:
            self._fill(np.ones(self._terrain.cells.shape, bool), reduce(QRectF.united, self._gaps))
        for piece, snapshot in self._ready:
            draw_images(context, [(piece, piece.image)])
            if snapshot.hex_map.terrain is not context.hex_map.terrain:
                self._fill(self._changed_since(snapshot), piece.rect)

    def paint_water(self) -> None:
        terrain, context = self._terrain, self._terrain.context
        if not self._has_rivers(context.box()):
            return
        covered = [piece.rect for piece in self._pieces]
        for gap in self._gaps:
            if not any(rect.contains(gap.center()) for rect in covered):
                self._fill(terrain.wet, gap)
        for piece, snapshot in self._ready:
            if piece.water:
                draw_images(context, [(piece, piece.water)])
            if snapshot.hex_map.terrain is not context.hex_map.terrain:
                self._fill(self._changed_since(snapshot), piece.rect)

    def _changed_since(self, snapshot: MapSnapshot) -> Mask:
        """Terrains are compared by id, since the legend of the players' map changes as they explore."""
        if snapshot in self._changed:
            return self._changed[snapshot]
        terrain, context = self._terrain, self._terrain.context
        old = TerrainWindow(snapshot.hex_map, terrain.hex_rect, terrain_colours(snapshot, context.style))
        bytes_now = {id: byte for byte, id in enumerate(context.hex_map.terrain_ids)}
        recoded = np.take([bytes_now.get(id, NOTHING) for id in snapshot.hex_map.terrain_ids], old.cells)
        self._changed[snapshot] = recoded != terrain.cells
        return self._changed[snapshot]

    def _fill(self, hexes: Mask, rect: QRectF) -> None:
        if not hexes.any():
            return
        terrain, near = self._terrain, np.zeros_like(hexes)
        part = terrain.hex_rect.touching(*box_of(rect))
        near[terrain.hex_rect.slices(part)] = True
        hexes = hexes & near
        if hexes.any():
            with terrain.context.saved() as painter:
                painter.setRenderHints(painter.renderHints(), False)
                painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
                cells = np.where(hexes, terrain.cells, NOTHING)
                fill_hexes(terrain.context, terrain.hex_rect, cells, terrain.palette.fills)
