"""However a river is drawn, nobody walks round it."""

import networkx as nx
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.grid import GridPoint, Hex
from hexdesk.model.features import River
from hexdesk.model.map import Map
from hexdesk.model.river_sides import river_sides
from tests.builders import layouts

SIZE = 11
banks = st.sampled_from(["left", "right"])
inside = st.integers(4, SIZE - 3)


def blank(layout):
    return replace(Map.new(SIZE, SIZE, layout.orientation, layout.shifted), origin=Hex(-3, -4))


def place(hex_map, x, y):
    return hex_map.hex_rect.hex(y - 1, x - 1)


def pieces(hex_map, *rivers):
    hex_map = replace(hex_map, rivers=rivers)
    walls, land = river_sides(hex_map), nx.Graph()
    land.add_nodes_from(hex_map.hex_rect)
    land.add_edges_from(
        (a, b)
        for a in hex_map.hex_rect
        for b in hex_map.layout.neighbours(a)
        if b in hex_map.hex_rect and (a, b) not in walls
    )
    return nx.number_connected_components(land)


def through(hexes, bank="left"):
    return River(points=tuple(map(GridPoint, hexes)), bank=bank)


def north_to_south(hex_map, top, middle, bottom):
    bend = place(hex_map, middle, 6)
    return (
        hex_map.hex_rect.line(place(hex_map, top, 1), bend)
        + hex_map.hex_rect.line(bend, place(hex_map, bottom, SIZE))[1:]
    )


def off_the_edge(hex_map, x, y):
    """A corner of an edge hex that is on the map's outline."""
    corners = (hex_map.layout.corner(place(hex_map, x, y), index) for index in range(6))
    return next(
        c for c in corners if sum(at not in hex_map.hex_rect for at in hex_map.layout.hexes_at(c)) >= 1
    )


def along(hex_map, nodes):
    return River(points=tuple(map(hex_map.layout.grid_point, nodes)))


@given(layouts, inside, inside, inside, banks, st.booleans())
def test_a_river_through_centres_splits_the_map_in_two(layout, top, middle, bottom, bank, upstream):
    hex_map = blank(layout)
    hexes = north_to_south(hex_map, top, middle, bottom)
    assert pieces(hex_map, through(hexes[::-1] if upstream else hexes, bank)) == 2


@settings(max_examples=200)
@given(layouts, inside, inside, inside, st.sampled_from([1, SIZE]), inside, banks, banks, st.booleans())
def test_a_confluence_splits_it_in_three(layout, top, middle, bottom, edge, row, bank, other_bank, delta):
    hex_map = blank(layout)
    main = north_to_south(hex_map, top, middle, bottom)
    line = hex_map.hex_rect.line(place(hex_map, edge, row), place(hex_map, middle, 6))
    branch = line[: next(index for index, at in enumerate(line) if at in main) + 1]
    # Where it runs beside the main river first, the two may also pen in a hex between them.
    assume(sum(any(layout.adjacent(at, other) for other in main) for at in branch[:-1]) == 1)
    assert pieces(hex_map, through(main, bank), through(branch[::-1] if delta else branch, other_bank)) == 3


@given(layouts, inside, inside, inside, st.integers(2, 8), banks, banks)
def test_two_stretches_end_to_end_are_as_tight_as_one(layout, top, middle, bottom, cut, bank, other_bank):
    hex_map = blank(layout)
    hexes = north_to_south(hex_map, top, middle, bottom)
    assert pieces(hex_map, through(hexes[cut:], other_bank), through(hexes[: cut + 1], bank)) == 2


@given(layouts, inside, inside, inside)
def test_rivers_along_sides_split_it_too(layout, top, bottom, row):
    hex_map = blank(layout)
    main = layout.corner_line(off_the_edge(hex_map, top, 1), off_the_edge(hex_map, bottom, SIZE))
    line = layout.corner_line(off_the_edge(hex_map, 1, row), main[len(main) // 2])
    branch = line[: next(index for index, node in enumerate(line) if node in main) + 1]
    assert pieces(hex_map, along(hex_map, main)) == 2
    assert pieces(hex_map, along(hex_map, main), along(hex_map, branch)) == 3


def test_walking_along_a_river_crosses_only_its_tributaries():
    hex_map = Map.new(5, 5)
    main = through([Hex(3, row) for row in range(1, 6)])
    walls = river_sides(replace(hex_map, rivers=(main, through([Hex(5, 2), Hex(4, 2), Hex(3, 3)]))))
    assert [row for row in range(1, 5) if (Hex(3, row), Hex(3, row + 1)) in walls] == [2]
