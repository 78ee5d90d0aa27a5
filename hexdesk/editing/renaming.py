"""Updates what refers to a region, a month or a season by name, when that is renamed."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from msgspec.structs import replace

from hexdesk.model.calendar import Calendar
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable
from hexdesk.model.note_links import folded_name
from hexdesk.model.weather import WeatherTable


def rename_region_in_tables(
    campaign: Campaign, tables: tuple[RandomTable, ...], old: str, new: str
) -> Campaign:
    """The campaign with `tables`, in which the region name `old` is changed to `new`.

    If another region is still called `old`, the tables list both names.
    """
    old, new = folded_name(old), new.strip()
    still_used = any(
        folded_name(region.name) == old for hex_map in campaign.maps for region in hex_map.regions
    )

    def names_for(name: str) -> tuple[str, ...]:
        if not new or folded_name(name) != old:
            return (name,)
        return (name, new) if still_used else (new,)

    updated = tuple(
        replace(
            table, regions=tuple(dict.fromkeys(each for name in table.regions for each in names_for(name)))
        )
        for table in tables
    )
    return campaign if updated == campaign.tables else replace(campaign, tables=updated)


def renamed_months(before: list[str], after: list[str]) -> dict[str, str]:
    """The new name, by the old, of each month that has another name in the same place."""
    kept = {name.casefold() for name in after}
    runs = ((old, new) for old, new in _replaced_runs(before, after) if len(old) == len(new))
    pairs = (pair for old, new in runs for pair in zip(old, new, strict=True))
    return {was: now for was, now in pairs if was.casefold() not in kept and now not in before}


def weather_tables_for(campaign: Campaign, calendar: Calendar | None) -> tuple[WeatherTable, ...]:
    """The weather tables under a new calendar.

    The table of a season that `calendar` drops goes to the season in its place, if that has no table yet.
    """
    tables = campaign.weather_tables
    if not (campaign.calendar and calendar):
        return tables
    before, after = ([each.name for each in which.season_starts] for which in (campaign.calendar, calendar))
    kept = {name.casefold() for name in after} | {""}
    taken = {table.season.casefold() for table in tables} | {""}
    successors = {}
    for old, new in _replaced_runs(before, after):
        for was, now in zip(old, new, strict=False):
            if was.casefold() not in kept and now.casefold() not in taken:
                successors[was.casefold()] = now
                taken.add(now.casefold())
    return tuple(
        replace(table, season=successors.get(table.season.casefold(), table.season)) for table in tables
    )


def _replaced_runs(before: list[str], after: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    for change, start, end, new_start, new_end in SequenceMatcher(a=before, b=after).get_opcodes():
        if change == "replace":
            yield before[start:end], after[new_start:new_end]
