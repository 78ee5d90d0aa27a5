"""What the party knows, drawn over the GM's map in Play mode."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QFrame, QLabel

from hexdesk.grid import Frame
from hexdesk.memo import by_identity
from hexdesk.model.layer import Layer
from hexdesk.render.fog.mist import draw_fog, fog_changes
from hexdesk.render.fog.states import COLOURS, draw_states, sign
from hexdesk.render.fog.trail import draw_trail
from hexdesk.travel.knowledge import true_fog
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import STRETCH, column, label, row

_true_fog = by_identity(1)(true_fog)


class Veil:
    def __init__(self, session: Session, view: MapView) -> None:
        self._session, self._view = session, view
        self._shown = {"play": False, "veil": True, "states": False, "trail": True}
        self._overlay = view.add_overlay(self._paint, z=10)
        self._key: QFrame | None = None
        self._veiled: tuple[Frame, Layer] | None = None
        session.changed.connect(self._renew)

    def set(self, part: str, shown: bool) -> None:
        self._shown[part] = shown
        keyed = self._shown["play"] and self._shown["states"]
        if keyed and not self._key:
            self._key = _key(self._view)
        if self._key:
            self._key.setVisible(keyed)
        self._renew()

    def _renew(self) -> None:
        self._overlay.update()
        party, frame, before = self._session.party, self._session.world.frame, self._veiled
        if not (self._shown["play"] and self._shown["veil"] and party and party.at):
            self._veiled = None
            if before:
                self._view.coat(None)
            return
        fog = _true_fog(self._session.campaign, party)
        self._veiled = frame, fog
        changed = (
            fog_changes(frame, before[1], fog, self._view.scale_factor)
            if before and before[0] == frame
            else None
        )
        self._view.coat(partial(draw_fog, frame=frame, fog=fog, opaque=False), changed)

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        party, frame = self._session.party, self._session.world.frame
        if not (self._shown["play"] and party):
            return
        fog = _true_fog(self._session.campaign, party)
        if self._veiled and not self._view.sharp:
            draw_fog(painter, exposed, scale, frame, fog, opaque=False, rough=True)
        if self._shown["states"] and self._view.sharp:
            draw_states(painter, exposed, frame, fog)
        if self._shown["trail"]:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            draw_trail(painter, exposed, scale, frame.layout, party.trail)


def _key(view: MapView) -> QFrame:
    key, rows, ratio = QFrame(view), column(), view.devicePixelRatioF()
    key.setProperty("role", "card")
    key.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    for state in COLOURS:
        picture, symbol = QPixmap.fromImage(sign(state, round(18 * ratio))), QLabel()
        picture.setDevicePixelRatio(ratio)
        symbol.setPixmap(picture)
        rows.addLayout(row(symbol, label(state.name.capitalize()), STRETCH))
    rows.setContentsMargins(8, 6, 8, 6)
    key.setLayout(rows)
    key.adjustSize()
    key.move(12, 52)
    return key
