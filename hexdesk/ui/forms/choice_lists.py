"""The choices for drop-downs and check boxes: from a `Literal` type, or from a field's `choices` hint."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtGui import QIcon

from hexdesk.editing.maps.arranging import possible_parents
from hexdesk.model.clocks import VISIBILITY_WORDS
from hexdesk.model.drawings import ORNAMENTS
from hexdesk.model.features import SITE_KINDS
from hexdesk.model.fields import RecordField
from hexdesk.model.map_ids import with_first_map_named
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS
from hexdesk.rules.registry import rulebook_names
from hexdesk.rules.sheets import option_names
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets.map_icons import site_icon, symbol_icon, terrain_icon

ChoiceList = Sequence[tuple[Any, str]]  # (value, what the GM reads)
_VISIBILITY_TEXTS = {
    "obvious": "Obvious: seen from afar",
    "hidden": "Hidden: found by exploring",
    "secret": "Secret: only you reveal it",
}
_MOVER_VISIBILITY_TEXTS = {
    "obvious": "Obvious: seen from afar",
    "hidden": "Hidden: seen only when met",
    "secret": "Secret: never shown to players",
}
_PIN_VISIBILITY_TEXTS = {
    "obvious": "Obvious: on their picture",
    "hidden": "Hidden: until you reveal it",
    "secret": "Secret: until you reveal it",
}


def display_name(name: str) -> str:
    """An identifier as the GM reads it: "heavy-snow" becomes "Heavy snow"."""
    return name.replace("-", " ").capitalize()


def literal_choices(names: Sequence[Any]) -> ChoiceList:
    if set(names) == set(_VISIBILITY_TEXTS):
        return list(_VISIBILITY_TEXTS.items())
    return [(name, display_name(str(name))) for name in names]


def option_choices(field: RecordField, titled: bool = False) -> ChoiceList:
    """The options of a `Literal` field. `titled` ones, such as "Pace: fast", need no label beside them."""
    choices = literal_choices(option_names(field))
    return [(name, f"{field.title}: {text.lower()}") for name, text in choices] if titled else choices


def choice_icons(source: str, session: Session) -> Callable[[Any], QIcon]:
    """A function that gives the icon for each choice in the list called `source`."""

    def icon_for(value: Any) -> QIcon:
        if source == "site kinds":
            return site_icon(value)
        if source == "symbols":
            return symbol_icon(value)
        tables = {
            "terrains": session.campaign.terrain_table,
            "stock terrains": STOCK_TERRAINS,
            "grounds": STOCK_TERRAINS,
        }
        terrain = tables.get(source, {}).get(value)
        return terrain_icon(terrain, session.assets, session.hex_map.look.style) if terrain else QIcon()

    return icon_for


def choice_list(source: str, session: Session) -> ChoiceList:
    """The list called `source` (a field's `choices` hint), for the open campaign."""
    party, hex_map = session.party, session.hex_map
    match source:
        case "site kinds":
            return [(kind, display_name(kind)) for kind in SITE_KINDS]
        case "symbols":
            return [(kind, display_name(kind)) for kind in (*ORNAMENTS, *SITE_KINDS)]
        case "region looks":
            return [("border", "A border"), ("tint", "A tint"), ("name", "Only its name")]
        case "pin visibilities":
            return list(_PIN_VISIBILITY_TEXTS.items())
        case "mover visibilities":
            return list(_MOVER_VISIBILITY_TEXTS.items())
        case "entry visibilities":
            return [("secret", "Secret: until you tell them"), ("obvious", "Obvious: every party knows")]
        case "clock visibilities":
            return [(name, words.capitalize()) for name, words in VISIBILITY_WORDS.items()]
        case "factions":
            factions = (entry.name for entry in session.campaign.entries if entry.kind == "faction")
            return [("", "No faction"), *((name, name) for name in sorted(factions, key=str.casefold))]
        case "maps" | "parent maps":
            campaign = with_first_map_named(session.campaign)
            parents = possible_parents(campaign, hex_map if source == "parent maps" else None)
            return [(None, "No other map"), *((each.id, each.display_name) for each in parents)]
        case "terrains":
            terrains = sorted(session.campaign.terrain_table.values(), key=lambda each: each.id == BLANK)
            return [(terrain.id, terrain.name or terrain.id) for terrain in terrains]
        case "grounds":
            return [(stock.id, stock.name) for stock in STOCK_TERRAINS.values()]
        case "stock terrains":
            return [(stock.id, stock.name) for stock in STOCK_TERRAINS.values() if stock.id != BLANK]
        case "rulebooks":
            return list(rulebook_names(session.campaign).items())
        case "shipped rulebooks":
            return list(rulebook_names().items())
        case "members":
            return [(member.name, member.name) for member in party.current_members] if party else []
        case "transports":
            transports = party.transports if party else ()
            return [(None, "On foot"), *((each.name, each.name) for each in transports)]
        case "sides":
            neighbours = hex_map.layout.neighbours(party.at) if party and party.at else []
            sides = [
                (at, f"The side toward {hex_map.hex_number(at)}")
                for at in neighbours
                if at in hex_map.hex_rect
            ]
            return [(None, "The centre"), *sides]
    raise KeyError(source)
