"""The key in the Play dock: the party's hex, or whatever the GM has looked up since."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from hexdesk.grid import ACROSS, Hex
from hexdesk.model.cartography import Region
from hexdesk.model.map import Map
from hexdesk.model.note_targets import LinkTarget, SitePin
from hexdesk.model.topics import Topic, topic_named
from hexdesk.ui.canvas.marks import draw_ring
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.features.key.topic_page import TopicPage
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.hex_key_panel import HexKeyPanel
from hexdesk.ui.modes.play.key_editor import KeyEditor
from hexdesk.ui.modes.play.key_subject import KeySubject
from hexdesk.ui.widgets import (
    STRETCH,
    ElidedLabel,
    button,
    clear_layout,
    column,
    escape_mnemonics,
    icon_button,
    panel,
    row,
)
from hexdesk.ui.widgets.fit_scroll_area import FitScrollArea


class KeyPage(QWidget):
    """Shows one thing's key to be read or edited, and keeps the way back to what was shown before."""

    subject_changed = Signal()  # also when editing starts or ends

    def __init__(self, controller: PlayController, view: MapView) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self._trail: list[KeySubject | Topic] = []  # what was looked up, the latest last
        self._editor: KeyEditor | None = None
        self._hex_panel, self._topic_page = HexKeyPanel(controller), TopicPage(self._session, in_play=True)
        self._topic_page.setContentsMargins(8, 2, 8, 8)
        self._editor_layout = column()
        self.way_back = self._make_way_back()  # placed by its owner, beside the tabs
        content = column(self._hex_panel, self._topic_page, self._editor_layout, STRETCH)
        self._area = FitScrollArea(panel(content), min_lines=2)
        self.setLayout(layout := column(self._make_editor_head(), self._area))
        layout.setSpacing(0)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._ring = view.add_overlay(self._paint_ring, 89, lambda: self._trail)
        self._hex_panel.edit_requested.connect(self._edit)
        self._topic_page.target_clicked.connect(self._session.key_requested)
        self._topic_page.editing_changed.connect(self.subject_changed)
        self._topic_page.closed.connect(self._on_topic_closed)
        self._session.opened.connect(self.forget)

    def _make_way_back(self) -> QWidget:
        self._back = button("", self._go_back, "arrow-left")
        self._back.setFlat(True)
        self._back.setStyleSheet("QPushButton { text-align: left }")
        self._back.setAccessibleName("Back")
        self._back.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._home = icon_button("Back to the party’s hex", self.go_home, "close")
        return panel(row(self._back, self._home))

    def _make_editor_head(self) -> QWidget:
        self._edited_name = ElidedLabel("heading")
        line = row(self._edited_name, button("Done", self._stop_editing, "check"))
        line.setStretch(0, 1)
        line.setContentsMargins(8, 4, 8, 4)
        self._editor_head = panel(column(line))
        return self._editor_head

    @property
    def is_away(self) -> bool:
        """Whether it shows something that was looked up, and not simply the party's hex."""
        return bool(self._trail)

    @property
    def is_editing(self) -> bool:
        return bool(self._editor) or self._topic_page.is_editing

    def look_up(self, target: LinkTarget) -> None:
        hex_map, thing = target
        if isinstance(thing, Topic):
            self.show_topic(thing)
        elif isinstance(thing, Map):
            self._session.view_map(thing.id)
        else:
            keyed = thing.site if isinstance(thing, SitePin) else thing
            subject = KeySubject(self._session.campaign, hex_map.id, keyed)
            self._visit(subject)
            if not isinstance(thing, Hex) or not self._session.is_in_view(hex_map.id):
                self._session.view_map(hex_map.id, subject.at)

    def show_topic(self, topic: Topic) -> None:
        self._visit(topic)

    def _visit(self, subject: KeySubject | Topic) -> None:
        self._stop_editing()
        self._follow_edits()
        last = self._trail[-1] if self._trail else None
        if isinstance(subject, KeySubject) and isinstance(subject.thing, Hex):
            # Clicking from hex to hex leaves one step to go back by, and the party's own hex none.
            if subject[1:] == (self._party_hex() or ())[1:]:
                self._trail = []
                self._show_latest()
                return
            if isinstance(last, KeySubject) and isinstance(last.thing, Hex):
                self._trail.pop()
        if subject is not last:
            self._trail.append(subject)
        self._show_latest()

    def forget(self) -> None:
        """Shows the party's hex again, and leaves the map as it is."""
        if self._trail or self._editor:
            self._stop_editing()
            self._trail = []
            self._show_latest()

    def go_home(self) -> None:
        self.forget()
        self._session.show_party()

    def _go_back(self) -> None:
        self._follow_edits()
        del self._trail[-1:]
        self._show_latest()
        if not self._trail:
            self._session.show_party()
        elif isinstance(subject := self._trail[-1], KeySubject):
            self._session.view_map(subject.map_id, subject.at)

    def _on_topic_closed(self) -> None:
        if self._trail and isinstance(self._trail[-1], Topic):
            del self._trail[-1]
            self._show_latest()

    def _show_latest(self) -> None:
        self._keep_focus()
        latest = self._trail[-1] if self._trail else None
        self._topic_page.hide()
        self._topic_page.show_topic(latest if isinstance(latest, Topic) else None)
        self.subject_changed.emit()
        self.refresh()
        self._area.verticalScrollBar().setValue(0)

    def _keep_focus(self) -> None:
        """Takes the focus from a control that is about to go, or Qt would pass it on to Step or Camp."""
        focused = self.window().focusWidget()
        if self.isAncestorOf(focused) or self.way_back.isAncestorOf(focused):
            self.setFocus()

    def _party_hex(self) -> KeySubject | None:
        party = self._session.party
        return (
            KeySubject(self._session.campaign, self._session.party_map.id, party.at)
            if party and party.at
            else None
        )

    def _follow_edits(self) -> None:
        """Finds each subject again in the present campaign, and drops those that are gone."""
        campaign = self._session.campaign
        if self._trail and isinstance(self._trail[-1], Topic) and self._topic_page.topic:
            self._trail[-1] = self._topic_page.topic
        found = [
            each.as_in(campaign) if isinstance(each, KeySubject) else topic_named(campaign, each.name)
            for each in self._trail[:-1]
        ]
        found += [each.as_in(campaign) if isinstance(each, KeySubject) else each for each in self._trail[-1:]]
        self._trail = [each for each in found if each is not None]

    def refresh(self) -> None:
        self._follow_edits()
        subject = self._trail[-1] if self._trail else self._party_hex()
        is_place = isinstance(subject, KeySubject) and not self._editor
        if isinstance(subject, KeySubject) and is_place:
            self._hex_panel.show_subject(subject)
        elif isinstance(subject, Topic) and not self._topic_page.topic:
            self._topic_page.show_topic(subject)
        self._hex_panel.setVisible(is_place)
        self._topic_page.setVisible(isinstance(subject, Topic))
        self._editor_head.setVisible(bool(self._editor))
        if self._editor:
            self._edited_name.setText(self._editor.subject.title)
        self._back.setText(escape_mnemonics(f"Back to {self._previous_title()}"))
        self._home.setVisible(len(self._trail) > 1)
        self._ring.refresh()

    def _previous_title(self) -> str:
        if len(self._trail) < 2:
            return "the party’s hex" if self._party_hex() else "the party"
        previous = self._trail[-2]
        return previous.title if isinstance(previous, KeySubject) else previous.name

    def take_focus(self) -> None:
        """Focuses the first Reveal button, or else the first that edits."""
        buttons = [*self._hex_panel.reveal_buttons, *self._hex_panel.edit_buttons]
        if self._editor:
            self._editor.form.focus("notes")
        elif self._hex_panel.isVisible() and buttons:
            buttons[0].show()  # Qt would show a new button only at the next event, too late for the focus
            buttons[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._back.setFocus(Qt.FocusReason.TabFocusReason)

    def edit_shown(self) -> None:
        """Edits what is shown; for a hex, its first site unless it has notes of its own."""
        self._follow_edits()
        subject = self._trail[-1] if self._trail else self._party_hex()
        if isinstance(subject, Topic):
            self._topic_page.set_editing(True)
        elif subject and not self._editor:
            if isinstance(subject.thing, Hex) and not (subject.record.notes or subject.record.gm_notes):
                subject = subject._replace(
                    thing=next(iter(subject.hex_map.sites_at(subject.thing)), subject.thing)
                )
            self._edit(subject)

    def _edit(self, shown: KeySubject) -> None:
        if subject := shown.as_in(self._session.campaign):
            self._keep_focus()
            self._editor = KeyEditor(self._controller, subject)
            self._editor.finished.connect(self._stop_editing)
            self._editor_layout.addWidget(self._editor)
            self._editor.show()
            self.subject_changed.emit()
            self.refresh()
            self._editor.form.focus("notes")

    def _stop_editing(self) -> None:
        if self._editor:
            self._keep_focus()
            self._editor = None
            clear_layout(self._editor_layout)
            self.subject_changed.emit()
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._editor:
            self._stop_editing()
        elif event.key() == Qt.Key.Key_Escape and self._trail:
            self._go_back()
        else:
            super().keyPressEvent(event)

    def _paint_ring(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        """Rings the hex whose key is shown, unless that is the party's."""
        subject = self._trail[-1] if self.isVisible() else None
        if not isinstance(subject, KeySubject) or isinstance(subject.thing, Region):
            return
        if subject.at and subject.map_id == self._session.hex_map.id:
            draw_ring(painter, scale, subject.hex_map.layout.centre(subject.at), 0.6 * ACROSS)
