"""Odds in words, for the dock, the map, the clipboard and the command line."""

from hexdesk.model.campaign import Campaign
from hexdesk.numbers import FAINT_CHANCE, count_text, percent_text
from hexdesk.planning.itinerary_text import (
    cost_text,
    place_name_on,
)
from hexdesk.planning.odds import Odds, Risk, SupplyOdds
from hexdesk.wording import join_words

_WORTH_A_WARNING = 0.05
_DEAD_ENDS = {
    "down": "someone drops and does not recover at",
    "lost": "they stay lost near",
    "stuck": "they cannot get past",
}


def headline(odds: Odds) -> str:
    return f"Typically {count_text(odds.typical_days, 'day')}" if odds.typical_days else "Most never arrive"


def typical_text(odds: Odds) -> str:
    """The median, and the days that nine journeys in ten keep within."""
    if odds.typical_days is None:
        return "Most journeys never arrive."
    most = odds.days_for(0.9)
    spread = f"; 9 journeys in 10 take {most} or fewer" if most and most > odds.typical_days else ""
    return f"{headline(odds)}{spread}."


def stopped_words(odds: Odds) -> str:
    """What follows the chance `odds.stopped`."""
    return "someone drops or they give up" if odds.never >= FAINT_CHANCE else "someone drops"


def never_text(campaign: Campaign, odds: Odds) -> str:
    """How many journeys are given up, and the commonest reason."""
    text = f"{percent_text(odds.never)} never arrive"
    if odds.dead_end is None:
        return f"{text}."
    place = place_name_on(campaign, *odds.dead_end.place)
    return f"{text}: most often {_DEAD_ENDS[odds.dead_end.why]} {place}."


def supply_text(supply: SupplyOdds) -> str:
    return (
        f"{supply.kind.capitalize()}: {percent_text(supply.runs_out)} to run out. "
        f"Pack {supply.to_pack} to be 95% safe; the party has {supply.stock}."
    )


def warnings(campaign: Campaign, odds: Odds) -> list[str]:
    """What a GM should know without looking for it."""
    lines = [never_text(campaign, odds)] if odds.never >= _WORTH_A_WARNING else []
    if short := [each for each in odds.supplies if each.runs_out > _WORTH_A_WARNING]:
        chances = join_words([f"{each.kind} ({percent_text(each.runs_out)})" for each in short])
        amounts = join_words([f"{each.to_pack} {each.kind}" for each in short if each.to_pack])
        lines.append(f"May run out of {chances}." + (f" Pack {amounts} in all." if amounts else ""))
    return lines


def risk_text(risk: Risk) -> str:
    """For a badge on the map: the graver of the two risks, if either is likely enough to show."""
    is_harm = bool(risk.damage) or risk.dropped > risk.stopped / 2
    if risk.stopped >= FAINT_CHANCE and (is_harm or risk.stopped >= risk.lost):
        return f"{percent_text(risk.stopped)} {'someone drops' if is_harm else 'stop here'}"
    return f"{percent_text(risk.lost)} get lost" if risk.lost >= _WORTH_A_WARNING else ""


def odds_lines(campaign: Campaign, odds: Odds, unit: str) -> list[str]:
    lost = f"{percent_text(odds.lost)} get lost; " if odds.can_get_lost else ""
    lines = [typical_text(odds), f"{lost}{percent_text(odds.stopped)} {stopped_words(odds)}."]
    if odds.never:
        lines.append(never_text(campaign, odds))
    lines += averages(odds, unit)
    lines += [supply_text(supply) for supply in odds.supplies if supply.to_pack]
    return [*lines, *caveats(odds)]


def averages(odds: Odds, unit: str) -> list[str]:
    lines = []
    if odds.mean_cost is not None:
        cost = cost_text(round(odds.mean_cost, 1 if odds.mean_cost >= 1 else 2), unit)
        harm = f" and {odds.mean_damage:.1f} damage to the party" if odds.mean_damage >= 0.05 else ""
        lines.append(f"A journey averages {cost}{harm}.")
    if odds.encounters is not None:
        lines.append(
            f"{odds.encounters:.1f} encounters on average; {percent_text(odds.any_encounter)} to have any."
        )
    return lines


def caveats(odds: Odds) -> list[str]:
    return [f"Left out, as the sheets lack them: {', '.join(odds.unrolled)}."] if odds.unrolled else []
