"""The rows that edit what a rule or an action does."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from hexdesk.editing.rulebook_draft.draft import RulebookDraft, as_id
from hexdesk.editing.rulebook_draft.paths import Path
from hexdesk.editing.rulebook_draft.sentences import effect_kind
from hexdesk.model.rulebook_data import Effect, Term, Track
from hexdesk.model.supply_levels import SUPPLIES
from hexdesk.model.weather import WEATHERS
from hexdesk.numbers import plural_of
from hexdesk.rules.books.data.names import title_of
from hexdesk.ui.features.campaign.rulebook_editor.conditions import condition_rows, only_if_entry
from hexdesk.ui.features.campaign.rulebook_editor.fields import Fields
from hexdesk.ui.features.campaign.rulebook_editor.pickers import add_entries, offer_texts, pop_up_button
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.widgets import STRETCH, LayoutPart, column, label, row

_ONE = Term("1")
# What a list calls each kind of effect, and what a new one starts as.
_KINDS = {
    "encounter": ("An encounter", Effect(encounter=_ONE)),
    "stop": ("Stop travel, and say", Effect(stop="")),
    "note": ("Write in the journal", Effect(note="")),
    "track": ("Change a track", Effect(track="", add=_ONE)),
    "hp": ("Heal or harm", Effect(hp=Term("-1d6"))),
    "store": ("Change supplies", Effect(store="rations", add=Term("-1"))),
    "spend": ("Lose time", Effect(spend=_ONE)),
    "gain": ("Gain time", Effect(gain=_ONE)),
    "end_day": ("End the day", Effect(end_day=True)),
    "lost": ("Get lost", Effect(lost=True)),
    "found": ("Find the way", Effect(found=True)),
    "table": ("Roll on a table", Effect(table="")),
    "weather": ("Change the weather", Effect(weather="heavy-rain")),
    "reveal": ("Explore the hex", Effect(reveal=True)),
    "mark": ("Mark the hex as", Effect(mark="")),
}


def effect_rows(fields: Fields, path: Path) -> QBoxLayout:
    layout = column()
    for index in range(len(fields.draft[path])):
        at, condition = (*path, index), (*path, index, "condition")
        kind = effect_kind(fields.draft[at])
        kinds = {each: text for each, (text, _) in _KINDS.items()}
        switch = fields.switch((*at, "kind"), "Effect", kinds, kind, partial(_with_kind, fields, at))
        controls = _controls(fields, at, kind)
        menu = fields.row_menu(path, index, partial(only_if_entry, fields, condition), "effect")
        layout.addLayout(row(switch, *controls, menu))
        layout.addLayout(condition_rows(fields, condition))
        layout.addWidget(fields.problem_label(at))
    return layout


def add_effect_entries(fields: Fields, path: Path, menu: QMenu) -> None:
    def add(kind: str) -> None:
        def edit(draft: RulebookDraft) -> RulebookDraft:
            draft, effect = _new_effect(draft, kind)
            return draft.with_added(path, effect)

        fields.reshape(edit, (*path, len(fields.draft[path]), kind))

    add_entries(menu, {text: partial(add, kind) for kind, (text, _) in _KINDS.items()})


def add_effect_button(fields: Fields, path: Path, name: str) -> QWidget:
    widget = pop_up_button("Add an effect", partial(add_effect_entries, fields, path))
    return fields.named(widget, (*path, "add"), name)


def _new_effect(draft: RulebookDraft, kind: str) -> tuple[RulebookDraft, Effect]:
    """A rulebook with no track to change gets one."""
    effect = _KINDS[kind][1]
    if kind != "track":
        return draft, effect
    if not draft.data.tracks:
        draft = draft.with_added(("tracks",), Track(id="", title="Fatigue"))
    return draft, replace(effect, track=draft.data.tracks[0].id)


def _with_kind(fields: Fields, at: Path, kind: str) -> RulebookDraft:
    draft, effect = _new_effect(fields.draft, kind)
    return draft.with_value(at, replace(effect, condition=draft[at].condition))


def _controls(fields: Fields, at: Path, kind: str) -> list[LayoutPart]:
    path, data = (*at, kind), fields.draft.data
    match kind:
        case "encounter":
            return [label("how many"), fields.term(path, "Encounters")]
        case "spend" | "gain":
            return [fields.term(path, "Time"), label(plural_of(data.unit))]
        case "hp":
            return [fields.term(path, "HP"), label("HP (a minus harms)")]
        case "track":
            tracks = {track.id: title_of(track.id, track.title) for track in data.tracks}
            how = "add" if fields.draft[at].set is None else "set"
            ways = {"add": "by", "set": "to"}
            return [
                fields.drop_down(path, "Track", tracks),
                fields.switch((*at, "how"), "By or to", ways, how, partial(_with_track_way, fields, at)),
                fields.term((*at, how), "Amount"),
            ]
        case "store":
            return [
                fields.drop_down(path, "Supply", {each: display_name(each) for each in SUPPLIES}),
                label("by"),
                fields.term((*at, "add"), "Amount"),
                fields.tick((*at, "each"), "a member"),
            ]
        case "weather":
            return [
                fields.drop_down(path, "Weather", {each: display_name(each) for each in WEATHERS}),
                STRETCH,
            ]
        case "table":
            name = fields.text(path, "Table", "the name of one of the campaign’s tables")
            return [offer_texts(name, [table.name for table in fields.campaign.tables])]
        case "note" | "stop":
            return [fields.text(path, "Words", "what happens")]
        case "mark":
            mark = fields.draft[path].replace("_", " ")
            return [fields.line(path, "Mark", mark, lambda text: fields.draft.with_value(path, as_id(text)))]
    return [STRETCH]


def _with_track_way(fields: Fields, at: Path, how: str) -> RulebookDraft:
    effect = fields.draft[at]
    amount = effect.add if effect.set is None else effect.set
    return fields.draft.with_value(at, replace(effect, **{"add": None, "set": None, how: amount}))
