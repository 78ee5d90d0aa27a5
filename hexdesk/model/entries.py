"""Entries of the key that need no hex: people, factions, quests, rumours and plain notes."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from hexdesk.model.calendar import Day
from hexdesk.model.map_links import Place
from hexdesk.model.record import GmNotes, Name, Notes, Record, Visibility

EntryKind = Literal["person", "faction", "quest", "rumour", "note"]
ENTRY_KINDS: tuple[EntryKind, ...] = get_args(EntryKind)

_ENDED = ("done", "failed", "abandoned")
_SETTLED = ("confirmed", "disproved")
_ALSO_ENDED = ("complete", "completed", "finished", "closed", "solved", "won", "lost", "cancelled")
STATUS_SUGGESTIONS: dict[EntryKind, tuple[str, ...]] = {
    "person": ("friendly", "neutral", "hostile", "missing", "dead"),
    "faction": ("allied", "friendly", "neutral", "hostile", "destroyed"),
    "quest": ("open", "under way", *_ENDED),
    "rumour": ("followed up", *_SETTLED),
    "note": ("idea", "ready", "used"),
}


class Entry(Record, frozen=True, kw_only=True):
    """A person, a faction, a quest, a rumour or a note. A rumour's own words are its `notes`."""

    name: Name
    kind: Annotated[EntryKind, Meta(title="Kind")] = "note"
    status: Annotated[str, Meta(title="Status")] = ""
    visibility: Annotated[
        Visibility,
        Meta(
            description="Obvious: every party knows of it. Otherwise only those that you tell.",
            extra={"choices": "entry visibilities"},
        ),
    ] = "secret"
    found_by: tuple[str, ...] = ()
    notes: Notes = ""
    gm_notes: GmNotes = ""
    places: tuple[Place, ...] = ()  # for a rumour, where it is said to be
    faction: str = ""  # the name of a person's
    deadline: Day | None = None  # a quest's last day
    truth: Literal["true", "false", "misplaced"] = "true"  # of a rumour
    true_place: Place | None = None  # of a misplaced rumour

    @property
    def is_open_quest(self) -> bool:
        """Whether it is a quest whose status does not start with a word such as "done"."""
        if self.kind != "quest":
            return False
        first_word = self.status.casefold().partition(" ")[0].rstrip(",.:;!")
        return first_word not in (*_ENDED, *_ALSO_ENDED)

    @property
    def is_open_rumour(self) -> bool:
        return self.kind == "rumour" and not self.public_status

    @property
    def public_status(self) -> str:
        """What those who know of it may read: a quest's status, or that a rumour is settled."""
        is_settled = self.kind == "rumour" and self.status.casefold() in _SETTLED
        return self.status if is_settled or self.kind == "quest" else ""

    def is_known_to(self, party_key: str) -> bool:
        return self.visibility == "obvious" or party_key in self.found_by


def open_quests(entries: tuple[Entry, ...]) -> list[Entry]:
    """The soonest deadline first, and last those that have none."""
    quests = (entry for entry in entries if entry.is_open_quest)
    return sorted(quests, key=lambda quest: (quest.deadline is None, quest.deadline or 0))


def untold_rumours(entries: tuple[Entry, ...], party_key: str) -> list[Entry]:
    return [entry for entry in entries if entry.is_open_rumour and not entry.is_known_to(party_key)]
