"""A transport never makes the way worse, unless it carries the party from start to end."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.grid import GridPoint, Hex
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.features import River
from hexdesk.model.hexes_on_rivers import riverside_hexes
from hexdesk.model.party import Party, Transport
from hexdesk.model.river_sides import rivers_on_sides
from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.journey import plan_journey
from hexdesk.play import party_plan
from hexdesk.routing.planner import NoRoute
from hexdesk.routing.step_weights import SearchOptions
from tests.builders import CLIFF, COG, Game, at, campaign, layouts, planner_of, road, route
from tests.routing.test_routes import BOAT, random_world


def port(**ship):
    """A town on the shore, with a road inland."""
    party = {"at": "2,1", "using": None if ship else "Cog"}
    return campaign("shhh", paths=road("2,1", "3,1", "4,1"), transports=[COG | ship], party=party)


@pytest.mark.parametrize("ship", [{}, {"at": "1,1"}])
def test_from_a_port_the_way_inland_is_walked(ship):
    journey, steps = route(port(**ship), "2,1", "4,1", using="Cog")
    assert (list(map(str, journey.hexes)), steps.cost) == (["2,1", "3,1", "4,1"], 2)


def test_from_a_port_a_river_town_is_walked_to_if_the_river_is_the_long_way_round():
    rivers = [{"points": ["3,1", "3,2", "3,3"]}]
    game = campaign("ggg", "sgg", "ssg", "sss", transports=[BOAT | {"at": "1,2"}], rivers=rivers)
    assert route(game, "1,1", "3,1", using="Boat")[1].cost == 2


def test_a_ship_that_lies_ashore_is_not_boarded_from_the_next_hex():
    game = campaign("ggs", "ggs", transports=[BOAT | {"at": "2,1"}], rivers=[{"points": ["1,1", "1,2"]}])
    with pytest.raises(NoRoute, match="lies ashore at 0201"):
        route(game, "1,1", "3,1", using="Boat")


def test_play_walks_inland_with_the_ship_chosen():
    game = Game(port()).do("move 4,1")
    assert (game.at, game.mp) == ("4,1", 2)
    game = Game(port())
    game.order(*party_plan.moves_for_click(game.campaign, game.party, at("3,1")))
    assert (game.at, game.mp) == ("3,1", 3)


def test_a_drawn_leg_inland_is_walked():
    end = Waypoint(at=at("4,1"), using="Cog", direct=True)
    assert route(port(), "2,1", end)[1].cost == 2


def test_a_ship_is_not_left_where_a_later_leg_needs_it():
    game = campaign("gggsg", "sssss", transports=[COG | {"at": "1,2"}])
    assert route(game, "1,1", "3,1", using="Cog")[1].cost == 2
    assert "Cog" in [line.using for line in route(game, "1,1", "3,1", "5,1", using="Cog")[1].lines]


def test_a_boat_that_can_get_there_is_taken_along_even_upstream():
    game = campaign("ggg", transports=[BOAT], rivers=[{"points": ["1,1", "2,1", "3,1"]}])
    game = game.with_party(replace(game.parties[0], at=at("3,1"), using="Boat"))
    assert route(game, "3,1", "1,1", using="Boat")[1].cost == 4


def test_a_slow_mule_is_not_ridden_to_the_cliff_where_it_must_stay():
    game = campaign("ggg", system="gurps", cliffs=CLIFF, transports=[{"name": "Mule", "move": 2}])
    ridden, walked = (route(game, "3,1", "1,1", using=each, allow=("climb",))[1] for each in ("Mule", None))
    assert ridden.cost == walked.cost


def reach_by_hex(planner, using, days):
    start = planner.party.at
    berth = planner.party.transport(using).at if using else None
    window, arrival = planner.reach(SearchOptions(using), planner.search_start(start, using, berth), days)
    return {each: arrival[window.cell(each)] if each in window else days for each in planner.hex_map.hex_rect}


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_reach_by_ship_goes_on_ashore_as_the_itinerary_does(system):
    game = campaign("g" * 5 + "s" * 4 + "g" * 12, system=system, transports=[COG], party={"at": "5,1"})
    reach = reach_by_hex(planner_of(game), "Cog", 3)
    planned = {end: min(route(game, "5,1", str(end), using="Cog")[1].days - 1, 3) for end in reach}
    for end, day in reach.items():
        if system == "pf2e" and end.column > 9:  # ashore, half an MP left over can pay for one more hex
            assert planned[end] <= day <= planned.get(Hex(end.column + 1, 1), 3)
        else:
            assert day == planned[end]


@settings(max_examples=40)
@given(
    layouts,
    st.integers(0, 9999),
    st.sampled_from(["pf2e", "gurps"]),
    st.sampled_from([("sea",), ("river", "sea")]),
    st.booleans(),
)
def test_choosing_a_ship_is_never_worse_than_leaving_it(layout, seed, system, waters, moored):
    hex_map = random_world(layout, seed)
    hexes = list(hex_map.hex_rect)
    calm = River(points=tuple(map(GridPoint, hex_map.hex_rect.line(hexes[seed % 9], hexes[-1 - seed % 7]))))
    hex_map = replace(hex_map, rivers=(*hex_map.rivers, calm))
    start = hexes[20 + seed % 40]
    sea = next(each for each in layout.neighbours(start) if each in hex_map.hex_rect)
    hex_map = hex_map.with_terrain([start], "grassland").with_terrain([sea], "sea")
    ship = Transport(name="Ship", kind="ship", speed=40, waters=waters, at=sea if moored else None)
    party = Party(at=start, transports=(ship,), using=None if moored else "Ship")
    game = Campaign(rules=Rules(system=system), maps=(hex_map,), parties=(party,))
    planner = planner_of(game)

    def planned(end, using):
        try:
            moves = plan_journey(
                planner, Route(waypoints=(Waypoint(at=start), Waypoint(at=end, using=using)))
            ).moves
        except NoRoute:
            return (), math.inf
        return moves, build_itinerary(planner, moves, start).cost

    riverside = {each for river in rivers_on_sides(hex_map) for each in riverside_hexes(river)}
    by_ship, on_foot = reach_by_hex(planner, "Ship", 2), reach_by_hex(planner, None, 2)
    assert all(by_ship[end] <= on_foot[end] for end in hexes)
    for end in hexes[seed % 5 :: 5]:
        moves, cost = planned(end, "Ship")
        by_river = "river" in waters and not moored and {start, end} <= riverside  # aboard all the way
        assert by_river or cost <= planned(end, None)[1] + 1e-6
        if moves and not moored:
            assert party_plan.moves_to(game, party, end) == moves


def test_a_ship_that_is_left_for_a_leg_on_foot_stays_where_the_party_got_off():
    game = campaign("gggg", "ssss", transports=[COG], party={"at": "1,2", "using": "Cog"})
    walk, sail = Waypoint(at=at("4,1")), Waypoint(at=at("4,2"), using="Cog")
    with pytest.raises(NoRoute, match="left Cog at 0102"):
        route(game, "1,2", walk, sail)
