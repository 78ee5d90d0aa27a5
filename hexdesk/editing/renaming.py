"""What names a site, a region or a season follows when that is renamed."""

from typing import TypeVar

from msgspec.structs import replace

from hexdesk.model.calendar import Calendar
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.weather import WeatherTable
from hexdesk.travel.notes import folded, links, resolve

Noted = TypeVar("Noted", Site, Region, HexDetail)


def relinked(before: Map, after: Map, old: Site | Region, new: Site | Region) -> Map:
    """`after`, with the links that led to `old` in `before` leading to `new`, if a link can."""
    name = new.name.strip()
    if resolve(name, after) != new or set(name) & set("[]|"):
        return after
    # The new name of a place that the players have yet to find is not theirs to read.
    public = new.visibility == "obvious"

    def rewritten(text: str) -> str:
        for link in reversed(list(links(text, before))):
            if link.target is old:
                _, bar, shown = text[link.start : link.end - 2].partition("|")
                text = f"{text[: link.start]}[[{name}{bar}{shown}]]{text[link.end :]}"
        return text

    def noted(record: Noted) -> Noted:
        notes, gm_notes = rewritten(record.notes) if public else record.notes, rewritten(record.gm_notes)
        same = (notes, gm_notes) == (record.notes, record.gm_notes)
        return record if same else replace(record, notes=notes, gm_notes=gm_notes)

    parts = {
        "sites": tuple(map(noted, after.sites)),
        "regions": tuple(map(noted, after.regions)),
        "hexes": {at: noted(detail) for at, detail in after.hexes.items()},
    }
    return replace(after, **{field: part for field, part in parts.items() if part != getattr(after, field)})


def tables_following(campaign: Campaign, tables: tuple[RandomTable, ...], old: str, new: str) -> Campaign:
    """The campaign with `tables`, in which a region that was called `old` is called `new`."""
    old, new = folded(old).strip(), new.strip()
    shared = any(folded(region.name).strip() == old for world in campaign.maps for region in world.regions)

    def names(name: str) -> tuple[str, ...]:
        return (name,) if not new or folded(name).strip() != old else (name, new) if shared else (new,)

    following = tuple(
        replace(table, regions=tuple(dict.fromkeys(each for name in table.regions for each in names(name))))
        for table in tables
    )
    return campaign if following == campaign.tables else replace(campaign, tables=following)


def weather_following(campaign: Campaign, calendar: Calendar | None) -> tuple[WeatherTable, ...]:
    """A season that `calendar` drops leaves its weather to the new one that has taken all its months."""
    tables = campaign.weather_tables
    if not (campaign.calendar and calendar):
        return tables
    now = {month.name: month.season for month in calendar.months}
    kept = {season.casefold() for season in now.values()}
    taken = {table.season.casefold() for table in tables} | {""}
    following = []
    for table in tables:
        season = table.season.casefold()
        heirs = {
            now.get(month.name, calendar.months[min(index, len(calendar.months) - 1)].season)
            for index, month in enumerate(campaign.calendar.months)
            if month.season.casefold() == season
        }
        if (
            season
            and season not in kept
            and len(heirs) == 1
            and (heir := heirs.pop()).casefold() not in taken
        ):
            taken.add(heir.casefold())
            table = replace(table, season=heir)
        following.append(table)
    return tuple(following)
