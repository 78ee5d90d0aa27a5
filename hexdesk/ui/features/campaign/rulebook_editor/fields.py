"""Makes one page's controls, each tied to a path in the draft, and shows mistakes beside their rows."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from msgspec import inspect
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLabel, QLineEdit, QMenu, QPushButton, QWidget

from hexdesk.editing.rulebook_draft.draft import Mistyped, RulebookDraft
from hexdesk.editing.rulebook_draft.labels import Labels, labels_of
from hexdesk.editing.rulebook_draft.paths import Path, field_at, is_within
from hexdesk.editing.rulebook_draft.problems import Problem
from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.rulebook_data import LARGEST_NUMBER
from hexdesk.numbers import read_fraction
from hexdesk.ui.features.campaign.rulebook_editor.history import DraftHistory
from hexdesk.ui.features.campaign.rulebook_editor.pickers import TermEdit, WordsButton, add_entries, pop_up
from hexdesk.ui.forms.controls import number_text
from hexdesk.ui.widgets import (
    DropDown,
    LayoutPart,
    button,
    column,
    icon_button,
    label,
    message_box,
    plain_tooltip,
    row,
    set_role,
    set_text_or_hide,
    tick_box,
)

W = TypeVar("W", bound=QWidget)
Edit = Callable[[str], RulebookDraft]  # the draft with this text entered. Raises ValueError
NUMBER_WIDTH = 64


def read_number(text: str, low: float = -LARGEST_NUMBER, high: float = LARGEST_NUMBER) -> Fraction:
    """Raises ValueError, with a message for the GM."""
    try:
        number = read_fraction(text.replace("−", "-").replace(",", "."))
    except ValueError:
        raise ValueError("Type a number, such as 2, 1.5 or 2/3.") from None
    if not low <= float(number) <= high:
        raise ValueError(f"Type a number from {low} to {high}.")
    return number


class Fields:
    """The controls of a page. A page is made afresh, with new Fields, whenever rows come or go."""

    def __init__(self, campaign: Campaign, history: DraftHistory, page: QWidget, opened: Path) -> None:
        self.campaign, self.history, self.page = campaign, history, page
        self.opened = opened  # the card that this path leads into shows its form
        self._controls: dict[Path, QWidget] = {}
        self._problem_labels: dict[Path, QLabel] = {}
        self._followers: list[Callable[[], object]] = []

    @property
    def draft(self) -> RulebookDraft:
        return self.history.draft

    @property
    def labels(self) -> Labels:
        return labels_of(self.draft.data)

    def named(self, widget: W, path: Path, name: str) -> W:
        widget.setAccessibleName(name)
        self._controls.setdefault(path, widget)
        return widget

    def control_for(self, path: Path) -> QWidget | None:
        """The first control within the path, or else within the nearest part around it."""
        outers = (path[:length] for length in range(len(path), 0, -1))
        found = (
            each for outer in outers for where, each in self._controls.items() if is_within(where, outer)
        )
        return self._controls.get(path) or next(found, None)

    def follow(self, refresh: Callable[[], object]) -> None:
        """Calls `refresh` once the page is made, and after each change."""
        self._followers.append(refresh)

    def refresh(self) -> None:
        for refresh in self._followers:
            refresh()

    def live_label(self, text: Callable[[], str], role: str = "", wrap: bool = False) -> QLabel:
        widget = label(role=role, wrap=wrap)
        self.follow(lambda: widget.setText(text()))
        return widget

    # Mistakes

    def problem_label(self, path: Path) -> QLabel:
        """Shows any mistake within the path that has no nearer label."""
        widget = self._problem_labels[path] = label(role="warning", wrap=True)
        widget.hide()
        return widget

    def show_problems(self, problems: Sequence[Problem]) -> None:
        texts: dict[Path, str] = {}
        for path, text in problems:
            if outers := [outer for outer in self._problem_labels if is_within(path, outer)]:
                texts.setdefault(max(outers, key=len), f"⚠ {text}")
        for path, widget in self._problem_labels.items():
            set_text_or_hide(widget, texts.get(path, ""))

    # Controls

    def set(self, path: Path, value: Any) -> None:
        self.history.edit(self.draft.with_value(path, value), path)

    def line(self, path: Path, name: str, text: str, edit: Edit, width: int = 0) -> QLineEdit:
        """A text field. Text that `edit` refuses stays in it, with the reason."""

        def on_typed(typed: str) -> None:
            try:
                draft = edit(typed).with_mistyped(path, None)
            except ValueError as error:
                draft = self.draft.with_mistyped(path, Mistyped(typed, str(error)))
            set_role(widget, "wrong" if path in draft.mistyped else "")
            self.history.edit(draft, path)

        mistyped = self.draft.mistyped.get(path)
        widget = self.named(QLineEdit(mistyped.text if mistyped else text), path, name)
        widget.setProperty("role", "wrong" if mistyped else "")
        widget.setCursorPosition(0)
        widget.textEdited.connect(on_typed)
        if width:
            widget.setFixedWidth(width)
        return widget

    def text(self, path: Path, name: str, hint: str = "", width: int = 0) -> QLineEdit:
        """A field for a record's text, within the length that the file allows."""
        kind = field_at(self.draft.data, path).type
        assert isinstance(kind, inspect.StrType)

        def edit(text: str) -> RulebookDraft:
            if kind.min_length and not text.strip():
                raise ValueError("This cannot be empty.")
            return self.draft.with_value(path, text.strip())

        widget = self.line(path, name, self.draft[path], edit, width)
        widget.setMaxLength(kind.max_length or widget.maxLength())
        widget.setPlaceholderText(hint)
        return widget

    def number(self, path: Path, name: str, hint: str = "") -> QLineEdit:
        """A field for a record's number, within the range that the file allows."""
        field = field_at(self.draft.data, path)
        whole = field.type if isinstance(field.type, inspect.IntType) else None
        low, high = (whole.ge, whole.le) if whole else (field.hints["ge"], field.hints["le"])
        assert low is not None and high is not None

        def edit(text: str) -> RulebookDraft:
            if field.optional and not text.strip():
                return self.draft.with_value(path, None)
            number = read_number(text, low, high)
            if whole and number.denominator != 1:
                raise ValueError("Type a whole number.")
            return self.draft.with_value(path, int(number) if whole else number)

        widget = self.line(path, name, number_text(self.draft[path]), edit, NUMBER_WIDTH)
        widget.setPlaceholderText(hint)
        widget.setToolTip(plain_tooltip(field.description))
        return widget

    def term(self, path: Path, name: str, if_empty: str = "", extras: Collection[str] = ()) -> TermEdit:
        """A field for a number or a name. It may be left empty if `if_empty` says what that means."""

        def on_typed(text: str) -> None:
            self.set(path, None if if_empty and not text.strip() else self.labels.read(text))

        widget = self.term_edit(path, name, self.draft[path], extras)
        widget.setPlaceholderText(if_empty)
        widget.textEdited.connect(on_typed)
        return widget

    def term_edit(self, path: Path, name: str, term: str | None, extras: Collection[str] = ()) -> TermEdit:
        widget = self.named(TermEdit(lambda: self.labels, extras), path, name)
        widget.setText(self.labels.shown(term))
        widget.setCursorPosition(0)
        return widget

    def tick(self, path: Path, text: str, tip: str = "") -> QCheckBox:
        box = self.named(tick_box(text, partial(self.set, path), plain_tooltip(tip)), path, text)
        box.setChecked(self.draft[path])
        return box

    def drop_down(self, path: Path, name: str, options: Mapping[Any, str]) -> DropDown:
        return self.picker(path, name, options, self.draft[path], partial(self.set, path))

    def picker(
        self, path: Path, name: str, options: Mapping[Any, str], value: Any, on_pick: Callable[[Any], object]
    ) -> DropDown:
        box = self.named(DropDown(name, on_pick), path, name)
        box.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        box.setMaximumWidth(260)
        box.set_choices(list(options.items()), value)
        return box

    def switch(
        self,
        path: Path,
        name: str,
        options: Mapping[Any, str],
        value: Any,
        edit: Callable[[Any], RulebookDraft],
    ) -> DropDown:
        """A drop-down that decides which other controls there are."""

        def on_pick(picked: Any) -> None:
            if picked != value:
                self.history.reshape(edit(picked), path)

        return self.picker(path, name, options, value, on_pick)

    def words(self, path: Path, name: str, words: Mapping[str, str]) -> WordsButton:
        return self.named(WordsButton(words, self.draft[path], partial(self.set, path), "and"), path, name)

    # Lists

    def reshape(self, edit: Callable[[RulebookDraft], RulebookDraft], focus: Path) -> None:
        """Adds or removes something, or says why that cannot be done."""
        try:
            self.history.reshape(edit(self.draft), focus)
        except Refused as error:
            message_box(self.page.window(), str(error))

    def add(self, path: Path, item: Any, focus: Path = ()) -> None:
        self.reshape(lambda draft: draft.with_added(path, item), (*path, len(self.draft[path]), *focus))

    def add_button(self, text: str, path: Path, item: Any) -> QPushButton:
        return self.named(button(text, partial(self.add, path, item), "plus"), (*path, "add"), text)

    def remove(self, path: Path, index: int) -> None:
        self.reshape(lambda draft: draft.without(path, index), (*path, max(index - 1, 0), "menu"))

    def row_menu(
        self, path: Path, index: int, more: Callable[[QMenu], object] = lambda menu: None, name: str = "row"
    ) -> QWidget:
        """The button whose menu moves or removes one entry of a list. `more` adds to that menu."""
        count = len(self.draft[path])

        def move(to: int) -> None:
            order = list(range(count))
            order[index], order[to] = to, index
            self.reshape(lambda draft: draft.with_order(path, order), (*path, to, "menu"))

        def fill(menu: QMenu) -> None:
            more(menu)
            moves = {"Move up": index - 1, "Move down": index + 1}
            add_entries(menu, {text: partial(move, to) for text, to in moves.items() if 0 <= to < count})
            menu.addAction("Remove", partial(self.remove, path, index))

        widget = icon_button(f"More for this {name}", lambda: pop_up(widget, fill), "dots-vertical")
        return self.named(widget, (*path, index, "menu"), widget.text())

    def rows(self, path: Path, controls: Callable[[Path], Sequence[LayoutPart]]) -> Iterator[QBoxLayout]:
        """For each entry of a list, its controls and its menu, with room under them for a mistake."""
        for index in range(len(self.draft[path])):
            at = *path, index
            yield column(row(*controls(at), self.row_menu(path, index)), self.problem_label(at))
