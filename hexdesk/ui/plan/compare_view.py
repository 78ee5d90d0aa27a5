"""The alternatives, side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from hexdesk.model.route import Goal
from hexdesk.numbers import counted, percent
from hexdesk.rules.listing import listed
from hexdesk.travel.alternatives import GOALS, LETTERS, Alternative
from hexdesk.travel.wording import can_be_beaten, cost_text
from hexdesk.ui.plan.overlay import ALTERNATIVE_COLOURS
from hexdesk.ui.widgets import STRETCH, button, clear, column, label, row


class CompareView(QWidget):
    def __init__(self, take: Callable[[Goal], None]) -> None:
        super().__init__()
        self._take = take
        self._rows = column()
        self._rows.setContentsMargins(8, 8, 8, 8)
        self.setLayout(self._rows)
        self._shown: object = None

    def show_alternatives(self, found: list[Alternative], goal: Goal, has_route: bool) -> None:
        if (found, goal, has_route) == self._shown:
            return
        self._shown = found, goal, has_route
        clear(self._rows)
        if not found:
            self._rows.addLayout(
                column(
                    label("Comparing…" if has_route else "There is no route to compare.", "quiet"), STRETCH
                )
            )
            return
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        for place in range(len(found) + 1):
            grid.setColumnStretch(place, 1)
        case = "Planned" if any(can_be_beaten(way.itinerary, way.odds) for way in found) else "At best"
        for place, title in enumerate((case, "Cost", "Typically", "Get lost", "Someone drops", "Damage"), 1):
            grid.addWidget(label(title, "quiet"), place, 0)
        self._rows.addLayout(grid)
        for index, way in enumerate(found):
            odds, steps = way.odds, way.itinerary
            cells = (
                counted(steps.days, "day"),
                cost_text(steps.cost, steps.unit),
                counted(odds.typical_days, "day") if odds.typical_days else "never",
                percent(odds.lost),
                percent(odds.stopped),
                "–" if odds.mean_damage is None else f"{odds.mean_damage:.1f}",
            )
            for place, cell in enumerate((_letter(index), *map(label, cells))):
                grid.addWidget(cell, place, index + 1, Qt.AlignmentFlag.AlignLeft)
            use = button(
                "In use" if goal in way.goals else f"Use {LETTERS[index]}", partial(self._take, way.goals[0])
            )
            use.setEnabled(goal not in way.goals)
            names = label(
                listed([GOALS[each].lower() for each in way.goals]).capitalize(), "strong", wrap=True
            )
            heading = row(_letter(index), names, use)
            heading.setStretch(1, 1)
            self._rows.addSpacing(6)
            self._rows.addLayout(column(heading, label(way.why, "quiet", wrap=True)))
        self._rows.addStretch()


def _letter(index: int) -> QLabel:
    letter = label(LETTERS[index])
    letter.setStyleSheet(
        f"background: {ALTERNATIVE_COLOURS[index]}; color: white; font-weight: 600; border-radius: 9px;"
        "qproperty-alignment: AlignCenter"
    )
    letter.setFixedSize(24, 19)
    return letter
