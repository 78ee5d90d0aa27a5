from msgspec.structs import replace

from hexdesk.grid import Hex, Spot
from hexdesk.model.features import Cliff, Crossing, Path, River
from hexdesk.model.map import Map
from hexdesk.model.rivers import courses
from hexdesk.model.sides import OPEN, Drop, Side, sides
from tests.benchmarks import worlds

A, B = Hex(3, 3), Hex(3, 4)


def test_later_things_on_a_side_win_and_each_way_has_its_own_drop():
    world = replace(
        Map.new(8, 8),
        paths=(Path(hexes=(A, B)), Path(kind="trail", hexes=(B, A))),
        cliffs=(Cliff(high=A, low=B, feet=50),),
    )
    assert dict(sides(world).steps) == {
        (A, B): Side(path="road", cliff=Drop(50, None, down=True)),
        (B, A): Side(path="road", cliff=Drop(50, None, down=False)),
    }
    steps = sides(replace(world, crossings=(Crossing(kind="stairs", between=(B, A)),))).steps
    assert steps[A, B] == steps[B, A] == Side(path="road", crossing="stairs")
    assert steps.get((A, Hex(3, 2)), OPEN) is OPEN


def test_a_bare_map_has_nothing_on_its_sides():
    assert sides(Map.new(3, 3)) == ({}, {})


def test_what_is_kept_of_a_river_follows_the_rivers_that_it_joins():
    def unseen(rivers):
        return tuple(map(replace, rivers))

    world = worlds.furnished(worlds.terrain(14, 14, 1), 1, sites=20, segments=400)
    for rivers in (world.rivers, world.rivers[::2], world.rivers[::-1], world.rivers[1:]):
        kept, afresh = (replace(world, rivers=each) for each in (rivers, unseen(rivers)))
        assert courses(kept) == courses(afresh)
        assert sides(kept) == sides(afresh)


def test_a_boat_goes_with_or_against_a_calm_river():
    found = sides(replace(Map.new(8, 8), rivers=(River(points=(Spot(A), Spot(B))),)))
    assert (found.steps[A, B].upstream, found.steps[B, A].upstream) == (False, True)
    assert found.channels == {A: {"river"}, B: {"river"}}
