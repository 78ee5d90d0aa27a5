"""Brushes and fill."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from hexdesk.editing.area import Area
from hexdesk.grid import Hex, Layout
from hexdesk.model.map import Map


def swept(layout: Layout, start: Hex, end: Hex, radius: int) -> set[Hex]:
    """All that a round brush covers on its way from one hex to another."""
    first, *rest = layout.line(start, end)
    covered = set(layout.disc(first, radius))
    for middle in rest:
        covered.update(_ring(layout, middle, radius))
    return covered


def _ring(layout: Layout, middle: Hex, radius: int) -> list[Hex]:
    at = middle
    for _ in range(radius):
        at = layout.neighbour(at, 4)
    return [at := layout.neighbour(at, side) for side in range(6) for _ in range(radius)] or [middle]


def scattered(hexes: Iterable[Hex], percent: int, seed: int) -> list[Hex]:
    """About `percent` of the hexes. One seed picks the same ones, so lingering does not fill the gaps."""
    return [at for at in hexes if Random(seed + at).random() * 100 < percent]


def filled(world: Map, area: Area, terrain: str) -> Map:
    widened, byte = world.with_legend_for(terrain)
    layer = world.terrain.painted(area.cells, byte)
    return world if layer is world.terrain else replace(widened, terrain=layer)
