"""Imports Tiled's hexagonal maps."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft
from hexdesk.files.importers.common.safe_xml import int_attribute, read_xml
from hexdesk.files.importers.common.snapping import add_curves
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.maps.tiled.cells import read_cells
from hexdesk.files.importers.maps.tiled.json_to_xml import read_json
from hexdesk.files.importers.maps.tiled.layers import TileChunk, layers, read_chunks
from hexdesk.files.importers.maps.tiled.objects import ObjectReader
from hexdesk.files.importers.maps.tiled.templates import Templates
from hexdesk.files.importers.maps.tiled.tilesets import Tilesets, properties
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.files.size_limits import check_size
from hexdesk.grid import Layout

_GRIDS = {"orthogonal": "a square grid", "isometric": "a diamond grid", "staggered": "a diamond grid"}
_MAP_TAG = re.compile(r"<map\b[^<>]*\sorientation=")


def evidence(source: SourceFile) -> Evidence:
    if source.is_xml:
        return certain_if(source.suffix == ".tmx" or _MAP_TAG.search(source.text, 0, 100_000))
    return certain_if(source.suffix in (".tmx", ".tmj") or {"orientation", "layers"} <= source.json.keys())


def read(source: SourceFile, options: ImportOptions, progress: Progress) -> MapDraft:
    parsing = sub_progress(progress, 0, 0.3)
    root = read_json(source.text, "map") if source.is_json else read_xml(source.text, parsing)
    return _read_map(root, source.path.parent, sub_progress(progress, 0.3, 1))


def _read_map(root: Element, folder: Path, progress: Progress) -> MapDraft:
    if (grid := root.get("orientation", "")) != "hexagonal":
        raise BadInput(f"this Tiled map has {_GRIDS.get(grid, 'no hex grid')}, and Hexdesk needs hexes.")
    layout = Layout.of(
        "flat" if root.get("staggeraxis") == "x" else "pointy",
        "even" if root.get("staggerindex") == "even" else "odd",
    )
    all_layers = list(layers(root))
    tile_layers = [layer for layer in all_layers if layer.element.tag == "layer"]
    if not any(layer.visible for layer in tile_layers):
        tile_layers = [layer._replace(visible=index == 0) for index, layer in enumerate(tile_layers)]
    chunks = read_chunks(tile_layers, root)
    draft = MapDraft("Tiled", layout, *_extent(root, [chunk for each in chunks for chunk in each]))
    check_size(4 * len(draft.hex_rect) * len(tile_layers), "once unpacked, the file")
    tilesets = Tilesets(root, folder, draft.report)
    for index, (layer, layer_chunks) in enumerate(zip(tile_layers, chunks, strict=True)):
        progress(0.8 * index / len(tile_layers))
        read_cells(draft, layer, layer_chunks, tilesets)
    objects = ObjectReader(draft, root, tilesets, Templates(folder, draft.report))
    for layer in all_layers:
        if layer.element.tag == "objectgroup":
            objects.read(layer)
        elif layer.element.tag == "imagelayer":
            draft.report.add("Image layers", layer.name)
    add_curves(draft, objects.curves, sub_progress(progress, 0.8, 1))
    for name, value in properties(root):
        draft.report.add("The map’s own properties", f"{name}: {value}")
    return draft


def _extent(root: Element, chunks: list[TileChunk]) -> tuple[int, int, int, int]:
    """The map's left, top, columns and rows. An infinite map is cropped to its tiles."""
    if root.get("infinite") != "1":
        return 0, 0, int_attribute(root, "width"), int_attribute(root, "height")
    corners = [corner for chunk in chunks for corner in _corners(chunk)]
    if not corners:
        raise BadInput("the map has no tiles.")
    columns, rows = zip(*corners, strict=True)
    return min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def _corners(chunk: TileChunk) -> Iterator[tuple[int, int]]:
    """The first and last corner of the box round a chunk's tiles; nothing for an empty chunk."""
    xs, ys = (np.flatnonzero(chunk.gids.any(axis)) for axis in (0, 1))
    if len(xs):
        yield chunk.left + int(xs[0]), chunk.top + int(ys[0])
        yield chunk.left + int(xs[-1]), chunk.top + int(ys[-1])
