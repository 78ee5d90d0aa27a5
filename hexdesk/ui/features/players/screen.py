"""The widget that the players look at."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexdesk.knowledge.players_view import public_state
from hexdesk.play.players_feed import ScreenContent
from hexdesk.play.players_screen import ScreenTexts, screen_texts
from hexdesk.render.core.text import FontFace, font_of
from hexdesk.ui.features.players.colours import DIM, GOLD, LIGHT
from hexdesk.ui.features.players.map_view import BACKGROUND, PlayerMapView
from hexdesk.ui.features.players.roll_board import RollBoard
from hexdesk.ui.features.players.slide_view import SlideView
from hexdesk.ui.features.players.time_board import TimeBoard


def _elide(metrics: QFontMetrics, text: str, room: QRect) -> str:
    return metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room.width())


class PlayerScreen(QWidget):
    """The players' map, or a message in its place, above a status line with the day and the weather.

    Its text is also its accessible description.
    """

    resized = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Players’ screen")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.map_view = PlayerMapView()
        self.map_view.setParent(self)
        self.map_view.hide()
        self._time_board = TimeBoard(self)
        self.slide_view = SlideView(self)
        self.roll_board = RollBoard(self)
        self._texts = ScreenTexts()
        self._day_share = 0.0

    def show_content(self, content: ScreenContent) -> None:
        view, shown = content.view, content.shown_map
        texts, share = ScreenTexts(), 0.0
        if view:
            texts, share = screen_texts(view, shown), public_state(view.parties[0]).share
            if shown:
                self.map_view.show_view(view, shown.id, content.assets)
        self.map_view.setVisible(shown is not None)
        self.roll_board.show_rolls(content.rolls)
        self.slide_view.show_slide(content.slide, content.assets)
        self._time_board.show_view(view)
        if (texts, share) != (self._texts, self._day_share):
            self._texts, self._day_share = texts, share
            self.setAccessibleDescription("\n".join(filter(None, texts)))
            self.update()

    @property
    def _status_rect(self) -> QRect:
        height = max(22, min(self.height() // 16, self.width() // 26))
        return QRect(0, self.height() - height, self.width(), height)

    def sizeHint(self) -> QSize:
        return QSize(960, 600)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.map_view.setGeometry(0, 0, self.width(), self._status_rect.top())
        self._time_board.fit(self._status_rect.height())
        self.slide_view.setGeometry(self.rect())
        self.roll_board.fit(self.map_view.geometry())
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self._status_rect
        gap = line.height() // 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), QColor(BACKGROUND if any(self._texts) else "black"))
            painter.setPen(LIGHT)
            if message := self._texts.message:
                painter.setFont(font_of(FontFace(spacing=0.06), line.height() * 3 // 2))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(QRect(gap, 0, self.width() - 2 * gap, line.top()), flags, message)
            painter.setFont(font_of(FontFace(), max(11, line.height() * 12 // 25)))
            room = line.adjusted(gap, 0, -gap, 0)
            gauge = QRectF(room.right() - 5 * gap, line.center().y() - gap / 5, 5 * gap, gap / 2)
            room.setRight(round(gauge.left()) - gap)
            self._paint_status_texts(painter, room, gap)
            if self._texts.day_left:
                self._paint_gauge(painter, gauge)

    def _paint_status_texts(self, painter: QPainter, room: QRect, gap: int) -> None:
        """Paints the rest of the day at the right, the date at the left, and the party's name between."""
        metrics, middle = QFontMetrics(painter.font()), Qt.AlignmentFlag.AlignVCenter
        day_left = _elide(metrics, self._texts.day_left, room)
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, day_left)
        room = room.adjusted(0, 0, -metrics.horizontalAdvance(day_left) - gap, 0)
        date = _elide(metrics, self._texts.date, room)
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignLeft, date)
        room.adjust(metrics.horizontalAdvance(date) + gap, 0, 0, 0)
        name = _elide(metrics, self._texts.party, room)
        width = metrics.horizontalAdvance(name)
        room.setLeft(max(room.left(), min((self.width() - width) // 2, room.right() - width)))
        painter.drawText(room, middle, name)

    def _paint_gauge(self, painter: QPainter, gauge: QRectF) -> None:
        radius = gauge.height() / 2
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in ((DIM, 1.0), (GOLD, self._day_share)):
            painter.setBrush(colour)
            painter.drawRoundedRect(gauge.adjusted(0, 0, (share - 1) * gauge.width(), 0), radius, radius)
