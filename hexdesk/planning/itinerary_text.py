"""Itineraries in words, for the dock, the clipboard and the command line."""

import re
from collections.abc import Sequence

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.weather import Weather, weather_text
from hexdesk.numbers import count_text, percent_text, plural_of, precise_text, rounded
from hexdesk.planning.itinerary import Itinerary, ItineraryLine
from hexdesk.planning.odds import Odds
from hexdesk.wording import capitalised

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~]|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)](?!\d)")


def place_name(hex_map: Map, at: Hex) -> str:
    """The hex's number, and the name of a site there that is no secret."""
    names = [site.name for site in hex_map.sites_at(at) if site.name and site.visibility == "obvious"]
    return " ".join([hex_map.hex_number(at), *names[:1]])


def place_name_on(campaign: Campaign, map_id: str, at: Hex, with_map: bool = False) -> str:
    """`place_name` for a hex of any map, perhaps followed by the map's name."""
    hex_map = campaign.map_by_id(map_id)
    return f"{place_name(hex_map, at)} ({hex_map.display_name})" if with_map else place_name(hex_map, at)


def camp_name(campaign: Campaign | Map, itinerary: Itinerary, day: int) -> str:
    """The place of the camp that ends a day."""
    return place_name(_map_of(campaign, itinerary.camp_maps[day - 1]), itinerary.camps[day - 1])


def _map_of(campaign: Campaign | Map, map_id: str) -> Map:
    """A map may stand in for the campaign where a journey is known to stay on it."""
    return campaign if isinstance(campaign, Map) else campaign.map_by_id(map_id)


def cost_text(cost: float, unit: str) -> str:
    """To one decimal, but for MP and for costs under 1: a small hex may cost 0.17."""
    if unit.isupper():
        return f"{precise_text(cost)} {unit}"
    return count_text(cost if cost < 1 else round(cost, 1), unit)


def on_paper_text(itinerary: Itinerary) -> str:
    """The best case in a few words. "3 days, 14 hours" would read as a sum."""
    nights_first = next((line.day - 1 for line in itinerary.lines if line.cost), 0)
    days, cost = count_text(itinerary.days - nights_first, "day"), cost_text(itinerary.cost, itinerary.unit)
    if nights_first:
        days += " after camping" if nights_first == 1 else f" after {nights_first} nights"
    return f"{cost} over {days}, on paper" if itinerary.unit == "hour" else f"{days}, {cost} on paper"


def weather_change_text(weather: Weather) -> str:
    return f"The weather turns to {weather_text(weather)}."


def can_be_beaten(itinerary: Itinerary, odds: Odds | None) -> bool:
    """Whether good rolls can make the journey quicker than its itinerary."""
    if odds is None or odds.mean_cost is None:
        return False
    sooner = any(day < itinerary.days and chance > 0 for day, chance in odds.overall_by_day.items())
    return sooner or round(odds.mean_cost, 1) < round(itinerary.cost, 1)


def itinerary_header(itinerary: Itinerary) -> list[str]:
    """The column headings of an itinerary's table."""
    unit = plural_of(itinerary.unit)
    return ["Hex", capitalised(unit), "Left", "Why", "Checks due"]


def itinerary_cells(campaign: Campaign | Map, line: ItineraryLine) -> list[str]:
    """One line of an itinerary, as texts under the table's headings."""
    why = f"{line.why} ({line.using})" if line.using else line.why
    return [
        place_name(_map_of(campaign, line.map), line.at),
        precise_text(line.cost),
        str(rounded(line.left)),
        why,
        line.checks_text(),
    ]


def success_text(line: ItineraryLine) -> str:
    """Each member's chance with a roll to swim or climb: "To succeed: Ana 65%, Bo 30%"."""
    dangerous = (check for check in line.checks if check.kind in ("swim", "climb") and check.base is not None)
    chances = {check.who: check.chance() for check in dangerous}
    texts = ", ".join(f"{who} {percent_text(chance)}" for who, chance in chances.items())
    return f"To succeed: {texts}" if texts else ""


def escape_markdown(text: str) -> str:
    """Users' text, escaped so that Markdown shows it literally."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def markdown_table(head: list[str], rows: list[list[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(escape_markdown, row))} |" for row in (head, *rows)]
    return [lines[0], "|" + "---|" * len(head), *lines[1:]]


def itinerary_markdown(
    campaign: Campaign | Map, title: str, itinerary: Itinerary, odds: Odds | None, remarks: Sequence[str] = ()
) -> str:
    """The itinerary as a Markdown document, with `remarks` as a list before it."""
    case = "As planned," if can_be_beaten(itinerary, odds) else "At best"
    text = [f"# {escape_markdown(title)}", "", f"{case} {itinerary.headline()}."]
    if remarks:
        text += ["", *(f"- {escape_markdown(remark)}" for remark in remarks)]
    for day, lines, camp in itinerary.by_day():
        text += ["", f"## Day {day}", ""]
        if lines:
            text += [
                *markdown_table(
                    itinerary_header(itinerary), [itinerary_cells(campaign, line) for line in lines]
                ),
                "",
            ]
        if camp:
            text.append(f"Camp at {escape_markdown(camp_name(campaign, itinerary, day))}.")
    return "\n".join(text).rstrip() + "\n"
