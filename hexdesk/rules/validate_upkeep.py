"""Validation of a campaign's calendar, weather, encounters and foraging, on entry and on loading."""

from collections import Counter
from collections.abc import Iterable

from hexdesk.errors import BadInput
from hexdesk.model.calendar import Calendar
from hexdesk.model.campaign import Campaign
from hexdesk.rules.dice.notation import check_formula
from hexdesk.rules.dice.random_tables import check_tables


def validate_upkeep(campaign: Campaign) -> None:
    """Raises `BadInput` for the first fault found."""
    calendar, forage = campaign.calendar, campaign.provisioning
    if calendar:
        if not all(month.name.strip() for month in calendar.months):
            raise BadInput("Each month needs a name.")
        _check_unique((month.name for month in calendar.months), "Two months are called “{}”.")
        _check_date(calendar, calendar.day, calendar.month or calendar.months[0].name, "The date of day 1")
    for event in campaign.events:
        if event.month:
            _check_date(calendar, event.day, event.month, f"The event “{event.name}”")
        elif event.year is not None:
            raise BadInput(f"The event “{event.name}” has a year but no month.")
    seasons = [table.season or "any season" for table in campaign.weather_tables]
    _check_unique(seasons, "There are two weather tables for {}.")
    for season, table in zip(seasons, campaign.weather_tables, strict=True):
        if not any(spell.weight for spell in table.spells):
            raise BadInput(f"The weather for {season} needs a weight above 0.")
        for spell in table.spells:
            check_formula(spell.days, f"The weather for {season}, {spell.weather.replace('-', ' ')}")
    check_formula(campaign.encounter_checks.dice, "Encounter checks")
    for formula in (forage.forage_rations, forage.forage_water, forage.forage_feed):
        check_formula(formula, "Foraging")
    check_tables(campaign.tables)


def _check_date(calendar: Calendar | None, day: int, name: str, what: str) -> None:
    month = calendar.month_named(name) if calendar else None
    if not month:
        raise BadInput(f"{what}: the calendar has no month called “{name}”.")
    if day > month.days:
        raise BadInput(f"{what}: {month.name} has only {month.days} days.")


def _check_unique(names: Iterable[str], message: str) -> None:
    names = list(names)
    counts = Counter(name.casefold() for name in names)
    for name in names:
        if counts[name.casefold()] > 1:
            raise BadInput(message.format(name))
