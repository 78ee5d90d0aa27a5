"""Rolling the weather. Each day's is rolled once, by the first party to reach that day."""

from msgspec.structs import replace

from hexdesk.model.map_weather import weather_over
from hexdesk.model.seasons import weather_table_on
from hexdesk.model.weather import WeatherSpell, WeatherTable
from hexdesk.planning.itinerary_text import weather_change_text
from hexdesk.play.upkeep.context import UpkeepContext
from hexdesk.rules.dice import notation

LONGEST_SPELL = 365
_ALWAYS_CLEAR = WeatherTable(spells=(WeatherSpell(weather="clear"),))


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
    other_parties_days = (other.day for other in campaign.parties if other.key != context.party.key)
    if day <= max(campaign.weather_rolled_to, *other_parties_days, 0) or day in campaign.weather_from_day:
        return
    # A season with no table is clear; otherwise the last one's blizzard would blow all through it.
    table = weather_table_on(campaign, day) or _ALWAYS_CLEAR
    random = context.random()
    [spell] = random.choices(table.spells, [spell.weight for spell in table.spells])
    days = min(max(notation.roll(spell.days, random), 1), LONGEST_SPELL)
    context.campaign = replace(
        campaign,
        weather_from_day=dict(sorted((campaign.weather_from_day | {day: spell.weather}).items())),
        weather_rolled_to=day + days - 1,
    )
