"""Sorts a folder of tiles into terrains, by the names of its files and folders."""

import os
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import SourceTerrain
from hexdesk.files.importers.common.terrain_matching import best_match, custom_terrain, is_terrain
from hexdesk.files.importers.common.vocabulary import words
from hexdesk.model.terrain import BLANK, STOCK_TERRAINS, Terrain

MAX_TILES = 500
_MAX_FILES = 20_000  # of any kind; a folder with more is no tile pack
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg")
_FILLERS = ("hex", "hexes", "tile", "tiles", "variant", "var", "alt", "copy")


class TileGroup(NamedTuple):
    """The images for one terrain. A new terrain has no id yet."""

    terrain: Terrain
    files: list[Path]


def tile_groups(folder: Path, table: Mapping[str, Terrain]) -> list[TileGroup]:
    """Each terrain of `table` takes the one group that names it best. The other groups are new terrains."""
    by_name: dict[str, list[Path]] = {}
    for file in _images_in(folder):
        by_name.setdefault(_terrain_name(file, folder), []).append(file)
    known_names = {terrain.name.casefold() for terrain in table.values()}
    groups, taken = [], {BLANK}
    for name in sorted(by_name, key=lambda name: (name.casefold() not in known_names, len(name), name)):
        terrain = best_match(SourceTerrain(name), {**STOCK_TERRAINS, **table})
        if terrain.id in taken or terrain.id not in table:
            terrain = replace(custom_terrain(SourceTerrain(name), {}), id="")
        taken.add(terrain.id)
        groups.append(TileGroup(terrain, by_name[name]))
    return groups


def _images_in(folder: Path) -> list[Path]:
    entries = list(islice(_entries_under(folder), _MAX_FILES + 1))
    images = sorted(file for file in entries if file.suffix.lower() in _SUFFIXES and file.is_file())
    if len(entries) > _MAX_FILES:
        raise BadInput(f"{folder.name} holds more than {_MAX_FILES:,} files. Choose a folder inside it.")
    if len(images) > MAX_TILES:
        raise BadInput(f"{folder.name} holds more than {MAX_TILES} images. Choose a folder inside it.")
    if not images:
        raise BadInput(f"{folder.name} holds no PNG, JPEG, WebP, GIF, BMP or SVG images.")
    return images


def _entries_under(folder: Path) -> Iterator[Path]:
    """Leaves out hidden ones, such as macOS puts beside each file of an archive."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in (*folders, *files) if not name.startswith("."))


def _terrain_name(file: Path, pack: Path) -> str:
    """The file's name without its numbering, unless that says less than its folder's does."""
    own, folders = _plain_name(file.stem), _plain_name(file.parent.name)
    is_sorted = file.parent != pack or is_terrain(folders)
    return (folders if is_sorted and not is_terrain(own) else own) or folders or own or "Tiles"


def _plain_name(name: str) -> str:
    kept = (word for word in words(name) if word not in _FILLERS and (len(word) > 1 or not word.isascii()))
    return " ".join(kept).capitalize()
