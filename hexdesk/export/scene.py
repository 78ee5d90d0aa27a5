"""The map picture that every export format shows."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.errors import BadInput
from hexdesk.export.order import Order
from hexdesk.export.subject import Subject
from hexdesk.export.tabletop import grid_aligned_rect
from hexdesk.model.cartography import LayerName
from hexdesk.model.layer import Layer
from hexdesk.render.fog import draw_fog, fogged
from hexdesk.render.fog.tiling import covered
from hexdesk.render.ground import Ground
from hexdesk.render.hex_grid import paint_grid, paint_numbers, paint_rim
from hexdesk.render.lettering import paint_lettering
from hexdesk.render.picture import page_rect, paint_page
from hexdesk.render.plate import Plate
from hexdesk.render.shapes import frame_rect
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import inks_of
from hexdesk.render.tokens import draw_party, draw_transport
from hexdesk.rules.registry import rulebook

if TYPE_CHECKING:
    from hexdesk.export.trip import Trip

_GRID_PAINTERS: dict[LayerName, Callable[[Ground], None]] = {"grid": paint_grid, "numbers": paint_numbers}


class Scene:
    """The map as one export shows it, with the fog, a route and the parties over it."""

    def __init__(self, source: Subject, options: Order) -> None:
        campaign, world, look = source.campaign, source.world, source.world.look
        hidden = cast(tuple[LayerName, ...], (*look.hidden, *options.hidden))
        look = replace(look, style=options.style or look.style, hidden=hidden)
        if options.is_report:  # the report has its own heading, and a handout needs the room
            look = replace(look, title="", legend=look.legend and not options.route)
        miles = rulebook(campaign).hex_miles(campaign)
        self.sheet = Sheet(replace(world, look=look), campaign.terrain_table, source.assets, miles)
        self.title, self.vtt = source.title, options.vtt
        self.paper = QColor(inks_of(look.style).paper)
        self.planned_route: Trip | None = None
        self.frame = options.part or world.frame
        if options.route:
            from hexdesk.export.trip import plan_route

            self.planned_route = plan_route(source, options.route)
            if options.is_report and not options.part:
                self.frame = self.planned_route.surroundings(world.frame)
        if options.part is not None and not len(options.part):
            raise BadInput(f"That part is off the map, which runs {world.frame.span}.")
        self.rect = grid_aligned_rect(self.frame) if options.vtt else page_rect(self.sheet, self.frame)
        self._fogged = fogged(self.sheet, source.fog) if source.fog else None
        self._fog_as_blank_hexes = "fog" in options.hidden
        self.label_snapshot = self._fogged.names if self._fogged else self.sheet
        # A tabletop has tokens of its own.
        self._parties = [] if "party" in options.hidden or options.vtt else source.parties

    def paint(self, painter: QPainter, rect: QRectF, scale: float, grain: bool = False) -> None:
        """Paints the part inside `rect`. The arguments are those of `paint_page`."""
        inner = frame_rect(self.frame)
        painter.save()
        grain = grain and not (self._fogged and self._fog_as_blank_hexes)  # blank hexes would have none
        if self.vtt:  # the margin's rule would cross the blank strip
            inner.setBottomRight(covered(self.frame).bottomRight())  # the last pixels are partly outside
            rect = rect & inner
            painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
        paint_page(painter, self._fogged.land if self._fogged else self.sheet, rect, scale, self.frame, grain)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if self._fogged and self._fog_as_blank_hexes:
            self._paint_blank_hexes(
                Plate(painter, self.label_snapshot, rect, scale, self.frame), self._fogged.fog
            )
        elif self._fogged:
            self._fogged.paint_over_land(painter, rect, scale, self.frame)
        self._paint_parties(painter, scale)
        if self.planned_route:
            painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
            self.planned_route.paint(painter, scale, inner)
        painter.restore()

    def _paint_blank_hexes(self, plate: Plate, fog: Layer) -> None:
        """Paints empty hexes in place of fog, for the players to fill in."""
        rect = plate.rect & covered(self.frame)
        if rect.isValid():
            terrain_painter = Ground(Plate(plate.painter, plate.sheet, rect, plate.scale, self.frame))
            with plate.saved() as painter:
                painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
                draw_fog(painter, rect, plate.scale, plate.world.frame, fog, True, self.paper.name())
                for layer, paint in _GRID_PAINTERS.items():
                    if plate.sheet.shows(layer):
                        paint(terrain_painter)
                paint_rim(terrain_painter)
        paint_lettering(plate)

    def _paint_parties(self, painter: QPainter, scale: float) -> None:
        centre = self.frame.layout.centre
        for party in self._parties:
            for transport in party.transports:
                if transport.at and transport.at in self.frame:
                    draw_transport(painter, scale, centre(transport.at), transport.kind)
            if party.at and party.at in self.frame:
                draw_party(painter, scale, centre(party.at))
