"""Rolling the weather. Each day's is rolled once, by the first party to reach that day."""

from msgspec.structs import replace

from hexdesk.model.map_weather import weather_over
from hexdesk.planning.itinerary_text import weather_change_text
from hexdesk.planning.weather_ahead import LONGEST_SPELL, last_settled_day, spells_on
from hexdesk.play.upkeep.context import UpkeepContext
from hexdesk.rules.dice import notation


def roll_weather(context: UpkeepContext) -> None:
    """Rolls the new day's weather if that is due, and writes any change in the journal."""
    day = context.party.day
    if context.campaign.weather_tables:
        _roll(context, day)
    campaign = context.campaign
    weather = weather_over(campaign, campaign.map_by_id(context.party.map), day)
    if weather and weather != campaign.weather_on(day - 1):
        context.note(day, weather_change_text(weather), kind="weather")


def _roll(context: UpkeepContext, day: int) -> None:
    campaign = context.campaign
    if day <= last_settled_day(campaign, context.party) or day in campaign.weather_from_day:
        return
    random, spells = context.random(), spells_on(campaign, day)
    [spell] = random.choices(spells, [spell.weight for spell in spells])
    days = min(max(notation.roll(spell.days, random), 1), LONGEST_SPELL)
    context.campaign = replace(
        campaign,
        weather_from_day=dict(sorted((campaign.weather_from_day | {day: spell.weather}).items())),
        weather_rolled_to=day + days - 1,
    )
