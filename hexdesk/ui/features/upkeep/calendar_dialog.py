"""The Calendar and events dialog."""

import re
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QTabWidget, QWidget

from hexdesk.editing.renaming import renamed_months, weather_tables_for
from hexdesk.errors import BadInput
from hexdesk.files.bundled_tables import starter_calendar
from hexdesk.model.calendar import Calendar, Month
from hexdesk.model.campaign import Campaign
from hexdesk.play.upkeep.dates import EventDate, event_date_text
from hexdesk.rules.validate_calendar import validate_months
from hexdesk.ui.core.drafts import Draft
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep import calendar_rows
from hexdesk.ui.features.upkeep.calendar_preview import CalendarPreview
from hexdesk.ui.features.upkeep.editable_rows import EditableRows
from hexdesk.ui.features.upkeep.fields import add_line_edit
from hexdesk.ui.features.upkeep.validation import validated
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import STRETCH, button, column, panel, row

_MONTHS_HINT = (
    "With no months, days are just counted. A feast lies between the months and outside the week. "
    "Events follow a month that you rename or move."
)
_SEASONS_HINT = "A season lasts until the next one starts. Each can have its own weather."
_LEAP_DAYS_HINT = (
    "The month gains these days in leap years. Ours is February, 1 day, every 4 years, except every 100, "
    "unless every 400. For a feast that only leap years have, give it 0 days under Months."
)
_MOONS_HINT = (
    "The cycle runs from full to full, such as 29.5 days. Any day on which it is full will do: "
    "“today”, “in 3 days” or a date."
)
_EVENTS_HINT = (
    "“Day 40”, “in 3 days” or “12 Harvest 1024” comes once, and “12 Harvest” every year. "
    "Players read an event’s name on its day, unless it is secret."
)


class CalendarDialog(CampaignEditor):
    """The dialog that edits the calendar and the dated events, beside a preview of what they come to."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        campaign = session.campaign
        self._today = session.today
        self._months = EditableRows("Months", {"Month": 0, "Days": 8, "Feast": 8}, ["Feast"])
        self._seasons = EditableRows("Seasons", {"Season": 0, "Starts on": 0})
        self._leap_days = EditableRows(
            "Leap days",
            {"Month": 0, "Days": 6, "Every": 7, "Except every": 13, "Unless every": 13, "From year": 10},
        )
        self._moons = EditableRows("Moons", {"Moon": 0, "Cycle, in days": 14, "Full on": 0})
        self._events = EditableRows(
            "Events", {"When": 18, "Event": 0, "Secret": 7, "GM’s notes": 0}, ["Secret"]
        )
        form = QFormLayout()
        self._weekdays = add_line_edit(
            form, "Weekdays", "", "separated by commas, starting with that of day 1"
        )
        self._weeks_restart = QCheckBox("Each month starts on the first weekday")
        form.addRow("", self._weeks_restart)
        self._start = add_line_edit(form, "Day 1 falls on", "", "the first day of year 1")
        self._preview = CalendarPreview(self._today)
        self._month_names: list[str] = []  # as the dates in the other tabs have them
        if calendar := campaign.calendar:
            self._show_calendar(calendar)
        self._events.show_rows(calendar_rows.event_rows(campaign.events, calendar))

        tabs = self._make_tabs(form)
        if campaign.calendar or campaign.events:
            tabs.setCurrentIndex(tabs.count() - 1)
        body = row(tabs, self._preview)
        body.setSpacing(14)
        super().__init__(parent, "Calendar and events", panel(body), session, "Calendar")
        self.resize(960, 600)

        self._months.edited.connect(self._follow_renamed_months)
        for table in (self._months, self._seasons, self._leap_days, self._moons, self._events):
            table.edited.connect(self._refresh)
        for signal in (self._weekdays.textChanged, self._start.textChanged, self._weeks_restart.toggled):
            signal.connect(self._refresh)
        self._refresh()

    def edited_campaign(self) -> Campaign:
        campaign, calendar = self._session.campaign, self._edited_calendar()
        events = calendar_rows.read_events(self._events.rows(), calendar, campaign.events, self._today)
        tables = weather_tables_for(campaign, calendar)
        return validated(replace(campaign, calendar=calendar, events=events, weather_tables=tables))

    def draft(self) -> Draft:
        """With no months there is no calendar, so its other parts can be kept only as text."""
        draft = super().draft()
        if not self._months.rows() and self._has_parts_that_need_months():
            return draft._replace(text=self._changed_text())
        return draft

    def _has_parts_that_need_months(self) -> bool:
        return any((self._seasons.rows(), self._leap_days.rows(), self._weekdays.text(), self._start.text()))

    def _make_tabs(self, form: QFormLayout) -> QTabWidget:
        starter_button = button("Start from twelve months", self._use_starter)
        months = self._months.with_buttons(_MONTHS_HINT, movable=True)
        tabs = QTabWidget()
        tabs.addTab(panel(column(row(starter_button, STRETCH), months, form), margin=10), "Months")
        for table, hint in (
            (self._seasons, _SEASONS_HINT),
            (self._leap_days, _LEAP_DAYS_HINT),
            (self._moons, _MOONS_HINT),
            (self._events, _EVENTS_HINT),
        ):
            tabs.addTab(panel(table.with_buttons(hint), margin=10), table.accessibleName())
        return tabs

    def _show_calendar(self, calendar: Calendar) -> None:
        self._month_names = [month.name for month in calendar.months]
        self._months.show_rows(calendar_rows.month_rows(calendar))
        self._seasons.show_rows(calendar_rows.season_rows(calendar))
        self._leap_days.show_rows(calendar_rows.leap_day_rows(calendar))
        self._moons.show_rows(calendar_rows.moon_rows(calendar))
        self._weekdays.setText(", ".join(calendar.weekdays))
        self._weeks_restart.setChecked(calendar.weeks_restart)
        # Written out even if it is the year's first day, so that it stays when its month is moved.
        start = EventDate(calendar.day, calendar.month or calendar.months[0].name, calendar.year)
        self._start.setText(event_date_text(start, calendar))

    def _use_starter(self) -> None:
        calendar = starter_calendar()
        self._months.replace_rows(calendar_rows.month_rows(calendar))
        self._seasons.replace_rows(calendar_rows.season_rows(calendar))

    def _edited_calendar(self) -> Calendar | None:
        if not self._months.rows():
            if self._moons.rows():
                raise BadInput("Moons need a calendar: add its months.")
            return None
        old = self._session.campaign.calendar or Calendar(months=(Month(name=""),))
        calendar = Calendar(
            months=calendar_rows.read_months(self._months.rows(), old.months),
            weekdays=tuple(name.strip() for name in self._weekdays.text().split(",") if name.strip()),
            weeks_restart=self._weeks_restart.isChecked(),
            extra=old.extra,
        )
        leap_days = calendar_rows.read_leap_days(self._leap_days.rows(), calendar, old.leap_days)
        calendar = replace(calendar, leap_days=leap_days)
        validate_months(calendar)
        with calendar_rows.errors_about("The date of day 1"):
            day, month, year = calendar_rows.read_date(self._start.text().strip() or "1", calendar)
        calendar = replace(calendar, day=day, month=month, year=1 if year is None else year)
        calendar = calendar_rows.with_seasons_read(self._seasons.rows(), calendar, old.seasons)
        moons = calendar_rows.read_moons(self._moons.rows(), calendar, old.moons, self._today)
        return replace(calendar, moons=moons)

    def _follow_renamed_months(self) -> None:
        """Rewrites the dates in the other tabs after each edit, while it is plain what was renamed."""
        names = [name for name, *_ in self._months.rows()]
        if not all(names) or len({name.casefold() for name in names}) < len(names):
            return  # halfway through an edit
        before, self._month_names = self._month_names, names
        if not (renamed := renamed_months(before, names)):
            return
        # Feasts, so that a name with no number is read too.
        old = Calendar(months=tuple(Month(name=name, days=1, feast=True) for name in before))

        def followed(date: str) -> str:
            with suppress(BadInput):
                month = calendar_rows.read_date(date, old).month
                if month in renamed:
                    pattern = r"\s+".join(map(re.escape, month.split()))
                    return re.sub(pattern, lambda _: renamed[month], date, count=1, flags=re.IGNORECASE)
            return date

        self._start.setText(followed(self._start.text()))
        for table, date_column in (
            (self._seasons, 1),
            (self._leap_days, 0),
            (self._moons, 2),
            (self._events, 0),
        ):
            rows = table.rows()
            for cells in rows:
                cells[date_column] = followed(cells[date_column])
            table.replace_rows(rows)

    def show_error(self, text: str) -> None:
        """The line above the buttons takes the place of the preview's, so that a problem shows once."""
        super().show_error(text)
        self._preview.show_problem("")

    def _refresh(self) -> None:
        self.show_error("")
        self._weeks_restart.setVisible(bool(self._weekdays.text()))
        try:
            self._preview.show_campaign(self.edited_campaign())
        except BadInput as error:
            self._preview.show_problem(str(error))
