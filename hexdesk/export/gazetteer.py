"""The gazetteer: the map, its regions and key, the tables, the calendar and the journals."""

from collections.abc import Iterator
from itertools import groupby

from hexdesk.export.document import Block, Document, Line, Note, Section, Table, anchor
from hexdesk.export.key import keyed_hexes
from hexdesk.export.scene import Scene
from hexdesk.export.subject import Subject
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.features import Feature, HexDetail, Site
from hexdesk.model.party import Known, Party
from hexdesk.model.terrain import BLANK
from hexdesk.numbers import counted, signed
from hexdesk.rules.random_tables import CALL, span
from hexdesk.travel.notes import links, place_of
from hexdesk.travel.upkeep.dates import When, date_text, when_text
from hexdesk.travel.wording import escaped


def gazetteer(subject: Subject, scene: Scene) -> Document:
    key, frame = _Key(subject, scene), scene.frame
    chapters = [
        ("Regions", list(key.regions())),
        ("Key", list(key.hexes())),
        ("Tables", list(_tables(subject.campaign))),
        ("Calendar", list(_calendar(subject.campaign))),
    ]
    for party in subject.parties:
        name = f"Journal of {party.name}" if len(subject.parties) > 1 else "Journal"
        chapters.append((name, list(_journal(subject.campaign, party))))
    sections = [each for name, own in chapters if own for each in (Section(2, name, []), *own)]
    first, last = (
        subject.world.number(frame.hex(*cell)) for cell in ((0, 0), (frame.rows - 1, frame.columns - 1))
    )
    about = (
        f"{subject.edition} · hexes {first} to {last}, each {counted(scene.sheet.hex_miles, 'mile')} across"
    )
    return Document(subject.title, [Line(about, quiet=True)], scene, sections)


def _facts(*facts: str) -> str:
    return " · ".join(filter(None, facts))


class _Key:
    def __init__(self, subject: Subject, scene: Scene) -> None:
        self._world = world = subject.world
        self._terrains, self._fog = subject.campaign.terrain_table, subject.fog
        self._headings = {at: self._heading(at) for at in keyed_hexes(world, scene.frame)}
        self._regions = [each for each in world.regions if any(at in scene.frame for at in each.hexes)]
        self._realms: dict[Hex, list[str]] = {}
        for region in self._regions:
            for at in self._headings.keys() & region.hexes:
                self._realms.setdefault(at, []).append(region.name)

    def _heading(self, at: Hex) -> str:
        names = [site.name for site in self._world.sites_at(at) if site.name.strip()]
        return f"{self._world.number(at)} {', '.join(names)}".strip()

    def regions(self) -> Iterator[Section]:
        for region in sorted(self._regions, key=lambda region: region.name.casefold()):
            facts = _facts(counted(len(region.hexes), "hex", "hexes"), _concealment(region))
            yield Section(3, region.name or "Unnamed region", [Line(facts, quiet=True), *self._notes(region)])

    def hexes(self) -> Iterator[Section]:
        for at, heading in self._headings.items():
            terrain, sites = self._terrains[self._world.terrain_at(at)], self._world.sites_at(at)
            detail = self._world.hexes.get(at, HexDetail())
            ground = (terrain.name or terrain.id) * (terrain.id != BLANK)
            alone = _about(sites[0]) if len(sites) == 1 else ""
            if self._fog and self._fog[self._world.frame.cell(at)] == Known.RUMOURED:
                alone = "Rumoured"
            facts = _facts(alone, ground, *self._realms.get(at, ()))
            blocks: list[Block] = [*[Line(facts, quiet=True)] * bool(facts), *self._notes(detail)]
            if detail.feature:
                blocks.append(Line(_effect(detail.feature), detail.feature.name or "Obstacle"))
            for site in sites:
                blocks += [Line(_about(site), site.name)] * (len(sites) > 1) + self._notes(site)
            yield Section(3, heading, blocks, at)

    def _notes(self, thing: Site | Region | HexDetail) -> list[Block]:
        texts = ((thing.notes, False), (thing.gm_notes, True))
        return [Note(self._linked(text), private) for text, private in texts if text.strip()]

    def _linked(self, text: str) -> str:
        """A `[[link]]` leads to its entry, or is plain words if it has none."""
        for link in reversed(list(links(text, self._world))):
            if isinstance(link.target, Region):
                heading = link.target.name if link.target in self._regions else None
            else:
                at = place_of(link.target) if link.target else None
                heading = self._headings.get(at) if at else None
            words = f"[{escaped(link.text)}](#{anchor(heading)})" if heading else escaped(link.text)
            text = text[: link.start] + words + text[link.end :]
        return text


def _concealment(thing: Site | Region) -> str:
    return thing.visibility.capitalize() * (thing.visibility != "obvious")


def _about(site: Site) -> str:
    return _facts(site.kind[:1].upper() + site.kind[1:], _concealment(site), ", ".join(site.tags))


def _effect(feature: Feature) -> str:
    return _facts(
        "Cannot be entered" * feature.barrier,
        f"Extra cost {feature.cost}" * bool(feature.cost),
        f"{feature.skill.title()} DC {feature.dc} to enter" * bool(feature.skill),
        f"{feature.understand_skill.title()} DC {feature.understand_dc} to understand"
        * bool(feature.understand_skill),
    )


def _tables(campaign: Campaign) -> Iterator[Section]:
    for table in campaign.tables:
        kinds = campaign.terrain_table
        places = [*(kinds[id].name or id if id in kinds else id for id in table.terrains), *table.regions]
        facts = _facts(
            f"Encounters: {', '.join(places) or 'anywhere'}" * table.wandering,
            f"by {table.time}" * (table.time != "any"),
            f"danger {signed(table.danger)}" * bool(table.danger),
        )
        cells = [[span(row), CALL.sub(r"(roll on \1)", row.text)] for row in table.rows]
        rows = Table([table.dice, "Result"], cells, (12, 88))
        yield Section(3, table.name, [*[Line(facts, quiet=True)] * bool(facts), rows])


def _calendar(campaign: Campaign) -> Iterator[Section]:
    if calendar := campaign.calendar:
        months = [[month.name, str(month.days), month.season] for month in calendar.months]
        week = [Line(", ".join(calendar.weekdays), "The week")] * bool(calendar.weekdays)
        yield Section(3, "Months", [Table(["Month", "Days", "Season"], months, (40, 20, 40)), *week])
    if campaign.events:
        rows = [
            [
                when_text(When(event.day, event.month, event.year)),
                event.name + " (secret)" * event.secret,
                event.gm_notes,
            ]
            for event in campaign.events
        ]
        yield Section(3, "Events", [Table(["When", "Event", "Notes"], rows, (20, 30, 50))])


def _journal(campaign: Campaign, party: Party) -> Iterator[Section]:
    for day, entries in groupby(party.journal, lambda entry: entry.day):
        lines: list[Block] = []
        for entry in entries:
            if entry.text:
                lines.append(Line(entry.text))
            if entry.gm:
                lines.append(Line(entry.gm, "GM", quiet=True))
        yield Section(3, date_text(campaign, day), lines)
