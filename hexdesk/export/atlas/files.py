"""The atlas as files: one page that holds its pictures, or a page with a folder of them beside it."""

import dataclasses
import hashlib
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from msgspec.structs import replace

from hexdesk.errors import BadInput
from hexdesk.export.atlas.build import MAX_TILES, Atlas, AtlasBuilder
from hexdesk.export.atlas.page import file_page
from hexdesk.export.data_url import data_url
from hexdesk.export.options import ExportOptions
from hexdesk.export.source import ExportSource
from hexdesk.files.progress import Progress
from hexdesk.files.storage.atomic import write_atomically
from hexdesk.model.map import Map

MAX_TILES_IN_ONE_FILE = 400  # which comes to 15 MB or so
_HASH_DIGITS = 16
_TILE_FILES = f"tile-{'[0-9a-f]' * _HASH_DIGITS}.webp"


def atlas_for(source: ExportSource, options: ExportOptions, progress: Progress) -> Atlas:
    """The atlas with the options' look on every map. None of its pictures is painted yet."""

    def with_look(hex_map: Map) -> Map:
        look = options.applied_to(hex_map.look)
        return hex_map if look == hex_map.look else replace(hex_map, look=look)

    campaign = replace(source.campaign, maps=tuple(map(with_look, source.campaign.maps)))
    source = dataclasses.replace(source, campaign=campaign, hex_map=campaign.map_by_id(source.hex_map.id))
    max_tiles = MAX_TILES if options.tiles else MAX_TILES_IN_ONE_FILE
    return AtlasBuilder(max_tiles=max_tiles, checkpoint=partial(progress, 0)).build_from(source)


def save_atlas(
    source: ExportSource, options: ExportOptions, file: Path, progress: Progress
) -> dict[str, Any]:
    """Writes nothing until every picture is painted. Returns the paths written and the facts to report."""
    atlas, folder = atlas_for(source, options, progress), file.with_suffix(".tiles")
    addresses, tiles = {}, {}
    for done, (name, paint) in enumerate(atlas.pictures.items()):
        progress(done / len(atlas.pictures))
        webp = paint()
        if options.tiles:
            # With the hash, no browser shows an old picture from its cache.
            tile = folder / f"tile-{hashlib.sha256(webp).hexdigest()[:_HASH_DIGITS]}.webp"
            addresses[name], tiles[tile] = quote(f"{folder.name}/{tile.name}", errors="surrogateescape"), webp
        else:
            addresses[name] = data_url("image/webp", webp)
    html = file_page(atlas.data, addresses).html
    progress(1)
    if tiles:
        _save_with_tiles(file, html, folder, tiles)
    else:
        write_atomically(file, html)
    return {
        "files": [str(file), *([str(folder)] if tiles else [])],
        "bytes": len(html) + sum(map(len, tiles.values())),
        "full_detail": atlas.has_full_detail,
    }


def _save_with_tiles(file: Path, html: bytes, folder: Path, tiles: dict[Path, bytes]) -> None:
    try:
        folder.mkdir(exist_ok=True)
        for tile, webp in tiles.items():
            if not tile.exists():
                write_atomically(tile, webp)
        write_atomically(file, html)
        # Those of an earlier export may be from the GM's copy, and would go to the web host with these.
        for earlier in set(folder.glob(_TILE_FILES)) - tiles.keys():
            earlier.unlink()
    except OSError as error:
        raise BadInput(f"Could not write the folder {folder}: {error.strerror}.") from None
