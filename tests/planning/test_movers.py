"""Where movers are, by worked examples."""

import random
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.model.moments import Moment, end_of
from hexdesk.model.movers import with_orders
from hexdesk.planning.movers.whereabouts import timetable_if_ready, timetable_of
from hexdesk.play.movers_past import MAX_KEPT_AT_ONCE, with_pasts_kept
from tests.builders import at, campaign, east_of_column_one, road, route


def world(*rows, system="pf2e", features=None, **mover):
    mover = {"name": "Caravan", "waypoints": ["1,1", f"{len(rows[0])},1"]} | mover
    return campaign(*rows, system=system, top={"movers": [mover]}, **(features or {}))


def timetable(game):
    return timetable_of(game, game.movers[0])


def columns(game, *days):
    return [place and place.column for place in map(timetable(game).at_end_of, days)]


def hexes_on(game, day):
    """Last night's camp, and then each hex that it enters."""
    visits = timetable(game).visits_between(end_of(day - 1), end_of(day))
    hexes = [timetable(game).at_end_of(day - 1), *(visit.at for visit in visits)]
    return [each for each, _ in groupby(hexes)]


def test_it_is_nowhere_until_it_sets_out_and_stays_where_it_arrives():
    game = world("g" * 9, from_day=3)
    assert columns(game, 2, 3, 4, 999_999) == [None, 5, 9, 9]
    assert timetable(game).next_arrival(Moment(1)).moment == end_of(4)
    assert [each.column for each in hexes_on(game, 4)] == [5, 6, 7, 8, 9]


def test_it_turns_back_with_what_is_left_of_the_day():
    game = world("g" * 6, repeat="back-and-forth")
    walk = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2]
    days = (*range(1, 40), 999_998, 999_999)
    assert columns(game, *days) == [walk[4 * day % 10] for day in days]
    assert timetable(game).reaches(at("6,1"), Moment(1001)) == Moment(1002, 250)


def test_a_loop_with_a_wait():
    game = world("g" * 5, repeat="loop", waits=[{"at": "5,1", "nights": 3}])
    assert columns(game, 1, 2, 3) == [5, 5, 5]
    assert hexes_on(game, 4)[:2] == [at("5,1"), at("4,1")]


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_it_camps_where_a_party_of_its_speed_would(system):
    rows = "ggfhgwgmggffgggg"
    members = [{"name": "Ana", "pf2e": {"speed": 30}, "gurps": {"move": 5}}]
    game = world(rows, system=system, features={"members": members})
    camps = route(game, "1,1", "16,1")[1].camps
    assert [timetable(game).at_end_of(day + 1) for day in range(len(camps))] == camps


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
@pytest.mark.parametrize("by", ["foot", "wheels", "air"])
def test_rounds_go_on_hex_by_hex_for_ever(system, by):
    game = world("ggfhggg", system=system, repeat="back-and-forth", by=by, speed=35)
    last = timetable(game).at_end_of(900_000)
    for day in range(900_001, 900_120):
        hexes = hexes_on(game, day)
        assert hexes[0] == last and hexes[-1] == timetable(game).at_end_of(day)
        assert all(map(game.maps[0].layout.adjacent, hexes, hexes[1:]))
        last = hexes[-1]


def test_the_weather_makes_no_difference():
    game = world("g" * 12, system="gurps")
    assert columns(replace(game, weather="blizzard"), 1, 2) == columns(game, 1, 2)


def test_a_flier_crosses_anything_at_a_pace_set_by_its_speed():
    assert columns(world("gmssmwgggggg", by="air", speed=60), 1, 2) == [9, 12]


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_a_ship_plies_between_ports(system):
    game = world("gsssg", system=system, by="ship", repeat="back-and-forth")
    assert {each.column for day in range(20, 30) for each in hexes_on(game, day)} == {1, 2, 3, 4, 5}


def test_a_barred_way_is_named():
    assert (
        "mountains, where wheels need a road at 0201" in timetable(world("gmg", by="wheels")).stints[0].barred
    )
    assert columns(world("gmg", by="wheels", features={"paths": road("1,1", "2,1", "3,1")}), 1) == [3]
    game = world("gg", features={"rivers": east_of_column_one(1)})
    assert timetable(game).stints[0].barred == "No route from 0101 to 0201. In the way: rapids at 0201."
    assert columns(game, 5) == [1]


def test_changes_leave_its_past_alone():
    changes = [{"from_day": 2, "waypoints": ["2,1"]}, {"from_day": 4}]
    assert columns(world("g" * 13, changes=changes), 1, 2, 3, 4) == [5, 2, 2, None]


def test_orders_given_at_midday_carry_on_from_there():
    game = world("g" * 9, repeat="back-and-forth")
    same = with_orders(game.movers[0], timetable(game).orders_from(Moment(3, 500)))
    assert same.changes and columns(replace(game, movers=(same,)), *range(1, 9)) == columns(
        game, *range(1, 9)
    )


def test_only_an_edit_to_the_ground_or_the_mover_needs_a_new_timetable():
    game = world("g" * 9)
    found, hex_map = timetable(game), game.maps[0]
    renamed = replace(game, name="Other").with_map(hex_map, replace(hex_map, name="Vale"))
    assert timetable_if_ready(renamed, game.movers[0]) is found
    painted = game.with_map(hex_map, hex_map.with_terrain([at("2,1")], "mountains"))
    assert timetable_if_ready(painted, game.movers[0]) is None
    assert columns(painted, 1) == [3]


@settings(max_examples=25)
@given(seed=st.integers(0, 999), system=st.sampled_from(["pf2e", "gurps"]))
def test_a_timetable_that_is_kept_through_painting_equals_one_found_afresh(seed, system):
    rng = random.Random(seed)
    game = world(
        *("".join(rng.choices("ggfm", k=16)) for _ in range(16)), system=system, waypoints=["2,2", "5,3"]
    )
    timetable(game)
    hex_map = game.maps[0]
    stroke = hex_map.layout.disc(rng.choice(list(hex_map.hex_rect)), 1)
    painted = game.with_map(hex_map, hex_map.with_terrain(stroke, rng.choice(("grassland", "swamp"))))
    afresh = replace(painted, rules=replace(game.rules, sight=5))
    assert timetable(painted).stints[0].visits == timetable(afresh).stints[0].visits


@settings(max_examples=40)
@given(
    seed=st.integers(0, 9999),
    system=st.sampled_from(["pf2e", "gurps"]),
    by=st.sampled_from(["foot", "wheels"]),
)
def test_a_round_through_several_strokes_equals_one_found_afresh(seed, system, by):
    rng = random.Random(seed)
    rows = ("".join(rng.choices("gggfhm", k=8)) for _ in range(8))
    game = world(*rows, system=system, by=by, waypoints=["2,2", "7,3", "4,7"], repeat="back-and-forth")
    for _ in range(4):
        hex_map = game.maps[0]
        # Finding it is sometimes left out, as it is during a stroke.
        (timetable if rng.random() < 0.7 else lambda game: timetable_if_ready(game, game.movers[0]))(game)
        stroke = rng.sample(list(hex_map.hex_rect), 2)
        game = game.with_map(hex_map, hex_map.with_terrain(stroke, rng.choice(hex_map.terrain_ids)))
    afresh = replace(game, rules=replace(game.rules, sight=5))
    assert timetable(game) == timetable(afresh)


@pytest.mark.parametrize(("place", "terrain"), [("3,3", "mountains"), ("5,3", "grassland")])
def test_painting_beside_its_way_keeps_its_stint(place, terrain):
    game = world("ggggg", "ggggg", "ggggm")
    found, hex_map = timetable(game), game.maps[0]
    painted = game.with_map(hex_map, hex_map.with_terrain([at(place)], terrain))
    assert timetable(painted).stints[0] is found.stints[0]


def test_it_takes_a_pass_that_is_painted_beside_its_way():
    game = world("gmmmmg", "gmmsmg", "gggsgg", waypoints=["1,3", "6,3"])
    assert at("4,1") in timetable(game).hexes
    painted = game.with_map(game.maps[0], game.maps[0].with_terrain([at("4,3")], "grassland"))
    assert at("4,3") in timetable(painted).hexes


def test_painting_far_away_keeps_a_timetable():
    game = world("g" * 30, waypoints=["1,1", "4,1"])
    found, hex_map = timetable(game), game.maps[0]
    painted = game.with_map(hex_map, hex_map.with_terrain([at("30,1")], "swamp"))
    assert timetable_if_ready(painted, game.movers[0]) is found


def flooded(game, place):
    return with_pasts_kept(game, game.with_map(game.maps[0], game.maps[0].with_terrain([at(place)], "sea")))


def on_day(day, game):
    game = game.with_party(replace(game.parties[0], day=day))
    timetable(game)
    return game


def test_a_flood_behind_it_changes_neither_its_past_nor_its_way_ahead():
    game = flooded(on_day(3, world("g" * 17)), "3,1")
    assert columns(game, 1, 2, 3, 4) == [5, 9, 13, 17]
    assert columns(flooded(on_day(4, game), "11,1"), 1, 2, 3, 4) == [5, 9, 13, 17]
    assert columns(loads(dumps(game)).campaign, 1, 2, 3, 4) == [5, 9, 13, 17]
    taken_back = replace(game, movers=(replace(game.movers[0], changes=()),))
    assert columns(taken_back, 1, 4) == [1, 1]


def test_a_flood_halts_a_round_where_it_is_after_years():
    game = on_day(1001, world("g" * 6, repeat="back-and-forth"))
    past = columns(game, *range(990, 1001))
    assert columns(flooded(game, "3,1"), *range(990, 1003)) == [*past, past[-1], past[-1]]


def test_in_a_crowd_the_mover_whose_way_is_flooded_keeps_its_past():
    others = [{"name": f"Cart {n}", "waypoints": ["1,3", "17,3"]} for n in range(MAX_KEPT_AT_ONCE)]
    movers = [*others, {"name": "Army", "waypoints": ["1,1", "17,1"]}]
    game = on_day(3, campaign("g" * 17, "s" * 17, "g" * 17, top={"movers": movers}))
    for mover in game.movers:
        timetable_of(game, mover)
    game = flooded(game, "3,1")
    assert timetable_of(game, game.movers[-1]).at_end_of(2) == at("9,1")


def test_an_edit_that_leaves_its_past_alone_records_nothing():
    game = on_day(2, world("g" * 17, "g" * 17, "g" * 17))
    assert flooded(game, "3,3").movers is game.movers
