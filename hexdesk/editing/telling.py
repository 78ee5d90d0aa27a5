"""Tells a party of an entry, and changes an entry's status. The journal says what the party learns."""

from msgspec.structs import replace

from hexdesk.editing.topics import with_topic_changed
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import Entry
from hexdesk.model.journal import with_lines
from hexdesk.model.note_images import without_images
from hexdesk.model.party import JournalLine, LineKind, Party
from hexdesk.model.topics import link_to
from hexdesk.play.upkeep.dates import date_text
from hexdesk.wording import sentence


def tell(campaign: Campaign, party: Party, entry: Entry) -> Campaign:
    """The party hears a rumour, takes a quest, or learns of anything else."""
    if entry.is_known_to(party.key):
        return campaign
    campaign = with_topic_changed(campaign, entry, replace(entry, found_by=(*entry.found_by, party.key)))
    if entry.kind == "rumour":
        words = " ".join(without_images(entry.notes).split())
        said = f": “{sentence(words)}”" if words else "."
        return _with_line(campaign, party, entry, "rumour", f"Heard the rumour {link_to(entry)}{said}")
    if entry.is_open_quest:
        due = f", due by {date_text(campaign, entry.deadline, weekday=False)}" if entry.deadline else ""
        return _with_line(campaign, party, entry, "quest", f"Learned of the quest {link_to(entry)}{due}.")
    return _with_line(campaign, party, entry, "learned", f"Learned of {link_to(entry)}.")


def with_status(campaign: Campaign, entry: Entry, status: str) -> Campaign:
    """Each party that knows of the entry is told, if the status is one that they may read."""
    new = replace(entry, status=status.strip())
    campaign = with_topic_changed(campaign, entry, new)
    if new.public_status and new.public_status.casefold() != entry.public_status.casefold():
        kind: LineKind = "quest" if entry.kind == "quest" else "rumour"
        text = sentence(f"The {kind} {link_to(entry)} is now {new.status}")
        for party in campaign.parties:
            if entry.is_known_to(party.key):
                campaign = _with_line(campaign, party, entry, kind, text)
    return campaign


def _with_line(campaign: Campaign, party: Party, entry: Entry, kind: LineKind, text: str) -> Campaign:
    line = JournalLine(day=party.day, kind=kind, about=entry.name, text=text)
    return campaign.with_party(with_lines(campaign, party, [line]))
