"""Kinds of weather, and the tables that it is rolled from."""

from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.model.record import Count, Record

Weather = Literal["clear", "light-rain", "heavy-rain", "light-snow", "heavy-snow", "light-fog", "heavy-fog"]


class Spell(Record, frozen=True, kw_only=True):
    weather: Weather
    weight: Count = 1  # its chance is its share of the table's weights
    days: str = "1"  # a dice formula


class WeatherTable(Record, frozen=True, kw_only=True):
    season: str = ""  # empty for every season that has no table of its own
    spells: Annotated[tuple[Spell, ...], Meta(min_length=1)]
