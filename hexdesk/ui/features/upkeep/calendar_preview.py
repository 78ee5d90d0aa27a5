"""The Calendar dialog's preview: one month at a time, with its weeks, moons, seasons and events."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hexdesk.model.calendar import Calendar
from hexdesk.model.campaign import Campaign
from hexdesk.model.moons import FULL, NEW, moon_phases, moons_text
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.dates import date_text, events_between, year_text
from hexdesk.ui.widgets import STRETCH, ElidedLabel, column, icon_button, label, panel, row, set_text_or_hide
from hexdesk.ui.widgets.moon_glyph import paint_moon

_MAX_DAYS_DRAWN = 70
_MAX_COLUMNS = 14
_MAX_NOTES = 8


class _Cell(NamedTuple):
    number: int
    is_today: bool
    has_event: bool
    moon_ages: list[float]  # of those that are full or new


class _MonthGrid(QWidget):
    """A month's days under the names of the week."""

    def __init__(self) -> None:
        super().__init__()
        self._headings: list[str] = []
        self._cells: list[_Cell | None] = []

    @property
    def _columns(self) -> int:
        return len(self._headings) or 10

    @property
    def _row_height(self) -> int:
        return 2 * self.fontMetrics().height()

    @property
    def _top(self) -> int:
        return self.fontMetrics().height() + 4 if self._headings else 1

    def show_cells(self, headings: list[str], cells: list[_Cell | None]) -> None:
        self._headings, self._cells = headings, cells
        rows = -(-len(cells) // self._columns)
        self.setFixedHeight(self._top + min(rows, 8) * self._row_height + 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = self.width() / self._columns, self._row_height
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().placeholderText().color())
            for index, heading in enumerate(self._headings):
                letters = heading[: 3 if self._columns <= 8 else 2]
                painter.drawText(
                    QRectF(index * width, 0, width, self._top), Qt.AlignmentFlag.AlignCenter, letters
                )
            for index, cell in enumerate(self._cells):
                if cell:
                    line, place = divmod(index, self._columns)
                    box = QRectF(place * width, self._top + line * height, width, height)
                    self._paint_cell(painter, box.adjusted(1, 1, -1, -1), cell)

    def _paint_cell(self, painter: QPainter, box: QRectF, cell: _Cell) -> None:
        palette = self.palette()
        painter.setPen(QPen(palette.link(), 2) if cell.is_today else QPen(palette.mid(), 1))
        painter.setBrush(palette.base())
        painter.drawRoundedRect(box, 3, 3)
        painter.setPen(palette.text().color())
        painter.drawText(box.adjusted(3, 1, 0, 0), str(cell.number))
        size = box.height() / 3
        for index, age in enumerate(cell.moon_ages[:2]):
            left = box.right() - (index + 1) * (size + 1) - 1
            paint_moon(painter, QRectF(left, box.bottom() - size - 2, size, size), age)
        if cell.has_event:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(palette.link())
            painter.drawEllipse(QRectF(box.left() + 4, box.bottom() - 9, 5, 5))


class CalendarPreview(QWidget):
    """Shows what a campaign's calendar comes to. While there is a problem, it keeps the last good one."""

    def __init__(self, today: int) -> None:
        super().__init__()
        self._today = self._day_shown = today
        self._campaign: Campaign | None = None
        self._summary, self._problem = label(wrap=True), label(role="warning", wrap=True)
        self._title, self._grid, self._notes = ElidedLabel("heading"), _MonthGrid(), label(wrap=True)
        self._title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        turning = row(
            icon_button("Previous month", lambda: self._turn(forwards=False), "chevron-left"),
            self._title,
            icon_button("Next month", lambda: self._turn(forwards=True), "chevron-right"),
        )
        self._month = panel(column(turning, self._grid, self._notes))
        self.setLayout(column(self._summary, self._month, STRETCH, self._problem))
        self.setFixedWidth(17 * self.fontMetrics().height())

    def show_problem(self, problem: str) -> None:
        set_text_or_hide(self._problem, problem)

    def show_campaign(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.show_problem("")
        self._month.setVisible(campaign.calendar is not None)
        if calendar := campaign.calendar:
            self._summary.setText(_summary_text(campaign, calendar, self._today))
            self._show_month(campaign, calendar)
        else:
            self._summary.setText(f"Today is day {self._today}. Add months to give the days dates.")

    def _turn(self, forwards: bool) -> None:
        assert self._campaign and self._campaign.calendar
        days = _month_around(self._campaign.calendar, self._day_shown)
        self._day_shown = days.stop if forwards else days.start - 1
        self._show_month(self._campaign, self._campaign.calendar)

    def _show_month(self, campaign: Campaign, calendar: Calendar) -> None:
        date = calendar.date(self._day_shown)
        days = _month_around(calendar, self._day_shown)[:_MAX_DAYS_DRAWN]
        self._title.setText(date.month.name + year_text(date.year))
        events = events_between(campaign, days.start, days.stop - 1)
        first_weekday = calendar.weekday_index(days.start)
        has_week = first_weekday is not None and len(calendar.weekdays) <= _MAX_COLUMNS
        cells: list[_Cell | None] = [None] * ((first_weekday or 0) if has_week else 0)
        notes = []
        for number, day in enumerate(days, 1):
            phases = [phase for phase in moon_phases(calendar, day) if phase.name in (FULL, NEW)]
            names = [event.name for event_day, event in events if event_day == day]
            cells.append(_Cell(number, day == self._today, bool(names), [phase.age for phase in phases]))
            if (season := calendar.season(day)) and season != calendar.season(day - 1):
                names.append(f"{season} starts")
            if full := [phase for phase in phases if phase.name == FULL]:
                names.append(moons_text(full))
            if names:
                notes.append(f"{number}: {', '.join(names)}"[:80])
        self._grid.show_cells(list(calendar.weekdays) if has_week else [], cells)
        if len(notes) > _MAX_NOTES:
            notes[_MAX_NOTES:] = ["…"]
        self._notes.setText("\n".join(notes))


def _month_around(calendar: Calendar, day: int) -> range:
    date = calendar.date(day)
    first = day - date.day + 1
    return range(first, first + calendar.month_length(date.month.name, date.year))


def _summary_text(campaign: Campaign, calendar: Calendar, today: int) -> str:
    year = f"A year has {count_text(calendar.year_length, 'day')}."
    if calendar.leap_days:
        this_year = calendar.date(today).year
        years = range(this_year, this_year + 1000)
        leap_year = next(
            (each for each in years if any(leap.comes_in(each) for leap in calendar.leap_days)), None
        )
        year += " No leap year is in sight." if leap_year is None else f" The next leap year is {leap_year}."
    return f"Today is {date_text(campaign, today)}.\n{year}"
