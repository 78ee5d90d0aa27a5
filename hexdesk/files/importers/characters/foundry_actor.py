"""The parts of a Foundry VTT actor that every game system shares."""

from typing import Any

from msgspec import Struct, field

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.json_records import to_record


class Change(Struct):
    """What an active effect does to one number."""

    key: str = ""
    mode: int = 2  # it adds
    value: Any = ""


class Effect(Struct):
    name: str = ""
    changes: list[Change] = []
    disabled: bool | None = False
    transfer: bool | None = False


class Item(Struct):
    """A class, a feat, a piece of gear or the like."""

    name: str = ""
    type: str = ""
    system: dict[str, Any] = {}
    effects: list[Effect] = []


class Actor(Struct):
    name: str = ""
    type: str = ""
    system: dict[str, Any] = {}
    items: list[Item] = []
    effects: list[Effect] = []
    stats: dict[str, Any] = field(default_factory=dict, name="_stats")

    def items_of(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.type == kind]


def is_actor(raw: dict[str, Any]) -> bool:
    return "actor" in raw or ("items" in raw and "type" in raw)


def read_actor(raw: dict[str, Any]) -> tuple[str, Actor]:
    """The id of its game system, and the actor. Raises BadInput unless it is a player's character."""
    actor: Actor = to_record(raw.get("actor", raw), Actor, "the file")
    if actor.type == "familiar":
        raise BadInput("it is a familiar, whose numbers come from its master. Import the master.")
    if actor.type != "character":
        raise BadInput(f"this Foundry actor is of the type “{actor.type}”, not a player’s character.")
    if not actor.system:
        raise BadInput("it has no sheet that Hexdesk can read. Export it from Foundry 10 or later.")
    by_its_items = "pf2e" if actor.items_of("ancestry") else "dnd5e"
    return str(raw.get("systemId") or actor.stats.get("systemId") or by_its_items), actor


def find(value: Any, path: str) -> Any:
    """What lies at a dotted path, or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
