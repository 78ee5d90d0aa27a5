"""The Odds tab of Plan mode's dock."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.numbers import percent_text
from hexdesk.planning import odds_text
from hexdesk.planning.odds import Odds, Risk, SupplyOdds
from hexdesk.play.race_text import race_text
from hexdesk.play.races import race_to_day
from hexdesk.ui.forms.day_input import DayInput
from hexdesk.ui.modes.plan.arrival_chart import ArrivalChart
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.modes.plan.overlay import worst_risks
from hexdesk.ui.modes.plan.route_summary import RACES_IN_SUMMARY
from hexdesk.ui.widgets import (
    STRETCH,
    button,
    clear_layout,
    column,
    label,
    panel,
    plain_tooltip,
    set_text_or_hide,
)
from hexdesk.wording import join_words

_FOUND_ANYWHERE = {"vantage": "a vantage point", "landmark": "a landmark"}  # by the way back
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class OddsView(QWidget):
    """The Odds tab. Its figures change in place, and stay until the next route's are known."""

    picked = Signal(object)  # a MapHex

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller = controller
        self._day: int | None = None
        self._status, self._chart = label(role="quiet"), ArrivalChart()
        self._day_input = DayInput(controller.session, self._set_day, optional=True)
        self._day_input.setAccessibleName("Arrive by")
        self._day_chance, self._races = label(role="strong"), label(role="strong", wrap=True)
        self._day_chance.setObjectName("chance by day")
        self._day_chance.setMinimumWidth(self.fontMetrics().horizontalAdvance("100% in time") + 8)
        self._facts, self._footnote = label(wrap=True), label(role="quiet", wrap=True)
        self._tables = column()
        by_day = QGridLayout()
        by_day.addWidget(label("Arrive by"), 0, 0)
        by_day.addWidget(self._day_input, 0, 1, 2, 1)
        by_day.addWidget(self._day_chance, 0, 2)
        by_day.setRowMinimumHeight(0, self._day_input.edit.sizeHint().height())
        by_day.setRowStretch(1, 1)
        title = label("Chance of arriving within so many days", "heading")
        self._body = panel(
            column(title, self._chart, by_day, self._races, self._facts, self._tables, self._footnote)
        )
        layout = column(self._status, self._body, STRETCH)
        layout.setContentsMargins(8, 4, 8, 8)
        self.setLayout(layout)
        self._body.hide()
        self._shown: Odds | None = None
        controller.session.opened.connect(partial(self._set_day, None))

    def refresh(self) -> None:
        controller, forecast = self._controller, self._controller.forecast
        campaign, itinerary, odds = controller.session.campaign, controller.result.itinerary, forecast.odds
        if not itinerary or forecast.has_failed:
            self._shown = None
        elif odds and odds is not self._shown:
            self._shown = odds
            self._show_odds(campaign, odds, itinerary.unit)
        waiting = "Working out the odds…" if itinerary and not forecast.has_failed else "There are no odds."
        set_text_or_hide(self._status, "" if self._shown else waiting)
        self._body.setVisible(self._shown is not None)
        others = forecast.races[RACES_IN_SUMMARY:]
        set_text_or_hide(self._races, "\n".join(race_text(campaign, race) for race in others))
        self._day_input.show_day(self._day)
        self._show_day_chance()

    def _set_day(self, day: int | None) -> None:
        self._day = day
        self._show_day_chance()

    def _show_day_chance(self) -> None:
        odds, day = self._shown, self._day
        self._day_chance.setText(
            f"{percent_text(race_to_day(odds, day).chance)} in time" if odds and day else ""
        )

    def _show_odds(self, campaign: Campaign, odds: Odds, unit: str) -> None:
        self._chart.show_odds(odds)
        never = [odds_text.never_text(campaign, odds)] if odds.never else []
        self._facts.setText("\n".join([*never, *odds_text.averages(odds, unit)]))
        basis = "Over all journeys, with the time lost on the way." if odds.settled else "A first estimate."
        self._footnote.setText(" ".join([basis, *odds_text.caveats(odds), *self._lost_caveats(odds)]))
        clear_layout(self._tables)
        tables = []
        if supplies := [each for each in odds.supplies if each.to_pack]:
            tables.append(_supply_table(supplies))
        if odds.settled and (risks := worst_risks(odds)):
            tables.append(self._risk_table(campaign, risks, odds.can_get_lost))
        for table in tables:
            self._tables.addWidget(table)
            table.show()  # at once, and not a frame later

    def _lost_caveats(self, odds: Odds) -> list[str]:
        if not odds.can_get_lost:
            return []
        try:
            ways = self._controller.planners()(self._controller.route).best_case.ways_back()
        except Refused:  # the party has changed since these odds were worked out
            return []
        found = join_words([_FOUND_ANYWHERE[way.do] for way in ways if way.do in _FOUND_ANYWHERE], "or")
        return [f"A lost party is supposed to find {found} in any hex."] if found else []

    def _risk_table(self, campaign: Campaign, risks: list[Risk], can_get_lost: bool) -> QWidget:
        columns = slice(0 if can_get_lost else 1, None)
        grid = _grid("On reaching", *["Get lost", "Someone drops", "Damage"][columns])
        line, shown_map = 0, risks[0].map if len(campaign.maps) == 1 else None
        for risk in risks:
            line += 1
            hex_map, place = campaign.map_by_id(risk.map), MapHex(risk.map, risk.at)
            if risk.map != shown_map:
                shown_map = risk.map
                grid.addWidget(label(hex_map.display_name, "quiet", wrap=True), line, 0, 1, 4)
                line += 1
            show = button(hex_map.hex_number(risk.at), partial(self.picked.emit, place), "map-marker-alert")
            show.setFlat(True)
            show.setToolTip(plain_tooltip(f"Show this hex on {hex_map.name or 'the map'}."))
            grid.addWidget(show, line, 0, Qt.AlignmentFlag.AlignLeft)
            chances = (
                percent_text(chance) if chance else "–" for chance in [risk.lost, risk.stopped][columns]
            )
            _add_cells(grid, line, *chances, f"{risk.damage:.1f}" if risk.damage >= 0.05 else "–")
        return panel(grid)


def _supply_table(supplies: list[SupplyOdds]) -> QWidget:
    grid = _grid("Supplies", "In stock", "Runs out", "95% safe with")
    for line, supply in enumerate(supplies, 1):
        grid.addWidget(label(supply.kind.capitalize()), line, 0)
        _add_cells(grid, line, str(supply.stock), percent_text(supply.runs_out), str(supply.to_pack))
    return panel(grid)


def _grid(heading: str, *titles: str) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    grid.setHorizontalSpacing(14)
    grid.setColumnStretch(0, 1)
    grid.addWidget(label(heading, "strong"), 0, 0)
    for index, title in enumerate(titles, 1):
        grid.addWidget(label(title, "quiet"), 0, index, _RIGHT)
    return grid


def _add_cells(grid: QGridLayout, line: int, *texts: str) -> None:
    for index, text in enumerate(texts, 1):
        grid.addWidget(label(text), line, index, _RIGHT)
