"""Maps whose hexes are smaller or larger than the rulebook's, by worked examples."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.model.map import MapParent
from hexdesk.model.party import FogState, Move
from hexdesk.numbers import precise_text
from hexdesk.planning.itinerary_text import cost_text
from hexdesk.play import gm_overrides
from hexdesk.play.round import Round
from hexdesk.play.upkeep import in_settlement
from hexdesk.routing.planner import NoRoute
from hexdesk.routing.step_weights import SearchOptions, SearchStart
from hexdesk.rules.books.gurps.settings import Settings
from hexdesk.rules.core.move_lookup import try_step
from hexdesk.rules.registry import HOUSE_RULEBOOKS
from tests.builders import (
    CLIFF,
    COG,
    Game,
    at,
    campaign,
    east_of_column_one,
    gurps,
    member,
    planner_of,
    road,
    route,
    totals,
)

HALF, DOUBLE = "5.2", "20.8"  # of a GURPS hex
WOLVES = {
    "tables": [{"name": "Wolves", "rows": [{"low": 1, "high": 6, "text": "wolves"}]}],
    "encounter_checks": {"by_hex": 1},
}


def reloaded(game):
    game.campaign = loads(dumps(game.campaign)).campaign
    return game


def encounter_checks(game):
    return game.journal().count(", against 1")


def test_a_small_hex_costs_its_exact_share():
    game = Game(campaign("ghh", hex_miles=1)).do("move 2,1")
    assert game.party.extra["pf2e"].mp == Fraction(11, 3)
    assert "Entered 0201 (hills) for 0.33 MP; 3.67 MP left." in game.journal()


def test_rounding_buys_no_small_step():
    game = Game(campaign("g" * 40, hex_miles=1)).do("move 40,1")
    assert (game.at, game.mp) == ("25,1", 0)


def test_a_road_eases_the_cost_before_it_is_scaled_and_a_feature_is_added_after():
    feature = {"2,1": {"feature": {"name": "Bog", "cost": 2}}}
    start = campaign("gm", hex_miles=1, paths=road("1,1", "2,1"), hexes=feature)
    (line,) = route(start, "1,1", "2,1")[1].lines
    assert line.why == "Mountains 3, road −1, ×0.17 for a 1-mile hex, Bog +2"
    assert line.cost == pytest.approx(2 + 1 / 3)


def test_a_ship_sails_the_same_miles_in_a_day():
    start = campaign("s" * 31, hex_miles=1, transports=[COG], party={"using": "Cog"})
    assert totals(route(start, "1,1", "31,1", using="Cog")[1]) == {"MP": 5, "days": 1}


def test_a_large_hex_is_paid_for_over_several_days():
    start = campaign("gh", hex_miles=60)
    assert [(line.day, line.cost) for line in route(start, "1,1", "2,1")[1].lines] == [
        (day, 4) for day in range(1, 6)
    ]
    game = reloaded(Game(start).do("move 2,1"))
    assert (game.at, game.mp) == ("1,1", 0)
    assert "On the way: 4 MP spent so far." in game.journal()
    assert route(start, "1,1", "2,1")[1].lines[0].why == "Hills 2, ×10 for a 60-mile hex: 20 MP in all"
    game.do("travel 2,1")
    assert (game.at, game.party.day, game.mp) == ("2,1", 5, 0)


def test_turning_aside_forfeits_what_was_paid_for_a_large_hex():
    game = Game(campaign("gh", "hh", hex_miles=24)).do("move 2,1", "rest", "travel 1,2")
    assert (game.at, game.party.day) == ("1,2", 3)


def test_a_step_of_months_is_not_given_up():
    start = campaign("gh", hex_miles=600)
    assert route(start, "1,1", "2,1")[1].days == Game(start).do("travel 2,1").party.day == 50


@pytest.mark.parametrize("miles", [1, 24])
def test_ground_too_dear_for_the_party_is_a_barrier_at_any_scale(miles):
    start = campaign("gg", hex_miles=miles, hexes={"2,1": {"pf2e": {"mp": 7}}})
    with pytest.raises(NoRoute, match="over the party’s maximum of 6"):
        route(start, "1,1", "2,1")


def test_exploring_costs_what_entering_does_and_can_take_days():
    assert Game(campaign("h", hex_miles=3)).do("explore").mp == 3
    game = Game(campaign("h", hex_miles=24)).order(Move(do="explore"), until="day")
    assert game.knows("1,1") == FogState.VISITED
    reloaded(game).do("rest", "explore")
    assert (game.knows("1,1"), game.party.day, game.mp) == (FogState.EXPLORED, 2, 0)


@pytest.mark.parametrize(
    ("miles", "successes"), [(1, [1, 1, 1, 1]), (0.5, [1, 0, 1, 0]), (1.5, [2, 1, 2, 1]), (24, [24] * 4)]
)
def test_a_mountain_takes_one_success_a_mile(miles, successes):
    game, counts = Game(campaign("gmmmm", hex_miles=miles), climb=10), []
    for column in range(2, 6):
        reloaded(game).do(f"travel {column},1")
        counts.append(game.journal().count("Athletics (Climb)") - sum(counts))
    assert counts == successes


def test_a_cliff_is_one_obstacle_at_any_scale():
    def rolls(miles):
        game = Game(campaign("gg", hex_miles=miles, cliffs=CLIFF), climb=14)
        return game.order(Move(to=at("2,1"))).journal().count("Athletics (Climb)")

    assert rolls(1) == rolls(6) == rolls(24) == 6


@pytest.mark.parametrize(("miles", "landing"), [(6, "2,2"), (2, "2,4"), (24, "2,1")])
def test_rapids_wash_a_swimmer_the_same_miles(miles, landing):
    start = campaign(*["gg"] * 6, hex_miles=miles, rivers=east_of_column_one(6))
    assert Game(start, swim=[2, 20], damage=1).do("swim 2,1").at == landing


def test_stepping_in_and_out_of_a_forest_dodges_no_survival_check():
    game = Game(campaign("gf", hex_miles=1))
    for _ in range(7):
        reloaded(game).do("move 2,1", "move 1,1")
    assert (game.party.day, game.journal().count("Survival")) == (1, 2)


def test_a_way_back_is_tried_once_in_six_miles():
    start = campaign("g" * 8, hex_miles=1, party={"lost": {"believed": "1,1"}})
    game = Game(start, survival=1).do("sense-direction")
    game.order(*(Move(to=at(f"{column},1")) for column in range(2, 7)))
    with pytest.raises(Refused, match="has been tried near here today"):
        game.do("sense-direction")
    game.order(Move(to=at("7,1"))).do("sense-direction")
    assert game.journal().count("Sense Direction") == 2


def test_legs_are_scaled_and_say_so():
    itinerary = route(gurps("ggg", hex_miles=HALF), "1,1", "3,1")[1]
    assert totals(itinerary) == {"miles": 10, "hours": 2.4, "days": 1}
    assert itinerary.lines[1].why == "Side to side: grassland ×1; 5 miles in a 5.2-mile hex"
    assert [line.checks_text().count("Navigation") for line in itinerary.lines] == [1, 0, 0]


def test_one_navigation_roll_adds_its_miles_over_the_small_hexes_that_it_covers():
    game = Game(gurps("ggggg", hex_miles=HALF), navigation=[14, 3]).do("move 2,1")  # missed by 4
    assert game.miles == 5 + 2
    assert reloaded(game).do("move 5,1").miles == 20 + 4
    assert game.journal("text").count("rolls Navigation") == 2


def test_a_large_hex_takes_several_navigation_rolls_whose_miles_add_up():
    game = Game(gurps("ggg", hex_miles=DOUBLE), navigation=[3, 11, 13, 3]).do("travel 3,1")
    assert (game.miles, game.journal("text").count("rolls Navigation")) == (40 + 1 + 3, 4)


def test_a_critical_failure_among_a_legs_rolls_loses_the_party():
    game = Game(gurps("ggg", hex_miles=DOUBLE), navigation=[3, 18, 3]).do("travel 3,1")
    assert game.party.lost


def test_a_survey_is_scaled_and_ends_in_one_cartography_roll():
    game = Game(gurps("g", hex_miles=DOUBLE), navigation=[12, 3], cartography=10).do("explore")
    assert (game.miles, game.knows("1,1")) == (40 + 4, FogState.EXPLORED)
    assert "missed Navigation −1" in game.journal()


def test_a_survey_made_again_has_a_navigation_roll_of_its_own():
    game = Game(gurps("g", hex_miles="2.6"), navigation=[14, 3], cartography=10).do("explore")
    assert (game.miles, game.knows("1,1")) == (5 + 2, FogState.VISITED)
    assert (game.do("explore").miles, game.knows("1,1")) == (7 + 5, FogState.EXPLORED)


def test_the_pace_table_has_the_maps_legs():
    start, rulebook = gurps("g", hex_miles=HALF), HOUSE_RULEBOOKS["gurps"]
    table = rulebook.reference(Settings(), rulebook.scale(start, start.maps[0]))
    assert table.header[-3:] == ["Hours for 2.5 mi", "Hours for 5 mi", "Hours for 10 mi"]


def test_the_table_of_pools_has_the_maps_hexes_in_a_day():
    start, rulebook = campaign("g", hex_miles=1), HOUSE_RULEBOOKS["pf2e"]
    table = rulebook.reference(rulebook.section(start.rules), rulebook.scale(start, start.maps[0]))
    assert ["30", "4", "6", "24"] in table.rows


def test_encounter_checks_go_by_distance_even_to_and_fro():
    game = Game(campaign("gg", hex_miles=1, top=WOLVES, rules={"stop_at_encounter": False}))
    for _ in range(6):
        reloaded(game).do("move 2,1", "move 1,1")
    assert encounter_checks(game) == 2


def test_a_town_on_a_coarse_map_shelters_only_its_centre():
    start = campaign("hh", hex_miles=24, top=WOLVES, sites=[{"at": "2,1", "kind": "town"}])
    game = Game(start).do("travel 2,1")
    assert (encounter_checks(game), in_settlement(game.campaign, game.party)) == (3, True)
    game.do("rest", "move 1,1")
    assert (game.at, in_settlement(game.campaign, game.party)) == ("2,1", False)


def test_a_move_by_the_gm_keeps_the_distance_since_the_last_check():
    game = Game(campaign("fff", hex_miles=1)).do("move 2,1").decree(gm_overrides.place_party, at("1,1"))
    assert game.party.extra["pf2e"].survival_cover == Fraction(5, 6)


def test_a_change_of_scale_reprices_routes():
    usual = campaign("ggg", "ghg", "ggg", hexes={"2,1": {"feature": {"cost": 2}}})
    coarse = usual.with_map(usual.maps[0], replace(usual.maps[0], hex_miles=Fraction(60)))
    assert at("2,1") not in route(usual, "1,2", "3,2")[0].hexes
    assert at("2,1") in route(coarse, "1,2", "3,2")[0].hexes


def test_the_token_shows_how_much_of_a_large_hex_is_paid():
    game = Game(campaign("gh", hex_miles=24)).do("move 2,1")
    assert Round(game.campaign, game.party).state.position_in_hex() == (None, at("2,1"), 0.5)


def test_a_plan_from_a_chosen_hex_leaves_out_the_last_navigation_roll():
    game = Game(gurps("ggggg", hex_miles=HALF), navigation=14).do("move 2,1")
    assert totals(route(game.campaign, "2,1", "3,1")[1])["miles"] == 5


@pytest.mark.parametrize(("system", "skill"), [("pf2e", ": Survival"), ("gurps", ": Navigation")])
def test_stepping_in_and_out_of_a_child_map_dodges_no_check(system, skill):
    start = campaign("f", system=system, top=WOLVES, rules={"stop_at_encounter": False})
    parent = replace(start.maps[0], id="top")
    miles = HOUSE_RULEBOOKS[system].map_miles(start, parent) / 6
    child = replace(campaign(*["fff"] * 3).maps[0], id="wood", hex_miles=miles)
    child = replace(child, parent=MapParent(map="top", hexes=(at("1,1"),)))
    game = Game(replace(start, maps=(parent, child)))
    for _ in range(7):
        reloaded(game).do("travel wood/2,1", "travel top/1,1")
    assert (encounter_checks(game), game.journal().count(skill)) == (2, 2)


@pytest.mark.parametrize(
    ("value", "text"), [(1 / 6, "0.17"), (1 / 36, "0.028"), (1 / 600, "0.0017"), (4, "4")]
)
def test_small_numbers_stay_readable(value, text):
    assert precise_text(value) == text
    assert cost_text(value, "MP") == f"{text} MP"


@settings(max_examples=60)
@given(
    st.sampled_from(["pf2e", "gurps"]),
    st.sampled_from([0.25, 1, "26/15", 5, 7, 15, 24, 60]),
    st.text("gghfw", min_size=2, max_size=14),
    st.sampled_from([15, 30, 45]),
)
def test_price_reach_itinerary_and_play_agree(system, miles, row, speed):
    start = campaign(row, system=system, hex_miles=miles, members=[member(pf2e={"speed": speed})])
    goal, planner = f"{len(row)},1", planner_of(start)
    journey, itinerary = route(start, "1,1", goal)
    state = planner.best_case
    prices = [state.price(try_step(state, *pair, None)).cost for pair in pairwise(journey.hexes)]
    assert itinerary.cost == pytest.approx(float(sum(prices)))
    game = Game(start).do(f"travel {goal}")
    assert (game.at, game.party.day) == (goal, itinerary.days)
    assert float(Round(game.campaign, game.party).state.day_budget().left) == pytest.approx(
        itinerary.lines[-1].left, abs=1e-6
    )
    window, arrival = planner.reach(SearchOptions(), SearchStart(at("1,1")), itinerary.days)
    assert arrival[window.cell(at(goal))] == itinerary.days - 1
