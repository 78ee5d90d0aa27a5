"""Routes, itineraries, odds and reach through links and child maps."""

import heapq
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.model.map_links import MapHex, MapLink, Place
from hexdesk.model.route import Route
from hexdesk.planning.alternatives import GOALS, find_alternatives, travel_times
from hexdesk.planning.itinerary_text import itinerary_markdown
from hexdesk.planning.odds import estimate_odds
from hexdesk.planning.reach import reach_on_map
from hexdesk.routing.planner import NoRoute, planner_for
from hexdesk.rules.core.move_lookup import try_step
from hexdesk.rules.core.steps import Step
from tests.builders import COG, HORSE, Game, at, member, planner_of
from tests.many_maps import link, linked, places_of, plan, route_of

WAGON = {"name": "Wagon", "kind": "vehicle", "speed": 20}
UNDER = {"vale": "ghhhhg", "deep": "gg"}


def under_the_hills(second=None, **options):
    caves = link("vale/1,1", "deep/1,1"), link("vale/6,1", "deep/2,1", **(second or {}))
    return linked(UNDER, *caves, **options)


@pytest.mark.parametrize("goal", GOALS)
def test_a_route_between_two_hexes_of_one_map_goes_under_it(goal):
    journey, itinerary = plan(under_the_hills(), "1,1", "6,1", by=goal)
    assert places_of(journey) == "vale/1,1 deep/1,1 deep/2,1 vale/6,1"
    assert [(line.map, line.cost) for line in itinerary.lines] == [("vale", 1), ("deep", 1), ("deep", 1)]


def test_a_portal_divides_a_journey_on_one_map():
    game = linked({"vale": "g" * 9}, link("vale/2,1", "vale/8,1", 0, kind="portal"))
    journey, itinerary = plan(game, "1,1", "9,1", "7,1")
    assert [len(stretch.hexes) for stretch in journey.stretches] == [2, 4]
    assert itinerary.cost == 4


def test_a_link_that_saves_nothing_is_not_used():
    game = linked({"vale": "ggg"}, link("vale/1,1", "vale/3,1", 2))
    assert len(plan(game, "1,1", "3,1")[0].stretches) == 1


@pytest.mark.parametrize("visibility", ["hidden", "secret"])
def test_a_link_is_used_only_once_found(visibility):
    game = under_the_hills({"visibility": visibility})
    assert plan(game, "1,1", "6,1")[1].cost == 9
    assert plan(game, "1,1", "6,1", limit="secrets")[1].cost == 3
    found = replace(game, links=(game.links[0], replace(game.links[1], found_by=("Party",))))
    assert plan(found, "1,1", "6,1")[1].cost == 3


def test_a_route_follows_an_edit_of_another_map():
    game = under_the_hills()
    assert plan(game, "1,1", "6,1")[1].cost == 3
    flooded = game.with_map(game.maps[1], game.maps[1].with_terrain([at("2,1")], "lake"))
    assert plan(flooded, "1,1", "6,1")[1].cost == 9


def test_a_hex_to_avoid_closes_its_link():
    game = linked({"vale": "ggggggg/ggggggg"}, link("vale/2,1", "vale/6,1", 0))
    assert plan(game, "1,1", "7,1", avoid=(at("6,1"),))[1].cost > 5


@pytest.mark.parametrize(
    ("maps", "links", "says"),
    [
        ({}, [], "No route from Vale to Deep. No link leads there."),
        ({}, [link("deep/1,1", "vale/3,1", one_way=True)], "a cave at 0301, which leads only the other way"),
        ({}, [link("vale/3,1", "deep/1,1", visibility="secret", name="Maw")], "has not found Maw at 0301"),
        (
            {"vale": "gsg"},
            [link("vale/3,1", "deep/1,1")],
            "On Vale: No route from 0101 to 0301. In the way: sea",
        ),
        (
            {"deep": "glg"},
            [link("vale/3,1", "deep/1,1")],
            "On Deep: No route from 0101 to 0301. In the way: lake",
        ),
        ({"deep": "lgg"}, [link("vale/3,1", "deep/1,1")], "a cave comes out at 0101"),
    ],
)
def test_no_route_says_what_is_in_the_way(maps, links, says):
    with pytest.raises(NoRoute) as refusal:
        plan(linked({"vale": "ggg", "deep": "ggg"} | maps, *links), "1,1", "deep/3,1")
    assert says in str(refusal.value)


def test_a_chosen_wagon_goes_round_unless_there_is_no_other_way():
    game = under_the_hills(transports=[WAGON])
    assert set(plan(game, "1,1", "6,1", using="Wagon")[0].maps) == {"vale"}
    lines = plan(game, "1,1", "deep/2,1", using="Wagon")[1].lines
    assert (lines[0].why, lines[1].using) == ("Through a cave to Deep, leaving Wagon", None)


def test_a_horse_left_at_a_stair_is_ridden_again_on_the_way_back():
    game = linked(
        {"vale": "ggg", "deep": "gg"}, link("vale/3,1", "deep/1,1", kind="stair"), transports=[HORSE]
    )
    journey, _ = plan(game, "1,1", "deep/2,1", "1,1", using="Horse")
    assert [move.using for move in journey.moves if move.do == "step"] == ["Horse"] * 2 + [None] * 2 + [
        "Horse"
    ] * 2
    played = Game(game).order(*journey.moves)
    assert (played.party.map, played.at, played.party.using) == ("vale", "1,1", "Horse")


def test_a_ship_sails_through_a_portal_and_stays_at_a_cave():
    options = {"transports": [COG], "party": {"using": "Cog"}}
    game = linked({"vale": "sss", "deep": "sss"}, link("vale/3,1", "deep/1,1", kind="portal"), **options)
    assert Game(game).do("travel deep/3,1").party.using == "Cog"
    game = linked({"vale": "sss", "deep": "ggg"}, link("vale/3,1", "deep/1,1"), **options)
    party = Game(game).do("travel deep/3,1").party
    assert (party.transports, party.other_maps[0].transports[0].at) == ((), at("3,1"))


def test_odds_and_camps_name_their_map():
    game = linked({"vale": "gg", "deep": "gfff"}, link("vale/2,1", "deep/1,1"))
    journey, itinerary = plan(game, "1,1", "deep/4,1")
    odds = estimate_odds(planner_of(game), journey.moves, journey.start)
    assert (odds.mean_cost, odds.typical_days) == (pytest.approx(8), itinerary.days)
    assert {risk.map for risk in odds.risks} == {"vale", "deep"}
    assert (itinerary.camps, itinerary.camp_maps) == ([at("2,1")], ["deep"])
    assert "Through a cave to Deep" in itinerary_markdown(game, "Down", itinerary, odds)


def test_alternatives_and_travel_times_go_through_links():
    game = under_the_hills()
    (only,) = find_alternatives(planner_of(game), route_of(game, "1,1", "6,1"))
    assert only.itinerary.cost == 3
    times = travel_times(planner_of(game), Route(), None, [at("1,1"), MapHex("deep", at("2,1"))])
    assert [[each.cost for each in row] for row in times] == [[0, 2], [2, 0]]


def with_town(game, place="3,2"):
    return with_child_map(game, game.maps[0], [at(place)], "Town", 6, "town")


def test_a_route_steps_in_and_out_for_nothing_and_never_as_a_short_cut():
    game = with_town(linked({"vale": "ggggg/ggggg/ggggg"}, link("vale/1,1", "vale/1,3", 9)))
    centre = game.maps[1].parent.centre
    assert plan(game, "1,2", f"town/{centre}")[1].cost == plan(game, f"town/{centre}", "1,2")[1].cost == 2
    assert set(plan(game, "1,2", "5,2")[0].maps) == {"vale"}
    edge = game.maps[1].layout.neighbours(centre)[0]
    assert set(plan(game, f"town/{edge}", f"town/{centre}")[0].maps) == {"town"}


def test_a_waypoint_on_a_child_map_never_makes_a_way_cheaper():
    game = with_town(linked({"vale": "ggggg/ggggg/ggggg"}))
    for place in game.maps[1].hex_rect:
        assert plan(game, "3,2", f"town/{place}", "4,2")[1].cost >= 1


def test_a_route_goes_through_a_child_map_to_a_link_on_it():
    game = with_town(linked({"vale": "g" * 12 + "/" + "g" * 12 + "/" + "g" * 12}))
    gate = MapLink(
        start=Place(map="town", at=game.maps[1].parent.centre), end=Place(map="vale", at=at("12,2"))
    )
    game = replace(game, links=(gate,))
    for ends in (("1,2", "12,2"), ("12,2", "1,2")):
        journey, itinerary = plan(game, *ends)
        assert ([stretch.map for stretch in journey.stretches], itinerary.cost) == (
            ["vale", "town", "vale"],
            2,
        )


@st.composite
def linked_worlds(draw):
    """Three maps of 4×3 hexes with some links, and a place to go to from vale/1,1."""
    ids = ["vale", "deep", "sky"]
    maps = {id: "/".join(draw(st.text("ggphws", min_size=4, max_size=4)) for _ in range(3)) for id in ids}
    maps["vale"] = "g" + maps["vale"][1:]
    places = st.builds("{}/{},{}".format, st.sampled_from(ids), st.integers(1, 4), st.integers(1, 3))
    links = [
        link(
            *draw(st.lists(places, min_size=2, max_size=2, unique=True)),
            draw(st.sampled_from([0, 0.5, 1, 2, 11])),
            one_way=draw(st.booleans()),
            visibility=draw(st.sampled_from(["obvious", "obvious", "obvious", "secret"])),
        )
        for _ in range(draw(st.integers(3, 9)))
    ]
    system = draw(st.sampled_from(["pf2e", "gurps"]))
    game = linked(maps, *links, system=system, members=[member(pf2e={"survival": 30})])
    deep = replace(game.maps[1], hex_miles=draw(st.sampled_from([None, 2])))
    return game.with_map(game.maps[1], deep), draw(places)


def least_costs(game):
    """The cost from vale/1,1 to every place, by Dijkstra's search over every hex of every map."""
    states = {each.id: planner_for(game, each, game.parties[0]).best_case for each in game.maps}
    costs, queue = {}, [(0.0, "vale", at("1,1"))]
    while queue:
        cost, map_id, here = heapq.heappop(queue)
        if (map_id, here) in costs:
            continue
        costs[map_id, here], state = cost, states[map_id]
        for there in state.travel_map.neighbours(here):
            if isinstance(step := try_step(state, here, there, None), Step):
                heapq.heappush(queue, (cost + float(state.price(step).cost), map_id, there))
        for each in game.links:
            for start, end in [(each.start, each.end), (each.end, each.start)][: 1 if each.one_way else 2]:
                dry = game.map_by_id(end.map).terrain_at(end.at) != "sea"
                if (start.map, start.at) == (map_id, here) and dry and each.visibility == "obvious":
                    heapq.heappush(queue, (cost + float(each.cost), end.map, end.at))
    return costs


@settings(max_examples=120)
@given(linked_worlds())
def test_routes_match_a_search_of_every_map_and_play_matches_them(world):
    game, goal = world
    map_id, place = goal.split("/")
    least = least_costs(game).get((map_id, at(place)))
    if least is None:
        with pytest.raises(NoRoute):
            plan(game, "1,1", goal)
        return
    journey, itinerary = plan(game, "1,1", goal)
    assert itinerary.cost == pytest.approx(least, abs=0.02)
    played = Game(game).order(*journey.moves)
    assert (played.party.map or "vale", played.at, played.party.day) == (map_id, place, itinerary.days)
    if itinerary.lines and game.rules.system == "pf2e":
        assert played.mp == pytest.approx(itinerary.lines[-1].left, abs=0.01)


@settings(max_examples=40)
@given(linked_worlds())
def test_reach_matches_a_search_of_every_map(world):
    game, _ = world
    planner, costs, days = planner_of(game), least_costs(game), 3
    budgets = [planner.best_case.budget_for_days(day, None) for day in range(1, days + 1)]
    for hex_map in game.maps:
        reach = reach_on_map(planner, Route(), MapHex("vale", at("1,1")), None, days, hex_map.id)
        for place in hex_map.hex_rect:
            cost = costs.get((hex_map.id, place), math.inf)
            day = reach[1][reach[0].cell(place)] if reach and place in reach[0] else days
            assert (
                sum(cost > each + 0.02 for each in budgets)
                <= day
                <= sum(cost > each - 0.02 for each in budgets)
            )
