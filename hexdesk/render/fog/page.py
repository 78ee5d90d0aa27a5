"""A page for the players: the land, then the fog, then the names, which run over the fog's edge."""

import dataclasses
from functools import lru_cache
from itertools import repeat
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
from hexdesk.render.lattice import beside
from hexdesk.render.lettering import paint_lettering
from hexdesk.render.margin import margin_of
from hexdesk.render.picture import paint_page
from hexdesk.render.plate import Plate
from hexdesk.render.sheet import Sheet

_COLOURS = {"atlas": SLATE, "parchment": "#5b4a36", "print": "#dcdcdc"}
_RUMOUR_SIZE = 32

T = TypeVar("T")


class Fogged(NamedTuple):
    land: Sheet  # goes under the fog
    names: Sheet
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
    """Seen land runs on a hex under the fog. Otherwise the fog's edge would show as a coast or a border."""
    world = sheet.world
    sites, labels = _with_rumours(world.sites, world.labels, world.frame, fog)
    names = replace(world, sites=sites, labels=labels)
    land = replace(
        names,
        terrain=_run_on(world.terrain, fog, world.frame),
        regions=_widened(world.regions, world.frame, fog),
        look=replace(world.look, hidden=(*world.look.hidden, "labels")),
    )
    return Fogged(dataclasses.replace(sheet, world=land), dataclasses.replace(sheet, world=names), fog)


@lru_cache(1024)
def _one_of(flags: T) -> T:
    """Equal values as one object, for the caches that go by identity."""
    return flags


@by_identity(2)
def _with_rumours(
    sites: tuple[Site, ...], labels: tuple[Label, ...], frame: Frame, fog: Layer
) -> tuple[tuple[Site, ...], tuple[Label, ...]]:
    """A rumoured site is a name with a question mark, and no symbol."""
    heard = fog.array[_cells(sites, frame)] < Known.SEEN
    seen, rumours = _parted(sites, _one_of(heard.tobytes()))
    return seen, _joined(labels, rumours)


@by_identity(2)
def _cells(sites: tuple[Site, ...], frame: Frame) -> Cells:
    return frame.cells(site.at for site in sites)


@by_identity(2)
def _parted(sites: tuple[Site, ...], heard: bytes) -> tuple[tuple[Site, ...], tuple[Label, ...]]:
    if 1 not in heard:
        return sites, ()
    names: dict[Hex, list[str]] = {}
    for index in np.flatnonzero(np.frombuffer(heard, bool)).tolist():
        names.setdefault(sites[index].at, []).append(f"{sites[index].name}?")
    rumours = (
        Label(at=at, text="\n".join(lines), kind="note", size=_RUMOUR_SIZE) for at, lines in names.items()
    )
    return tuple(site for site, rumour in zip(sites, heard, strict=True) if not rumour), tuple(rumours)


@by_identity(2)
def _joined(labels: tuple[Label, ...], rumours: tuple[Label, ...]) -> tuple[Label, ...]:
    return labels + rumours


@by_identity(2)
def _run_on(terrain: Layer, fog: Layer, frame: Frame) -> Layer:
    edge = (bytes(frame.columns),)
    rows = edge + terrain.rows + edge
    parities = (y % 2 for y in range(frame.top, frame.top + frame.rows))
    where = repeat(frame.layout), repeat(frame.left), parities
    return Layer(tuple(map(_row_run_on, rows, terrain.rows, rows[2:], fog.rows, *where)))


@lru_cache(2 * LONGEST_SIDE)
def _row_run_on(
    above: bytes, row: bytes, below: bytes, fog: bytes, layout: Layout, left: int, y: int
) -> bytes:
    """Each unseen hex takes the commonest terrain beside it. The view's unseen terrain is byte 0."""
    cells = np.frombuffer(above + row + below, np.uint8).reshape(3, -1)
    around = beside(Frame(layout, left, y - 1, len(row), 3), cells, 0)[:, 1]
    rim = np.flatnonzero(np.frombuffer(fog.translate(UNSEEN), bool) & around.any(0))
    around, result = around[:, rim], cells[1].copy()
    votes = (around[:, None] == around).sum(0) * (around > 0)
    result[rim] = around[votes.argmax(0), np.arange(len(rim))]
    return bytes(result)


def _widened(regions: tuple[Region, ...], frame: Frame, fog: Layer) -> tuple[Region, ...]:
    rims = [_rim(region, frame) for region in regions]
    unseen = tuple((fog.array[cells] < Known.SEEN).tobytes() for _, cells in rims)
    return _widened_once(regions, frame, _one_of(unseen))


@by_identity(2)
def _widened_once(regions: tuple[Region, ...], frame: Frame, unseen: tuple[bytes, ...]) -> tuple[Region, ...]:
    return tuple(_wider(region, frame, _one_of(flags)) for region, flags in zip(regions, unseen, strict=True))


@by_identity(1024)
def _wider(region: Region, frame: Frame, unseen: bytes) -> Region:
    rim = (at for at, flag in zip(_rim(region, frame)[0], unseen, strict=True) if flag)
    return replace(region, hexes=(*region.hexes, *rim))


@by_identity(1024)
def _rim(region: Region, frame: Frame) -> tuple[list[Hex], Cells]:
    around = {other for at in region.hexes for other in frame.layout.neighbours(at)} - set(region.hexes)
    rim = sorted(at for at in around if at in frame)
    return rim, frame.cells(rim)
