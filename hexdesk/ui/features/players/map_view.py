"""The map on the players' screen."""

import math
from pathlib import Path

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPalette

from hexdesk.grid import Hex, HexRect
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.knowledge.players_view import public_state
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.movers import Mover
from hexdesk.model.party import Party
from hexdesk.render.core.snapshot import snapshot_of
from hexdesk.render.fog import split_at_fog
from hexdesk.render.fog.players_page import FoggedPage
from hexdesk.render.fog.state_marks import draw_explored
from hexdesk.render.fog.trail import draw_trail
from hexdesk.render.overlays.entry_marks import EntryMarks, draw_entry_marks, entry_marks
from hexdesk.render.overlays.tokens import beside_site, draw_party, draw_transport, token_point
from hexdesk.ui.canvas.mover_tokens import LOWER_RING, draw_names, draw_token, lay_out_tokens
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.features.players.ping import Ping

BACKGROUND = "#171b21"
_GLIDE_MS = 350


class PlayerMapView(MapView):
    """A map view that is given only a players' view, and draws its fog, trail and tokens."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Players’ map")
        self.setPalette(QPalette(QColor(BACKGROUND)))
        self._shown: tuple[FoggedPage, Party] | None = None
        self._entry_marks: EntryMarks = {}
        self.movers: list[Mover] = []  # those in sight
        self._overlay = self.add_overlay(self._paint, z=10)
        self.ping = Ping(self)
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self._on_glide_step)

    @property
    def gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    def show_view(self, view: Campaign, map_id: str, assets: Path) -> None:
        hex_map, party = view.map_by_id(map_id), party_as_on_map(view, view.parties[0], map_id)
        assert party.fog
        layers = split_at_fog(snapshot_of(view, hex_map, assets), party.fog)
        self._shown = layers, party
        self.movers = [mover for mover in view.movers if view.same_map(mover.map, map_id)]
        self._entry_marks = entry_marks(view, hex_map, party)
        self.show_snapshot(layers.under_fog)
        self._overlay.update()

    def height_to_show(self, rect: QRectF) -> float:
        """The height for `aim_at` at which all of `rect` is shown."""
        return max(rect.height(), rect.width() * self.height() / self.width())

    def aim_at(self, middle: QPointF, height: float, glide: bool = False) -> None:
        """Centres on `middle`, and zooms to show `height` scene units from top to bottom."""
        self._glide.stop()
        factor = self.viewport().height() / height / self.scale_factor
        if not math.isclose(factor, 1, rel_tol=0.01):
            self.zoom_by(factor)
        if glide and (seen := self.visible_rect()).contains(middle):
            self._glide.setStartValue(seen.center())
            self._glide.setEndValue(middle)
            self._glide.start()
        else:
            self.look_at(middle)

    def _on_glide_step(self, point: QPointF) -> None:
        if self.gliding:
            self.look_at(point)

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if not self._shown:
            return
        layers, party = self._shown
        layout, at = layers.under_fog.hex_map.layout, party.at
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        draw_trail(painter, exposed, scale, layout, party.trail)
        layers.paint_fog_and_labels(painter, exposed, scale, rough=not self.sharp)
        draw_explored(painter, exposed, layers.under_fog.hex_map.hex_rect, layers.fog)
        _hide_margins(painter, exposed, layers.under_fog.hex_map.hex_rect)
        draw_entry_marks(painter, exposed, scale, layers.over_fog, self._entry_marks)
        sites_at = layers.over_fog.hex_map.sites_at
        for transport in party.transports:
            where = transport.at
            if not where and transport.name == party.using:
                where = at
            if where and sites_at(where):
                middle = layout.centre(where)
                draw_transport(
                    painter, scale, beside_site(scale, middle, middle, 1), transport.kind, aside=False
                )
            elif where:
                draw_transport(painter, scale, layout.centre(where), transport.kind)
        if at:
            place = public_state(party)
            start, end = (None if d is None else layout.neighbour(at, d) for d in (place.start, place.end))
            point = token_point(layout, at, start, end, place.along)
            if sites_at(at):
                x, y = middle = layout.centre(at)
                if at in self._entry_marks and point == middle:
                    point = x - 1, y  # straight to the left, since a tag is above or below
                draw_party(painter, scale, beside_site(scale, middle, point), small=True)
            else:
                draw_party(painter, scale, point)
            self._draw_movers(painter, scale, layers.over_fog.hex_map, at)

    def _draw_movers(self, painter: QPainter, scale: float, hex_map: Map, party_at: Hex) -> None:
        places = ((mover, mover.waypoints[0]) for mover in self.movers)
        tokens = lay_out_tokens(hex_map, scale, places, [party_at], LOWER_RING)
        for token in tokens:
            draw_token(painter, scale, token)
        draw_names(painter, scale, hex_map, tokens, [party_at])


def _hide_margins(painter: QPainter, exposed: QRectF, hex_rect: HexRect) -> None:
    """Paints over the page's margins, whose bright edge and legend would stand out from the fog."""
    left, top, right, bottom = hex_rect.bounds()
    for margin in (
        QRectF(exposed.topLeft(), QPointF(left, exposed.bottom())),
        QRectF(exposed.topLeft(), QPointF(exposed.right(), top)),
        QRectF(QPointF(right, exposed.top()), exposed.bottomRight()),
        QRectF(QPointF(exposed.left(), bottom), exposed.bottomRight()),
    ):
        if margin.isValid():
            painter.fillRect(margin, QColor(BACKGROUND))
