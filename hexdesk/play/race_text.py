"""A race in words."""

from hexdesk.model.campaign import Campaign
from hexdesk.numbers import percent_text
from hexdesk.planning.itinerary_text import place_name_on
from hexdesk.play.races import Race
from hexdesk.play.upkeep.dates import date_text


def race_text(campaign: Campaign, race: Race) -> str:
    """One sentence, which starts with the party's chance of winning."""
    chance = percent_text(race.chance)
    if race.day is None:
        text = f"{chance} to arrive ahead of {race.name}"
        if not race.caught_at:
            return f"{text}."
        where = "most likely at" if len(race.caught_at) > 1 else "at"
        place = place_name_on(campaign, *race.caught_at[0][0])
        return f"{text}; {percent_text(race.caught)} to be caught, {where} {place}."
    date = date_text(campaign, race.day, weekday=False)
    what = {
        "mover": f"before {race.name} (due {date})",
        "quest": f"in time for {race.name} (by {date})",
        "clock": f"before {race.name} is full ({date})",
        "event": f"before {race.name} ({date})",
        "day": f"by {date}",
    }
    return f"{chance} to arrive {what[race.kind]}."
