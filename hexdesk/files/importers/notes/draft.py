"""What a folder of notes is read into."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.vocabulary import LineKind
from hexdesk.files.importers.notes.note import Note
from hexdesk.grid import Hex, Orientation, Shifted
from hexdesk.grid.numbering import Numbering
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map_links import MapLink
from hexdesk.model.pins import Pin

KeyRecord = Site | HexDetail | Region | Pin | MapLink | Entry
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")


@dataclass(eq=False)
class Item:
    """A record, and the note that it came from."""

    note: Note
    record: KeyRecord
    at: Hex | None = None
    map: str = ""  # the id of an exported map
    number: int | None = None  # its place among the exported records of its kind
    site: "Item | None" = None  # of a pin
    is_exported: bool = False


@dataclass
class MapPlan:
    """What the notes say of their map. A plugin states its size and shape; plain notes do not."""

    format: str = "Folder of notes"
    name: str = ""
    orientation: Orientation | None = None
    shifted: Shifted | None = None
    extent: tuple[int, int, int, int] | None = None  # left, top, columns and rows
    numbering: Numbering = "0304"
    base_terrain: str = ""
    terrains: dict[Hex, str] = field(default_factory=dict)
    lines: list[tuple[LineKind, str, list[Hex]]] = field(default_factory=list)  # kind, name and waypoints
    parts: list[str] = field(default_factory=list)


class NotesDraft(MapDraft):
    """A map's draft, with the records and pictures of a folder of notes."""

    items: list[Item]
    pictures: dict[str, Path]  # by the name that each has as an asset
    exported: Campaign | None  # the maps of a folder that Hexdesk wrote


def whole_number(value: object) -> int | None:
    return int(value) if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value.strip()) else None
