import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexdesk.editing.area import Area
from hexdesk.editing.brushes import fill_area, scatter_hexes, stroke_hexes
from hexdesk.grid import Hex, Layout
from tests.editing.drawing import LAYOUTS, grassland, hexes, maps


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("radius", [0, 1, 3])
def test_a_fast_stroke_covers_what_a_slow_one_does(layout, radius):
    layout = Layout.of(*layout)
    start, end = Hex(-4, 2), Hex(9, -5)
    slow = {at for middle in layout.line(start, end) for at in layout.disc(middle, radius)}
    assert stroke_hexes(layout, start, end, radius) == slow


@settings(max_examples=60, derandomize=True, deadline=None)
@given(maps(), st.integers(0, 999))
def test_fill_reaches_just_what_can_be_walked_to(hex_map, seed):
    start = hex_map.origin
    rng = np.random.default_rng(seed)
    hex_map = hex_map.with_terrain([at for at in hex_map.hex_rect if rng.random() < 0.4], "sea")
    reached = [start]
    for at in reached:
        for other in hex_map.layout.neighbours(at):
            if (
                other in hex_map.hex_rect
                and other not in reached
                and hex_map.terrain_at(other) == hex_map.terrain_at(at)
            ):
                reached.append(other)
    after = fill_area(hex_map, Area.same_terrain(hex_map, start).connected_to(start), "snow")
    assert [at for at in after.hex_rect if after.terrain_at(at) == "snow"] == sorted(reached)


def test_filling_with_the_same_terrain_changes_nothing():
    hex_map = grassland()
    assert fill_area(hex_map, Area.whole(hex_map.hex_rect), "grassland") is hex_map


def test_scatter_picks_its_share_and_the_same_hexes_again():
    everywhere = list(grassland(40, 40).hex_rect)
    picked = scatter_hexes(everywhere, 25, seed=7)
    assert 340 < len(picked) < 460
    assert scatter_hexes(everywhere, 25, seed=7) == picked != scatter_hexes(everywhere, 25, seed=8)


def test_a_rectangle_and_a_lasso_stop_at_the_edge_of_the_map():
    hex_rect = grassland().hex_rect
    assert Area.rectangle(hex_rect, Hex(2, 2), Hex(-5, 0)).hexes() == list(hexes("1,1 2,1 1,2 2,2"))
    assert not Area.rectangle(hex_rect, Hex(-9, -9), Hex(-5, -5))
    x, y = hex_rect.layout.centre(Hex(1, 1))
    assert Area.lasso(
        hex_rect, [(x - 900, y - 900), (x + 30, y - 900), (x + 30, y + 130), (x - 900, y + 130)]
    ).hexes() == list(hexes("1,1 1,2"))
