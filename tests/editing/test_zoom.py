"""Zooming into hexes: what the child map has, and that it agrees with its parent and its neighbours."""

import random
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.crossings import with_crossings
from hexdesk.editing.house_rules import with_rules
from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.errors import Refused
from hexdesk.files.campaign.validate import validate
from hexdesk.grid import GridPoint
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.features import Path, River
from hexdesk.model.map_nesting import nesting_of
from hexdesk.model.sides import OPEN_SIDE, map_sides
from tests.builders import LAYOUTS, at, campaign, east_of_column_one, layouts, road, route

ACROSS = st.sampled_from([3, 4, 5, 6, 6, 7, 8, 12])


def zoomed(game, *hexes, **options):
    """The child, and how it lies over the first map."""
    game = with_child_map(game, game.maps[0], [at(h) if isinstance(h, str) else h for h in hexes], **options)
    validate(game)
    return game.maps[-1], nesting_of(game, game.maps[-1])


def world(layout, seed):
    """A generated world, with a river through centres and a trail added at random."""
    options = WorldOptions(
        seed=seed, columns=12, rows=12, orientation=layout.orientation, shifted=layout.shifted
    )
    game, chance = generate(options), random.Random(seed)
    hex_map = game.maps[0]
    ends = chance.sample(list(hex_map.hex_rect), 4)
    river = River(points=tuple(map(GridPoint, hex_map.hex_rect.line(*ends[:2]))), rapid=seed % 2 == 0)
    trail = Path(kind="trail", hexes=tuple(hex_map.hex_rect.line(*ends[2:])))
    busier = replace(hex_map, rivers=(*hex_map.rivers, river), paths=(*hex_map.paths, trail))
    return game.with_map(hex_map, with_crossings(busier, busier.paths))


def met_along(hex_map, hexes):
    """The paths, crossings and unbridged barriers on a run of hexes."""
    sides = [map_sides(hex_map).steps.get(step, OPEN_SIDE) for step in pairwise(hexes)]
    return {
        "paths": {side.path for side in sides},
        "crossings": {side.crossing for side in sides} - {""},
        "rapids": any(side.rapids for side in sides),
        "cliffs": {side.cliff for side in sides} - {None},
    }


@settings(max_examples=20)
@given(layouts, st.integers(0, 999), ACROSS)
def test_every_path_is_as_passable_on_the_child_as_on_its_parent(layout, seed, across):
    game = world(layout, seed)
    parent = game.maps[0]
    child, nesting = zoomed(game, *parent.hex_rect, across=across)
    for step in (step for path in parent.paths for step in pairwise(path.hexes)):
        was = met_along(parent, step)
        now = met_along(child, nesting.spoke(step[0], layout.direction(*step)))
        kept = now.pop("crossings") >= was.pop("crossings")
        assert kept or any(game.terrain_table[parent.terrain_at(each)].water for each in step)
        assert now == was, step
    for parent_hex in parent.hex_rect:
        assert child.terrain_at(nesting.centre_of(parent_hex)) == parent.terrain_at(parent_hex)
    assert {(site.name, nesting.parent_hex(site.at)) for site in child.sites} == {
        (site.name, site.at) for site in parent.sites
    }


@settings(max_examples=25)
@given(layouts, st.integers(0, 999), ACROSS, st.integers(0, 5))
def test_the_children_of_two_neighbours_agree_where_they_overlap(layout, seed, across, direction):
    game = world(layout, seed)
    parent = game.maps[0]
    inner = parent.hex_rect.clip(2, 2, 11, 11)
    busy = sorted({point.hex for river in parent.rivers for point in river.points if point.hex in inner})
    first = random.Random(seed).choice(busy or list(inner))
    (one, its_nesting), (other, other_nesting) = (
        zoomed(game, each, across=across) for each in (first, layout.neighbour(first, direction))
    )
    x, y = one.layout.hex_node(its_nesting.centre_of(first))
    other_x, other_y = other.layout.hex_node(other_nesting.centre_of(first))

    def on_other(own):
        node = one.layout.hex_node(own)
        return other.layout.hex_of((node[0] - x + other_x, node[1] - y + other_y))

    shared = [own for own in one.hex_rect if on_other(own) in other.hex_rect]
    assert [one.terrain_at(own) for own in shared] == [other.terrain_at(on_other(own)) for own in shared]
    spoke = its_nesting.spoke(first, direction)[across // 2 : across // 2 + 2]
    assert met_along(one, spoke) == met_along(other, map(on_other, spoke))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_hex_stays_mostly_its_own_terrain_but_is_no_flat_hexagon(layout):
    game = campaign(*["fgfgfgf", "ghghghg"] * 3, orientation=layout.orientation, shifted=layout.shifted)
    parent = game.maps[0]
    child, nesting = zoomed(game, *parent.hex_rect)
    shares = []
    for parent_hex in parent.hex_rect:
        terrains = [child.terrain_at(each) for each in nesting.child_hexes(parent_hex)]
        shares.append(terrains.count(parent.terrain_at(parent_hex)) / len(terrains))
    assert 0.6 < sum(shares) / len(shares) < 0.85
    assert max(shares) < 1


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_crossing_the_child_costs_about_what_crossing_its_parent_does(system):
    game = campaign(*["ggg", "fff", "hhh", "www", "fff", "ggg"], system=system)
    child, nesting = zoomed(game, *game.maps[0].hex_rect)
    start, end = (nesting.centre_of(at(each)) for each in ("2,1", "2,6"))
    party = replace(game.parties[0], at=start)
    on_child = replace(game, maps=(replace(child, parent=None),), parties=(party,))
    totals = route(game, "2,1", "2,6")[1].totals
    assert route(on_child, str(start), str(end))[1].totals == pytest.approx(totals, rel=0.15)


def test_the_child_is_an_ordinary_map_and_the_same_each_time():
    game = campaign("ggg", "gfg", "ggg")
    child, nesting = zoomed(game, "2,2", name="The Wood", id="wood")
    assert (child.id, child.name, child.hex_miles, child.origin) == ("wood", "The Wood", 1, at("1,1"))
    assert (child.parent.hexes, child.parent.across, child.terrain.shape) == ((at("2,2"),), 6, (11, 11))
    assert child.look.coarse_grid.centre == nesting.centre_of(at("2,2"))
    assert zoomed(game, "2,2", name="The Wood", id="wood")[0] == child


@pytest.mark.parametrize("across", [3, 4, 5, 6, 9])
def test_rapids_along_sides_stay_watertight_with_their_name_and_one_bridge(across):
    rapids = [east_of_column_one(3)[0] | {"name": "The Race", "size": "stream", "secret": True}]
    bridge = [{"kind": "bridge", "between": ["1,2", "2,2"], "name": "Tollbridge", "visibility": "hidden"}]
    game = campaign("gg", "gg", "gg", rivers=rapids, crossings=bridge)
    child, nesting = zoomed(game, "1,2", across=across)
    assert {(r.name, r.size, r.rapid, r.secret) for r in child.rivers} == {("The Race", "stream", True, True)}
    assert [(each.name, each.visibility) for each in child.crossings] == [("Tollbridge", "hidden")]
    steps, reached = map_sides(child).steps, [nesting.centre_of(at("1,2"))]
    for here in reached:
        beside = (each for each in child.layout.neighbours(here) if each in child.hex_rect)
        reached += [n for n in beside if n not in reached and not steps.get((here, n), OPEN_SIDE).river]
    assert sum(each in reached for each in child.crossings[0].between) == 1


def test_a_river_that_ends_beside_the_sea_runs_on_to_the_coast():
    game = campaign("ggg", "ggg", "sss", rivers=[{"points": ["2,1", "2,2"]}])
    child, _ = zoomed(game, "2,2")
    (river,) = child.rivers
    assert [child.terrain_at(point.hex) == "sea" for point in river.points[-2:]] == [False, True]


def test_a_town_on_the_coast_is_on_the_shore():
    child, _ = zoomed(campaign("ggg", "ggg", "sss", sites=[{"at": "2,2", "kind": "town"}]), "2,2")
    assert "sea" in map(child.terrain_at, child.layout.neighbours(child.sites[0].at))


def test_sites_that_share_a_hex_spread_out_and_secret_ones_move_no_other():
    public = [
        {"at": "2,2", "name": "Mill", "kind": "mill"},
        {"at": "2,2", "name": "Ashby", "kind": "village"},
    ]
    secret = {"at": "2,2", "name": "Lost city", "kind": "city", "visibility": "secret", "gm_notes": "Gold"}
    child, nesting = zoomed(campaign("sss", "ggg", "ggg", sites=[secret, *public]), "2,2")
    innocent, _ = zoomed(campaign("sss", "ggg", "ggg", sites=public), "2,2")
    village, mill, city = child.sites
    assert (village.name, village.at) == ("Ashby", nesting.centre_of(at("2,2")))
    assert min(child.layout.distance(a.at, b.at) for a, b in pairwise([village, mill, city, village])) == 2
    assert (city.visibility, city.gm_notes) == ("secret", "Gold")
    assert replace(child, sites=(village, mill)) == innocent


def test_a_secret_path_leaves_no_trace_in_the_terrain():
    rows = ("fff", "fhf", "fff")
    child, _ = zoomed(campaign(*rows, paths=road("2,1", "2,2", "2,3", visibility="secret")), "2,2")
    assert [path.visibility for path in child.paths] == ["secret"]
    assert child.terrain == zoomed(campaign(*rows), "2,2")[0].terrain


def test_what_is_fogged_for_the_players_stays_under_the_fog():
    regions = [{"name": "The Unknown", "conceals": True, "hexes": ["1,1", "2,1", "3,1"]}]
    game = campaign("sss", "ggg", "ggg", regions=regions, sites=[{"at": "2,2", "kind": "town"}])
    child, _ = zoomed(game, "2,2")
    sea = {each for each in child.hex_rect if child.terrain_at(each) == "sea"}
    assert sea and sea <= concealed_hexes(child.regions)


def test_a_region_that_ends_at_the_coast_follows_the_childs_coast():
    regions = [{"name": "The Shire", "hexes": [f"{column},{row}" for column in (1, 2, 3) for row in (1, 2)]}]
    game = campaign("ggg", "ggg", "sss", regions=regions, sites=[{"at": "2,2", "kind": "town"}])
    child, _ = zoomed(game, "2,2")
    assert set(child.regions[0].hexes) == {each for each in child.hex_rect if child.terrain_at(each) != "sea"}


def test_a_hexs_own_cost_fills_it_and_its_notes_go_to_the_centre():
    game = campaign("ggg", "ggg", "ggg", hexes={"2,2": {"gm_notes": "Mud", "pf2e": {"mp": 3}}})
    child, nesting = zoomed(game, "2,2")
    assert [each for each in child.hexes if child.is_keyed(each)] == [nesting.centre_of(at("2,2"))]
    assert len(child.hexes) >= 36
    assert {detail.extra["pf2e"].mp for detail in child.hexes.values()} == {3}


def test_children_keep_their_share_of_a_hex_under_another_rulebook():
    game = campaign("ggg", "ggg", "ggg")
    game = with_child_map(game, game.maps[0], [at("2,2")])
    game = with_child_map(game, game.maps[1], [at("6,6")], across=4)
    after = with_rules(game, replace(game.rules, system="gurps"))
    assert [each.hex_miles for each in after.maps] == [None, Fraction("10.4") / 6, Fraction("10.4") / 24]


def test_a_child_that_would_be_too_large_or_too_fine_is_refused():
    game = campaign(*["g" * 20] * 20)
    with pytest.raises(Refused, match="Select less"):
        zoomed(game, *game.maps[0].hex_rect, across=60)
    with pytest.raises(Refused, match="hundredth of a mile"):
        zoomed(campaign("g", hex_miles=0.05), "1,1")
