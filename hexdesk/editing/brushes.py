"""Terrain brushes and fill."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from hexdesk.editing.area import Area
from hexdesk.grid import Hex, Layout
from hexdesk.model.map import Map


def stroke_hexes(layout: Layout, start: Hex, end: Hex, radius: int) -> set[Hex]:
    """The hexes that a round brush covers on its way from one hex to another."""
    first, *rest = layout.line(start, end)
    covered = set(layout.disc(first, radius))
    for middle in rest:
        covered.update(_ring(layout, middle, radius))
    return covered


def _ring(layout: Layout, middle: Hex, radius: int) -> list[Hex]:
    if not radius:
        return [middle]
    at = middle
    for _ in range(radius):
        at = layout.neighbour(at, 4)
    ring = []
    for side in range(6):
        for _ in range(radius):
            at = layout.neighbour(at, side)
            ring.append(at)
    return ring


def scatter_hexes(hexes: Iterable[Hex], percent: int, seed: int) -> list[Hex]:
    """About `percent` of the hexes. A seed always picks the same ones, so lingering fills no gaps."""
    return [at for at in hexes if Random(seed + at).random() * 100 < percent]


def fill_area(hex_map: Map, area: Area, terrain: str) -> Map:
    with_legend, byte = hex_map.with_legend_for(terrain)
    grid = hex_map.terrain.with_cells(area.cells, byte)
    return hex_map if grid is hex_map.terrain else replace(with_legend, terrain=grid)
