"""A QR code as a widget."""

import segno
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

_SIDE = 246  # six pixels a module for a usual address


class QrCode(QWidget):
    """Black on white in every theme, as cameras expect."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("QR code of the address")
        self.setFixedSize(_SIDE, _SIDE)
        self._image = QImage()

    def set_text(self, text: str) -> None:
        rows = segno.make_qr(text, error="m").matrix_iter()
        greys = [bytes(0 if is_dark else 255 for is_dark in row) for row in rows]
        side = len(greys)
        self._image = QImage(b"".join(greys), side, side, side, QImage.Format.Format_Grayscale8).copy()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = _SIDE - _SIDE % max(1, self._image.width())  # whole pixels a module
        margin = (_SIDE - side) // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            painter.drawImage(QRect(margin, margin, side, side), self._image)
