"""What a summary is made of, and its plain text."""

from typing import Literal, NamedTuple

from hexdesk.model.calendar import Event
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.moons import MoonPhase
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.topics import Topic

Subject = Topic | Event | JournalLine | GameSession | Party
Act = Literal["tick", "finish", "tell", "done", "met", "dismiss"]


class Item(NamedTuple):
    """One line of a section."""

    subject: Subject  # what its link shows
    name: str
    detail: str = ""
    lead: str = ""  # what the section is sorted by, such as "in 3 days"
    acts: tuple[Act, ...] = ()
    is_urgent: bool = False
    note: str = ""  # for a subject with no page of its own: what its link unfolds


class Section(NamedTuple):
    """A titled list, which may have been cut short."""

    title: str
    items: list[Item]
    left_out: int = 0
    text: str = ""  # follows the items


class Standing(NamedTuple):
    """The campaign as it stands on the day of one party. It is the GM's, and holds secrets."""

    date: str
    sky: str  # the moons, the weather and the season
    moons: list[MoonPhase]
    sections: list[Section]


def standing_text(standing: Standing) -> str:
    lines = [line for line in (standing.date, standing.sky) if line]
    for section in standing.sections:
        lines += ["", section.title, *map(_item_text, section.items)]
        if section.left_out:
            lines.append(f"- and {section.left_out} more")
        if section.text:
            lines.append(section.text)
    return "\n".join(lines) + "\n"


def _item_text(item: Item) -> str:
    lead = f"{item.lead}: " if item.lead else ""
    return f"- {lead}{item.name}" + (f" ({item.detail})" if item.detail else "")
