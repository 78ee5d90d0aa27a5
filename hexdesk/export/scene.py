"""The picture that every format shows: the map, then the fog, a route and the parties."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexdesk.errors import BadInput
from hexdesk.export.order import Order
from hexdesk.export.subject import Subject
from hexdesk.export.tabletop import lattice_rect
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

_RULINGS: dict[LayerName, Callable[[Ground], None]] = {"grid": paint_grid, "numbers": paint_numbers}


class Scene:
    def __init__(self, subject: Subject, order: Order) -> None:
        campaign, world, look = subject.campaign, subject.world, subject.world.look
        hidden = cast(tuple[LayerName, ...], (*look.hidden, *order.hidden))
        look = replace(look, style=order.style or look.style, hidden=hidden)
        if order.is_document:  # it has a heading, and a handout needs the room
            look = replace(look, title="", legend=look.legend and not order.route)
        miles = rulebook(campaign).hex_miles(campaign)
        self.sheet = Sheet(replace(world, look=look), campaign.terrain_table, subject.assets, miles)
        self.title, self.vtt = subject.title, order.vtt
        self.paper = QColor(inks_of(look.style).paper)
        self.trip: Trip | None = None
        self.frame = order.part or world.frame
        if order.route:
            from hexdesk.export.trip import trip_along

            self.trip = trip_along(subject, order.route)
            if order.is_document and not order.part:
                self.frame = self.trip.surroundings(world.frame)
        if order.part is not None and not len(order.part):
            raise BadInput(f"That part is off the map, which runs {world.frame.span}.")
        self.rect = lattice_rect(self.frame) if order.vtt else page_rect(self.sheet, self.frame)
        self._fogged = fogged(self.sheet, subject.fog) if subject.fog else None
        self._blank = "fog" in order.hidden
        self.lettered = self._fogged.names if self._fogged else self.sheet
        # A tabletop has tokens of its own.
        self._parties = [] if "party" in order.hidden or order.vtt else subject.parties

    def paint(self, painter: QPainter, rect: QRectF, scale: float, grain: bool = False) -> None:
        """As `paint_page` does."""
        inner = frame_rect(self.frame)
        painter.save()
        grain = grain and not (self._fogged and self._blank)  # blank hexes would have none
        if self.vtt:  # the margin's rule would cross the blank strip
            inner.setBottomRight(covered(self.frame).bottomRight())  # the last pixels are partly outside
            rect = rect & inner
            painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
        paint_page(painter, self._fogged.land if self._fogged else self.sheet, rect, scale, self.frame, grain)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if self._fogged and self._blank:
            self._blank_out(Plate(painter, self.lettered, rect, scale, self.frame), self._fogged.fog)
        elif self._fogged:
            self._fogged.paint_over_land(painter, rect, scale, self.frame)
        self._paint_parties(painter, scale)
        if self.trip:
            painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
            self.trip.paint(painter, scale, inner)
        painter.restore()

    def _blank_out(self, plate: Plate, fog: Layer) -> None:
        """Empty hexes in place of fog, for the players to fill in."""
        if (rect := plate.rect & covered(self.frame)).isValid():
            ground = Ground(Plate(plate.painter, plate.sheet, rect, plate.scale, self.frame))
            with plate.saved() as painter:
                painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
                draw_fog(painter, rect, plate.scale, plate.world.frame, fog, True, self.paper.name())
                for layer, paint in _RULINGS.items():
                    if plate.sheet.shows(layer):
                        paint(ground)
                paint_rim(ground)
        paint_lettering(plate)

    def _paint_parties(self, painter: QPainter, scale: float) -> None:
        centre = self.frame.layout.centre
        for party in self._parties:
            for transport in party.transports:
                if transport.at and transport.at in self.frame:
                    draw_transport(painter, scale, centre(transport.at), transport.kind)
            if party.at and party.at in self.frame:
                draw_party(painter, scale, centre(party.at))
