"""Entries of the key that need no hex: people, factions, quests, rumours and plain notes."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.model.calendar import Day
from hexdesk.model.map_links import Place
from hexdesk.model.record import GmNotes, Name, Notes, Record, Visibility

EntryKind = Literal["person", "faction", "quest", "rumour", "note"]


class Entry(Record, frozen=True, kw_only=True):
    """A person, a faction, a quest, a rumour or a note."""

    name: Name
    kind: Annotated[EntryKind, Meta(title="Kind")] = "note"
    status: Annotated[str, Meta(title="Status")] = ""
    visibility: Visibility = "secret"
    found_by: tuple[str, ...] = ()
    notes: Notes = ""
    gm_notes: GmNotes = ""
    places: tuple[Place, ...] = ()
    deadline: Day | None = None  # a quest's last day
