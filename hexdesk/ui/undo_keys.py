"""A text field keeps the Undo and Redo keys to itself, even with nothing of its own to take back."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextDocument
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget


class UndoKeys(QObject):
    """Hands them on to the window, as when undoing has come back to a roll whose field took the keyboard."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QPlainTextEdit | QAbstractSpinBox) and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        text = watched.document() if isinstance(watched, QPlainTextEdit) else watched
        typed = text if isinstance(text, QLineEdit | QTextDocument) else None
        if event.matches(QKeySequence.StandardKey.Undo):
            return not (typed and typed.isUndoAvailable())
        return event.matches(QKeySequence.StandardKey.Redo) and not (typed and typed.isRedoAvailable())
