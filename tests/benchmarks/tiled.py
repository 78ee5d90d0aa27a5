"""Tiled's renderer as a peer. It draws the same terrain, and its tiles are Hexdesk's swatches."""

import shutil
import sys

from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.symbols import swatch
from tests.benchmarks.timing import process

PIXELS = 28


def rasterized(hex_map, folder, *options, runs=1):
    """The time that tmxrasterizer takes over a map, as a whole process."""
    if not shutil.which("tmxrasterizer"):
        sys.exit("tmxrasterizer is not installed. It is in Debian's package `tiled`.")
    tiles = ""
    for number, id in enumerate(hex_map.terrain_ids):
        swatch(STOCK_TERRAINS[id], 34, folder, "atlas").copy(1, 3, 32, PIXELS).save(str(folder / f"{id}.png"))
        tiles += f'<tile id="{number}"><image width="32" height="{PIXELS}" source="{id}.png"/></tile>'
    cells = ",".join(map(str, (hex_map.terrain.array + 1).ravel().tolist()))
    size = f'width="{hex_map.hex_rect.columns}" height="{hex_map.hex_rect.rows}"'
    tile = f'tilewidth="32" tileheight="{PIXELS}"'
    (folder / "map.tmx").write_text(
        f'<map version="1.8" orientation="hexagonal" {size} {tile} hexsidelength="16" '
        f'staggeraxis="x" staggerindex="odd"><tileset firstgid="1" name="terrain" {tile}>{tiles}</tileset>'
        f'<layer name="ground" {size}><data encoding="csv">{cells}</data></layer></map>'
    )
    return process("tmxrasterizer", *options, folder / "map.tmx", folder / "tiled.png", runs=runs).ms
