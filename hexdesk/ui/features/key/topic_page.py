"""The page of an entry, a mover or a clock, which Design's and Play's docks both show."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.editing.telling import tell
from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import VISIBILITY_WORDS, Clock
from hexdesk.model.entries import Entry
from hexdesk.model.movers import Mover
from hexdesk.model.note_targets import LinkTarget
from hexdesk.model.topics import Topic, kind_of, map_of_topic
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.planning.time_of_day import present_moment
from hexdesk.play.mover_text import progress_text
from hexdesk.play.upkeep.dates import date_text
from hexdesk.play.upkeep.spoken_days import how_far_off
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.clocks.actions import with_rate
from hexdesk.ui.features.clocks.panel import ClockPanel
from hexdesk.ui.features.key.entry_form import EntryForm
from hexdesk.ui.features.key.name_field import NameField
from hexdesk.ui.features.key.notes_view import NotesView
from hexdesk.ui.features.key.status_box import StatusBox
from hexdesk.ui.features.key.topic_editor import TopicEditor
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.widgets import STRETCH, button, column, label, panel, plain_tooltip, row
from hexdesk.ui.widgets.forward_typing import type_into_focus

_NOTE_FIELDS = ("notes", "gm_notes")


class TopicPage(QWidget):
    """Shows a topic to be read, or after Edit as a form whose changes apply at once."""

    target_clicked = Signal(object)  # the LinkTarget of a link to a place
    editing_changed = Signal()
    closed = Signal()  # its topic has been deleted

    def __init__(self, session: Session, in_play: bool = False) -> None:
        super().__init__()
        self._session, self._editor = session, TopicEditor(session)
        self.is_editing = False
        self._title, self._facts = label(role="title", wrap=True), label(role="quiet", wrap=True)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._name = NameField(self._editor)
        self._edit = button("Edit", lambda: self.set_editing(True), "pencil-outline")
        self._done = button("Done", lambda: self.set_editing(False), "check")
        self._status = StatusBox(self._editor)
        self._tell = button("Tell the party", self._tell_party, "bullhorn-outline")
        self._way = button(
            "Change its way", lambda: session.way_requested.emit(self.topic), "map-marker-distance"
        )
        self._clock_panel = ClockPanel(session)
        self._notes = NotesView(session)
        self._notes.target_clicked.connect(self.target_clicked)
        self._entry_rows = QWidget()
        self._entry_form = EntryForm(self._entry_rows, self._editor, in_play)
        self._forms: dict[type[Topic], RecordForm] = {}
        self._form_layout = column(self._entry_rows)
        delete = button("Delete", self._editor.delete, "trash-can-outline")
        self._form_panel = panel(column(self._form_layout, row(STRETCH, delete)))
        head = row(self._title, self._name, self._edit, self._done)
        head.setStretch(0, 1)
        top = column(head, self._name.problem_label, self._facts)
        top.setSpacing(2)
        actions = row(self._status, self._tell, self._way)
        actions.setStretch(0, 1)
        self.setLayout(column(top, actions, self._clock_panel, self._notes, self._form_panel))
        session.changed.connect(self._refresh)
        session.opened.connect(self._close)
        session.entry_added.connect(self._on_entry_added)

    @property
    def topic(self) -> Topic | None:
        return self._editor.topic

    def show_topic(self, topic: Topic | None) -> None:
        if topic is not self.topic:
            self._status.apply()
            self._status.show_entry(None)
            self._editor.hold(topic)
            self._name.setModified(False)
            self.set_editing(False)
        self._refresh()

    def set_editing(self, editing: bool, field: str = "notes") -> None:
        """Starting to edit puts the focus in a field."""
        if editing == self.is_editing:
            return
        had_focus = self.isAncestorOf(self.window().focusWidget())
        if had_focus:
            self.setFocus()  # or Qt would pass it on from the widget that is about to hide
        self.is_editing = editing
        self._refresh()
        self.editing_changed.emit()
        if not (topic := self.topic):
            return
        if editing and field == "name":
            self._name.setFocus()
            self._name.selectAll()
        elif editing:
            self._form_for(topic).focus(field)
        elif had_focus:
            self._edit.setFocus()

    def type_into_notes(self, text: str) -> None:
        """For text typed while no field has the focus. The GM's notes take it, as they give nothing away."""
        if topic := self.topic:
            self._form_for(topic).focus("gm_notes")
            type_into_focus(text)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.is_editing and event.key() == Qt.Key.Key_Escape:
            self.set_editing(False)
        elif is_enter and self._name.hasFocus() and self.topic:
            self._form_for(self.topic).focus("notes")
        elif not is_enter:
            super().keyPressEvent(event)

    def _on_entry_added(self, entry: Topic, is_named: bool) -> None:
        if self.isVisible() and entry is self.topic:
            self.set_editing(True, "notes" if is_named else "name")

    def _close(self) -> None:
        self._status.show_entry(None)
        self._editor.hold(None)
        self.set_editing(False)
        self.closed.emit()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        topic, campaign, party = self.topic, self._session.campaign, self._session.party
        if topic is None:
            self._close()
            return
        entry = topic if isinstance(topic, Entry) else None
        for to_read in (self._title, self._edit, self._notes):
            to_read.setVisible(not self.is_editing)
        for to_edit in (self._name, self._done, self._form_panel):
            to_edit.setVisible(self.is_editing)
        self._title.setText(topic.name or "Unnamed")
        self._facts.setText(_facts_text(campaign, topic, self._session.today))
        self._status.setVisible(entry is not None)
        self._status.show_entry(entry)
        self._way.setVisible(isinstance(topic, Mover))
        self._tell.setVisible(bool(entry and party and not entry.is_known_to(party.key)))
        self._tell.setToolTip(plain_tooltip(f"It goes in the journal of {party.name}." if party else ""))
        self._clock_panel.setVisible(isinstance(topic, Clock))
        if isinstance(topic, Clock):
            self._clock_panel.show_clock(topic)
        if self.is_editing:
            self._show_form(topic)
        else:
            self._notes.show_subject(LinkTarget(map_of_topic(campaign, topic), topic))

    def _show_form(self, topic: Topic) -> None:
        self._name.show_topic(topic)
        self._entry_rows.setVisible(isinstance(topic, Entry))
        form = self._form_for(topic)
        form.show_record(topic)
        for each in self._forms.values():
            each.setVisible(each is form)
        if isinstance(topic, Entry):
            self._entry_form.show_entry(topic)
            is_rumour = topic.kind == "rumour"
            form.set_title("notes", "What is said" if is_rumour else "Players’ notes")
            form.set_title("gm_notes", "What is true" if is_rumour else "GM’s notes")

    def _form_for(self, topic: Topic) -> RecordForm:
        if type(topic) not in self._forms:
            only = _NOTE_FIELDS if isinstance(topic, Entry) else None
            form = self._forms[type(topic)] = RecordForm(topic, self._session, only, without=("name",))
            form.edited.connect(self._on_form_edited)
            self._form_layout.addWidget(form)
        return self._forms[type(topic)]

    def _on_form_edited(self, record: Topic, field: str) -> None:
        if isinstance(record, Clock) and field == "every_days":
            self._editor.change(field, partial(with_rate, self._session.today, record.every_days))
        else:
            self._editor.set_field(field, getattr(record, field))

    def _tell_party(self) -> None:
        self._status.apply()
        entry, party = self.topic, self._session.party
        if isinstance(entry, Entry) and party:
            (self._done if self.is_editing else self._edit).setFocus()  # since this button is about to go
            self._session.edit(f"Tell of {entry.name}", tell(self._session.campaign, party, entry))


def _facts_text(campaign: Campaign, topic: Topic, today: int) -> str:
    facts = [kind_of(topic).capitalize()]
    if isinstance(topic, Clock):
        return f"Clock · {VISIBILITY_WORDS[topic.visibility]}"
    if isinstance(topic, Mover):
        timetable, now = timetable_of(campaign, topic), present_moment(campaign)
        progress = f"{progress_text(campaign, topic, timetable, now, today)} {timetable.stint_at(now).barred}"
        return f"Mover · {topic.visibility}\n{progress.strip()}"
    if topic.kind == "rumour":
        facts.append(topic.truth)
    if topic.kind == "quest" and topic.deadline:
        far_off = f" ({how_far_off(topic.deadline, today)})" if topic.is_open_quest else ""
        facts.append(f"due {date_text(campaign, topic.deadline, weekday=False)}{far_off}")
    knowing = [party.name for party in campaign.parties if topic.is_known_to(party.key)]
    if topic.visibility == "obvious":
        facts.append("known to all")
    else:
        facts.append(f"known to {', '.join(knowing)}" if knowing else "secret")
    return " · ".join(facts)
