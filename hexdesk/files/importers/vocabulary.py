"""The words that map makers use for places and lines."""

import re
from collections.abc import Mapping
from typing import Literal, TypeVar

from hexdesk.model.features import SITE_KINDS

T = TypeVar("T")
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*")

# Earlier kinds win: a ruined castle is a ruin.
_PLACES = {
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
assert set(_PLACES) <= set(SITE_KINDS)
_KINDS = {word: kind for kind, others in _PLACES.items() for word in (kind, *others.split())}
_RANK = {kind: rank for rank, kind in enumerate(_PLACES)}

LineKind = Literal["road", "trail", "river", "stream", "border", "other"]
_LINES: dict[LineKind, str] = {
    "other": "coast coastline shipping wall canyon cliff trade communication",
    "border": "borders boundary frontier",
    "trail": "track footpath path",
    "road": "highway street causeway lane",
    "stream": "brook creek",
    "river": "canal moat",
}
_LINE_KINDS = {word: kind for kind, others in _LINES.items() for word in (kind, *others.split())}


def words(name: str) -> list[str]:
    """Lower case, with camel case split and digits dropped."""
    return [word.lower() for word in _WORD.findall(name[:200])]


def meaning(word: str, known: Mapping[str, T]) -> T | None:
    """In the singular or the plural."""
    return known.get(word) or known.get(word.removesuffix("s"))


def meanings(name: str, known: Mapping[str, T]) -> list[T]:
    """Those of its words that have one, in order."""
    return [found for word in words(name) if (found := meaning(word, known))]


def place_kind(name: str) -> str:
    """The kind of site that a symbol's name stands for; empty if none."""
    return min(meanings(name, _KINDS), key=_RANK.__getitem__, default="")


def line_kind(name: str) -> LineKind | None:
    """The last word that tells: a "river road" is a road, and a "border river" a river."""
    found = meanings(name, _LINE_KINDS)
    travelled = [kind for kind in found if kind not in ("other", "border")]
    if "shipping" in words(name):
        return "other"
    return next(reversed(travelled or found), None)


def label_kind(text: str) -> Literal["land", "water"]:
    waters = {"sea", "ocean", "lake", "bay", "gulf", "strait", "sound", "river", "loch"}
    return "water" if waters.intersection(words(text)) else "land"
