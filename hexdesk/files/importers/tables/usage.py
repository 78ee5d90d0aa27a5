"""Decides from its headings whether a table gives encounters, and where and when."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.files.importers.common.headings import meaning_of
from hexdesk.files.importers.common.terrain_matching import is_only_terrain, is_terrain, terrains_named
from hexdesk.files.importers.common.vocabulary import words
from hexdesk.files.importers.tables.headers import ENCOUNTER_WORDS, without_dice
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable, Time
from hexdesk.model.terrain import STOCK_TERRAINS, Terrain
from hexdesk.rules.dice.random_tables import CALL, name_key
from hexdesk.wording import join_words

_OTHER_SUBJECTS = re.compile(
    r"\b(loot|treasure|hoard|trinket|item|gem|rumou?r|name|weather|reaction|distance|activit(y|ie)|surprise"
    r"|morale|trait|quirk|mishap|fumble|critical|spell|herb|forag(e|ing)|schatz|schätze|wetter)s?\b",
    re.IGNORECASE,
)
_TIMES: dict[Time, re.Pattern[str]] = {
    "day": re.compile(r"\b(day(time|light)?(?! ?\d)|diurnal|tags?(über)?|jour)\b", re.IGNORECASE),
    "night": re.compile(r"\b(night(time)?|nocturnal|nachts?|nuit)\b", re.IGNORECASE),
}
_STAGES = re.compile(r"\b(spring|summer|autumn|fall|winter|(level|lvl|tier)s? ?\d+)\b", re.IGNORECASE)
_GENERAL_WORDS = {
    "any", "anywhere", "all", "else", "other", "general", "generic", "default", "common", "random",
    "wilderness", "wild", "wilds", "overland", "travel", "encounter", "encounters", "wandering", "monster",
    "monsters", "table", "tables", "time", "terrain", "the", "of", "in", "at", "by", "on", "for", "and", "or",
}  # fmt: skip


class Setting(NamedTuple):
    """What the campaign that is to get the tables has already."""

    tables: Sequence[RandomTable] = ()
    terrains: Mapping[str, Terrain] = STOCK_TERRAINS
    regions: Sequence[str] = ()

    @staticmethod
    def of(campaign: Campaign) -> "Setting":
        regions = (region.name for hex_map in campaign.maps for region in hex_map.regions if region.name)
        return Setting(campaign.tables, campaign.terrain_table, list(dict.fromkeys(regions)))


class Clues(NamedTuple):
    """What a file says of a table's use."""

    headings: tuple[str, ...] = ()  # from its column's own heading out to the file's name
    terrain: str = ""  # from a column of terrains
    region: str = ""


def names_a_setting(heading: str, setting: Setting) -> bool:
    """Whether a column's heading is a terrain, a region, a time of day, a season or a level."""
    if len(heading) > 60:
        return False
    return any(_place_in(heading, setting)) or _time_in(heading) != "any" or bool(_STAGES.search(heading))


def is_general(heading: str) -> bool:
    """Whether a heading says no more than "any terrain" or "night encounters"."""
    for pattern in (*_TIMES.values(), _STAGES):
        heading = pattern.sub("", heading)
    return _GENERAL_WORDS.issuperset(words(without_dice(heading)))


def with_usage(
    tables: Sequence[RandomTable], clues: Sequence[Clues], setting: Setting, warnings: list[str]
) -> list[RandomTable]:
    called = {name_key(name) for table in tables for row in table.rows for name in CALL.findall(row.text)}
    is_alone = sum(name_key(table.name) not in called for table in tables) == 1
    placed = []
    for table, each in zip(tables, clues, strict=True):
        if name_key(table.name) in called:
            wandering = _gives_encounters([table.name]) is True
        elif (said := _gives_encounters(each.headings)) is not None:
            wandering = said
        else:
            wandering = is_alone or bool(each.terrain or each.region) or _is_only_setting(each, setting)
        placed.append(_with_place(table, each, setting, warnings) if wandering else table)
    some_have_places = any(table.terrains or table.regions for table in placed)
    for index, (table, each) in enumerate(zip(placed, clues, strict=True)):
        label = each.terrain or next(filter(_is_specific, each.headings[:2] if some_have_places else ()), "")
        if table.wandering and not (table.terrains or table.regions) and _is_specific(label):
            placed[index] = replace(table, wandering=False)
            warnings.append(
                f"{table.name}: “{without_dice(label)}” names no terrain or region of this campaign, "
                "so it is not used for encounters until you say where it applies."
            )
    _warn_of_rivals(placed, warnings)
    return placed


def usage_text(table: RandomTable) -> str:
    """Where and when a table comes up, such as "for encounters in forest, by night"."""
    if not table.wandering:
        return "not used for encounters"
    terrains = join_words([id.replace("-", " ") for id in table.terrains])
    where = ", ".join(f"in {place}" for place in (terrains, join_words(list(table.regions))) if place)
    return f"for encounters {where or 'in any terrain'}{'' if table.time == 'any' else f', by {table.time}'}"


def _gives_encounters(headings: Sequence[str]) -> bool | None:
    """What the innermost heading that bears on it says."""
    for heading in headings:
        if _OTHER_SUBJECTS.search(heading) and meaning_of(heading) != "name":
            return False
        if ENCOUNTER_WORDS.search(heading):
            return True
    return None


def _is_specific(heading: str) -> bool:
    heads_results = meaning_of(heading) in ("encounter", "result", "name", "description")
    return not is_general(heading) and not heads_results


def _is_only_setting(clues: Clues, setting: Setting) -> bool:
    """Whether the table is headed just "Forest" or "Night", which says where it comes up."""
    heading = without_dice(next((each for each in clues.headings if each and not meaning_of(each)), ""))
    terrains, regions = _place_in(heading, setting)
    rest = " ".join(word for word in words(heading) if not is_terrain(word))
    has_own_name = any(heading.casefold() == each.name.casefold() for each in setting.terrains.values())
    return (
        bool(regions) or has_own_name or (is_general(rest) and (bool(terrains) or _time_in(heading) != "any"))
    )


def _with_place(table: RandomTable, clues: Clues, setting: Setting, warnings: list[str]) -> RandomTable:
    headings = [heading for heading in clues.headings if heading != clues.region]
    places = [_place_in(heading, setting) for heading in headings]
    terrains = next((found for found, _ in places if found), [])
    regions = next((found for _, found in places if found), [])
    if clues.terrain:
        terrains = _place_in(clues.terrain, setting)[0]
    if clues.region and not is_general(clues.region):
        regions = _place_in(clues.region, setting)[1]
        if not regions and is_only_terrain(clues.region):
            terrains = terrains_named(clues.region, setting.terrains)
        elif not regions:
            regions = [clues.region]
            warnings.append(f"The campaign has no region “{clues.region}” yet, so its tables do not come up.")
    time = next((time for time in map(_time_in, headings) if time != "any"), "any")
    return replace(table, wandering=True, terrains=tuple(terrains), regions=tuple(regions), time=time)


def _place_in(heading: str, setting: Setting) -> tuple[list[str], list[str]]:
    """The terrains and the regions that a heading mentions. The Black Forest is not every forest."""
    heading, regions = heading[:200], []
    for region in sorted(setting.regions, key=len, reverse=True):
        short = re.sub("^the ", "", region.strip(), flags=re.IGNORECASE)
        if short and short.casefold() in heading.casefold() and not is_only_terrain(short):
            heading, count = re.subn(rf"(?<!\w){re.escape(short)}(?!\w)", "", heading, flags=re.IGNORECASE)
            if count:
                regions.append(region)
    # In "Wastes: desert and tundra", the list is what counts.
    listed = terrains_named(heading.partition(":")[2], setting.terrains)
    return listed or terrains_named(heading, setting.terrains), regions


def _time_in(heading: str) -> Time:
    times = [time for time, pattern in _TIMES.items() if pattern.search(heading)]
    return times[0] if len(times) == 1 else "any"


def _warn_of_rivals(tables: Sequence[RandomTable], warnings: list[str]) -> None:
    by_usage: dict[str, list[str]] = {}
    for table in tables:
        if table.wandering:
            by_usage.setdefault(usage_text(table), []).append(table.name)
    for usage, names in by_usage.items():
        if len(names) > 1:
            warnings.append(f"{join_words(names)} are each {usage}, so one is chosen at random each time.")
