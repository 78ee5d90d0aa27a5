"""The gazetteer's chapters of quests, rumours, people, factions and notes."""

from collections.abc import Iterator

from hexdesk.export.key_sections import MapKey, join_facts
from hexdesk.export.report import Anchors, ReportBlock, ReportLine, ReportSection
from hexdesk.export.source import ExportSource
from hexdesk.model.entries import Entry, EntryKind
from hexdesk.play.upkeep.dates import date_text

_CHAPTERS: dict[EntryKind, str] = {
    "quest": "Quests",
    "rumour": "Rumours",
    "person": "People",
    "faction": "Factions",
    "note": "Notes",
}


class EntryChapters:
    """Make it after the maps' keys, and before asking them for sections, so that they can link to entries."""

    def __init__(self, source: ExportSource, anchors: Anchors, keys: dict[str, MapKey]) -> None:
        self._source, self._key = source, next(iter(keys.values()))
        entries = sorted(source.campaign.entries, key=lambda entry: entry.name.casefold())
        self._chapters = {
            title: [entry for entry in entries if entry.kind == kind] for kind, title in _CHAPTERS.items()
        }
        self._anchors = {
            id(entry): anchors.add(_heading(entry)) for listed in self._chapters.values() for entry in listed
        }
        for key in keys.values():
            key.entry_anchors = self._anchors

    def sections(self) -> Iterator[ReportSection]:
        for title, entries in self._chapters.items():
            if entries:
                yield ReportSection(2, title, [])
            for entry in entries:
                yield ReportSection(3, _heading(entry), self._blocks(entry), id=self._anchors[id(entry)])

    def _blocks(self, entry: Entry) -> list[ReportBlock]:
        campaign, facts = self._source.campaign, [entry.status[:1].upper() + entry.status[1:]]
        if entry.kind == "quest" and entry.deadline:
            facts.append(f"Due {date_text(campaign, entry.deadline, weekday=False)}")
        if self._source.has_secrets:
            if entry.kind == "rumour":
                facts.append(entry.truth.capitalize())
            if entry.visibility != "obvious":
                names = ", ".join(party.name for party in campaign.parties if party.key in entry.found_by)
                facts.append(f"Known to {names}" if names else "Secret")
        lines = [ReportLine(join_facts(*facts), quiet=True)] if any(facts) else []
        return [*lines, *self._key.relation_blocks(entry), *self._key.note_blocks(entry)]


def _heading(entry: Entry) -> str:
    return " ".join(entry.name.split()) or "Unnamed"
