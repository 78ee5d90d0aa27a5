"""One map's tiles. A tile stays the same picture until something that it shows has changed."""

import dataclasses
from functools import partial
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from hexdesk.export.atlas.levels import TILE, Level, Pyramid, TilePlace, pyramid_of, run_boxes, tiles_touching
from hexdesk.export.atlas.pictures import PictureStore
from hexdesk.grid import ACROSS
from hexdesk.identity_cache import identity_cache
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.map import Map
from hexdesk.model.party import FogState
from hexdesk.render.core.hex_arrays import centres_of
from hexdesk.render.core.shapes import Floats, box_of, boxes_around, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.sprites import smooth_painter
from hexdesk.render.dirty_regions import changed_boxes
from hexdesk.render.fog import split_at_fog
from hexdesk.render.fog.players_page import FOG_COLOURS, FoggedPage
from hexdesk.render.fog.state_marks import draw_explored
from hexdesk.render.fog.unseen_hexes import fog_changes
from hexdesk.render.paint_map import paint_page

_RELIEF_REACH = 1.5 * ACROSS  # by which a hex's woods, hills and their shadows spread beyond its own colour
_VISITED_AS_SEEN = bytes.maketrans(bytes([FogState.VISITED]), bytes([FogState.SEEN]))  # they look alike
_LETTER_WIDTH = 0.7  # in ems, at most

R = TypeVar("R", bound=Struct)


class MapTiles:
    """The tiles of one map, from build to build. Without a fog, all of the map is known."""

    def __init__(self, snapshot: MapSnapshot, fog: ByteGrid | None, earlier: "MapTiles | None") -> None:
        hex_map = snapshot.hex_map
        # The page has a title of its own, and tapping a hex does for a legend.
        look = replace(hex_map.look, title="", legend=False, scale_bar=False, compass=False)
        hex_map = replace(hex_map, look=look)
        if earlier:
            hex_map = _sharing_equal_fields(hex_map, earlier._hex_map)
        self._hex_map: Map = hex_map
        fog = fog or ByteGrid.filled(hex_map.terrain.shape, FogState.SEEN)
        self._page = split_at_fog(dataclasses.replace(snapshot, hex_map=hex_map), fog)
        self.ground = FOG_COLOURS[look.style]
        self.boxes = _boxes_to_show(hex_map, fog)
        self.seen_boxes = run_boxes(hex_map.hex_rect, fog.array >= FogState.SEEN)
        self._keys: dict[Level, dict[TilePlace, object]] = (
            earlier._keys_still_good(self._page) if earlier else {}
        )

    def _keys_still_good(self, page: FoggedPage) -> dict[Level, dict[TilePlace, object]]:
        kept = {}
        for level, keys in self._keys.items():
            if (boxes := _differences(self._page, page, level)) is not None:
                changed = tiles_touching(boxes, level, _RELIEF_REACH)
                kept[level] = {place: key for place, key in keys.items() if place not in changed}
        return kept

    def pyramid(self, max_tiles: int) -> Pyramid:
        return pyramid_of(self.boxes, max_tiles) if len(self.boxes) else {}

    def add_to(self, store: PictureStore, pyramid: Pyramid) -> dict[str, Any]:
        """Adds these tiles to the store, and returns what the page needs to know of each level."""
        levels = {}
        for level, places in pyramid.items():
            keys = self._keys.setdefault(level, {})
            tiles = {
                f"{x},{y}": store.add(keys.setdefault((x, y), object()), partial(self._paint, level, x, y))
                for x, y in places
            }
            levels[f"{level.hex_pixels:g}"] = {"scale": level.scale, "side": level.side, "tiles": tiles}
        return levels

    def _paint(self, level: Level, x: int, y: int) -> QImage:
        page, ground = self._page, QColor(self.ground)
        hex_rect = page.under_fog.hex_map.hex_rect
        image = QImage(TILE, TILE, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(ground)
        spare = 1 / level.density
        rect = QRectF(x * level.side, y * level.side, level.side, level.side)
        rect.adjust(-spare, -spare, spare, spare)
        with smooth_painter(image) as painter:
            painter.translate(-x * TILE, -y * TILE)
            painter.scale(level.density, level.density)
            if _has_seen_hex(page, rect, level):
                painter.save()
                painter.setClipRect(scene_rect_of(hex_rect))
                paint_page(painter, page.under_fog, rect, level.scale)
                painter.restore()
            page.paint_fog_and_labels(painter, rect, level.scale)
            draw_explored(painter, rect, hex_rect, page.fog)
        # Bare fog is left to the page, since a lossy file would not match its colour from tile to tile.
        pixels = np.frombuffer(image.bits(), np.uint32)
        pixels[pixels == ground.rgba()] = 0
        return image


def _sharing_equal_fields(record: R, earlier: R) -> R:
    """The record, with the earlier one's values where they are equal. The renderer compares by identity."""
    fields = (name for name in record.__struct_fields__ if getattr(record, name) == getattr(earlier, name))
    return replace(record, **{name: getattr(earlier, name) for name in fields})


def _boxes_to_show(hex_map: Map, fog: ByteGrid) -> Floats:
    """Scene boxes of the known hexes, and of the free labels, which may run far over the fog."""
    labels = hex_map.labels
    middles = centres_of(hex_map.layout, (each.at for each in labels))
    middles = middles + np.array([each.offset for each in labels]).reshape(-1, 2)
    reaches = np.array(
        [len(each.text) * each.size * (_LETTER_WIDTH + each.spacing / 100) / 2 for each in labels]
    )
    known = run_boxes(hex_map.hex_rect, fog.array > FogState.UNKNOWN)
    return np.concatenate([known, boxes_around(middles, reaches.reshape(-1, 1))])


def _has_seen_hex(page: FoggedPage, rect: QRectF, level: Level) -> bool:
    hex_rect = page.under_fog.hex_map.hex_rect
    part = hex_rect.touching(*box_of(rect, ACROSS + 4 / level.scale))
    return bool(len(part) and (page.fog.array[hex_rect.slices(part)] >= FogState.SEEN).any())


def _differences(old: FoggedPage, new: FoggedPage, level: Level) -> Floats | None:
    """Scene boxes round all that looks different at this level, or None for everything."""
    boxes = changed_boxes(old.under_fog, new.under_fog, level.scale)
    if boxes is None:
        return None
    hex_rect = new.under_fog.hex_map.hex_rect
    return np.concatenate(
        [boxes, fog_changes(hex_rect, _as_painted(old.fog), _as_painted(new.fog), level.scale)]
    )


@identity_cache(4)
def _as_painted(fog: ByteGrid) -> ByteGrid:
    return ByteGrid(tuple(row.translate(_VISITED_AS_SEEN) for row in fog.rows))
