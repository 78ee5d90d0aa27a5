"""Rules, actions and values as cards, which show a sentence until they are opened."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QMenu

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.labels import part_title
from hexdesk.editing.rulebook_draft.paths import Path, is_within
from hexdesk.editing.rulebook_draft.sentences import OPERATION_WORDS, ROUNDING_WORDS, Sentences
from hexdesk.model.rulebook_data import LadderRow, Term
from hexdesk.rules.books.data.book import rung_of
from hexdesk.ui.features.campaign.rulebook_editor.conditions import condition_rows, only_if_entry
from hexdesk.ui.features.campaign.rulebook_editor.fields import Fields
from hexdesk.ui.widgets import STRETCH, ElidedLabel, LayoutPart, button, column, label, row

Form = Callable[[Fields, Path], QLayout]
_CHANGE = "change"  # ends the path of a card's button, which does not open it


def card(fields: Fields, path: Path, index: int, form: Form, has_menu: bool = True) -> QFrame:
    at = *path, index
    is_open = is_within(fields.opened, at) and fields.opened[len(at) :] not in ((_CHANGE,), ("menu",))
    title, sentence = ElidedLabel("strong"), label(wrap=True)

    def show_words() -> None:
        title.setText(part_title(fields.draft.data, at))
        sentence.setText(Sentences(fields.draft.data).of(fields.draft[at]))

    def add_copy_entry(menu: QMenu) -> None:
        menu.addAction("Make a copy", lambda: fields.add(path, replace(fields.draft[at], id="")))

    body = form(fields, at) if is_open else column()
    show_words()
    if is_open:
        fields.follow(show_words)
    toggle = button(
        "Done" if is_open else "Change",
        partial(fields.history.reshaped.emit, (*at, _CHANGE) if is_open else at),
    )
    fields.named(toggle, (*at, _CHANGE), f"{toggle.text()} {title.text()}")
    head = row(title, toggle, *([fields.row_menu(path, index, add_copy_entry, "card")] if has_menu else []))
    head.setStretch(0, 1)
    layout = column(head, sentence, fields.problem_label(at), body)
    layout.setContentsMargins(10, 6, 6, 8)
    layout.setSpacing(8 if is_open else 2)
    frame = QFrame()
    frame.setProperty("role", "card")
    frame.setLayout(layout)
    return frame


def value_form(fields: Fields, at: Path) -> QBoxLayout:
    path = *at, "rows"
    layout = column(
        row(label("Title"), fields.text((*at, "title"), "Title")),
        label(
            "It starts at 0, and each row applies in turn. A row’s menu gives it a condition.", "quiet", True
        ),
    )
    is_step = fields.draft[at].id == "step"
    operations = {name: words for name, words in OPERATION_WORDS.items() if name != "bar" or is_step}
    for index, each in enumerate(fields.draft[path]):
        here, operation = (*path, index), rung_of(each).operation
        condition, edit = (*here, "condition"), partial(_with_operation, fields, here)
        operand = _operand(fields, (*here, operation), operation)
        switch = fields.switch((*here, "operation"), "Operation", operations, operation, edit)
        why = fields.text((*here, "why"), "Why", "why, for the itinerary", 170)
        menu = fields.row_menu(path, index, partial(only_if_entry, fields, condition))
        layout.addLayout(row(switch, operand, why, menu))
        layout.addLayout(condition_rows(fields, condition))
        layout.addWidget(fields.problem_label(here))
    layout.addLayout(row(fields.add_button("Add a row", path, LadderRow(add=Term("1"))), STRETCH))
    return layout


def _operand(fields: Fields, path: Path, operation: str) -> LayoutPart:
    if operation == "round":
        return row(fields.drop_down(path, "Rounding", ROUNDING_WORDS), STRETCH)
    if operation == "bar":
        return fields.text(path, "Reason", "such as: too steep for wheels")
    return fields.term(path, "Number")


def _with_operation(fields: Fields, at: Path, operation: str) -> RulebookDraft:
    old = rung_of(fields.draft[at])
    term = old.term if isinstance(old.term, Term) else Term("1")
    changes = {old.operation: None, operation: {"round": "up", "bar": ""}.get(operation, term)}
    return fields.draft.with_value(at, replace(old.row, **changes))
