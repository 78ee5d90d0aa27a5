"""The lists that a field's `choices` hint names."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexdesk.model.features import SITE_KINDS
from hexdesk.model.terrain import BLANK, STOCK
from hexdesk.rules.registry import RULEBOOKS
from hexdesk.ui.session import Session

Options = Sequence[tuple[Any, str]]  # (value, what the GM reads)
Sources = Mapping[str, Options]


def worded(name: str) -> str:
    return name.replace("-", " ").capitalize()


def options(source: str, session: Session) -> Options:
    party, world = session.party, session.world
    match source:
        case "site kinds":
            return [(kind, worded(kind)) for kind in SITE_KINDS]
        case "stock terrains":
            return [(stock.id, stock.name) for stock in STOCK.values() if stock.id != BLANK]
        case "rulebooks":
            return [(book.id, book.name) for book in RULEBOOKS.values()]
        case "members":
            return [(member.name, member.name) for member in party.members] if party else []
        case "transports":
            return [
                (None, "On foot"),
                *((each.name, each.name) for each in (party.transports if party else ())),
            ]
        case "sides":
            around = world.layout.neighbours(party.at) if party and party.at else []
            sides = [(at, f"The side toward {world.number(at)}") for at in around if at in world.frame]
            return [(None, "The centre"), *sides]
    raise KeyError(source)
