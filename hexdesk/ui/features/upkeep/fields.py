"""Input widgets that the upkeep dialogs share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QPlainTextEdit, QPushButton

from hexdesk.ui.forms.choice_lists import ChoiceList
from hexdesk.ui.widgets import escape_mnemonics


def add_line_edit(form: QFormLayout, title: str, text: str, placeholder: str) -> QLineEdit:
    edit = QLineEdit(text)
    edit.setAccessibleName(title)
    edit.setPlaceholderText(placeholder)
    form.addRow(title, edit)
    return edit


def text_box(name: str, placeholder: str, lines: int = 0) -> QPlainTextEdit:
    """A read-only text box, `lines` high if that is given."""
    box = QPlainTextEdit()
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    box.setPlaceholderText(placeholder)
    box.setAccessibleName(name)
    if lines:
        box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 12)
    return box


class MultiChoiceButton(QPushButton):
    """A button with a menu of check boxes, for choosing any number of values."""

    def __init__(
        self, name: str, none_text: str, options: ChoiceList, on_change: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__()
        self._none_text, self._options, self._on_change = none_text, dict(options), on_change
        self._chosen: tuple[str, ...] = ()
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)
        self.setAccessibleName(name)
        self.setAutoDefault(False)
        self.setStyleSheet("text-align: left")

    def show_chosen(self, chosen: tuple[str, ...]) -> None:
        self._chosen = chosen
        text = ", ".join(map(self._title, chosen)) or self._none_text
        self.setText(escape_mnemonics(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 380)))

    def _title(self, value: str) -> str:
        return self._options.get(value, f"{value} (not in this campaign)")

    def _fill_menu(self) -> None:
        self._menu.clear()
        self._menu.addAction(self._none_text, partial(self._choose, ()))
        self._menu.addSeparator()
        for value in dict.fromkeys([*self._options, *self._chosen]):
            others = tuple(other for other in self._chosen if other != value)
            toggled = others if value in self._chosen else (*others, value)
            action = self._menu.addAction(
                escape_mnemonics(self._title(value)), partial(self._choose, toggled)
            )
            action.setCheckable(True)
            action.setChecked(value in self._chosen)

    def _choose(self, chosen: tuple[str, ...], *_: object) -> None:
        self.show_chosen(chosen)
        self._on_change(chosen)
