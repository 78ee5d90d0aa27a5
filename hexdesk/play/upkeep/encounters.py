"""Checking for encounters, and choosing the table to roll on. All of it is for the GM's eyes only."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import RandomTable, Time
from hexdesk.model.party import JournalLine, Party
from hexdesk.play.upkeep.context import UpkeepContext, in_settlement, sentence, terrain_under
from hexdesk.rules.dice import notation
from hexdesk.rules.dice.random_tables import draw, name_key

_HEADING = "Encounter"


def tables_here(campaign: Campaign, party: Party, time: Time) -> list[RandomTable]:
    """The encounter tables that fit most closely: by region first, then by terrain, then by time."""
    if party.at is None or not campaign.tables:
        return []
    terrain, hex_map = terrain_under(campaign, party), campaign.map_by_id(party.map)
    regions = {name_key(region.name) for region in hex_map.regions if party.at in region.hexes}
    fitting: dict[tuple[bool, bool, bool, bool], list[RandomTable]] = {}
    for table in campaign.tables:
        terrains = {name_key(name).replace(" ", "-") for name in table.terrains}
        if (
            table.wandering
            and table.rows
            and table.time in ("any", time)
            and (not terrains or terrains & {terrain.id, terrain.base})
            and (not table.regions or regions & set(map(name_key, table.regions)))
        ):
            closeness = (bool(table.regions), terrain.id in terrains, bool(terrains), table.time == time)
            fitting.setdefault(closeness, []).append(table)
    return fitting[max(fitting)] if fitting else []


def check_on_entering(context: UpkeepContext) -> None:
    day = context.party.day
    if not _daily_check(context, day):
        _check(context, day, "day", context.campaign.encounter_checks.by_hex, "on entering the hex")


def check_at_nightfall(context: UpkeepContext) -> None:
    """Each check is made once, however often the camp is interrupted and taken up again."""
    campaign, day = context.campaign, context.party.day
    if _daily_check(context, day) and campaign.rules.stop_at_encounter:
        return  # the party may yet camp somewhere else
    chance = campaign.encounter_checks.at_camp
    if not context.party.in_the_night and _tables_to_check(campaign, context.party, "night", chance):
        context.party = replace(context.party, encounter_night=day)
        _check(context, day, "night", chance, "at camp")


def time_of_day(party: Party) -> Time:
    return "night" if party.in_the_night else "day"


def roll_encounter(
    campaign: Campaign, party: Party, tables: Sequence[RandomTable], typed: int | None = None
) -> tuple[Campaign, str]:
    """Rolls on one of these tables; `typed` is what the GM's own dice showed. Also returns the result."""
    context = UpkeepContext(campaign, party)
    table = context.random().choice(tables)
    if typed is not None and not any(row.low <= typed <= row.high for row in table.rows):
        raise Refused(f"{table.name} has no row for {typed}.")
    text, rolls = draw(table, campaign.tables, context.random(), typed)
    message = f"{_HEADING}: {sentence(text)}"
    context.note(party.day, gm=f"{message} ({rolls})")
    return context.close()[0], message


def is_encounter(entry: JournalLine) -> bool:
    return entry.gm.startswith((f"{_HEADING}:", f"{_HEADING} in the night:"))


def _daily_check(context: UpkeepContext, day: int) -> bool:
    """Checks once a day: in the first hex with a table, or else at nightfall. True on an encounter."""
    campaign, party = context.campaign, context.party
    chance = campaign.encounter_checks.by_day
    if party.encounter_day == day or not _tables_to_check(campaign, party, "day", chance):
        return False
    context.party = replace(party, encounter_day=day)
    return _check(context, day, "day", chance, "for the day")


def _tables_to_check(campaign: Campaign, party: Party, time: Time, chance: int) -> list[RandomTable]:
    """The tables to roll on; none in a settlement or if `chance` is 0."""
    return tables_here(campaign, party, time) if chance and not in_settlement(campaign, party) else []


def _check(context: UpkeepContext, day: int, time: Time, chance: int, occasion: str) -> bool:
    """Makes one encounter check, or asks the GM to. True if it rolled an encounter."""
    campaign = context.campaign
    if not (tables := _tables_to_check(campaign, context.party, time, chance)):
        return False
    random, dice = context.random(), campaign.encounter_checks.dice
    table, rolled = random.choice(tables), notation.roll(dice, random)
    if campaign.encounter_checks.by_hand:
        request = f"Check {occasion}: roll {dice}. On {chance + table.danger} or less, roll on {table.name}."
        context.note(day, gm=request)
        context.stop(request, True)
        return False
    check = f"{dice}: {rolled}, against {chance + table.danger}"
    if rolled > chance + table.danger:
        context.note(day, gm=f"No encounter {occasion} ({check}).")
        return False
    drawn = draw(table, campaign.tables, random)
    heading = f"{_HEADING} in the night" if time == "night" else _HEADING
    message = f"{heading}: {sentence(drawn.text)}"
    context.note(day, gm=f"{message} (Check {occasion}, {check}; {drawn.rolls})")
    context.stop(message, campaign.rules.stop_at_encounter)
    return True
