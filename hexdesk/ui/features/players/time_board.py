"""The moons and the clocks on the players' screen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.clocks import Clock
from hexdesk.model.moons import MoonPhase, moon_phases, moons_text
from hexdesk.play.upkeep.clocks import fullness_text, running_clocks
from hexdesk.render.core.text import FontFace, font_of
from hexdesk.ui.features.players.colours import DIM, GOLD, LIGHT
from hexdesk.ui.widgets.clock_dial import DialColours, paint_dial
from hexdesk.ui.widgets.moon_glyph import paint_moon

_PLATE = QColor(20, 24, 30, 225)
_MAX_MOONS, _MAX_CLOCKS = 4, 6


class TimeBoard(QWidget):
    """A list in the screen's top left corner. A clock that is known only by name has a "?" for a dial."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self._screen = screen
        self._rows: list[MoonPhase | Clock] = []
        self._day, self._line_height = 1, 24
        self.setAccessibleName("Moons and clocks")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_view(self, view: Campaign | None) -> None:
        """`view` is a players' view."""
        rows: list[MoonPhase | Clock] = []
        if view:
            party = view.parties[0]
            self._day = party.day
            if not view.map_by_id(party.map).underground:
                rows += moon_phases(view.calendar, party.day)[:_MAX_MOONS]
            clocks = running_clocks(view, party.day)
            rows += sorted(clocks, key=lambda clock: clock.visibility == "named")[:_MAX_CLOCKS]
        if rows != self._rows:
            self._rows = rows
            self.setAccessibleDescription("\n".join(map(self._description_of, rows)))
            self.fit(self._line_height)
            self.setVisible(bool(rows))
            self.update()

    def fit(self, line_height: int) -> None:
        self._line_height, gap = line_height, line_height // 4
        metrics = QFontMetrics(self._font())
        widest = max((metrics.horizontalAdvance(_title_of(each)) for each in self._rows), default=0)
        width = min(widest + line_height + 3 * gap, self._screen.width() // 3)
        self.setGeometry(gap, gap, width, len(self._rows) * line_height + gap)

    def _font(self) -> QFont:
        return font_of(FontFace(), max(11, self._line_height * 12 // 25))

    def _description_of(self, shown: MoonPhase | Clock) -> str:
        if isinstance(shown, Clock) and shown.visibility == "obvious":
            return f"{shown.name}: {fullness_text(shown, self._day)}"
        return _title_of(shown)

    def paintEvent(self, event: QPaintEvent) -> None:
        height, gap = self._line_height, self._line_height // 4
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_PLATE)
            painter.drawRoundedRect(self.rect(), gap, gap)
            painter.setFont(self._font())
            for index, shown in enumerate(self._rows):
                disc = QRectF(gap, gap + index * height, height - gap, height - gap)
                self._paint_face(painter, disc, shown)
                room = QRectF(disc.right() + gap, disc.top(), self.width() - height - 2 * gap, disc.height())
                title = painter.fontMetrics().elidedText(
                    _title_of(shown), Qt.TextElideMode.ElideRight, int(room.width())
                )
                painter.setPen(LIGHT)
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, title)

    def _paint_face(self, painter: QPainter, disc: QRectF, shown: MoonPhase | Clock) -> None:
        if isinstance(shown, MoonPhase):
            paint_moon(painter, disc, shown.age)
        elif shown.visibility == "named":
            painter.setPen(QPen(GOLD, max(1.2, disc.width() / 28), Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(disc)
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, "?")
        else:
            paint_dial(painter, disc, shown.filled_on(self._day), shown.steps, DialColours(GOLD, DIM, GOLD))


def _title_of(shown: MoonPhase | Clock) -> str:
    return shown.name if isinstance(shown, Clock) else moons_text([shown])
