"""Names a generated world's ranges, forests, wastes, islands, lakes and seas."""

import math
from collections.abc import Iterator

import numpy as np

from hexdesk.editing.worldgen.names import NameGenerator
from hexdesk.editing.worldgen.noise_grid import Ints, Mask, NoiseGrid
from hexdesk.editing.worldgen.terrain import GeneratedTerrain
from hexdesk.model.cartography import Label, Region

_REGION_TYPES = (
    (("mountains",), "Peaks,Mountains,Teeth,Spine,Range", "#7a6a58"),
    (("forest", "dense-forest"), "Wood,Forest,Weald,Wilds", "#3f7048"),
    (("jungle",), "Jungle,Tangle,Green", "#2f6f55"),
    (("swamp",), "Fen,Mire,Marsh", "#4d7473"),
    (("desert", "badlands"), "Waste,Sands,Barrens", "#b0702a"),
    (("tundra",), "Moor,Barrens,Heath", "#6b7390"),
)
_REGION_SIZES = 20, 2500
_ISLAND_SIZES = 4, 400
_ISLAND_COLOUR = "#6f6a4f"
_LAKE_SIZES = 3, 400
_LAKE_LETTERS = 22, 45  # the least and the greatest size


def generate_regions(generated: GeneratedTerrain, name_generator: NameGenerator) -> Iterator[Region]:
    """A named region for each of the largest ranges, forests, swamps, deserts and moors."""
    grid = generated.grid
    for terrains, nouns, colour in _REGION_TYPES:
        covered = generated.mask_of(*terrains)
        covered |= (grid.blur(covered) > 0.5) & ~generated.water
        typical = generated.mask_of(terrains[0])
        for patch in _largest_patches(grid, covered, _REGION_SIZES, round(1.4 * grid.sparseness**1.5)):
            if not typical[patch].any():
                continue
            hexes = tuple(map(grid.hex, patch.tolist()))
            yield Region(name=name_generator.region(nouns), colour=colour, shown_as="name", hexes=hexes)


def generate_sea_labels(generated: GeneratedTerrain, name_generator: NameGenerator) -> Iterator[Label]:
    """Labels for seas, along the longest stretches of open water, where there is room to read them."""
    grid = generated.grid
    sea = generated.mask_of("sea")
    inside = ~grid.on_edge & (np.abs(grid.y / grid.height - 0.5) < 0.45)
    clear = (sea & ~grid.beside(~sea) & inside).reshape(-1, grid.hex_rect.columns)
    edges = np.diff(np.pad(clear, ((0, 0), (1, 1))).astype(np.int8))
    (rows, starts), (_, ends) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    middles: Ints = rows * grid.hex_rect.columns + (starts + ends) // 2
    room = np.zeros(grid.size, np.float32)
    room[middles] = ends - starts
    depth = grid.blur(clear.ravel(), 3)
    long_enough = room >= max(7, grid.width / 8)
    for middle in grid.choose_spaced(room * depth, long_enough, 2, 0.6 * max(grid.width, grid.height)):
        name = name_generator.region("Sea,Sea,Deep,Gulf,Main")
        size = min(room[middle] * 105 / len(name), 14 * math.sqrt(grid.size) ** 0.5 * grid.sparseness)
        yield Label(at=grid.hex(middle), text=name, kind="water", size=int(size))


def generate_islands(generated: GeneratedTerrain, name_generator: NameGenerator) -> Iterator[Region]:
    """A named region for each of the largest islands. Land that runs off the map may be no island."""
    grid, land = generated.grid, ~generated.water
    largest = min(_ISLAND_SIZES[1], land.sum() // 3)  # a larger one is the mainland
    for patch in _largest_patches(grid, land, (_ISLAND_SIZES[0], largest), round(6 * grid.sparseness**1.5)):
        if not grid.on_edge[patch].any():
            hexes = tuple(map(grid.hex, patch.tolist()))
            yield Region(name=name_generator.island(), colour=_ISLAND_COLOUR, shown_as="name", hexes=hexes)


def generate_lake_labels(generated: GeneratedTerrain, name_generator: NameGenerator) -> Iterator[Label]:
    grid, lakes = generated.grid, generated.mask_of("lake")
    for patch in _largest_patches(grid, lakes, _LAKE_SIZES, round(5 * grid.sparseness**1.5)):
        xs, ys, name = grid.x[patch], grid.y[patch], name_generator.lake()
        middle = patch[np.hypot(xs - xs.mean(), ys - ys.mean()).argmin()]
        size = np.clip((np.ptp(xs) + 1) * 130 / len(name), *_LAKE_LETTERS)
        yield Label(at=grid.hex(middle), text=name, kind="water", size=int(size))


def _largest_patches(grid: NoiseGrid, mask: Mask, sizes: tuple[int, int], count: int) -> list[Ints]:
    """The hexes of each of the largest connected patches of the mask that are within these sizes."""
    labels, patch_sizes = grid.components(mask)
    suitable = (patch_sizes >= sizes[0]) & (patch_sizes <= sizes[1])
    found, first = np.unique(labels[suitable], return_index=True)
    largest = found[np.argsort(-patch_sizes[suitable][first], kind="stable")]
    return [np.flatnonzero(labels == label) for label in largest[:count]]
