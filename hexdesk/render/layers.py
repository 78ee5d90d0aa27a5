"""Each style as a list of layers, from the bottom up. The margin and the labels go over them all."""

from collections.abc import Callable
from typing import NamedTuple

from hexdesk.grid import ACROSS
from hexdesk.model.cartography import LayerName, StyleName
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.shapes import pen, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import mix
from hexdesk.render.drawings import paint_drawings
from hexdesk.render.fields.samples import Samples
from hexdesk.render.labels.note_marks import paint_notes
from hexdesk.render.lines.cliffs import paint_cliffs
from hexdesk.render.lines.crossings import paint_crossings
from hexdesk.render.lines.paths import paint_paths
from hexdesk.render.lines.region_borders import paint_regions
from hexdesk.render.lines.region_tints import paint_tints
from hexdesk.render.lines.rivers import paint_rivers
from hexdesk.render.terrain.coarse_grid import paint_coarse_grid
from hexdesk.render.terrain.coast import Coast
from hexdesk.render.terrain.hex_grid import paint_grid, paint_numbers, paint_rim
from hexdesk.render.terrain.painter import COASTS_FROM, TerrainPainter
from hexdesk.render.terrain.pieces import PIECES_FROM, Piece, PiecePainter, Pieces, PieceSource
from hexdesk.render.terrain.tiles import clip_off_land_tiles, paint_tiles
from hexdesk.render.terrain.underlay import paint_underlay
from hexdesk.render.terrain.zoomed_out import paint_zoomed_out

PIECE_REACH = 3.9 * ACROSS  # how far from its centre a hex's terrain can change a piece's pixels
CLEARING_REACH = 1.5 * ACROSS  # and how far from its edge a line or a label can


class Job(TerrainPainter):
    """One painting job, with what its layers share."""

    def __init__(self, context: PaintContext, source: PieceSource | None = None) -> None:
        super().__init__(context)
        self.coast: Coast | None = None
        self.pieces: Pieces | None = None
        if painter := piece_painter(context.snapshot, context.scale):
            self.pieces = source(self) if source else Pieces.painted_now(self, painter)
        elif context.snapshot.shows("terrain") and context.hex_pixels >= COASTS_FROM and self.wet.any():
            self.coast = Coast(self)


class Layer(NamedTuple):
    """A function that paints, and the name by which the GM can hide it."""

    paint: Callable[[Job], None]
    name: LayerName | None = None


def _plain(paint: Callable[[PaintContext], None], name: LayerName | None = None) -> Layer:
    """A layer that has no need of the terrain."""
    return Layer(lambda job: paint(job.context), name)


def _paint_land(job: Job) -> None:
    if job.pieces:
        job.pieces.paint_land()
        job.paint_symbols(wet=False, own_images_only=True)
    elif job.context.zoomed_out:
        paint_zoomed_out(job)
    else:
        job.paint_fills(wet=False)
        job.paint_symbols(wet=False)
    if job.coast:
        job.coast.paint_under_rivers()
    paint_tiles(job, wet=False)


def _paint_water(job: Job) -> None:
    with job.context.saved():
        clip_off_land_tiles(job)
        if job.pieces:
            job.pieces.paint_water()
            job.paint_symbols(wet=True, own_images_only=True)
        elif job.coast:
            job.coast.paint_over_rivers()
            job.paint_symbols(wet=True)
    paint_tiles(job, wet=True)


def _paint_underlay(job: Job, over_terrain: bool) -> None:
    """It lies over any terrain, or painting would hide what is being traced."""
    if job.context.snapshot.shows("terrain") == over_terrain:
        paint_underlay(job.context.painter, job.context.snapshot)


def _paint_hex_edge(job: Job) -> None:
    if not job.context.zoomed_out:
        job.cover_outside_map()
        paint_rim(job)


def _paint_straight_edge(context: PaintContext) -> None:
    """The paint runs on past the outer hexes, to a ruled line."""
    edge = scene_rect_of(context.hex_rect).adjusted(-1, -1, 1, 1)
    with context.saved() as painter:
        painter.setPen(pen(mix(context.style.paper, context.style.ink, 0.8), context.width(2.4, 1.05)))
        painter.drawLines([edge.topLeft(), edge.topRight(), edge.topRight(), edge.bottomRight()])
        painter.drawLines([edge.topLeft(), edge.bottomLeft(), edge.bottomLeft(), edge.bottomRight()])


_CONTENT = (
    Layer(lambda job: _paint_underlay(job, over_terrain=False)),
    Layer(_paint_land, "terrain"),
    _plain(paint_rivers, "rivers"),
    Layer(_paint_water, "terrain"),
    Layer(lambda job: _paint_underlay(job, over_terrain=True)),
    _plain(paint_tints, "regions"),
    Layer(paint_grid, "grid"),
    _plain(paint_coarse_grid),
    Layer(paint_regions, "regions"),
    _plain(paint_cliffs, "cliffs"),
    _plain(paint_paths, "paths"),
    Layer(paint_numbers, "numbers"),
    _plain(paint_drawings, "drawings"),
    _plain(paint_crossings),
    _plain(paint_notes, "sites"),
)
_CONTINUOUS = (*_CONTENT, _plain(_paint_straight_edge))

LAYERS: dict[StyleName, tuple[Layer, ...]] = {
    "painted": _CONTINUOUS,
    "atlas": (*_CONTENT, Layer(_paint_hex_edge)),
    "parchment": _CONTINUOUS,
    "print": _CONTINUOUS,
}


def _painted_piece(
    snapshot: MapSnapshot, pixels: Samples, scale: float, pause: Callable[[], object]
) -> Piece:
    from hexdesk.render.painted.piece import paint_piece  # not needed for the window's first frame

    return paint_piece(snapshot, pixels, scale, pause)


def _inked_piece(snapshot: MapSnapshot, pixels: Samples, scale: float, pause: Callable[[], object]) -> Piece:
    from hexdesk.render.inked.piece import paint_piece

    return paint_piece(snapshot, pixels, scale, pause)


# The styles whose terrain is painted in pieces. The others' is flat colour, with a symbol in each hex.
_PIECE_PAINTERS: dict[StyleName, PiecePainter] = {
    "painted": _painted_piece,
    "parchment": _inked_piece,
    "print": _inked_piece,
}


def piece_painter(snapshot: MapSnapshot, scale: float) -> PiecePainter | None:
    """What paints a snapshot's terrain at a zoom, if that is done in pieces."""
    if scale * ACROSS < PIECES_FROM or not snapshot.shows("terrain"):
        return None
    return _PIECE_PAINTERS.get(snapshot.hex_map.look.style)
