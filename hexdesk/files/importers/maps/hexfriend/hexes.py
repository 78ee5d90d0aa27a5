"""Reads a Hexfriend map's grid and terrain."""

import math

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import MapDraft, SourceTerrain
from hexdesk.files.importers.common.terrain_matching import is_terrain
from hexdesk.files.importers.maps.hexfriend.records import Cell, Save, Tile, tool_colour
from hexdesk.grid import ACROSS, RADIUS, Hex, Layout, Point

_COLUMN_AND_ROW, _LETTER_AND_NUMBER = 1, 3  # systems of numbering; the others are cube and axial
# Stock tiles whose names would mislead, and the words to match them by.
_STOCK_TILES = {
    "icy": "snow",
    "dense jungle": "jungle",
    "ice tree": "snow",
    "palm tree": "tree",
    "pine hills": "forest hills",
    "pine tree": "tree",
}
_RENAMED_TILES = {"deep water": "Deep sea", "dead tree": "Dead forest"}


class Coordinates:
    """Converts Hexfriend's hexes to the numbers that it prints, and its pixels to the scene."""

    def __init__(self, save: Save) -> None:
        field, offset = save.terrain, save.coords.offsets.row_col
        self._flat, self._even = field.orientation == "flatTop", field.raised == "even"
        self._first = (1, 1) if save.coords.system == _LETTER_AND_NUMBER else (offset.columns, offset.rows)
        swapped = self._first[0 if self._flat else 1] % 2 == 1
        self.layout = Layout.of(
            "flat" if self._flat else "pointy", "even" if self._even != swapped else "odd"
        )
        gap = field.gap or field.grid.gap
        width, height = (2 * RADIUS, ACROSS) if self._flat else (ACROSS, 2 * RADIUS)
        self._scale = width / (field.hex_width + gap), height / (field.hex_height + gap)
        self.units_per_pixel = math.sqrt(self._scale[0] * self._scale[1])

    def column_and_row(self, cell: Cell) -> tuple[int, int]:
        lane, along = (cell.q, cell.r) if self._flat else (cell.r, cell.q)
        along += (lane + (lane % 2 if self._even else -(lane % 2))) // 2
        column, row = (lane, along) if self._flat else (along, lane)
        return column + self._first[0], row + self._first[1]

    def point(self, x: float, y: float) -> Point:
        left, top = self.layout.position(self.layout.centre_node(*self._first))
        return left + x * self._scale[0], top + y * self._scale[1]


def read_hexes(save: Save, grid: Coordinates) -> MapDraft:
    cells = {grid.column_and_row(cell): cell.tile for cell in save.terrain.hexes.values()}
    if not cells:
        raise BadInput("the map has no hexes.")
    columns, rows = zip(*cells, strict=True)
    left, top = min(columns), min(rows)
    draft = MapDraft("Hexfriend", grid.layout, left, top, max(columns) - left + 1, max(rows) - top + 1)
    draft.numbering = "C4" if save.coords.system == _LETTER_AND_NUMBER else "03.04"
    if save.coords.system not in (_COLUMN_AND_ROW, _LETTER_AND_NUMBER):
        draft.report.add("Cube and axial hex numbers: Hexdesk numbers by column and row")
    if len(cells) < len(draft.hex_rect):
        draft.report.add("The map’s outline: blank hexes fill it out to a rectangle")
    codes: dict[tuple[str, str | int], int] = {}
    for (column, row), tile in cells.items():
        if tile:
            if (key := (tile.display, tile.id)) not in codes:
                codes[key] = draft.terrain_code(_terrain(tile))
            draft.cells[draft.hex_rect.cell(Hex(column, row))] = codes[key]
    return draft


def _terrain(tile: Tile) -> SourceTerrain:
    """A tile's name may be in any language, while its id is usually English."""
    own_id = str(tile.id).rpartition(":")[2].removeprefix("default_")
    name = " ".join(tile.display.split())[:100] or own_id[:100] or "Unnamed tile"
    words = _STOCK_TILES.get(name.casefold(), "")
    if not words and not is_terrain(name) and is_terrain(own_id):
        words = own_id
    return SourceTerrain(_RENAMED_TILES.get(name.casefold(), name), words, tool_colour(tile.colour))
