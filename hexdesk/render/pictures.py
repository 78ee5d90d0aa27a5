"""Loads the GM's pictures at the size that they are needed, and paints pins on them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QImageReader, QPainter, QPainterPath

from hexdesk.model.assets import asset_file
from hexdesk.model.pins import Pin
from hexdesk.render.core.shapes import pen, square
from hexdesk.render.core.symbols import read_image
from hexdesk.render.core.text import FontFace, font_of

_KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
_LARGEST_DRAWING = 4096  # pixels along the longer side, at which an SVG is drawn
_LARGEST_SMALL_COPY = 1024
_RED, _GREY, _INK, _PAPER, _GOLD = "#a8341f", "#56606b", "#2a2722", "#fdfbf5", "#f2c14e"
_MAX_NAME_EMS = 12


def picture_image(assets: Path, name: str, pixels: float) -> QImage | None:
    """An asset on white, reduced to between `pixels` and twice that along its longer side, if it is larger.

    The result is None if the asset is missing or unreadable.
    """
    file = asset_file(assets, name) if name else None
    if not file:
        return None
    side = 2 ** math.ceil(math.log2(max(pixels, 256)))
    load = _small_copy if side <= _LARGEST_SMALL_COPY else _large_copy
    image = load(file, file.stat().st_mtime_ns, side)
    return None if image.isNull() else image


def _copy_at_size(file: Path, modified: int, side: int) -> QImage:
    reader = QImageReader(str(file))
    if reader.format().data() == b"svg":
        side = min(side, _LARGEST_DRAWING)
        reader.setScaledSize(reader.size().scaled(side, side, _KEEP_SHAPE))
        return _on_white(reader.read())
    image = _original(file, modified)
    if max(image.width(), image.height()) <= side:
        return image
    return image.scaled(side, side, _KEEP_SHAPE, Qt.TransformationMode.SmoothTransformation)


_small_copy, _large_copy = lru_cache(maxsize=24)(_copy_at_size), lru_cache(maxsize=4)(_copy_at_size)


@lru_cache(maxsize=2)
def _original(file: Path, modified: int) -> QImage:
    return _on_white(read_image(file))


def _on_white(image: QImage) -> QImage:
    """Dark lines on a clear ground would vanish on a dark screen."""
    image.setDevicePixelRatio(1)  # a name that ends in "@2x" sets it
    if not image.hasAlphaChannel():
        return image.convertToFormat(QImage.Format.Format_RGB32)
    sheet = QImage(image.size(), QImage.Format.Format_RGB32)
    sheet.fill(QColor("white"))
    with QPainter(sheet) as painter:
        painter.drawImage(0, 0, image)
    return sheet


def centred_fit(shape: QSize, room: QRectF) -> QRectF:
    """The largest rectangle of this shape in the middle of `room`."""
    rect = QRectF(QPointF(), QSizeF(shape).scaled(room.size(), _KEEP_SHAPE))
    rect.moveCenter(room.center())
    return rect


def pin_point(pin: Pin, picture: QRectF) -> QPointF:
    return picture.topLeft() + QPointF(pin.x * picture.width(), pin.y * picture.height())


def pin_head(pin: Pin, picture: QRectF, size: float) -> QRectF:
    """The round head of a pin whose name is `size` pixels high. The pin's tip is below it."""
    tip = pin_point(pin, picture)
    return square(tip.x(), tip.y() - 1.2 * size, 1.3 * size)


def pin_name_rect(pin: Pin, picture: QRectF, size: float) -> QRectF:
    """The plate with a pin's name: under its tip, and kept within the picture's sides. Empty if unnamed."""
    font, tip = _name_font(size), pin_point(pin, picture)
    name = _short_name(pin, font)
    if not name:
        return QRectF()
    width = QFontMetricsF(font).horizontalAdvance(name) + 0.8 * size
    left = max(picture.left(), min(tip.x() - width / 2, picture.right() - width))
    top = tip.y() + 0.15 * size
    if top + 1.5 * size > picture.bottom():
        top = pin_head(pin, picture, size).top() - 1.7 * size
    return QRectF(left, top, width, 1.5 * size)


def paint_pin(
    painter: QPainter, pin: Pin, picture: QRectF, size: float, known: bool = True, selected: bool = False
) -> None:
    """Paints a pin with its name. One that the players do not know is hollow, and its plate is dashed."""
    head, tip = pin_head(pin, picture, size), pin_point(pin, picture)
    shape = QPainterPath(tip)
    shape.arcTo(head, -33, 246)
    shape.closeSubpath()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(shape, pen(_GOLD, size / 1.8) if selected else pen(_PAPER, size / 3.5))
    painter.setPen(pen(_RED if known else _GREY, size / 7))
    painter.setBrush(QColor(_RED if known else _PAPER))
    painter.drawPath(shape)
    if known:
        painter.setBrush(QColor(_PAPER))
        painter.drawEllipse(head.center(), size / 3.2, size / 3.2)
    if not (plate := pin_name_rect(pin, picture, size)).isEmpty():
        border = pen(_INK, max(1, size / 16))
        border.setStyle(Qt.PenStyle.SolidLine if known else Qt.PenStyle.DashLine)
        painter.setPen(border)
        painter.setBrush(QColor(_GOLD if selected else _PAPER))
        painter.drawRoundedRect(plate, size / 4, size / 4)
        painter.setFont(_name_font(size))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, _short_name(pin, painter.font()))
    painter.restore()


def paint_pinned_picture(painter: QPainter, image: QImage, pins: Sequence[Pin], place: QRectF) -> None:
    """Paints a picture in `place`, with pins of a size that suits it."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)
    for pin in pins:
        paint_pin(painter, pin, place, max(9, max(place.width(), place.height()) / 52))


def _name_font(size: float) -> QFont:
    return font_of(FontFace(bold=True), round(size))


def _short_name(pin: Pin, font: QFont) -> str:
    room = _MAX_NAME_EMS * font.pixelSize()
    return QFontMetricsF(font).elidedText(" ".join(pin.name.split()), Qt.TextElideMode.ElideRight, room)
