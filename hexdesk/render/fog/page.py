"""Paints a page for the players: the map, then the fog, then the labels, which may overlap the fog."""

import dataclasses
from functools import lru_cache
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from hexdesk.grid import Frame, Hex, Layout
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Site
from hexdesk.model.layer import Cells, Layer
from hexdesk.model.map import LONGEST_SIDE
from hexdesk.model.party import Known
from hexdesk.render.fog.mist import SLATE, UNSEEN, draw_fog
from hexdesk.render.fog.tiling import covered
from hexdesk.render.lattice import neighbour_values
from hexdesk.render.lettering import paint_lettering
from hexdesk.render.margin import margin_of
from hexdesk.render.picture import paint_page
from hexdesk.render.plate import Plate
from hexdesk.render.sheet import Sheet

_COLOURS = {"atlas": SLATE, "parchment": "#5b4a36", "print": "#dcdcdc"}
_RUMOUR_SIZE = 32

T = TypeVar("T")


class Fogged(NamedTuple):
    """A players' map, split into what is painted under the fog and what is painted over it."""

    land: Sheet  # goes under the fog
    names: Sheet  # its labels go over the fog
    fog: Layer

    def paint_over_land(
        self, painter: QPainter, rect: QRectF, scale: float, part: Frame | None = None, rough: bool = False
    ) -> None:
        world, margin = self.names.world, margin_of(self.names, part)
        painter.save()
        painter.setClipRect(covered(margin.frame), Qt.ClipOperation.IntersectClip)
        draw_fog(painter, rect, scale, world.frame, self.fog, True, _COLOURS[world.look.style], rough)
        painter.restore()
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        paint_lettering(Plate(painter, self.names, rect, scale, margin.frame))
        painter.restore()


def paint_fogged_page(
    painter: QPainter, sheet: Sheet, fog: Layer, rect: QRectF, scale: float, part: Frame | None = None
) -> None:
    """`paint_page` for the map and the fog of a players' view."""
    layers = fogged(sheet, fog)
    paint_page(painter, layers.land, rect, scale, part)
    layers.paint_over_land(painter, rect, scale, part)


def fogged(sheet: Sheet, fog: Layer) -> Fogged:
    """Split a players' snapshot at the fog.

    Terrain and regions are extended one hex under the fog. Otherwise its edge would show as a coast or a
    border.
    """
    world = sheet.world
    sites, labels = _with_rumours(world.sites, world.labels, world.frame, fog)
    over_fog = replace(world, sites=sites, labels=labels)
    under_fog = replace(
        over_fog,
        terrain=_extend_terrain(world.terrain, fog, world.frame),
        regions=_extend_regions(world.regions, world.frame, fog),
        look=replace(world.look, hidden=(*world.look.hidden, "labels")),
    )
    return Fogged(
        dataclasses.replace(sheet, world=under_fog), dataclasses.replace(sheet, world=over_fog), fog
    )


@lru_cache(1024)
def _intern(flags: T) -> T:
    """Intern a value: equal values give one object, for the caches that go by identity."""
    return flags


@by_identity(2)
def _with_rumours(
    sites: tuple[Site, ...], labels: tuple[Label, ...], frame: Frame, fog: Layer
) -> tuple[tuple[Site, ...], tuple[Label, ...]]:
    """The sites and labels, with each rumoured site replaced by a label of its name and a question mark."""
    rumoured = fog.array[_site_cells(sites, frame)] < Known.SEEN
    seen, rumours = _split_rumours(sites, _intern(rumoured.tobytes()))
    return seen, _concatenate(labels, rumours)


@by_identity(2)
def _site_cells(sites: tuple[Site, ...], frame: Frame) -> Cells:
    return frame.cells(site.at for site in sites)


@by_identity(2)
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


@by_identity(2)
def _concatenate(labels: tuple[Label, ...], rumours: tuple[Label, ...]) -> tuple[Label, ...]:
    """Concatenate, with a cache so that the result keeps its identity."""
    return labels + rumours


@by_identity(2)
def _extend_terrain(terrain: Layer, fog: Layer, frame: Frame) -> Layer:
    """The terrain, extended one hex under the fog."""
    edge = (bytes(frame.columns),)
    rows = edge + terrain.rows + edge
    extended = (
        _extend_row(above, row, below, fog_row, frame.layout, frame.left, y % 2)
        for y, above, row, below, fog_row in zip(count(frame.top), rows, terrain.rows, rows[2:], fog.rows)
    )
    return Layer(tuple(extended))


@lru_cache(2 * LONGEST_SIDE)
def _extend_row(
    above: bytes, row: bytes, below: bytes, fog: bytes, layout: Layout, left: int, y: int
) -> bytes:
    """Each unseen hex takes the commonest terrain beside it. The view's unseen terrain is byte 0."""
    cells = np.frombuffer(above + row + below, np.uint8).reshape(3, -1)
    around = neighbour_values(Frame(layout, left, y - 1, len(row), 3), cells, 0)[:, 1]
    rim = np.flatnonzero(np.frombuffer(fog.translate(UNSEEN), bool) & around.any(0))
    around, result = around[:, rim], cells[1].copy()
    votes = (around[:, None] == around).sum(0) * (around > 0)
    result[rim] = around[votes.argmax(0), np.arange(len(rim))]
    return bytes(result)


def _extend_regions(regions: tuple[Region, ...], frame: Frame, fog: Layer) -> tuple[Region, ...]:
    """The regions, each extended into the unseen hexes next to it."""
    rims = [_rim(region, frame) for region in regions]
    unseen = tuple((fog.array[cells] < Known.SEEN).tobytes() for _, cells in rims)
    return _extend_regions_cached(regions, frame, _intern(unseen))


@by_identity(2)
def _extend_regions_cached(
    regions: tuple[Region, ...], frame: Frame, unseen: tuple[bytes, ...]
) -> tuple[Region, ...]:
    return tuple(
        _extend_region(region, frame, _intern(flags)) for region, flags in zip(regions, unseen, strict=True)
    )


@by_identity(1024)
def _extend_region(region: Region, frame: Frame, unseen: bytes) -> Region:
    rim = (at for at, flag in zip(_rim(region, frame)[0], unseen, strict=True) if flag)
    return replace(region, hexes=(*region.hexes, *rim))


@by_identity(1024)
def _rim(region: Region, frame: Frame) -> tuple[list[Hex], Cells]:
    """The hexes of the map that are next to a region, and their cells."""
    around = {other for at in region.hexes for other in frame.layout.neighbours(at)} - set(region.hexes)
    rim = sorted(at for at in around if at in frame)
    return rim, frame.cells(rim)
