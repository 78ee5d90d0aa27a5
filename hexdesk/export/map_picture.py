"""The map picture that every export format shows."""

import copy
import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.errors import BadInput
from hexdesk.export.options import ExportOptions
from hexdesk.export.sheet import Sheet, print_look, sheet_for
from hexdesk.export.source import ExportSource
from hexdesk.export.virtual_tabletop import grid_aligned_rect
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.cartography import LayerName
from hexdesk.render.core.context import MAX_DETAIL, PaintContext
from hexdesk.render.core.shapes import scene_rect_of
from hexdesk.render.core.snapshot import snapshot_of
from hexdesk.render.core.style import style_of
from hexdesk.render.fog import draw_fog, split_at_fog
from hexdesk.render.fog.tile_cache import fog_rect
from hexdesk.render.labels.paint import paint_labels
from hexdesk.render.overlays.entry_marks import draw_entry_marks, entry_marks
from hexdesk.render.overlays.tokens import beside_site, draw_party, draw_transport
from hexdesk.render.page.coordinates import paint_coordinates
from hexdesk.render.page.margin import margin_of
from hexdesk.render.page.paper_grain import paint_grain
from hexdesk.render.paint_map import page_rect, paint_page
from hexdesk.render.terrain.hex_grid import paint_grid, paint_numbers, paint_rim
from hexdesk.render.terrain.painter import TerrainPainter

if TYPE_CHECKING:
    from hexdesk.export.planned_route import PlannedRoute

_GRID_PAINTERS: dict[LayerName, Callable[[TerrainPainter], None]] = {
    "grid": paint_grid,
    "numbers": paint_numbers,
}


class MapPicture:
    """The map as one export shows it, with the fog, a route and the parties over it."""

    def __init__(
        self, source: ExportSource, options: ExportOptions, planned_route: "PlannedRoute | None" = None
    ) -> None:
        """`planned_route` is the options' route, if that has been planned for another map's picture."""
        campaign, hex_map = source.campaign, source.hex_map
        look = options.applied_to(hex_map.look)
        if options.is_report:  # the report has its own heading, and a handout needs the room
            look = replace(look, title="", legend=look.legend and not options.route)
        self.snapshot = snapshot_of(campaign, replace(hex_map, look=look), source.assets)
        self.title, self.vtt = source.title, options.vtt
        self.paper = QColor(style_of(look.style).paper)
        self.planned_route: PlannedRoute | None = None
        self.hex_rect = options.part or hex_map.hex_rect
        if options.route:
            from hexdesk.export.planned_route import plan_route

            self.planned_route = (
                planned_route.on_map(hex_map) if planned_route else plan_route(source, options.route)
            )
            if options.is_report and not options.part:
                self.hex_rect = self.planned_route.surroundings(hex_map.hex_rect)
        if options.part is not None and not len(options.part):
            raise BadInput(f"That part is off the map, which runs {hex_map.hex_rect.range_text}.")
        self.snapshot = dataclasses.replace(self.snapshot, print_look=print_look(options, self.hex_rect))
        self.page = (
            grid_aligned_rect(self.hex_rect) if options.vtt else page_rect(self.snapshot, self.hex_rect)
        )
        self.sheet: Sheet | None = sheet_for(self.page, options) if options.fills_sheet else None
        self.rect = self.sheet.rect if self.sheet else self.page
        self._coordinates = options.coordinates or (options.is_report and options.route is None)
        self._fogged = split_at_fog(self.snapshot, source.fog) if source.fog else None
        self._fog_as_blank_hexes = "fog" in options.hidden
        self.label_snapshot = self._fogged.over_fog if self._fogged else self.snapshot
        # A tabletop has tokens of its own.
        self._parties = [] if "party" in options.hidden or options.vtt else source.parties
        is_for_party = not (source.has_secrets or options.vtt) and bool(campaign.parties)
        marks = entry_marks(campaign, hex_map, source.party) if is_for_party else {}
        self._entry_marks = {at: here for at, here in marks.items() if at in self.hex_rect}

    def with_margin_unit(self, largest: float) -> Self:
        """The same picture with a narrower margin, and so a smaller title and legend."""
        other, look = copy.copy(self), self.snapshot.print_look._replace(largest_margin_unit=largest)
        other.snapshot = dataclasses.replace(self.snapshot, print_look=look)
        other.rect = other.page = page_rect(other.snapshot, self.hex_rect)
        other._fogged = self._fogged and split_at_fog(other.snapshot, self._fogged.fog)
        return other

    def paint(self, painter: QPainter, rect: QRectF, scale: float, grain: bool = False) -> None:
        """Paints the part inside `rect`. The arguments are those of `paint_page`."""
        inner = scene_rect_of(self.hex_rect)
        painter.save()
        grain = grain and not (self._fogged and self._fog_as_blank_hexes)  # blank hexes would have none
        if self.vtt:  # the margin's rule would cross the blank strip
            inner.setBottomRight(fog_rect(self.hex_rect).bottomRight())  # the last pixels are partly outside
            rect = rect & inner
            painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
        if self.sheet:
            self._paint_round_page(PaintContext(painter, self.snapshot, rect, scale, self.hex_rect), grain)
        paint_page(
            painter,
            self._fogged.under_fog if self._fogged else self.snapshot,
            rect,
            scale,
            self.hex_rect,
            grain,
        )
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if self._fogged and self._fog_as_blank_hexes:
            self._paint_blank_hexes(
                PaintContext(painter, self.label_snapshot, rect, scale, self.hex_rect), self._fogged.fog
            )
        elif self._fogged:
            self._fogged.paint_fog_and_labels(painter, rect, scale, self.hex_rect)
        if self._coordinates:
            context = PaintContext(painter, self.snapshot, rect, scale, self.hex_rect)
            paint_coordinates(context, margin_of(self.snapshot, self.hex_rect))
        scale = min(scale, MAX_DETAIL)  # so that marks of a fixed size grow with the picture
        draw_entry_marks(painter, rect, scale, self.label_snapshot, self._entry_marks)
        self._paint_parties(painter, scale)
        if self.planned_route:
            painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
            self.planned_route.paint(painter, scale, inner)
        painter.restore()

    def _paint_round_page(self, context: PaintContext, grain: bool) -> None:
        """Continues the paper to the edge of the sheet."""
        if not self.page.contains(context.rect):
            context.painter.fillRect(context.rect, self.paper)
            if grain:
                paint_grain(context)

    def _paint_blank_hexes(self, context: PaintContext, fog: ByteGrid) -> None:
        """Paints empty hexes in place of fog, for the players to fill in."""
        rect = context.rect & fog_rect(self.hex_rect)
        if rect.isValid():
            terrain_painter = TerrainPainter(
                PaintContext(context.painter, context.snapshot, rect, context.scale, self.hex_rect)
            )
            with context.saved() as painter:
                painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
                draw_fog(painter, rect, context.scale, context.hex_map.hex_rect, fog, True, self.paper.name())
                for layer, paint in _GRID_PAINTERS.items():
                    if context.snapshot.shows(layer):
                        paint(terrain_painter)
                paint_rim(terrain_painter)
        paint_labels(context)

    def _paint_parties(self, painter: QPainter, scale: float) -> None:
        centre, sites_at = self.hex_rect.layout.centre, self.label_snapshot.hex_map.sites_at
        for party in self._parties:
            for transport in party.transports:
                if transport.at and transport.at in self.hex_rect:
                    point, at_site = centre(transport.at), bool(sites_at(transport.at))
                    point = beside_site(scale, point, point, 1) if at_site else point
                    draw_transport(painter, scale, point, transport.kind, aside=not at_site)
            if party.at and party.at in self.hex_rect:
                point, at_site = centre(party.at), bool(sites_at(party.at))
                draw_party(
                    painter, scale, beside_site(scale, point, point) if at_site else point, small=at_site
                )
