"""The map as it will be."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexdesk.grid import ACROSS
from hexdesk.render.picture import page_rect, render_image
from hexdesk.render.sheet import Sheet
from hexdesk.ui.widgets import later

_LARGEST_HEX = 90


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(300, 220)
        self.sheet: Sheet | None = None
        self._image = QImage()
        self._soon = later(self, 60, self._render)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._render()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        spare = self.size().toSizeF() - self._image.deviceIndependentSize()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().alternateBase())
            painter.drawImage(QPointF(spare.width() // 2, spare.height() // 2), self._image)

    def _render(self) -> None:
        self._image = QImage()
        if self.sheet:
            page, ratio = page_rect(self.sheet).size(), self.devicePixelRatioF()
            fitted = page.scaled(self.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
            hex_pixels = min(ACROSS * fitted.width() / page.width(), _LARGEST_HEX)
            self._image = render_image(self.sheet, hex_pixels * ratio)
            self._image.setDevicePixelRatio(ratio)
        self.update()
