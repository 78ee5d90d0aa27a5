"""The bottom layer of the scene: the map itself, drawn from cached tiles."""

import time

import numpy as np
from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QRegion, QTransform
from PySide6.QtWidgets import QGraphicsView

from hexdesk.interpreter_tuning import pausing_workers
from hexdesk.render.core.shapes import Floats, box_of, rect_of, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import style_of
from hexdesk.render.dirty_regions import changed_boxes
from hexdesk.render.layers import piece_painter
from hexdesk.render.paint_map import page_rect, paint_page
from hexdesk.render.thumbnail import sample_terrain
from hexdesk.ui.canvas.backdrop import backdrop_colour, paint_backdrop
from hexdesk.ui.canvas.overlay import Paint, update_around
from hexdesk.ui.canvas.piece_cache import PieceCache
from hexdesk.ui.canvas.tile_cache import TILE_SIZE, TileCache
from hexdesk.ui.core.work_clock import seconds_worked

_SETTLE_MS = 10  # a zoom is taken to be over after this long
_PAUSE_MS = 3  # tiles are prefetched only after the window's thread has been idle this long
_IDLE_SECONDS = 0.0005  # of work in a pause, at most
_MAX_WAITS = 200  # for such a pause after a frame: on a slow computer, waking up may take longer than that
_SHARPEN_SECONDS = 0.014
_PREFETCH_SECONDS = 0.004
_NEW_PIECES_SECONDS = 0.003  # a frame that has rendered for this long takes in no more pieces
_THUMBNAIL_SIZE = QSize(400, 400)
_PREFETCH_MARGIN = TILE_SIZE
_KEEP_MARGIN = 3 * TILE_SIZE


class MapLayer(QObject):
    """The painter of a view's map. It keeps the tiles up to date through edits, pans and zooms.

    After a zoom it shows the previous tiles scaled, and renders new ones while the window is idle.
    """

    def __init__(self, view: QGraphicsView) -> None:
        super().__init__(view)
        self._view = view
        self.snapshot: MapSnapshot | None = None
        self._tiles = TileCache(self._render, 1, 1)
        self._previous_tiles: TileCache | None = None  # the zoom before, shown scaled until this one is ready
        self._overlay: Paint | None = None
        self._overlay_tiles = TileCache(self._render_with_overlay, 1, 1)
        self._pieces = PieceCache(self)
        self._pieces.painted.connect(self._show_piece)
        self._new_pieces: list[QRectF] = []  # in view, and not yet in the tiles
        self._just_zoomed = False
        self._last_corner: QPoint | None = None  # of the view, in the last frame with these tiles
        self._cpu_time_at_wait = 0.0
        self._waits_left = 0
        self._pixels_per_second = 1e7
        self._idle_timer = QTimer(self)
        self._idle_timer.setSingleShot(True)
        self._idle_timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._idle_timer.timeout.connect(self._render_when_idle)

    @property
    def sharp(self) -> bool:
        """False while the previous zoom's tiles are shown scaled."""
        return self._previous_tiles is None

    @property
    def finished(self) -> bool:
        """False while anything in view is a stand-in: scaled tiles, or flat colour for painted terrain."""
        return self.sharp and self._last_corner is not None and self._pieces.finished and not self._new_pieces

    def show(self, snapshot: MapSnapshot) -> None:
        """Shows a new snapshot, and invalidates only the parts that differ from the last."""
        old, self.snapshot = self.snapshot, snapshot
        scale = self._tiles.scale
        has_pieces = piece_painter(snapshot, scale) is not None
        boxes = changed_boxes(old, snapshot, scale, pieces_follow=has_pieces) if old else None
        self._pieces.show(snapshot, boxes)
        if boxes is None:
            self.reset()
        elif len(boxes):
            self._invalidate(boxes)
            if self.sharp:
                update_around(self._view, rect_of((*boxes[:, :2].min(0), *boxes[:, 2:].max(0))))
            else:
                self._previous_tiles = None
                self._view.viewport().update()

    def set_overlay(self, paint: Paint | None, changed: Floats | None = None) -> None:
        """Sets an overlay that is cached in tiles, being too slow to blend every frame: the GM's fog, say.

        `changed` has the scene boxes where it differs from the last one. It is not shown during a zoom.
        """
        self._overlay = paint
        if changed is None:
            self._overlay_tiles.valid = QRegion()
        else:
            self._overlay_tiles.invalidate(changed)
        self._view.viewport().update()

    def reset(self) -> None:
        self._replace_tiles()
        self._previous_tiles = None
        self._view.viewport().update()

    def on_zoom(self) -> None:
        """To be called when the view's scale has changed."""
        if self.sharp and not self._tiles.valid.isEmpty():
            self._previous_tiles = self._tiles
        self._replace_tiles()
        self._just_zoomed = True
        self._idle_timer.start(_SETTLE_MS)

    def paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        ratio = self._view.devicePixelRatioF()
        if self._tiles.density != scale * ratio:
            self._replace_tiles()
            self._previous_tiles = None
        visible = self._visible()
        motion = visible.topLeft() - (self._last_corner or visible.topLeft())
        self._last_corner = visible.topLeft()
        self._tiles.keep_only(visible.adjusted(-_KEEP_MARGIN, -_KEEP_MARGIN, _KEEP_MARGIN, _KEEP_MARGIN))
        # Tiles land on whole device pixels, whatever the display's scale.
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        origin = painter.deviceTransform()
        painter.translate(-origin.dx() % 1 - visible.left() - 1, -origin.dy() % 1 - visible.top() - 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if old := self._previous_tiles:
            self._paint_previous_tiles(painter, old, visible)
            if self._just_zoomed:
                self._just_zoomed = False
                self._idle_timer.start(_SETTLE_MS)
            return
        deadline = time.perf_counter() + _NEW_PIECES_SECONDS
        self._pieces.look_at(self._tiles.scene_rect(visible))
        if not motion.isNull():
            self._tiles.render_ahead(visible, motion)
        self._tiles.render_missing(visible)
        self._render_new_pieces(visible, deadline)
        if self._overlay:
            self._overlay_tiles.keep_only(visible)
            self._overlay_tiles.render_missing(visible)
            self._overlay_tiles.draw(painter, visible)
        else:
            self._tiles.draw(painter, visible)
        self._waits_left = _MAX_WAITS
        self._wait(_PAUSE_MS)

    def _show_piece(self, rect: QRectF) -> None:
        rect = rect_of(box_of(rect, -4 / self._tiles.density))  # `invalidate` adds a margin
        if rect.intersects(self._tiles.scene_rect(self._visible())):
            self._new_pieces.append(rect)
        else:
            self._invalidate(np.array([box_of(rect)]))
        update_around(self._view, rect)

    def _render_new_pieces(self, visible: QRect, deadline: float) -> None:
        """Takes finished paint into the tiles while the frame has time, and leaves the rest to the next."""
        while self._new_pieces and time.perf_counter() < deadline:
            self._invalidate(np.array([box_of(self._new_pieces.pop(0))]))
            self._tiles.render_missing(visible)
        for rect in self._new_pieces:
            update_around(self._view, rect)

    def _invalidate(self, boxes: Floats) -> None:
        self._tiles.invalidate(boxes)
        self._overlay_tiles.invalidate(boxes)

    def _paint_previous_tiles(self, painter: QPainter, old: TileCache, visible: QRect) -> None:
        """Paints the previous zoom's tiles scaled, and a rough thumbnail where they are missing."""
        zoom, seen = self._tiles.density / old.density, self._tiles.scene_rect(visible)
        needed = QTransform.fromScale(old.density, old.density).mapRect(seen).toAlignedRect()
        painter.scale(zoom, zoom)
        missing = old.missing(needed)
        if self.snapshot and not missing.isEmpty():
            hex_map = self.snapshot.hex_map
            painter.save()
            painter.setClipRegion(missing)
            painter.scale(old.density, old.density)
            painter.fillRect(seen, backdrop_colour(self._view.palette()))
            painter.fillRect(page_rect(self.snapshot) & seen, QColor(style_of(hex_map.look.style).paper))
            if self.snapshot.shows("terrain") and (part := hex_map.hex_rect.touching(*box_of(seen))):
                painter.drawImage(
                    scene_rect_of(part),
                    sample_terrain(self.snapshot, part, _THUMBNAIL_SIZE, hex_map.look.style),
                )
            painter.restore()
        painter.setClipRegion(old.valid)
        old.draw(painter, needed)

    def _replace_tiles(self) -> None:
        zoom = self._view.transform().m11(), self._view.devicePixelRatioF()
        self._tiles, self._overlay_tiles = (
            TileCache(self._render, *zoom),
            TileCache(self._render_with_overlay, *zoom),
        )
        self._pieces.set_zoom(self._tiles.scale, self._tiles.density)
        self._last_corner, self._new_pieces = None, []

    def _visible(self) -> QRect:
        """The view's rectangle in tile pixels, with a pixel to spare on each side."""
        ratio, shift = self._view.devicePixelRatioF(), self._view.viewportTransform()
        size = self._view.viewport().size() * ratio
        return QRect(
            round(-shift.dx() * ratio) - 1,
            round(-shift.dy() * ratio) - 1,
            size.width() + 3,
            size.height() + 3,
        )

    @pausing_workers()
    def _render_when_idle(self) -> None:
        """Renders one slice: of the view after a zoom, or else of the margin around it."""
        visible = self._visible()
        if self.sharp and not self._pieces.finished:  # the last piece's frame will call again
            return
        if self.sharp and self._waits_left and seconds_worked() - self._cpu_time_at_wait > _IDLE_SECONDS:
            self._waits_left -= 1
            self._wait(_PAUSE_MS)
            return
        if self.sharp:
            more = self._render_slice(
                visible.adjusted(-_PREFETCH_MARGIN, -_PREFETCH_MARGIN, _PREFETCH_MARGIN, _PREFETCH_MARGIN),
                _PREFETCH_SECONDS,
            )
        else:
            more = self._render_slice(visible, _SHARPEN_SECONDS)
            if not more:
                self._previous_tiles = None
                self._view.viewport().update()
        if more:
            self._wait(1 if self.sharp else 0)

    def _wait(self, ms: int) -> None:
        self._cpu_time_at_wait = seconds_worked()
        self._idle_timer.start(ms)

    def _render_slice(self, rect: QRect, seconds: float) -> bool:
        """Renders what `rect` lacks for about this long. False if it lacks nothing."""
        pixels, began = int(self._pixels_per_second * seconds), time.perf_counter()
        if not self._tiles.render_slice(rect, pixels):
            return False
        pace = pixels / (time.perf_counter() - began)
        self._pixels_per_second = min(max((self._pixels_per_second + pace) / 2, 8e6), 3e7)
        return True

    def _render(self, painter: QPainter, rect: QRectF, scale: float) -> None:
        page = page_rect(self.snapshot) if self.snapshot else QRectF()
        if not page.contains(rect):
            paint_backdrop(painter, rect, self._view.palette(), page, scale)
        if self.snapshot:
            paint_page(painter, self.snapshot, rect, scale, pieces=self._pieces.ready_for)

    def _render_with_overlay(self, painter: QPainter, rect: QRectF, scale: float) -> None:
        self._tiles.copy_to(painter, rect)
        if self._overlay:
            self._overlay(painter, rect, scale)
