"""Updates what refers to a site, a region, a month or a season by name, when that is renamed."""

from difflib import SequenceMatcher
from typing import TypeVar

from msgspec.structs import replace

from hexdesk.model.calendar import Calendar
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.note_links import find_links, fold_for_search, resolve_link
from hexdesk.model.weather import WeatherTable

_HasNotes = TypeVar("_HasNotes", Site, Region, HexDetail)


def update_links(before: Map, after: Map, old: Site | Region, new: Site | Region) -> Map:
    """`after`, with the note links that led to `old` in `before` changed to `new`, if it can be linked to."""
    name = new.name.strip()
    by_name = resolve_link(name, after) == new
    if not name or set(name) & set("[]|") or not (by_name or isinstance(new, Site)):
        return after
    # The players' notes must not reveal the new name of a place that they have not found.
    public = new.visibility == "obvious"

    def new_link(shown: str) -> str:
        if isinstance(new, Site) and not by_name:  # the name leads to another place
            return f"[[{after.hex_number(new.at)}|{shown or name}]]"
        return f"[[{name}|{shown}]]" if shown else f"[[{name}]]"

    def rewrite(text: str) -> str:
        for link in reversed(list(find_links(text, before))):
            if link.target is old:
                shown = text[link.start : link.end - 2].partition("|")[2]
                text = text[: link.start] + new_link(shown) + text[link.end :]
        return text

    def rewrite_notes(record: _HasNotes) -> _HasNotes:
        notes = rewrite(record.notes) if public else record.notes
        gm_notes = rewrite(record.gm_notes)
        same = (notes, gm_notes) == (record.notes, record.gm_notes)
        return record if same else replace(record, notes=notes, gm_notes=gm_notes)

    parts = {
        "sites": tuple(map(rewrite_notes, after.sites)),
        "regions": tuple(map(rewrite_notes, after.regions)),
        "hexes": {at: rewrite_notes(detail) for at, detail in after.hexes.items()},
    }
    return replace(after, **{field: part for field, part in parts.items() if part != getattr(after, field)})


def rename_region_in_tables(
    campaign: Campaign, tables: tuple[RandomTable, ...], old: str, new: str
) -> Campaign:
    """The campaign with `tables`, in which the region name `old` is changed to `new`.

    If another region is still called `old`, the tables list both names.
    """
    old, new = fold_for_search(old).strip(), new.strip()
    still_used = any(
        fold_for_search(region.name).strip() == old for hex_map in campaign.maps for region in hex_map.regions
    )

    def names_for(name: str) -> tuple[str, ...]:
        if not new or fold_for_search(name).strip() != old:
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
