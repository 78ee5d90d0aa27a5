"""Makes records of notes that follow no layout: hexes and sites, and entries for all the rest."""

import re
from collections import Counter, defaultdict

from hexdesk.files.importers.common.map_draft import Role
from hexdesk.files.importers.common.terrain_matching import is_only_terrain
from hexdesk.files.importers.common.vocabulary import site_kind
from hexdesk.files.importers.notes.columns import Fields
from hexdesk.files.importers.notes.draft import Item, MapPlan
from hexdesk.files.importers.notes.note import Note, paragraphs
from hexdesk.files.importers.notes.recognising import NoteHex, entry_kind, find_hexes, hex_in, site_kind_of
from hexdesk.files.importers.notes.syntax import link_targets, name_in
from hexdesk.files.importers.notes.vault import PICTURE_SUFFIXES, Vault
from hexdesk.grid import Hex
from hexdesk.model.entries import Entry, EntryKind
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map_links import Place
from hexdesk.model.note_images import image_markdown
from hexdesk.model.record import Visibility

_WHEREABOUTS = ("location", "locations", "place", "places", "home", "town", "ort", "lieu", "lugar", "local")
_PICTURE_KEYS = ("image", "picture", "portrait", "cover", "banner", "map", "bild", "imagem", "imagen")
_FACTION_KEYS = ("faction", "organization", "organisation", "affiliation", "fraktion", "facção", "facción")
_STATUS_KEYS = ("status", "state", "statut", "estado")
_REMARK = re.compile(r"\s\(.*|\s\[.*")


class PlainReader:
    """`visibility` is for sites whose notes give none."""

    def __init__(self, vault: Vault, plan: MapPlan, visibility: Visibility) -> None:
        self._vault, self._plan, self._report, self._visibility = vault, plan, vault.report, visibility

    def read(self, notes: dict[Note, Fields], known: list[Item]) -> list[Item]:
        """`known` has the records that other readers have made, which these notes may name."""
        kinds = {note: each for note, fields in notes.items() if (each := entry_kind(note, fields))}
        hexes = find_hexes(notes, self._report)
        items = []
        keyed = {note: found for note, found in hexes.items() if note not in kinds or not found.name}
        for note, found in keyed.items():
            items.append(self._hex_item(notes[note], found))
        if keyed and not self._plan.extent:
            self._plan.numbering = Counter(each.number.style for each in keyed.values()).most_common(1)[0][0]
        located = {item.note: item for item in reversed([*known, *items]) if item.at is not None}
        items += self._linked_sites(
            {n: f for n, f in notes.items() if n not in keyed and n not in kinds}, located
        )
        located |= {item.note: item for item in items}
        for note, fields in notes.items():
            if note not in located:
                kind, is_stated = kinds.get(note, ("note", False))
                if kind != "note" and not is_stated:
                    self._report.add(
                        "Kinds that were taken from a folder’s name or a tag", f"{note.path}: {kind}"
                    )
                places = [Place(at=hexes[note].number.at)] if note in hexes else []
                places += [
                    Place(map=each.map, at=each.at)
                    for each in self._whereabouts(fields, located)
                    if each.at is not None
                ]
                items.append(Item(note, self._entry(fields, kind, is_stated, places)))
        return items

    def site(self, fields: Fields, at: Hex, name: str, kind: str) -> Site:
        picture = self._picture(fields)
        used: list[Role] = ["hex", "column", "row", "terrain", "name", "tags"]
        if stated := site_kind(fields.first("kind")):
            used.append("kind")
        notes, gm_notes = fields.texts(used)
        name, remark = self._without_remark(name, fields.note)
        return Site(
            at=at,
            name=name,
            kind=stated or (kind if kind != "landmark" else "") or site_kind(name) or "landmark",
            tags=tuple(dict.fromkeys(fields.tags)),
            visibility=fields.visibility(self._report) or self._visibility,
            notes=notes,
            gm_notes=paragraphs(remark, gm_notes),
            picture=picture,
        )

    def detail(self, fields: Fields) -> HexDetail:
        notes, gm_notes = fields.texts(("hex", "column", "row", "terrain", "name"))
        # A hex has no visibility, and the players read its notes once they have been there.
        if fields.visibility(self._report) in ("hidden", "secret") and notes:
            self._report.add("Secret hexes, all of whose text is the GM’s", str(fields.note.path))
            return HexDetail(gm_notes=paragraphs(notes, gm_notes))
        return HexDetail(notes=notes, gm_notes=gm_notes)

    def _hex_item(self, fields: Fields, found: NoteHex) -> Item:
        at, note = found.number.at, fields.note
        name, terrain = fields.first("name") or found.name, fields.first("terrain")
        number = hex_in(name)
        if number and number.at == at:
            name = number.rest
        if name and (
            name.casefold() == terrain.casefold()
            or (not terrain and " " not in name and is_only_terrain(name))
        ):
            name, terrain = "", terrain or name
        if terrain and self._plan.terrains.setdefault(at, terrain).casefold() != terrain.casefold():
            self._report.add("Second terrains of one hex", f"{terrain}, in {note.path}")
        if name or site_kind(fields.first("kind")):
            return Item(note, self.site(fields, at, name, site_kind_of(note, fields)), at)
        return Item(note, self.detail(fields), at)

    def _linked_sites(self, notes: dict[Note, Fields], located: dict[Note, Item]) -> list[Item]:
        """A place with no hex is where its `location` is, or else in the only hex that links to it."""
        linked_from: dict[Note | None, list[Item]] = defaultdict(list)
        for note, item in located.items():
            for target in link_targets(note.body):
                linked_from[self._vault.note_at(target, note.path)].append(item)
        items = []
        for note, fields in notes.items():
            if not (kind := site_kind_of(note, fields)):
                continue
            homes = self._whereabouts(fields, located) or linked_from[note]
            if len({(home.map, home.at) for home in homes}) == 1 and (at := homes[0].at) is not None:
                site = self.site(fields, at, fields.first("name") or note.name, kind)
                items.append(Item(note, site, at, homes[0].map))
                self._report.add(
                    "Places whose hex was taken from a link", f"{note.path}: {homes[0].note.name}"
                )
            else:
                self._report.add("Places with no hex, which are plain notes", str(note.path))
        return items

    def _whereabouts(self, fields: Fields, located: dict[Note, Item]) -> list[Item]:
        note = fields.note
        names = (name_in(value) for key in _WHEREABOUTS for value in note.values(key))
        linked = (self._vault.note_at(name, note.path) for name in names)
        return [located[each] for each in linked if each in located]

    def _entry(self, fields: Fields, kind: EntryKind, is_stated: bool, places: list[Place]) -> Entry:
        status, picture = fields.take(*_STATUS_KEYS), self._picture(fields)
        faction = name_in(fields.take(*_FACTION_KEYS)) if kind == "person" else ""
        used: list[Role] = ["name", "kind"] if is_stated else ["name"]
        notes, gm_notes = fields.texts([*used, "hex"] if places else used)
        name, remark = self._without_remark(fields.first("name") or fields.note.name, fields.note)
        return Entry(
            name=name,
            kind=kind,
            status=status,
            faction=faction,
            visibility=fields.visibility(self._report) or "secret",
            notes=notes,
            gm_notes=paragraphs(image_markdown(picture) if picture else "", remark, gm_notes),
            places=tuple({(place.map, place.at): place for place in places}.values()),
        )

    def _without_remark(self, name: str, note: Note) -> tuple[str, str]:
        """A remark in brackets may give away a secret: "Old Tom (the killer)"."""
        short = _REMARK.sub("", name).strip()
        if not short or short == name:
            return name, ""
        self._report.add("Names with a remark, which goes into the GM’s notes", str(note.path))
        return short, name

    def _picture(self, fields: Fields) -> str:
        for key in _PICTURE_KEYS:
            value = fields.note.value(key)
            address = next(iter(link_targets(value)), value)
            if address.lower().endswith(PICTURE_SUFFIXES) and fields.take(key):
                return self._vault.asset(address, fields.note.path)
        return ""
