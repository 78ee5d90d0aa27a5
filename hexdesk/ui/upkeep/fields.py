"""Small parts that the upkeep's dialogs share."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QPlainTextEdit, QPushButton

from hexdesk.model.campaign import Campaign
from hexdesk.rules.setup import check_setup
from hexdesk.ui.forms.choices import Options
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import caption

# An open editor asks again and again for the sake of recovery, and many tables are slow to check.
_last_checked: deque[Campaign] = deque(maxlen=1)


def checked(campaign: Campaign) -> Campaign:
    """Nothing gets into the campaign that would keep its file from opening."""
    if campaign not in _last_checked:
        check_setup(campaign)
        _last_checked.append(campaign)
    return campaign


def set_up(session: Session, name: str, campaign: Campaign) -> None:
    if checked(campaign) != session.campaign:
        session.edit(name, campaign)


def line(form: QFormLayout, title: str, text: str, placeholder: str) -> QLineEdit:
    edit = QLineEdit(text)
    edit.setAccessibleName(title)
    edit.setPlaceholderText(placeholder)
    form.addRow(title, edit)
    return edit


def text_box(name: str, placeholder: str, lines: int = 0) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    box.setPlaceholderText(placeholder)
    box.setAccessibleName(name)
    if lines:
        box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 12)
    return box


class Several(QPushButton):
    """A drop-down list of ticks."""

    def __init__(
        self, name: str, none: str, options: Options, report: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__()
        self._none, self._options, self._report = none, dict(options), report
        self._chosen: tuple[str, ...] = ()
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list)
        self.setMenu(self._menu)
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self.setStyleSheet("text-align: left")

    def show_chosen(self, chosen: tuple[str, ...]) -> None:
        self._chosen = chosen
        text = ", ".join(map(self._title, chosen)) or self._none
        self.setText(caption(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 380)))

    def _title(self, value: str) -> str:
        return self._options.get(value, f"{value} (not in this campaign)")

    def _list(self) -> None:
        self._menu.clear()
        self._menu.addAction(self._none, partial(self._choose, ()))
        self._menu.addSeparator()
        for value in dict.fromkeys([*self._options, *self._chosen]):
            others = tuple(other for other in self._chosen if other != value)
            toggled = others if value in self._chosen else (*others, value)
            action = self._menu.addAction(caption(self._title(value)), partial(self._choose, toggled))
            action.setCheckable(True)
            action.setChecked(value in self._chosen)

    def _choose(self, chosen: tuple[str, ...], *_: object) -> None:
        self.show_chosen(chosen)
        self._report(chosen)
