"""The bar that shows how much of the day's travel is left."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar

from hexdesk.numbers import count_text, rounded
from hexdesk.render.core.style import with_opacity
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.registry import rulebook_of

_MAX_CELLS = 24
_GAP, _THICKNESS = 3, 12


class DayGauge(QProgressBar):
    """A bar with one cell for each hour or other unit of the day. What the next step would take is paler."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Left today")
        self._left, self._full, self._cost = 0.0, 1.0, 0.0

    def show_day(self, state: TravelState, cost: float) -> None:
        left, full = state.day_budget()
        self._left, self._full, self._cost = float(left), float(full) or 1.0, cost
        self.setUpdatesEnabled(False)  # otherwise setValue repaints at once, with the old text
        self.setValue(round(100 * left / full) if full else 0)
        miles = state.miles_a_day(state.using)
        a_day = f"{count_text(miles, 'mile')} a day" if miles else ""
        self.setToolTip(f"{a_day}, before terrain, weather and today’s rolls." if a_day else "")
        has_room = not rulebook_of(state.campaign).choices  # their drop-downs share the row
        pace = f" · base {rounded(miles)} mi/day" if miles and has_room and state.unit != "mile" else ""
        self.setFormat(
            f"{rounded(left)} of {state.cost_text(full)} left{pace}" if full else "No travel today"
        )
        self.setUpdatesEnabled(True)

    def sizeHint(self) -> QSize:
        return QSize(170, self.fontMetrics().height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        font, highlight = self.font(), self.palette().highlight().color()
        font.setBold(True)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.drawText(
                self.rect(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self.text()
            )
            bar_width = self.width() - painter.fontMetrics().horizontalAdvance(self.text()) - 8
            cells = math.ceil(self._full) if self._full <= _MAX_CELLS else 1
            cell_width = bar_width / self._full if cells > 1 else bar_width
            top = (self.height() - _THICKNESS) / 2
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, amount in (
                (self.palette().mid().color(), self._full),
                (with_opacity(highlight.name(), 0.45), self._left),
                (highlight, self._left - self._cost),
            ):
                painter.setBrush(colour)
                painter.setClipRect(
                    QRectF(0, 0, max(0.0, bar_width * amount / self._full - 1), self.height())
                )
                for cell in range(cells):
                    painter.drawRoundedRect(
                        QRectF(cell * cell_width, top, cell_width - _GAP, _THICKNESS), 3, 3
                    )
