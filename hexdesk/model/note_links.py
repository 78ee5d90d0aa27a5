"""The links in notes: `[[0304]]`, `[[Oakhollow]]` or `[[Oakhollow|the village]]`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from hexdesk.model.map import Map

LinkTarget = Site | Region | Hex

_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")
_ACCENTS = re.compile("[\u0300-\u036f]")


class NoteLink(NamedTuple):
    """A link in a note: where it is in the text, and what it leads to."""

    start: int
    end: int
    text: str  # what the reader sees
    target: LinkTarget | None  # None if the link is broken


def find_links(text: str, hex_map: Map) -> Iterator[NoteLink]:
    """A note's links. Given the players' view of a map, a link to what they do not know is broken."""
    for match in _LINK.finditer(text):
        yield NoteLink(*match.span(), (match[2] or match[1]).strip(), resolve_link(match[1], hex_map))


def without_links(text: str) -> str:
    """Each link as just the words that the reader sees."""
    return _LINK.sub(lambda match: (match[2] or match[1]).strip(), text)


def rewrite_links(text: str, rewrite: Callable[[str, str], tuple[str, str]]) -> str:
    """Passes each link's target and shown words ("" for none) through `rewrite`."""

    def new_link(match: re.Match[str]) -> str:
        target, shown = rewrite(match[1], match[2] or "")
        return f"[[{target}|{shown}]]" if shown else f"[[{target}]]"

    return _LINK.sub(new_link, text)


def resolve_link(name: str, hex_map: Map) -> LinkTarget | None:
    """A hex by its number, or else the first site or region of that name."""
    at = parse_hex_number(name)
    if at is not None and at in hex_map.hex_rect:
        return at
    return _by_folded_name(hex_map.sites, hex_map.regions).get(fold_for_search(name).strip())


def hex_of_target(target: LinkTarget) -> Hex | None:
    """The hex to show for a link. None for a region that has no hexes yet."""
    if isinstance(target, Region):
        return target.hexes[len(target.hexes) // 2] if target.hexes else None
    return target.at if isinstance(target, Site) else target


def fold_for_search(text: str) -> str:
    """The text without case, accents or curly apostrophes, which nobody types when looking for a name."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().replace("’", "'")


@identity_cache(4)
def _by_folded_name(sites: tuple[Site, ...], regions: tuple[Region, ...]) -> dict[str, Site | Region]:
    things: list[Site | Region] = [*sites, *regions]
    return {fold_for_search(thing.name).strip(): thing for thing in reversed(things) if thing.name.strip()}
