"""The recap of a game session or of some days, to read, copy or save."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFormLayout, QSizePolicy, QWidget

from hexdesk.errors import BadInput
from hexdesk.export.recap.build import Recap, build_recap
from hexdesk.export.recap.day_log import day_log
from hexdesk.export.recap.saving import save_recap
from hexdesk.export.report_markdown import markdown_text
from hexdesk.files.file_names import safe_file_name
from hexdesk.files.storage.atomic import write_atomically
from hexdesk.model import party_choices
from hexdesk.model.game_sessions import real_date_text
from hexdesk.model.party import Party
from hexdesk.numbers import count_text
from hexdesk.play.journal_span import JournalSpan, recent_days, usual_span
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.recap.atlas_saver import AtlasSaver
from hexdesk.ui.features.recap.page import RecapPage
from hexdesk.ui.features.recap.session_form import SessionForm
from hexdesk.ui.widgets import (
    STRETCH,
    DropDown,
    button,
    column,
    label,
    number_box,
    panel,
    row,
    single_shot_timer,
    tick_box,
)
from hexdesk.ui.widgets.file_dialogs import ask_where_to_write, folder_beside

_TYPING_PAUSE_MS = 150


class RecapDialog(QDialog):
    """The choices and the session's notes, beside the page. It follows the campaign, and blocks nothing."""

    def __init__(self, parent: QWidget, session: Session, since: Mapping[str, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Recap")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._since = session, since
        self._key: str | None = None
        self._number: int | None = None  # the session's; None for days
        self._recap: Recap | None = None
        self._text = ""
        self._is_saving_atlas = False
        self._timer = single_shot_timer(self, _TYPING_PAUSE_MS, self._refresh)
        self._make_controls()
        self._lay_out()
        session.changed.connect(self._on_changed)
        session.about_to_close_campaign.connect(self.close)
        for keys, run in (("Esc", self.reject), ("Ctrl+Z", session.undo), ("Ctrl+Shift+Z", session.redo)):
            QShortcut(QKeySequence(keys), self).activated.connect(run)
        self.resize(900, 620)
        party = party_choices.on_screen(session.campaign)
        self._choose_party(party.key if party else None)
        if self._number is not None:  # in the list of sessions, typing would be lost
            self._form.focus_title()

    def _make_controls(self) -> None:
        self._parties = DropDown("Party", self._choose_party)
        self._sessions = DropDown("Session", self._choose_session)
        self._first, self._last = number_box("From day", 1, 1, 1), number_box("To day", 1, 1, 1)
        for box in (self._first, self._last):
            box.valueChanged.connect(lambda _: self._timer.start())
        self._days = panel(row(self._first, label("to"), self._last, STRETCH))
        self._edition = DropDown("Edition", lambda _: self._refresh_from_top())
        self._edition.set_choices([(False, "Players’"), (True, "GM’s")], False)
        self._log = tick_box("Day by day, with the dice &rolls", lambda _: self._refresh_from_top())
        self._form = SessionForm(self._session)
        self._page, self._status = RecapPage(), label(wrap=True)
        self._form.renumbered.connect(self._choose_session)
        self._form.message_posted.connect(self._status.setText)
        self._unmet = label(wrap=True)
        self._unmet_row = panel(row(self._unmet, button("Mar&k…", self._go_to_encounters)))
        self._unmet.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._copy_button = button("&Copy text", self._copy_text, role="primary")
        self._map_button = button("Copy &map", self._copy_map)
        self._atlas_button = button("Save &atlas…", self._ask_where_for_atlas)
        self._atlas_button.setToolTip("One web page with the map, every recap and all that the players know")
        self._save_button = button("&Save…", self._ask_where)

    def _lay_out(self) -> None:
        self._rows = QFormLayout()
        for title, control in (
            ("Party", self._parties),
            ("Session", self._sessions),
            ("Days", self._days),
            ("Edition", self._edition),
            ("", self._log),
        ):
            self._rows.addRow(title, control)
        side = panel(column(self._rows, self._form, STRETCH))
        side.setFixedWidth(340)
        footer = row(
            self._status,
            self._copy_button,
            self._map_button,
            self._atlas_button,
            self._save_button,
            button("Close", self.accept),
        )
        footer.setStretch(0, 1)
        layout = column(row(side, column(self._unmet_row, self._page)), footer)
        layout.setContentsMargins(10, 10, 10, 10)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    @property
    def _party(self) -> Party | None:
        return next((each for each in self._session.campaign.parties if each.key == self._key), None)

    @property
    def _span(self) -> JournalSpan:
        first, last = sorted((self._first.value(), self._last.value()))
        return JournalSpan(first, last, self._number)

    @property
    def _is_gm_edition(self) -> bool:
        return self._edition.currentIndex() == 1

    def _choose_party(self, key: str | None) -> None:
        """With no party, the dialog asks for one: a guess could give players another party's journal."""
        self._key = key
        if party := self._party:
            days = recent_days(party, self._since.get(party.key, 0))
            for box, day in ((self._first, days.first_day), (self._last, days.last_day)):
                box.setMaximum(party.day)
                box.setValue(day)
            self._number = usual_span(self._session.campaign, party).session
        self._refresh_from_top()

    def _choose_session(self, number: int | None) -> None:
        self._number = number
        self._refresh_from_top()

    def _on_changed(self) -> None:
        self._show_choices()
        self._timer.start()

    def _show_choices(self) -> None:
        campaign, party = self._session.campaign, self._party
        names = [(each.key, each.name) for each in campaign.parties]
        self._parties.set_choices(
            names if party else [(None, "Choose a party…"), *names], party and party.key
        )
        choices: list[tuple[int | None, str]] = [
            (each.number, ", ".join(filter(None, (each.name, real_date_text(each.date)))))
            for each in reversed(campaign.sessions)
        ]
        if campaign.sessions and party and party.journal and not party.journal[0].session:
            choices.append((0, f"Before session {campaign.sessions[0].number}"))
        choices.append((None, "Chosen days"))
        if all(number != self._number for number, _ in choices):
            self._number = choices[0][0]
        self._sessions.set_choices(choices, self._number)
        for box in (self._first, self._last):
            box.setMaximum(party.day if party else 1)
        self._rows.setRowVisible(self._parties, len(names) > 1 or not party)
        self._rows.setRowVisible(self._sessions, bool(campaign.sessions))
        self._rows.setRowVisible(self._days, self._number is None)
        game_session = self._span.session_in(campaign)
        self._form.setVisible(game_session is not None)
        if game_session:
            self._form.show_session(game_session)

    def _refresh_from_top(self) -> None:
        self._show_choices()
        self._refresh()
        self._page.verticalScrollBar().setValue(0)
        self._status.setText("This edition holds your secrets." if self._is_gm_edition else "")

    def _refresh(self) -> None:
        self._timer.stop()
        campaign, party, span = self._session.campaign, self._party, self._span
        scrolled, self._recap = self._page.verticalScrollBar().value(), None
        if party is None:
            self._page.show_markdown("Choose the party whose days to retell.")
        elif self._log.isChecked():
            self._text = day_log(campaign, party, span, self._is_gm_edition)
            self._page.show_markdown(self._text)
        else:
            self._recap = build_recap(campaign, party, span, self._is_gm_edition)
            self._text = markdown_text(self._recap.report, [])
            self._page.show_recap(self._recap, self._session.assets)
        self._page.verticalScrollBar().setValue(scrolled)
        self._copy_button.setEnabled(party is not None)
        self._save_button.setEnabled(party is not None)
        self._atlas_button.setEnabled(party is not None and not self._is_saving_atlas)
        self._map_button.setEnabled(self._page.map_image is not None)
        self._show_unmet(
            sum(line.kind == "encounter" and not line.text for line in span.lines_of(party)) if party else 0
        )

    def _show_unmet(self, count: int) -> None:
        verb, them = ("is", "it") if count == 1 else ("are", "them")
        encounters = count_text(count, "encounter")
        self._unmet.setText(f"{encounters} {verb} not marked as met, so the recap leaves {them} out.")
        self._unmet_row.setVisible(count > 0 and self._recap is not None)

    def _go_to_encounters(self) -> None:
        assert self._key
        self._session.view_party(self._key)
        if window := self.parentWidget():
            self.move(window.x(), self.y())  # clear of the dock, where the encounters are marked
            window.activateWindow()
        self._session.open_encounters_requested.emit()

    def _catch_up(self) -> None:
        if self._timer.isActive():
            self._refresh()

    def _copy_text(self) -> None:
        self._catch_up()
        QGuiApplication.clipboard().setText(self._text)
        size = count_text(len(self._text), "character")
        self._status.setText(f"Copied the {self._edition.currentText()} edition: {size} of Markdown.")

    def _copy_map(self) -> None:
        self._catch_up()
        if self._page.map_image:
            QGuiApplication.clipboard().setImage(self._page.map_image)
            self._status.setText("Copied the map, as the players know it.")

    def _ask_where(self) -> None:
        self._catch_up()
        span, file = self._span, self._session.file
        what = f"days {span.first_day}-{span.last_day}" if span.session is None else f"session {span.session}"
        suffixes = [".html", ".md"] if self._recap else [".md"]
        filters = "A web page or Markdown (*.html *.md)" if self._recap else "Markdown (*.md)"
        edition = " (GM)" if self._is_gm_edition else ""
        name = f"{'Recap' if self._recap else 'Log'}, {what}{edition}{suffixes[0]}"
        folder = folder_beside(file)
        ask_where_to_write(self, "Save the recap", filters, self._save, folder / name, suffixes)

    def _ask_where_for_atlas(self) -> None:
        campaign, file, party = self._session.campaign, self._session.file, self._party
        assert party
        reader = "GM" if self._is_gm_edition else party.name if campaign.parties[1:] else "players"
        name = safe_file_name(f"{campaign.name or 'Untitled'} atlas ({reader})")
        usual = folder_beside(file) / f"{name}.html"
        ask_where_to_write(self, "Save the atlas", "A web page (*.html)", self._save_atlas, usual, [".html"])

    def _save_atlas(self, file: Path) -> None:
        if party := self._party:
            saver = AtlasSaver(self._session, party, "gm" if self._is_gm_edition else "players", file)
            saver.finished.connect(self._on_atlas_saved)
            self._is_saving_atlas = True
            self._atlas_button.setEnabled(False)
            self._status.setText("Making the atlas…")

    def _on_atlas_saved(self, message: str) -> None:
        self._is_saving_atlas = False
        self._atlas_button.setEnabled(self._party is not None)
        self._status.setText(message)

    def _save(self, file: Path) -> None:
        try:
            if self._recap:
                save_recap(self._recap, self._session.assets, file)
            else:
                write_atomically(file, self._text.encode(errors="replace"))
        except BadInput as error:
            self._status.setText(str(error))
        else:
            self._status.setText(f"Saved {file.name}.")
