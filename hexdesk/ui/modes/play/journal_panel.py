"""The panel with the party's journal."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from hexdesk.model.party import JournalLine
from hexdesk.numbers import count_text
from hexdesk.play import gm_overrides, journal_edits
from hexdesk.play.journal_search import matching_lines
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.journal_view import JournalView
from hexdesk.ui.modes.play.line_editor import LineEditor
from hexdesk.ui.widgets import column, icon_button, label, panel, row

_EMPTY_TEXT = "Every move, roll and result will be written here."


class JournalPanel(QWidget):
    """The journal by day. Below it is one of: a field for notes, a field for searching, a line's editor."""

    editing_changed = Signal()
    stray_note_entered = Signal()  # one that was begun with no field focused

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self._shown: tuple[tuple[JournalLine, ...], str] = (), ""  # with what was searched for
        self._is_searching, self._has_room_for_note, self._is_stray_note = False, True, False
        self._view, self._editor = JournalView(self._session), LineEditor(controller)
        self._view.setPlaceholderText(_EMPTY_TEXT)
        self._view.line_picked.connect(self._edit_line)
        self._editor.closed.connect(self._on_editor_closed)
        self._note_row, self._search_row = self._make_note_row(), self._make_search_row()
        self.setLayout(column(self._view, self._editor, self._note_row, self._search_row))
        self._show_rows()

    def _make_note_row(self) -> QWidget:
        self._note = QLineEdit()
        self._note.setAccessibleName("Journal note")
        self._note.setPlaceholderText("Add a note, or click a line to edit it")
        self._note.returnPressed.connect(self._enter_note)
        drafts = self._session.drafts
        self._note.textChanged.connect(lambda text: drafts.keep(self, Draft(text=text.strip())))
        drafts.finish_wanted.connect(self.finish_note)
        self._secret = QCheckBox("Secret")
        self._secret.setChecked(True)
        self._secret.setToolTip("A secret note is left out of the players’ recap and exports.")
        search = icon_button("Search the journal", self.start_search, "magnify")
        return _padded_row(self._note, self._secret, search)

    def _make_search_row(self) -> QWidget:
        self._query, self._count = QLineEdit(), label(role="quiet")
        self._query.setAccessibleName("Search the journal")
        self._query.setPlaceholderText("Words, or “day 12”")
        self._query.textChanged.connect(self.refresh)
        return _padded_row(self._query, self._count, icon_button("End the search", self._end_search, "close"))

    @property
    def is_editing(self) -> bool:
        return self._editor.line is not None

    def finish_editing(self) -> None:
        self._editor.finish()

    def set_room_for_note(self, has_room: bool) -> None:
        self._has_room_for_note = has_room
        self._show_rows()

    def _show_rows(self) -> None:
        self._search_row.setVisible(self._is_searching and not self.is_editing)
        self._note_row.setVisible(self._has_room_for_note and not (self._is_searching or self.is_editing))

    def refresh(self) -> None:
        party, query = self._controller.party, self._query.text().strip()
        journal, (old, old_query) = party.journal, self._shown
        if journal is old and query == old_query:
            return
        self._shown = journal, query
        listed = matching_lines(journal, query) if query else range(len(journal))
        self._count.setText(count_text(len(listed), "line") if query else "")
        self._view.setPlaceholderText("No line has those words." if query else _EMPTY_TEXT)
        is_correction = query == old_query and len(old) - 1 <= len(journal) <= len(old)
        self._view.show_lines(journal, listed, keep_place=is_correction)
        if self._editor.line:
            index = journal_edits.index_of(party, self._editor.line)
            if index is None:  # it was undone
                self._editor.finish()
            self._view.mark(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_searching and event.key() == Qt.Key.Key_Escape:
            self._end_search()
        elif event.key() == Qt.Key.Key_Up and isinstance(self.focusWidget(), QLineEdit):
            self._view.setFocus()
            self._view.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def start_search(self) -> None:
        self._editor.finish()
        self._is_searching = True
        self._search_row.show()
        self._query.setFocus()
        self._query.selectAll()
        self._show_rows()
        matching_lines(self._controller.party.journal, "")  # so that the first key finds the index made

    def _end_search(self) -> None:
        self._view.setFocus()
        self._is_searching = False
        self._query.clear()
        self._show_rows()

    def _edit_line(self, index: int) -> None:
        line = self._shown[0][index]
        self._editor.finish()
        if journal_edits.index_of(self._controller.party, line) is not None:
            self._editor.open(line)
        self._show_rows()
        self.editing_changed.emit()
        self.refresh()
        self._view.mark(journal_edits.index_of(self._controller.party, line))

    def _on_editor_closed(self) -> None:
        if self._editor.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()
        self._view.mark(None)
        self.editing_changed.emit()
        self._show_rows()

    def start_note(self) -> None:
        self._editor.finish()
        if self._is_searching:
            self._end_search()
        self._note_row.show()
        self._note.setFocus()

    def add_secret_text(self, text: str) -> None:
        """Appends `text` to the note that is being typed, and marks the note as secret."""
        self._secret.setChecked(True)
        self._note.setText(f"{self._note.text()} {text}".lstrip())
        self._is_stray_note = True

    def _enter_note(self) -> None:
        was_stray = self._is_stray_note
        self.finish_note()
        if was_stray:
            self.stray_note_entered.emit()

    def finish_note(self) -> None:
        """Writes the note that is being typed, if any, in the journal."""
        self._is_stray_note = False
        if text := self._note.text().strip():
            public, secret = ("", text) if self._secret.isChecked() else (text, "")
            noted = gm_overrides.add_journal_line(
                self._session.campaign, self._controller.party, public, secret
            )
            self._controller.edit_text("Journal note", noted)
            self._note.clear()


def _padded_row(*parts: QWidget) -> QWidget:
    layout = row(*parts)
    layout.setContentsMargins(8, 0, 4, 0)
    return panel(column(layout))
