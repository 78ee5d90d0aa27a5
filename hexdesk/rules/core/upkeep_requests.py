"""What a round's rules ask of the campaign's upkeep, which has the tables and the weather."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hexdesk.model.weather import Weather


class TableDraw(NamedTuple):
    """A roll on the campaign's tables."""

    table: str  # its name; empty for an encounter, from whichever table fits
    occasion: str
    at_night: bool


@dataclass
class UpkeepRequests:
    draws: list[TableDraw] = field(default_factory=list)
    weather: Weather | None = None  # today's, from now on
