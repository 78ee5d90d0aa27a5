"""What the players' screen says besides its map, as plain data for any kind of screen."""

from typing import NamedTuple

from hexdesk.knowledge.players_view import public_state
from hexdesk.knowledge.players_view.rolls import AskedRoll, known_rolls
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_weather import weather_over
from hexdesk.model.party import Party
from hexdesk.model.weather import weather_text
from hexdesk.play.run import pending_rolls
from hexdesk.play.upkeep import date_text


class ScreenTexts(NamedTuple):
    """The status line, and any message."""

    message: str = ""  # shown in place of the map
    party: str = ""
    date: str = ""
    day_left: str = ""


def screen_texts(view: Campaign, shown: Map | None) -> ScreenTexts:
    """`view` is a players' view, and `shown` its map that is on the screen."""
    party = view.parties[0]
    message, name = "", party.name
    if not shown:
        message = "You are lost" if party.lost else view.name
    elif party.lost:
        name += ": lost, and guessing"
    # Not `display_name`, which falls back on the id.
    if shown and len(view.maps) > 1 and (title := shown.name or shown.look.title):
        name = f"{name}  ·  {title}" if shown.id == party.map else f"Map: {title}"
    today = date_text(view, party.day)
    if weather := weather_over(view, view.map_by_id(party.map), party.day):
        today += f"  ·  {weather_text(weather).capitalize()}"
    left = public_state(party).left
    return ScreenTexts(message, name, today, f"{left} left" if left else "")


def asked_rolls(campaign: Campaign, party: Party) -> tuple[AskedRoll, ...]:
    """The open rolls that the GM's party is waiting for."""
    return known_rolls(campaign, party, pending_rolls(campaign, party))
