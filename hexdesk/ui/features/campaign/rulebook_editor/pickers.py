"""Controls that pick a rulebook's names and words by their titles."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QMenu, QPushButton, QSizePolicy, QWidget

from hexdesk.editing.rulebook_draft.labels import GROUPS, Labels, folded
from hexdesk.ui.widgets import button, escape_mnemonics, icon, plain_tooltip
from hexdesk.wording import capitalised, join_words

_WORDS_WIDTH = 130
_MIN_LETTERS = 2  # that bring up suggestions, so that "d6" does not


def pop_up(under: QWidget, fill: Callable[[QMenu], object]) -> None:
    """Shows a menu that is made afresh, since what it lists changes as the GM types."""
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def pop_up_button(text: str, fill: Callable[[QMenu], object]) -> QPushButton:
    widget = button(text, lambda: pop_up(widget, fill), "plus")
    return widget


def add_entries(menu: QMenu, entries: Mapping[str, Callable[[], object]]) -> None:
    for text, run in entries.items():
        menu.addAction(escape_mnemonics(capitalised(text)), run)


def add_names(menu: QMenu, labels: Labels, names: Collection[str], pick: Callable[[str], object]) -> None:
    """Lists the names by their labels, with a submenu for each group."""
    for group in GROUPS:
        if entries := {
            labels[name].text: partial(pick, name) for name in names if labels[name].group == group
        }:
            submenu = QMenu(group, menu)
            menu.addMenu(submenu)
            add_entries(submenu, entries)


def offer_texts(edit: QLineEdit, texts: Collection[str]) -> QLineEdit:
    """Gives a field an arrow that lists some texts for it, if there are any."""

    def fill(menu: QMenu) -> None:
        for text in texts:
            menu.addAction(escape_mnemonics(text), partial(_enter, edit, text))

    if texts:
        _add_arrow(edit, lambda: pop_up(edit, fill))
    return edit


def _add_arrow(edit: QLineEdit, show_list: Callable[[], object]) -> None:
    edit.addAction(icon("menu-down"), QLineEdit.ActionPosition.TrailingPosition).triggered.connect(show_list)


def _enter(edit: QLineEdit, text: str) -> None:
    """Sets the text as if it had been typed."""
    edit.setText(text)
    edit.setCursorPosition(0)
    edit.textEdited.emit(text)


class TermEdit(QLineEdit):
    """A field for a number, or for a name that is picked from its list or completed as it is typed."""

    def __init__(self, labels: Callable[[], Labels], extras: Collection[str] = ()) -> None:
        super().__init__()
        self._labels, self._extras = labels, extras
        self._completer: QCompleter | None = None
        self.setMaxLength(300)
        self.setMinimumWidth(90)
        self.setToolTip("Type a number, or pick from the list (Down).")
        _add_arrow(self, self._show_list)
        self.textEdited.connect(self._suggest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and not self._is_suggesting():
            self._show_list()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._is_suggesting():
            event.ignore()  # for the completer
        else:
            super().keyPressEvent(event)

    def _is_suggesting(self) -> bool:
        return bool(self._completer and self._completer.popup().isVisible())

    def _numbers(self) -> list[str]:
        return [name for name, label in self._labels().items() if label.known.is_number and label.group]

    def _show_list(self) -> None:
        def fill(menu: QMenu) -> None:
            labels = self._labels()
            add_names(menu, labels, self._numbers(), lambda name: _enter(self, labels[name].text))
            add_entries(menu, {text: partial(_enter, self, text) for text in self._extras})

        pop_up(self, fill)

    def _suggest(self, text: str) -> None:
        texts = [*(self._labels()[name].text for name in self._numbers()), *self._extras]
        if self._completer is None:
            self._completer = QCompleter(self)
            self._completer.setWidget(self)
            self._completer.activated.connect(lambda picked: _enter(self, picked))
        is_wanted = sum(map(str.isalpha, text)) >= _MIN_LETTERS and text not in texts
        found = [each for each in texts if is_wanted and folded(text) in folded(each)]
        self._completer.setModel(QStringListModel(found, self._completer))
        if found:
            rect = self.rect()
            rect.setWidth(max(rect.width(), self._completer.popup().sizeHintForColumn(0) + 24))
            self._completer.complete(rect)
        else:
            self._completer.popup().hide()


class WordsButton(QPushButton):
    """A button that lists the words that are chosen, and opens a menu to tick others."""

    def __init__(
        self,
        words: Mapping[str, str],
        chosen: Collection[str],
        on_change: Callable[[Any], object],
        joiner: str = "or",
    ) -> None:
        super().__init__()
        self._words = {**words, **{word: word for word in chosen if word not in words}}
        self._chosen, self._on_change, self._joiner = tuple(chosen), on_change, joiner
        self.setAutoDefault(False)
        self.setProperty("role", "entry")
        self.setIcon(icon("menu-down"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: pop_up(self, self._fill))
        self._show_chosen()

    def sizeHint(self) -> QSize:
        """It does not grow with its text, which is cut short instead."""
        return QSize(_WORDS_WIDTH, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_chosen()

    def _fill(self, menu: QMenu) -> None:
        for word, text in self._words.items():
            action = menu.addAction(escape_mnemonics(capitalised(text)), partial(self._toggle, word))
            action.setCheckable(True)
            action.setChecked(word in self._chosen)

    def _toggle(self, toggled: str) -> None:
        self._chosen = tuple(word for word in self._words if (word in self._chosen) != (word == toggled))
        self._show_chosen()
        self._on_change(self._chosen)

    def _show_chosen(self) -> None:
        text = join_words([self._words[word] for word in self._chosen], self._joiner) or "Choose…"
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 44)
        self.setText(escape_mnemonics(shown))
        self.setToolTip(plain_tooltip(text))
