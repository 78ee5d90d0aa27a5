"""Paints a view's terrain in the background, a piece at a time, and keeps the pieces."""

import math
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from itertools import product

import numpy as np
from PySide6.QtCore import QObject, QRectF, QTimer, Signal

from hexdesk.render.core.shapes import Box, Floats, box_of, rect_of, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.fields.samples import Samples
from hexdesk.render.layers import CLEARING_REACH, PIECE_REACH, piece_painter
from hexdesk.render.terrain.painter import TerrainPainter
from hexdesk.render.terrain.pieces import THREADS, Piece, PiecePainter
from hexdesk.render.terrain.stand_ins import ReadyPieces
from hexdesk.routing.cancellation import StillNeeded
from hexdesk.ui.core.jobs import Job

_SIDE = 384  # device pixels
_AHEAD = 128  # pixels round the view that are painted too, for the start of a pan
_KEPT = 900  # pixels round the view; beyond them, pieces are dropped

Key = tuple[int, int]  # a piece's column and row


class PieceCache(QObject):
    """The pieces of terrain for one view. An outdated piece is shown until its successor is ready."""

    painted = Signal(QRectF)  # in scene units

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._snapshot: MapSnapshot | None = None
        self._scale = self._density = 1.0
        self._view = QRectF()
        self._pieces: dict[Key, tuple[Piece, MapSnapshot]] = {}
        self._current: set[Key] = set()  # those that are up to date, or will be when their jobs end
        self._painted_at: dict[Key, float] = {}  # the oldest go first, or a long stroke would starve some
        self._other_zoom: list[tuple[Piece, MapSnapshot]] = []
        self._jobs = [Job(self) for _ in range(THREADS)]
        self._start_timer = QTimer(self)  # so that the frame which asks is shown first
        self._start_timer.setSingleShot(True)
        self._start_timer.timeout.connect(self._paint_next)
        self._in_progress: set[Key] = set()

    @property
    def finished(self) -> bool:
        """Whether all that is in view has its finished paint."""
        return not self._wanted(0) and self._in_progress.isdisjoint(self._keys(box_of(self._view)))

    def show(self, snapshot: MapSnapshot, changed: Floats | None) -> None:
        """`changed` has the scene boxes where it looks different from the last, or is None for all over."""
        old, self._snapshot = self._snapshot, snapshot
        if old is None or _what_is_painted(old) != _what_is_painted(snapshot):
            self._cancel()
            self._pieces, self._other_zoom = {}, []
        elif changed is None:
            self._current = set()
        elif self._current and len(changed):
            reach = CLEARING_REACH if old.hex_map.terrain is snapshot.hex_map.terrain else PIECE_REACH
            keys = np.array(list(self._current))[:, None]
            side = _SIDE / self._density
            touched = (keys * side < changed[:, 2:] + reach) & ((keys + 1) * side > changed[:, :2] - reach)
            self._current -= {(x, y) for x, y in keys[touched.all(2).any(1), 0].tolist()}

    def set_zoom(self, scale: float, density: float) -> None:
        if (scale, density) == (self._scale, self._density):
            return
        self._cancel()
        if len(self._pieces) * 2 > len(self._other_zoom):
            self._other_zoom = list(self._pieces.values())
        self._scale, self._density, self._pieces, self._view = scale, density, {}, QRectF()

    def look_at(self, view: QRectF) -> None:
        """Starts on whatever a rectangle of the scene lacks."""
        self._view = view
        kept = set(self._keys(box_of(view, _KEPT / self._density)))
        self._pieces = {key: each for key, each in self._pieces.items() if key in kept}
        self._current &= kept
        if len(self._in_progress) < THREADS and self._wanted(_AHEAD):
            self._start_timer.start(0)

    def ready_for(self, terrain: TerrainPainter) -> ReadyPieces:
        """What there is to show for a painting job."""
        rect, keys = terrain.context.rect, self._keys(terrain.context.box())
        gaps = [rect_of(self._pixels(key).box()) & rect for key in keys if key not in self._pieces]
        ready = [each for each in self._other_zoom if any(map(each[0].rect.intersects, gaps))]
        return ReadyPieces(terrain, ready + [self._pieces[key] for key in keys if key in self._pieces], gaps)

    def _cancel(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._current, self._painted_at, self._in_progress = set(), {}, set()

    def _pixels(self, key: Key) -> Samples:
        return Samples(key[0] * _SIDE, key[1] * _SIDE, _SIDE, _SIDE, 1 / self._density)

    def _keys(self, box: Box) -> list[Key]:
        x0, y0, x1, y1 = (math.floor(edge * self._density / _SIDE) for edge in box)
        return list(product(range(x0, x1 + 1), range(y0, y1 + 1)))

    def _wanted(self, margin: int) -> list[Key]:
        """The pieces that are missing or out of date, within this many pixels of the view."""
        if not self._snapshot or self._view.isEmpty() or not piece_painter(self._snapshot, self._scale):
            return []
        whole = scene_rect_of(self._snapshot.hex_map.hex_rect)
        area = rect_of(box_of(self._view, margin / self._density)) & whole
        return [] if area.isEmpty() else [key for key in self._keys(box_of(area)) if key not in self._current]

    def _paint_next(self) -> None:
        for job in self._jobs:
            if not job.busy:
                self._start(job)

    def _start(self, job: Job) -> None:
        """What is in view comes first. A piece is never painted twice at once, or the older might win."""
        wanted = set(self._wanted(_AHEAD if self.finished else 0)) - self._in_progress
        painter = self._snapshot and piece_painter(self._snapshot, self._scale)
        if not (wanted and painter and self._snapshot):
            return
        middle = np.array(self._view.center().toTuple()) * self._density / _SIDE - 0.5
        key = min(wanted, key=lambda key: (self._painted_at.get(key, 0), math.dist(key, middle)))
        self._painted_at[key] = time.monotonic()
        self._current.add(key)
        self._in_progress.add(key)
        work = partial(_paint, painter, self._snapshot, self._pixels(key), self._scale)
        job.start_or_queue(work, partial(self._keep, key, self._snapshot))

    def _keep(self, key: Key, snapshot: MapSnapshot, piece: Piece) -> None:
        self._pieces[key] = piece, snapshot
        self._in_progress.remove(key)
        if not (self._wanted(_AHEAD) or self._in_progress):
            self._other_zoom = []
        self._paint_next()
        self.painted.emit(piece.rect)


def _what_is_painted(snapshot: MapSnapshot) -> object:
    """When this changes, the old pieces are of no use even as stand-ins."""
    hex_map = snapshot.hex_map
    return hex_map.id, hex_map.hex_rect, hex_map.look.style, snapshot.assets


def _paint(
    painter: PiecePainter, snapshot: MapSnapshot, pixels: Samples, scale: float, still_needed: StillNeeded
) -> Piece:
    return painter(snapshot, pixels, scale, partial(_pause, still_needed))


def _pause(still_needed: Callable[[], bool]) -> None:
    if not still_needed():
        raise CancelledError
