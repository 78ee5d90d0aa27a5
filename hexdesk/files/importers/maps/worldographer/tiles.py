"""Reads the terrain of a Worldographer map."""

import re
from functools import cache
from xml.etree.ElementTree import Element

import numpy as np

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import SourceTerrain
from hexdesk.files.importers.common.safe_xml import float_attribute
from hexdesk.files.importers.common.terrain_matching import ICY
from hexdesk.files.importers.maps.worldographer.level import BOX, Level
from hexdesk.files.progress import Progress
from hexdesk.model.cartography import Region
from hexdesk.model.terrain import BLANK
from hexdesk.numbers import count_text

# The terrain's index, and after the elevation, the flags for icy and GM only.
_TILE = re.compile(r"^ *(\d{1,9})(?:\t[^\t\n]*\t(\d)\t(\d)|\b)", re.MULTILINE)


def read_tiles(level: Level, tiles: Element, progress: Progress) -> None:
    draft, hex_rect = level.draft, level.draft.hex_rect
    pairs = (level.root.findtext("terrainmap") or "").strip("\r\n ").split("\t")
    names = {index.strip(): name.strip() for name, index in zip(pairs[::2], pairs[1::2], strict=False)}
    if not names:
        raise BadInput("the map’s list of terrains (<terrainmap>) is missing.")
    columns = [column.text or "" for column in tiles.iterfind("tilerow")]
    if len(columns) != hex_rect.columns:
        raise BadInput(f"the map should have {hex_rect.columns} columns of hexes, and has {len(columns)}.")

    @cache
    def packed_code(tile: tuple[str, str, str]) -> int:
        """The terrain's code, shifted left, with the GM-only flag in the lowest bit."""
        index, icy, secret = tile
        code = draft.terrain_code(_source_terrain(names.get(index) or f"Terrain {index}", icy == "1"))
        return code << 1 | (secret == "1")

    for x, text in enumerate(columns):
        progress(x / len(columns))
        count = text.count("\n")  # checked first, so that a huge column is never parsed
        found = _TILE.findall(text) if count <= 4 * hex_rect.rows + 4 else []
        if len(found) != hex_rect.rows:
            raise BadInput(f"column {hex_rect.left + x} should have {hex_rect.rows} hexes, and is damaged.")
        draft.cells[:, x] = list(map(packed_code, found))
    ys, xs = np.nonzero(draft.cells & 1)
    draft.cells >>= 1
    level.secret_hexes.update(map(hex_rect.hex, ys.tolist(), xs.tolist()))
    _read_upper_layers(level)
    if hexes := tuple(sorted(level.secret_hexes)):
        cause = "GM-only terrain, now in the region “GM only”: the players have fog there until you erase it"
        draft.report.add(cause, count_text(len(hexes), "hex", "hexes"))
        draft.regions.append(Region(name="GM only", visibility="secret", conceals=True, hexes=hexes))
    draft.report.add("Each hex’s elevation and resource numbers")
    if any("," in text for text in columns):
        draft.report.add("Single hexes’ own background colours")


def _read_upper_layers(level: Level) -> None:
    """Paints the terrain of the upper layers over what lies below."""
    draft = level.draft
    order = [layer.get("name") for layer in level.root.iterfind("maplayer")]
    depth = {name: index for index, name in enumerate(order)}
    layers = level.root.findall("extraTerrain/mapLayer")
    for layer in sorted(layers, key=lambda layer: -depth.get(layer.get("name"), 0)):
        for tile in layer.iterfind("terrainAndLocation"):
            terrain = _source_terrain(tile.get("name") or "Blank", tile.get("icy") == "true")
            corner = dict(zip("xy", tile.get("location", "").split(","), strict=False))
            at = draft.hex_at(
                level.to_scene(*(float_attribute(corner, axis) + BOX / 2 for axis in "xy")), terrain.name
            )
            if level.hides(layer.get("name")) or tile.get("gmOnly") == "true":
                draft.report.add("Hidden terrain on upper layers", f"{terrain.name} ({draft.number(at)})")
            elif terrain.match_words != BLANK:
                draft.paint(at, terrain)


def _source_terrain(full_name: str, icy: bool) -> SourceTerrain:
    family, _, name = full_name.rpartition("/")
    if family.startswith("ISO"):
        name = re.sub(r" [A-Z]$", "", name)
    if name in ("Blank", "Border Only", "Empty", ""):
        return SourceTerrain(name or "Blank", BLANK)
    return SourceTerrain(name + ICY, name) if icy else SourceTerrain(name)
