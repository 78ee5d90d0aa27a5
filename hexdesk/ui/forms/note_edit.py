"""The text field for a note."""

import re
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, QSizeF, QStringListModel, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QSyntaxHighlighter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QSizePolicy

from hexdesk.knowledge.secret_maps import open_map_ids
from hexdesk.model.map import Map
from hexdesk.model.note_images import image_markdown
from hexdesk.model.note_links import can_be_linked
from hexdesk.model.note_targets import SitePin, find_links, map_of_notes, named_places, record_of
from hexdesk.model.topics import topics_of
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.image_input import accept_as_copy, add_images, has_images
from hexdesk.ui.widgets import qt_length

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]*)$")
_COMPLETER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)
_MIN_LINES, _MAX_LINES = 4, 14


class NoteEdit(QPlainTextEdit):
    """A note's text field. It grows with its text, completes place names after `[[`, and highlights links."""

    def __init__(self, session: Session, secret: bool) -> None:
        super().__init__()
        self._session, self._secret = session, secret
        self.subject: Callable[[], object] = lambda: None  # the record that the note is about
        self._completer: QCompleter | None = None
        self._highlighter = _LinkHighlighter(self, session)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setProperty("role", "secret" if secret else "")
        self.setPlaceholderText(
            "Never shown to the players." if secret else "What they find. Type [[ to link to a name."
        )
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)
        self._fit_height(QSizeF())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        completing = self._completer and self._completer.popup().isVisible()
        if completing and event.key() in _COMPLETER_KEYS:
            event.ignore()  # which hands it back to the completer
            return
        super().keyPressEvent(event)
        if completing or (event.text().isprintable() and event.text()):
            self._update_completions()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return has_images(source) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Copies a dropped or pasted image into the campaign, and puts it in a paragraph of its own."""
        if not has_images(source):
            super().insertFromMimeData(source)
        elif names := add_images(self._session, source):
            cursor = self.textCursor()
            before = "" if cursor.atBlockStart() else "\n\n"
            after = "\n" if cursor.atBlockEnd() else "\n\n"
            self.insertPlainText(before + "\n\n".join(map(image_markdown, names)) + after)

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        if has_images(event.mimeData()):
            accept_as_copy(event)

    def _fit_height(self, size: QSizeF) -> None:
        lines = min(max(round(size.height()) + 1, _MIN_LINES), _MAX_LINES)  # its size is in lines
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 18)

    def _open_link_text(self) -> str | None:
        """What has been typed of a link that is still open."""
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        match = _OPEN_LINK.search(cursor.selectedText())
        return match[1] if match else None

    def _update_completions(self) -> None:
        prefix = self._open_link_text()
        if prefix is None:
            if self._completer:
                self._completer.popup().hide()
            return
        completer = self._completer = self._completer or self._new_completer()
        popup = completer.popup()
        if not popup.isVisible():
            completer.setModel(QStringListModel(self._place_names(), completer))
        completer.setCompletionPrefix(prefix)
        popup_rect = self.cursorRect().translated(self.viewport().pos() + QPoint(0, 3))
        popup_rect.setWidth(self.fontMetrics().averageCharWidth() * 36)
        completer.complete(popup_rect)
        popup.setCurrentIndex(completer.completionModel().index(0, 0))

    def _new_completer(self) -> QCompleter:
        completer = QCompleter(self)
        completer.setWidget(self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.popup().setProperty("role", "roomy")
        completer.activated.connect(self._insert_completion)
        return completer

    def _place_names(self) -> list[str]:
        """The names to complete: this map's places, the topics, the maps, then the places on the others.

        Secret places and maps are left out of a note that the players can read. Topics are all listed, as
        most are secret until the very note that names them is read.
        """
        campaign, own_map = self._session.campaign, self._session.hex_map
        open_ids, subject = open_map_ids(campaign), self.subject()
        others = [
            each for each in campaign.maps if each is not own_map and (self._secret or each.id in open_ids)
        ]
        groups = (
            self._names_on(own_map),
            [topic.name for topic in topics_of(campaign) if topic != subject],
            [each.display_name for each in others],
            [name for each in others for name in self._names_on(each)],
        )
        names = (name for group in groups for name in sorted(group, key=str.casefold))
        return list(dict.fromkeys(filter(can_be_linked, names)))

    def _names_on(self, hex_map: Map) -> list[str]:
        names, subject = [], self.subject()
        for place in named_places(self._session.campaign, hex_map):
            record = record_of(place)
            in_secret_site = isinstance(place, SitePin) and place.site.visibility == "secret"
            is_secret = record.visibility == "secret" or in_secret_site
            if record != subject and (self._secret or not is_secret):
                names.append(record.name)
        return names

    def _insert_completion(self, name: str) -> None:
        cursor = self.textCursor()
        cursor.setPosition(
            cursor.position() - qt_length(self._open_link_text() or ""), QTextCursor.MoveMode.KeepAnchor
        )
        cursor.insertText(f"{name}]]")
        self.setTextCursor(cursor)


class _LinkHighlighter(QSyntaxHighlighter):
    """Colours a note's links, and underlines those that lead nowhere."""

    def __init__(self, edit: NoteEdit, session: Session) -> None:
        super().__init__(edit.document())
        self._edit, self._session = edit, session

    def highlightBlock(self, text: str) -> None:
        campaign = self._session.campaign
        hex_map = map_of_notes(campaign, self._edit.subject(), self._session.hex_map)
        for link in find_links(text, campaign, hex_map):
            text_format = QTextCharFormat()
            colours = self._edit.palette()
            broken = link.target is None
            text_format.setForeground(colours.brightText() if broken else colours.link())
            if broken:
                text_format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            self.setFormat(qt_length(text[: link.start]), qt_length(text[link.start : link.end]), text_format)
