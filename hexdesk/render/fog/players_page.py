"""Paints a page for the players: the map, then the fog, then the labels, which may overlap the fog."""

import dataclasses
from functools import lru_cache
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from hexdesk.grid import Hex, HexRect, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.byte_grid import ByteGrid, Cells
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Site
from hexdesk.model.map import MAX_MAP_SIDE
from hexdesk.model.party import FogState
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import neighbour_values
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.fog.tile_cache import fog_rect
from hexdesk.render.fog.unseen_hexes import UNSEEN, draw_fog
from hexdesk.render.labels.paint import paint_labels
from hexdesk.render.page.margin import margin_of
from hexdesk.render.paint_map import paint_page

# Blank parchment, unlike the ground of any terrain of the style.
FOG_COLOURS = {"painted": "#eadfc3", "atlas": "#eadfc3", "parchment": "#f6edd6", "print": "#f4f4f4"}
_RUMOUR_SIZE = 40

T = TypeVar("T")


class FoggedPage(NamedTuple):
    """A players' map, split into what is painted under the fog and what is painted over it."""

    under_fog: MapSnapshot  # goes under the fog
    over_fog: MapSnapshot  # its labels go over the fog
    fog: ByteGrid

    def paint_fog_and_labels(
        self, painter: QPainter, rect: QRectF, scale: float, part: HexRect | None = None, rough: bool = False
    ) -> None:
        hex_map, margin = self.over_fog.hex_map, margin_of(self.over_fog, part)
        painter.save()
        painter.setClipRect(fog_rect(margin.hex_rect), Qt.ClipOperation.IntersectClip)
        draw_fog(
            painter, rect, scale, hex_map.hex_rect, self.fog, True, FOG_COLOURS[hex_map.look.style], rough
        )
        painter.restore()
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        paint_labels(PaintContext(painter, self.over_fog, rect, scale, margin.hex_rect))
        painter.restore()


def paint_fogged_page(
    painter: QPainter,
    snapshot: MapSnapshot,
    fog: ByteGrid,
    rect: QRectF,
    scale: float,
    part: HexRect | None = None,
) -> None:
    """`paint_page` for the map and the fog of a players' view."""
    layers = split_at_fog(snapshot, fog)
    paint_page(painter, layers.under_fog, rect, scale, part)
    layers.paint_fog_and_labels(painter, rect, scale, part)


def split_at_fog(snapshot: MapSnapshot, fog: ByteGrid) -> FoggedPage:
    """Split a players' snapshot at the fog.

    Terrain and regions are extended one hex under the fog. Otherwise its edge would show as a coast or a
    border.
    """
    hex_map = snapshot.hex_map
    sites, labels = _with_rumours(hex_map.sites, hex_map.labels, hex_map.hex_rect, fog)
    over_fog = replace(hex_map, sites=sites, labels=labels)
    under_fog = replace(
        over_fog,
        terrain=_extend_terrain(hex_map.terrain, fog, hex_map.hex_rect),
        regions=_extend_regions(hex_map.regions, hex_map.hex_rect, fog),
        look=replace(hex_map.look, hidden=(*hex_map.look.hidden, "labels")),
    )
    labelled = dataclasses.replace(snapshot, hex_map=over_fog)
    return FoggedPage(dataclasses.replace(snapshot, hex_map=under_fog, with_labels=labelled), labelled, fog)


@lru_cache(1024)
def _intern(flags: T) -> T:
    """Intern a value: equal values give one object, for the caches that go by identity."""
    return flags


@identity_cache(2)
def _with_rumours(
    sites: tuple[Site, ...], labels: tuple[Label, ...], hex_rect: HexRect, fog: ByteGrid
) -> tuple[tuple[Site, ...], tuple[Label, ...]]:
    """The sites and labels, with each rumoured site replaced by a label of its name and a question mark."""
    rumoured = fog.array[_site_cells(sites, hex_rect)] < FogState.SEEN
    seen, rumours = _split_rumours(sites, _intern(rumoured.tobytes()))
    return seen, _concatenate(labels, rumours)


@identity_cache(2)
def _site_cells(sites: tuple[Site, ...], hex_rect: HexRect) -> Cells:
    return hex_rect.cells(site.at for site in sites)


@identity_cache(2)
def _split_rumours(sites: tuple[Site, ...], rumoured: bytes) -> tuple[tuple[Site, ...], tuple[Label, ...]]:
    """The seen sites, and labels for the rumoured ones. `rumoured` has a flag for each site."""
    if 1 not in rumoured:
        return sites, ()
    names: dict[Hex, list[str]] = {}
    for index in np.flatnonzero(np.frombuffer(rumoured, bool)).tolist():
        names.setdefault(sites[index].at, []).append(f"{sites[index].name}?")
    rumours = (
        Label(at=at, text="\n".join(lines), kind="note", size=_RUMOUR_SIZE) for at, lines in names.items()
    )
    return tuple(site for site, rumour in zip(sites, rumoured, strict=True) if not rumour), tuple(rumours)


@identity_cache(2)
def _concatenate(labels: tuple[Label, ...], rumours: tuple[Label, ...]) -> tuple[Label, ...]:
    """Concatenate, with a cache so that the result keeps its identity."""
    return labels + rumours


@identity_cache(2)
def _extend_terrain(terrain: ByteGrid, fog: ByteGrid, hex_rect: HexRect) -> ByteGrid:
    """The terrain, extended one hex under the fog."""
    edge = (bytes(hex_rect.columns),)
    rows = edge + terrain.rows + edge
    extended = (
        _extend_row(above, row, below, fog_row, hex_rect.layout, hex_rect.left, y % 2)
        for y, above, row, below, fog_row in zip(count(hex_rect.top), rows, terrain.rows, rows[2:], fog.rows)
    )
    return ByteGrid(tuple(extended))


@lru_cache(2 * MAX_MAP_SIDE)
def _extend_row(
    above: bytes, row: bytes, below: bytes, fog: bytes, layout: Layout, left: int, y: int
) -> bytes:
    """Each unseen hex takes the commonest terrain beside it. The view's unseen terrain is byte 0."""
    cells = np.frombuffer(above + row + below, np.uint8).reshape(3, -1)
    around = neighbour_values(HexRect(layout, left, y - 1, len(row), 3), cells, 0)[:, 1]
    rim = np.flatnonzero(np.frombuffer(fog.translate(UNSEEN), bool) & around.any(0))
    around, result = around[:, rim], cells[1].copy()
    votes = (around[:, None] == around).sum(0) * (around > 0)
    result[rim] = around[votes.argmax(0), np.arange(len(rim))]
    return bytes(result)


def _extend_regions(regions: tuple[Region, ...], hex_rect: HexRect, fog: ByteGrid) -> tuple[Region, ...]:
    """The regions, each extended into the unseen hexes next to it."""
    rims = [_rim(region, hex_rect) for region in regions]
    unseen = tuple((fog.array[cells] < FogState.SEEN).tobytes() for _, cells in rims)
    return _extend_regions_cached(regions, hex_rect, _intern(unseen))


@identity_cache(2)
def _extend_regions_cached(
    regions: tuple[Region, ...], hex_rect: HexRect, unseen: tuple[bytes, ...]
) -> tuple[Region, ...]:
    return tuple(
        _extend_region(region, hex_rect, _intern(flags))
        for region, flags in zip(regions, unseen, strict=True)
    )


@identity_cache(1024)
def _extend_region(region: Region, hex_rect: HexRect, unseen: bytes) -> Region:
    rim = (at for at, flag in zip(_rim(region, hex_rect)[0], unseen, strict=True) if flag)
    return replace(region, hexes=(*region.hexes, *rim))


@identity_cache(1024)
def _rim(region: Region, hex_rect: HexRect) -> tuple[list[Hex], Cells]:
    """The hexes of the map that are next to a region, and their cells."""
    around = {other for at in region.hexes for other in hex_rect.layout.neighbours(at)} - set(region.hexes)
    rim = sorted(at for at in around if at in hex_rect)
    return rim, hex_rect.cells(rim)
