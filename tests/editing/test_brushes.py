import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexdesk.editing.area import Area
from hexdesk.editing.painting import filled, scattered, swept
from hexdesk.grid import Hex, Layout
from tests.editing.drawing import LAYOUTS, grassland, hexes, maps


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("radius", [0, 1, 3])
def test_a_fast_stroke_covers_what_a_slow_one_does(layout, radius):
    layout = Layout.of(*layout)
    start, end = Hex(-4, 2), Hex(9, -5)
    slow = {at for middle in layout.line(start, end) for at in layout.disc(middle, radius)}
    assert swept(layout, start, end, radius) == slow


@settings(max_examples=60, derandomize=True, deadline=None)
@given(maps(), st.integers(0, 999))
def test_fill_reaches_just_what_can_be_walked_to(world, seed):
    start = world.origin
    rng = np.random.default_rng(seed)
    world = world.painted([at for at in world.frame if rng.random() < 0.4], "sea")
    reached = [start]
    for at in reached:
        for other in world.layout.neighbours(at):
            if (
                other in world.frame
                and other not in reached
                and world.terrain_at(other) == world.terrain_at(at)
            ):
                reached.append(other)
    after = filled(world, Area.alike(world, start).connected(start), "snow")
    assert [at for at in after.frame if after.terrain_at(at) == "snow"] == sorted(reached)


def test_filling_with_the_same_terrain_changes_nothing():
    world = grassland()
    assert filled(world, Area.whole(world.frame), "grassland") is world


def test_scatter_picks_its_share_and_the_same_hexes_again():
    everywhere = list(grassland(40, 40).frame)
    picked = scattered(everywhere, 25, seed=7)
    assert 340 < len(picked) < 460
    assert scattered(everywhere, 25, seed=7) == picked != scattered(everywhere, 25, seed=8)


def test_a_rectangle_and_a_lasso_stop_at_the_edge_of_the_map():
    frame = grassland().frame
    assert Area.rectangle(frame, Hex(2, 2), Hex(-5, 0)).hexes() == list(hexes("1,1 2,1 1,2 2,2"))
    assert not Area.rectangle(frame, Hex(-9, -9), Hex(-5, -5))
    x, y = frame.layout.centre(Hex(1, 1))
    assert Area.lasso(
        frame, [(x - 900, y - 900), (x + 30, y - 900), (x + 30, y + 130), (x - 900, y + 130)]
    ).hexes() == list(hexes("1,1 1,2"))
