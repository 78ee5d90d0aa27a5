"""What a search may and may not use: its window, its caches, the hexes to avoid and the party's knowledge."""

import pytest
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge import fog_edits
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.features import Path
from hexdesk.model.map import Map
from hexdesk.model.party import FogState
from hexdesk.routing.planner import NoRoute, planner_for
from hexdesk.routing.step_weights import SearchOptions, SearchStart
from tests.builders import CLIFF, LAYOUTS, at, campaign, east_of_column_one, planner_of, route
from tests.routing.test_routes import cost_between, hexes_text


def path_text(planner, start, end, **options):
    return " ".join(map(str, planner.path(SearchOptions(**options), SearchStart(at(start)), at(end))))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("side", ["north", "south", "west", "east"])
def test_a_cheaper_way_outside_the_first_window_beats_a_way_inside_it(layout, side):
    """The first window reaches 24 hexes. The road goes 25 out, 16 along and 25 back, round a swamp."""
    sign = -1 if side in ("north", "west") else 1
    offsets = [(out, 0) for out in range(25)]
    offsets += [(25, along) for along in range(16)]
    offsets += [(out, 16) for out in range(25, -1, -1)]
    if side in ("north", "south"):
        hexes = tuple(Hex(60 + along, 60 + sign * out) for out, along in offsets)
    else:
        hexes = tuple(Hex(60 + sign * out, 60 + along) for out, along in offsets)
    hex_map = Map.new(120, 120, layout.orientation, layout.shifted, "swamp")
    game = Campaign(rules=Rules(system="gurps"), maps=(replace(hex_map, paths=(Path(hexes=hexes),)),))
    assert cost_between(game, hexes[0], hexes[-1]) <= 66 * 2.4 + 1e-6


def test_a_search_is_not_reused_when_the_same_terrain_bytes_mean_other_terrains():
    game = campaign(*["g" * 20] * 19, "gm" + "g" * 18)
    hex_map, party = game.maps[0], game.parties[0]
    assert "2,20" not in path_text(planner_for(game, hex_map, party), "1,20", "3,20")
    swapped = replace(hex_map, legend=hex_map.legend | {"g": "mountains", "m": "grassland"})
    assert path_text(planner_for(game, swapped, party), "1,20", "3,20") == "1,20 2,20 3,20"


def test_allowing_a_climb_opens_a_cliff_that_the_same_party_was_refused():
    game = campaign("gg", cliffs=CLIFF)
    with pytest.raises(NoRoute):
        route(game, "1,1", "2,1")
    assert hexes_text(game, "1,1", "2,1", allow=("climb",)) == "1,1 2,1"


def test_a_change_of_weather_changes_the_cost_for_the_same_party():
    clear = campaign("ggg", system="gurps")
    snowy = replace(clear, weather="heavy-snow")
    assert route(clear, "1,1", "3,1")[1].cost < route(snowy, "1,1", "3,1")[1].cost


def test_a_route_may_end_in_a_hex_that_it_avoids():
    assert hexes_text(campaign("ggg"), "1,1", "3,1", avoid=(at("3,1"),)) == "1,1 2,1 3,1"


def test_no_route_names_barriers_that_can_be_allowed_before_one_that_cannot():
    cliffs = [{"high": "2,2", "low": low} for low in ("3,2", "3,3")]
    game = campaign("gsg", "ggg", "g.g", cliffs=cliffs)
    with pytest.raises(NoRoute, match="allow climbing") as refusal:
        route(game, "1,1", "3,1")
    assert "sea" not in str(refusal.value)


def test_a_rumoured_hex_is_not_known_land():
    game = campaign("ggggg")
    game = fog_edits.set_fog(game, game.parties[0], None, FogState.RUMOURED)
    with pytest.raises(NoRoute, match="unknown to the party"):
        path_text(planner_of(game, "hexes"), "1,1", "5,1")
    game = fog_edits.set_fog(game, game.parties[0], None, FogState.SEEN)
    assert path_text(planner_of(game, "hexes"), "1,1", "5,1") == "1,1 2,1 3,1 4,1 5,1"


@pytest.mark.parametrize("explored", ["2,1", "2,2"])
def test_the_safest_route_prefers_an_explored_hex(explored):
    game = campaign("gfg", "gfg", system="gurps")
    game = fog_edits.set_fog(game, game.parties[0], [at(explored)], FogState.EXPLORED)
    assert hexes_text(game, "1,2", "3,2", by="safety") == f"1,2 {explored} 3,2"


def test_only_the_gms_planner_uses_a_bridge_that_the_party_has_not_found():
    bridge = {"kind": "bridge", "between": ["1,1", "2,1"], "visibility": "hidden"}
    game = campaign("gg", rivers=east_of_column_one(1), crossings=[bridge])
    assert path_text(planner_of(game, "all"), "1,1", "2,1") == "1,1 2,1"
    with pytest.raises(NoRoute, match="rapids"):
        path_text(planner_of(game, "ways"), "1,1", "2,1")
