"""Edits one line of the journal, under the lines."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFormLayout, QWidget

from hexdesk.model.party import JournalLine
from hexdesk.play import journal_edits
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.widgets import STRETCH, button, column, icon_button, row
from hexdesk.ui.widgets.sentence_edit import SentenceEdit
from hexdesk.ui.widgets.tool_options import DONE_KEYS

_Change = Callable[[JournalLine], JournalLine | None]


class LineEditor(QWidget):
    """A line's public and secret words, and what can be done with it. However it closes, typing is kept."""

    closed = Signal()

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.line: JournalLine | None = None
        self._text, self._gm = SentenceEdit("Players read"), SentenceEdit("GM only")
        fields = QFormLayout()
        fields.setSpacing(4)
        self._gm.setProperty("role", "secret")
        for field in (self._text, self._gm):
            field.edited.connect(self._on_typed)
            fields.addRow(field.accessibleName(), field)
        self._met = self._button("Met", "Mark an encounter as met", _met)
        self._dismiss = self._button("Dismiss", "Dismiss an encounter", journal_edits.dismissed)
        self._secret = self._button("Make secret", "Make a journal line secret", journal_edits.made_secret)
        self._public = self._button("Make public", "Make a journal line public", journal_edits.made_public)
        delete = icon_button(
            "Delete the line",
            partial(self._close, "Delete a journal line", lambda _: None),
            "trash-can-outline",
        )
        done = button("Done", self.finish, role="primary")
        buttons = row(self._met, self._dismiss, self._secret, self._public, STRETCH, delete, done)
        self.setLayout(layout := column(fields, buttons))
        layout.setContentsMargins(8, 0, 8, 0)
        self.hide()
        self._session.drafts.finish_wanted.connect(self.finish)

    def _button(self, text: str, undo_name: str, change: _Change) -> QWidget:
        return button(text, partial(self._close, undo_name, change))

    def open(self, line: JournalLine) -> None:
        self.line = line
        is_encounter = line.kind in journal_edits.ENCOUNTER_KINDS
        for field, text in ((self._text, line.text), (self._gm, line.gm)):
            field.set_text(text)
        self._text.setPlaceholderText(journal_edits.usual_account(line) if is_encounter else "Nothing")
        self._show_buttons()
        self.show()
        first = self._text if line.text or is_encounter else self._gm
        first.setFocus()
        first.moveCursor(QTextCursor.MoveOperation.End)

    def finish(self) -> None:
        self._close("Edit a journal line", lambda line: line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        in_field = isinstance(self.focusWidget(), SentenceEdit)
        if event.key() == Qt.Key.Key_Escape or (in_field and event.key() in DONE_KEYS):
            self.finish()
        else:
            super().keyPressEvent(event)

    def _typed_line(self) -> JournalLine:
        assert self.line
        if not (self._text.is_edited or self._gm.is_edited):
            return self.line
        return journal_edits.reworded(self.line, self._text.text(), self._gm.text())

    def _on_typed(self) -> None:
        self._session.drafts.keep(self, Draft(text=f"{self._text.text()} {self._gm.text()}".strip()))
        self._show_buttons()

    def _show_buttons(self) -> None:
        assert self.line
        kind, is_public = self.line.kind, bool(self._text.text().strip())
        is_unmet = kind in ("encounter", "dismissed")
        self._met.setVisible(is_unmet)
        self._dismiss.setVisible(kind in ("encounter", "met"))
        self._secret.setVisible(is_public and not is_unmet)
        self._public.setVisible(not is_public and not is_unmet)

    def _close(self, undo_name: str, change: _Change) -> None:
        if self.line is None:
            return
        old, new, party = self.line, change(self._typed_line()), self._controller.party
        self.line = None
        self._session.drafts.keep(self, Draft())
        index = journal_edits.index_of(party, old)
        if index is not None and new != old:
            edited = journal_edits.with_line(self._session.campaign, party, index, new)
            self._controller.edit_text(undo_name, edited)
        self.closed.emit()
        self.hide()


def _met(line: JournalLine) -> JournalLine:
    return journal_edits.met(line, line.text)
