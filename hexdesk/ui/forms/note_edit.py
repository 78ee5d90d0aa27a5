"""The field for a note. It grows with its text, offers places after `[[`, and marks the links."""

import re
from collections.abc import Callable

from PySide6.QtCore import QPoint, QSizeF, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QSizePolicy

from hexdesk.travel.notes import links
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import qt_length

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]*)$")
_FOR_THE_LIST = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)
_FEWEST_LINES, _MOST_LINES = 4, 14


class NoteEdit(QPlainTextEdit):
    def __init__(self, session: Session, secret: bool) -> None:
        super().__init__()
        self._session, self._secret = session, secret
        self.subject: Callable[[], object] = lambda: None  # the record that the note is about
        self._completer: QCompleter | None = None
        self._marker = _LinkMarker(self, session)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setProperty("role", "secret" if secret else "")
        self.setPlaceholderText(
            "Never shown to the players." if secret else "What they find. Type [[ to link to a place."
        )
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit(QSizeF())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        offering = self._completer and self._completer.popup().isVisible()
        if offering and event.key() in _FOR_THE_LIST:
            event.ignore()  # which hands it back to the completer
            return
        super().keyPressEvent(event)
        if offering or (event.text().isprintable() and event.text()):
            self._offer()

    def _fit(self, size: QSizeF) -> None:
        lines = min(max(round(size.height()) + 1, _FEWEST_LINES), _MOST_LINES)  # its size is in lines
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 18)

    def _begun(self) -> str | None:
        """What has been typed of a link that is still open."""
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        match = _OPEN_LINK.search(cursor.selectedText())
        return match[1] if match else None

    def _offer(self) -> None:
        if (begun := self._begun()) is None:
            if self._completer:
                self._completer.popup().hide()
            return
        completer = self._completer = self._completer or self._new_completer()
        popup = completer.popup()
        if not popup.isVisible():
            completer.setModel(QStringListModel(self._places(), completer))
        completer.setCompletionPrefix(begun)
        where = self.cursorRect().translated(self.viewport().pos() + QPoint(0, 3))
        where.setWidth(self.fontMetrics().averageCharWidth() * 36)
        completer.complete(where)
        popup.setCurrentIndex(completer.completionModel().index(0, 0))

    def _new_completer(self) -> QCompleter:
        completer = QCompleter(self)
        completer.setWidget(self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.popup().setProperty("role", "roomy")
        completer.activated.connect(self._complete)
        return completer

    def _places(self) -> list[str]:
        """The players would read a secret place's name in their note, so it is not offered there."""
        world, own = self._session.world, self.subject()
        named = ((p.name, p.visibility) for kind in (world.sites, world.regions) for p in kind if p != own)
        names = {name for name, visibility in named if name and (self._secret or visibility != "secret")}
        return sorted(names, key=str.casefold)

    def _complete(self, name: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(
            cursor.position() - qt_length(self._begun() or ""), QTextCursor.MoveMode.KeepAnchor
        )
        cursor.insertText(f"{name}]]")
        self.setTextCursor(cursor)


class _LinkMarker(QSyntaxHighlighter):
    def __init__(self, edit: QPlainTextEdit, session: Session) -> None:
        super().__init__(edit.document())
        self._edit, self._session = edit, session

    def highlightBlock(self, text: str) -> None:
        for link in links(text, self._session.world):
            look, colours, broken = QTextCharFormat(), self._edit.palette(), link.target is None
            look.setForeground(colours.brightText() if broken else colours.link())
            if broken:
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            self.setFormat(qt_length(text[: link.start]), qt_length(text[link.start : link.end]), look)
