"""The chart of a journey's chances of arrival."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hexdesk.numbers import FAINT_CHANCE, count_text, percent_text
from hexdesk.planning.odds import Odds

_MAX_BARS = 8
_NEVER = "Never"


class ArrivalChart(QWidget):
    """A bar for the chance of arriving within each number of days, and a hatched one for never."""

    def __init__(self) -> None:
        super().__init__()
        self.bars: list[tuple[int | None, float]] = []
        self.setFixedHeight(110)
        self.setAccessibleName("Arrival chart")

    def show_odds(self, odds: Odds) -> None:
        never = [(None, odds.never)] if odds.never >= FAINT_CHANCE else []
        chances = list(odds.telling_days().items())
        stride = math.ceil(len(chances) / (_MAX_BARS - len(never))) or 1
        self.bars = [*chances[::-stride][::-1], *never]
        self.setAccessibleDescription(
            ", ".join(f"{_name(days, True)}: {percent_text(chance)}" for days, chance in self.bars)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, palette = self.fontMetrics().height(), self.palette()
        width, baseline = min(64.0, self.width() / max(len(self.bars), 1)), self.height() - line - 2
        hatched = QBrush(palette.text().color(), Qt.BrushStyle.BDiagPattern)
        with QPainter(self) as painter:
            painter.fillRect(QRectF(0, baseline, width * len(self.bars), 1), palette.mid())
            for index, (days, chance) in enumerate(self.bars):
                left, height = index * width, chance * (baseline - line)
                bar = QRectF(left + 4, baseline - height, width - 8, height)
                painter.fillRect(bar, palette.highlight() if days else hatched)
                texts = (bar.top() - line, percent_text(chance)), (baseline + 2, _name(days, width > 54))
                for top, text in texts:
                    box = QRectF(left - 4, top, width + 8, line)
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _name(days: int | None, in_full: bool) -> str:
    if days is None:
        return _NEVER
    return count_text(days, "day") if in_full else str(days)
