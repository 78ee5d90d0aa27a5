"""Edits one thing's key in the Play dock."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from hexdesk.editing.key_edits import Keyed, KeyRecord, with_key_record
from hexdesk.editing.renamed_note_links import TypedName
from hexdesk.grid import Hex
from hexdesk.model.features import HexDetail
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.key_subject import KeySubject
from hexdesk.ui.widgets import column
from hexdesk.ui.widgets.tool_options import DONE_KEYS

_FIELDS = ("name", "visibility", "notes", "gm_notes")


class KeyEditor(QWidget):
    """The form for a subject's name, visibility and notes. Each key press goes into the campaign at once."""

    finished = Signal()  # by Enter or Esc, or because the subject is gone

    def __init__(self, controller: PlayController, subject: KeySubject) -> None:
        super().__init__()
        self._controller, self.subject = controller, subject
        self._typed_name = TypedName()
        self.form = RecordForm(subject.record, controller.session, only=_FIELDS)
        self.form.edited.connect(self._apply)
        self.setLayout(layout := column(self.form))
        layout.setContentsMargins(8, 0, 8, 8)
        controller.session.changed.connect(self._follow_subject)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DONE_KEYS:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def _follow_subject(self) -> None:
        if subject := self.subject.as_in(self._controller.session.campaign):
            self.subject = subject
            self.form.show_record(subject.record)
        else:
            self.finished.emit()

    def _apply(self, record: KeyRecord, field: str) -> None:
        session, (campaign, map_id, thing) = self._controller.session, self.subject
        merge = self._typed_name, field  # no other editor's key presses join these
        if field == "name":
            assert not isinstance(thing, Hex) and not isinstance(record, HexDetail)
            campaign, first = self._typed_name.start(campaign, thing, merge)
            assert isinstance(first, Keyed)
            # Its own notes may hold a link that the last key press rewrote.
            thing, record = first, replace(KeySubject(campaign, map_id, first).record, name=record.name)
        edited = with_key_record(campaign, map_id, thing, record)
        self._controller.edit_text("Edit the key", edited, merge)
        self._typed_name.finish(session.campaign, merge)
