"""Gives a campaign an imported calendar."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexdesk.editing.renaming import weather_tables_for
from hexdesk.files.importers.calendars.calendar_draft import CalendarDraft
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.model.calendar import Calendar, Event
from hexdesk.model.campaign import Campaign
from hexdesk.numbers import count_text
from hexdesk.play.upkeep.dates import date_text
from hexdesk.rules.validate_calendar import validate_calendar
from hexdesk.wording import join_words


def with_calendar(campaign: Campaign, draft: CalendarDraft, today: int) -> tuple[Campaign, ImportReport]:
    """The source's present date becomes that of the campaign's day `today`. Its own events are kept."""
    report = draft.report.copy()
    calendar = _starting_on(draft.calendar, draft.today - today + 1)
    if campaign.calendar:
        report.add("The campaign’s calendar is replaced, so its days have new dates")
    own = list(_own_events(campaign, calendar, today, report))
    held = {(event.name, event.day, event.month, event.year) for event in own}
    new = [event for event in draft.events if (event.name, event.day, event.month, event.year) not in held]
    tables = weather_tables_for(campaign, calendar)
    seasons = {name.casefold() for name in calendar.season_names} | {""}
    for table in tables:
        if table.season.casefold() not in seasons:
            report.add("Weather tables of a season that this calendar lacks, kept but not used", table.season)
    campaign = replace(campaign, calendar=calendar, events=(*own, *new), weather_tables=tables)
    validate_calendar(campaign)
    return campaign, report


def summary_text(campaign: Campaign, draft: CalendarDraft, today: int) -> str:
    calendar = draft.calendar
    months = sum(not month.feast for month in calendar.months)
    counts = {"month": months, "moon": len(calendar.moons), "event": len(draft.events)}
    parts = join_words([count_text(number, noun) for noun, number in counts.items() if number])
    return f"A calendar from {draft.format}, with {parts}. Today is {date_text(campaign, today)}."


def _starting_on(calendar: Calendar, day: int) -> Calendar:
    """The same calendar, counting its days from this one."""
    date, weekdays = calendar.date(day), calendar.weekdays
    if not calendar.weeks_restart:
        indexes = (calendar.weekday_index(later) for later in range(day, day + calendar.year_length))
        turn = next((index for index in indexes if index is not None), 0) if weekdays else 0
        weekdays = (*weekdays[turn:], *weekdays[:turn])
    return replace(calendar, day=date.day, month=date.month.name, year=date.year, weekdays=weekdays)


def _own_events(campaign: Campaign, new: Calendar, today: int, report: ImportReport) -> Iterator[Event]:
    """An event keeps a date that the new calendar has too. Any other stays on its day."""
    old = campaign.calendar
    for event in campaign.events:
        if not (old and event.month) or (
            new.month_named(event.month) and event.day <= new.month_length(event.month, event.year)
        ):
            yield event
            continue
        if event.year is None:
            day = old.next_day_of(event.day, event.month, today) or today
        else:
            day = old.day_of(event.day, event.month, event.year)
        date = new.date(day)
        report.add("Events of the campaign that keep their day, under a new date", event.name)
        yield replace(
            event, day=date.day, month=date.month.name, year=None if event.year is None else date.year
        )
