"""A game session: one evening at the table. Journal lines name the session in which they were written."""

from typing import Annotated

from msgspec import Meta

from hexdesk.model.record import GmNotes, Notes, Record

MAX_SESSION = 9999
REAL_DATE = r"^(\d{4}-\d\d-\d\d)?$"


class GameSession(Record, frozen=True, kw_only=True):
    """One meeting of the players. At most one is running."""

    number: Annotated[int, Meta(title="Number", ge=1, le=MAX_SESSION)]
    date: Annotated[str, Meta(title="Played on", description="Such as 2027-03-14.", pattern=REAL_DATE)] = ""
    title: Annotated[str, Meta(title="Title")] = ""
    notes: Notes = ""
    gm_notes: GmNotes = ""
    running: bool = False
