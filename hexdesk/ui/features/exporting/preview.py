"""The export dialog's preview widget."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

_BORDER = 12


class ExportPreview(QWidget):
    """A widget that shows the preview as large as it fits, dimmed while it is out of date."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self._is_current = False
        self.setAccessibleName("Preview")
        self.setMinimumSize(360, 260)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def room(self) -> QSize:
        """The size to draw the preview at: at least twice that shown, so that fine lines are smoothed."""
        shown = QSize(self.width() - 2 * _BORDER, self.height() - 2 * _BORDER)
        return shown * max(2, self.devicePixelRatioF())

    def mark_stale(self) -> None:
        self._is_current = False
        self.update()

    def show_image(self, image: QImage) -> None:
        self.image, self._is_current = image, True
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Not for its height, which changes with the number of lines under it.
        if event.size().width() != event.oldSize().width():
            self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().mid())
            if self.image.isNull():
                return
            room = QRectF(self.rect()).adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER)
            keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            shown = self.image.scaled((room.size() * self.devicePixelRatioF()).toSize(), keep, smooth)
            shown.setDevicePixelRatio(self.devicePixelRatioF())
            place = QRectF(QPointF(), shown.deviceIndependentSize())
            place.moveCenter(room.center())
            painter.setOpacity(1 if self._is_current else 0.45)
            painter.drawImage(place.topLeft().toPoint(), shown)
