"""Updates what refers to a region, a month or a season by name, when that is renamed."""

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


def renamed_months(old: Calendar | None, new: Calendar | None) -> dict[str, str]:
    """The new name, by the old, of each month that has another name in the same place."""
    if not (old and new):
        return {}
    before, after = ([month.name for month in calendar.months] for calendar in (old, new))
    renamed: dict[str, str] = {}
    for change, start, end, new_start, new_end in SequenceMatcher(a=before, b=after).get_opcodes():
        if change == "replace" and end - start == new_end - new_start:
            renamed.update(zip(before[start:end], after[new_start:new_end], strict=True))
    return {was: now for was, now in renamed.items() if not new.month_named(was)}


def weather_tables_for(campaign: Campaign, calendar: Calendar | None) -> tuple[WeatherTable, ...]:
    """The weather tables under a new calendar.

    The table of a season that `calendar` drops goes to the season that now has all its months, if that has no
    table yet.
    """
    tables = campaign.weather_tables
    if not (campaign.calendar and calendar):
        return tables
    season_of_month = {month.name: month.season for month in calendar.months}
    kept = {season.casefold() for season in season_of_month.values()}
    taken = {table.season.casefold() for table in tables} | {""}
    updated = []
    for table in tables:
        season = table.season.casefold()
        successors = {
            season_of_month.get(month.name, calendar.months[min(index, len(calendar.months) - 1)].season)
            for index, month in enumerate(campaign.calendar.months)
            if month.season.casefold() == season
        }
        if season and season not in kept and len(successors) == 1:
            (successor,) = successors
            if successor.casefold() not in taken:
                taken.add(successor.casefold())
                table = replace(table, season=successor)
        updated.append(table)
    return tuple(updated)
