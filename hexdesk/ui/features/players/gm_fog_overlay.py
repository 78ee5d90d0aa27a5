"""What the party knows, drawn over the GM's map in Play mode."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from hexdesk.grid import HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.discoveries import true_fog
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.render.fog.state_marks import COLOURS, draw_states, state_icon
from hexdesk.render.fog.trail import draw_trail
from hexdesk.render.fog.unseen_hexes import draw_fog, fog_changes
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets import STRETCH, column, label, row

_true_fog = identity_cache(1)(true_fog)


class GmFogOverlay:
    """An overlay on the GM's map with translucent fog, marks for what the party knows, and its trail."""

    def __init__(self, session: Session, view: MapView) -> None:
        self._session, self._view = session, view
        self._shown = {"play": False, "fog": True, "states": False, "trail": True}
        self._overlay = view.add_overlay(self._paint, 10, lambda: self._shown["play"])
        self._legend: QFrame | None = None
        self._drawn_fog: tuple[HexRect, ByteGrid] | None = None
        session.changed.connect(self._refresh)

    def set_shown(self, part: str, shown: bool) -> None:
        """Shows or hides "fog", "states" or "trail". Nothing shows unless "play" is set too."""
        self._shown[part] = shown
        shows_legend = self._shown["play"] and self._shown["states"]
        if shows_legend and not self._legend:
            self._legend = _make_legend(self._view)
        if self._legend:
            self._legend.setVisible(shows_legend)
        self._refresh()

    def _refresh(self) -> None:
        self._overlay.refresh()
        session, before = self._session, self._drawn_fog
        party, hex_rect = session.party_as_in_view, session.hex_map.hex_rect
        is_placed = session.party and session.party.at
        if not (self._shown["play"] and self._shown["fog"] and party and is_placed):
            self._drawn_fog = None
            if before:
                self._view.set_fog_overlay(None)
            return
        fog = _true_fog(self._session.campaign, party)
        self._drawn_fog = hex_rect, fog
        changed = None
        if before and before[0] == hex_rect:
            changed = fog_changes(hex_rect, before[1], fog, self._view.scale_factor)
        self._view.set_fog_overlay(partial(draw_fog, hex_rect=hex_rect, fog=fog, opaque=False), changed)

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        party, hex_rect = self._session.party_as_in_view, self._session.hex_map.hex_rect
        if not party:
            return
        fog = _true_fog(self._session.campaign, party)
        if self._drawn_fog and not self._view.sharp:
            draw_fog(painter, exposed, scale, hex_rect, fog, opaque=False, rough=True)
        if self._shown["states"] and self._view.sharp:
            draw_states(painter, exposed, hex_rect, fog)
        if self._shown["trail"]:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            draw_trail(painter, exposed, scale, hex_rect.layout, party.trail)


def _make_legend(view: MapView) -> QFrame:
    legend, rows, ratio = QFrame(view), column(), view.devicePixelRatioF()
    legend.setProperty("role", "card")
    legend.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    for state in COLOURS:
        picture, symbol = QPixmap.fromImage(state_icon(state, round(18 * ratio))), QLabel()
        picture.setDevicePixelRatio(ratio)
        symbol.setPixmap(picture)
        rows.addLayout(row(symbol, label(state.name.capitalize()), STRETCH))
    rows.setContentsMargins(8, 6, 8, 6)
    legend.setLayout(rows)
    legend.adjustSize()
    legend.move(12, 52)
    return legend
