"""The links in notes: `[[0304]]`, `[[deep/0304]]`, `[[Oakhollow]]` or `[[Oakhollow|the village]]`."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache

from hexdesk.grid.numbering import parse_hex_number

LinkRewrite = Callable[[str, str], tuple[str, str]]  # of a link's target and its shown words, "" for none

ANY_HEX = "[hex]"  # which no name can be
LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def split_hex_address(target: str) -> tuple[str, str] | None:
    """The map and the hex number of a target such as "deep/0304". The map is "" for a bare number."""
    map_name, _, number = target.rpartition("/")
    return None if parse_hex_number(number) is None else (map_name.strip(), number.strip())


def link_words(target: str, shown: str | None) -> str:
    """What the reader sees of a link. That leaves out the map before a hex number, as it may be secret."""
    if shown:
        return shown.strip()
    address = split_hex_address(target)
    return address[1] if address else target.strip()


@lru_cache(2**15)
def link_names(text: str) -> Mapping[str, list[str]]:
    """The targets of a note's links, by folded name. Hex numbers are all under `ANY_HEX`."""
    targets: dict[str, list[str]] = {}
    for target, _ in LINK.findall(text):
        targets.setdefault(ANY_HEX if split_hex_address(target) else folded_name(target), []).append(target)
    return targets


def can_be_linked(name: str) -> bool:
    return bool(name.strip()) and not set(name) & set("[]|\n")


def without_links(text: str) -> str:
    """Each link as just the words that the reader sees."""
    return LINK.sub(lambda match: link_words(match[1], match[2]), text)


def rewrite_links(text: str, rewrite: LinkRewrite) -> str:
    """Passes each link's target and shown words ("" for none) through `rewrite`."""

    def new_link(match: re.Match[str]) -> str:
        target, shown = rewrite(match[1], match[2] or "")
        return f"[[{target}|{shown}]]" if shown else f"[[{target}]]"

    return LINK.sub(new_link, text)


def fold_for_search(text: str) -> str:
    """The text without case, accents or curly apostrophes, which nobody types when looking for a name."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().replace("’", "'")


def folded_name(name: str) -> str:
    """A name as links compare it: folded, and without spaces round it."""
    return fold_for_search(name).strip()
