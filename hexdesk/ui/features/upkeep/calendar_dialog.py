"""The Calendar and events dialog."""

from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QTabWidget, QWidget

from hexdesk.editing.renaming import renamed_months, weather_tables_for
from hexdesk.errors import BadInput
from hexdesk.files.bundled_tables import starter_calendar
from hexdesk.model.calendar import MAX_MONTH_DAYS, MAX_MONTHS, Calendar, Event, Month
from hexdesk.model.campaign import Campaign
from hexdesk.play.upkeep.dates import EventDate, event_date_text, parse_event_date
from hexdesk.play.upkeep.spoken_days import parse_day, parse_relative_day
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.editable_rows import TICKED, EditableRows, parse_whole_number
from hexdesk.ui.features.upkeep.fields import add_line_edit
from hexdesk.ui.features.upkeep.validation import validated
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.widgets import STRETCH, button, column, panel, row


class CalendarDialog(CampaignEditor):
    """The dialog that edits the campaign's months, seasons, weekdays and dated events."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        campaign = session.campaign
        form = QFormLayout()
        self._months = EditableRows("Months", {"Month": 0, "Days": 6, "Season": 0})
        self._weekdays = add_line_edit(
            form, "Weekdays", "", "separated by commas, starting with that of day 1"
        )
        self._start = add_line_edit(form, "Day 1 falls on", "", "the first day of year 1")
        self._show_calendar(campaign.calendar)
        self._months.show_rows(self._months.rows())  # clears the table's undo history
        self._events = EditableRows(
            "Events", {"When": 18, "Event": 0, "Secret": 7, "GM’s notes": 0}, ["Secret"]
        )
        self._events.show_rows([_event_cells(event) for event in campaign.events])
        starter_button = button("Start from twelve months", lambda: self._show_calendar(starter_calendar()))
        months = self._months.with_buttons(
            "With no months, days are just counted. A month with no season is in that of the month above."
        )
        events = self._events.with_buttons(
            "“Day 40”, “in 3 days” or “12 Harvest 1024” comes once, and “12 Harvest” every year. "
            "Players read an event’s name on its day, unless it is secret."
        )
        tabs = QTabWidget()
        tabs.addTab(panel(column(row(starter_button, STRETCH), months, form), margin=10), "Months")
        tabs.addTab(panel(events, margin=10), "Events")
        if campaign.calendar or campaign.events:
            tabs.setCurrentIndex(1)
        super().__init__(parent, "Calendar and events", tabs, session, "Calendar")
        self.resize(660, 590)

    def _show_calendar(self, calendar: Calendar | None) -> None:
        if calendar:
            self._months.replace_rows([(each.name, str(each.days), each.season) for each in calendar.months])
            self._weekdays.setText(", ".join(calendar.weekdays))
            if calendar.month or (calendar.day, calendar.year) != (1, 1):
                month = calendar.month or calendar.months[0].name
                self._start.setText(event_date_text(EventDate(calendar.day, month, calendar.year)))

    def _edited_calendar(self) -> Calendar | None:
        old = self._session.campaign.calendar
        known = {month.name: month for month in old.months} if old else {}
        months: list[Month] = []
        for name, days, season in self._months.rows():
            length = parse_whole_number(days or "30", 1, MAX_MONTH_DAYS, f"The days of {name or 'a month'}")
            season = season or (months[-1].season if months else "")
            months.append(replace(known.get(name) or Month(name=name), days=length, season=season))
        if not months:
            return None
        if len(months) > MAX_MONTHS:
            raise BadInput(f"A calendar can have {MAX_MONTHS} months at most.")
        weekdays = tuple(name.strip() for name in self._weekdays.text().split(",") if name.strip())
        calendar = Calendar(months=tuple(months), weekdays=weekdays, extra=old.extra if old else {})
        day, month, year = self._parse_date(self._start.text().strip() or "1", calendar)
        return replace(calendar, day=day, month=month, year=1 if year is None else year)

    def _parse_date(self, text: str, calendar: Calendar | None) -> EventDate:
        """Parses a date in `calendar`. The old name of a renamed month is taken for its new one."""
        old = self._session.campaign.calendar
        renamed = renamed_months(old, calendar)
        with suppress(BadInput):
            when = parse_event_date(text, old)
            if when.month in renamed:
                return when._replace(month=renamed[when.month])
        return parse_event_date(text, calendar)

    def _parse_event_date(self, text: str, calendar: Calendar | None) -> EventDate:
        party = self._session.party
        today = party.day if party else 1
        if parse_relative_day(text, calendar, today) is None:
            return self._parse_date(text, calendar)
        return EventDate(parse_day(text, calendar, today))

    def edited_campaign(self) -> Campaign:
        campaign, calendar = self._session.campaign, self._edited_calendar()
        known = {event.name: event for event in campaign.events}
        events = []
        for when, name, secret, notes in self._events.rows():
            if not name:
                raise BadInput("Each event needs a name.")
            try:
                day, month, year = self._parse_event_date(when, calendar)
            except BadInput as error:
                raise BadInput(f"The event “{name}”: {error}") from None
            event = known.get(name) or Event(name=name, day=day)
            events.append(
                replace(event, day=day, month=month, year=year, secret=bool(secret), gm_notes=notes)
            )
        tables = weather_tables_for(campaign, calendar)
        edited = replace(campaign, calendar=calendar, events=tuple(events), weather_tables=tables)
        return validated(edited)


def _event_cells(event: Event) -> list[str]:
    when = event_date_text(EventDate(event.day, event.month, event.year))
    return [when, event.name, TICKED if event.secret else "", event.gm_notes]
