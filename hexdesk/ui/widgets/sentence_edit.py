"""A field for a sentence or two, all of which stays in view."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

_MAX_LINES = 3


class SentenceEdit(QPlainTextEdit):
    """Like a line edit, but it wraps and grows. Enter, like Esc, is left to the widget that holds it."""

    edited = Signal()  # by the GM, and not by `set_text`

    def __init__(self, name: str) -> None:
        super().__init__()
        self.is_edited = False  # since `set_text`
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)
        self.textChanged.connect(self._on_text_changed)
        self._fit_height()

    def text(self) -> str:
        return " ".join(self.toPlainText().split())

    def set_text(self, text: str) -> None:
        self.blockSignals(True)
        self.setPlainText(text)
        self.blockSignals(False)
        self.is_edited = False
        self._fit_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _on_text_changed(self) -> None:
        self.is_edited = True
        self.edited.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        block = self.document().firstBlock()
        self.document().documentLayout().blockBoundingRect(block)  # which lays it out
        needed = max(block.layout().lineCount(), self.document().lineCount())
        lines, fits = min(needed, _MAX_LINES), needed <= _MAX_LINES
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOff if fits else Qt.ScrollBarPolicy.ScrollBarAsNeeded
        self.setVerticalScrollBarPolicy(policy)
        self.setFixedHeight((self.fontMetrics().lineSpacing() + 1) * lines + 12)
