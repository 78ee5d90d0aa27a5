"""The gazetteer's chapters of quests, rumours, people, factions and notes, and the GM's movers and clocks."""

from collections.abc import Iterator

from hexdesk.export.facts import clock_facts, entry_facts, mover_facts
from hexdesk.export.key_sections import MapKey
from hexdesk.export.report import Anchors, ReportBlock, ReportLine, ReportSection
from hexdesk.export.source import ExportSource
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry
from hexdesk.model.topics import Topic, kind_of, topics_of
from hexdesk.wording import join_facts

_CHAPTERS = {
    "quest": "Quests",
    "rumour": "Rumours",
    "person": "People",
    "faction": "Factions",
    "note": "Notes",
    "mover": "Movers",
    "clock": "Clocks",
}


class EntryChapters:
    """Make it after the maps' keys, and before asking them for sections, so that they can link to entries."""

    def __init__(self, source: ExportSource, anchors: Anchors, keys: dict[str, MapKey]) -> None:
        self._source, self._key = source, next(iter(keys.values()))
        topics = topics_of(source.campaign) if source.has_secrets else source.campaign.entries
        by_name = sorted(topics, key=lambda topic: topic.name.casefold())
        self._chapters: list[tuple[ReportSection, list[Topic]]] = []
        self._anchors: dict[int, str] = {}
        for kind, title in _CHAPTERS.items():
            if of_kind := [topic for topic in by_name if kind_of(topic) == kind]:
                self._chapters.append((ReportSection(2, title, [], id=anchors.add(title)), of_kind))
                self._anchors |= {id(topic): anchors.add(_heading(topic)) for topic in of_kind}
        for key in keys.values():
            key.entry_anchors = self._anchors

    def sections(self) -> Iterator[ReportSection]:
        for heading, topics in self._chapters:
            yield heading
            for topic in topics:
                yield ReportSection(3, _heading(topic), self._blocks(topic), id=self._anchors[id(topic)])

    def _blocks(self, topic: Topic) -> list[ReportBlock]:
        if isinstance(topic, Entry):
            return self._entry_blocks(topic)
        campaign = self._source.campaign
        facts = clock_facts(campaign, topic) if isinstance(topic, Clock) else mover_facts(campaign, topic)
        return [ReportLine(join_facts(*facts), quiet=True), *self._key.note_blocks(topic)]

    def _entry_blocks(self, entry: Entry) -> list[ReportBlock]:
        facts = entry_facts(self._source.campaign, entry, self._source.has_secrets)
        lines = [ReportLine(join_facts(*facts), quiet=True)] if any(facts) else []
        return [*lines, *self._key.relation_blocks(entry), *self._key.note_blocks(entry)]


def _heading(topic: Topic) -> str:
    return " ".join(topic.name.split()) or "Unnamed"
