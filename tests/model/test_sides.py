from msgspec.structs import replace

from hexdesk.grid import GridPoint, Hex
from hexdesk.model.features import Cliff, Crossing, Path, River
from hexdesk.model.map import Map
from hexdesk.model.river_sides import rivers_on_sides
from hexdesk.model.sides import OPEN_SIDE, CliffDrop, Side, map_sides
from tests.benchmarks import worlds

A, B = Hex(3, 3), Hex(3, 4)


def test_later_things_on_a_side_win_and_each_way_has_its_own_drop():
    hex_map = replace(
        Map.new(8, 8),
        paths=(Path(hexes=(A, B)), Path(kind="trail", hexes=(B, A))),
        cliffs=(Cliff(high=A, low=B, feet=50),),
    )
    assert dict(map_sides(hex_map).steps) == {
        (A, B): Side(path="road", cliff=CliffDrop(50, None, down=True)),
        (B, A): Side(path="road", cliff=CliffDrop(50, None, down=False)),
    }
    steps = map_sides(replace(hex_map, crossings=(Crossing(kind="stairs", between=(B, A)),))).steps
    assert steps[A, B] == steps[B, A] == Side(path="road", crossing="stairs")
    assert steps.get((A, Hex(3, 2)), OPEN_SIDE) is OPEN_SIDE


def test_a_bare_map_has_nothing_on_its_sides():
    assert map_sides(Map.new(3, 3)) == ({}, {})


def test_what_is_kept_of_a_river_follows_the_rivers_that_it_joins():
    def unseen(rivers):
        return tuple(map(replace, rivers))

    hex_map = worlds.furnished(worlds.terrain(14, 14, 1), 1, sites=20, segments=400)
    for rivers in (hex_map.rivers, hex_map.rivers[::2], hex_map.rivers[::-1], hex_map.rivers[1:]):
        kept, afresh = (replace(hex_map, rivers=each) for each in (rivers, unseen(rivers)))
        assert rivers_on_sides(kept) == rivers_on_sides(afresh)
        assert map_sides(kept) == map_sides(afresh)


def test_a_boat_goes_with_or_against_a_calm_river():
    found = map_sides(replace(Map.new(8, 8), rivers=(River(points=(GridPoint(A), GridPoint(B))),)))
    assert (found.steps[A, B].upstream, found.steps[B, A].upstream) == (False, True)
    assert found.channels == {A: {"river"}, B: {"river"}}
