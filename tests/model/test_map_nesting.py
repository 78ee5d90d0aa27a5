"""The geometry between a child map and its parent."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map, MapParent
from hexdesk.model.map_nesting import children_by_hex, nesting_of, parent_showing
from tests.builders import LAYOUTS, layouts


def nested(layout=LAYOUTS[0], shifted="even", size=31, **parent):
    top = Map.new(5, 5, layout.orientation, layout.shifted)
    child = replace(Map.new(size, size, layout.orientation, shifted), id="child", parent=MapParent(**parent))
    return Campaign(maps=(top, child))


@given(layouts, st.sampled_from(["even", "odd"]), st.integers(2, 9), st.integers(2, 3), st.integers(0, 5))
def test_a_spoke_leads_from_centre_to_centre_through_the_side(layout, shifted, across, place, direction):
    shown = Hex(place, place)
    game = nested(layout, shifted, hexes=(shown,), across=across)
    nesting, beside = nesting_of(game, game.maps[1]), layout.neighbour(shown, direction)
    spoke = nesting.spoke(shown, direction)
    assert (spoke[0], spoke[-1]) == (Hex(16, 16), nesting.centre_of(beside))
    inside = across // 2 + 1
    assert list(map(nesting.parent_hex, spoke)) == [shown] * inside + [beside] * (across + 1 - inside)
    assert spoke[inside - 1] == nesting.side_of(shown, direction)
    shares = (1 / len(nesting.parent_hexes_under(each)) for each in nesting.child_hexes(shown))
    assert round(sum(shares), 6) == across**2


def test_a_child_stays_in_place_when_it_shows_other_hexes():
    game = nested(hexes=(Hex(2, 2), Hex(3, 2)))
    child = game.maps[1]
    after = replace(child, parent=parent_showing(game, child, (Hex(3, 2),)))
    assert nesting_of(game, after).centre_of(Hex(4, 4)) == nesting_of(game, child).centre_of(Hex(4, 4))
    assert children_by_hex(game, game.maps[0]) == {Hex(2, 2): [child], Hex(3, 2): [child]}
    assert children_by_hex(game, child) == {}


def test_a_small_child_gives_its_nearest_hex_and_one_that_shows_no_hex_has_no_geometry():
    game = nested(size=3, hexes=(Hex(2, 2),))
    nesting = nesting_of(game, game.maps[1])
    assert nesting.nearest_in(Hex(2, 2), nesting.side_of(Hex(2, 2), 1)) == Hex(2, 3)
    assert nesting.nearest_in(Hex(4, 4), nesting.centre_of(Hex(4, 4))) is None
    assert nesting_of(game, nested().maps[1]) is None
