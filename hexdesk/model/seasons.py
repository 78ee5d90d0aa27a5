"""The season of a day, and the weather table that goes with it."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.weather import WeatherTable


def season_on(campaign: Campaign, day: int) -> str:
    """Empty where the campaign has no calendar, or the calendar no seasons."""
    return campaign.calendar.season(day) if campaign.calendar else ""


def weather_table_on(campaign: Campaign, day: int) -> WeatherTable | None:
    """The weather table for that day's season, or else the one for any season."""
    by_season = {table.season.casefold(): table for table in campaign.weather_tables}
    return by_season.get(season_on(campaign, day).casefold()) or by_season.get("")
