"""Turns the engine's refusal of a rulebook into the row that it is about, in the editor's words."""

import re
from typing import NamedTuple

from hexdesk.editing.rulebook_draft.draft import RulebookDraft
from hexdesk.editing.rulebook_draft.labels import ASK_LABEL, labels_of, part_title
from hexdesk.editing.rulebook_draft.paths import Path, value_at
from hexdesk.editing.rulebook_draft.references import NAME
from hexdesk.editing.rulebooks import with_rulebook
from hexdesk.errors import BadInput
from hexdesk.identity_cache import identity_cache
from hexdesk.model.campaign import Campaign
from hexdesk.model.rulebook_data import TABLES, RulebookData
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.row_checks import effect_lists, numbered
from hexdesk.wording import capitalised

_LONGEST_ABOUT = 4000
_EFFECT_FIELDS = ("do", "on_pass", "on_fail", "critical_pass", "critical_fail")
# The engine speaks of the file's keys, which the editor does not show.
_REWORDED = {
    r"“” is not one number.*|“\w+” is empty|“(not )?\.*” needs a number.*|“” is not .*": (
        "something here is still to be filled in"
    ),
    r"is not a name that this rulebook has|is not one number, one name or dice such as 2d6\+1": (
        "is neither a number nor in the list"
    ),
    r"a range such as 1\.\.3 or 15\.\.": "a range such as 1 to 3",
    r"passing and failing need.*": "a pass or a failure needs a target. Give the roll one, or remove them",
    r"criticals need.*": "criticals need a roll with a target, and a number under “Critical by”",
    r"it needs a moment to fire at": "tick when it happens",
    r"Hexdesk has its own use for the name “explore”.*": "exploring is ordered leg by leg, so this must be 0",
    r"“\w+” is already the id.*": "this clashes with a built-in rule. Make a copy, and remove this one",
    r"rows need.*": "results by total need a roll with no target. Change the roll, or remove them",
    r"Use least\..*?sum\.\w+": "Use the party’s lowest, highest or total",
    r"Use share\.(\w+)": r"Use the share of its \1 that the party has",
    r"“ask”": f"“{ASK_LABEL}”",
    r"with rows, “on_paper” is a total": "the itinerary supposes a total, such as 3",
    r"an id cannot be empty": "each row needs a name",
    r"no row gives (“.*?”) for .*, and it has no default": r"a number is needed under \1",
}


class Problem(NamedTuple):
    """A mistake, and the part of the rulebook that it is in."""

    path: Path
    text: str

    def with_place(self, data: RulebookData) -> str:
        """The text after the title of its rule or the like, for showing away from its row."""
        title = part_title(data, self.path)
        return f"{title}: {self.text}" if title else self.text


@identity_cache(2)
def campaign_under(campaign: Campaign, draft: RulebookDraft) -> Campaign:
    """The campaign with the draft as its rulebook. Raises BadInput, in the engine's words."""
    return with_rulebook(campaign, draft.finished(campaign), draft.copy_of, draft.renamed)


@identity_cache(2)
def problem_in(campaign: Campaign, draft: RulebookDraft) -> Problem | None:
    """The first mistake in a draft, if it has one."""
    for path, mistyped in draft.mistyped.items():
        return Problem(path, mistyped.problem)
    if len(draft.data.about) > _LONGEST_ABOUT:
        return Problem(("about",), f"It can have {_LONGEST_ABOUT:,} letters at most.")
    try:
        campaign_under(campaign, draft)
    except BadInput as error:
        return _problem_from(draft, draft.finished(campaign), str(error))
    return None


def _problem_from(draft: RulebookDraft, data: RulebookData, message: str) -> Problem:
    where, _, cause = message.partition(": ")
    path = _places(data).get(where)
    if path is None:
        return Problem((), message)
    cause = cause.removesuffix(".")
    if path[0] in TABLES:
        path = _grid_row(draft, path, cause)
    elif path[0] in ("rules", "actions") and len(path) == 2:
        path = _part_of_procedure(data, path, cause)
    for pattern, plain in _REWORDED.items():
        cause = re.sub(pattern, plain, cause)
    labels = labels_of(data)
    titles = {name: label.text for name, label in labels.items()}
    if path[0] in TABLES:
        titles = {each.id: title_of(each.id, each.title) for each in getattr(data, str(path[0])).columns}
    cause = re.sub(r"(?<=“)[\w.]+(?=”)|\w+(?= →)|(?<=→ )\w+", lambda id: titles.get(id[0], id[0]), cause)
    return Problem(path, f"{capitalised(cause)}.")


def _grid_row(draft: RulebookDraft, table: Path, cause: str) -> Path:
    """The row that lacks a name or a number. The engine's numbers are for the rows once they are joined."""
    for index, row in enumerate(draft[table].rows):
        if not row.ids[0] or f" for {row.ids[0]}," in cause:
            return *table, "rows", index
    return table


def _part_of_procedure(data: RulebookData, path: Path, cause: str) -> Path:
    """The engine names only the rule, for a mistake in its condition, its timing or a result's totals."""
    quoted, procedure = re.match(r"“(.*?)”", cause), value_at(data, path)
    texts: dict[Path, list[str | None]] = {
        ("condition",): [*procedure.condition, *procedure.condition.values()],
        **{(key,): [getattr(procedure, key, None)] for key in ("every", "cost")},
        **{("rows", index, "on"): [row.on] for index, row in enumerate(procedure.rows)},
    }
    for inner, written in texts.items():
        if quoted and any(quoted[1] in (text, *NAME.findall(text)) for text in written if text is not None):
            return *path, *inner
    return path


def _places(data: RulebookData) -> dict[str, Path]:
    """The path for each place that a refusal can start with."""
    places: dict[str, Path] = {key: (key,) for key in data.__struct_fields__}
    for table in TABLES:
        places |= {where: (table,) for where, _ in numbered(table, getattr(data, table).rows)}
    for name in ("sheet", "tracks", "choices", "values", "rules", "actions"):
        for index, part in enumerate(getattr(data, name)):
            start = f"{name}.{part.id}"
            places[start] = name, index
            if name == "values":
                places |= _numbered(start, (name, index, "rows"), len(part.rows))
            elif name in ("rules", "actions"):
                places[f"{start}.roll"] = name, index, "roll"
                lists: list[Path] = [(field,) for field in _EFFECT_FIELDS]
                lists += [("rows", row, "do") for row in range(len(part.rows))]
                for inner, (where, effects) in zip(lists, effect_lists(start, part), strict=True):
                    places |= _numbered(where, (name, index, *inner), len(effects))
    return places


def _numbered(where: str, path: Path, count: int) -> dict[str, Path]:
    return {text: (*path, index) for text, index in numbered(where, range(count))}
