"""Finding routes: costs against networkx, repair after edits, ties, barriers and transports."""

import random
from concurrent.futures import CancelledError
from itertools import count, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import GridPoint, Hex
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.features import Cliff, Crossing, CustomFeature, HexDetail, Path, River
from hexdesk.model.map import Map
from hexdesk.model.party import Party, Transport
from hexdesk.model.river_sides import river_sides
from hexdesk.model.route import Route, Waypoint
from hexdesk.planning.alternatives import find_alternatives, travel_times
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.journey import plan_journey
from hexdesk.routing.cancellation import SearchTooLarge, cancel_unless, refuse_large_search
from hexdesk.routing.planner import NoRoute, Planner, planner_for
from hexdesk.routing.step_weights import SearchOptions, SearchStart
from hexdesk.rules.core.move_lookup import try_step
from hexdesk.rules.core.steps import ANY_BARRIER, Step
from tests.builders import (
    CLIFF,
    COG,
    HORSE,
    LAYOUTS,
    Game,
    at,
    campaign,
    east_of_column_one,
    layouts,
    member,
    planner_of,
    road,
    route,
    totals,
)

MP = {"grassland": 1, "forest": 2, "swamp": 2, "mountains": 3, "sea": None}
PACE = {"grassland": 1, "forest": 0.5, "swamp": 0.2, "mountains": 0.2}


def random_world(layout, seed, size=9):
    rng = np.random.default_rng(seed)
    hex_map = Map.new(size, size, layout.orientation, layout.shifted)
    legend = dict(zip("abcdef", (*MP, "grassland"), strict=True))  # two codes may stand for one terrain
    hex_map = replace(hex_map, origin=Hex(-2, -3), legend=legend)
    terrain = rng.choice(6, (size, size), p=[0.2, 0.2, 0.1, 0.2, 0.1, 0.2])
    hexes = list(hex_map.hex_rect)

    def random_line():
        a, b = rng.choice(len(hexes), 2, replace=False)
        return hex_map.hex_rect.line(hexes[a], hexes[b])

    return replace(
        hex_map,
        terrain=ByteGrid.from_array(terrain),
        paths=(Path(hexes=tuple(random_line())), Path(hexes=tuple(random_line()))),
        rivers=(River(rapid=True, points=tuple(map(GridPoint, random_line()))),),
        cliffs=tuple(Cliff(high=a, low=b) for a, b in pairwise(random_line())),
        crossings=tuple(Crossing(kind="ford", between=pair) for pair in pairwise(random_line())),
        hexes={random_line()[0]: HexDetail(feature=CustomFeature(barrier=True))},
    )


def reference_graph(hex_map, system):
    """The rules of movement, written out again for networkx."""
    roads = {frozenset(pair) for path in hex_map.paths for pair in pairwise(path.hexes)}
    barred = {frozenset(pair) for pair in river_sides(hex_map)} - {
        frozenset(c.between) for c in hex_map.crossings
    }
    barred |= {frozenset((cliff.high, cliff.low)) for cliff in hex_map.cliffs}
    graph = nx.DiGraph()
    graph.add_nodes_from(hex_map.hex_rect)
    for a in hex_map.hex_rect:
        for b in (b for b in hex_map.layout.neighbours(a) if b in hex_map.hex_rect):
            pair, mp = frozenset((a, b)), MP[hex_map.terrain_at(b)]
            if mp and pair not in barred and b not in hex_map.hexes:
                paces = (max(PACE.get(hex_map.terrain_at(h), 1), pair in roads) for h in (a, b))
                hours = sum(1.2 / pace for pace in paces)
                graph.add_edge(a, b, weight=max(1, mp - (pair in roads)) if system == "pf2e" else hours)
    return graph


def cost_between(game, start, end):
    planner = planner_for(game, game.maps[0], None)
    try:
        journey = plan_journey(planner, Route(waypoints=(Waypoint(at=start), Waypoint(at=end))))
    except NoRoute as error:
        assert error.obstacles, "it must say what is in the way"
        return None
    return build_itinerary(planner, journey.moves, start).cost


@given(layouts, st.integers(0, 9999), st.sampled_from(["pf2e", "gurps"]), st.integers(0, 80))
def test_costs_equal_those_of_networkx(layout, seed, system, first):
    hex_map = random_world(layout, seed)
    game, hexes = Campaign(rules=Rules(system=system), maps=(hex_map,)), list(hex_map.hex_rect)
    expected = nx.single_source_dijkstra_path_length(reference_graph(hex_map, system), hexes[first])
    for end in hexes[seed % 7 :: 7]:
        assert cost_between(game, hexes[first], end) == pytest.approx(expected.get(end))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_search_window_grows_until_the_way_round_is_in_it(layout):
    hex_map = Map.new(400, 300, layout.orientation, layout.shifted, "grassland")
    hex_map = hex_map.with_terrain([Hex(200, row) for row in range(1, 250)], "sea")
    start, gap, end = Hex(198, 150), Hex(200, 250), Hex(202, 150)
    detour = layout.distance(start, gap) + layout.distance(gap, end)
    assert cost_between(Campaign(maps=(hex_map,)), start, end) == pytest.approx(detour, abs=1)


def test_a_large_search_can_be_refused_or_given_up_and_then_goes_on():
    hex_map = Map.new(500, 400, terrain="grassland")
    game, ends = Campaign(maps=(hex_map,)), (SearchOptions(), SearchStart(Hex(1, 1)), Hex(500, 400))
    planner, calls = planner_for(game, hex_map, None), count()
    with pytest.raises(SearchTooLarge):
        planner.path(*ends, refuse_large_search)
    with pytest.raises(CancelledError):
        planner.path(*ends, cancel_unless(lambda: next(calls) < 9))
    assert planner.path(*ends) == Planner(game, hex_map, Party(), "all").path(*ends)
    assert planner.path(*ends, refuse_large_search), "what is already known is quick"


def path_or_refusal(planner, *ends):
    try:
        return planner.path(*ends)
    except NoRoute as error:
        return str(error)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("system", "using", "size", "edits"),
    [("pf2e", None, 30, 60), ("gurps", "Horse", 30, 40), ("pf2e", None, 260, 5), ("gurps", "Horse", 200, 3)],
)
def test_a_search_repaired_after_each_edit_gives_the_same_way_as_a_fresh_one(
    layout, system, using, size, edits
):
    hex_map, rng = random_world(layout, size, size), random.Random(size)
    game, hex_rect = Campaign(rules=Rules(system=system), maps=(hex_map,)), hex_map.hex_rect
    options, start = SearchOptions(using, ("swim",), then_afoot=bool(using)), SearchStart(hex_rect.hex(1, 1))
    party = Party(transports=(Transport(name="Horse", move=3),))
    hex_map = hex_map.with_terrain(layout.disc(start.at, 2), "grassland")
    hexes = [start.at]
    for _ in range(edits):
        near, far = rng.choice(hexes), hex_rect.hex(rng.randrange(size), rng.randrange(size))
        hex_map = rng.choice(
            (
                hex_map.with_terrain(layout.disc(near, rng.randrange(2)), rng.choice([*MP, "snow"])),
                replace(hex_map, paths=(*hex_map.paths[1:], Path(hexes=tuple(hex_rect.line(near, far))))),
                replace(hex_map, hexes={near: HexDetail(feature=CustomFeature(cost=2))}),
            )
        )
        for end in (far, hex_rect.hex(size - 2, size - 2)):
            found = path_or_refusal(planner_for(game, hex_map, party), options, start, end)
            assert found == path_or_refusal(Planner(game, hex_map, party, "all"), options, start, end)
            if not isinstance(found, str):
                hexes = found


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("mirror", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_a_route_over_uniform_terrain_is_straight_each_way(layout, mirror):
    hex_map = Map.new(61, 61, layout.orientation, layout.shifted, "grassland")
    start, end = Hex(31, 31), Hex(31 + 26 * mirror[0], 31 + 8 * mirror[1])
    a, b = (complex(*layout.centre(each)) for each in (start, end))
    hexes = planner_for(Campaign(maps=(hex_map,)), hex_map, None).path(
        SearchOptions(), SearchStart(start), end
    )
    assert max(abs(((complex(*layout.centre(h)) - a) / (b - a) * abs(b - a)).imag) for h in hexes) < 55


def hexes_text(game, *places, **options):
    """The hexes of the journey through these places, as "1,1 2,1"."""
    return " ".join(map(str, route(game, *places, **options)[0].hexes))


def test_ties_go_to_fewer_checks_and_then_to_paths():
    assert hexes_text(campaign("gfg", "ghg"), "1,2", "3,2") == "1,2 2,2 3,2"
    assert hexes_text(campaign("ghg", "gfg"), "1,2", "3,2") == "1,2 2,1 3,2"
    for middle in ("2,1", "2,2"):
        assert (
            hexes_text(campaign("ggg", "ggg", paths=road("1,2", middle, kind="trail")), "1,2", "3,2")
            == f"1,2 {middle} 3,2"
        )


@pytest.mark.parametrize(
    ("game", "says"),
    [
        (campaign("ggg", rivers=east_of_column_one(1)), "rapids at 0201.*allow swimming"),
        (campaign("ggg", cliffs=CLIFF), "30 ft cliff at 0201.*allow climbing"),
        (campaign("gsg"), "sea at 0201.*ship"),
        (campaign("gg."), "unpainted ground at 0301"),
        (
            campaign("ggg", hexes={"2,1": {"feature": {"name": "The Wall", "barrier": True}}}),
            "The Wall at 0201",
        ),
    ],
)
def test_no_route_says_what_is_in_the_way(game, says):
    with pytest.raises(NoRoute, match=says):
        route(game, "1,1", "3,1")


def test_stairs_open_a_cliff_and_a_bridge_does_not():
    def crossing(kind):
        return campaign("gg", cliffs=CLIFF, crossings=[{"kind": kind, "between": ["2,1", "1,1"]}])

    assert hexes_text(crossing("stairs"), "1,1", "2,1") == "1,1 2,1"
    with pytest.raises(NoRoute):
        route(crossing("bridge"), "1,1", "2,1")


def test_riders_go_on_afoot_after_a_swim():
    game = campaign("ggg", rivers=east_of_column_one(1), transports=[HORSE])
    _, planned = route(game, "1,1", "2,1", "3,1", using="Horse", allow=("swim",))
    assert [(line.using, line.checks_text()) for line in planned.lines] == [
        (None, "Survival DC 10; Athletics (Swim) DC 15"),
        (None, ""),
    ]


def test_each_leg_has_its_own_transport_and_its_own_rest():
    game = campaign("gggsssg", transports=[HORSE, COG | {"at": "4,1"}])
    stops = Waypoint(at=at("3,1"), using="Horse", rest=2), Waypoint(at=at("7,1"), using="Cog")
    _, planned = route(game, "1,1", *stops)
    assert [line.using for line in planned.lines] == ["Horse", "Horse", "Cog", "Cog", "Cog", None]
    assert totals(planned) == {"MP": 6, "days": 3}
    with pytest.raises(NoRoute, match="left Cog at 0401"):
        route(game, "1,1", "7,1", using="Cog")


def test_a_leg_may_hold_a_forced_march_and_a_survey():
    game = campaign("g" * 7, system="gurps")
    plan_type = planner_of(game).rulebook.sections[Waypoint]
    assert route(game, "1,1", Waypoint(at=at("7,1"), extra={"gurps": plan_type(force=20)}))[1].days == 1
    assert (
        totals(route(game, "1,1", Waypoint(at=at("2,1"), extra={"gurps": plan_type(survey=True)}))[1])[
            "miles"
        ]
        == 25
    )


def test_avoiding_hexes_going_straight_and_keeping_to_what_is_known():
    game = campaign("ggg", "gmg")
    assert hexes_text(game, "1,2", "3,2") == "1,2 2,1 3,2"
    assert hexes_text(game, "1,2", "3,2", avoid=(at("2,1"),)) == "1,2 2,2 3,2"
    assert hexes_text(game, "1,2", Waypoint(at=at("2,2"), direct=True), "3,2") == "1,2 2,2 3,2"
    with pytest.raises(Refused, match="unknown to the party"):
        planner_of(game, "hexes").path(SearchOptions(), SearchStart(at("1,1")), at("3,1"))


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_reach_agrees_with_the_itineraries(system):
    game = Campaign(rules=Rules(system=system), maps=(hex_map := random_world(LAYOUTS[0], 4),))
    planner, start = planner_for(game, hex_map, None), Hex(2, 1)
    window, arrival = planner.reach(SearchOptions(), SearchStart(start), 3)
    times = travel_times(planner, Route(), None, [start, *list(hex_map.hex_rect)[::9]])[0]
    expected = [min(planned.days, 4) - 1 if planned else 3 for planned in times[1:]]
    assert [arrival[window.cell(h)] if h in window else 3 for h in list(hex_map.hex_rect)[::9]] == expected
    assert len(set(expected)) > 1


def test_alternatives_say_why_they_differ():
    game = campaign(
        "gmg",
        "fff",
        "ggg",
        members=[member(pf2e={"athletics": 2})],
        paths=road("1,1", "1,2", "1,3", "2,3", "3,3", "3,2", "3,1"),
    )
    found = find_alternatives(
        planner_of(game), Route(waypoints=(Waypoint(at=at("1,1")), Waypoint(at=at("3,1"))))
    )
    assert [each.goals for each in found] == [["cost"], ["expected", "safety", "paths"]]
    assert found[1].why.startswith("On paper 2 MP more than A, with 1 fewer hex needing Athletics (Climb)")
    assert found[0].odds.lost > 0 == found[1].odds.lost


BOAT = {"name": "Boat", "kind": "ship", "speed": 20, "move": 3, "waters": ["river", "lake", "sea"]}


def test_a_rider_does_not_swim_where_riding_round_is_quicker():
    bridge = [{"kind": "bridge", "between": ["1,2", "2,2"]}]
    rows, horse = ("gggggg",) * 2, [HORSE | {"move": 15}]
    game = campaign(*rows, system="gurps", rivers=east_of_column_one(2), crossings=bridge, transports=horse)
    assert totals(route(game, "1,1", "6,1", using="Horse", allow=("swim",))[1])["hours"] == 4.8


@given(layouts, st.integers(0, 9999), st.integers(0, 80))
def test_a_rider_leaves_the_horse_wherever_it_is_quickest_to(layout, seed, first):
    hex_map = random_world(layout, seed)
    game, hexes = Campaign(rules=Rules(system="gurps"), maps=(hex_map,)), list(hex_map.hex_rect)
    planner = planner_for(game, hex_map, Party(transports=(horse := Transport(name="Horse", move=13),)))
    both = nx.DiGraph()  # each hex twice: with the horse, and without
    for a, using in ((a, using) for a in hexes for using in (horse, None)):
        for way in (
            try_step(planner.best_case, a, b, using, ANY_BARRIER) for b in planner.travel_map.neighbours(a)
        ):
            if isinstance(way, Step):
                both.add_edge(
                    (a, bool(using)), (way.target, bool(way.using)), weight=planner.best_case.price(way).cost
                )
    both.add_node((start := hexes[first], True))
    least = nx.single_source_dijkstra_path_length(both, (start, True))
    for end in hexes[seed % 11 :: 11]:
        if costs := [least[end, rides] for rides in (True, False) if (end, rides) in least]:
            waypoints = Waypoint(at=start), Waypoint(at=end, using="Horse")
            moves = plan_journey(planner, Route(waypoints=waypoints, allow=ANY_BARRIER)).moves
            assert build_itinerary(planner, moves, start).cost == pytest.approx(min(costs))


def test_a_leg_by_ship_to_a_hex_inland_lands_where_the_whole_way_is_cheapest():
    game = campaign("sssss", "hhhhg", "mmmmg", "mmmgg", transports=[COG])
    journey, planned = route(game, "1,1", "5,4", using="Cog")
    assert " ".join(map(str, journey.hexes)) == "1,1 2,1 3,1 4,1 5,2 5,3 5,4"
    assert [line.using for line in planned.lines] == ["Cog"] * 3 + [None] * 3
    with pytest.raises(NoRoute, match=r"cliff at 0401.*allow climbing"):
        route(
            campaign("ssggg", transports=[COG], cliffs=[{"high": "4,1", "low": "3,1"}]),
            "1,1",
            "5,1",
            using="Cog",
        )


def test_a_cart_left_at_a_cliff_needs_no_road_beyond_it():
    game = campaign("ggm", cliffs=CLIFF, transports=[{"name": "Cart", "kind": "vehicle"}])
    assert route(game, "1,1", "3,1", using="Cart", allow=("climb",))[1].cost == 4


def test_a_cliff_bars_boarding_and_a_waterfall_bars_sailing():
    with pytest.raises(NoRoute, match="allow climbing"):
        route(campaign("gss", transports=[COG], cliffs=CLIFF), "1,1", "3,1", using="Cog")
    river = campaign("gg", transports=[BOAT], cliffs=CLIFF, rivers=[{"points": ["1,1", "2,1"]}])
    with pytest.raises(NoRoute, match="waterfall"):
        route(river, "2,1", "1,1", using="Boat", allow=("climb",))


def test_a_route_first_goes_to_where_its_boat_is_moored():
    game = campaign("lggg", transports=[BOAT | {"at": "4,1"}], rivers=[{"points": ["2,1", "3,1", "4,1"]}])
    assert hexes_text(game, "3,1", "1,1", using="Boat") == "3,1 4,1 3,1 2,1 1,1"


def test_from_a_landing_a_route_by_ship_sails_on_to_another_shore_and_inland():
    planned = route(
        campaign("sgsm", "sss.", "sggg", "gggg", transports=[COG]), "1,1", "2,1", "4,4", using="Cog"
    )[1]
    assert [line.using for line in planned.lines] == [None, "Cog", "Cog", "Cog", None, None, None]


def test_past_its_landing_a_route_by_ship_goes_on_afoot():
    planned = route(campaign("ssgg", transports=[COG]), "1,1", "3,1", "4,1", using="Cog")[1]
    assert [line.using for line in planned.lines] == ["Cog", None, None]


@pytest.mark.parametrize(("ends", "mp"), [(("1,1", "4,1"), 3), (("4,1", "1,1"), 6)])
def test_a_river_flows_out_of_its_lake_and_into_the_sea(ends, mp):
    game = campaign("lggs", transports=[BOAT], rivers=[{"points": ["2,1", "3,1"]}])
    assert route(game, *ends, using="Boat")[1].cost == mp


def test_the_safest_way_down_a_cliff_is_where_snow_lies_below_whichever_is_priced_first():
    for rows, foot in ((("gh", "gn"), "2,2"), (("gn", "gh"), "2,1")):
        cliffs = [{"high": "1,2", "low": low} for low in ("2,1", "2,2")]
        planner = planner_of(campaign(*rows, cliffs=cliffs, members=[member(pf2e={"athletics": 3})]))
        step_weights = planner.step_weights(SearchOptions(allow=("climb",), goal="safety"))
        weights = {low: step_weights.weight_between(at("1,2"), at(low))[0] for low in ("2,1", "2,2")}
        assert min(weights, key=weights.get) == foot


def test_searches_from_two_hexes_each_keep_out_of_the_other_if_it_is_to_be_avoided():
    planner, options = planner_of(campaign("gggg", "mmmm")), SearchOptions(avoid=frozenset({at("2,1")}))
    assert planner.path(options, SearchStart(at("2,1")), at("4,1")) == [at("2,1"), at("3,1"), at("4,1")]
    assert at("2,1") not in planner.path(options, SearchStart(at("1,1")), at("3,1"))
    assert at("2,1") not in planner.path(options, SearchStart(at("3,1")), at("1,1"))


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_travel_times_start_from_a_fresh_morning(system):
    game = Game(campaign("ggggg", system=system)).do("move 4,1").campaign
    assert route(game, "1,1", "5,1")[1].days == 2
    assert travel_times(planner_of(game), Route(), None, [at("1,1"), at("5,1")])[0][1].days == 1
