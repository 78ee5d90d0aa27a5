"""The form of a rule or an action."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFormLayout, QMenu

from hexdesk.editing.rulebook_draft.draft import RulebookDraft, as_id
from hexdesk.editing.rulebook_draft.labels import ASK_LABEL
from hexdesk.editing.rulebook_draft.paths import Path
from hexdesk.editing.rulebook_draft.sentences import MOMENT_WORDS
from hexdesk.model.rulebook_data import Effect, ResultRow, Rule, RuleMoment, RuleRoll, Term
from hexdesk.numbers import plural_of
from hexdesk.ui.features.campaign.rulebook_editor.conditions import add_condition_names, condition_rows
from hexdesk.ui.features.campaign.rulebook_editor.effects import (
    add_effect_button,
    add_effect_entries,
    effect_rows,
)
from hexdesk.ui.features.campaign.rulebook_editor.fields import NUMBER_WIDTH, Fields
from hexdesk.ui.features.campaign.rulebook_editor.pickers import WordsButton, pop_up_button
from hexdesk.ui.widgets import STRETCH, LayoutPart, button, column, label, row

_ROLLERS = {None: "No roll", "gm": "Plain dice", "best": "The best member", "each": "Each member"}
_TARGETS = {"": "the total picks a result", "over": "passes on at least", "under": "passes on at most"}
_OUTCOMES = {
    "on_pass": "On a pass",
    "on_fail": "On a failure",
    "critical_pass": "Critical pass",
    "critical_fail": "Critical failure",
}


def procedure_form(fields: Fields, at: Path) -> QFormLayout:
    procedure, form = fields.draft[at], QFormLayout()
    form.setVerticalSpacing(8)
    form.addRow("Title", fields.text((*at, "title"), "Title"))
    if isinstance(procedure, Rule):
        form.addRow("When", column(_when(fields, at), fields.problem_label((*at, "every"))))
    else:
        form.addRow("Takes", column(_cost(fields, at), fields.problem_label((*at, "cost"))))
        standing = fields.number((*at, "standing"), "Standing order")
        order = row(label("a leg may order it"), standing, label("times a day"), STRETCH)
        form.addRow("In Plan", column(order, fields.problem_label((*at, "standing"))))
    condition = *at, "condition"
    add_condition = pop_up_button("Add a condition", partial(add_condition_names, fields, condition))
    each = fields.tick((*at, "each"), "Member by member", "It applies to each member for whom it holds.")
    clauses = condition_rows(fields, condition, 0), fields.problem_label(condition)
    form.addRow("Condition", column(*clauses, row(add_condition, each, STRETCH)))
    form.addRow("Always", _effects(fields, (*at, "do"), "Always"))
    form.addRow("Roll", _roll(fields, at))
    roll = procedure.roll
    has_target = bool(roll and _target_of(roll))
    # Effects that the roll can no longer lead to stay in sight, until the GM removes them.
    for name, title in _OUTCOMES.items():
        if getattr(procedure, name) or has_target:
            form.addRow(title, effects := _effects(fields, (*at, name), title))
            if name.startswith("critical") and not getattr(procedure, name):
                fields.follow(partial(_show_if_critical, fields, at, form, effects))
    if procedure.rows or (roll and not has_target):
        form.addRow("Results", _results(fields, (*at, "rows")))
    if roll:
        form.addRow("Finer points", _finer_points(fields, at))
    return form


def _show_if_critical(fields: Fields, at: Path, form: QFormLayout, effects: QBoxLayout) -> None:
    form.setRowVisible(effects, bool(fields.draft[at].roll.degrees))


def _effects(fields: Fields, path: Path, title: str) -> QBoxLayout:
    add = add_effect_button(fields, path, f"{title}: add an effect")
    return column(effect_rows(fields, path), row(add, STRETCH))


def _when(fields: Fields, at: Path) -> QBoxLayout:
    def change(moments: tuple[RuleMoment, ...]) -> None:
        rule = fields.draft[at]
        every = (rule.every or Term("1")) if "every" in moments else None
        changed = replace(rule, when=moments, every=every)
        fields.reshape(lambda draft: draft.with_value(at, changed), (*at, "when"))

    rule = fields.draft[at]
    moments = fields.named(WordsButton(MOMENT_WORDS, rule.when, change, "and"), (*at, "when"), "When")
    parts: list[LayoutPart] = [moments]
    if "every" in rule.when:
        unit = label(plural_of(fields.draft.data.unit))
        parts += [label("every"), fields.term((*at, "every"), "Every"), unit]
    layout = row(*parts, fields.tick((*at, "once"), "Once a day at most"))
    layout.setStretch(0, 1)
    return layout


def _cost(fields: Fields, at: Path) -> QBoxLayout:
    return row(
        fields.term((*at, "cost"), "Takes", "no time"),
        label(plural_of(fields.draft.data.unit)),
        fields.tick((*at, "per_hex"), "More in a larger hex"),
    )


def _target_of(roll: RuleRoll) -> str:
    return next((name for name in ("over", "under") if getattr(roll, name) is not None), "")


def _roll(fields: Fields, at: Path) -> QBoxLayout:
    path = *at, "roll"

    def with_roller(who: str | None) -> RulebookDraft:
        usual = RuleRoll(secret=True) if who == "gm" else RuleRoll(dice="1d20", over=Term("10"))
        draft = fields.draft.with_mistyped((*path, "degrees"), None)
        return draft.with_value(path, who and replace(draft[path] or usual, who=who))

    def with_target(name: str) -> RulebookDraft:
        roll = fields.draft[path]
        changes = {"over": None, "under": None} | (
            {name: roll.over or roll.under or Term("")} if name else {}
        )
        keeps_paper = bool(name and _target_of(roll))
        return fields.draft.with_value(
            path, replace(roll, **changes, on_paper=roll.on_paper if keeps_paper else None)
        )

    roll = fields.draft[path]
    who = fields.switch((*path, "who"), "Rolled by", _ROLLERS, roll and roll.who, with_roller)
    if roll is None:
        return row(who, STRETCH)
    target = _target_of(roll)
    first = row(
        who,
        fields.text((*path, "dice"), "Dice", "1d6", NUMBER_WIDTH),
        fields.switch((*path, "target"), "What the roll decides", _TARGETS, target, with_target),
        fields.term((*path, target), "Target") if target else STRETCH,
    )
    secret = fields.tick((*path, "secret"), "Secret", "The roll and what follows are in your journal only.")
    added = modifier_rows(fields, (*path, "add"), "Add a skill or a modifier", [ASK_LABEL], secret)
    return column(first, added, fields.problem_label(path))


def modifier_rows(
    fields: Fields, path: Path, adding: str, extras: Collection[str] = (), *beside: LayoutPart
) -> QBoxLayout:
    """The terms that are added to a roll, and a button that adds another."""
    rows = fields.rows(path, lambda at: [label("plus"), fields.term(at, "Plus", extras=extras)])
    return column(*rows, row(fields.add_button(adding, path, Term("")), *beside, STRETCH))


def _results(fields: Fields, path: Path) -> QBoxLayout:
    def add_effect_submenu(effects: Path, menu: QMenu) -> None:
        submenu = QMenu("Add an effect", menu)
        menu.addMenu(submenu)
        add_effect_entries(fields, effects, submenu)

    def with_totals(on: Path, text: str) -> RulebookDraft:
        return fields.draft.with_value(on, fields.labels.read(text))

    layout, results = column(), fields.draft[path]
    for index, result in enumerate(results):
        on, effects = (*path, index, "on"), (*path, index, "do")
        totals = fields.line(
            on, "On a total of", fields.labels.shown(result.on), partial(with_totals, on), 56
        )
        totals.setToolTip("Such as 1, or 2 to 5.")
        menu = fields.row_menu(path, index, partial(add_effect_submenu, effects), "result")
        start = row(totals, menu)
        line = row(start, effect_rows(fields, effects) if result.do else label("nothing happens", "quiet"))
        line.setAlignment(start, Qt.AlignmentFlag.AlignTop)
        line.setStretch(1, 1)
        layout.addLayout(column(line, fields.problem_label(on)))
    last_total = results[-1].on.rpartition("..")[2] if results else "0"
    following = str(int(last_total) + 1) if last_total.isdecimal() and len(last_total) < 4 else ""
    new = ResultRow(on=Term(following), do=(Effect(stop=""),))
    layout.addLayout(row(fields.add_button("Add a result", path, new), STRETCH))
    return layout


def _finer_points(fields: Fields, at: Path) -> QBoxLayout:
    """They are folded away until one is in use, or the GM asks for them."""
    path = *at, "roll"
    roll, edge = fields.draft[path], (*path, "edge")
    is_asked_for = fields.opened == edge
    if not (is_asked_for or roll.edge or roll.degrees or roll.role or roll.on_paper):
        return row(
            button("Advantage, criticals and more…", partial(fields.history.reshaped.emit, edge)), STRETCH
        )
    lines = [row(label("Advantage above 0, disadvantage below"), fields.term(edge, "Advantage", "neither"))]
    on_paper = *path, "on_paper"
    if _target_of(roll):
        degrees = fields.number((*path, "degrees"), "Critical by")
        lines.append(row(label("Critical by"), degrees, label("or more (0 for no criticals)"), STRETCH))
        options = {None: "as usual", Term("pass"): "a pass", Term("fail"): "a failure"}
        supposed: LayoutPart = fields.drop_down(on_paper, "The itinerary supposes", options)
    else:
        supposed = fields.term(on_paper, "The itinerary supposes", "that nothing happens")
    lines.append(row(label("The itinerary supposes"), supposed, STRETCH))
    if roll.who == "best":
        role = *path, "role"
        name = fields.line(
            role, "Role", roll.role.replace("_", " "), lambda text: fields.draft.with_value(role, as_id(text))
        )
        name.setPlaceholderText("such as navigator, which you can then give to another member")
        lines.append(row(label("Role"), name))
    return column(*lines, fields.problem_label((*path, "degrees")))
