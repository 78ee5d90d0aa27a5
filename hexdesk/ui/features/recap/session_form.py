"""The fields of one game session, beside its recap. Each change goes into the campaign at once."""

from msgspec.structs import replace
from PySide6.QtCore import QDate, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDateEdit, QPlainTextEdit, QWidget

from hexdesk.errors import Refused
from hexdesk.model.game_sessions import MAX_SESSION, GameSession
from hexdesk.play.game_sessions import delete_session, session_before, with_session_changed
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.form import RecordForm
from hexdesk.ui.widgets import STRETCH, button, column, label, number_box, row

_NO_DATE = QDate(1900, 1, 1)


class SessionForm(QWidget):
    """A game session's number, date, title and notes, and a button to delete it."""

    renumbered = Signal(int)
    message_posted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._shown = session, GameSession(number=1)
        self._number = number_box("Number", 1, MAX_SESSION, 1)
        self._number.editingFinished.connect(self._renumber)
        self._date = QDateEdit()
        self._date.setAccessibleName("Played on")
        self._date.setCalendarPopup(True)
        self._date.setDisplayFormat("d MMM yyyy")
        self._date.setMinimumDate(_NO_DATE)
        self._date.setSpecialValueText("no date")
        self._date.setKeyboardTracking(False)
        self._date.dateChanged.connect(self._redate)
        self._form = RecordForm(self._shown, session)
        self._form.edited.connect(self._store)
        if notes := self._form.findChild(QPlainTextEdit, "notes"):
            notes.setPlaceholderText("Opens the recap: treasure, experience, the next game.")
        figures = row(label("Number"), self._number, label("Played on"), self._date, STRETCH)
        self.setLayout(column(figures, self._form, row(button("Delete session", self._delete), STRETCH)))

    def focus_title(self) -> None:
        self._form.focus("title")

    def show_session(self, shown: GameSession) -> None:
        if shown.number != self._shown.number or not self._number.hasFocus():
            self._number.setValue(shown.number)
        self._shown = shown
        date = QDate.fromString(shown.date, Qt.DateFormat.ISODate)
        with QSignalBlocker(self._date):
            self._date.setDate(date if date.isValid() else _NO_DATE)
        self._form.show_record(shown)

    def _store(self, changed: GameSession, field: str) -> None:
        old, campaign = self._shown, self._session.campaign
        if old in campaign.sessions:  # a field may lose the focus after an undo has taken its session away
            old = campaign.sessions[campaign.sessions.index(old)]
            edited = with_session_changed(campaign, old, changed)
            self._session.edit(f"Edit session {old.number}", edited, ("game session", old.number, field))

    def _redate(self, date: QDate) -> None:
        text = "" if date == _NO_DATE else date.toString(Qt.DateFormat.ISODate)
        self._store(replace(self._shown, date=text), "date")

    def _renumber(self) -> None:
        number = self._number.value()
        if number == self._shown.number:
            return
        try:
            self._store(replace(self._shown, number=number), "number")
        except Refused as error:
            self._number.setValue(self._shown.number)
            self.message_posted.emit(str(error))
        else:
            self.renumbered.emit(number)

    def _delete(self) -> None:
        campaign, gone = self._session.campaign, self._shown
        before = session_before(campaign, gone)
        self._session.edit(f"Delete session {gone.number}", delete_session(campaign, gone))
        lines = f"are now in session {before.number}" if before else "are kept"
        self.message_posted.emit(f"Session {gone.number} is deleted. Its journal lines {lines}.")
