import random

import pytest
from msgspec.structs import replace

from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.alternatives import (
    GOALS,
    find_alternatives,
    journey_for_goal,
    journey_odds,
)
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.own_way import route_planner
from hexdesk.planning.shortcuts import find_shortcut
from hexdesk.play import gm_overrides, party_plan
from hexdesk.rules.registry import HOUSE_RULEBOOKS, shipped_rulebook
from tests.builders import at, campaign, east_of_column_one, member, road
from tests.calibration import play_journeys

TRAIL = road("1,1", "2,1", "3,1", "4,1", kind="trail", name="The Deer Run", visibility="hidden")


def between(*places, **options):
    return Route(waypoints=tuple(Waypoint(at=at(place)) for place in places), **options)


def planned(game, route):
    planner = route_planner(game, game.parties[0], route)
    journey = journey_for_goal(planner, route)
    return planner, journey, journey_odds(planner, journey)


def seeded_country(system, seed):
    """The members are poor climbers, so that the ways differ in what may go wrong."""
    rng, traveller = random.Random(seed), member(hp=16, pf2e={"athletics": 3})
    if system not in HOUSE_RULEBOOKS:
        numbers = shipped_rulebook(system).sheet
        traveller |= {system: {each.id: 1 for each in numbers if each.default is None and not each.yes_no}}
    rows = ["".join(rng.choices("ggffhwm", k=6)) for _ in range(4)]
    paths = road("1,3", "1,4", "2,4", "3,4", kind="trail")
    return campaign(*rows, system=system, members=[traveller], paths=paths, party={"at": "1,2"})


@pytest.mark.parametrize("secrets", [False, True])
def test_play_goes_where_the_plan_does_and_gets_lost_as_often(secrets):
    other = road("1,2", "2,2", kind="trail", visibility="secret")
    game, route = campaign("gfff", "wwww", paths=TRAIL + other), between("1,1", "4,1", secrets=secrets)
    party, (_, journey, odds) = game.parties[0], planned(game, route)
    moves = party_plan.moves_along(game, party, route)
    game = gm_overrides.reveal_ways(game, party, party_plan.ways_to_reveal(game, party, route, moves))
    assert moves == journey.moves
    assert [bool(path.found_by) for path in game.maps[0].paths] == [secrets, False]
    assert (odds.lost == 0) == secrets
    assert play_journeys(game, moves, 40).lost.mean() == pytest.approx(odds.lost, abs=0.2)


def test_a_lost_party_is_given_the_moves_that_were_forecast():
    game = campaign(*["gggg"] * 3, party={"lost": {"believed": "1,3"}})
    route = between("1,1", "4,1")
    assert party_plan.moves_along(game, game.parties[0], route) == planned(game, route)[1].moves


def test_a_trail_beside_a_known_road_stays_hidden():
    game = campaign("gfff", paths=TRAIL + road("1,1", "2,1", "3,1", "4,1"))
    party, route = game.parties[0], between("1,1", "4,1", secrets=True)
    assert party_plan.ways_to_reveal(game, party, route, party_plan.moves_along(game, party, route)) == []


def test_a_hidden_way_is_named_with_what_it_would_gain():
    game, route = campaign("gfff", paths=TRAIL), between("1,1", "4,1")
    planner, journey, odds = planned(game, route)
    itinerary = build_itinerary(planner, journey.moves, journey.start)
    text = find_shortcut(planner, route, itinerary, odds).text
    assert text.startswith("The Deer Run, which the party has not found, would")
    assert text.endswith(f"getting lost from {odds.lost:.0%} to 0%.")


def test_a_hidden_bridge_would_open_a_way():
    bridge = {"kind": "bridge", "between": ["1,1", "2,1"], "visibility": "secret"}
    game, route = campaign("gg", rivers=east_of_column_one(1), crossings=[bridge]), between("1,1", "2,1")
    shortcut = find_shortcut(route_planner(game, game.parties[0], route), route, None, None)
    assert shortcut.text.startswith(
        "A secret bridge, which the party has not found, would open a way of 1 day"
    )


def is_riskier(risks, other):
    """Each is the chances of someone dropping and of getting lost."""
    drops, lost = (mine - theirs for mine, theirs in zip(risks, other, strict=True))
    return drops > 0.02 or (drops > -0.02 and lost > 0.01)


@pytest.mark.parametrize(("system", "seed"), [("pf2e", 0), ("pf2e", 5), ("gurps", 2), ("5e", 3), ("bx", 4)])
def test_no_goal_is_safer_than_the_safest_or_faster_than_the_fastest(system, seed):
    game, route = seeded_country(system, seed), between("1,2", "6,2")
    party = game.parties[0]
    found = find_alternatives(route_planner(game, party, route), route)
    ways = {goal: way for way in found for goal in way.goals}
    risks = {goal: (way.odds.stopped, way.odds.lost) for goal, way in ways.items()}
    assert set(ways) == set(GOALS)
    assert not any(is_riskier(risks["safety"], other) for other in risks.values())
    assert ways["expected"].odds.typical_days == min(way.odds.typical_days for way in found)
    assert party_plan.moves_along(game, party, replace(route, by="safety")) == ways["safety"].journey.moves


def test_compare_includes_the_saved_routes_with_the_same_ends():
    game, route = campaign(*["ggg"] * 3), between("1,1", "3,1")
    saved = [
        between("1,1", "2,3", "3,1", name="Round"),
        between("1,1", "3,1", name="Direct"),
        between("1,1", "3,3", name="Elsewhere"),
    ]
    ways = find_alternatives(route_planner(game, game.parties[0], route), route, saved=saved)
    assert [(len(way.goals), way.saved) for way in ways] == [(4, ["Direct"]), (0, ["Round"])]
