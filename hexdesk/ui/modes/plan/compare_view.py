"""The Compare tab of Plan mode's dock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from hexdesk.model.route import Goal
from hexdesk.numbers import FAINT_CHANCE, percent_text
from hexdesk.planning.alternatives import ALTERNATIVE_LETTERS, GOALS, Alternative
from hexdesk.planning.itinerary_text import on_paper_text
from hexdesk.ui.modes.plan.overlay import ALTERNATIVE_COLOURS
from hexdesk.ui.widgets import STRETCH, button, clear_layout, column, label, row
from hexdesk.wording import capitalised, join_words

_LOST = "Get\nlost"
_TITLES = {
    "Typical\ndays": "Half of all journeys take this long or less.",
    "9 in 10\nwithin": "Nine journeys in ten take this many days or fewer.",
    "Someone\ndrops": "At least once, or the party gives up. The safest way keeps this low before all else.",
    _LOST: "At least once.",
    "Mean\ndamage": "To all the members together.",
}


class CompareView(QWidget):
    """The Compare tab: a table of the alternative journeys, with a button to use each."""

    def __init__(self, set_goal: Callable[[Goal], None], choose_route: Callable[[str], None]) -> None:
        super().__init__()
        self._set_goal, self._choose_route = set_goal, choose_route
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
            text = "Comparing…" if has_route else "There is no route to compare."
            self._rows.addLayout(column(label(text, "quiet"), STRETCH))
            return
        self._rows.addLayout(_table(alternatives))
        for index, alternative in enumerate(alternatives):
            self._rows.addSpacing(4)
            self._rows.addLayout(self._description(index, alternative, goal))
        self._rows.addStretch()

    def _description(self, index: int, alternative: Alternative, goal: Goal) -> QLayout:
        goals, saved = alternative.goals, alternative.saved
        take = partial(self._set_goal, goals[0]) if goals else partial(self._choose_route, saved[0])
        use = button("In use" if goal in goals else f"Use {ALTERNATIVE_LETTERS[index]}", take)
        use.setEnabled(goal not in goals)
        names = join_words([*(GOALS[each].lower() for each in goals), *(f"“{name}”" for name in saved)])
        heading = row(_letter_badge(index), label(capitalised(names), "strong", wrap=True), use)
        heading.setStretch(1, 1)
        return column(heading, label(f"{alternative.why} {_facts_text(alternative)}", "quiet", wrap=True))


def _table(alternatives: list[Alternative]) -> QGridLayout:
    grid, right = QGridLayout(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    grid.setVerticalSpacing(3)
    titles = [title for title in _TITLES if title != _LOST or alternatives[0].odds.can_get_lost]
    for index, title in enumerate(titles, 1):
        heading = label(title, "quiet")
        heading.setAlignment(right)
        heading.setToolTip(_TITLES[title])
        grid.addWidget(heading, 0, index)
    for index, odds in enumerate(each.odds for each in alternatives):
        days = (str(odds.days_for(share) or "never") for share in (0.5, 0.9))
        chances = map(percent_text, (odds.stopped, odds.lost))
        grid.addWidget(_letter_badge(index), index + 1, 0)
        cells = dict(zip(_TITLES, (*days, *chances, f"{odds.mean_damage:.1f}"), strict=True))
        for place, title in enumerate(titles, 1):
            grid.addWidget(label(cells[title]), index + 1, place, right)
    return grid


def _facts_text(alternative: Alternative) -> str:
    odds, itinerary = alternative.odds, alternative.itinerary
    never = f"; {percent_text(odds.never)} never arrive" if odds.never >= FAINT_CHANCE else ""
    return f"{on_paper_text(itinerary)}{never}."


def _letter_badge(index: int) -> QLabel:
    letter = label(ALTERNATIVE_LETTERS[index])
    letter.setStyleSheet(
        f"background: {ALTERNATIVE_COLOURS[index]}; color: white; font-weight: 600; border-radius: 9px;"
        "qproperty-alignment: AlignCenter"
    )
    letter.setFixedSize(24, 19)
    return letter
