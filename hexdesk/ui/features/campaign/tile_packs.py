"""Copies a tile pack into the campaign's assets. This runs in the background."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.files.importers.tile_packs import tile_groups
from hexdesk.files.progress import Progress
from hexdesk.files.storage.assets import add_asset
from hexdesk.model.assets import links_to_files
from hexdesk.model.terrain import Terrain
from hexdesk.numbers import count_text
from hexdesk.render.core.symbols import read_image
from hexdesk.render.core.tile_cutting import average_colour, cut_tile

_MAX_NAMES_LISTED = 3


class TilePack(NamedTuple):
    """The terrains that got tiles, of which the new have no id, and the files that could not be used."""

    terrains: list[Terrain]
    unusable: list[str]

    @property
    def summary(self) -> str:
        tiles = sum(len(terrain.tiles) for terrain in self.terrains)
        text = f"{count_text(tiles, 'tile')} for {count_text(len(self.terrains), 'terrain')}."
        if new := sum(not terrain.id for terrain in self.terrains):
            text += f" {new} {'is' if new == 1 else 'are'} new: check “Based on” for the cost of travel."
        if self.unusable:
            more = ", …" if len(self.unusable) > _MAX_NAMES_LISTED else "."
            text += f" Could not read {', '.join(self.unusable[:_MAX_NAMES_LISTED])}{more}"
        return text


def read_tile_pack(folder: Path, table: Mapping[str, Terrain], assets: Path, progress: Progress) -> TilePack:
    groups, pack = tile_groups(folder, table), TilePack([], [])
    for index, (terrain, files) in enumerate(groups):
        names: list[str] = []
        for file in files:
            progress(index / len(groups))
            if not _is_usable(file):
                pack.unusable.append(file.name)
                continue
            if not names and not terrain.id:  # its colour stands in for the tiles from afar
                terrain = replace(terrain, colour=average_colour(cut_tile(read_image(file), flat=True)))
            names.append(add_asset(assets, file))
        if names:
            pack.terrains.append(replace(terrain, tiles=tuple(dict.fromkeys(names))))
    if not pack.terrains:
        raise BadInput(f"None of the images in {folder.name} could be read.")
    return pack


def _is_usable(file: Path) -> bool:
    try:
        return not links_to_files(file) and not read_image(file).isNull()
    except OSError:
        return False
