"""Does what a rulebook's own rules ask of the campaign: encounters, rolls on tables, and the weather."""

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import Time
from hexdesk.model.party import Party
from hexdesk.model.weather import Weather
from hexdesk.planning.itinerary_text import weather_change_text
from hexdesk.play.upkeep import encounters
from hexdesk.play.upkeep.context import UpkeepContext, in_settlement
from hexdesk.rules.core.upkeep_requests import TableDraw, UpkeepRequests
from hexdesk.rules.dice.random_tables import TableResult, draw, name_key
from hexdesk.wording import sentence


def meet_requests(
    campaign: Campaign, party: Party, requests: UpkeepRequests, day: int
) -> tuple[Campaign, Party, str]:
    """`day` is the one on which the round began. Also returns what travel must stop for."""
    context = UpkeepContext(campaign, party)
    if requests.weather:
        _set_weather(context, requests.weather)
    for request in requests.draws:
        if request.table:
            _roll_on_table(context, request, day)
        else:
            _roll_encounter(context, request, day)
    return context.close()


def _set_weather(context: UpkeepContext, weather: Weather) -> None:
    """It is recorded even if it is no change, so that a party that comes to this day later has the same."""
    campaign, day = context.campaign, context.party.day
    if weather != campaign.weather_on(day):
        context.note(day, weather_change_text(weather), kind="weather")
    days = dict(sorted((campaign.weather_from_day | {day: weather}).items()))
    context.campaign = replace(campaign, weather_from_day=days)


def _roll_on_table(context: UpkeepContext, request: TableDraw, day: int) -> None:
    tables = context.campaign.tables
    table = next((each for each in tables if name_key(each.name) == name_key(request.table)), None)
    if table is None:
        message = f"{request.occasion}: roll on {request.table}, which is not among the campaign’s tables."
        context.note(day, gm=message, kind="check")
    else:
        drawn = draw(table, tables, context.random())
        message = f"{table.name}: {sentence(drawn.text)}"
        context.note(day, gm=f"{message} ({request.occasion}; {drawn.rolls})", kind="check")
    context.stop(message, context.campaign.rules.stop_at_encounter)


def _roll_encounter(context: UpkeepContext, request: TableDraw, day: int) -> None:
    campaign = context.campaign
    time: Time = "night" if request.at_night else "day"
    if in_settlement(campaign, context.party):
        context.note(day, gm=f"No encounter, in a settlement ({request.occasion}).", kind="check")
        return
    if request.at_night:
        context.party = replace(context.party, encounter_night=day)
    if tables := encounters.tables_here(campaign, context.party, time):
        random = context.random()
        drawn = draw(random.choice(tables), campaign.tables, random)
    else:
        drawn = TableResult("one of your choosing", "no table fits here")
    encounters.announce(context, day, time, drawn, request.occasion)
