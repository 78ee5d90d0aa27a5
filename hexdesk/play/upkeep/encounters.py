"""Checking for encounters, and choosing the table to roll on. All of it is for the GM's eyes only."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import HandCheck, RandomTable, Time
from hexdesk.model.party import Party
from hexdesk.play.upkeep.context import UpkeepContext, in_settlement
from hexdesk.rules.core.scale import checks_due
from hexdesk.rules.dice import notation
from hexdesk.rules.dice.encounter_tables import tables_at
from hexdesk.rules.dice.random_tables import TableResult, draw
from hexdesk.rules.registry import rulebook_of
from hexdesk.wording import sentence

_HEADING = "Encounter"


def tables_here(campaign: Campaign, party: Party, time: Time) -> list[RandomTable]:
    return [] if party.at is None else tables_at(campaign, campaign.map_by_id(party.map), party.at, time)


def check_on_entering(context: UpkeepContext) -> None:
    campaign, day = context.campaign, context.party.day
    if rulebook_of(campaign).checks_encounters:
        return
    chance = campaign.encounter_checks.by_hex
    met_something = _daily_check(context, day)
    if not chance or not (tables := tables_here(campaign, context.party, "day")):
        return
    count = _count_hex_checks(context)
    if met_something:  # that stands for one of them
        count -= 1
    for number in range(1, count + 1):
        occasion = "on entering the hex" if count == 1 else f"on the way, {number} of {count}"
        _check_on(context, tables, day, "day", chance, occasion)


def _count_hex_checks(context: UpkeepContext) -> int:
    """How many checks the step just made calls for: one for each of the rulebook's hexes."""
    campaign, party = context.campaign, context.party
    scale = rulebook_of(campaign).scale(campaign, campaign.map_by_id(party.map))
    if scale.is_usual:
        return 0 if in_settlement(campaign, party) else 1
    distance = scale.ratio
    if in_settlement(campaign, party):  # on a coarse map, only the last stretch is safe
        distance = max(distance - 1, Fraction(0))
    count, cover = checks_due(party.encounter_cover, distance)
    context.party = replace(party, encounter_cover=cover)
    return count


def check_at_nightfall(context: UpkeepContext) -> None:
    """Each check is made once, however often the camp is interrupted and taken up again."""
    campaign, day = context.campaign, context.party.day
    if rulebook_of(campaign).checks_encounters:
        return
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
    context.note(party.day, gm=f"{message} ({rolls})", kind="encounter", about=text)
    return context.close()[0], message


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
    tables = _tables_to_check(context.campaign, context.party, time, chance)
    return bool(tables) and _check_on(context, tables, day, time, chance, occasion)


def _check_on(
    context: UpkeepContext, tables: list[RandomTable], day: int, time: Time, chance: int, occasion: str
) -> bool:
    """Like `_check`, with the tables already chosen."""
    campaign = context.campaign
    random, dice = context.random(), campaign.encounter_checks.dice
    table, rolled = random.choice(tables), notation.roll(dice, random)
    if campaign.encounter_checks.by_hand:
        request = f"Check {occasion}: roll {dice}. On {chance + table.danger} or less, roll on {table.name}."
        asks = HandCheck(occasion=occasion, dice=dice, chance=chance + table.danger, table=table.name)
        context.note(day, gm=request, kind="check", asks=asks)
        context.stop(request, True)
        return False
    check = f"{dice}: {rolled}, against {chance + table.danger}"
    if rolled > chance + table.danger:
        context.note(day, gm=f"No encounter {occasion} ({check}).", kind="check")
        return False
    announce(context, day, time, draw(table, campaign.tables, random), f"Check {occasion}, {check}")
    return True


def announce(context: UpkeepContext, day: int, time: Time, drawn: TableResult, cause: str) -> None:
    """Writes an encounter in the journal, and stops travel for it."""
    heading = f"{_HEADING} in the night" if time == "night" else _HEADING
    message = f"{heading}: {sentence(drawn.text)}"
    context.note(day, gm=f"{message} ({cause}; {drawn.rolls})", kind="encounter", about=drawn.text)
    context.stop(message, context.campaign.rules.stop_at_encounter)
