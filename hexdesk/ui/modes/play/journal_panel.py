"""The panel with the party's journal."""

import re
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QLineEdit, QTextBrowser, QWidget

from hexdesk.model.party import JournalLine
from hexdesk.play import gm_overrides, upkeep
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.widgets import column, panel, row

_INITIAL_LINES = 60  # earlier lines are rendered only on request, as a journal can span years
_OUTCOME = re.compile(r"(?<=: )(critical )?(success|failure)(?=\.$)")


class JournalPanel(QWidget):
    """A read-only view of the journal by day, above a field for adding the GM's notes."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self._line_limit = _INITIAL_LINES
        self._shown: tuple[JournalLine, ...] | None = None
        self._text = QTextBrowser()
        self._text.setAccessibleName("Journal")
        self._text.setOpenLinks(False)
        flag = Qt.TextInteractionFlag  # a link that Tab stops at would scroll the journal to its top
        self._text.setTextInteractionFlags(flag.TextSelectableByMouse | flag.LinksAccessibleByMouse)
        self._text.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._text.setPlaceholderText("Every move, roll and result will be written here.")
        self._text.document().setDocumentMargin(8)
        self._text.setFrameShape(QTextBrowser.Shape.NoFrame)
        self._text.anchorClicked.connect(self._show_earlier)
        self._text.verticalScrollBar().rangeChanged.connect(self._keep_at_end)
        self._text.verticalScrollBar().actionTriggered.connect(self._on_scroll)
        self._at_end = True
        self._note = QLineEdit()
        self._note.setAccessibleName("Journal note")
        self._note.setPlaceholderText("Add a note")
        self._note.returnPressed.connect(self.finish_note)
        drafts = controller.session.drafts
        self._note.textChanged.connect(lambda text: drafts.keep(self, Draft(text=text.strip())))
        drafts.finish_wanted.connect(self.finish_note)
        self._secret = QCheckBox("Secret")
        self._secret.setChecked(True)
        self._secret.setToolTip("A secret note is left out of the players’ recap and exports.")
        note_layout = row(self._note, self._secret)
        note_layout.setContentsMargins(8, 0, 8, 0)
        self.note_row = panel(column(note_layout))
        self.setLayout(column(self._text, self.note_row))

    def refresh(self) -> None:
        journal, old = self._controller.party.journal, self._shown
        if journal is old:
            return
        added: tuple[JournalLine, ...] = ()
        if old and len(journal) > len(old) and journal[len(old) - 1] is old[-1]:
            added = journal[len(old) :]
        self._shown, self._at_end = journal, True
        # A new day is rendered afresh, since an appended heading would lose the space above it.
        if (
            old
            and added
            and added[0].day == old[-1].day
            and self._line_limit + len(added) <= 3 * _INITIAL_LINES
        ):
            self._line_limit += len(added)
            self._text.moveCursor(QTextCursor.MoveOperation.End)  # appended text copies the cursor's margins
            self._text.append(self._html(added, after_day=old[-1].day))
        else:
            self._line_limit = _INITIAL_LINES
            self._render()
        self._keep_at_end()

    def start_note(self) -> None:
        self.note_row.show()
        self._note.setFocus()

    def add_secret_text(self, text: str) -> None:
        """Appends `text` to the note that is being typed, and marks the note as secret."""
        self._secret.setChecked(True)
        self._note.setText(f"{self._note.text()} {text}".lstrip())

    def _keep_at_end(self) -> None:
        """Keeps the latest line in view when a prompt makes the journal shorter."""
        bar = self._text.verticalScrollBar()
        if self._at_end:
            bar.setValue(bar.maximum())

    def _on_scroll(self) -> None:
        bar = self._text.verticalScrollBar()
        self._at_end = bar.sliderPosition() >= bar.maximum()
        if bar.value() == bar.sliderPosition() == 0 and len(self._shown or ()) > self._line_limit:
            self._show_earlier()

    def _render(self) -> None:
        journal = self._shown or ()
        earlier = '<a href="earlier">Show earlier entries</a>' if len(journal) > self._line_limit else ""
        self._text.setHtml(earlier + self._html(journal[-self._line_limit :]))

    def _html(self, entries: tuple[JournalLine, ...], after_day: int = 0) -> str:
        campaign = self._controller.session.campaign
        parts: list[str] = []
        for day, day_entries in groupby(entries, lambda entry: entry.day):
            date = f" · {escape(upkeep.date_text(campaign, day))}" if campaign.calendar else ""
            if parts or day != after_day:
                parts.append(f'<p style="margin: 8px 0 3px"><b>Day {day}{date}</b></p>')
            parts += [f'<p style="margin: 0 0 3px">{self._line_html(entry)}</p>' for entry in day_entries]
        return "".join(parts)

    def _line_html(self, entry: JournalLine) -> str:
        """Rolls and secret text are fainter than events, and an encounter is highlighted."""
        quiet = self.palette().placeholderText().color().name()
        highlight = self.palette().brightText().color().name()
        text, gm = (_OUTCOME.sub(r"<b>\g<0></b>", escape(part)) for part in (entry.text, entry.gm))
        if text and entry.kind == "roll":
            repeated = entry.gm.startswith(f"{entry.about}: ")  # the secret part tells the whole roll
            text = "" if repeated else f'<span style="color: {quiet}">{text}</span>'
        if gm:
            colour = highlight if entry.kind == "encounter" else quiet
            gm = f'<i style="color: {colour}">Secret: {gm}</i>'
        return f"{text} {gm}".strip()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._shown:
            self._render()

    def _show_earlier(self) -> None:
        bar = self._text.verticalScrollBar()
        below = bar.maximum() - bar.value()
        self._line_limit, self._at_end = self._line_limit * 4, False
        self._render()
        bar.setValue(bar.maximum() - below)

    def finish_note(self) -> None:
        """Writes the note that is being typed, if any, in the journal. With no party, it stays a draft."""
        text = self._note.text().strip()
        if text and self._controller.session.party:
            note = {"gm" if self._secret.isChecked() else "text": text}
            self._controller.edit_party(
                "Journal note", lambda campaign, party: gm_overrides.add_journal_line(campaign, party, **note)
            )
            self._note.clear()
