"""The kinds of generated adventure site, and the random notes that generated sites get."""

import random
from collections.abc import Iterator
from functools import cache

import msgspec

from hexdesk.editing.worldgen.word_lists import without_repeats, word_lists
from hexdesk.model.record import Visibility


class SiteType(msgspec.Struct, frozen=True):
    """A kind of adventure site, with the words for naming and describing one."""

    kind: str
    settings: str  # where it may stand, with commas between them
    nouns: str
    visibility: Visibility
    sights: tuple[str, ...]  # what the players may see


@cache
def site_types() -> list[SiteType]:
    return msgspec.convert(word_lists("notes")["site_types"], list[SiteType])


class NoteWriter:
    """Writes one world's notes. It uses no sentence again until it has used all of that kind."""

    def __init__(self, rng: random.Random) -> None:
        lists = word_lists("notes")
        self._lines: dict[str, Iterator[str]] = {
            name: without_repeats(lists[name], rng)
            for name in ("customs", "people", "ties", "dwellers", "aims", "lonely_aims")
        }
        self._trades = {setting: without_repeats(lines, rng) for setting, lines in lists["trades"].items()}
        self._sights = {each.kind: without_repeats(each.sights, rng) for each in site_types()}

    def settlement(self, setting: str, adventure_site: str) -> tuple[str, str]:
        """The players' notes and the GM's. The GM's link to an adventure site, if one is named."""
        hook = self._hook("people", "ties", adventure_site) if adventure_site else ""
        return f"{next(self._trades[setting])} {next(self._lines['customs'])}", hook

    def adventure(self, site_type: SiteType, settlement: str) -> tuple[str, str]:
        """The players' notes and the GM's. The GM's link to a settlement, if one is named."""
        hook = self._hook("dwellers", "aims" if settlement else "lonely_aims", settlement)
        return next(self._sights[site_type.kind]), hook

    def _hook(self, subjects: str, deeds: str, place: str) -> str:
        return f"{next(self._lines[subjects])} {next(self._lines[deeds]).format(f'[[{place}]]')}"
