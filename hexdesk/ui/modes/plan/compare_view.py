"""The Compare tab of Plan mode's dock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from hexdesk.model.route import Goal
from hexdesk.numbers import count_text, percent_text
from hexdesk.planning.alternatives import ALTERNATIVE_LETTERS, GOALS, Alternative
from hexdesk.planning.itinerary_text import can_be_beaten, cost_text
from hexdesk.ui.modes.plan.overlay import ALTERNATIVE_COLOURS
from hexdesk.ui.widgets import STRETCH, button, clear_layout, column, label, row
from hexdesk.wording import join_words


class CompareView(QWidget):
    """The Compare tab: a table of the alternative journeys, with a button to use each."""

    def __init__(self, set_goal: Callable[[Goal], None]) -> None:
        super().__init__()
        self._set_goal = set_goal
        self._rows = column()
        self._rows.setContentsMargins(8, 8, 8, 8)
        self.setLayout(self._rows)
        self._shown: object = None

    def show_alternatives(self, alternatives: list[Alternative], goal: Goal, has_route: bool) -> None:
        if (alternatives, goal, has_route) == self._shown:
            return
        self._shown = alternatives, goal, has_route
        clear_layout(self._rows)
        if not alternatives:
            self._rows.addLayout(
                column(
                    label("Comparing…" if has_route else "There is no route to compare.", "quiet"), STRETCH
                )
            )
            return
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        for index in range(len(alternatives) + 1):
            grid.setColumnStretch(index, 1)
        days_title = (
            "Planned"
            if any(can_be_beaten(alternative.itinerary, alternative.odds) for alternative in alternatives)
            else "At best"
        )
        for line, title in enumerate(
            (days_title, "Cost", "Typically", "Get lost", "Someone drops", "Damage"), 1
        ):
            grid.addWidget(label(title, "quiet"), line, 0)
        self._rows.addLayout(grid)
        for index, alternative in enumerate(alternatives):
            odds, itinerary = alternative.odds, alternative.itinerary
            cells = (
                count_text(itinerary.days, "day"),
                cost_text(itinerary.cost, itinerary.unit),
                count_text(odds.typical_days, "day") if odds.typical_days else "never",
                percent_text(odds.lost),
                percent_text(odds.stopped),
                f"{odds.mean_damage:.1f}",
            )
            for line, cell in enumerate((_letter_badge(index), *map(label, cells))):
                grid.addWidget(cell, line, index + 1, Qt.AlignmentFlag.AlignLeft)
            use = button(
                "In use" if goal in alternative.goals else f"Use {ALTERNATIVE_LETTERS[index]}",
                partial(self._set_goal, alternative.goals[0]),
            )
            use.setEnabled(goal not in alternative.goals)
            names = label(
                join_words([GOALS[each].lower() for each in alternative.goals]).capitalize(),
                "strong",
                wrap=True,
            )
            heading = row(_letter_badge(index), names, use)
            heading.setStretch(1, 1)
            self._rows.addSpacing(6)
            self._rows.addLayout(column(heading, label(alternative.why, "quiet", wrap=True)))
        self._rows.addStretch()


def _letter_badge(index: int) -> QLabel:
    letter = label(ALTERNATIVE_LETTERS[index])
    letter.setStyleSheet(
        f"background: {ALTERNATIVE_COLOURS[index]}; color: white; font-weight: 600; border-radius: 9px;"
        "qproperty-alignment: AlignCenter"
    )
    letter.setFixedSize(24, 19)
    return letter
