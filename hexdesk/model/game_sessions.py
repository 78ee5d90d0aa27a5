"""A game session: one evening at the table. Each journal line names the session that was then the latest."""

import datetime
from typing import Annotated

from msgspec import Meta

from hexdesk.model.record import GmNotes, Notes, Record

MAX_SESSION = 9999
RealDate = Annotated[str, Meta(pattern=r"^(\d{4}-\d\d-\d\d)?$")]


class GameSession(Record, frozen=True, kw_only=True):
    """One meeting of the players."""

    number: Annotated[int, Meta(ge=1, le=MAX_SESSION)]
    date: RealDate = ""
    title: Annotated[str, Meta(title="Title")] = ""
    notes: Notes = ""
    gm_notes: GmNotes = ""
    last_played: RealDate = ""  # unlike `date`, it is not the GM's to change
    running: bool = False  # only the latest can be

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (f"Session {self.number}", self.title.strip())))

    def is_of(self, today: str) -> bool:
        return (self.last_played or self.date) == today


def real_date_text(date: str) -> str:
    """Such as "4 January 2027"."""
    try:
        day = datetime.date.fromisoformat(date)
    except ValueError:  # a file may hold the 31st of February
        return date
    return f"{day.day} {day:%B %Y}"
