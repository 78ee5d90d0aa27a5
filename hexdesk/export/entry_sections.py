"""The gazetteer's chapters of quests, rumours, people, factions and notes, and the GM's movers and clocks."""

from collections.abc import Iterator

from hexdesk.export.key_sections import MapKey, join_facts
from hexdesk.export.report import Anchors, ReportBlock, ReportLine, ReportSection
from hexdesk.export.source import ExportSource
from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import VISIBILITY_WORDS, Clock
from hexdesk.model.entries import Entry
from hexdesk.model.movers import Mover
from hexdesk.model.topics import Topic, kind_of, topics_of
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.planning.time_of_day import present_moment
from hexdesk.play.mover_text import MEANS, REPEATS, hex_text
from hexdesk.play.upkeep.clocks import fullness_text, outlook_text
from hexdesk.play.upkeep.dates import date_text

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
        entries = sorted(topics, key=lambda entry: entry.name.casefold())
        self._chapters = {
            title: [entry for entry in entries if kind_of(entry) == kind] for kind, title in _CHAPTERS.items()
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

    def _blocks(self, topic: Topic) -> list[ReportBlock]:
        if isinstance(topic, Entry):
            return self._entry_blocks(topic)
        campaign = self._source.campaign
        facts = _clock_facts(campaign, topic) if isinstance(topic, Clock) else _mover_facts(campaign, topic)
        return [ReportLine(join_facts(*facts), quiet=True), *self._key.note_blocks(topic)]

    def _entry_blocks(self, entry: Entry) -> list[ReportBlock]:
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


def _clock_facts(campaign: Campaign, clock: Clock) -> list[str]:
    """With dates, since paper does not know what day it is."""
    day = present_moment(campaign).day
    full_day = None if clock.is_full_on(day) else clock.full_day(day)
    return [
        f"{fullness_text(clock, day)} on {date_text(campaign, day, weekday=False)}",
        f"Full on {date_text(campaign, full_day, weekday=False)}"
        if full_day
        else outlook_text(clock, day).capitalize(),
        VISIBILITY_WORDS[clock.visibility].capitalize(),
    ]


def _mover_facts(campaign: Campaign, mover: Mover) -> list[str]:
    hex_map, now, timetable = (
        campaign.map_by_id(mover.map),
        present_moment(campaign),
        timetable_of(campaign, mover),
    )
    orders, at = timetable.stint_at(now).orders, timetable.at(now)
    if not orders.waypoints:
        return ["No longer on the map"]
    day = date_text(campaign, now.day if at else mover.from_day, weekday=False)
    return [
        hex_map.display_name if len(campaign.maps) > 1 else "",
        f"At {hex_text(hex_map, at)} on {day}" if at else f"Sets out on {day}",
        f"{REPEATS[orders.repeat]}: {', '.join(hex_text(hex_map, each) for each in orders.waypoints)}"
        if len(orders.waypoints) > 1 and not orders.after
        else "",
        MEANS[orders.by],
        mover.visibility.capitalize(),
    ]


def _heading(entry: Topic) -> str:
    return " ".join(entry.name.split()) or "Unnamed"
