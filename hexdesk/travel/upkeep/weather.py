"""Rolling the weather. Each day's is rolled once, by the first party to reach that day."""

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.weather import Spell, WeatherTable
from hexdesk.rules import notation
from hexdesk.travel.upkeep.chores import Chores
from hexdesk.travel.upkeep.dates import season_on
from hexdesk.travel.wording import weather_turns

LONGEST_SPELL = 365
_ALWAYS_CLEAR = WeatherTable(spells=(Spell(weather="clear"),))


def table_for(campaign: Campaign, day: int) -> WeatherTable | None:
    by_season = {table.season.casefold(): table for table in campaign.weather_tables}
    return by_season.get(season_on(campaign, day).casefold()) or by_season.get("")


def greet_the_day(chores: Chores) -> None:
    day = chores.party.day
    if chores.campaign.weather_tables:
        _roll(chores, day)
    if (weather := chores.campaign.weather_on(day)) != chores.campaign.weather_on(day - 1):
        chores.note(day, weather_turns(weather))


def _roll(chores: Chores, day: int) -> None:
    campaign = chores.campaign
    lived = (other.day for other in campaign.parties if other.key != chores.party.key)
    if day <= max(campaign.weather_rolled_to, *lived, 0) or day in campaign.weather_from_day:
        return
    # A season with no table is clear; otherwise the last one's blizzard would blow all through it.
    table = table_for(campaign, day) or _ALWAYS_CLEAR
    random = chores.random()
    [spell] = random.choices(table.spells, [spell.weight for spell in table.spells])
    days = min(max(notation.roll(spell.days, random), 1), LONGEST_SPELL)
    chores.campaign = replace(
        campaign,
        weather_from_day=dict(sorted((campaign.weather_from_day | {day: spell.weather}).items())),
        weather_rolled_to=day + days - 1,
    )
