"""A scroll area that is only as high as its content."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QSizePolicy, QWidget

_BarPolicy = Qt.ScrollBarPolicy


class FitScrollArea(QScrollArea):
    """A scroll area as high as its content. Short of room, it scrolls, down to `min_lines` of text."""

    def __init__(self, content: QWidget, min_lines: int) -> None:
        super().__init__()
        self._min_lines = min_lines
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(_BarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for part in (content, self.viewport()):
            part.setAutoFillBackground(False)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._scroll_to_focus)

    def _scroll_to_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self.isAncestorOf(new):
            self.ensureWidgetVisible(new, 0, 4)

    def sizeHint(self) -> QSize:
        content = self.widget()
        return QSize(0, max(content.heightForWidth(self.width()), content.minimumSizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), self._min_lines * self.fontMetrics().height()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
            # Qt would never hide the scroll bar again: it narrows the text, which then wraps and needs it.
            fits = self.sizeHint().height() <= self.height()
            self.setVerticalScrollBarPolicy(
                _BarPolicy.ScrollBarAlwaysOff if fits else _BarPolicy.ScrollBarAsNeeded
            )
        return super().viewportEvent(event)
