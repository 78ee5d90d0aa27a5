"""The field for a day."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hexdesk.errors import BadInput
from hexdesk.play.upkeep.dates import date_text
from hexdesk.play.upkeep.spoken_days import how_far_off, parse_day
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.checked_line_edit import CheckedLineEdit
from hexdesk.ui.widgets import ElidedLabel, column


class DayInput(QWidget):
    """Takes a day as a person would say it, and shows it back as a date, with how far off it is.

    `on_change` is called as the GM types, with None for an `optional` field that is emptied.
    """

    def __init__(
        self, session: Session, on_change: Callable[[int | None], None], optional: bool = False
    ) -> None:
        super().__init__()
        self._session, self._on_change, self._optional = session, on_change, optional
        self._day: int | None = None
        self._day_before_typing: int | None = None
        self.edit, self._meaning = CheckedLineEdit(), ElidedLabel("quiet")
        self.edit.setAccessibleName("Day")
        self.edit.setPlaceholderText("such as “in 3 days”")
        self.edit.textEdited.connect(self._on_text_edited)
        self.edit.editingFinished.connect(self._finish_typing)
        layout = column(self.edit, self._meaning)
        layout.setSpacing(1)
        self.setLayout(layout)
        self.setFocusProxy(self.edit)

    def setAccessibleName(self, name: str) -> None:
        self.edit.setAccessibleName(name)

    def show_day(self, day: int | None) -> None:
        """Leaves alone what is being typed, if it means this day."""
        if day != self._day or not self.edit.isModified():
            self._day = self._day_before_typing = day
            self._show_date()

    def _on_text_edited(self, text: str) -> None:
        campaign = self._session.campaign
        try:
            is_unset = self._optional and not text.strip()
            day = None if is_unset else parse_day(text, campaign.calendar, self._session.today)
        except BadInput as error:
            self.edit.show_problem(str(error))
            self._meaning.setText(str(error))
            return
        self.edit.show_problem("")
        self._meaning.setText(
            f"{date_text(campaign, day)} · {how_far_off(day, self._session.today)}" if day else ""
        )
        self._set_day(day)

    def _finish_typing(self) -> None:
        if self.edit.has_problem:  # "3 Thwa" must not leave day 3, which it meant on the way
            self._set_day(self._day_before_typing)
        self._day_before_typing = self._day
        self._show_date()

    def _set_day(self, day: int | None) -> None:
        if day != self._day:
            self._day = day
            self._on_change(day)

    def _show_date(self) -> None:
        day = self._day
        self.edit.show_problem("")
        self.edit.setText(date_text(self._session.campaign, day, weekday=False) if day else "")
        self.edit.setCursorPosition(0)
        self._meaning.setText(how_far_off(day, self._session.today) if day else "")
