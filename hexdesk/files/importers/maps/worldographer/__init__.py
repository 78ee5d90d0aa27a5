"""Imports Worldographer's maps, classic and 2025."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.limits import check_extent
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft
from hexdesk.files.importers.common.safe_xml import int_attribute, read_xml
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.maps.worldographer.level import Level
from hexdesk.files.importers.maps.worldographer.places import read_labels, read_places
from hexdesk.files.importers.maps.worldographer.shapes import read_shapes
from hexdesk.files.importers.maps.worldographer.tiles import read_tiles
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.grid import Layout

_MAP_TAG = re.compile(r"<map\b[^<>]*\s(type|hexOrientation)=")


def evidence(source: SourceFile) -> Evidence:
    return certain_if(source.suffix == ".wxx" or (source.is_xml and _MAP_TAG.search(source.text, 0, 100_000)))


def _check_declared_size(tag: str, attributes: Mapping[str, str]) -> None:
    """A callback for `read_xml` that refuses a map that is too large as soon as its size is read."""
    if tag == "tiles" and "tilesWide" in attributes:
        check_extent(0, 0, int_attribute(attributes, "tilesWide"), int_attribute(attributes, "tilesHigh"))


def read(source: SourceFile, options: ImportOptions, progress: Progress) -> MapDraft:
    root = read_xml(source.text, sub_progress(progress, 0, 0.3), _check_declared_size)
    return _read_map(root, options, sub_progress(progress, 0.3, 1))


def _read_map(root: Element, options: ImportOptions, progress: Progress) -> MapDraft:
    levels = sorted(
        root.findall("tiles"), key=lambda tiles: tiles.get("viewLevel") != root.get("lastViewLevel")
    )
    if root.get("type") == "WORLD-CONFIG" or not levels:
        raise BadInput("this Worldographer file has no map in it. It may be a set of icons or settings.")
    tiles = levels[min(options.part, len(levels) - 1)]
    draft = _empty_draft(root, tiles)
    draft.parts = [f"{each.get('viewLevel', '').capitalize()} level" for each in levels]
    draft.level = draft.parts[levels.index(tiles)]
    level = Level(root, tiles.get("viewLevel"), draft)
    read_tiles(level, tiles, sub_progress(progress, 0, 0.6))
    read_places(level)
    read_labels(level)
    read_shapes(level, sub_progress(progress, 0.6, 1))
    if root.get("mapProjection", "FLAT") != "FLAT":
        draft.report.add("The map’s projection: its hexes are laid out flat, and its edges do not join")
    for page in root.iterfind("informations//information"):
        if page.get("type") != "Information":
            draft.report.add("World information, which Worldographer makes up", page.get("title", ""))
    for key in root.iterfind("mapkey"):
        scale = key.get("scaleText", "?")
        if "?" not in scale and scale.strip():
            draft.report.add("The scale: a hex’s size comes from the rulebook’s settings", scale)
    return draft


def _empty_draft(root: Element, tiles: Element) -> MapDraft:
    shape = root.get("hexOrientation", "COLUMNS").upper()
    if shape not in ("COLUMNS", "ROWS"):
        raise BadInput(f"this Worldographer map has a {shape[:20].lower()} grid, and Hexdesk needs hexes.")
    numbers = next((found.attrib for found in root.iterfind("gridandnumbering")), {})
    left, top = int_attribute(numbers, "numberFirstCol", 0), int_attribute(numbers, "numberFirstRow", 0)
    flat = shape == "COLUMNS"
    # The second column, or row, is the shifted one, whatever its number.
    first = left if flat else top
    layout = Layout.of("flat" if flat else "pointy", "even" if first % 2 else "odd")
    draft = MapDraft(
        "Worldographer",
        layout,
        left,
        top,
        int_attribute(tiles, "tilesWide"),
        int_attribute(tiles, "tilesHigh"),
    )
    draft.numbering = "03.04" if numbers.get("numberSeparator", ".") else "0304"
    if numbers.get("numberOrder", "COL_ROW") != "COL_ROW":
        draft.report.add("Row-first hex numbers: Hexdesk writes the column first")
    return draft
