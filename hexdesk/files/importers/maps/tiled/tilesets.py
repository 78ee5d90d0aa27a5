"""Reads Tiled's tilesets to name each tile. Tiled has no field for terrain, so several are tried."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import read_file
from hexdesk.files.importers.common.map_draft import ImportReport, SourceTerrain, Thumbnail
from hexdesk.files.importers.common.safe_xml import int_attribute, read_xml
from hexdesk.files.importers.common.text_decoding import read_text
from hexdesk.files.importers.common.vocabulary import words
from hexdesk.files.importers.maps.tiled.json_to_xml import read_json
from hexdesk.files.progress import ignore_progress

_NAME_PROPERTIES = ("terrain", "type", "biome", "name", "kind", "class")
_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")
MAX_FILES = 200


class Tileset:
    """One tileset, whose tiles have the global ids from `first` on."""

    def __init__(self, first: int, element: Element, folder: Path) -> None:
        self.first, self.element, self._folder = first, element, folder
        self._tiles: dict[str | None, list[Element]] = {}
        for tile in element.iterfind("tile"):
            self._tiles.setdefault(tile.get("id"), []).append(tile)
        self._brush_names = dict(_terrain_brushes(element))

    def terrain(self, gid: int) -> SourceTerrain:
        id = gid - self.first
        names = (name for tile in self._tiles.get(str(id), ()) for name in _candidate_names(tile))
        name = next(filter(None, names), "") or self._brush_names.get(str(id))
        if name:
            return SourceTerrain(name, thumbnail=self._thumbnail(id))
        # The tileset's name says nothing of this tile, so it must not be matched by it.
        return SourceTerrain(
            f"{self.element.get('name') or 'Tile'} #{id}", "?", thumbnail=self._thumbnail(id)
        )

    def _thumbnail(self, id: int) -> Thumbnail | None:
        own_images = [image for tile in self._tiles.get(str(id), ()) for image in tile.iterfind("image")]
        image = own_images[0] if own_images else self.element.find("image")
        file = None if image is None else _resolve_relative(self._folder, image.get("source", ""))
        if image is None or not file or not file.is_relative_to(self._folder):
            return None
        if own_images:
            return Thumbnail(file)
        width, height, margin, gap = (
            int_attribute(self.element, name, 0) for name in ("tilewidth", "tileheight", "margin", "spacing")
        )
        columns = int_attribute(self.element, "columns", 0)
        if not columns:
            columns = (int_attribute(image, "width", 0) - margin + gap) // max(width + gap, 1)
        row, column = divmod(id, max(columns, 1))
        box = margin + column * (width + gap), margin + row * (height + gap), width, height
        return Thumbnail(file, box) if all(0 <= part < 2**20 for part in box) else None


class Tilesets:
    """All of a map's tilesets, looked up by a tile's global id."""

    def __init__(self, root: Element, folder: Path, report: ImportReport) -> None:
        listed = root.findall("tileset")
        if len(listed) > MAX_FILES:
            raise BadInput(f"the map has more than {MAX_FILES} tilesets.")
        found = [load_tileset(element, folder.resolve(), report) for element in listed]
        self._sets = [*sorted(found, key=lambda each: -each.first), Tileset(0, Element("tileset"), folder)]

    def containing(self, gid: int) -> Tileset:
        return next(each for each in self._sets if each.first <= gid)

    def terrain(self, gid: int) -> SourceTerrain:
        return self.containing(gid).terrain(gid)


def properties(owner: Element, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Custom properties, with those of a class named like "Biome.kind"."""
    for each in owner.iterfind("properties/property"):
        name = prefix + each.get("name", "")
        items = filter(None, (item.get("value") or item.text for item in each.iterfind(".//item")))
        if value := (each.get("value") or each.text or "").strip() or "; ".join(items).strip():
            yield name, value
        yield from properties(each, f"{name}.")


def read_linked_file(folder: Path, source: str, tag: str) -> tuple[Element, Path]:
    """The tileset or template that a map names, and its folder."""
    file = _resolve_relative(folder, source)
    if not file or file.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"it is not a {tag} file near the map.")
    text = read_text(read_file(file))
    found = read_json(text, tag) if text.lstrip().startswith("{") else read_xml(text, ignore_progress)
    if found.tag != tag:
        raise BadInput(f"it is not a {tag}.")
    return found, file.parent


def load_tileset(element: Element, folder: Path, report: ImportReport) -> Tileset:
    """Reads an embedded or external tileset. Its path may leave the map's folder, so only names are taken."""
    first, source = int_attribute(element, "firstgid", 1), element.get("source")
    if not source:
        return Tileset(first, element, folder)
    try:
        found, found_in = read_linked_file(folder, source, "tileset")
        if "tilewidth" not in found.attrib:
            raise BadInput("it is not a tileset.")
    except BadInput as error:
        report.add("Tilesets that could not be read, whose tiles go by number", f"{source}: {error}")
        return Tileset(first, Element("tileset", name=PureWindowsPath(source).stem), folder)
    return Tileset(first, found, found_in)


def _resolve_relative(folder: Path, source: str) -> Path | None:
    """Resolves a relative path. None for an absolute path, a network share or a URL."""
    path = PureWindowsPath(source)
    if not source or path.anchor or ":" in source or "\0" in source:
        return None
    try:
        return folder.joinpath(*path.parts).resolve()
    except (OSError, RuntimeError):
        return None


def _candidate_names(tile: Element) -> Iterator[str]:
    """Possible names for a tile, the best first. Some may be empty."""
    yield (tile.get("type") or tile.get("class") or "").strip()
    named = [(name.lower().split(".")[0], value) for name, value in properties(tile) if words(value)]
    for key in _NAME_PROPERTIES:
        yield from (value for name, value in named if name == key)
    for image in tile.iterfind("image"):
        file_words = words(PureWindowsPath(image.get("source", "")).stem)
        yield " ".join(word for word in file_words if word not in ("hex", "tile")).capitalize()


def _terrain_brushes(tileset: Element) -> Iterator[tuple[str, str]]:
    """For each tile's id, the Wang colour or older terrain type that covers most of it."""

    def commonest(names: list[str], indices: str, first: int) -> str:
        found = (int(index) - first for index in re.findall(r"(?<![-\w])\d{1,4}\b", indices))
        counts = Counter(names[index] for index in found if 0 <= index < len(names))
        return counts.most_common(1)[0][0] if counts else ""

    names = [terrain.get("name", "") for terrain in tileset.iter("terrain")]
    for tile in tileset.iterfind("tile[@terrain]"):
        yield tile.get("id", ""), commonest(names, tile.get("terrain", ""), 0)
    for wang in tileset.iter("wangset"):
        names = [colour.get("name", "") for colour in wang.iterfind("wangcolor")]
        for tile in wang.iterfind("wangtile"):
            if name := commonest(names, tile.get("wangid", ""), 1):
                yield tile.get("tileid", ""), name
