"""The recap of a game night, to read, copy or save."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QCheckBox, QDialog, QTextEdit, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.storage.atomic import write_atomically
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.party import Party
from hexdesk.numbers import count_text
from hexdesk.play.recap import recap_markdown
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets import STRETCH, DropDown, button, column, label, number_box, row
from hexdesk.ui.widgets.file_dialogs import ask_where_to_write
from hexdesk.ui.widgets.tool_options import ToolOptionsBar

_LINES_SHOWN = 300  # laying out years of journal would keep the GM waiting


class RecapDialog(QDialog):
    """The dialog that shows a party's journal for a range of days, for the players or for the GM."""

    def __init__(
        self, parent: QWidget, session: Session, party: Party | None, first_day: Callable[[Party], int]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Recap")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._campaign, self._party = session.campaign, party
        self._folder = session.file.parent if session.file else Path.home()
        self._first_day = first_day
        self._parties = parties = DropDown("Party", self._set_party)
        parties.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self._first, self._last = number_box("From day", 1, 1, 1), number_box("To day", 1, 1, 1)
        self._edition = DropDown("Edition", lambda _: self._refresh())
        self._edition.set_choices([(False, "Players’"), (True, "GM’s")], False)
        self._rolls = QCheckBox("With the dice rolls")
        self._page, self._status = QTextEdit(), label(wrap=True)
        self._page.setReadOnly(True)
        self._page.document().setDocumentMargin(12)
        self._page.document().setIndentWidth(20)
        self._page.setAccessibleName("Recap")
        for signal in (self._first.valueChanged, self._last.valueChanged, self._rolls.toggled):
            signal.connect(lambda _: self._refresh())
        self._outputs = (
            button("&Copy", self._copy, role="primary"),
            button("&Save…", self._ask_where),
        )
        choices = column(row(ToolOptionsBar([self._edition, self._first, self._last, self._rolls]), STRETCH))
        if len(self._campaign.parties) > 1:
            choices.insertLayout(0, row(ToolOptionsBar([parties]), STRETCH))
        footer = row(self._status, *self._outputs, button("Close", self.accept))
        footer.setStretch(0, 1)
        layout = column(choices, self._page, footer)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.reject)  # the bar would swallow the key
        self.resize(700, 560)
        self._set_party(party.key if party else None)

    def _set_party(self, key: str | None) -> None:
        """With no party, the dialog asks for one: a guess could give players another party's journal."""
        self._party = party = None if key is None else self._campaign.party_by_key(key)
        names = [(each.key, each.name) for each in self._campaign.parties]
        self._parties.set_choices(names if party else [(None, "Choose a party…"), *names], key)
        for output in self._outputs:
            output.setEnabled(party is not None)
        if party:
            for box, day in ((self._first, self._first_day(party)), (self._last, party.day)):
                box.setMaximum(party.day)
                box.setValue(day)
        self._refresh()

    @property
    def _is_gm_edition(self) -> bool:
        return self._edition.currentIndex() == 1

    def _text(self) -> str:
        campaign, party = self._campaign, self._party
        if party is None:
            return "Choose the party whose days to retell."
        if not self._is_gm_edition:
            campaign = players_view(campaign, party)
            (party,) = campaign.parties
        first, last = sorted((self._first.value(), self._last.value()))
        return recap_markdown(campaign, party, first, last, self._rolls.isChecked())

    def _refresh(self) -> None:
        lines = self._text().splitlines()
        if (more := len(lines) - _LINES_SHOWN) > 0:
            lines[_LINES_SHOWN:] = [
                "",
                f"*And {count_text(more, 'more line')}, which Copy and Save include.*",
            ]
        self._page.document().setMarkdown("\n".join(lines), QTextDocument.MarkdownFeature.MarkdownNoHTML)
        self._page.moveCursor(QTextCursor.MoveOperation.Start)
        self._status.setText("This edition holds your secrets." if self._is_gm_edition else "")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text())
        self._status.setText(f"Copied the {self._edition.currentText()} edition, as Markdown.")

    def _ask_where(self) -> None:
        secret = " (GM)" if self._is_gm_edition else ""
        usual = Path(self._folder, f"Recap, days {self._first.value()}-{self._last.value()}{secret}.md")
        ask_where_to_write(
            self,
            "Save the recap",
            "Markdown (*.md)",
            self._save,
            usual,
            lambda file: file if file.suffix else file.with_suffix(".md"),
        )

    def _save(self, file: Path) -> None:
        try:
            write_atomically(file, self._text().encode(errors="replace"))
        except BadInput as error:
            self._status.setText(str(error))
        else:
            self._status.setText(f"Saved {file.name}.")
