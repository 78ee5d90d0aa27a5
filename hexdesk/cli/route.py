"""`hexdesk route`: finds the best route through some hexes, and prints its itinerary."""

from pathlib import Path
from typing import Any, NamedTuple, get_args

import click

from hexdesk.cli.campaigns import find_party, find_place, open_campaign
from hexdesk.cli.choices import parse_choices
from hexdesk.cli.options import (
    NEGATIVE_HEXES,
    choose_option,
    file_argument,
    json_option,
    one_of,
    party_option,
    rules_option,
    some_of,
)
from hexdesk.cli.printing import aligned, print_json
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Party
from hexdesk.model.route import Allowance, Goal, Route, Waypoint
from hexdesk.numbers import percent_text, plural_of, rounded
from hexdesk.planning import itinerary_text
from hexdesk.planning.alternatives import journey_for_goal, journey_odds
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import Journey
from hexdesk.planning.odds import Odds
from hexdesk.planning.odds_text import odds_lines
from hexdesk.planning.own_way import HiddenWay, hidden_ways_along, route_planner, titles_text
from hexdesk.planning.shortcuts import Shortcut, find_shortcut
from hexdesk.play.gm_overrides import transport_named
from hexdesk.play.race_text import race_text
from hexdesk.play.races import Race, find_races, race_to_day
from hexdesk.play.upkeep.spoken_days import parse_day
from hexdesk.routing.planner import NoRoute
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values

_SECRETS_HINT = "Add --secrets to go that way."


@click.command("route", context_settings=NEGATIVE_HEXES)
@file_argument
@click.argument("places", nargs=-1, metavar="[HEX] HEX [HEX...]")
@party_option
@rules_option
@choose_option
@click.option("--using", metavar="TRANSPORT", help="One of the party's mounts, vehicles or ships.")
@click.option("--allow", metavar="swim,climb", multiple=True, help="Barriers that the route may cross.")
@click.option("--by", type=one_of(get_args(Goal)), default="cost", help="What to minimise.")
@click.option(
    "--odds",
    "with_odds",
    is_flag=True,
    help="Add the chances of arrival by each day, the risks and the races.",
)
@click.option("--arrive-by", metavar="DAY", help="Add the odds, with the chance of arriving by this day.")
@click.option("--secrets", is_flag=True, help="Also use the ways that the party has not found.")
@json_option
@version_option
def command(
    file: Path,
    places: tuple[str, ...],
    party_name: str | None,
    rules: str | None,
    choose: tuple[str, ...],
    using: str | None,
    allow: tuple[str, ...],
    by: Goal,
    with_odds: bool,
    arrive_by: str | None,
    secrets: bool,
    as_json: bool,
) -> None:
    """Find the best route through some hexes, or from the party to one.

    A HEX is 3,4 or 0304 or 03.04, or a site's name. On another map than the party's, it starts with that
    map's id: deep/3,4.
    """
    campaign = open_campaign(file, rules)
    party = find_party(campaign, party_name)
    hex_map = campaign.map_by_id(party.map if party else "")
    using = transport_named(party or Party(), using, on_any_map=True).name if using else None
    stops = [find_place(campaign, place, hex_map.id) for place in places]
    if len(stops) == 1 and party and party.at and MapHex(hex_map.id, party.at) != stops[0]:
        stops.insert(0, MapHex(hex_map.id, party.at))
    rulebook = rulebook_of(campaign)
    choices = parse_choices(rulebook, choose)
    waypoints = tuple(
        with_values(rulebook, Waypoint(at=stop.at, map=stop.map, using=using), choices) for stop in stops
    )
    if len(waypoints) < 2:
        raise BadInput("A route needs two hexes at least, or one that the party is to go to.")
    day = parse_day(arrive_by, campaign.calendar, party.day if party else 1) if arrive_by else None
    allowed = some_of("--allow", allow, get_args(Allowance))
    route = Route(by=by, allow=allowed, secrets=secrets, waypoints=waypoints)
    report = _work_out(campaign, party, route, with_odds or day is not None, day)
    if as_json:
        print_json(_report_json(report))
    else:
        _print_table(campaign, report.itinerary)
        click.echo("\n".join(["", *_summary_lines(campaign, report)]))


class _Report(NamedTuple):
    journey: Journey
    itinerary: Itinerary
    odds: Odds | None
    races: list[Race]
    hidden_ways: list[HiddenWay]  # that it uses
    shortcut: Shortcut | None


def _work_out(
    campaign: Campaign, party: Party | None, route: Route, with_odds: bool, day: int | None
) -> _Report:
    planner = route_planner(campaign, party, route)
    try:
        journey = journey_for_goal(planner, route)
    except NoRoute as refusal:
        if shortcut := find_shortcut(planner, route, None, None):
            raise NoRoute(f"{refusal} {shortcut.text} {_SECRETS_HINT}") from None
        raise
    itinerary = build_itinerary(planner, journey.moves, journey.start)
    odds = journey_odds(planner, journey) if with_odds else None
    races = find_races(campaign, planner, journey, odds) if odds else []
    if odds and day:
        races.append(race_to_day(odds, day))
    hidden_ways = hidden_ways_along(planner, journey.start, journey.moves)
    return _Report(
        journey, itinerary, odds, races, hidden_ways, find_shortcut(planner, route, itinerary, odds)
    )


def _report_json(report: _Report) -> dict[str, Any]:
    journey, itinerary = report.journey, report.itinerary
    result: dict[str, Any] = {"hexes": [str(at) for at in journey.hexes], "maps": journey.maps}
    for unit, amount in itinerary.totals.items():
        result[unit.lower()] = rounded(amount)
    result |= {"cost": rounded(itinerary.cost), "unit": plural_of(itinerary.unit), "days": itinerary.days}
    if report.hidden_ways:
        result["secrets"] = [way.title for way in report.hidden_ways]
    if shortcut := report.shortcut:
        result["shortcut"] = {
            "secrets": [way.title for way in shortcut.ways],
            "cost": rounded(shortcut.itinerary.cost),
            "days": shortcut.itinerary.days,
        } | ({"typical_days": shortcut.odds.typical_days} if shortcut.odds else {})
    if report.odds:
        result["odds"] = _odds_json(report.odds) | {"races": list(map(_race_json, report.races))}
    return result


def _race_json(race: Race) -> dict[str, Any]:
    result = {"kind": race.kind, "name": race.name, "chance": round(race.chance, 3)}
    if race.day is not None:
        return result | {"day": race.day}
    places = [{"at": str(at), "map": map_id, "chance": chance} for (map_id, at), chance in race.caught_at]
    return result | {"caught": race.caught, "caught_at": places}


def _odds_json(odds: Odds) -> dict[str, Any]:
    untroubled = odds.untroubled
    return {
        "overall_by_day": _by_day_json(odds.overall_by_day),
        "typical_days": odds.typical_days,
        "never": round(odds.never, 3),
        "overall_margin": round(odds.margin, 4),
        "ever_lost": round(odds.lost, 3),
        "ever_stopped": round(odds.stopped, 3),
        "encounters": _rounded_if_any(odds.encounters),
        "supplies": {
            each.kind: {"runs_out": round(each.runs_out, 3), "to_pack": each.to_pack}
            for each in odds.supplies
        },
        "risks": [
            {
                "at": str(risk.at),
                "map": risk.map,
                "lost": round(risk.lost, 3),
                "stopped": round(risk.stopped, 3),
                "damage": rounded(risk.damage),
            }
            for risk in odds.risks
        ],
        "lost": round(untroubled.lost, 3),
        "stopped": round(untroubled.stopped, 3),
        "mean_cost": _rounded_if_any(untroubled.mean_cost),
        "mean_damage": _rounded_if_any(untroubled.mean_damage),
        "arrive_by_day": _by_day_json(untroubled.arrive_by_day),
        "margin": round(untroubled.margin, 4),
        "unrolled": odds.unrolled,
    }


def _by_day_json(by_day: dict[int, float]) -> dict[str, float]:
    return {str(day): round(chance, 3) for day, chance in by_day.items()}


def _rounded_if_any(mean: float | None) -> float | None:
    return None if mean is None else rounded(mean)


def _print_table(campaign: Campaign, route_itinerary: Itinerary) -> None:
    rows = [["Day", *itinerary_text.itinerary_header(route_itinerary)]]
    map_names = ["Map"]
    for day, lines, camp in route_itinerary.by_day():
        rows += [[str(day), *itinerary_text.itinerary_cells(campaign, line)] for line in lines]
        map_names += [campaign.map_by_id(line.map).display_name for line in lines]
        if camp:
            map_names.append(campaign.map_by_id(route_itinerary.camp_maps[day - 1]).display_name)
            rows.append(
                [str(day), itinerary_text.camp_name(campaign, route_itinerary, day), "", "", "Camp", ""]
            )
    if route_itinerary.spans_maps:
        for row, name in zip(rows, map_names, strict=True):
            row.insert(1, name)
    click.echo("\n".join(aligned(rows)))


def _summary_lines(campaign: Campaign, report: _Report) -> list[str]:
    itinerary, odds = report.itinerary, report.odds
    case = "As planned" if itinerary_text.can_be_beaten(itinerary, odds) else "At best"
    lines = [f"{case}: {itinerary.headline()}."]
    if report.hidden_ways:
        lines.append(f"It uses {titles_text(report.hidden_ways)}, which the party has not found.")
    if report.shortcut:
        lines.append(f"{report.shortcut.text} {_SECRETS_HINT}")
    if odds:
        lines += odds_lines(campaign, odds, itinerary.unit)
        lines += [race_text(campaign, race) for race in report.races]
        lines.append("Chance of having arrived, with today as day 1:")
        lines += [f"  by day {day}: {percent_text(chance)}" for day, chance in odds.telling_days().items()]
    return lines
