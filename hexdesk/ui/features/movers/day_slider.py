"""The bar under the map that shows it on another day, and the frame that marks the map meanwhile."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QSlider

from hexdesk.errors import BadInput
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_weather import weather_over
from hexdesk.model.party import LAST_DAY
from hexdesk.model.weather import weather_text
from hexdesk.play.mover_text import moment_text
from hexdesk.play.upkeep.clocks import fullness_text
from hexdesk.play.upkeep.dates import date_text
from hexdesk.play.upkeep.spoken_days import how_far_off, parse_day
from hexdesk.render.core.shapes import pen
from hexdesk.render.overlays.route import HAZARD
from hexdesk.render.overlays.tokens import INK, PAPER, bold_text
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.features.movers.controller import MoverController
from hexdesk.ui.forms.checked_line_edit import CheckedLineEdit
from hexdesk.ui.widgets import button, icon_button, row

_REACH = 30  # days each way from the one shown, when the slider's range is set
_MAX_CLOCKS = 6
_LINE_HEIGHT = 22  # pixels


class DaySlider(QFrame):
    """Changes only what the GM's map shows. It is hidden while the campaign has no movers."""

    def __init__(self, controller: MoverController, view: MapView) -> None:
        super().__init__()
        self._controller, self._session, self._view = controller, controller.session, view
        self._today = 0
        self.setAccessibleName("Day slider")
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName("Day shown")
        self._slider.setToolTip("See the map on another day. This changes nothing.")
        self._slider.setPageStep(7)
        self._slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._slider.valueChanged.connect(controller.show_day)
        self._date = CheckedLineEdit()
        self._date.setAccessibleName("Go to a day")
        self._date.setPlaceholderText("such as “in 3 days”")
        self._date.setFixedWidth(self.fontMetrics().averageCharWidth() * 24)
        self._date.textEdited.connect(self._on_date_typed)
        self._date.editingFinished.connect(self._finish_typing)
        self._back = button("Back to today", self._go_to_today, "calendar-today")
        self._back.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        earlier = icon_button("The day before", lambda: self.step(-1), "chevron-left")
        later = icon_button("The day after", lambda: self.step(1), "chevron-right")
        layout = row(self._date, earlier, self._slider, later, self._back)
        layout.setContentsMargins(8, 3, 8, 3)
        self.setLayout(layout)
        self.hide()
        controller.changed.connect(self._refresh)
        frame = view.add_overlay(self._paint_frame, 110, lambda: controller.other_moment)
        controller.changed.connect(frame.refresh)

    def step(self, days: int) -> None:
        self._controller.show_day(self._controller.moment.day + days)

    def focus_date(self) -> None:
        self._date.setFocus()
        self._date.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._go_to_today()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._slider.setFocus()
        else:
            super().keyPressEvent(event)

    def _go_to_today(self) -> None:
        self._view.setFocus()
        self._controller.show_present()

    def _refresh(self) -> None:
        self.setVisible(bool(self._session.campaign.movers))
        if self.isHidden():
            return
        day, today, slider = self._controller.moment.day, self._session.today, self._slider
        is_at_an_end = not slider.minimum() < day < slider.maximum()
        with QSignalBlocker(slider):
            if not slider.isSliderDown() and (is_at_an_end or today != self._today):
                self._today = today
                slider.setRange(max(1, day - _REACH), min(day + _REACH, LAST_DAY))
            slider.setValue(day)
        self._back.setEnabled(self._controller.other_moment is not None)
        if not self._date.isModified():
            self._date.setText(date_text(self._session.campaign, day, weekday=False))
            self._date.setCursorPosition(0)

    def _on_date_typed(self, text: str) -> None:
        try:
            day = parse_day(text, self._session.campaign.calendar, self._session.today)
        except BadInput as error:
            self._date.show_problem(str(error))
        else:
            self._date.show_problem("")
            self._controller.show_day(day)

    def _finish_typing(self) -> None:
        self._date.setModified(False)
        self._date.show_problem("")
        self._refresh()

    def _paint_frame(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        moment = self._controller.moment
        campaign, today = self._session.campaign, self._session.today
        heading = f"Showing {moment_text(campaign, moment)} ({how_far_off(moment.day, today)})"
        painter.save()
        painter.resetTransform()
        frame = QRectF(self._view.viewport().rect())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(HAZARD, 8))
        painter.drawRect(frame)
        facts = _facts(campaign, self._session.hex_map, moment.day)
        for index, text in enumerate([heading, *facts]):
            font, width = bold_text(painter.font(), 12 if index else 13, text)
            box = QRectF(4, frame.bottom() - 4 - (index + 1) * _LINE_HEIGHT, width + 16, _LINE_HEIGHT)
            painter.fillRect(box, QColor(PAPER if index else HAZARD))
            painter.setFont(font)
            painter.setPen(QColor(INK if index else PAPER))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


def _facts(campaign: Campaign, hex_map: Map, day: int) -> list[str]:
    """The weather, on a day that has been played, and the clocks that are running."""
    is_played = any(day <= party.day for party in campaign.parties)
    weather = weather_over(campaign, hex_map, day) if is_played else None
    facts = [f"Weather: {weather_text(weather)}"] if weather else []
    clocks = [clock for clock in campaign.clocks if clock.from_day <= day and not clock.is_finished_on(day)]
    facts += [f"{clock.name[:32]}: {fullness_text(clock, day)}" for clock in clocks[:_MAX_CLOCKS]]
    if len(clocks) > _MAX_CLOCKS:
        facts.append(f"and {len(clocks) - _MAX_CLOCKS} more")
    return facts
