"""Miles and hours, by worked examples."""

import re
from fractions import Fraction

import pytest

from hexdesk.errors import Refused
from hexdesk.model.party import FogState, Move
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.play import gm_overrides
from hexdesk.rules.books.gurps.dice import skill_level
from hexdesk.rules.books.gurps.records import CharacterStats, MoveOptions
from hexdesk.rules.books.gurps.settings import RollRules, Settings
from hexdesk.rules.registry import HOUSE_RULEBOOKS
from tests.builders import (
    CLIFF,
    COG,
    HORSE,
    Game,
    at,
    east_of_column_one,
    gurps,
    member,
    planner_of,
    road,
    route,
    totals,
)

LONG = "g" * 14
ROAD, TRAIL = road("1,1", "2,1"), road("1,1", "2,1", kind="trail")


@pytest.mark.parametrize(
    ("row", "options", "hours"),
    [
        ("gg", {}, 2.4),
        ("pp", {}, 1.92),
        ("gf", {}, 3.6),
        ("gg", {"members": [member(gurps={"encumbrance": 2})]}, 4),
        ("gg", {"members": [member(gurps={"move": 3, "encumbrance": 4})]}, 12),
        ("gg", {"members": [member(gurps={"move": 6, "encumbrance": 1})]}, 3),  # Move 4.8 rounds down
        ("gg", {"top": {"weather": "heavy-snow"}}, 9.6),
        ("ww", {"top": {"weather": "light-rain"}, "paths": ROAD}, 2.4),
        ("ww", {"top": {"weather": "light-snow"}, "paths": ROAD}, 4.8),
        ("pp", {"paths": ROAD}, 1.92),
        ("ww", {"paths": TRAIL}, 4.8),
        ("gg", {"hexes": {"2,1": {"gurps": {"pace": 0.5}, "feature": {"cost": 5}}}}, 6),
    ],
)
def test_the_hours_for_ten_miles(row, options, hours):
    assert totals(route(gurps(row, **options), "1,1", "2,1")[1])["hours"] == hours


def test_a_mounts_move_replaces_the_partys():
    assert totals(route(gurps(LONG, transports=[HORSE]), "1,1", "7,1", using="Horse")[1])["hours"] == 12


def test_a_ship_sails_by_night_and_nobody_aboard_hikes():
    start = gurps("s" * 9, transports=[COG | {"by_night": True}], party={"using": "Cog"})
    game = Game(start, hiking=3).do("move 9,1")
    assert (game.at, game.hours, "Hiking" in game.journal()) == ("9,1", 24, False)
    with pytest.raises(Refused, match="aboard"):
        game.do("force 10")


@pytest.mark.parametrize(
    ("stats", "skill", "level"),
    [
        ({"ht": 12}, "hiking", 7),
        ({"ht": 12}, "swimming", 8),
        ({"iq": 10}, "navigation", 5),
        ({"iq": 10, "cartography": 13}, "navigation", 9),
        ({"navigation": 13}, "cartography", 9),
        ({}, "hiking", None),
    ],
)
def test_defaults(stats, skill, level):
    assert skill_level(CharacterStats(**stats), skill, RollRules()) == level


@pytest.mark.parametrize(
    ("leadership", "hiking", "hours"), [(11, [12, 12], 2.4), (11, [12, 10], 2), (12, [11, 18], 2)]
)
def test_the_slowest_hiker_sets_the_pace_unless_a_leader_rolls_for_all(leadership, hiking, hours):
    members = [member(gurps={"leadership": leadership}), member("Bo", gurps={"hiking": 10})]
    assert Game(gurps("gg", members=members), hiking=hiking).do("move 2,1").hours == hours


def test_a_forced_march_lengthens_the_day():
    game = Game(gurps(LONG), hiking=12, effort=10).do("force 10", "move 14,1")
    assert (game.miles, game.hours, game.fp) == (65, 13, {"Ana": 8})
    with pytest.raises(Refused, match="already"):
        game.do("force 10")
    assert game.do("rest").fp == {"Ana": 10}


@pytest.mark.parametrize(
    ("effort", "hours", "fp", "hp"), [(11, 12, 8, 30), (4, 13.2, 10, 30), (18, 12, 10, 28)]
)
def test_what_a_forced_march_costs(effort, hours, fp, hp):
    game = Game(gurps(LONG), effort=effort).do("force 10", "move 14,1")
    assert (game.hours, game.fp["Ana"], game.hp) == (hours, fp, [hp])


def test_a_forced_march_is_rolled_against_will_and_ends_at_24_hours():
    strong = [member(gurps={"hiking": 20, "will": 40})]
    assert Game(gurps(LONG, members=strong), effort=16).do("force 150", "move 14,1").hours == 24


def test_a_leg_that_outlasts_the_day_goes_on_at_the_next_days_pace():
    game = Game(gurps("gmm")).do("move 3,1")
    assert (game.at, game.miles, game.hours) == ("2,1", 14, 12)
    game.do("rest", "weather light-rain", "move 3,1")
    assert (game.miles, game.hours) == (19, 12)


def test_missed_navigation_adds_miles_by_the_kind_of_leg():
    assert Game(gurps("ggg"), navigation=13).do("travel 3,1").miles == 6 + 13 + 6
    assert Game(gurps("g"), navigation=13, cartography=3).do("explore").miles == 26


def test_the_entry_roll_serves_for_leaving_only_that_day():
    assert Game(gurps("ggg"), navigation=[10, 14, 10]).do("travel 2,1", "travel 3,1").miles == 24
    assert Game(gurps("ggg"), navigation=[10, 14, 10]).do("travel 2,1", "rest", "travel 3,1").miles == 22


def test_roads_can_be_exempt_from_navigation():
    rules = {"gurps": {"rolls": {"roads_exempt": True}}}
    assert Game(gurps("gg", paths=ROAD), navigation=12).do("move 2,1").miles == 12
    assert Game(gurps("gg", paths=ROAD, rules=rules), navigation=12).do("move 2,1").miles == 10


def three_miles_out():
    game = Game(gurps("ggg", "ggg"), navigation=[12, 10]).decree(
        gm_overrides.set_day_budget, Fraction(72, 100)
    )
    return game.do("move 2,1", "rest")


def test_another_exit_keeps_the_miles_and_the_roll():
    assert three_miles_out().do("move 1,2").miles == 6 + 5


def test_turning_back_costs_the_miles_walked_and_at_most_five():
    assert three_miles_out().do("move 1,1").miles == 3 + 3
    game = Game(gurps("gmm")).do("move 3,1", "rest", "move 1,1")
    assert (game.at, game.miles) == ("1,1", 14 + 5 + 5)


def test_a_critical_failure_ends_at_a_neighbours_side_until_a_success():
    game = Game(gurps("sss", "sgg", party={"at": "2,2"}), navigation=[17, 13, 10]).do("explore")
    assert (game.at, game.miles, str(game.party.lost.believed)) == ("3,2", 34, "2,2")
    assert "Cartography" not in game.journal()
    assert game.do("travel 3,2").party.lost
    assert game.do("rest", "travel 2,2").party.lost is None


def test_a_survey_can_end_at_a_side_from_which_the_step_over_is_free():
    survey = Move(do="explore", extra={"gurps": MoveOptions(end=at("2,1"))})
    assert Game(gurps("gg"), cartography=10).order(survey).do("travel 2,1").miles == 25


def test_a_failed_survey_still_finds_hidden_sites_and_makes_the_next_easier():
    start = gurps("gg", sites=[{"at": "1,1", "name": "Barrow", "visibility": "hidden"}])
    game = Game(start, cartography=[12, 13]).do("explore")
    assert "Found Barrow" in game.journal("text") and game.knows("1,1") == FogState.VISITED
    assert game.do("rest", "explore").knows("1,1") == FogState.EXPLORED
    gone = Game(start, cartography=[12, 13]).do("explore", "travel 2,1", "explore 1,1")
    assert gone.knows("1,1") == FogState.VISITED


def test_the_players_cannot_tell_a_false_map_from_a_true_one():
    true, false = (Game(gurps("gg"), cartography=roll).do("explore", "travel 2,1") for roll in (10, 18))
    assert (true.knows("1,1"), false.knows("1,1")) == (FogState.EXPLORED, FogState.MISCHARTED)
    assert true.journal("text") == false.journal("text")
    assert "false map −3" in false.journal("gm")


@pytest.mark.parametrize(
    ("barrier", "verb"), [({"cliffs": CLIFF}, "climb"), ({"rivers": east_of_column_one(1)}, "swim")]
)
def test_a_barrier_takes_a_roll_each_and_a_failure_stops_for_the_gm(barrier, verb):
    start = gurps("gg", members=[member(gurps={"swimming": 10, "climbing": 10})], **barrier)
    assert Game(start, **{verb: 10}).do(f"{verb} 2,1").miles == 10
    failed = Game(start, **{verb: 11}).do(f"{verb} 2,1")
    assert (failed.at, failed.miles, failed.hp) == ("2,1", 5, [30])


def test_the_table_of_the_day():
    start, rulebook = gurps("g"), HOUSE_RULEBOOKS["gurps"]
    table = rulebook.reference(Settings(), rulebook.scale(start, start.maps[0]))
    fifty = dict(zip(table.header, next(row for row in table.rows if row[0] == "50"), strict=True))
    assert (fifty["Miles in 6 h"], fifty["Hours for 5 mi"], fifty["Hours for 20 mi"]) == ("25", "1.2", "4.8")


def test_a_party_at_a_side_steps_back_over_it_when_that_is_quicker():
    start = gurps("gg", "wg", party={"at": "1,2", "gurps": {"side": "1,1"}})
    assert Game(start).do("travel 2,2").hours == 6


def test_turning_back_does_not_escape_a_critical_failure():
    start = gurps("www", members=[member(gurps={"move": 2})])
    assert Game(start, navigation=[18, 3]).do("move 2,1", "rest", "move 1,1").party.lost


def test_leaving_an_exempt_road_in_mid_leg_takes_the_roll():
    start = gurps("gg", "gg", paths=ROAD, rules={"gurps": {"rolls": {"roads_exempt": True}}})
    game = Game(start, navigation=[14, 10]).order(Move(to=at("2,1"), extra={"gurps": MoveOptions(halt=1)}))
    assert game.do("move 1,2").miles == 7 + 5


def test_a_failed_survey_does_not_sight_the_hex_again():
    game = Game(gurps("g", sites=[{"at": "1,1", "name": "Oak"}]), cartography=13).do("explore")
    assert "Sighted" not in game.journal()


def test_a_planned_route_leaves_out_a_hiking_bonus_already_earned():
    game = Game(gurps("gggg"), hiking=3).do("move 2,1")
    assert (game.hours, totals(route(game.campaign, "2,1", "4,1")[1])["hours"]) == (2, 4.8)


def test_a_leg_that_will_end_astray_can_still_be_previewed():
    game = Game(gurps("www", members=[member(gurps={"move": 2})]), navigation=18).do("move 2,1")
    assert build_itinerary(planner_of(game.campaign), game.party.plan).totals["miles"] == 5 + 4 - 4 + 5


def test_a_party_that_strays_again_and_again_does_not_think_that_it_is_far_on():
    game = Game(gurps(*["g" * 12] * 5, party={"at": "3,3"}), navigation=18)
    for _ in range(6):
        game.do("move 9,3")
    assert game.campaign.maps[0].layout.distance(game.party.lost.believed, game.party.at) <= 4
    assert game.journal().count("The party is lost.") == 1


def test_a_mount_with_no_move_has_a_sixth_of_its_speed():
    start = gurps("gg", transports=[{"name": "Elk", "speed": 60}])
    assert totals(route(start, "1,1", "2,1", using="Elk")[1])["hours"] == 1.2


def test_a_boat_goes_upstream_at_half_pace():
    boat = {"name": "Boat", "kind": "ship", "move": 4, "waters": ["river"]}
    start = gurps("h", "h", transports=[boat], rivers=[{"points": ["1,1", "1,2"]}])
    assert totals(route(start, "1,1", "1,2", using="Boat")[1])["hours"] == 3
    assert totals(route(start, "1,2", "1,1", using="Boat")[1])["hours"] == 6


def test_the_partys_average_hiking_rounds_down():
    members = [member(gurps={"leadership": 12}), member("Bo", gurps={"hiking": 11})]
    assert Game(gurps("gg", members=members), hiking=12).do("move 2,1").hours == 2.4


@pytest.mark.parametrize(("will", "percent", "needed"), [(10, 10, 10), (10, 11, 9), (12, 10, 12)])
def test_a_forced_march_adds_will_less_ht_and_rounds_its_penalty_up(will, percent, needed):
    game = Game(gurps("g", members=[member(gurps={"will": will})]), effort=10).do(f"force {percent}")
    assert f"needing {needed} or less" in game.journal()


def test_forced_marches_can_take_fp_below_zero():
    start = gurps("g", members=[member(gurps={"fp": 1, "max_fp": 10})])
    assert Game(start, effort=10).do("force 10").fp == {"Ana": -1}


def test_a_night_restores_one_hp():
    assert Game(gurps("g", members=[member(hp=5, max_hp=10)])).do("rest").hp == [6]


def rolls_needed(game, skill):
    """The number that each roll of this skill needed, in order."""
    return [int(number) for number in re.findall(rf"Ana: {skill}.*needing (\d+) or less", game.journal("gm"))]


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ({}, 10),
        ({"top": {"weather": "heavy-fog"}}, 6),
        ({"hexes": {"1,1": {"gurps": {"navigation": 3}}}}, 13),
    ],
)
def test_weather_and_the_hex_modify_navigation(options, needed):
    assert rolls_needed(Game(gurps("gg", **options)).do("move 2,1"), "Navigation")[0] == needed


def test_navigation_is_easier_in_a_mapped_hex():
    game = Game(gurps("gg"), cartography=10).do("explore", "move 2,1")
    assert rolls_needed(game, "Navigation") == [10, 12, 10]


def test_missed_navigation_hinders_cartography_and_a_second_survey_helps_both():
    game = Game(gurps("g"), navigation=[11, 10], cartography=12).do("explore", "rest", "explore")
    assert (rolls_needed(game, "Navigation"), rolls_needed(game, "Cartography")) == ([10, 12], [10, 13])


def test_a_features_dc_above_15_is_a_penalty():
    start = gurps("gg", hexes={"2,1": {"feature": {"skill": "Will", "dc": 18}}})
    assert "needing 7 or less" in Game(start, skill=5).do("move 2,1").journal()


def test_a_features_detour_is_not_walked_on_leaving_the_centre():
    assert Game(gurps("gg", hexes={"1,1": {"feature": {"cost": 4}}})).do("move 2,1").miles == 10
