"""The gazetteer's sections for one map: its regions, and each hex that has a site, a link or notes."""

from collections.abc import Iterator, Mapping

from hexdesk.export.facts import (
    feature_facts,
    link_facts,
    passage_text,
    site_facts,
    terrain_name,
    visibility_text,
)
from hexdesk.export.keyed_hexes import in_number_order, keyed_hexes
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.report import Anchors, ReportBlock, ReportLine, ReportNote, ReportSection
from hexdesk.export.report_images import note_blocks, site_picture_blocks
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.link_ends import LinkEnd, ends_at, ends_on
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.map_nesting import children_by_hex
from hexdesk.model.map_tree import parent_of
from hexdesk.model.note_targets import (
    Linkable,
    LinkTarget,
    NoteLink,
    hex_of_target,
    map_of_notes,
    replace_links,
    target_name,
)
from hexdesk.model.party import FogState
from hexdesk.model.pins import Pin
from hexdesk.model.relations import relations
from hexdesk.model.topics import Topic
from hexdesk.numbers import count_text
from hexdesk.planning.itinerary_text import escape_markdown, place_name_on
from hexdesk.wording import join_facts

REGIONS, KEY = "Regions", "Key"  # the chapters of a gazetteer of one map


class MapKey:
    """The builder of one map's entries, whose notes link to each other's and to those of other maps.

    Make them in the report's order. `keys` must hold them all, by map id, before any section is asked for.
    """

    def __init__(
        self,
        source: ExportSource,
        picture: MapPicture,
        anchors: Anchors,
        keys: Mapping[str, "MapKey"],
        is_chapter: bool = False,
    ) -> None:
        self.hex_map, self.picture = source.hex_map, picture
        self._campaign, self._assets, self._keys = source.campaign, source.assets, keys
        self._terrains, self._fog = source.campaign.terrain_table, source.fog
        self._is_chapter, self._has_secrets = is_chapter, source.has_secrets
        self.entry_anchors: Mapping[int, str] = {}  # by the id of a `Topic`
        self._children = children_by_hex(self._campaign, self.hex_map) if is_chapter else {}
        self._headings = {at: self._heading(at) for at in self._keyed_hexes()}
        shown = (each for each in self.hex_map.regions if any(at in picture.hex_rect for at in each.hexes))
        self._regions = sorted(shown, key=lambda region: region.name.casefold())
        self._region_names: dict[Hex, list[str]] = {}
        for region in sorted(self._regions, key=lambda region: len(region.hexes)):  # the innermost first
            for at in self._headings.keys() & region.hexes:
                self._region_names.setdefault(at, []).append(region.name)
        self.chapter_anchor = anchors.add(self.hex_map.display_name) if is_chapter else ""
        if self._regions and not is_chapter:
            anchors.add(REGIONS)
        self._region_anchors = {id(region): anchors.add(_region_heading(region)) for region in self._regions}
        if self._headings and not is_chapter:
            anchors.add(KEY)
        self._hex_anchors = {at: anchors.add(heading) for at, heading in self._headings.items()}

    def anchor_of(self, thing: Linkable) -> str:
        """The link target of the entry that describes this, or "" if there is none."""
        if isinstance(thing, Map):
            return self.chapter_anchor
        if isinstance(thing, Region):
            return self._region_anchors.get(id(thing), "")
        at = hex_of_target(thing)
        return self._hex_anchors.get(at, "") if at else ""

    def parent_blocks(self) -> list[ReportBlock]:
        """A line that leads to the map that this one is under, if any."""
        parent = parent_of(self._campaign, self.hex_map)
        if parent is None:
            return []
        return [
            ReportNote(f"Under {self._cross_reference(parent.display_name, LinkTarget(parent, parent))}.")
        ]

    def regions(self) -> Iterator[ReportSection]:
        for region in self._regions:
            size = count_text(len(region.hexes), "hex", "hexes")
            facts = join_facts("Region" if self._is_chapter else "", size, visibility_text(region))
            blocks = [ReportLine(facts, quiet=True), *self.relation_blocks(region), *self.note_blocks(region)]
            yield ReportSection(3, _region_heading(region), blocks, id=self.anchor_of(region))

    def hexes(self) -> Iterator[ReportSection]:
        for at, heading in self._headings.items():
            yield ReportSection(3, heading, self._hex_blocks(at), at, id=self.anchor_of(at))

    def relation_blocks(self, thing: Entry | Region | Hex) -> list[ReportBlock]:
        """A line of cross-references for each relation. The GM's are not for reading aloud."""

        def reference(target: LinkTarget) -> str:
            words = target_name(target) or "Unnamed"
            if isinstance(target.thing, Hex):
                with_map = len(self._campaign.maps) > 1
                words = place_name_on(self._campaign, target.hex_map.id, target.thing, with_map)
            return self._cross_reference(words, target)

        return [
            ReportNote(f"**{title}:** {', '.join(map(reference, targets))}", self._has_secrets)
            for title, targets in relations(self._campaign, LinkTarget(self.hex_map, thing))
        ]

    def _keyed_hexes(self) -> list[Hex]:
        hex_rect = self.picture.hex_rect
        linked = (end.at for end in ends_on(self._campaign, self.hex_map) if end.at in hex_rect)
        return in_number_order({*keyed_hexes(self.hex_map, hex_rect), *linked})

    def _heading(self, at: Hex) -> str:
        names = [site.name for site in self.hex_map.sites_at(at) if site.name.strip()]
        ends = ends_at(self._campaign, self.hex_map, at)
        names = names or [end.link.name for end in ends if end.link.name.strip()]
        return f"{self.hex_map.hex_number(at)} {', '.join(names)}".strip()

    def _hex_blocks(self, at: Hex) -> list[ReportBlock]:
        sites, detail = self.hex_map.sites_at(at), self.hex_map.hexes.get(at, HexDetail())
        blocks: list[ReportBlock] = []
        if facts := self._hex_facts(at):
            blocks.append(ReportLine(facts, quiet=True))
        blocks += self.relation_blocks(at)
        blocks += self.note_blocks(detail)
        if detail.feature:
            blocks.append(ReportLine(feature_facts(detail.feature), detail.feature.name or "Obstacle"))
        for site in sites:
            if len(sites) > 1:  # a single site is described in the hex's own line
                blocks.append(ReportLine(site_facts(site), site.name))
            blocks += self.note_blocks(site)
            blocks += site_picture_blocks(site, self._assets)
            for pin in site.pins:
                blocks += self._pin_blocks(pin)
        for end in ends_at(self._campaign, self.hex_map, at):
            blocks += self._link_blocks(end)
        for child in self._children.get(at, ()):
            reference = self._cross_reference(child.display_name, LinkTarget(child, child))
            blocks.append(ReportNote(f"In detail: {reference}."))
        return blocks

    def _hex_facts(self, at: Hex) -> str:
        terrain, sites = self._terrains[self.hex_map.terrain_at(at)], self.hex_map.sites_at(at)
        facts = []
        if self._fog and self._fog[self.hex_map.hex_rect.cell(at)] == FogState.RUMOURED:
            facts.append("Rumoured")
        elif len(sites) == 1:
            facts.append(site_facts(sites[0]))
        return join_facts(*facts, terrain_name(terrain), *self._region_names.get(at, ()))

    def _pin_blocks(self, pin: Pin) -> list[ReportBlock]:
        facts = join_facts("Pin", visibility_text(pin))
        return [ReportLine(facts, pin.name or "Unnamed", quiet=True), *self.note_blocks(pin)]

    def _link_blocks(self, end: LinkEnd) -> list[ReportBlock]:
        link, far = end.link, end.far_end.place
        passage = passage_text(link)
        if not link.leads_nowhere:
            far_map = self._campaign.map_by_id(far.map)
            place = place_name_on(self._campaign, far.map, far.at, with_map=far_map is not self.hex_map)
            reference = self._cross_reference(place, LinkTarget(far_map, far.at))
            passage += f" {'from' if end.is_exit_only else 'to'} {reference}"
        name = f"**{escape_markdown(link.name)}:** " if link.name.strip() else ""
        return [
            ReportNote(name + join_facts(passage, link_facts(self._campaign, link))),
            *self.note_blocks(link),
        ]

    def note_blocks(self, thing: Site | Region | HexDetail | Pin | MapLink | Topic) -> list[ReportBlock]:
        texts = ((thing.notes, False), (thing.gm_notes, True))
        hex_map = map_of_notes(self._campaign, thing, self.hex_map)
        return [
            block
            for text, private in texts
            for block in note_blocks(
                replace_links(text, self._campaign, hex_map, self._link_markdown), private, self._assets
            )
        ]

    def _link_markdown(self, link: NoteLink) -> str:
        """A bare number of another map names that map."""
        words, target = link.text, link.target
        if target and target.hex_map is not self.hex_map and parse_hex_number(words) == target.thing:
            words += f" ({target.hex_map.display_name})"
        return self._cross_reference(words, target)

    def _cross_reference(self, words: str, target: LinkTarget | None) -> str:
        """A Markdown link to the target's entry, or plain words if the report has none."""
        anchor = ""
        if target and isinstance(target.thing, Topic):
            anchor = self.entry_anchors.get(id(target.thing), "")
        elif target and (key := self._keys.get(target.hex_map.id)):
            anchor = key.anchor_of(target.thing)
        return f"[{escape_markdown(words)}](#{anchor})" if anchor else escape_markdown(words)


def _region_heading(region: Region) -> str:
    return region.name or "Unnamed region"
