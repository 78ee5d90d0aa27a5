"""Checking for encounters, and choosing the table to roll on. All of it is for the GM's eyes only."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable, Time
from hexdesk.model.party import Entry, Party
from hexdesk.rules import notation
from hexdesk.rules.random_tables import draw, key
from hexdesk.travel.upkeep.chores import Chores, in_settlement, sentence, terrain_under

_NEWS = "Encounter"


def tables_here(campaign: Campaign, party: Party, time: Time) -> list[RandomTable]:
    """Those that fit most closely: by region first, then by terrain, then by time."""
    if party.at is None or not campaign.tables:
        return []
    terrain, world = terrain_under(campaign, party), campaign.map_called(party.map)
    regions = {key(region.name) for region in world.regions if party.at in region.hexes}
    fitting: dict[tuple[bool, bool, bool, bool], list[RandomTable]] = {}
    for table in campaign.tables:
        terrains = {key(name).replace(" ", "-") for name in table.terrains}
        if (
            table.wandering
            and table.rows
            and table.time in ("any", time)
            and (not terrains or terrains & {terrain.id, terrain.base})
            and (not table.regions or regions & set(map(key, table.regions)))
        ):
            closeness = (bool(table.regions), terrain.id in terrains, bool(terrains), table.time == time)
            fitting.setdefault(closeness, []).append(table)
    return fitting[max(fitting)] if fitting else []


def on_entering(chores: Chores) -> None:
    day = chores.party.day
    if not _daily_check(chores, day):
        _check(chores, day, "day", chores.campaign.encounter_checks.by_hex, "on entering the hex")


def at_nightfall(chores: Chores) -> None:
    """Each check is made once, however often the camp is interrupted and taken up again."""
    campaign, day = chores.campaign, chores.party.day
    if _daily_check(chores, day) and campaign.rules.stop_at_encounter:
        return  # the party may yet camp somewhere else
    chance = campaign.encounter_checks.at_camp
    if not chores.party.in_the_night and _at_risk(campaign, chores.party, "night", chance):
        chores.party = replace(chores.party, encounter_night=day)
        _check(chores, day, "night", chance, "at camp")


def time_of_day(party: Party) -> Time:
    return "night" if party.in_the_night else "day"


def roll_encounter(
    campaign: Campaign, party: Party, tables: Sequence[RandomTable], typed: int | None = None
) -> tuple[Campaign, str]:
    """On one of these tables; `typed` is what the GM's own dice showed. Also returns the news."""
    chores = Chores(campaign, party)
    table = chores.random().choice(tables)
    if typed is not None and not any(row.low <= typed <= row.high for row in table.rows):
        raise Refused(f"{table.name} has no row for {typed}.")
    text, rolls = draw(table, campaign.tables, chores.random(), typed)
    news = f"{_NEWS}: {sentence(text)}"
    chores.note(party.day, gm=f"{news} ({rolls})")
    return chores.close()[0], news


def is_encounter(entry: Entry) -> bool:
    return entry.gm.startswith((f"{_NEWS}:", f"{_NEWS} in the night:"))


def _daily_check(chores: Chores, day: int) -> bool:
    """Made in the day's first hex where anything could be met, or at nightfall if the party stayed put."""
    campaign, party = chores.campaign, chores.party
    chance = campaign.encounter_checks.by_day
    if party.encounter_day == day or not _at_risk(campaign, party, "day", chance):
        return False
    chores.party = replace(party, encounter_day=day)
    return _check(chores, day, "day", chance, "for the day")


def _at_risk(campaign: Campaign, party: Party, time: Time, chance: int) -> list[RandomTable]:
    return tables_here(campaign, party, time) if chance and not in_settlement(campaign, party) else []


def _check(chores: Chores, day: int, time: Time, chance: int, occasion: str) -> bool:
    campaign = chores.campaign
    if not (tables := _at_risk(campaign, chores.party, time, chance)):
        return False
    random, dice = chores.random(), campaign.encounter_checks.dice
    table, rolled = random.choice(tables), notation.roll(dice, random)
    if campaign.encounter_checks.by_hand:
        call = f"Check {occasion}: roll {dice}. On {chance + table.danger} or less, roll on {table.name}."
        chores.note(day, gm=call)
        chores.stop(call, True)
        return False
    check = f"{dice}: {rolled}, against {chance + table.danger}"
    if rolled > chance + table.danger:
        chores.note(day, gm=f"No encounter {occasion} ({check}).")
        return False
    drawn = draw(table, campaign.tables, random)
    news = f"{_NEWS}{' in the night' * (time == 'night')}: {sentence(drawn.text)}"
    chores.note(day, gm=f"{news} (Check {occasion}, {check}; {drawn.rolls})")
    chores.stop(news, campaign.rules.stop_at_encounter)
    return True
