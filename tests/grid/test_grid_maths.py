import math
import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexdesk.grid import ACROSS, GridPoint, Hex, HexRect, Layout
from hexdesk.grid.numbering import format_hex_number, parse_hex_number
from tests.builders import layouts

hexes = st.builds(Hex, st.integers(-40, 40), st.integers(-40, 40))
directions = st.integers(0, 5)


def test_even_columns_sit_lower():
    around = Layout.of("flat", "even").neighbours(Hex(2, 2))
    assert sorted(map(str, around)) == ["1,2", "1,3", "2,1", "2,3", "3,2", "3,3"]


def test_odd_rows_sit_to_the_right():
    around = Layout.of("pointy", "odd").neighbours(Hex(0, -1))
    assert sorted(map(str, around)) == ["-1,-1", "0,-2", "0,0", "1,-1", "1,-2", "1,0"]


@given(layouts, hexes, directions)
def test_a_neighbour_is_one_hex_away_and_faces_back(layout, at, direction):
    other = layout.neighbour(at, direction)
    assert math.dist(layout.centre(at), layout.centre(other)) == pytest.approx(ACROSS)
    assert layout.direction(at, other) == direction
    assert layout.neighbour(other, direction + 3) == at


@given(layouts, hexes, st.floats(0, 49), st.floats(0, math.tau))
def test_a_point_near_a_centre_is_in_that_hex(layout, at, radius, angle):
    x, y = layout.centre(at)
    assert layout.hex_at(x + radius * math.cos(angle), y + radius * math.sin(angle)) == at


@given(layouts, hexes, hexes)
def test_a_line_is_as_long_as_the_distance_and_has_no_gaps(layout, start, end):
    line = layout.line(start, end)
    assert (line[0], line[-1], len(line)) == (start, end, layout.distance(start, end) + 1)
    assert all(layout.adjacent(a, b) for a, b in pairwise(line))


@given(layouts, st.integers(-3, 3), st.integers(1, 6), st.integers(1, 6), st.data())
def test_a_line_between_hexes_of_a_frame_stays_in_it(layout, origin, columns, rows, data):
    hex_rect = HexRect(layout, origin, -origin, columns, rows)
    line = hex_rect.line(*(data.draw(st.sampled_from(list(hex_rect))) for _ in range(2)))
    assert all(at in hex_rect for at in line)
    assert all(layout.adjacent(a, b) for a, b in pairwise(line))


@given(layouts, hexes, st.integers(0, 4))
def test_a_disc_is_all_the_hexes_within_its_radius(layout, middle, radius):
    box = HexRect(layout, middle.column - 5, middle.row - 5, 11, 11)
    assert sorted(layout.disc(middle, radius)) == [at for at in box if layout.distance(at, middle) <= radius]


@given(layouts, hexes, directions)
def test_a_corner_has_three_names(layout, at, index):
    node = layout.node(GridPoint(at, layout.compass[index]))
    names = [
        GridPoint(h, c)
        for h in layout.hexes_at(node)
        for c in layout.compass
        if layout.node(GridPoint(h, c)) == node
    ]
    assert len(names) == 3
    assert layout.grid_point(node) in names
    assert layout.corner_at(*layout.position(node)) == node


@given(layouts, hexes, directions)
def test_a_side_knows_its_banks(layout, at, direction):
    other = layout.neighbour(at, direction)
    assert layout.banks(*layout.side(other, at)) == (other, at)


@given(layouts, hexes, directions, hexes, directions)
def test_a_run_of_sides_has_no_gaps(layout, a, i, b, j):
    run = layout.corner_line(layout.corner(a, i), layout.corner(b, j))
    assert run[-1] == layout.corner(b, j)
    assert all(second in layout.corners_beside(first) for first, second in pairwise(run))


@given(
    st.builds(Hex, st.integers(-999, 999), st.integers(-999, 999)), st.sampled_from(["0304", "03.04", "C4"])
)
def test_every_number_reads_back_as_its_hex(at, style):
    assert (
        parse_hex_number(format_hex_number(at, style))
        == Hex.parse(str(at))
        == pickle.loads(pickle.dumps(at))
        == at
    )
