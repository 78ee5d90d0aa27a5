"""Builds the gazetteer: the map, its regions and key, the tables, the calendar and the journals."""

from collections.abc import Iterator
from itertools import groupby

from hexdesk.export.key_csv import keyed_hexes
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.report import (
    Report,
    ReportBlock,
    ReportLine,
    ReportSection,
    ReportTable,
    anchor,
)
from hexdesk.export.report_images import note_blocks, site_picture_blocks
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import CustomFeature, HexDetail, Site
from hexdesk.model.note_links import find_links, hex_of_target
from hexdesk.model.party import FogState, Party
from hexdesk.model.terrain import BLANK
from hexdesk.numbers import count_text, signed_text
from hexdesk.planning.itinerary_text import escape_markdown
from hexdesk.play.upkeep.dates import EventDate, date_text, event_date_text
from hexdesk.rules.dice.random_tables import CALL, format_range


def build_gazetteer(source: ExportSource, picture: MapPicture) -> Report:
    key, hex_rect = _KeyChapters(source, picture), picture.hex_rect
    chapters = [
        ("Regions", list(key.regions())),
        ("Key", list(key.hexes())),
        ("Tables", list(_table_sections(source.campaign))),
        ("Calendar", list(_calendar_sections(source.campaign))),
    ]
    for party in source.parties:
        name = f"Journal of {party.name}" if len(source.parties) > 1 else "Journal"
        chapters.append((name, list(_journal_sections(source.campaign, party))))
    sections = []
    for name, entries in chapters:
        if entries:
            sections += [ReportSection(2, name, []), *entries]
    first = source.hex_map.hex_number(hex_rect.hex(0, 0))
    last = source.hex_map.hex_number(hex_rect.hex(hex_rect.rows - 1, hex_rect.columns - 1))
    width = count_text(picture.snapshot.hex_miles, "mile")
    about = f"{source.edition} · hexes {first} to {last}, each {width} across"
    return Report(source.title, [ReportLine(about, quiet=True)], picture, sections)


def _join_facts(*facts: str) -> str:
    return " · ".join(filter(None, facts))


class _KeyChapters:
    """The builder of the Regions and Key chapters, whose notes link to each other's entries."""

    def __init__(self, source: ExportSource, picture: MapPicture) -> None:
        self._hex_map = hex_map = source.hex_map
        self._assets = source.assets
        self._terrains, self._fog = source.campaign.terrain_table, source.fog
        self._headings = {at: self._heading(at) for at in keyed_hexes(hex_map, picture.hex_rect)}
        self._regions = [each for each in hex_map.regions if any(at in picture.hex_rect for at in each.hexes)]
        self._region_names: dict[Hex, list[str]] = {}
        for region in self._regions:
            for at in self._headings.keys() & region.hexes:
                self._region_names.setdefault(at, []).append(region.name)

    def _heading(self, at: Hex) -> str:
        names = [site.name for site in self._hex_map.sites_at(at) if site.name.strip()]
        return f"{self._hex_map.hex_number(at)} {', '.join(names)}".strip()

    def regions(self) -> Iterator[ReportSection]:
        for region in sorted(self._regions, key=lambda region: region.name.casefold()):
            facts = _join_facts(count_text(len(region.hexes), "hex", "hexes"), _visibility_text(region))
            yield ReportSection(
                3, region.name or "Unnamed region", [ReportLine(facts, quiet=True), *self._notes(region)]
            )

    def hexes(self) -> Iterator[ReportSection]:
        for at, heading in self._headings.items():
            yield ReportSection(3, heading, self._hex_blocks(at), at)

    def _hex_blocks(self, at: Hex) -> list[ReportBlock]:
        sites, detail = self._hex_map.sites_at(at), self._hex_map.hexes.get(at, HexDetail())
        blocks: list[ReportBlock] = []
        if facts := self._hex_facts(at):
            blocks.append(ReportLine(facts, quiet=True))
        blocks += self._notes(detail)
        if detail.feature:
            blocks.append(ReportLine(_feature_facts(detail.feature), detail.feature.name or "Obstacle"))
        for site in sites:
            if len(sites) > 1:  # a single site is described in the hex's own line
                blocks.append(ReportLine(_site_facts(site), site.name))
            blocks += self._notes(site)
            blocks += site_picture_blocks(site, self._assets)
        return blocks

    def _hex_facts(self, at: Hex) -> str:
        terrain, sites = self._terrains[self._hex_map.terrain_at(at)], self._hex_map.sites_at(at)
        facts = []
        if self._fog and self._fog[self._hex_map.hex_rect.cell(at)] == FogState.RUMOURED:
            facts.append("Rumoured")
        elif len(sites) == 1:
            facts.append(_site_facts(sites[0]))
        if terrain.id != BLANK:
            facts.append(terrain.name or terrain.id)
        return _join_facts(*facts, *self._region_names.get(at, ()))

    def _notes(self, thing: Site | Region | HexDetail) -> list[ReportBlock]:
        texts = ((thing.notes, False), (thing.gm_notes, True))
        return [
            block
            for text, private in texts
            for block in note_blocks(self._with_anchor_links(text), private, self._assets)
        ]

    def _with_anchor_links(self, text: str) -> str:
        """The text with each `[[link]]` as a Markdown link to its entry, or as plain words if it has none."""
        for link in reversed(list(find_links(text, self._hex_map))):
            if isinstance(link.target, Region):
                heading = link.target.name if link.target in self._regions else None
            else:
                at = hex_of_target(link.target) if link.target else None
                heading = self._headings.get(at) if at else None
            words = (
                f"[{escape_markdown(link.text)}](#{anchor(heading)})"
                if heading
                else escape_markdown(link.text)
            )
            text = text[: link.start] + words + text[link.end :]
        return text


def _visibility_text(thing: Site | Region) -> str:
    return "" if thing.visibility == "obvious" else thing.visibility.capitalize()


def _site_facts(site: Site) -> str:
    return _join_facts(site.kind[:1].upper() + site.kind[1:], _visibility_text(site), ", ".join(site.tags))


def _feature_facts(feature: CustomFeature) -> str:
    facts = []
    if feature.barrier:
        facts.append("Cannot be entered")
    if feature.cost:
        facts.append(f"Extra cost {feature.cost}")
    if feature.skill:
        facts.append(f"{feature.skill.title()} DC {feature.dc} to enter")
    if feature.understand_skill:
        facts.append(f"{feature.understand_skill.title()} DC {feature.understand_dc} to understand")
    return _join_facts(*facts)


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
    return _join_facts(*facts)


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
        months = [[month.name, str(month.days), month.season] for month in calendar.months]
        blocks: list[ReportBlock] = [ReportTable(["Month", "Days", "Season"], months, (40, 20, 40))]
        if calendar.weekdays:
            blocks.append(ReportLine(", ".join(calendar.weekdays), "The week"))
        yield ReportSection(3, "Months", blocks)
    if campaign.events:
        rows = [
            [
                event_date_text(EventDate(event.day, event.month, event.year)),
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
                lines.append(ReportLine(entry.text))
            if entry.gm:
                lines.append(ReportLine(entry.gm, "GM", quiet=True))
        yield ReportSection(3, date_text(campaign, day), lines)
