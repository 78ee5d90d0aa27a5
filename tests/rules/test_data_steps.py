"""What steps cost under a rulebook that is data, and how they are paid for."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Rules
from hexdesk.model.party import Move
from hexdesk.play import gm_overrides
from hexdesk.rules.registry import rulebook_of
from tests.builders import CLIFF, HORSE, at, east_of_column_one, planner_of, road, route, totals
from tests.rules.data_rulebooks import WATCHES, Table, rulebook, under

BY_ROAD = [{"set": "terrain.effort"}, {"if": {"path": "road"}, "minus": 1}, {"at_least": 1}]
CANOE = {"name": "Old canoe", "kind": "ship", "waters": ["river", "lake"]}


def reasons(game, *places, **options):
    return [(line.cost, line.why) for line in route(game, *places, **options)[1].lines]


@pytest.mark.parametrize(
    ("rows", "cost"),
    [
        ([{"set": "2/3"}, {"times": 3}], 2),
        ([{"add": 7}, {"per": 2}, {"round": "down"}], 3),
        ([{"add": 5}, {"per": 2}, {"round": "up"}], 3),
        ([{"set": 1.5}, {"round": "nearest"}], 2),
        ([{"set": 9}, {"at_most": "day"}, {"add": "-terrain.effort"}], 2),
        ([{"set": 1}, {"if": {"terrain.effort": "2..3"}, "add": 1}], 2),
        ([{"set": 1}, {"if": {"terrain.effort": "1, 3.."}, "add": 1}], 1),
        ([{"set": 1}, {"if": {"terrain.effort": "..day"}, "add": 1}], 2),
        ([{"set": 1}, {"if": {"terrain": "swamp, forest", "by": "not ship"}, "add": 1}], 2),
        ([{"set": 1}, {"if": {"terrain": "forest", "weather": "not clear"}, "add": 1}], 1),
        ([{"set": "sum.load"}, {"minus": "most.load"}, {"add": "least.load"}], 2),
    ],
)
def test_a_ladder_applies_the_rows_whose_conditions_hold(rows, cost):
    book = rulebook(step=rows, sheet=[{"id": "load", "default": 1}])
    game = under(book, "gf", sheets=[{}, {"load": 3}])
    assert route(game, "1,1", "2,1")[1].cost == cost
    assert Table(game).play("2,1").left == 4 - cost


def test_the_itinerary_explains_each_cost_from_the_rows():
    game = under(rulebook(step=BY_ROAD), "gmg", paths=road("1,1", "2,1"))
    assert reasons(game, "1,1", "3,1") == [(2, "Mountains 3, road −1"), (1, "Grassland 1")]


def test_a_value_that_the_step_uses_gives_its_reasons_too():
    speed = [{"set": 3}, {"if": {"terrain": "forest"}, "at_most": 2, "why": "thickets"}]
    book = rulebook(day=8, step=[{"set": "hex_miles"}, {"per": "mph"}], values={"mph": speed}, unit="hour")
    assert reasons(under(book, "gf"), "1,1", "2,1") == [(3, "Forest 6 miles, ÷2 mph (thickets)")]


def test_a_step_goes_on_next_morning_at_that_days_price():
    book = rulebook(step=[{"set": 6}, {"if": {"weather": "heavy-rain"}, "times": 2}])
    game = under(book, "gg", top={"weather_from_day": {"2": "heavy-rain"}})
    table = Table(game).play("2,1", until="day")
    assert table.where == ("1,1", 1) and table.state.position_in_hex() == (None, at("2,1"), 2 / 3)
    assert table.play().where == ("2,1", 2) and table.left == 0
    assert totals(route(game, "1,1", "2,1")[1]) == {"watches": 8, "days": 2}


def test_whole_steps_wait_for_a_day_that_can_pay_unless_none_could():
    assert totals(route(under(rulebook(), "gmmf"), "1,1", "4,1")[1])["days"] == 2
    assert totals(route(under(rulebook(whole_steps=True), "gmmf"), "1,1", "4,1")[1])["days"] == 3
    assert totals(route(under(rulebook(step=6, whole_steps=True), "gg"), "1,1", "2,1")[1])["days"] == 2


def test_changing_transport_keeps_the_share_of_the_day():
    book = rulebook(day=[{"set": 4}, {"if": {"by": "mount"}, "set": 8}])
    table = Table(under(book, "ggg", transports=[HORSE])).play("2,1")
    table.campaign = gm_overrides.mount(table.campaign, table.party, table.party.transports[0])
    assert table.state.day_budget() == (6, 8)


def test_a_ship_has_the_numbers_of_its_name_and_feels_the_current():
    game = under(WATCHES, "g", "g", "g", transports=[CANOE], rivers=[{"points": ["1,1", "1,2", "1,3"]}])
    assert route(game, "1,1", "1,3", using="Old canoe")[1].cost == 2
    up = under(WATCHES, "g", "g", "g", transports=[CANOE], rivers=[{"points": ["1,3", "1,2", "1,1"]}])
    assert reasons(up, "1,1", "1,2", using="Old canoe") == [(2, "Grassland, afloat 1, upstream +3, ship ÷2")]


def test_a_ship_that_sails_by_night_has_twice_the_day():
    ship = {"name": "Cog", "kind": "ship", "waters": ["sea"], "by_night": True}
    assert planner_of(under(rulebook(), "ss", transports=[ship])).whole_day("Cog") == 8


def test_a_bar_is_named_in_the_refusal():
    game = under(WATCHES, "gf", transports=[{"name": "Cart", "kind": "vehicle"}])
    with pytest.raises(Refused, match=r"forest \(wheels need a road\)"):
        route(game, "1,1", "2,1", using="Cart")


def test_the_gms_terrain_and_a_hexs_own_numbers_override_the_rows():
    terrains = [{"id": "forest", "own": {"effort": 4}}, {"id": "plains", "name": "Ash", "like": "mountains"}]
    game = under(rulebook(), "gfpg", top={"terrains": terrains}, hexes={"4,1": {"own": {"effort": "1/2"}}})
    assert route(game, "1,1", "2,1")[1].cost == 4
    assert route(game, "3,1", "4,1")[1].cost == 0.5


def test_a_step_costs_in_proportion_to_the_maps_hexes_but_a_feature_does_not():
    game = under(rulebook(), "gf", hex_miles=3, hexes={"2,1": {"feature": {"name": "Briars", "cost": 2}}})
    assert reasons(game, "1,1", "2,1") == [(3, "Forest 2, ×0.5 for a 3-mile hex, Briars +2")]


def test_a_moves_choice_prices_it_and_becomes_the_partys():
    table = Table(under(WATCHES, "ggg"), hazard=8).play("2,1", manner="wary")
    assert table.left == 2 and table.play("3,1").left == 0


def test_a_sheet_that_makes_a_step_endless_bars_it():
    book = rulebook(step=[{"set": 30}, {"per": "least.speed"}], sheet=[{"id": "speed", "default": 30}])
    with pytest.raises(Refused, match="check the party’s sheets"):
        route(under(book, "gg", sheets=[{"speed": 0}]), "1,1", "2,1")


@pytest.mark.parametrize(
    ("features", "allow", "check"),
    [({"cliffs": CLIFF}, "climb", "Climb DC 15"), ({"rivers": east_of_column_one(1)}, "swim", "Swim DC 15")],
)
def test_cliffs_and_rapids_are_never_free(features, allow, check):
    game = under(rulebook(), "gg", **features)
    with pytest.raises(Refused, match=allow):
        route(game, "1,1", "2,1")
    assert route(game, "1,1", "2,1", allow=(allow,))[1].lines[0].checks_text() == check
    assert Table(game, gm=True).play("2,1").party.order is not None
    assert Table(game, gm=True).play("2,1", waive=True).where == ("2,1", 1)


def test_a_features_check_goes_by_the_sheet_and_stops_travel():
    book = rulebook(sheet=[{"id": "lore", "title": "Old Lore"}])
    game = under(
        book, "ggg", sheets=[{"lore": 2}], hexes={"2,1": {"feature": {"skill": "old lore", "dc": 15}}}
    )
    assert Table(game, skill=13).play("2,1", "3,1").where == ("3,1", 1)
    table = Table(game, skill=12).play("2,1", "3,1")
    assert table.where == ("2,1", 1) and "Ana failed old lore" in table.stop


def test_a_features_check_has_the_rulebooks_modifiers():
    feature = {"2,1": {"feature": {"skill": "Grit"}}}
    game = under(WATCHES, "gg", sheets=[{"fatigue": 2, "local": True}], hexes=feature)
    check = route(game, "1,1", "2,1")[1].lines[0].checks[-1]
    assert check.describe() == "Grit 2d6, fatigue +2, the lower of two rolls, on 7 or less"


def test_the_gm_can_set_what_is_left_of_the_day():
    game = under(rulebook(), "gg")
    assert Table(gm_overrides.set_day_budget(game, game.parties[0], Fraction(3, 2))).left == Fraction(3, 2)


def test_a_link_is_paid_out_of_the_same_days():
    link = {"from": {"at": "1,1"}, "to": {"at": "3,1"}, "cost": 6}
    table = Table(under(rulebook(), "gsg", top={"links": [link]}))
    table.campaign = table.campaign.with_party(replace(table.party, plan=(Move(do="link", to=at("3,1")),)))
    assert table.play().where == ("3,1", 2) and table.left == 2


def test_the_reference_table_has_each_terrain_by_each_path():
    game = under(rulebook(step=BY_ROAD), "g")
    book = rulebook_of(game)
    table = book.reference(book.sections[Rules](), book.scale(game, game.maps[0]))
    assert table.title == "Watches to enter a hex, of 4 a day"
    assert ["Mountains", "3", "3", "2"] in table.rows
