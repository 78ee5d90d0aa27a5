"""The weather as a party meets it, which depends on the map that it is on."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.weather import Weather


def weather_over(campaign: Campaign, hex_map: Map, day: int) -> Weather | None:
    """That day's weather; None underground, where there is none."""
    return campaign.weather_on(day) if has_weather(hex_map) else None


def has_weather(hex_map: Map) -> bool:
    return not hex_map.underground
