"""What the buttons of the page do, each as one undo step."""

from hexdesk.editing.telling import tell, with_status
from hexdesk.editing.topics import with_topic_changed
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry
from hexdesk.model.party import JournalLine
from hexdesk.play import journal_edits
from hexdesk.play.standing.items import Act, Subject
from hexdesk.ui.core.session import Session


def act_on(session: Session, subject: Subject, act: Act) -> None:
    """A message says what was done, since the item then leaves the page."""
    campaign, party = session.campaign, session.party
    match subject, act:
        case Clock() as clock, "finish":
            finished = clock.with_finished(session.today, True)
            session.edit(f"Finish {clock.name}", with_topic_changed(campaign, clock, finished))
            session.show_message(f"Finished with “{clock.name}”.")
        case Entry() as entry, "tell" if party:
            session.edit(f"Tell of {entry.name}", tell(campaign, party, entry))
            session.show_message(f"Told: {entry.name}. It is in the journal.")
        case Entry() as quest, "done":
            session.edit(f"Complete {quest.name}", with_status(campaign, quest, "done"))
            session.show_message(f"Done: {quest.name}.")
        case JournalLine() as line, _ if party and (index := journal_edits.index_of(party, line)) is not None:
            settled = journal_edits.met(line, "") if act == "met" else journal_edits.dismissed(line)
            session.edit("Settle the encounter", journal_edits.with_line(campaign, party, index, settled))
            session.show_message(settled.text or "Dismissed.")
