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


def can_be_beaten(steps: Itinerary, chances: Odds | None) -> bool:
    """Where a good roll speeds the march, the itinerary is not the best case."""
    if chances is None or chances.mean_cost is None:
        return False
    sooner = any(day < steps.days and chance > 0 for day, chance in chances.arrive_by_day.items())
    return sooner or round(chances.mean_cost, 1) < round(steps.cost, 1)


def header(steps: Itinerary) -> list[str]:
    unit = plural_unit(steps.unit)
    return ["Hex", unit[0].upper() + unit[1:], "Left", "Why", "Checks due"]


def cells(world: Map, line: Line) -> list[str]:
    why = f"{line.why} ({line.using})" if line.using else line.why
    return [
        place_name(world, line.at),
        str(rounded(line.cost)),
        str(rounded(line.left)),
        why,
        line.checks_text(),
    ]


def odds_lines(chances: Odds, unit: str) -> list[str]:
    lines = [
        f"Getting lost: {percent(chances.lost)}. Someone dropping, or no way on: {percent(chances.stopped)}."
    ]
    if chances.mean_cost is None:
        lines.append("No journey gets through.")
    else:
        cost = cost_text(chances.mean_cost, unit)
        harm = f" and {damage:.1f} damage" if (damage := round(chances.mean_damage or 0, 1)) else ""
        lines.append(f"Journeys that get through average {cost}{harm}.")
    if chances.unrolled:
        lines.append(f"Left out, as the sheets lack them: {', '.join(chances.unrolled)}.")
    return lines


def escaped(text: str) -> str:
    """Users' text, as Markdown that shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def markdown_table(head: list[str], rows: list[list[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in (head, *rows)]
    return [lines[0], "|" + "---|" * len(head), *lines[1:]]


def markdown(world: Map, title: str, steps: Itinerary, chances: Odds | None) -> str:
    typical = chances.typical_days if chances else None
    case = "As planned," if can_be_beaten(steps, chances) else "At best"
    text = [f"# {escaped(title)}", "", f"{case} {steps.headline()}."]
    text[-1] += f" Typically {counted(typical, 'day')}." if typical else ""
    text += map(escaped, odds_lines(chances, steps.unit) if chances else ())
    for day, lines, camp in steps.by_day():
        text += ["", f"## Day {day}", ""]
        text += [*markdown_table(header(steps), [cells(world, line) for line in lines]), ""] if lines else []
        text += [f"Camp at {escaped(place_name(world, camp))}."] if camp else []
    return "\n".join(text).rstrip() + "\n"
