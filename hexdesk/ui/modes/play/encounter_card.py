"""The card that asks what became of an encounter."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy, QWidget

from hexdesk.model.party import JournalLine, Party
from hexdesk.numbers import count_text
from hexdesk.play import gm_overrides, journal_edits
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.widgets import STRETCH, button, column, icon_button, label, panel, row
from hexdesk.ui.widgets.fit_scroll_area import FitScrollArea
from hexdesk.ui.widgets.sentence_edit import SentenceEdit
from hexdesk.wording import sentence

_MOVING_ON = ("step", "camp", "passage", "placing")
_LINES_OF_A_STOP = 20  # a notice is about one of the journal's last lines


class _AccountEdit(SentenceEdit):
    """Its suggested words are selected on the way in, so that typing replaces them."""

    _is_first_click = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._is_first_click = event.reason() == Qt.FocusReason.MouseFocusReason
        if not (self.is_edited or self._is_first_click):
            self.selectAll()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._is_first_click and not (self.is_edited or self.textCursor().hasSelection()):
            self.selectAll()
        self._is_first_click = False


class EncounterCard(QWidget):
    """Offers Met and Dismiss for an encounter just rolled. Once the party moves on, it folds to a count."""

    done = Signal()  # it held the focus, and has nothing more to ask
    opened_or_closed = Signal()

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self.line: JournalLine | None = None  # the encounter that is asked about
        self.is_open = False
        self._put_off: JournalLine | None = None
        self._is_reviewing, self._is_inventing, self._has_room = False, False, True
        self._count = button("", self.review, "paw", role="entry")
        self._count.setToolTip(
            with_system_keys("The recap leaves these out until they are marked as met (Alt+N)")
        )
        self._card = self._make_card()
        self.setLayout(column(self._count, self._card))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._session.drafts.finish_wanted.connect(self._fold)

    def _make_card(self) -> QFrame:
        self._title, self._account = label(role="strong", wrap=True), _AccountEdit("How it went")
        self._account.setPlaceholderText("What they met, and how it went")
        self._account.edited.connect(
            lambda: self._session.drafts.keep(self, Draft(text=self._account.text()))
        )
        self._caption, self._secret = label(role="quiet"), QCheckBox("Keep secret")
        self._secret.setToolTip("It happened, and stays out of the players’ recap.")
        self._secret.toggled.connect(self._show_caption)
        self._show_caption()
        met = button("Met", self._mark_met)
        met.setToolTip(with_system_keys("It happened, and goes in the recap (Alt+N, then Enter)"))
        self._dismiss = button("Dismiss", lambda: self._dismiss_lines(every=False))
        self._dismiss.setToolTip("It did not happen")
        self._dismiss_all = button("", lambda: self._dismiss_lines(every=True))
        self._others = button("", self.review)
        for each in (self._dismiss_all, self._others):
            each.setFlat(True)
        card = QFrame()
        card.setProperty("role", "secret")
        buttons = row(met, self._dismiss, self._secret, STRETCH, self._others, self._dismiss_all)
        head = row(FitScrollArea(panel(column(self._title)), 2), icon_button("Later", self._fold, "close"))
        card.setLayout(layout := column(head, row(self._caption, self._account), buttons))
        layout.setContentsMargins(10, 4, 8, 8)
        layout.setSpacing(4)
        return card

    def _show_caption(self) -> None:
        self._caption.setText("GM only" if self._secret.isChecked() else "Players read")

    def other_news(self, notice: str) -> str:
        """The notice without the encounter that is on the card, or any that has been settled."""
        for line in self._controller.party.journal[-_LINES_OF_A_STOP:]:
            if line is self.line or line.kind in ("met", "dismissed"):
                notice = "" if notice in line.gm else notice.replace(_without_rolls(line), "")
        return " ".join(notice.split())

    def review(self) -> None:
        """Asks about each open encounter in turn, or with none, about one of the GM's own."""
        if not journal_edits.open_encounters(self._controller.party):
            self.invent()
            return
        self._is_reviewing = True
        self._take_focus()

    def invent(self) -> None:
        """Asks for an encounter that no table gave."""
        self._fold()
        self._is_inventing = True
        self._start_account(None)
        self._take_focus()

    def _take_focus(self) -> None:
        self.refresh(self._has_room)
        self._account.setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self, has_room: bool) -> None:
        self._has_room, party = has_room, self._controller.party
        waiting = [party.journal[index] for index in journal_edits.open_encounters(party)]
        self._is_reviewing = self._is_reviewing and bool(waiting)
        if (line := self._line_to_ask_about(party, waiting)) is not self.line:
            self._start_account(line)
        is_open = bool(line) or self._is_inventing
        if not is_open and self.isAncestorOf(self.window().focusWidget()):
            self.done.emit()
        self._title.setText(_title(line, party.day) if line else "An encounter of your own")
        self._dismiss.setVisible(bool(line))
        self._dismiss_all.setText(f"Dismiss all {len(waiting)}")
        self._dismiss_all.setVisible(self._is_reviewing and len(waiting) > 1)
        self._count.setText(f"{count_text(len(waiting), 'encounter')} to mark as met or dismiss")
        self._count.setVisible(not is_open)
        self._others.setText(f"{len(waiting) - 1} more")
        self._others.setToolTip("Go through the earlier encounters that are not marked yet")
        self._others.setVisible(bool(line) and len(waiting) > 1 and not self._is_reviewing)
        self._card.setVisible(is_open)
        self.setVisible(is_open or bool(waiting))
        if is_open != self.is_open:
            self.is_open = is_open
            self.opened_or_closed.emit()

    def _line_to_ask_about(self, party: Party, waiting: list[JournalLine]) -> JournalLine | None:
        if self._is_inventing or not waiting:
            return None
        is_waiting = any(line is self.line for line in waiting)
        if is_waiting and (self._is_reviewing or self._account.is_edited):
            return self.line
        if self._is_reviewing:  # the latest first, since an old campaign may have years of them
            return waiting[-1]
        since = party.journal[journal_edits.open_encounters(party)[-1] :]
        is_fresh = self._has_room and not any(line.kind in _MOVING_ON for line in since)
        return waiting[-1] if is_fresh and waiting[-1] is not self._put_off else None

    def _start_account(self, line: JournalLine | None) -> None:
        self.line = line
        self._account.set_text(journal_edits.usual_account(line) if line else "")
        if self._account.hasFocus():
            self._account.selectAll()
        self._secret.setChecked(False)
        self._session.drafts.keep(self, Draft())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._fold()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.focusWidget() is self._account:
            self._mark_met()
        else:
            super().keyPressEvent(event)

    def _fold(self) -> None:
        """Puts the question off. What was typed is kept, as the encounter's account."""
        if not (self.line or self._is_inventing):
            return
        self._put_off, self._is_reviewing = self.line, False
        if self._account.is_edited and self._account.text().strip():
            self._mark_met()
        self._is_inventing = False
        self._start_account(None)
        self.refresh(self._has_room)

    def _mark_met(self) -> None:
        campaign, party = self._session.campaign, self._controller.party
        account, is_secret = self._account.text().strip(), self._secret.isChecked()
        if self.line and (index := journal_edits.index_of(party, self.line)) is not None:
            met = journal_edits.met(self.line, account, is_secret)
            edited = journal_edits.with_line(campaign, party, index, met)
        elif account:
            text, gm = ("", account) if is_secret else (account, "")
            edited = gm_overrides.add_journal_line(campaign, party, text, gm, kind="met")
        else:
            self._account.setFocus()
            return
        self._is_inventing = False
        self._start_account(None)
        self._controller.edit_text("Mark an encounter as met", edited)
        self.refresh(self._has_room)

    def _dismiss_lines(self, every: bool) -> None:
        party = self._controller.party
        indexes = [i for i in journal_edits.open_encounters(party) if every or party.journal[i] is self.line]
        edited = journal_edits.with_dismissed(self._session.campaign, party, indexes)
        self._controller.edit_text(f"Dismiss {count_text(len(indexes), 'encounter')}", edited)
        self.refresh(self._has_room)


def _title(line: JournalLine, today: int) -> str:
    """The encounter without its rolls, and its day if that is past."""
    return ("" if line.day == today else f"Day {line.day} · ") + _without_rolls(line)


def _without_rolls(line: JournalLine) -> str:
    heading, about, _ = line.gm.partition(line.about) if line.about else (line.gm, "", "")
    return sentence(heading + about)
