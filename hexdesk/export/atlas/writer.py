"""What every page of the atlas is written with: the campaign, the links between pages, notes and pictures."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from hexdesk.export.atlas.ids import PageIds
from hexdesk.export.atlas.markup import Html, element, joined, labelled, link
from hexdesk.export.atlas.pictures import FOLDER, PictureStore, SizedPicture
from hexdesk.export.note_parts import note_parts
from hexdesk.export.report_html import note_html
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink
from hexdesk.model.map_tree import in_tree_order
from hexdesk.model.note_images import NoteImage
from hexdesk.model.note_targets import (
    LinkTarget,
    NoteLink,
    map_of_notes,
    replace_links,
    target_name,
)
from hexdesk.model.party import Party
from hexdesk.model.pins import Pin
from hexdesk.model.relations import relations
from hexdesk.model.topics import Topic
from hexdesk.planning.itinerary_text import escape_markdown

_note_html = lru_cache(maxsize=20_000)(note_html)  # a live view writes every page again at each step


class Writer:
    """One build's source, and the parts that its pages share."""

    def __init__(
        self, source: ExportSource, pictures: PictureStore, checkpoint: Callable[[], object]
    ) -> None:
        self.checkpoint = checkpoint  # for long loops to call
        self.source, self.campaign, self.pictures = source, source.campaign, pictures
        self.for_gm = source.has_secrets
        # The players' source has the real party's figures, for routes, and so is not read for it.
        self.party: Party | None = source.party if self.for_gm else next(iter(self.campaign.parties), None)
        self.is_lost = bool(self.party and self.party.lost and self.party.at is None)
        in_order = (hex_map for _, hex_map in in_tree_order(self.campaign))
        self.maps = [each for each in in_order if not (self.is_lost and each is source.hex_map)]
        self.ids = PageIds(self.campaign, self.maps)

    def map_name(self, hex_map: Map) -> str:
        if name := hex_map.name or hex_map.look.title:
            return name
        if len(self.campaign.maps) == 1:
            return self.campaign.name or "The map"
        return hex_map.display_name if self.for_gm else "Unnamed map"

    def place_name(self, hex_map: Map, at: Hex, seen_from: Map | None = None) -> str:
        """Its sites or its number, and its map unless that goes without saying."""
        names = ", ".join(site.name for site in hex_map.sites_at(at) if site.name.strip())
        name = names or f"Hex {hex_map.hex_number(at)}"
        is_plain = hex_map is seen_from or len(self.campaign.maps) == 1
        return name if is_plain else f"{name} ({self.map_name(hex_map)})"

    def link_to(self, target: LinkTarget, seen_from: Map | None = None) -> Html:
        hex_map, thing = target
        if isinstance(thing, Hex):
            words = self.place_name(hex_map, thing, seen_from)
        else:
            words = self.map_name(thing) if isinstance(thing, Map) else target_name(target)
        return link(self.ids.of(target), words or "Unnamed")

    def relations(self, hex_map: Map, thing: Entry | Region | Hex) -> Html:
        return joined(
            labelled(title, map(self.link_to, targets))
            for title, targets in relations(self.campaign, LinkTarget(hex_map, thing))
        )

    def notes(self, thing: Site | Region | HexDetail | Pin | MapLink | Topic, hex_map: Map) -> Html:
        hex_map = map_of_notes(self.campaign, thing, hex_map)
        return joined(self.note(thing.notes, hex_map), self.note(thing.gm_notes, hex_map, private=True))

    def note(self, markdown: str, hex_map: Map, private: bool = False) -> Html:
        """A note on this map, with each of its images after the paragraph that names it."""
        if not markdown.strip():
            return Html()
        parts = self._note_parts(replace_links(markdown, self.campaign, hex_map, self._link_markdown))
        if private:
            return element("aside", element("b", "GM"), parts, class_="note gm", dir="auto")
        return element("div", parts, class_="note", dir="auto")

    def _link_markdown(self, note_link: NoteLink) -> str:
        words, page_id = escape_markdown(note_link.text), self.ids.of(note_link.target)
        return f"[{words}](#{page_id})" if page_id else words

    def _note_parts(self, markdown: str) -> Iterator[Html]:
        for text, images in note_parts(markdown, self._note_image):
            yield Html(_note_html(text))
            yield from images

    def _note_image(self, found: NoteImage) -> Html | None:
        picture = self.pictures.add_asset(self.source.assets, found.name)
        return image(picture, found.description) if picture else None

    def site_icon(self, site: Site) -> Html:
        return icon(self.pictures.add_site_icon(site.kind))


def image(picture: SizedPicture, description: str) -> Html:
    name, width, height = picture
    size = {"width": width, "height": height}
    return element("img", src=f"{FOLDER}/{name}", data_picture=name, alt=description, loading="lazy", **size)


def icon(picture_name: str) -> Html:
    """The script fills it in, so that a file holds each icon once."""
    return element("img", data_icon=picture_name, alt="", class_="icon")
