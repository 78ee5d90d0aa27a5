"""Reads the dice and the name in a random table's title and headings, and puts a row's text together."""

import re
from collections.abc import Sequence

from hexdesk.files.importers.common.headings import meaning_of
from hexdesk.rules.dice import notation

# Other languages' letters for a die: W in German, T in Swedish, K in Polish and Czech, Д and К in Russian.
_FOREIGN_DICE = re.compile(r"(?<![\w.])(\d{0,2})([wtkдк])(100|66|20|12|10|[23468]|%)(?![\w%])", re.IGNORECASE)
_DICE_ROLLER_LINK = re.compile(r"\[[^\[\]]*\]\(([^()]+)\)")
ENCOUNTER_WORDS = re.compile(
    r"encounter|wander|begegnung|rencontre|encuentro|encontro|incontr", re.IGNORECASE
)


def dice_in(text: str) -> str:
    """The first dice formula in a title or a heading; empty if none."""
    found = notation.QUANTITY.search(_with_plain_dice(text))
    return found[0].lower() if found and notation.is_formula(found[0]) else ""


def is_roll(cell: str) -> bool:
    """Whether a heading is that of a column of rolls: "Roll", "2d6", "d20 result"."""
    if meaning_of(cell) == "roll":
        return True
    rest = without_dice(cell)
    return bool(dice_in(cell)) and (not rest or meaning_of(rest) in ("roll", "result", "index"))


def without_dice(text: str) -> str:
    text = re.sub(
        rf"[(\[]?(?:dice: *|[Rr]oll )?{notation.QUANTITY.pattern}[)\]]?", "", _with_plain_dice(text)
    )
    return " ".join(text.split()).strip(" :-–,")


def is_generic(heading: str) -> bool:
    """Whether a heading could stand over any table's column, and so cannot name one."""
    return meaning_of(heading) in ("encounter", "result", "name", "description", "roll", "weight", "index")


def split_line(line: str) -> list[str]:
    """Splits a header such as "2d6 Encounter" into two cells. Any other line is a title, in one."""
    found = re.fullmatch(r"([^\s,;|]+)[\s,;|]+(.+)", line)
    return [found[1], found[2]] if found and is_roll(found[1]) else [line, ""]


def table_name(title: str, column: str, several: bool = False) -> str:
    """A table's name, from its title and its column's heading. `several` is for one of a group."""
    title, column = without_dice(title), without_dice(column)
    if several and title and column and title != column:
        return f"{title}: {column}"
    return column if not title or (" " in column and not is_generic(column)) else title


def row_text(result: str, details: Sequence[tuple[str, str]], dice_heading: str = "") -> str:
    """One row's text, from its result and each of its details with the heading above it."""
    amounts, plain, labelled = [], [], []
    for heading, text in details:
        meaning = meaning_of(heading)
        if meaning in ("amount", "index") or (not meaning and notation.is_formula(_with_plain_dice(text))):
            amounts.append(text)
        elif not heading or meaning in ("description", "result", "encounter", "name"):
            plain.append(text)
        else:
            labelled.append(f"{heading.rstrip(':')}: {text}")
    text = " ".join([*amounts, ": ".join(filter(None, (result, "; ".join(plain))))]).strip()
    text = f"{text} ({'; '.join(labelled)})" if labelled else text
    # "W6" alone might be a room, unless the table is rolled with such dice.
    letters = {found[2].lower() for found in _FOREIGN_DICE.finditer(dice_heading)}
    text = _FOREIGN_DICE.sub(lambda d: f"{d[1]}d{d[3]}" if d[1] or d[2].lower() in letters else d[0], text)
    return _without_dice_roller(text)


def _with_plain_dice(text: str) -> str:
    return _FOREIGN_DICE.sub(r"\1d\3", text)


def _without_dice_roller(text: str) -> str:
    """Rewrites the markup of Obsidian's Dice Roller, whose links to tables have two forms."""
    if "dice" not in text:
        return text
    text = re.sub(r"(?<=dice:) *" + _DICE_ROLLER_LINK.pattern, r" [[\1]]", text)
    text = re.sub(r"\|(?:nodice|noform|form|avg|none|render|norender)\b", "", text)
    return re.sub(r"`?\bdice(?:-mod)?: *(?=[\d\[]|d\d)([^`]*)`?", r"\1", text)
