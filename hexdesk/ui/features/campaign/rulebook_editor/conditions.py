"""The rows that edit a condition."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QLineEdit, QMenu, QWidget

from hexdesk.editing.rulebook_draft.paths import Path
from hexdesk.editing.rulebook_draft.sentences import COMPARISONS, compares_words, comparison_of, words_in
from hexdesk.model.rulebook_data import Term
from hexdesk.ui.features.campaign.rulebook_editor.fields import Fields
from hexdesk.ui.features.campaign.rulebook_editor.pickers import WordsButton, add_names
from hexdesk.ui.widgets import STRETCH, LayoutPart, column, icon_button, label, row

INDENT = 22
_LONG_SUBJECT = 44  # letters


def add_condition_names(fields: Fields, path: Path, menu: QMenu) -> None:
    """Lists what the condition at `path` could also ask about."""
    labels = fields.labels

    def add(name: str) -> None:
        match = Term("1" if labels[name].yes_no else "")
        fields.reshape(lambda draft: draft.with_value((*path, name), match), (*path, name))

    add_names(menu, labels, [name for name in labels if name not in fields.draft[path]], add)


def only_if_entry(fields: Fields, path: Path, menu: QMenu) -> None:
    """Adds “Only if” to a row's menu."""
    submenu = QMenu("Only if", menu)
    menu.addMenu(submenu)
    add_condition_names(fields, path, submenu)


def condition_rows(fields: Fields, path: Path, indent: int = INDENT) -> QBoxLayout:
    layout = column()
    layout.setContentsMargins(indent, 0, 0, 0)
    for index, (name, match) in enumerate(fields.draft[path].items()):
        remove = icon_button("Remove this condition", partial(fields.remove, path, index), "close")
        start = label("and" if index else "only if", "quiet")
        layout.addLayout(row(start, *_clause(fields, (*path, name), name, match), remove))
    return layout


def _clause(fields: Fields, path: Path, name: str, match: str) -> list[LayoutPart]:
    labels = fields.labels
    subject = labels.text_of(name)
    if name in labels and (yes_no := labels[name].yes_no) and match in ("1", "0"):
        return [fields.drop_down(path, subject, {Term("1"): yes_no[0], Term("0"): yes_no[1]}), STRETCH]
    comparison, other = comparison_of(match)
    is_word = name in labels and compares_words(labels, name, match)

    def change(new_comparison: str | None = None, new_other: str | None = None) -> None:
        nonlocal comparison, other
        comparison, other = new_comparison or comparison, other if new_other is None else new_other
        fields.set(path, Term(COMPARISONS[comparison].format(other) if other else ""))

    value: QWidget
    if is_word and (words := labels[name].known.words):
        texts = {word: labels.word_text(name, word) for word in words}
        value = WordsButton(texts, words_in(match), lambda chosen: change(new_other=", ".join(chosen)))
        fields.named(value, path, subject)
    elif is_word:
        value = fields.named(QLineEdit(other), path, subject)
        value.textEdited.connect(lambda text: change(new_other=text.strip()))
    else:
        value = fields.term_edit(path, subject, other)
        value.setPlaceholderText("such as 3, or 1 to 3")
        value.textEdited.connect(lambda text: change(new_other=labels.read(text)))
    options = {words: words for words in list(COMPARISONS)[: 2 if is_word else None]}
    how = fields.picker((*path, "comparison"), "Comparison", options, comparison, change)
    holder = row(value)
    holder.setStretch(0, 1)
    return [label(subject, wrap=len(subject) > _LONG_SUBJECT), how, holder]
