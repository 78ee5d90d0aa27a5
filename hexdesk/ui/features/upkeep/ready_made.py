"""Ready-made upkeep: the calendar, weather and tables that ship with Hexdesk, and a week's supplies."""

from msgspec.structs import replace

from hexdesk.files.bundled_tables import starter_calendar, starter_tables, starter_weather
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.play.upkeep.new_tables import with_tables
from hexdesk.play.upkeep.supplies import resupply, topped_up

DEFAULT_SUPPLY_DAYS = 7


def missing_parts(campaign: Campaign, party: Party | None) -> list[str]:
    """The names of the parts of the upkeep that are not set up, for use in a sentence."""
    parts = {
        "a calendar": campaign.calendar,
        "weather": campaign.weather_tables,
        "encounters": campaign.tables,
        "supplies": party is None or party.supplies,
    }
    return [name for name, present in parts.items() if not present]


def with_stock_upkeep(campaign: Campaign, party: Party | None) -> Campaign:
    """A copy with each missing part of the upkeep added. What the GM has set up stays as it is."""
    calendar = campaign.calendar or starter_calendar()
    weather = campaign.weather_tables or tuple(map(starter_weather, calendar.season_names))
    campaign = replace(campaign, calendar=calendar, weather_tables=weather)
    if not campaign.tables:
        campaign = with_tables(campaign, starter_tables())
    if party and not party.supplies:
        campaign = resupply(campaign, party, topped_up(campaign, party, DEFAULT_SUPPLY_DAYS))
    return campaign
