"""Builds the gazetteer: the map, its regions and key, the tables, the calendar and the journals."""

from collections.abc import Iterator
from itertools import groupby

from hexdesk.export.document import Block, Document, Line, Note, Section, Table, anchor
from hexdesk.export.key import keyed_hexes
from hexdesk.export.scene import Scene
from hexdesk.export.subject import Subject
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import Feature, HexDetail, Site
from hexdesk.model.party import Known, Party
from hexdesk.model.terrain import BLANK
from hexdesk.numbers import counted, signed
from hexdesk.rules.random_tables import CALL, span
from hexdesk.travel.notes import links, place_of
from hexdesk.travel.upkeep.dates import When, date_text, when_text
from hexdesk.travel.wording import escaped


def build_gazetteer(source: Subject, picture: Scene) -> Document:
    key, frame = _KeyChapters(source, picture), picture.frame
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
            sections += [Section(2, name, []), *entries]
    first = source.world.number(frame.hex(0, 0))
    last = source.world.number(frame.hex(frame.rows - 1, frame.columns - 1))
    about = (
        f"{source.edition} · hexes {first} to {last}, each {counted(picture.sheet.hex_miles, 'mile')} across"
    )
    return Document(source.title, [Line(about, quiet=True)], picture, sections)


def _join_facts(*facts: str) -> str:
    return " · ".join(filter(None, facts))


class _KeyChapters:
    """The builder of the Regions and Key chapters, whose notes link to each other's entries."""

    def __init__(self, source: Subject, picture: Scene) -> None:
        self._world = world = source.world
        self._terrains, self._fog = source.campaign.terrain_table, source.fog
        self._headings = {at: self._heading(at) for at in keyed_hexes(world, picture.frame)}
        self._regions = [each for each in world.regions if any(at in picture.frame for at in each.hexes)]
        self._region_names: dict[Hex, list[str]] = {}
        for region in self._regions:
            for at in self._headings.keys() & region.hexes:
                self._region_names.setdefault(at, []).append(region.name)

    def _heading(self, at: Hex) -> str:
        names = [site.name for site in self._world.sites_at(at) if site.name.strip()]
        return f"{self._world.number(at)} {', '.join(names)}".strip()

    def regions(self) -> Iterator[Section]:
        for region in sorted(self._regions, key=lambda region: region.name.casefold()):
            facts = _join_facts(counted(len(region.hexes), "hex", "hexes"), _visibility_text(region))
            yield Section(3, region.name or "Unnamed region", [Line(facts, quiet=True), *self._notes(region)])

    def hexes(self) -> Iterator[Section]:
        for at, heading in self._headings.items():
            yield Section(3, heading, self._hex_blocks(at), at)

    def _hex_blocks(self, at: Hex) -> list[Block]:
        sites, detail = self._world.sites_at(at), self._world.hexes.get(at, HexDetail())
        blocks: list[Block] = []
        if facts := self._hex_facts(at):
            blocks.append(Line(facts, quiet=True))
        blocks += self._notes(detail)
        if detail.feature:
            blocks.append(Line(_feature_facts(detail.feature), detail.feature.name or "Obstacle"))
        for site in sites:
            if len(sites) > 1:  # a single site is described in the hex's own line
                blocks.append(Line(_site_facts(site), site.name))
            blocks += self._notes(site)
        return blocks

    def _hex_facts(self, at: Hex) -> str:
        terrain, sites = self._terrains[self._world.terrain_at(at)], self._world.sites_at(at)
        facts = []
        if self._fog and self._fog[self._world.frame.cell(at)] == Known.RUMOURED:
            facts.append("Rumoured")
        elif len(sites) == 1:
            facts.append(_site_facts(sites[0]))
        if terrain.id != BLANK:
            facts.append(terrain.name or terrain.id)
        return _join_facts(*facts, *self._region_names.get(at, ()))

    def _notes(self, thing: Site | Region | HexDetail) -> list[Block]:
        texts = ((thing.notes, False), (thing.gm_notes, True))
        return [Note(self._with_anchor_links(text), private) for text, private in texts if text.strip()]

    def _with_anchor_links(self, text: str) -> str:
        """The text with each `[[link]]` as a Markdown link to its entry, or as plain words if it has none."""
        for link in reversed(list(links(text, self._world))):
            if isinstance(link.target, Region):
                heading = link.target.name if link.target in self._regions else None
            else:
                at = place_of(link.target) if link.target else None
                heading = self._headings.get(at) if at else None
            words = f"[{escaped(link.text)}](#{anchor(heading)})" if heading else escaped(link.text)
            text = text[: link.start] + words + text[link.end :]
        return text


def _visibility_text(thing: Site | Region) -> str:
    return "" if thing.visibility == "obvious" else thing.visibility.capitalize()


def _site_facts(site: Site) -> str:
    return _join_facts(site.kind[:1].upper() + site.kind[1:], _visibility_text(site), ", ".join(site.tags))


def _feature_facts(feature: Feature) -> str:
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
        facts.append(f"danger {signed(table.danger)}")
    return _join_facts(*facts)


def _table_sections(campaign: Campaign) -> Iterator[Section]:
    for table in campaign.tables:
        blocks: list[Block] = []
        if facts := _table_facts(campaign, table):
            blocks.append(Line(facts, quiet=True))
        rows = [[span(row), CALL.sub(r"(roll on \1)", row.text)] for row in table.rows]
        blocks.append(Table([table.dice, "Result"], rows, (12, 88)))
        yield Section(3, table.name, blocks)


def _calendar_sections(campaign: Campaign) -> Iterator[Section]:
    if calendar := campaign.calendar:
        months = [[month.name, str(month.days), month.season] for month in calendar.months]
        blocks: list[Block] = [Table(["Month", "Days", "Season"], months, (40, 20, 40))]
        if calendar.weekdays:
            blocks.append(Line(", ".join(calendar.weekdays), "The week"))
        yield Section(3, "Months", blocks)
    if campaign.events:
        rows = [
            [
                when_text(When(event.day, event.month, event.year)),
                f"{event.name} (secret)" if event.secret else event.name,
                event.gm_notes,
            ]
            for event in campaign.events
        ]
        yield Section(3, "Events", [Table(["When", "Event", "Notes"], rows, (20, 30, 50))])


def _journal_sections(campaign: Campaign, party: Party) -> Iterator[Section]:
    for day, entries in groupby(party.journal, lambda entry: entry.day):
        lines: list[Block] = []
        for entry in entries:
            if entry.text:
                lines.append(Line(entry.text))
            if entry.gm:
                lines.append(Line(entry.gm, "GM", quiet=True))
        yield Section(3, date_text(campaign, day), lines)
