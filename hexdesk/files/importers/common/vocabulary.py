"""Recognises kinds of site, line and label from the words that map makers use for them."""

import re
from collections.abc import Mapping
from typing import Literal, TypeVar

from hexdesk.model.features import SITE_KINDS
from hexdesk.model.record import Visibility

T = TypeVar("T")
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*")

# Earlier kinds win: a ruined castle is a ruin.
_SITE_SYNONYMS = {
    "ruin": "ruined",
    "capital": "capitol",
    "city": "metropolis",
    "village": "",
    "hamlet": "thorp thorpe",
    "castle": "keep citadel palace stronghold",
    "fort": "fortress outpost stockade garrison",
    "tower": "watchtower",
    "temple": "cathedral church",
    "shrine": "chapel altar law chaos",
    "monastery": "abbey priory",
    "inn": "tavern",
    "farm": "cottage house homestead hut manor",
    "mill": "windmill",
    "port": "anchor harbor harbour dock",
    "mine": "quarry",
    "cave": "cavern",
    "tomb": "pyramid barrow crypt graveyard cemetery",
    "stones": "stone needle monolith obelisk henge",
    "camp": "clanmoot tent",
    "battlefield": "battle",
    "wreck": "shipwreck",
    "portal": "gate",
    "town": "settlement",
} | dict.fromkeys(("lighthouse", "dungeon", "lair", "oasis", "tree", "landmark"), "")
assert set(_SITE_SYNONYMS) <= set(SITE_KINDS)
_SITE_WORDS = {word: kind for kind, others in _SITE_SYNONYMS.items() for word in (kind, *others.split())}
_RANK = {kind: rank for rank, kind in enumerate(_SITE_SYNONYMS)}

LineKind = Literal["road", "trail", "river", "stream", "border", "other"]
_LINE_SYNONYMS: dict[LineKind, str] = {
    "other": "coast coastline shipping wall canyon cliff trade communication fence hedge contour arrow grid",
    "border": "borders boundary frontier",
    "trail": "track footpath path",
    "road": "highway street causeway lane",
    "stream": "brook creek",
    "river": "canal moat",
}
_LINE_WORDS = {word: kind for kind, others in _LINE_SYNONYMS.items() for word in (kind, *others.split())}
# Drawn as lines on or beside water, but neither a river nor a road: "Stone Bridge", "River dam".
_STRUCTURES = dict.fromkeys(
    ("bridge", "footbridge", "ford", "ferry", "dam", "weir", "pier", "jetty", "quay"), True
)
DITTO_MARKS = ('"', "〃", "''", "”", "ditto", "same", "as above")
VISIBILITY_WORDS: dict[str, Visibility] = {
    **dict.fromkeys(("obvious", "visible", "public", "players", "known"), "obvious"),
    "hidden": "hidden",
    **dict.fromkeys(("secret", "gm", "dm", "gm only", "dm only", "private"), "secret"),
}


def words(name: str) -> list[str]:
    """The words of a name in lower case, with camel case split and digits dropped."""
    return [word.lower() for word in _WORD.findall(name[:200])]


def look_up(word: str, known: Mapping[str, T]) -> T | None:
    """Looks a word up as it is, and then without a plural s."""
    return known.get(word) or known.get(word.removesuffix("s"))


def look_up_words(name: str, known: Mapping[str, T]) -> list[T]:
    """The values in `known` for the words of a name, in order."""
    return [found for word in words(name) if (found := look_up(word, known))]


def site_kind(name: str) -> str:
    """The kind of site that a symbol's name stands for; empty if none."""
    return min(look_up_words(name, _SITE_WORDS), key=_RANK.__getitem__, default="")


def line_kind(name: str) -> LineKind | None:
    """The kind of line, by the last word that names one: "river road" is a road, "border river" a river."""
    subject = re.split(r"\b(?:over|across|on|at|by|to)\b", name[:200], flags=re.IGNORECASE)[0]
    if any(look_up(word, _STRUCTURES) for word in words(subject)[-1:]):
        return "other"
    found = look_up_words(subject, _LINE_WORDS) or look_up_words(name, _LINE_WORDS)
    travelled = [kind for kind in found if kind not in ("other", "border")]
    if "shipping" in words(name):
        return "other"
    return next(reversed(travelled or found), None)


def yes_or_no(text: str) -> bool | None:
    """What a tick box or a word such as "yes" says; None for any other text."""
    word = text.strip().casefold()
    if word in ("yes", "y", "true", "x", "1", "✓", "✔", "☑", "ja", "oui"):
        return True
    return False if word in ("no", "n", "false", "0", "☐", "nein", "non") else None


def label_kind(text: str) -> Literal["land", "water"]:
    waters = {"sea", "ocean", "lake", "bay", "gulf", "strait", "sound", "river", "loch"}
    return "water" if waters.intersection(words(text)) else "land"
