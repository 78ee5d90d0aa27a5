"""Table drafts, and the steps that turn them into random tables: names, dice, calls and terrains."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.importers.tables.usage import Clues, Setting, with_usage
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.rules.dice import notation
from hexdesk.rules.dice.random_tables import (
    CALL,
    check_tables,
    describe_mismatch,
    fitting_dice,
    name_key,
    unused_name,
)

TableRole = Literal["roll", "weight", "result", "detail", "terrain", "region", "time", "table", "ignore"]
_USUAL_DICE = ("2d4", "2d6", "2d8", "2d10", "2d12", "3d6", "d66", "1d8+1d12")
_MAX_TABLES = 1000


@dataclass
class Reading:
    """What the readers of one file share."""

    setting: Setting
    chosen_roles: Mapping[str, TableRole] = field(default_factory=dict)  # by a column's heading
    roles: dict[str, TableRole] = field(default_factory=dict)  # how each column was read
    warnings: list[str] = field(default_factory=list)


@dataclass
class TableDraft:
    """A table as a file gives it, before its name, dice and calls are checked."""

    name: str
    rows: list[TableRow]
    dice: str = ""
    clues: Clues = field(default_factory=Clues)
    ids: list[str] = field(default_factory=list)  # other names by which rows may call it
    short_name: str = ""  # its name, were it the only table under its title


def check_table_count(count: int) -> None:
    if count > _MAX_TABLES:
        raise BadInput(f"it would make more than {_MAX_TABLES:,} tables.")


def without_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return " ".join(text.split())
    text = re.sub(r"</?(?:br|p|div|li|tr|td|h\d)\b[^<>]*>", " ", text, flags=re.IGNORECASE)
    tags = r"</?(?:a|b|i|u|s|em|strong|span|font|img|ul|ol|table|tbody|sup|sub|hr|section|code)\b[^<>]*>"
    return " ".join(html.unescape(re.sub(tags, "", text, flags=re.IGNORECASE)).split())


def finish_drafts(drafts: Sequence[TableDraft], reading: Reading) -> list[RandomTable]:
    """Turns drafts into checked tables with unique names, which can be added to the campaign's."""
    check_table_count(len(drafts))
    existing, warnings = reading.setting.tables, reading.warnings
    names_by_alias = {name_key(table.name): table.name for table in existing}
    names: list[str] = []
    taken = set(names_by_alias)
    for draft in drafts:
        stem = " ".join(draft.name.replace("[", "(").replace("]", ")").split()) or "Table"
        names.append(unused_name(stem, taken) if name_key(stem) in taken else stem)
        taken.add(name_key(names[-1]))
    for draft, name in reversed(list(zip(drafts, names, strict=True))):
        names_by_alias |= {name_key(alias): name for alias in (draft.name, *draft.ids)}
    tables = []
    for draft, name in zip(drafts, names, strict=True):
        rows = tuple(
            replace(row, text=_resolve_calls(row.text, names_by_alias, name, warnings)) for row in draft.rows
        )
        table = RandomTable(name=name, dice=_choose_dice(draft, name, warnings), rows=rows, wandering=False)
        if problem := describe_mismatch(table):
            warnings.append(f"{name}: {problem}")
        tables.append(table)
    check_tables([*existing, *tables])
    return with_usage(tables, [draft.clues for draft in drafts], reading.setting, warnings)


def _resolve_calls(text: str, names_by_alias: dict[str, str], owner: str, warnings: list[str]) -> str:
    """Points each [[call]] at its table's final name. A call to no table becomes plain text."""

    def link(found: re.Match[str]) -> str:
        target, _, shown = found[1].partition("|")
        for alias in (target, re.split("[#^]", target)[-1], shown):
            if name_key(alias) in names_by_alias:
                return f"[[{names_by_alias[name_key(alias)]}]]"
        if not notation.is_formula(target):
            warnings.append(f"{owner}: “{shown or target}” is no table here, so it stays as plain text.")
        return shown or target

    return CALL.sub(link, text)


def _choose_dice(draft: TableDraft, name: str, warnings: list[str]) -> str:
    """The draft's dice if they are valid, or else dice that fit its rows."""
    try:
        if draft.dice:
            notation.check_formula(draft.dice, name)
            return draft.dice
    except BadInput as error:
        warnings.append(f"{error} It is rolled with {fitting_dice(draft.rows)} instead.")
        return fitting_dice(draft.rows)
    if min(row.low for row in draft.rows) > 1:
        for dice in _USUAL_DICE:
            if not describe_mismatch(RandomTable(name=name, dice=dice, rows=tuple(draft.rows))):
                warnings.append(f"{name}: no dice are given, and its numbers look like {dice}.")
                return dice
    return fitting_dice(draft.rows)
