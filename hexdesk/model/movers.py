"""Movers: caravans, patrols, armies and whatever else travels while the party does."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.model.calendar import Day
from hexdesk.model.party import Speed
from hexdesk.model.record import GmNotes, Name, Notes, Record, Visibility


class Mover(Record, frozen=True, kw_only=True):
    """A traveller that the GM sets going. Where it is follows from the day."""

    name: Name
    map: str = ""
    waypoints: tuple[Hex, ...] = ()
    from_day: Day = 1
    speed: Annotated[Speed, Meta(title="Speed")] = 30
    repeat: Annotated[Literal["once", "loop", "back-and-forth"], Meta(title="Repeat")] = "once"
    visibility: Visibility = "obvious"
    notes: Notes = ""
    gm_notes: GmNotes = ""
