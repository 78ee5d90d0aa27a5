"""What happened, as against where the party went: the journal's own words, by day and place."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from hexdesk.export.recap.places import PlaceNames
from hexdesk.export.recap.words import after_colon, days_text, listed, named, spelled, with_article
from hexdesk.export.report import ReportLine
from hexdesk.model.campaign import Campaign
from hexdesk.model.journal import BOOKKEEPING, OF_THE_WAY
from hexdesk.model.note_links import without_links
from hexdesk.model.party import JournalLine
from hexdesk.play.journal_edits import USUAL_LEAD
from hexdesk.wording import sentence

UNTOLD = frozenset((*BOOKKEEPING, *OF_THE_WAY, "dismissed"))
_RETOLD = ("harm", "discovery", "learned", "meeting")  # from what they are about
_FINDS = ("discovery", "sighting")
_DEEDS = ("Learned ", "Heard ", "Met ")  # the journal leaves out who did these
_NO_HP_LEFT = re.compile(r"\((?:0|-\d+) HP left\)")  # only a line's words hold this
_WANTS = {"rations": "hungry", "water": "thirsty"}


def happenings(view: Campaign, lines: Sequence[JournalLine], names: PlaceNames) -> Iterator[ReportLine]:
    """A paragraph for each day and place at which something happened, and one for any shortages."""
    told = [(index, each) for index, line in enumerate(lines) for each in _as_told(line)]
    finds = [(index, line.about) for index, line in enumerate(lines) if line.kind in _FINDS]
    last_day, last_where = 0, ""
    for (day, _), group in groupby(told, lambda pair: (pair[1].day, names.where(pair[1].place))):
        indexes, run = zip(*group, strict=True)
        # The lead must not name a place before the story has come to it.
        where = names.where(run[0].place, {name for index, name in finds if index >= indexes[0]})
        when = "Later" if day == last_day else days_text(view, day, day)
        lead = f"{when}, {where}" if where and where != last_where else when
        last_day, last_where = day, where
        yield ReportLine(" ".join(_sentences(run)), lead)
    if shortages := " ".join(_shortages([line for line in lines if line.kind == "shortage" and not line.by])):
        yield ReportLine(shortages, "Hardship")


def _as_told(line: JournalLine) -> Iterator[JournalLine]:
    """Where the recap has its own words for a line, or none, what the GM added to it becomes a note."""
    is_told = line.kind not in UNTOLD and line.kind != "shortage"
    is_retold = not is_told or (line.kind in _RETOLD and line.about and not line.by)
    if is_told and not (is_retold and " ".join(line.added) == line.text):
        yield line
    if is_retold and line.added:
        yield replace(line, kind="note", about="", text=" ".join(line.added))


def _sentences(lines: Sequence[JournalLine]) -> Iterator[str]:
    """A run of injuries, of finds, of things learned, or of members with the same fate is one sentence."""
    dead = {line.about for line in lines if line.kind == "death"}
    lines = [line for line in lines if not (line.kind == "harm" and line.about and line.about in dead)]
    for kind, group in groupby(lines, lambda line: line.kind if line.about and not line.by else ""):
        run = list(group)
        subjects = list(dict.fromkeys(line.about for line in run))
        if kind == "harm":
            down = [line.about for line in run if _NO_HP_LEFT.search(line.text)]
            if hurt := [name for name in subjects if name not in down]:
                yield f"{listed(hurt)} {'was' if len(hurt) == 1 else 'were'} hurt."
            if down:
                yield f"{listed(down)} went down, with no HP left."
        elif kind == "discovery":
            yield f"They discovered {listed(map(named, subjects))}."
        elif kind in ("learned", "meeting"):
            verb = "met" if kind == "meeting" else "learned of"
            yield f"They {verb} {listed(map(with_article, subjects))}."
        elif kind in ("member", "death") and all(
            not line.added and line.text.startswith(f"{line.about} ") for line in run
        ):
            for fate, sharers in groupby(run, lambda line: line.text.removeprefix(line.about)):
                yield sentence(listed(line.about for line in sharers) + without_links(fate))
        else:
            yield from dict.fromkeys(map(_as_prose, run))


def _as_prose(line: JournalLine) -> str:
    """The line's own words. Where it has lost a link's underline, the name gets quotes or an article."""
    text = sentence(without_links(line.text))
    if line.kind == "met" and text.startswith(USUAL_LEAD):
        return f"They had an encounter: {after_colon(text.removeprefix(USUAL_LEAD))}"
    if line.about and line.kind in ("quest", "rumour", "clock"):
        text = text.replace(f" {line.about}", f" “{line.about}”", 1)
    is_the_apps = line.kind in ("quest", "rumour", "learned", "meeting") and text.startswith(_DEEDS)
    return f"They {text[0].lower()}{text[1:]}" if is_the_apps else text


def _shortages(lines: Sequence[JournalLine]) -> Iterator[str]:
    days = {want: {line.day for line in lines if line.about == stock} for stock, want in _WANTS.items()}
    if wants := [f"{want} for {spelled(len(each), 'day')}" for want, each in days.items() if each]:
        yield f"They went {listed(wants)}."
    yield from dict.fromkeys(line.text for line in lines if line.about not in _WANTS)
