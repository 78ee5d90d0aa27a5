"""The atlas's pages for one map: its own, and those of its regions, keyed hexes, pictures and pins."""

from collections.abc import Iterator

from hexdesk.export.atlas.ids import hex_page_id, map_key
from hexdesk.export.atlas.map_data import STATE_WORDS, hex_miles, marks_on
from hexdesk.export.atlas.markup import (
    Content,
    Html,
    button,
    element,
    facts_line,
    labelled,
    page,
    row,
    row_list,
)
from hexdesk.export.atlas.picture_pages import picture_pages, picture_preview
from hexdesk.export.atlas.pictures import SizedPicture
from hexdesk.export.atlas.shapes import outline_of
from hexdesk.export.atlas.writer import Writer, image
from hexdesk.export.facts import (
    feature_facts,
    link_facts,
    passage_text,
    site_facts,
    terrain_name,
    visibility_text,
)
from hexdesk.export.keyed_hexes import in_number_order, keyed_hexes
from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.model.map import Map
from hexdesk.model.map_nesting import children_by_hex
from hexdesk.model.map_tree import children, parent_of
from hexdesk.model.note_targets import LinkTarget
from hexdesk.model.party import FogState
from hexdesk.numbers import count_text
from hexdesk.wording import join_facts


class PlacePages:
    """The writer of one map's pages."""

    def __init__(self, writer: Writer, hex_map: Map) -> None:
        self._writer, self._map, self._key = writer, hex_map, map_key(hex_map.id)
        self._fog = writer.source.fogs.get(hex_map.id)
        self._marks = marks_on(writer, hex_map)
        self._children = children_by_hex(writer.campaign, hex_map)
        self._ends: dict[Hex, list[LinkEnd]] = {}
        for end in ends_on(writer.campaign, hex_map):
            self._ends.setdefault(end.at, []).append(end)
        self._regions = sorted(hex_map.regions, key=lambda region: region.name.casefold())
        placed = (
            place.at
            for entry in writer.campaign.entries
            for place in entry.places
            if writer.campaign.same_map(place.map, hex_map.id)
        )
        self._with_words = {*keyed_hexes(hex_map, hex_map.hex_rect), *self._ends, *self._marks, *placed}
        keyed = self._with_words | self._children.keys()
        self._hexes = in_number_order(at for at in keyed if at in hex_map.hex_rect)
        self._regions_at: dict[Hex, list[Region]] = {}
        for region in sorted(self._regions, key=lambda region: len(region.hexes)):  # the innermost first
            for at in keyed.intersection(region.hexes):
                self._regions_at.setdefault(at, []).append(region)

    def pages(self, overview: SizedPicture) -> Iterator[tuple[str, Html]]:
        yield self._key, self._map_page(overview)
        for at in self._hexes:
            yield self._hex_page(at)
            for site in self._map.sites_at(at):
                yield from picture_pages(self._writer, self._map, site)
        yield from map(self._region_page, self._regions)

    def _link_to(self, thing: Region | Map) -> Html:
        return self._writer.link_to(LinkTarget(thing if isinstance(thing, Map) else self._map, thing))

    def _map_page(self, overview: SizedPicture) -> Html:
        writer, hex_map = self._writer, self._map
        name, parent = writer.map_name(hex_map), parent_of(writer.campaign, hex_map)
        return page(
            self._key,
            name,
            facts_line(f"A hex is {count_text(hex_miles(writer, hex_map), 'mile')} across"),
            element("figure", image(overview, f"A map of {name}"), class_="overview"),
            labelled("Part of", [self._link_to(parent)] if parent else []),
            labelled("In detail", map(self._link_to, children(writer.campaign, hex_map))),
            self.lists(),
            class_="map",
            data_view=self._key,
        )

    def lists(self) -> Content:
        """The map's sites, passages and regions."""
        writer, hex_map = self._writer, self._map
        sites = sorted(hex_map.sites, key=lambda site: site.name.casefold())
        found: list[Html] = []
        rumoured: list[Html] = []
        for site in sites:
            is_rumour = self._state(site.at) == FogState.RUMOURED
            detail = join_facts("" if is_rumour else site_facts(site), hex_map.hex_number(site.at))
            icon = None if is_rumour else writer.site_icon(site)
            rows = rumoured if is_rumour else found
            rows.append(row(hex_page_id(hex_map, site.at), site.name or "Unnamed", detail, icon))
        ends = (end for here in self._ends.values() for end in here)
        return [
            row_list("Sites", found),
            row_list("Only heard of", rumoured),
            row_list("Passages", map(self._passage_row, ends)),
            row_list("Regions", map(self._region_row, self._regions)),
        ]

    def _passage_row(self, end: LinkEnd) -> Html:
        detail = join_facts(passage_text(end.link), self._map.hex_number(end.at))
        return row(hex_page_id(self._map, end.at), end.name or "Unnamed", detail)

    def _region_row(self, region: Region) -> Html:
        return row(self._writer.ids.of(LinkTarget(self._map, region)), region.name or "Unnamed region")

    def _region_page(self, region: Region) -> tuple[str, Html]:
        page_id = self._writer.ids.of(LinkTarget(self._map, region))
        return page_id, page(
            page_id,
            region.name or "Unnamed region",
            facts_line("Realm" if region.realm else "Region", visibility_text(region)),
            self._writer.relations(self._map, region),
            self._writer.notes(region, self._map),
            class_="region",
            data_view=self._key,
            data_outline=outline_of(self._map.layout, region.hexes),
        )

    def _state(self, at: Hex) -> int | None:
        return self._fog[self._map.hex_rect.cell(at)] if self._fog else None

    def _hex_page(self, at: Hex) -> tuple[str, Html]:
        writer, hex_map, state = self._writer, self._map, self._state(at)
        page_id, sites = hex_page_id(hex_map, at), hex_map.sites_at(at)
        number = f"Hex {hex_map.hex_number(at)}"
        terrain = terrain_name(writer.campaign.terrain_table[hex_map.terrain_at(at)])
        names = [site.name for site in sites] or [end.name for end in self._ends.get(at, ())]
        title = ", ".join(name for name in names if name.strip()) or terrain or number
        is_one_site = len(sites) == 1 and state != FogState.RUMOURED
        state_word = STATE_WORDS.get(FogState(state), "") if state is not None and writer.party else ""
        facts = (site_facts(sites[0]) if is_one_site else "", terrain, number, state_word)
        return page_id, page(
            page_id,
            title,
            facts_line(*(fact for fact in facts if fact != title)),
            self._hex_content(at),
            icon=writer.site_icon(sites[0]) if is_one_site else None,
            class_="hex" if at in self._with_words else "hex contents",
            data_view=self._key,
            data_hex=f"{at.column},{at.row}",
        )

    def _hex_content(self, at: Hex) -> Iterator[Content]:
        writer, hex_map = self._writer, self._map
        sites, detail = hex_map.sites_at(at), hex_map.hexes.get(at, HexDetail())
        for site in sites:
            if len(sites) > 1:
                yield element("h3", site.name or "Unnamed"), facts_line(site_facts(site))
            yield writer.notes(site, hex_map), picture_preview(writer, hex_map, site)
        yield writer.notes(detail, hex_map)
        if detail.feature:
            yield element("h3", detail.feature.name or "Obstacle"), facts_line(feature_facts(detail.feature))
        yield labelled("Pinned here", (mark.text for mark in self._marks.get(at, ()) if mark.kind == "pin"))
        yield writer.relations(hex_map, at)
        yield labelled("In", map(self._link_to, self._regions_at.get(at, ())))
        for end in self._ends.get(at, ()):
            yield from self._passage(end)
        for child in self._children.get(at, ()):
            yield button(map_key(child.id), f"Step into {writer.map_name(child)}")

    def _passage(self, end: LinkEnd) -> Iterator[Html]:
        writer, far = self._writer, end.far_end.place
        yield element("h3", end.name or "Passage")
        yield facts_line(passage_text(end.link), link_facts(writer.campaign, end.link))
        yield writer.notes(end.link, self._map)
        if not end.link.leads_nowhere:
            far_map = writer.campaign.map_by_id(far.map)
            place = writer.place_name(far_map, far.at, self._map)
            yield button(hex_page_id(far_map, far.at), f"{'From' if end.is_exit_only else 'To'} {place}")
