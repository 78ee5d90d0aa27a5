"""The links in notes: `[[0304]]`, `[[Oakhollow]]` or `[[Oakhollow|the village]]`."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from hexdesk.grid import Hex
from hexdesk.grid.numbering import read_number
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from hexdesk.model.map import Map

Target = Site | Region | Hex

_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]+))?\]\]")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Link(NamedTuple):
    """A link in a note, and where it is in the text."""

    start: int
    end: int
    text: str  # what the reader sees
    target: Target | None  # None if the link is broken


def links(text: str, world: Map) -> Iterator[Link]:
    """The links in a text. Given the players' view of a map, a link to what they do not know is broken."""
    for match in _LINK.finditer(text):
        yield Link(*match.span(), (match[2] or match[1]).strip(), resolve(match[1], world))


def without_links(text: str) -> str:
    """Each link as just the words that the reader sees."""
    return _LINK.sub(lambda match: (match[2] or match[1]).strip(), text)


def resolve(name: str, world: Map) -> Target | None:
    """A hex by its number, or else the first site or region of that name."""
    at = read_number(name)
    if at is not None and at in world.frame:
        return at
    return _by_folded_name(world.sites, world.regions).get(folded(name).strip())


def place_of(target: Target) -> Hex | None:
    """The hex to show for a link's target; None for a region that has no hexes yet."""
    if isinstance(target, Region):
        return target.hexes[len(target.hexes) // 2] if target.hexes else None
    return target.at if isinstance(target, Site) else target


def folded(text: str) -> str:
    """The text without case, accents or curly apostrophes, which nobody types when looking for a name."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().replace("’", "'")


@by_identity(4)
def _by_folded_name(sites: tuple[Site, ...], regions: tuple[Region, ...]) -> dict[str, Site | Region]:
    things: list[Site | Region] = [*sites, *regions]
    return {folded(thing.name).strip(): thing for thing in reversed(things) if thing.name.strip()}
