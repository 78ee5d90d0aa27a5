"""Fog over what a party has not seen. It is whole up to an unseen hex's side, and thins out beyond it."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from hexdesk.grid import ACROSS, RADIUS, Frame
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known
from hexdesk.render.shapes import frame_rect

FOG = "#39424e"
_VEIL = 0.42
_TILE = 256  # device pixels
_SAMPLES = 8  # across a hex, at least, where there are pixels for them
_MOST_SAMPLES = 2000  # along a side of a vector page
_UNSEEN = bytes(state < Known.SEEN for state in range(256))
# How thick the fog is, by the share of unseen land close by.
_THICKNESS = np.interp(np.arange(256), (0, 12, 50, 100, 128), (0, 0.1, 0.5, 0.93, 1))


def draw_fog(
    painter: QPainter, exposed: QRectF, scale: float, frame: Frame, fog: Layer, opaque: bool
) -> None:
    """`scale` is the logical pixels for each scene unit. Where it is not opaque, it is a veil."""
    area = frame_rect(frame).adjusted(-2, -2, 2, 2) & exposed
    if area.isEmpty():
        return
    painter.save()
    painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        _draw_tiles(painter, area, frame, fog, opaque)
    else:
        step = max(ACROSS / _SAMPLES / 2, 0.5 / scale, max(area.width(), area.height()) / _MOST_SAMPLES)
        size = math.ceil(area.width() / step), math.ceil(area.height() / step)
        sheet = QRectF(area.left(), area.top(), size[0] * step, size[1] * step)
        part = _under(frame, sheet.left(), sheet.top(), sheet.right(), sheet.bottom())
        unseen = _unseen(fog.rows[frame.slices(part)[0]], frame.slices(part)[1].start, part.columns)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(sheet, _mist(part, unseen, sheet.left(), sheet.top(), step, *size, opaque))
    painter.restore()


def _draw_tiles(painter: QPainter, area: QRectF, frame: Frame, fog: Layer, opaque: bool) -> None:
    to_device = painter.deviceTransform()
    zoom = to_device.m11()
    left, top, right, bottom = (
        math.floor(edge * zoom / _TILE) for edge in (area.left(), area.top(), area.right(), area.bottom())
    )
    painter.setRenderHints(painter.renderHints(), False)
    painter.setWorldTransform(to_device.inverted()[0] * painter.worldTransform())
    painter.translate(round(to_device.dx()), round(to_device.dy()))
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            part, first = _tile_part(frame, zoom, x, y)
            rows = fog.rows[part.top - frame.top :][: part.rows]
            tile = _tile(part, _unseen(rows, first, part.columns), zoom, x, y, opaque)
            if isinstance(tile, QImage):
                painter.drawImage(QPoint(x * _TILE, y * _TILE), tile, QRect(0, 0, _TILE, _TILE))
            elif tile:
                painter.fillRect(x * _TILE, y * _TILE, _TILE, _TILE, tile)


def _under(frame: Frame, x0: float, y0: float, x1: float, y1: float, reach: float = 0) -> Frame:
    """The hexes that decide the fog in a rectangle of the scene."""
    width, height = (1.5 * RADIUS, ACROSS) if frame.layout.flat else (ACROSS, 1.5 * RADIUS)
    return frame.clip(
        *(math.floor((edge - reach) / pitch) - 2 for edge, pitch in ((x0, width), (y0, height))),
        *(math.ceil((edge + reach) / pitch) + 2 for edge, pitch in ((x1, width), (y1, height))),
    )


@lru_cache(1024)
def _tile_part(frame: Frame, zoom: float, x: int, y: int) -> tuple[Frame, int]:
    size = _TILE / zoom
    part = _under(frame, x * size, y * size, (x + 1) * size, (y + 1) * size, 4 / zoom)
    return part, part.left - frame.left


@lru_cache(512)
def _unseen(rows: tuple[bytes, ...], first: int, columns: int) -> bytes:
    return b"".join([row[first : first + columns] for row in rows]).translate(_UNSEEN)


@lru_cache(256)
def _tile(part: Frame, unseen: bytes, zoom: float, x: int, y: int, opaque: bool) -> QImage | QColor | None:
    if 1 not in unseen:
        return None
    if 0 not in unseen:
        return _colour(opaque)
    pixels = 2 ** min(6, max(1, math.floor(math.log2(zoom * ACROSS / _SAMPLES))))
    step, count = pixels / zoom, _TILE // pixels
    # A sample to spare on each side lets neighbouring tiles blend alike.
    mist = _mist(
        part, unseen, (x * count - 1) * step, (y * count - 1) * step, step, count + 2, count + 2, opaque
    )
    tile = QImage(_TILE, _TILE, mist.format())
    painter = QPainter(tile)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRect(-pixels, -pixels, _TILE + 2 * pixels, _TILE + 2 * pixels), mist)
    painter.end()
    return tile


def _colour(opaque: bool) -> QColor:
    colour = QColor(FOG)
    colour.setAlpha(255 if opaque else round(255 * _VEIL))
    return colour


@lru_cache(2)
def _shades(opaque: bool) -> NDArray[np.uint32]:
    red, green, blue, alpha = _colour(opaque).getRgb()  # type: ignore[misc]
    channels = np.outer(_THICKNESS * alpha / 255, (blue, green, red, 255)).round()
    return np.asarray(channels @ 256 ** np.arange(4), np.uint32)


def _mist(
    part: Frame, unseen: bytes, left: float, top: float, step: float, width: int, height: int, opaque: bool
) -> QImage:
    """Fog sampled every `step` scene units."""
    radius = int(17 / step + 0.5)
    xs, ys = (
        start + (np.arange(-2 * radius, count + 2 * radius) + 0.5) * step
        for start, count in ((left, width), (top, height))
    )
    cells = np.frombuffer(unseen, np.uint8).reshape(part.rows, part.columns)
    share = _sampled(part, cells, xs, ys).astype(np.int32) * 255
    for _ in range(4 if radius else 0):  # a box blur, twice each way
        share = sum(share[n : len(share) - 2 * radius + n] for n in range(2 * radius + 1)).T // (
            2 * radius + 1
        )
    pixels = np.ascontiguousarray(_shades(opaque).take(share))
    return QImage(pixels.data, width, height, width * 4, QImage.Format.Format_ARGB32_Premultiplied).copy()


def _sampled(
    part: Frame, cells: NDArray[np.uint8], xs: NDArray[np.float64], ys: NDArray[np.float64]
) -> NDArray[np.uint8]:
    """The cell of the hex at each point of a grid; past the map's edge, that of the hex beside it."""
    layout = part.layout
    if layout.flat:
        across, along, first_lane, first_place, cells = xs, ys, part.left, part.top, cells.T
    else:
        across, along, first_lane, first_place = ys, xs, part.top, part.left
    lanes = np.floor(across / (1.5 * RADIUS)).astype(np.int64)
    shifts = np.array([layout.lattice(n, 0)[1] if layout.flat else layout.lattice(0, n)[0] for n in (0, 1)])
    exact = along / ACROSS - shifts[:, None] / 2  # for an even and for an odd lane
    places = np.rint(exact).astype(np.int64)
    misses = (((exact - places) * ACROSS) ** 2).astype(np.float32)
    gap = across - lanes * 1.5 * RADIUS
    lead = (gap**2 - (1.5 * RADIUS - gap) ** 2).astype(np.float32)[:, None]
    further = lead > np.stack([misses[1] - misses[0], misses[0] - misses[1]])[lanes % 2]
    all_lanes = np.arange(lanes[0], lanes[-1] + 2)
    by_lane = cells[
        (all_lanes - first_lane).clip(0, len(cells) - 1)[:, None],
        (places - first_place).clip(0, cells.shape[1] - 1)[all_lanes % 2],
    ]
    found = np.where(further, by_lane[lanes - lanes[0] + 1], by_lane[lanes - lanes[0]])
    return found.T if layout.flat else found
