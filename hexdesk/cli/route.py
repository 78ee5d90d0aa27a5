"""`hexdesk route`: finds the best route through some hexes, and prints its itinerary."""

from pathlib import Path
from typing import Any, get_args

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
from hexdesk.model.party import Party
from hexdesk.model.route import Allowance, Goal, Route, Waypoint
from hexdesk.numbers import percent_text, plural_of, rounded
from hexdesk.planning import itinerary_text
from hexdesk.planning.itinerary import Itinerary, build_itinerary
from hexdesk.planning.journey import plan_journey
from hexdesk.planning.odds import Odds, estimate_odds
from hexdesk.play.gm_overrides import transport_named
from hexdesk.routing.planner import planner_for
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values


@click.command("route", context_settings=NEGATIVE_HEXES)
@file_argument
@click.argument("places", nargs=-1, metavar="HEX HEX [HEX...]")
@party_option
@rules_option
@choose_option
@click.option("--using", metavar="TRANSPORT", help="One of the party's mounts, vehicles or ships.")
@click.option("--allow", metavar="swim,climb", multiple=True, help="Barriers that the route may cross.")
@click.option("--by", type=one_of(get_args(Goal)), default="cost", help="What to minimise.")
@click.option(
    "--odds", "with_odds", is_flag=True, help="Add the chances of arrival by each day, and the risks."
)
@click.option("--secrets", is_flag=True, help="Also use the links that the party has not found.")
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
    secrets: bool,
    as_json: bool,
) -> None:
    """Find the best route through two or more hexes.

    A HEX is 3,4 or 0304 or 03.04, or a site's name. On another map than the party's, it starts with that
    map's id: deep/3,4.
    """
    campaign = open_campaign(file, rules)
    party = find_party(campaign, party_name)
    hex_map = campaign.map_by_id(party.map if party else "")
    using = transport_named(party or Party(), using, on_any_map=True).name if using else None
    stops = [find_place(campaign, place, hex_map.id) for place in places]
    rulebook = rulebook_of(campaign)
    choices = parse_choices(rulebook, choose)
    waypoints = tuple(
        with_values(rulebook, Waypoint(at=stop.at, map=stop.map, using=using), choices) for stop in stops
    )
    if len(waypoints) < 2:
        raise BadInput("A route needs two hexes at least.")
    route_planner = planner_for(campaign, hex_map, party, "secrets" if secrets else "all")
    journey = plan_journey(
        route_planner, Route(by=by, allow=some_of("--allow", allow, get_args(Allowance)), waypoints=waypoints)
    )
    route_itinerary = build_itinerary(route_planner, journey.moves, journey.start)
    route_odds = estimate_odds(route_planner, journey.moves, journey.start) if with_odds else None
    if not as_json:
        _print_table(campaign, route_itinerary, route_odds)
        return
    result: dict[str, Any] = {"hexes": [str(at) for at in journey.hexes], "maps": journey.maps}
    for unit, amount in route_itinerary.totals.items():
        result[unit.lower()] = rounded(amount)
    result |= {"cost": rounded(route_itinerary.cost), "unit": plural_of(route_itinerary.unit)}
    result["days"] = route_itinerary.days
    if route_odds:
        result["odds"] = _odds_json(route_odds)
    print_json(result)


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


def _print_table(campaign: Campaign, route_itinerary: Itinerary, route_odds: Odds | None) -> None:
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
    case = "As planned" if itinerary_text.can_be_beaten(route_itinerary, route_odds) else "At best"
    click.echo("\n".join([*aligned(rows), "", f"{case}: {route_itinerary.headline()}."]))
    if route_odds:
        click.echo(itinerary_text.typical_text(route_odds))
        click.echo("\n".join(itinerary_text.odds_lines(route_odds, route_itinerary.unit)))
        for day, chance in route_odds.telling_days().items():
            click.echo(f"  by day {day}: {percent_text(chance)}")
