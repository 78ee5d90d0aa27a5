"""Writes the text of each note of a folder."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from hexdesk.export.facts import terrain_name
from hexdesk.export.keyed_hexes import in_number_order
from hexdesk.export.notes.pages import FOLDERS, Page, Pages
from hexdesk.files.notes_folder import GM_NOTES, OVERVIEW, PICTURES, PLAYERS_NOTES, RECORD, to_section
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.note_images import find_images, image_markdown
from hexdesk.model.note_links import LINK, link_words
from hexdesk.model.note_targets import resolve_link
from hexdesk.model.pins import Pin
from hexdesk.model.topics import faction_named

_ON_A_MAP = ("hex", "site", "pin", "region")


class NoteWriter:
    def __init__(self, campaign: Campaign, has_secrets: bool) -> None:
        self._campaign, self._has_secrets, self.pages = campaign, has_secrets, Pages(campaign)

    def notes(self, edition: str) -> Iterator[tuple[str, str]]:
        """Each note's path and text, the index last."""
        # Writing a note may add one for a hex that it names. A map's note lists them all, so it comes later.
        for page in self.pages.all:
            if page.kind != "map":
                yield page.path, self._note(page)
        for page in self.pages.of_kind("map"):
            yield page.path, self._note(page)
        yield f"{self.pages.index_name}.md", self._index(edition)

    def _index(self, edition: str) -> str:
        lists = [f"- {edition}"]
        for kind, title in FOLDERS.items():
            if kind not in _ON_A_MAP and (links := [f"- {page.link}" for page in self.pages.of_kind(kind)]):
                lists += [f"### {title}", "\n".join(links)]
        return _note_text({RECORD: "campaign"}, [f"## {OVERVIEW}", *lists])

    def _note(self, page: Page) -> str:
        subject, parts = page.subject, []
        if overview := list(filter(None, self._overview(page))):
            parts += [f"## {OVERVIEW}", *overview]
        if not isinstance(subject, Map):
            parts += [f"## {PLAYERS_NOTES}", self._text(subject.notes, page)]
            if self._has_secrets:
                parts += [f"## {GM_NOTES}", self._text(subject.gm_notes, page)]
        return _note_text(self._properties(page), parts)

    def _properties(self, page: Page) -> dict[str, Any]:
        subject, hex_map = page.subject, page.hex_map
        found: dict[str, Any] = {"map": hex_map.id if page.kind in _ON_A_MAP else ""}
        if page.at is not None:
            found["hex"] = hex_map.hex_number(page.at)
        if isinstance(subject, HexDetail) and page.at is not None:
            found["terrain"] = terrain_name(self._campaign.terrain_table[hex_map.terrain_at(page.at)])
        elif isinstance(subject, Site):
            found |= {"kind": subject.kind, "tags": list(subject.tags)}
            pictures = {
                "symbol": subject.image,
                "picture": subject.picture,
                "players-picture": subject.players_picture,
            }
            found |= {key: f"[[{name}]]" for key, name in pictures.items() if name}
        elif isinstance(subject, Pin) and page.site:
            found |= {"site": page.site.link, "x": subject.x, "y": subject.y}
        elif isinstance(subject, Entry):
            found |= self._entry_properties(subject)
        found |= {"visibility": getattr(subject, "visibility", ""), "number": page.number or ""}
        properties = {RECORD: page.kind}
        # Without a name of its own, a note that is renamed renames its record.
        if not isinstance(subject, HexDetail):
            name = subject.display_name if isinstance(subject, Map) else subject.name
            if name != page.name:
                properties["name"] = name
        return properties | {key: value for key, value in found.items() if value not in ("", [], None)}

    def _entry_properties(self, entry: Entry) -> dict[str, Any]:
        faction = faction_named(self._campaign, entry.faction)
        return {
            "status": entry.status,
            "faction": self.pages.of(faction).link if faction else entry.faction,
            "places": list(map(self._place_link, entry.places)),
            "deadline": entry.deadline,
            "truth": entry.truth if entry.kind == "rumour" and self._has_secrets else "",
            "true-place": entry.true_place and self._place_link(entry.true_place),
        }

    def _overview(self, page: Page) -> Iterator[str]:
        """Pictures, and lists of links to the notes round this one."""
        subject, hex_map, pages = page.subject, page.hex_map, self.pages
        if isinstance(subject, Map):
            yield image_markdown(map_picture_name(page), "Map")
            noted = (each.at for each in pages.of_kind("hex") if each.hex_map is hex_map)
            hexes = (
                pages.of_hex(hex_map, at) for at in in_number_order(at for at in noted if at is not None)
            )
            yield "\n".join(f"- {each.link} {', '.join(self._site_links(each))}".rstrip() for each in hexes)
            yield "\n".join(f"- Region: {pages.of(region).link}" for region in hex_map.regions)
        elif isinstance(subject, HexDetail):
            yield "\n".join(
                f"- {link}" for link in [f"Map: {pages.of(hex_map).link}", *self._site_links(page)]
            )
        elif isinstance(subject, Site):
            if subject.main_picture:
                yield _picture(subject.main_picture, "Picture")
            pins = (f"- {pages.of_pin(subject, pin).link}" for pin in subject.pins)
            yield "\n".join([f"- Hex: {pages.of_hex(hex_map, subject.at).link}", *pins])
        elif isinstance(subject, Region):
            yield f"- Map: {pages.of(hex_map).link}"
        elif isinstance(subject, MapLink):
            yield "\n".join(
                dict.fromkeys(f"- {self._place_link(end)}" for end in (subject.start, subject.end))
            )
        elif isinstance(subject, GameSession) and subject.date:
            yield f"- Played on {subject.date}"

    def _site_links(self, page: Page) -> list[str]:
        sites = page.hex_map.sites_at(page.at) if page.at is not None else []
        return [self.pages.of(site).link for site in sites]

    def _place_link(self, place: Place) -> str:
        return self.pages.of_hex(self._campaign.map_by_id(place.map), place.at).link

    def _text(self, text: str, page: Page) -> str:
        def new_link(link: re.Match[str]) -> str:
            words = link_words(link[1], link[2])
            if not (target := resolve_link(link[1].removesuffix("\\"), self._campaign, page.hex_map)):
                return link[0] if self._has_secrets else words
            name = self.pages.of_target(target).name
            if name.casefold() == words.casefold():
                return f"[[{words}]]"
            line_start = link.string.rfind("\n", 0, link.start()) + 1
            bar = "\\|" if link.string.startswith("|", line_start) else "|"  # in a table
            return f"[[{name}{bar}{words}]]"

        for image in reversed(list(find_images(text))):
            text = text[: image.start] + _picture(image.name, image.description) + text[image.end :]
        return to_section(LINK.sub(new_link, text))


def map_picture_name(page: Page) -> str:
    """It lies beside the map's note."""
    return f"{page.name}.jpg"


def _picture(name: str, description: str) -> str:
    return image_markdown(f"../{PICTURES}/{name}", description)


def _note_text(properties: dict[str, Any], parts: list[str]) -> str:
    front_matter = yaml.dump(properties, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
    return f"---\n{front_matter}---\n" + "\n\n".join(part for part in parts if part.strip()) + "\n"


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Obsidian's YAML takes 0809 for a number, though this one's does not.
        is_plain = data[:1].isalpha() and data.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_str)
