"""What is known of the coming days' weather, and what is still to be rolled."""

from statistics import mode

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.model.seasons import weather_table_on
from hexdesk.model.weather import Weather, WeatherSpell, WeatherTable

LONGEST_SPELL = 365
_DAYS_AHEAD = 5
_ALWAYS_CLEAR = WeatherTable(spells=(WeatherSpell(weather="clear"),))


def last_settled_day(campaign: Campaign, party: Party) -> int:
    """The last day that needs no roll: the present spell covers it, or another party has reached it."""
    other_parties_days = (other.day for other in campaign.parties if other.key != party.key)
    return max(campaign.weather_rolled_to, *other_parties_days, 0)


def spells_on(campaign: Campaign, day: int) -> tuple[WeatherSpell, ...]:
    """The spells that may begin on a day."""
    # A season with no table is clear; otherwise the last one's blizzard would blow all through it.
    return (weather_table_on(campaign, day) or _ALWAYS_CLEAR).spells


def weather_on_paper(campaign: Campaign, party: Party, day: int) -> Weather:
    """The weather that an itinerary supposes. A day still to be rolled is clear, if its table allows that."""
    settled = day <= max(party.day, last_settled_day(campaign, party)) or day in campaign.weather_from_day
    if settled or not campaign.weather_tables:
        return campaign.weather_on(day)
    possible = [spell for spell in spells_on(campaign, day) if spell.weight]
    return max(possible, key=lambda spell: (spell.weather == "clear", spell.weight)).weather


def coming_weather(campaign: Campaign, party: Party) -> Weather | None:
    """The commonest on paper in the next few days, unless that is today's."""
    days = range(party.day + 1, party.day + 1 + _DAYS_AHEAD)
    weather = mode(weather_on_paper(campaign, party, day) for day in days)
    return None if weather == campaign.weather_on(party.day) else weather
