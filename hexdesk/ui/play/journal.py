"""The party's journal by day, with a line for the GM's own notes."""

import re
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QLineEdit, QTextBrowser, QWidget

from hexdesk.model.party import Entry
from hexdesk.travel import decrees, upkeep
from hexdesk.travel.recap import is_roll
from hexdesk.travel.upkeep.encounters import is_encounter
from hexdesk.ui.drafts import Draft
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.widgets import column, panel, row

_AT_FIRST = 60  # entries, so that years of them cost nothing until they are asked for
_VERDICT = re.compile(r"(?<=: )(critical )?(success|failure)(?=\.$)")


class Journal(QWidget):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self._conductor = conductor
        self._count = _AT_FIRST
        self._shown: tuple[Entry, ...] | None = None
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
        self._text.verticalScrollBar().rangeChanged.connect(self._stay_at_end)
        self._text.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self._at_end = True
        self._note = QLineEdit()
        self._note.setAccessibleName("Journal note")
        self._note.setPlaceholderText("Add a note")
        self._note.returnPressed.connect(self._add_note)
        drafts = conductor.session.drafts
        self._note.textChanged.connect(lambda text: drafts.keep(self, Draft(text=text.strip())))
        drafts.finish_wanted.connect(self._add_note)
        self._secret = QCheckBox("Secret")
        self._secret.setChecked(True)
        self._secret.setToolTip("A secret note is left out of the players’ recap and exports.")
        entry = row(self._note, self._secret)
        entry.setContentsMargins(8, 0, 8, 0)
        self.note_line = panel(column(entry))
        self.setLayout(column(self._text, self.note_line))

    def refresh(self) -> None:
        journal, old = self._conductor.party.journal, self._shown
        if journal is old:
            return
        news = (
            journal[len(old) :]
            if old and len(journal) > len(old) and journal[len(old) - 1] is old[-1]
            else ()
        )
        self._shown, self._at_end = journal, True
        # An appended heading would lose the space above it.
        if old and news and news[0].day == old[-1].day and self._count + len(news) <= 3 * _AT_FIRST:
            self._count += len(news)
            self._text.moveCursor(QTextCursor.MoveOperation.End)  # what is appended takes its line's margins
            self._text.append(self._html(news, after_day=old[-1].day))
        else:
            self._count = _AT_FIRST
            self._write()
        self._stay_at_end()

    def start_note(self) -> None:
        self.note_line.show()
        self._note.setFocus()

    def add_secret_text(self, text: str) -> None:
        """Goes on with the note that is being written, and keeps it from the players."""
        self._secret.setChecked(True)
        self._note.setText(f"{self._note.text()} {text}".lstrip())

    def _stay_at_end(self) -> None:
        """The latest entry stays in sight when a roll takes some of the journal's room."""
        bar = self._text.verticalScrollBar()
        if self._at_end:
            bar.setValue(bar.maximum())

    def _scrolled(self) -> None:
        bar = self._text.verticalScrollBar()
        self._at_end = bar.sliderPosition() >= bar.maximum()
        if bar.value() == bar.sliderPosition() == 0 and len(self._shown or ()) > self._count:
            self._show_earlier()

    def _write(self) -> None:
        journal = self._shown or ()
        earlier = '<a href="earlier">Show earlier entries</a>' if len(journal) > self._count else ""
        self._text.setHtml(earlier + self._html(journal[-self._count :]))

    def _html(self, entries: tuple[Entry, ...], after_day: int = 0) -> str:
        campaign = self._conductor.session.campaign
        parts: list[str] = []
        for day, of_the_day in groupby(entries, lambda entry: entry.day):
            date = f" · {escape(upkeep.date_text(campaign, day))}" if campaign.calendar else ""
            if parts or day != after_day:
                parts.append(f'<p style="margin: 8px 0 3px"><b>Day {day}{date}</b></p>')
            parts += [f'<p style="margin: 0 0 3px">{self._line(entry)}</p>' for entry in of_the_day]
        return "".join(parts)

    def _line(self, entry: Entry) -> str:
        """Rolls and the GM's asides are fainter than what happened, and an encounter stands out."""
        quiet, loud = (
            self.palette().placeholderText().color().name(),
            self.palette().brightText().color().name(),
        )
        text, gm = (_VERDICT.sub(r"<b>\g<0></b>", escape(part)) for part in (entry.text, entry.gm))
        if text and is_roll(entry):
            repeated = is_roll(Entry(day=entry.day, gm=entry.gm))  # the secret part tells the whole roll
            text = "" if repeated else f'<span style="color: {quiet}">{text}</span>'
        if gm:
            gm = f'<i style="color: {loud if is_encounter(entry) else quiet}">Secret: {gm}</i>'
        return f"{text} {gm}".strip()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._shown:
            self._write()

    def _show_earlier(self) -> None:
        bar = self._text.verticalScrollBar()
        below = bar.maximum() - bar.value()
        self._count, self._at_end = self._count * 4, False
        self._write()
        bar.setValue(bar.maximum() - below)

    def _add_note(self) -> None:
        if text := self._note.text().strip():
            note = {"gm" if self._secret.isChecked() else "text": text}
            self._conductor.decree(
                "Journal note", lambda campaign, party: decrees.noted(campaign, party, **note)
            )
            self._note.clear()
