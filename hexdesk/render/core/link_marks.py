"""What painters are told of links: the ends on one map, and nothing of where they lead."""

from functools import lru_cache
from typing import Literal, NamedTuple

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.lettering import Lettering
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.model.map import Map

OneWaySign = Literal["", "entrance", "exit"]


class LinkMark(NamedTuple):
    """One end of a link, as it is drawn."""

    at: Hex
    kind: str
    name: str = ""
    one_way: OneWaySign = ""
    badge: str = ""  # "hidden" or "secret", while no party has found it
    lettering: Lettering | None = None


def link_marks(campaign: Campaign, hex_map: Map) -> tuple[LinkMark, ...]:
    """The marks of a map's links. For the players, `campaign` must be the players' view."""
    return _intern(tuple(map(link_mark, ends_on(campaign, hex_map))))


def link_mark(end: LinkEnd) -> LinkMark:
    link = end.link
    one_way: OneWaySign = ""
    if link.one_way:
        one_way = "entrance" if end.is_start else "exit"
    badge = "" if link.found_by or link.visibility == "obvious" else link.visibility
    return LinkMark(end.at, link.kind, link.name, one_way, badge, end.lettering)


@lru_cache(maxsize=16)
def _intern(marks: tuple[LinkMark, ...]) -> tuple[LinkMark, ...]:
    """Equal marks are one object, for the caches that go by identity."""
    return marks
