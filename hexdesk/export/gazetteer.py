"""Builds the gazetteer: each map with its key, the tables, the calendar and the journals."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hexdesk.export.entry_sections import EntryChapters
from hexdesk.export.key_sections import KEY, REGIONS, MapKey
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import ExportOptions
from hexdesk.export.report import (
    Anchors,
    Report,
    ReportBlock,
    ReportLine,
    ReportSection,
    ReportTable,
)
from hexdesk.export.source import ExportSource
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable
from hexdesk.model.map_tree import in_tree_order
from hexdesk.model.note_links import without_links
from hexdesk.model.party import Party
from hexdesk.numbers import count_text, signed_text
from hexdesk.play.upkeep.calendar_facts import calendar_facts
from hexdesk.play.upkeep.dates import EventDate, date_text, event_date_text
from hexdesk.rules.dice.random_tables import CALL, format_range
from hexdesk.wording import capitalised, join_facts


def build_gazetteer(source: ExportSource, options: ExportOptions, picture: MapPicture) -> Report:
    """The gazetteer of the source's map, whose picture is given, or with a chapter for each map."""
    campaign = source.campaign
    if options.covers_every_map and len(campaign.maps) > 1:
        title = " ".join(campaign.name.split()) or "Untitled"
        about = join_facts(source.edition, count_text(len(campaign.maps), "map"))
        sections = [*_map_chapters(source, options, title), *_other_chapters(campaign, campaign.parties)]
        return Report(title, [ReportLine(about, quiet=True)], None, sections)
    keys: dict[str, MapKey] = {}
    anchors = Anchors()
    anchors.add(source.title)
    key = keys[source.hex_map.id] = MapKey(source, picture, anchors, keys)
    entries = EntryChapters(source, anchors, keys)
    sections = [
        *_chapter(REGIONS, key.regions()),
        *_chapter(KEY, key.hexes()),
        *entries.sections(),
        *_other_chapters(campaign, source.parties),
    ]
    about = join_facts(source.edition, _extent_text(picture))
    return Report(source.title, [ReportLine(about, quiet=True)], picture, sections)


def _chapter(name: str, entries: Iterable[ReportSection]) -> list[ReportSection]:
    """A heading and its entries, or nothing if there are none."""
    sections = list(entries)
    return [ReportSection(2, name, []), *sections] if sections else []


def _map_chapters(source: ExportSource, options: ExportOptions, title: str) -> Iterator[ReportSection]:
    keys: dict[str, MapKey] = {}
    anchors = Anchors()
    anchors.add(title)
    for _, hex_map in in_tree_order(source.campaign):
        on_map = source.on_map(hex_map)
        keys[hex_map.id] = MapKey(on_map, MapPicture(on_map, options), anchors, keys, is_chapter=True)
    entries = EntryChapters(source, anchors, keys)
    for key in keys.values():
        facts = ReportLine(capitalised(_extent_text(key.picture)), quiet=True)
        blocks = [facts, *key.parent_blocks()]
        yield ReportSection(2, key.hex_map.display_name, blocks, picture=key.picture, id=key.chapter_anchor)
        yield from key.regions()
        yield from key.hexes()
    yield from entries.sections()


def _other_chapters(campaign: Campaign, parties: Sequence[Party]) -> Iterator[ReportSection]:
    yield from _chapter("Tables", _table_sections(campaign))
    yield from _chapter("Calendar", _calendar_sections(campaign))
    for party in parties:
        name = f"Journal of {party.name}" if len(parties) > 1 else "Journal"
        yield from _chapter(name, _journal_sections(campaign, party))


def _extent_text(picture: MapPicture) -> str:
    hex_map, hex_rect = picture.snapshot.hex_map, picture.hex_rect
    first = hex_map.hex_number(hex_rect.hex(0, 0))
    last = hex_map.hex_number(hex_rect.hex(hex_rect.rows - 1, hex_rect.columns - 1))
    return f"hexes {first} to {last}, each {count_text(picture.snapshot.hex_miles, 'mile')} across"


def _table_facts(campaign: Campaign, table: RandomTable) -> str:
    facts = []
    if table.wandering:
        terrains = campaign.terrain_table
        names = [(terrains[id].name or id) if id in terrains else id for id in table.terrains]
        facts.append(f"Encounters: {', '.join([*names, *table.regions]) or 'anywhere'}")
    if table.time != "any":
        facts.append(f"by {table.time}")
    if table.danger:
        facts.append(f"danger {signed_text(table.danger)}")
    return join_facts(*facts)


def _table_sections(campaign: Campaign) -> Iterator[ReportSection]:
    for table in campaign.tables:
        blocks: list[ReportBlock] = []
        if facts := _table_facts(campaign, table):
            blocks.append(ReportLine(facts, quiet=True))
        rows = [[format_range(row), CALL.sub(r"(roll on \1)", row.text)] for row in table.rows]
        blocks.append(ReportTable([table.dice, "Result"], rows, (12, 88)))
        yield ReportSection(3, table.name, blocks)


def _calendar_sections(campaign: Campaign) -> Iterator[ReportSection]:
    if calendar := campaign.calendar:
        months = [
            [month.name, str(month.days), "Feast, outside the week" if month.feast else month.season]
            for month in calendar.months
        ]
        blocks: list[ReportBlock] = [ReportTable(["Month", "Days", "Season"], months, (40, 20, 40))]
        blocks += [ReportLine(text, title) for title, text in calendar_facts(calendar)]
        yield ReportSection(3, "Months", blocks)
    if campaign.events:
        rows = [
            [
                event_date_text(EventDate(event.day, event.month, event.year), calendar),
                f"{event.name} (secret)" if event.secret else event.name,
                event.gm_notes,
            ]
            for event in campaign.events
        ]
        yield ReportSection(3, "Events", [ReportTable(["When", "Event", "Notes"], rows, (20, 30, 50))])


def _journal_sections(campaign: Campaign, party: Party) -> Iterator[ReportSection]:
    for day, entries in groupby(party.journal, lambda entry: entry.day):
        lines: list[ReportBlock] = []
        for entry in entries:
            if entry.text:
                lines.append(ReportLine(without_links(entry.text)))
            if entry.gm:
                lines.append(ReportLine(without_links(entry.gm), "GM", quiet=True))
        yield ReportSection(3, date_text(campaign, day), lines)
