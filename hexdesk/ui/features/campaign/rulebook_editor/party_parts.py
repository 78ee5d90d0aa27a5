"""The rows that edit what a party has: the numbers on a sheet, tracks and choices."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from hexdesk.editing.rulebook_draft.draft import RulebookDraft, as_id
from hexdesk.editing.rulebook_draft.paths import Path
from hexdesk.model.rulebook_data import Choice, SheetNumber, Track
from hexdesk.model.unique_names import numbered
from hexdesk.ui.features.campaign.rulebook_editor.conditions import INDENT
from hexdesk.ui.features.campaign.rulebook_editor.fields import NUMBER_WIDTH, Fields, read_number
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.forms.controls import number_text
from hexdesk.ui.widgets import STRETCH, LayoutPart, button, column, label, row


def sheet_rows(fields: Fields) -> QBoxLayout:
    def controls(at: Path) -> list[LayoutPart]:
        return [
            fields.text((*at, "title"), "Number’s title"),
            label("starts as"),
            fields.number((*at, "default"), "Number’s default", "empty"),
            fields.tick((*at, "yes_no"), "A tick box"),
        ]

    add = fields.add_button("Add a number", ("sheet",), SheetNumber(id="", title="New number"))
    return column(*fields.rows(("sheet",), controls), row(add, STRETCH))


def track_rows(fields: Fields) -> QBoxLayout:
    def controls(at: Path) -> list[LayoutPart]:
        hidden = f"hidden: {fields.draft[at].id.replace('_', ' ')}"
        return [
            fields.text((*at, "title"), "Track’s title", hidden),
            fields.drop_down((*at, "of"), "Kept for", {"member": "each member’s", "party": "the party’s"}),
            label("from"),
            fields.number((*at, "start"), "Starts at"),
            label("up to"),
            fields.number((*at, "max"), "At most"),
            label("down at"),
            fields.number((*at, "down_at"), "A member is down at", "never"),
        ]

    add = fields.add_button("Add a track", ("tracks",), Track(id="", title="New track"))
    return column(*fields.rows(("tracks",), controls), row(add, STRETCH))


def choice_rows(fields: Fields) -> QBoxLayout:
    layout = column()
    for index, head in enumerate(fields.rows(("choices",), partial(_choice_controls, fields))):
        at = "choices", index
        options = column(*fields.rows((*at, "options"), partial(_option_controls, fields)))
        options.addLayout(row(button("Add an option", partial(_add_option, fields, at), "plus"), STRETCH))
        options.setContentsMargins(INDENT, 0, 0, 8)
        layout.addLayout(column(head, options))
    new = Choice(id="", title="New choice", options={"slow": Fraction(1), "fast": Fraction(2)})
    layout.addLayout(row(fields.add_button("Add a choice", ("choices",), new), STRETCH))
    return layout


def _choice_controls(fields: Fields, at: Path) -> list[LayoutPart]:
    def show_options() -> None:
        choice = fields.draft[at]
        options = [("", "The first"), *((name, display_name(name)) for name in choice.options)]
        default.set_choices(options, choice.default)

    title = fields.text((*at, "title"), "Choice’s title")
    default = fields.drop_down((*at, "default"), "Usual option", {})
    fields.follow(show_options)
    return [title, label("starts as"), default]


def _option_controls(fields: Fields, at: Path) -> list[LayoutPart]:
    """An option's path ends in its position, since its name changes as it is typed."""
    options, index = at[:-1], int(at[-1])

    def name() -> str:
        return str(list(fields.draft[options])[index])

    def with_name(text: str) -> RulebookDraft:
        new = as_id(text, "-")
        if not new or new == "not":
            raise ValueError("An option needs a name, in the letters a to z.")
        if new != name() and new in fields.draft[options]:
            raise ValueError("Another option has this name.")
        return fields.draft.with_option_named(options[:-1], name(), new)

    def with_number(text: str) -> RulebookDraft:
        return fields.draft.with_value((*options, name()), read_number(text))

    number = number_text(fields.draft[options][name()])
    return [
        fields.line((*at, "name"), "Option", display_name(name()), with_name),
        label("counts as"),
        fields.line((*at, "number"), "Option’s number", number, with_number, NUMBER_WIDTH),
    ]


def _add_option(fields: Fields, at: Path) -> None:
    path = *at, "options"
    options = fields.draft[path]
    name = next(name for name in numbered("another", "-") if name not in options)
    fields.reshape(lambda draft: draft.with_value((*path, name), Fraction(1)), (*path, len(options)))
