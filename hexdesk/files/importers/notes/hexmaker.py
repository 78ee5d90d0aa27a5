"""Makes records of the table rows and hex notes of the plugin Hexmap World Creator (hexmaker)."""

import re
from collections import defaultdict

from msgspec.structs import replace

from hexdesk.files.importers.common.map_draft import ImportOptions, Role
from hexdesk.files.importers.common.vocabulary import site_kind
from hexdesk.files.importers.notes import hexmaker_map
from hexdesk.files.importers.notes.columns import NoteColumns
from hexdesk.files.importers.notes.draft import Item, MapPlan
from hexdesk.files.importers.notes.hexmaker_map import KEY, Row, hex_named, hexes_in, icon_names
from hexdesk.files.importers.notes.note import Note, Section, paragraphs, trimmed
from hexdesk.files.importers.notes.plain import PlainReader
from hexdesk.files.importers.notes.syntax import WIKI_LINK, link_targets, name_in, split_at_rule
from hexdesk.files.importers.notes.vault import Vault
from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.record import Visibility

_LAYOUT: dict[str, Role] = {"description": "notes"}
_SITE_SECTIONS: dict[str, Visibility] = {"landmark": "obvious", "hidden": "hidden", "secret": "secret"}
_SITE_LISTS = {"towns": "town", "dungeons": "dungeon", "features": "landmark"}
_PLUGIN_FOLDERS = {"tables", "palettes", "workflows"}
_READ_COLUMNS = ("hex", "name", "terrain", "icon", "gm icons", "region", "locked")
_PROMPT = re.compile(r"[*_]?What the party sees and feels.*")
_ITALIC_LINE = re.compile(r"([*_])[^*_].*\1")
_EMPTY_FIELD = re.compile(r"\*\*[\w ]+:\*\*\s*|-{3,}|-\s*")
_HEX_TITLE = re.compile(r"Hex (-?\d+, ?-?\d+)")
_PROMPT_REPEATS = 3  # a line in italics that so many notes share is their template's


class HexmakerReader:
    def __init__(self, vault: Vault, plan: MapPlan, columns: NoteColumns, options: ImportOptions) -> None:
        self._vault, self._plan, self._columns, self._options = vault, plan, columns, options
        self._report = vault.report
        self._plain = PlainReader(vault, plan, options.visibility)
        self._items: list[Item] = []
        self._marked: dict[Hex, Item] = {}  # the site that a hex's name or icon makes
        self._taken: set[Note] = set()
        self._prompts: set[str] = set()

    def read(self, notes: list[Note]) -> tuple[list[Item], list[Note]]:
        """The records, if the folder is this plugin's, and the notes that are still to be read."""
        settings = hexmaker_map.plugin_settings(self._vault)
        maps = hexmaker_map.find_maps(notes, settings)
        if not maps and not any(KEY in note.properties for note in notes):
            return [], notes
        self._set_shape(settings.get("hexOrientation"), has_settings=bool(settings))
        map_notes = {each.note for each in maps}
        hex_notes = {
            note: at for note in notes if note not in map_notes and (at := _hex_of(note)) is not None
        }
        self._taken = {*hex_notes, *filter(None, map_notes)}
        if maps:
            chosen = maps[min(self._options.part, len(maps) - 1)]
            rows = hexmaker_map.read_map(chosen, self._plan, self._vault)
            if chosen.note:
                # A copy, so that a link to the map's note does not lead to one of its sites.
                self._read_rows(rows, Note(chosen.note.path, ""))
                if chosen.note.body or chosen.note.comments:
                    self._taken.remove(chosen.note)
            if len(maps) > 1:
                self._plan.parts = [each.name for each in maps]
                for note in [note for note in hex_notes if _map_name(note) != chosen.name]:
                    self._report.add("Notes of the other maps", str(note.path))
                    del hex_notes[note]
        self._prompts = _shared_italics(list(hex_notes))
        for note, at in hex_notes.items():
            self._read_hex(note, at)
        for note in notes:
            if note not in self._taken and _PLUGIN_FOLDERS.intersection(note.path.parent.parts):
                self._report.add(
                    "The plugin’s palettes and tables. A table can be imported on its own", str(note.path)
                )
                self._taken.add(note)
        return self._items, [note for note in notes if note not in self._taken]

    def _set_shape(self, orientation: object, has_settings: bool) -> None:
        self._plan.format, self._plan.shifted = "Hexmap World Creator", "odd"
        if has_settings:
            self._plan.orientation = "pointy" if orientation == "pointy" else "flat"
        else:
            shape = self._options.orientation
            self._report.add(
                f"The plugin’s settings were not found, so the hexes are taken to be {shape}-topped"
            )

    def _read_rows(self, rows: list[Row], note: Note) -> None:
        regions: dict[str, list[Hex]] = defaultdict(list)
        for row in rows:
            if (at := hex_named(row.get("hex", ""))) is None:
                self._report.add("Rows with no hex number", " ".join(row.values()))
                continue
            if terrain := row.get("terrain"):
                self._plan.terrains[at] = terrain
            if name := name_in(row.get("region", "")):
                regions[name].append(at)
            self._add_icons(note, at, row.get("name", ""), row.get("icon", ""), row.get("gm icons", ""))
            others = [
                f"{key.capitalize()}: {cell}"
                for key, cell in row.items()
                if cell and key not in _READ_COLUMNS
            ]
            if others:
                self._items.append(Item(note, HexDetail(gm_notes=paragraphs(*others)), at))
        for name, hexes in regions.items():
            region = Region(name=name, hexes=tuple(dict.fromkeys(hexes)), visibility=self._options.visibility)
            if own := self._take_note(name, note):
                fields = self._columns.fields(own, own.sections(), {})
                notes, gm_notes = fields.texts(())
                visibility = fields.visibility(self._report) or region.visibility
                region = replace(region, notes=notes, gm_notes=gm_notes, visibility=visibility)
            self._items.append(Item(own or note, region))

    def _add_icons(self, note: Note, at: Hex, name: str, icons: str, gm_icons: str) -> None:
        shown = icon_names(icons)
        if (name or shown) and at not in self._marked:
            self._marked[at] = self._add_icon(note, at, name, shown[0] if shown else "", "obvious")
        for icon in shown[1:]:
            self._add_icon(note, at, "", icon, "obvious")
        for icon in icon_names(gm_icons):
            self._add_icon(note, at, "", icon, "secret")

    def _add_icon(self, note: Note, at: Hex, name: str, icon: str, visibility: Visibility) -> Item:
        kind = site_kind(icon or name)
        if icon and not kind:
            self._report.add("Icons of no kind that Hexdesk has, which are landmarks", f"{icon} ({at!r})")
            name = name or (icon.capitalize() if visibility == "secret" else "")
        self._items.append(
            Item(note, Site(at=at, name=name, kind=kind or "landmark", visibility=visibility), at)
        )
        return self._items[-1]

    def _read_hex(self, note: Note, at: Hex) -> None:
        first_item = len(self._items)
        self._add_icons(note, at, "", note.value("icon"), note.value("gm-icons"))
        for key in ("icon", "gm-icons", "aliases"):
            note.properties.pop(key, None)
        rest = []
        for section in note.sections():
            text, after_rule = map(self._without_prompts, split_at_rule(section.text))
            title = section.title.lower()
            if title in _SITE_LISTS:
                text = self._add_listed_sites(note, at, text, _SITE_LISTS[title])
            if title in _SITE_SECTIONS and text:
                self._add_described_site(note, at, text, _SITE_SECTIONS[title])
            elif text:
                rest.append(
                    Section(0, "", text) if _HEX_TITLE.match(section.title) else section._replace(text=text)
                )
            rest.append(Section(0, "", after_rule))
        fields = self._columns.fields(note, rest, _LAYOUT)
        if terrain := fields.first("terrain"):
            self._plan.terrains.setdefault(at, terrain)
        if fields.visibility(self._report) in ("hidden", "secret"):
            for item in filter(None, (*self._items[first_item:], self._marked.get(at))):
                item.record = replace(item.record, visibility="secret")
        fields.cells = [cell for cell in fields.cells if cell.text != "hex"]  # a tag that every hex has
        self._items.insert(first_item, Item(note, self._plain.detail(fields), at))

    def _add_described_site(self, note: Note, at: Hex, text: str, visibility: Visibility) -> None:
        if visibility != "obvious":
            site = Site(at=at, kind=site_kind(text[:60]) or "landmark", visibility=visibility, gm_notes=text)
            self._items.append(Item(note, site, at))
        elif marked := self._marked.get(at):
            marked.note = note
            marked.record = replace(marked.record, notes=paragraphs(marked.record.notes, text))
        else:
            self._items.append(Item(note, Site(at=at, notes=text), at))

    def _add_listed_sites(self, note: Note, at: Hex, text: str, kind: str) -> str:
        """Returns the lines that are more than a link to a new site."""
        rest = []
        for line in text.split("\n"):
            is_new = False
            for target in filter(None, link_targets(line)):
                name = target.rpartition("/")[2]
                if own := self._take_note(target, note):
                    site = self._plain.site(self._columns.fields(own, own.sections(), {}), at, name, kind)
                elif self._vault.find(target, note.path):  # another hex has it
                    continue
                else:
                    site = Site(at=at, name=name, kind=kind, visibility=self._options.visibility)
                marked, is_new = self._marked.get(at), True
                if marked and isinstance(marked.record, Site) and marked.record.name == site.name:
                    site = replace(site, notes=paragraphs(marked.record.notes, site.notes))
                    marked.note, marked.record = own or note, site
                else:
                    self._items.append(Item(own or note, site, at))
            if not is_new or WIKI_LINK.sub("", line).strip("-*, "):
                rest.append(line)
        return trimmed("\n".join(rest))

    def _take_note(self, address: str, beside: Note) -> Note | None:
        note = self._vault.note_at(address, beside.path)
        if not note or note in self._taken:
            return None
        self._taken.add(note)
        return note

    def _without_prompts(self, text: str) -> str:
        kept = []
        for line in text.split("\n"):
            if line in self._prompts or _PROMPT.fullmatch(line):
                self._report.add("The template’s prompts", line)
            elif not _EMPTY_FIELD.fullmatch(line):
                kept.append(line)
        return trimmed("\n".join(kept))


def _hex_of(note: Note) -> Hex | None:
    if (at := hex_named(note.name)) is not None or KEY not in note.properties:
        return at
    title = _HEX_TITLE.search(note.body)
    return next(iter(hexes_in(title[1])), None) if title else None


def _map_name(note: Note) -> str:
    return name_in(note.value(KEY)).removeprefix("_") or note.path.parent.name


def _shared_italics(notes: list[Note]) -> set[str]:
    users: dict[str, set[Note]] = defaultdict(set)
    for note in notes:
        for line in filter(_ITALIC_LINE.fullmatch, note.body.split("\n")):
            users[line].add(note)
    return {line for line, found in users.items() if len(found) >= _PROMPT_REPEATS}
