"""Kinds of weather, and the tables that it is rolled from."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from hexdesk.model.record import Count, Record

Weather = Literal["clear", "light-rain", "heavy-rain", "light-snow", "heavy-snow", "light-fog", "heavy-fog"]
WEATHERS: tuple[Weather, ...] = get_args(Weather)


class WeatherSpell(Record, frozen=True, kw_only=True):
    """A row of a weather table: a kind of weather, its chance and how long it lasts."""

    weather: Weather
    weight: Count = 1  # its chance is its share of the table's weights
    days: str = "1"  # a dice formula


class WeatherTable(Record, frozen=True, kw_only=True):
    """The weather that one season can have."""

    season: str = ""  # empty for every season that has no table of its own
    spells: Annotated[tuple[WeatherSpell, ...], Meta(min_length=1)]


def weather_text(weather: Weather | None) -> str:
    """Such as "light rain". Empty for none, as underground."""
    return weather.replace("-", " ") if weather else ""
