"""A part of the dock that takes just the height it needs."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QSizePolicy, QWidget

_Bar = Qt.ScrollBarPolicy


class Snug(QScrollArea):
    """As high as its content where there is room; it scrolls sooner than go below `least` lines."""

    def __init__(self, content: QWidget, least: int) -> None:
        super().__init__()
        self._least = least
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(_Bar.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for part in (content, self.viewport()):
            part.setAutoFillBackground(False)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self.isAncestorOf(new):
            self.ensureWidgetVisible(new, 0, 4)

    def sizeHint(self) -> QSize:
        content = self.widget()
        return QSize(0, max(content.heightForWidth(self.width()), content.minimumSizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), self._least * self.fontMetrics().height()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
            # Left to itself a bar would stay for good, since it narrows the text that then needs it.
            fits = self.sizeHint().height() <= self.height()
            self.setVerticalScrollBarPolicy(_Bar.ScrollBarAlwaysOff if fits else _Bar.ScrollBarAsNeeded)
        return super().viewportEvent(event)
