"""The Odds tab of Plan mode's dock."""

import math
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.numbers import percent_text
from hexdesk.planning import itinerary_text
from hexdesk.planning.odds import Odds, Risk
from hexdesk.ui.modes.plan.overlay import worst_risks
from hexdesk.ui.widgets import STRETCH, button, clear_layout, column, label, panel, plain_tooltip

_MAX_BARS = 9


class ArrivalChart(QWidget):
    """A bar chart of the chance of arriving by each day."""

    def __init__(self, chances: dict[int, float]) -> None:
        super().__init__()
        days = list(chances)
        stride = math.ceil(len(days) / _MAX_BARS)
        self.bars = [(day, chances[day]) for day in days[::stride]]
        self.setFixedHeight(130)
        self.setAccessibleName("Arrival chart")
        self.setAccessibleDescription(
            ", ".join(f"day {day}: {percent_text(chance)}" for day, chance in self.bars)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        width, baseline = min(64.0, self.width() / len(self.bars)), self.height() - line - 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, baseline, width * len(self.bars), 1), self.palette().mid())
            for index, (day, chance) in enumerate(self.bars):
                left, height = index * width, chance * (baseline - line)
                painter.fillRect(
                    QRectF(left + 4, baseline - height, width - 8, height), self.palette().highlight()
                )
                name = f"Day {day}" if width > 48 else str(day)
                for top, text in ((baseline - height - line, percent_text(chance)), (baseline + 2, name)):
                    painter.drawText(
                        QRectF(left - 4, top, width + 8, line), Qt.AlignmentFlag.AlignCenter, text
                    )


class OddsView(QWidget):
    """The Odds tab: the chance of arriving by each day, and the hexes where the risk lies."""

    picked = Signal(object)  # a MapHex

    def __init__(self) -> None:
        super().__init__()
        self._rows = column()
        self._rows.setContentsMargins(8, 4, 8, 8)
        self.setLayout(self._rows)
        self._shown: object = ()

    def show_odds(self, campaign: Campaign, odds: Odds | None, unit: str) -> None:
        """`unit` is empty while there is no route."""
        if (odds or unit) == self._shown:
            return
        self._shown = odds or unit
        clear_layout(self._rows)
        if odds is None:
            self._rows.addWidget(
                label("Working out the odds…" if unit else "With no route, there are no odds.", "quiet")
            )
            self._rows.addStretch()
            return
        parts: list[QWidget] = []
        if odds.overall_by_day:
            parts.append(label("Chance of arriving by each day", "heading"))
            parts.append(label("Over all journeys, with the time lost on the way.", "quiet", wrap=True))
            parts.append(ArrivalChart(odds.telling_days()))
        parts += [label(text, wrap=True) for text in itinerary_text.odds_lines(odds, unit)]
        if risks := worst_risks(odds):
            parts.append(label("Where the risk lies", "heading"))
            parts.append(label("For a party that gets that far.", "quiet", wrap=True))
            parts.append(self._risk_table(campaign, risks))
        self._rows.addLayout(column(*parts, STRETCH))

    def _risk_table(self, campaign: Campaign, risks: list[Risk]) -> QWidget:
        grid, right = QGridLayout(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(18)
        grid.setColumnStretch(0, 1)
        for index, title in enumerate(("Get lost", "Someone drops", "Damage"), 1):
            grid.addWidget(label(title, "quiet"), 0, index, right)
        line, shown_map = 0, risks[0].map if len(campaign.maps) == 1 else None
        for risk in risks:
            line += 1
            if risk.map != shown_map:
                shown_map = risk.map
                grid.addWidget(
                    label(campaign.map_by_id(risk.map).display_name, "quiet", wrap=True), line, 0, 1, 4
                )
                line += 1
            hex_map, place = campaign.map_by_id(risk.map), MapHex(risk.map, risk.at)
            show = button(hex_map.hex_number(risk.at), partial(self.picked.emit, place), "map-marker-alert")
            show.setFlat(True)
            show.setToolTip(plain_tooltip(f"Show this hex on {hex_map.name or 'the map'}."))
            grid.addWidget(show, line, 0, Qt.AlignmentFlag.AlignLeft)
            chances = (percent_text(chance) if chance else "–" for chance in (risk.lost, risk.stopped))
            for index, text in enumerate((*chances, f"{risk.damage:.1f}" if risk.damage >= 0.05 else "–"), 1):
                grid.addWidget(label(text), line, index, right)
        return panel(grid)
