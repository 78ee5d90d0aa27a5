"""The bottom of the scene: the sheet, drawn from tiles that are kept up to date."""

import time

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QRegion, QTransform
from PySide6.QtWidgets import QGraphicsView

from hexdesk.render.changes import changed_boxes
from hexdesk.render.overview import sampled
from hexdesk.render.picture import page_rect, paint_page
from hexdesk.render.shapes import Floats, box_of, frame_rect
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import inks_of
from hexdesk.ui.canvas.backdrop import backdrop_colour, paint_backdrop
from hexdesk.ui.canvas.overlay import Paint
from hexdesk.ui.canvas.tiles import TILE, Tiles
from hexdesk.ui.jobs import right_of_way

_SETTLE_MS = 10  # a zoom is taken to be over after this long
_PAUSE_MS = 3  # tiles are got ready only after the window's thread has been idle this long
_IDLE_SECONDS = 0.0005  # of work in a pause, at most
_MOST_WAITS = 200  # for such a pause after a frame: on a slow computer, waking up may take longer than that
_SHARPEN_SECONDS = 0.014
_PREFETCH_SECONDS = 0.004
_ROUGH = QSize(400, 400)
_AHEAD = TILE
_KEPT = 3 * TILE


class MapLayer(QObject):
    def __init__(self, view: QGraphicsView) -> None:
        super().__init__(view)
        self._view = view
        self.sheet: Sheet | None = None
        self._tiles = Tiles(self._render, 1, 1)
        self._stand_in: Tiles | None = None  # the zoom before, shown scaled until this one is ready
        self._coat: Paint | None = None
        self._coated = Tiles(self._render_coated, 1, 1)
        self._just_zoomed = False
        self._corner: QPoint | None = None  # of the view, in the last frame with these tiles
        self._worked = 0.0
        self._waits_left = 0
        self._pixels_a_second = 1e7
        self._idle = QTimer(self)
        self._idle.setSingleShot(True)
        self._idle.setTimerType(Qt.TimerType.PreciseTimer)
        self._idle.timeout.connect(self._work)

    @property
    def sharp(self) -> bool:
        return self._stand_in is None

    def show(self, sheet: Sheet) -> None:
        old, self.sheet = self.sheet, sheet
        boxes = changed_boxes(old, sheet, self._tiles.scale) if old else None
        if boxes is None:
            self.start_afresh()
        elif len(boxes):
            self._tiles.spoil(boxes)
            self._coated.spoil(boxes)
            self._stand_in = None
            self._view.viewport().update()

    def coat(self, paint: Paint | None, changed: Floats | None = None) -> None:
        """Lays something over the whole sheet that is too slow to blend in every frame, such as a veil.

        `changed` has the scene boxes where it differs from the last coat. It is not shown during a zoom.
        """
        self._coat = paint
        if changed is None:
            self._coated.sound = QRegion()
        else:
            self._coated.spoil(changed)
        self._view.viewport().update()

    def start_afresh(self) -> None:
        self._new_tiles()
        self._stand_in = None
        self._view.viewport().update()

    def zoomed(self) -> None:
        if self.sharp and not self._tiles.sound.isEmpty():
            self._stand_in = self._tiles
        self._new_tiles()
        self._just_zoomed = True
        self._idle.start(_SETTLE_MS)

    def paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        ratio = self._view.devicePixelRatioF()
        if self._tiles.density != scale * ratio:
            self._new_tiles()
            self._stand_in = None
        visible = self._visible()
        motion, self._corner = visible.topLeft() - (self._corner or visible.topLeft()), visible.topLeft()
        self._tiles.keep_only(visible.adjusted(-_KEPT, -_KEPT, _KEPT, _KEPT))
        # Tiles land on whole device pixels, whatever the display's scale.
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        origin = painter.deviceTransform()
        painter.translate(-origin.dx() % 1 - visible.left() - 1, -origin.dy() % 1 - visible.top() - 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if old := self._stand_in:
            self._paint_stand_in(painter, old, visible)
            if self._just_zoomed:
                self._just_zoomed = False
                self._idle.start(_SETTLE_MS)
            return
        if not motion.isNull():
            self._tiles.lead(visible, motion)
        self._tiles.complete(visible)
        if self._coat:
            self._coated.keep_only(visible)
            self._coated.complete(visible)
        (self._coated if self._coat else self._tiles).draw(painter, visible)
        self._waits_left = _MOST_WAITS
        self._wait(_PAUSE_MS)

    def _paint_stand_in(self, painter: QPainter, old: Tiles, visible: QRect) -> None:
        zoom, seen = self._tiles.density / old.density, self._tiles.scene_rect(visible)
        wanted = QTransform.fromScale(old.density, old.density).mapRect(seen).toAlignedRect()
        painter.scale(zoom, zoom)
        if self.sheet and not (missing := old.missing(wanted)).isEmpty():
            world = self.sheet.world
            painter.save()
            painter.setClipRegion(missing)
            painter.scale(old.density, old.density)
            painter.fillRect(seen, backdrop_colour(self._view.palette()))
            painter.fillRect(page_rect(self.sheet) & seen, QColor(inks_of(world.look.style).paper))
            if self.sheet.shows("terrain") and (part := world.frame.touching(*box_of(seen))):
                painter.drawImage(frame_rect(part), sampled(self.sheet, part, _ROUGH, world.look.style))
            painter.restore()
        painter.setClipRegion(old.sound)
        old.draw(painter, wanted)

    def _new_tiles(self) -> None:
        zoom = self._view.transform().m11(), self._view.devicePixelRatioF()
        self._tiles, self._coated = Tiles(self._render, *zoom), Tiles(self._render_coated, *zoom)
        self._corner = None

    def _visible(self) -> QRect:
        ratio, shift = self._view.devicePixelRatioF(), self._view.viewportTransform()
        size = self._view.viewport().size() * ratio
        return QRect(
            round(-shift.dx() * ratio) - 1,
            round(-shift.dy() * ratio) - 1,
            size.width() + 3,
            size.height() + 3,
        )

    @right_of_way()
    def _work(self) -> None:
        """Finishes a zoom, or gets the ring round the view ready, a slice at a time."""
        visible = self._visible()
        if self.sharp and self._waits_left and time.thread_time() - self._worked > _IDLE_SECONDS:
            self._waits_left -= 1
            self._wait(_PAUSE_MS)
            return
        if self.sharp:
            more = self._advance(visible.adjusted(-_AHEAD, -_AHEAD, _AHEAD, _AHEAD), _PREFETCH_SECONDS)
        elif not (more := self._advance(visible, _SHARPEN_SECONDS)):
            self._stand_in = None
            self._view.viewport().update()
        if more:
            self._wait(1 if self.sharp else 0)

    def _wait(self, ms: int) -> None:
        self._worked = time.thread_time()
        self._idle.start(ms)

    def _advance(self, rect: QRect, seconds: float) -> bool:
        pixels, began = int(self._pixels_a_second * seconds), time.perf_counter()
        if not self._tiles.advance(rect, pixels):
            return False
        pace = pixels / (time.perf_counter() - began)
        self._pixels_a_second = min(max((self._pixels_a_second + pace) / 2, 8e6), 3e7)
        return True

    def _render(self, painter: QPainter, rect: QRectF, scale: float) -> None:
        page = page_rect(self.sheet) if self.sheet else QRectF()
        if not page.contains(rect):
            paint_backdrop(painter, rect, self._view.palette(), page, scale)
        if self.sheet:
            paint_page(painter, self.sheet, rect, scale)

    def _render_coated(self, painter: QPainter, rect: QRectF, scale: float) -> None:
        self._tiles.copy_to(painter, rect)
        if self._coat:
            self._coat(painter, rect, scale)
