"""The quests, rumours and players' pins on the GM's map."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexdesk.render.overlays.entry_marks import EntryMarks, draw_entry_marks, entry_marks
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session


class MapMarks:
    """The overlay that draws them, as the party in play knows them."""

    def __init__(self, session: Session, view: MapView) -> None:
        self._session = session
        self.is_shown = True
        self._overlay = view.add_overlay(self._paint, z=62)
        self._marks: EntryMarks = {}
        session.changed.connect(self._refresh)

    def toggle(self) -> None:
        self.is_shown = not self.is_shown
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        marks = entry_marks(session.campaign, session.hex_map, session.party) if self.is_shown else {}
        if marks != self._marks:
            self._marks = marks
            self._overlay.update()

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        draw_entry_marks(painter, exposed, scale, self._session.snapshot, self._marks, for_gm=True)
