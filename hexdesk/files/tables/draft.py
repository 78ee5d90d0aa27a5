"""A table as a file gives it, and how such drafts become tables that a campaign can hold."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.model.encounters import RandomTable, Row
from hexdesk.model.terrain import BLANK, STOCK
from hexdesk.rules import notation
from hexdesk.rules.random_tables import CALL, check_tables, fitting_dice, key, misfit, unused_name

_USUAL_DICE = ("2d4", "2d6", "2d8", "2d10", "2d12", "3d6", "d66")
_FOR_ENCOUNTERS = re.compile("encounter|wander", re.IGNORECASE)


@dataclass
class Draft:
    name: str
    rows: list[Row]
    dice: str = ""
    context: str = ""  # its headings, which may say that it is for encounters
    ids: list[str] = field(default_factory=list)  # what else calls may name it by


def without_html(text: str) -> str:
    text = re.sub(r"</?(?:br|p|div|li|tr|td|h\d)\b[^<>]*>", " ", text, flags=re.IGNORECASE)
    tags = r"</?(?:a|b|i|u|s|em|strong|span|font|img|ul|ol|table|tbody|sup|sub|hr|section|code)\b[^<>]*>"
    return " ".join(html.unescape(re.sub(tags, "", text, flags=re.IGNORECASE)).split())


def finished(
    drafts: Sequence[Draft], existing: Sequence[RandomTable], warnings: list[str]
) -> list[RandomTable]:
    callable_as = {key(table.name): table.name for table in existing}
    names: list[str] = []
    taken = set(callable_as)
    for draft in drafts:
        stem = " ".join(draft.name.replace("[", "(").replace("]", ")").split()) or "Table"
        names.append(unused_name(stem, taken) if key(stem) in taken else stem)
        taken.add(key(names[-1]))
    for draft, name in reversed(list(zip(drafts, names, strict=True))):
        callable_as |= {key(alias): name for alias in (draft.name, *draft.ids)}
    tables = []
    for draft, name in zip(drafts, names, strict=True):
        rows = tuple(replace(row, text=_linked(row.text, callable_as, name, warnings)) for row in draft.rows)
        table = RandomTable(name=name, dice=_dice(draft, name, warnings), rows=rows, wandering=False)
        if len(drafts) == 1 or _FOR_ENCOUNTERS.search(f"{draft.name} {draft.context}"):
            table = _for_encounters(table)
        if problem := misfit(table):
            warnings.append(f"{name}: {problem}")
        tables.append(table)
    check_tables([*existing, *tables])
    return tables


def _linked(text: str, callable_as: dict[str, str], owner: str, warnings: list[str]) -> str:
    def link(found: re.Match[str]) -> str:
        target, _, shown = found[1].partition("|")
        for alias in (target, re.split("[#^]", target)[-1], shown):
            if key(alias) in callable_as:
                return f"[[{callable_as[key(alias)]}]]"
        if not notation.is_formula(target):
            warnings.append(f"{owner}: “{shown or target}” is no table here, so it stays as plain text.")
        return shown or target

    return CALL.sub(link, text)


def _dice(draft: Draft, name: str, warnings: list[str]) -> str:
    try:
        if draft.dice:
            notation.check_formula(draft.dice, name)
            return draft.dice
    except BadInput as error:
        warnings.append(f"{error} It is rolled with {fitting_dice(draft.rows)} instead.")
        return fitting_dice(draft.rows)
    for dice in _USUAL_DICE if min(row.low for row in draft.rows) > 1 else ():
        if not misfit(RandomTable(name=name, dice=dice, rows=tuple(draft.rows))):
            warnings.append(f"{name}: no dice are given, and its numbers look like {dice}.")
            return dice
    return fitting_dice(draft.rows)


def _for_encounters(table: RandomTable) -> RandomTable:
    """With the terrains and the time that its name speaks of."""
    words, terrains = table.name.casefold(), []
    for terrain in sorted(STOCK.values(), key=lambda terrain: -len(terrain.id)):
        named = rf"\b{terrain.id.removesuffix('s').replace('-', '[- ]')}s?\b"
        words, found = re.subn(named, "", words)
        terrains += [terrain.id] if found and terrain.id != BLANK else []
    day, night = (bool(re.search(rf"\b{time}(time)?\b", words)) for time in ("day", "night"))
    time = "any" if day == night else "day" if day else "night"
    return replace(table, wandering=True, terrains=tuple(terrains), time=time)
