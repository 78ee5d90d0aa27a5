"""The ready-made calendar, weather and random tables that ship with Hexdesk."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from hexdesk.bundled import RESOURCES
from hexdesk.model.calendar import Calendar
from hexdesk.model.encounters import RandomTable
from hexdesk.model.weather import WeatherTable
from hexdesk.rules.dice.random_tables import name_key

_FOLDER = RESOURCES / "tables"


def starter_calendar() -> Calendar:
    return msgspec.json.decode((_FOLDER / "calendar.json").read_bytes(), type=Calendar)


def starter_weather(season: str) -> WeatherTable:
    """Temperate weather for the season of that name, or the general table for an unknown season."""
    tables = msgspec.json.decode((_FOLDER / "weather.json").read_bytes(), type=list[WeatherTable])
    wanted = "autumn" if name_key(season) == "fall" else name_key(season)
    return replace(
        next((table for table in tables if name_key(table.season) == wanted), tables[0]), season=season
    )


def starter_tables(existing: Sequence[RandomTable] = ()) -> list[RandomTable]:
    """The ready-made tables whose names are not in `existing`."""
    from hexdesk.files.importers.common.source_file import SourceFile
    from hexdesk.files.importers.tables import read_tables

    taken = {name_key(table.name) for table in existing}
    tables = read_tables(SourceFile(_FOLDER / "starter.md", "utf-8")).tables
    # After its colon, a heading lists the table's terrains for the importer.
    tables = [replace(table, name=table.name.partition(":")[0]) for table in tables]
    return [table for table in tables if name_key(table.name) not in taken]
