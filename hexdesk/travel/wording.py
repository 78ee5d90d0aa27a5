"""Itineraries and odds in words, for the dock, the clipboard and the command line."""

import re

from hexdesk.grid import Hex
from hexdesk.model.map import Map
from hexdesk.numbers import counted, percent, rounded
from hexdesk.travel.itinerary import Itinerary, Line
from hexdesk.travel.odds import Odds

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~]|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)](?!\d)")


def place_name(world: Map, at: Hex) -> str:
    """The hex's number, and the name of a site there that is no secret."""
    names = [site.name for site in world.sites_at(at) if site.name and site.visibility == "obvious"]
    return " ".join([world.number(at), *names[:1]])


def cost_text(cost: float, unit: str) -> str:
    return counted(round(cost, 1), unit, unit if unit.isupper() else "")


def weather_turns(weather: str) -> str:
    return f"The weather turns to {weather.replace('-', ' ')}."


def plural_unit(unit: str) -> str:
    return unit if unit.isupper() else f"{unit}s"


def can_be_beaten(itinerary: Itinerary, odds: Odds | None) -> bool:
    """Whether good rolls can make the journey quicker than its itinerary."""
    if odds is None or odds.mean_cost is None:
        return False
    sooner = any(day < itinerary.days and chance > 0 for day, chance in odds.arrive_by_day.items())
    return sooner or round(odds.mean_cost, 1) < round(itinerary.cost, 1)


def header(itinerary: Itinerary) -> list[str]:
    """The column headings of an itinerary's table."""
    unit = plural_unit(itinerary.unit)
    return ["Hex", unit[0].upper() + unit[1:], "Left", "Why", "Checks due"]


def cells(world: Map, line: Line) -> list[str]:
    """One line of an itinerary, as texts under the table's headings."""
    why = f"{line.why} ({line.using})" if line.using else line.why
    return [
        place_name(world, line.at),
        str(rounded(line.cost)),
        str(rounded(line.left)),
        why,
        line.checks_text(),
    ]


def odds_lines(odds: Odds, unit: str) -> list[str]:
    lines = [f"Getting lost: {percent(odds.lost)}. Someone dropping, or no way on: {percent(odds.stopped)}."]
    if odds.mean_cost is None:
        lines.append("No journey gets through.")
    else:
        cost = cost_text(odds.mean_cost, unit)
        damage = round(odds.mean_damage or 0, 1)
        harm = f" and {damage:.1f} damage" if damage else ""
        lines.append(f"Journeys that get through average {cost}{harm}.")
    if odds.unrolled:
        lines.append(f"Left out, as the sheets lack them: {', '.join(odds.unrolled)}.")
    return lines


def escaped(text: str) -> str:
    """Users' text, escaped so that Markdown shows it literally."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def markdown_table(head: list[str], rows: list[list[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in (head, *rows)]
    return [lines[0], "|" + "---|" * len(head), *lines[1:]]


def markdown(world: Map, title: str, itinerary: Itinerary, odds: Odds | None) -> str:
    """The itinerary and its odds as a Markdown document."""
    typical = odds.typical_days if odds else None
    case = "As planned," if can_be_beaten(itinerary, odds) else "At best"
    text = [f"# {escaped(title)}", "", f"{case} {itinerary.headline()}."]
    if typical:
        text[-1] += f" Typically {counted(typical, 'day')}."
    if odds:
        text += map(escaped, odds_lines(odds, itinerary.unit))
    for day, lines, camp in itinerary.by_day():
        text += ["", f"## Day {day}", ""]
        if lines:
            text += [*markdown_table(header(itinerary), [cells(world, line) for line in lines]), ""]
        if camp:
            text.append(f"Camp at {escaped(place_name(world, camp))}.")
    return "\n".join(text).rstrip() + "\n"
