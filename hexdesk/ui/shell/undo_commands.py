"""Undo and Redo, and their keys."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextDocument
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget

from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session


def undo_commands(session: Session) -> list[Command]:
    """Undo and Redo. Each says what it did, since that may be out of sight."""

    def run_and_report(run: Callable[[], str | None], verb: str) -> None:
        if name := run():
            session.show_message(f"{verb}: {name}")

    def undo() -> None:
        run_and_report(session.undo, "Undone")

    def redo() -> None:
        run_and_report(session.redo, "Redone")

    return [
        Command("Edit", "&Undo", undo, "Ctrl+Z", "undo", group=-1, button="Undo"),
        Command("Edit", "&Redo", redo, "Ctrl+Shift+Z; Ctrl+Y", "redo", group=-1, button="Redo"),
    ]


class UndoKeys(QObject):
    """An event filter that passes Undo and Redo to the window when a text field has nothing to undo.

    A field would keep those keys, as when undoing has come back to a roll whose field took the focus.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus_changed)

    def _on_focus_changed(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QPlainTextEdit | QAbstractSpinBox) and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        text = watched.document() if isinstance(watched, QPlainTextEdit) else watched
        history = text if isinstance(text, QLineEdit | QTextDocument) else None
        if event.matches(QKeySequence.StandardKey.Undo):
            return not (history and history.isUndoAvailable())
        return event.matches(QKeySequence.StandardKey.Redo) and not (history and history.isRedoAvailable())
