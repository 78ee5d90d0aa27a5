"""What the GM reads of a mover's way."""

from fractions import Fraction
from string import ascii_uppercase

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.moments import DAWN, DUSK, Moment
from hexdesk.model.movers import Means, Mover, Orders, Repeat
from hexdesk.numbers import count_text
from hexdesk.planning.movers.timetable import Timetable
from hexdesk.play.upkeep.dates import date_text
from hexdesk.play.upkeep.spoken_days import how_far_off
from hexdesk.rules.registry import rulebook_of

MEANS: dict[Means, str] = {
    "foot": "On foot or riding",
    "wheels": "With wheels",
    "ship": "By ship",
    "air": "Flies",
    "hand": "Moved by hand",
}
REPEATS: dict[Repeat, str] = {"once": "Once", "loop": "Round a loop", "back-and-forth": "To and fro"}


def waypoint_letter(index: int) -> str:
    """Letters, since the numbers on its way are days."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(rounds + 1) if rounds else "")


def hex_text(hex_map: Map, at: Hex) -> str:
    name = next((site.name for site in hex_map.sites_at(at) if site.name), "")
    return f"{name} ({hex_map.hex_number(at)})" if name else hex_map.hex_number(at)


def moment_text(campaign: Campaign, moment: Moment) -> str:
    part = {DAWN: "dawn", DUSK: "evening"}.get(
        moment.time, "morning" if 2 * moment.time < DUSK else "afternoon"
    )
    return f"{date_text(campaign, moment.day, weekday=False)}, {part}"


def day_text(campaign: Campaign, day: int, today: int) -> str:
    return f"{date_text(campaign, day, weekday=False)} ({how_far_off(day, today)})"


def pace_text(hexes_a_day: Fraction, by: Means, has_speed: bool) -> str:
    pace = f"{count_text(round(float(hexes_a_day), 1), 'hex', 'hexes')} a day"
    if 0 < hexes_a_day < 1:
        pace = f"{count_text(round(float(1 / hexes_a_day), 1), 'day')} a hex"
    where = {"air": "", "ship": " at sea"}.get(by, " on grassland")
    return pace + where + ("" if has_speed else ", at any Speed under these rules")


def progress_text(campaign: Campaign, mover: Mover, timetable: Timetable, moment: Moment, today: int) -> str:
    """Where it is, and where it arrives next."""
    hex_map, at = campaign.map_by_id(mover.map), timetable.at(moment)
    orders = timetable.stint_at(moment).orders
    if not mover.waypoints and not mover.changes:
        return "It has no waypoints, and is not on the map."
    if not orders.waypoints:
        return f"Ended on {day_text(campaign, orders.since.day, today)}."
    parts = [
        f"At {hex_text(hex_map, at)}." if at else f"Sets out on {day_text(campaign, mover.from_day, today)}."
    ]
    if quarry := _quarry_name(campaign, orders):
        parts.append(f"On the tracks of {quarry}.")
    if arrival := timetable.next_arrival(moment):
        parts.append(
            f"Reaches {hex_text(hex_map, arrival.at)} on {day_text(campaign, arrival.moment.day, today)}."
        )
    return " ".join(parts)


def orders_text(campaign: Campaign, hex_map: Map, orders: Orders) -> str:
    """In a few words, for a list."""
    if not orders.waypoints:
        return "ends"
    if quarry := _quarry_name(campaign, orders):
        return f"after {quarry}"
    rulebook = rulebook_of(campaign)
    speed = f"{rulebook.speed_title} {rulebook.from_speed(orders.speed)}"
    if orders.repeat != "once":
        return f"{REPEATS[orders.repeat].lower()}, {speed}"
    last = hex_text(hex_map, orders.waypoints[-1])
    return f"at {last}" if len(orders.waypoints) == 1 else f"to {last}, {speed}"


def _quarry_name(campaign: Campaign, orders: Orders) -> str:
    return next((party.name for party in campaign.parties if orders.is_after(party.key)), "")
