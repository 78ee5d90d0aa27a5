"""The last section of the GM's edition: what the players' recap leaves out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from hexdesk.export.recap.happenings import UNTOLD
from hexdesk.export.recap.places import PlaceNames
from hexdesk.export.recap.words import days_text, listed
from hexdesk.export.report import ReportBlock, ReportNote
from hexdesk.model.campaign import Campaign
from hexdesk.model.note_links import without_links
from hexdesk.model.party import JournalLine, Party
from hexdesk.planning.itinerary_text import escape_markdown
from hexdesk.play.journal_span import JournalSpan
from hexdesk.play.upkeep.clocks import fullness_text, running_clocks
from hexdesk.wording import sentence


def secret_blocks(
    campaign: Campaign, party: Party, span: JournalSpan, is_latest: bool
) -> Iterator[ReportBlock]:
    if (session := span.session_in(campaign)) and session.gm_notes.strip():
        yield ReportNote(without_links(session.gm_notes), private=True)
    yield from _secret_lines(campaign, span.lines_of(party))
    if is_latest:
        yield from _secret_clocks(campaign, party)


def _secret_lines(campaign: Campaign, lines: Sequence[JournalLine]) -> Iterator[ReportBlock]:
    """What the journal keeps from the players, apart from rolls and costs."""
    names = PlaceNames(campaign)
    secret = (line for line in lines if _secret_additions(line) or (line.gm and _is_worth_telling(line)))
    for (day, where), group in groupby(secret, lambda line: (line.day, names.where(line.place))):
        lead = ", ".join(filter(None, (days_text(campaign, day, day), where)))
        text = " ".join(dict.fromkeys(map(_secret_sentence, group)))
        yield ReportNote(escape_markdown(f"{lead}: {text}"), private=True)


def _is_worth_telling(line: JournalLine) -> bool:
    if line.kind in ("camp", "sighting", "exploring"):
        return not line.text or line.kind == "exploring"
    return line.kind not in UNTOLD and not (line.kind in ("action", "shortage") and line.text)


def _secret_additions(line: JournalLine) -> str:
    return " ".join(each for each in line.added if each in line.gm)


def _secret_sentence(line: JournalLine) -> str:
    if (added := _secret_additions(line)) and (line.kind == "camp" or not _is_worth_telling(line)):
        return sentence(without_links(added))
    if line.kind == "camp":
        return "The party really camped here."
    if line.kind == "encounter" and line.about:
        return f"Rolled, and not marked as met: {sentence(without_links(line.about))}"
    if line.kind == "met" and line.text and line.about:
        return f"The encounter was rolled as: {sentence(without_links(line.about))}"
    return sentence(without_links(line.gm))


def _secret_clocks(campaign: Campaign, party: Party) -> Iterator[ReportNote]:
    """The running clocks whose steps the players cannot count."""
    hidden = (clock for clock in running_clocks(campaign, party.day) if clock.visibility != "obvious")
    if readings := listed(f"{clock.name} ({fullness_text(clock, party.day)})" for clock in hidden):
        yield ReportNote(escape_markdown(f"Clocks: {readings}."), private=True)
