"""The editor's pages, with the commonest changes first."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFormLayout, QLabel, QMenu, QPlainTextEdit

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.paths import Path, field_at, is_within
from hexdesk.editing.rulebook_draft.starters import ready_made_actions, ready_made_rules, with_ready_made
from hexdesk.model.rulebook_data import Action, LadderRow, Rule, Term, Value
from hexdesk.numbers import plural_of
from hexdesk.ui.features.campaign.rulebook_editor.cards import card, value_form
from hexdesk.ui.features.campaign.rulebook_editor.fields import NUMBER_WIDTH, Fields, read_number
from hexdesk.ui.features.campaign.rulebook_editor.grids import table_grid
from hexdesk.ui.features.campaign.rulebook_editor.party_parts import choice_rows, sheet_rows, track_rows
from hexdesk.ui.features.campaign.rulebook_editor.pickers import add_entries, pop_up_button
from hexdesk.ui.features.campaign.rulebook_editor.procedures import modifier_rows, procedure_form
from hexdesk.ui.forms.controls import number_text
from hexdesk.ui.widgets import STRETCH, LayoutPart, label, row


class Page(NamedTuple):
    """A page of the editor."""

    title: str
    keys: tuple[str, ...]  # of the rulebook, which are edited here
    parts: Callable[[Fields], list[LayoutPart]]


def _hint(text: str) -> QLabel:
    return label(text, "quiet", wrap=True)


def _day_and_terrain(fields: Fields) -> list[LayoutPart]:
    hint = "Type over a grey number to change it. Numbers given under Campaign > Terrains come before these."
    return [*_day(fields), label("Terrain", "heading"), _hint(hint), table_grid(fields, "terrain")]


def _index_of_day(draft: RulebookDraft) -> int:
    return [value.id for value in draft.data.values].index("day")


def _has_plain_day(draft: RulebookDraft) -> bool:
    """Whether the number in the day's first row settles a day on foot."""
    first, *others = draft.data.values[_index_of_day(draft)].rows or (LadderRow(),)
    is_number = bool(first.set and first.set[0].isdigit() and not first.condition)
    return is_number and all(each.condition.keys() & {"by", "by_night"} for each in others)


def _day(fields: Fields) -> list[LayoutPart]:
    index = _index_of_day(fields.draft)
    at = "values", index
    if not _has_plain_day(fields.draft):
        return [card(fields, ("values",), index, value_form, has_menu=False)]
    path = *at, "rows", 0, "set"

    def edit(text: str) -> RulebookDraft:
        return fields.draft.with_value(path, Term(number_text(read_number(text, 0))))

    length = fields.line(path, "A day’s travel", str(fields.draft[path]), edit, NUMBER_WIDTH)
    unit = label(plural_of(fields.draft.data.unit))
    return [row(label("A day’s travel is", "strong"), length, unit, STRETCH), fields.problem_label(at)]


def _procedures(key: str, text: str, hint: str, fields: Fields) -> list[LayoutPart]:
    def add(made: Rule | Action) -> None:
        fields.reshape(lambda draft: with_ready_made(draft, made), (key, len(fields.draft[key,])))

    def fill(menu: QMenu) -> None:
        offered = (ready_made_rules if key == "rules" else ready_made_actions)(fields.draft.data)
        add_entries(menu, {title: partial(add, made) for title, made in offered.items()})

    head = row(fields.named(pop_up_button(text, fill), (key,), text), _hint(hint))
    head.setStretch(1, 1)
    return [head, *(card(fields, (key,), index, procedure_form) for index in range(len(fields.draft[key,])))]


def _values(fields: Fields) -> list[LayoutPart]:
    new = Value(id="", title="New value", rows=(LadderRow(set=Term("1")),))
    hint = _hint("A value is a number worked out row by row, which other rows can then use.")
    head = row(fields.add_button("Add a value", ("values",), new), hint)
    head.setStretch(1, 1)
    cards = (card(fields, ("values",), index, value_form) for index in range(len(fields.draft.data.values)))
    return [head, fields.problem_label(("values",)), *cards]


def _party(fields: Fields) -> list[LayoutPart]:
    return [
        label("Numbers on each member’s sheet", "heading"),
        _hint("While one is empty, you are asked how its rolls go."),
        sheet_rows(fields),
        label("Tracks", "heading"),
        _hint("Counters that rules change, such as exhaustion. One with no title is shown nowhere."),
        track_rows(fields),
        label("Choices", "heading"),
        _hint("What a party picks in Plan and Play, such as its pace."),
        choice_rows(fields),
    ]


def _table(table: str, hint: str, fields: Fields) -> list[LayoutPart]:
    return [_hint(hint), table_grid(fields, table)]


def _basics(fields: Fields) -> list[LayoutPart]:
    def title(key: str) -> str:
        return field_at(fields.draft.data, (key,)).title

    def add(key: str, control: LayoutPart, text: str = "") -> None:
        form.addRow(text or title(key), row(control))
        form.addRow(fields.problem_label((key,)))

    form = QFormLayout()
    add("unit", fields.text(("unit",), title("unit"), "such as hour or watch"))
    add("hex_miles", row(fields.number(("hex_miles",), title("hex_miles")), STRETCH))
    form.addRow(fields.tick(("whole_steps",), title("whole_steps")))
    add("skill_dice", fields.text(("skill_dice",), title("skill_dice")))
    add("skill_edge", fields.term(("skill_edge",), "Advantage", "neither"), "Its advantage, if above 0")
    add("skill_add", modifier_rows(fields, ("skill_add",), "Add a modifier"), "Its modifiers")
    form.addRow(fields.tick(("skill_under",), title("skill_under")))
    form.addRow(label("Credits", "heading"))
    for key in ("source", "author", "licence"):
        add(key, fields.text((key,), title(key)))
    about = fields.named(QPlainTextEdit(fields.draft.data.about), ("about",), title("about"))
    about.setTabChangesFocus(True)
    about.textChanged.connect(lambda: fields.set(("about",), about.toPlainText()))
    add("about", about)
    return [form]


_RULES_HINT = "These happen by themselves, in order. Encounters here replace the campaign’s."
_ACTIONS_HINT = "Each is a button in Play. Exploring and finding the way are there without being listed."
_TRANSPORT_HINT = (
    "A row counts for each transport with those words in its name, or for every mount, vehicle or ship."
)
_BASICS = (
    *("unit", "hex_miles", "whole_steps", "skill_dice", "skill_add", "skill_edge", "skill_under"),
    *("source", "author", "licence", "about"),
)
PAGES = (
    Page("Day and terrain", ("terrain",), _day_and_terrain),
    Page("Checks and rules", ("rules",), partial(_procedures, "rules", "Add a check or a rule", _RULES_HINT)),
    Page("Actions", ("actions",), partial(_procedures, "actions", "Add an action", _ACTIONS_HINT)),
    Page("Sheets and tracks", ("sheet", "tracks", "choices"), _party),
    Page("Values", ("values",), _values),
    Page("Weather", ("weather",), partial(_table, "weather", "Numbers for each kind of weather.")),
    Page("Transport", ("transport",), partial(_table, "transport", _TRANSPORT_HINT)),
    Page(
        "Regions",
        ("region",),
        partial(_table, "region", "Numbers for the map’s regions, which rules and actions can use."),
    ),
    Page(
        "Units and credits",
        _BASICS,
        _basics,
    ),
)


def page_for(draft: RulebookDraft, path: Path, showing: Page) -> Page:
    """The page on which a path is edited. The day is on two, of which the one `showing` is preferred."""
    day = "values", _index_of_day(draft)
    if showing is PAGES[0] and is_within(path, (*day, "rows", 0) if _has_plain_day(draft) else day):
        return showing
    return next((page for page in PAGES if path and path[0] in page.keys), showing)
