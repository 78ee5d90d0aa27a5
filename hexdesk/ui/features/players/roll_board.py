"""The rolls that are asked for, on the players' screen."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hexdesk.knowledge.players_view.rolls import AskedRoll
from hexdesk.render.core.text import FontFace, font_of
from hexdesk.ui.features.players.colours import GOLD, LIGHT

_PLATE = QColor(20, 24, 30, 240)
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class RollBoard(QWidget):
    """A plate in the map's bottom right corner: each skill, and under it who rolls with what."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self._rows: list[tuple[str, str | None]] = []  # a name and its terms; or a heading, and None
        self._room, self._line_height = QRect(), 1
        self.setAccessibleName("Rolls asked for")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_rolls(self, rolls: tuple[AskedRoll, ...]) -> None:
        rows: list[tuple[str, str | None]] = []
        for skill in dict.fromkeys(roll.skill for roll in rolls):
            rows += [(f"Roll {skill}", None), *((r.who, r.terms) for r in rolls if r.skill == skill)]
        if rows != self._rows:
            self._rows = rows
            self.setAccessibleDescription("\n".join(f"{name} {terms or ''}".strip() for name, terms in rows))
            self.fit(self._room)
            self.setVisible(bool(rows))
            self.update()

    def fit(self, room: QRect) -> None:
        """The letters are as large as lets the plate keep clear of the party, in the middle of `room`."""
        self._room = room
        self._line_height = max(12, min(room.height() // 11, room.height() * 4 // 5 // (len(self._rows) + 1)))
        is_low = (len(self._rows) + 1) * self._line_height < room.height() * 0.42
        widest = room.width() * 9 // 10 if is_low else room.width() * 11 // 25
        if (width := self._width()) > widest:
            self._line_height = max(12, room.height() // 18, self._line_height * widest // width)
        gap = self._line_height // 2
        plate = QRect(0, 0, min(self._width(), room.width() - gap), len(self._rows) * self._line_height + gap)
        plate.moveBottomRight(room.adjusted(0, 0, -gap // 2, -gap // 2).bottomRight())
        self.setGeometry(plate)

    def _font(self) -> QFont:
        return font_of(FontFace(), self._line_height * 2 // 3)

    def _terms_left(self) -> int:
        metrics = QFontMetrics(self._font())
        names = (metrics.horizontalAdvance(name) for name, terms in self._rows if terms is not None)
        return max(names, default=0) + self._line_height

    def _width(self) -> int:
        advance = QFontMetrics(self._font()).horizontalAdvance
        left, gap = self._terms_left(), self._line_height // 2
        ends = (gap + advance(name) if terms is None else left + advance(terms) for name, terms in self._rows)
        return max(ends, default=0) + gap + 2

    def paintEvent(self, event: QPaintEvent) -> None:
        height, gap, terms_left = self._line_height, self._line_height // 2, self._terms_left()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(GOLD, 2))
            painter.setBrush(_PLATE)
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), gap / 2, gap / 2)
            painter.setFont(self._font())
            for index, (name, terms) in enumerate(self._rows):
                painter.setPen(GOLD if terms is None else LIGHT)
                for left, text in ((gap, name), (terms_left, terms or "")):
                    room = QRect(left, gap // 2 + index * height, self.width() - left - gap, height)
                    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
                    painter.drawText(room, _MIDDLE, shown)
