"""All that the players see: their map or a curtain, over a line with the day and the weather."""

from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.render.text import Face, font_of
from hexdesk.travel.players_view import standing
from hexdesk.travel.upkeep import date_text
from hexdesk.ui.players.stage import NIGHT, PlayerStage

_LIGHT, _DIM, _GOLD = "#f1ead8", "#39424e", "#d9b45b"


class PlayerScreen(QWidget):
    """Its words are also its accessible description."""

    resized = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Players’ screen")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.stage = PlayerStage()
        self.stage.setParent(self)
        self.stage.hide()
        self._words = ("", "", "", "")  # the curtain's, and the line's from left to right
        self._share = 0.0

    def show_view(self, view: Campaign | None, assets: Path) -> None:
        """With no view, the screen is blank."""
        words, share, party = ("", "", "", ""), 0.0, view.parties[0] if view else None
        if view and party:
            place, weather = standing(party), view.weather_on(party.day).replace("-", " ").capitalize()
            words = (
                "" if party.at else "You are lost" if party.lost else view.name,
                f"{party.name}: lost, and guessing" if party.lost and party.at else party.name,
                f"{date_text(view, party.day)}  ·  {weather}",
                place.left and f"{place.left} left",
            )
            share = place.share
            if party.at:
                self.stage.show_view(view, assets)
        self.stage.setVisible(bool(party and party.at))
        if (words, share) != (self._words, self._share):
            self._words, self._share = words, share
            self.setAccessibleDescription("\n".join(filter(None, words)))
            self.update()

    @property
    def _line(self) -> QRect:
        height = max(22, min(self.height() // 16, self.width() // 26))
        return QRect(0, self.height() - height, self.width(), height)

    def sizeHint(self) -> QSize:
        return QSize(960, 600)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.stage.setGeometry(0, 0, self.width(), self._line.top())
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        curtain, name, day, left = self._words
        line, middle = self._line, Qt.AlignmentFlag.AlignVCenter
        gap = line.height() // 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), QColor(NIGHT if any(self._words) else "black"))
            painter.setPen(QColor(_LIGHT))
            if curtain:
                painter.setFont(font_of(Face(spacing=0.06), line.height() * 3 // 2))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(QRect(gap, 0, self.width() - 2 * gap, line.top()), flags, curtain)
            painter.setFont(font_of(Face(), max(11, line.height() * 12 // 25)))
            metrics, room = QFontMetrics(painter.font()), line.adjusted(gap, 0, -gap, 0)
            gauge = QRectF(room.right() - 5 * gap, line.center().y() - gap / 5, 5 * gap, gap / 2)
            room.setRight(round(gauge.left()) - gap)
            for text, side in (
                (left, Qt.AlignmentFlag.AlignRight),
                (day, Qt.AlignmentFlag.AlignLeft),
            ):
                fitted = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room.width())
                painter.drawText(room, middle | side, fitted)
                used = metrics.horizontalAdvance(fitted) + gap
                room.adjust(*((0, 0, -used, 0) if side == Qt.AlignmentFlag.AlignRight else (used, 0, 0, 0)))
            name = metrics.elidedText(" ".join(name.split()), Qt.TextElideMode.ElideRight, room.width())
            width = metrics.horizontalAdvance(name)
            room.setLeft(max(room.left(), min((self.width() - width) // 2, room.right() - width)))
            painter.drawText(room, middle, name)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in ((_DIM, 1.0), (_GOLD, self._share)) if left else ():
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(
                    gauge.adjusted(0, 0, (share - 1) * gauge.width(), 0), gap / 4, gap / 4
                )
