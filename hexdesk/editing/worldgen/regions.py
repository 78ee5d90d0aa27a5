"""Names a generated world's ranges, forests, wastes, islands, lakes and seas."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from hexdesk.editing.worldgen.names import NameGenerator
from hexdesk.editing.worldgen.noise_grid import Floats, Ints, Mask, NoiseGrid
from hexdesk.editing.worldgen.terrain import GeneratedTerrain
from hexdesk.grid import ACROSS, Hex, Layout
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
_ISLAND_COLOUR = "#857c58"
_UPRIGHT_SHARE = 0.6  # a level name reads better, so one runs up the page only where the sea is narrow
_SEA_NOUNS = "Sea,Sea,Main", "Gulf,Deep,Sound"  # for the greater sea, and the lesser
_LAKE_SIZES = 3, 400
_LAKE_LETTERS = 45, 40, 35, 31, 27  # the sizes to try
_LETTER_WIDTH = 0.6  # in ems, of a water's name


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
    clear = sea & ~grid.beside(~sea) & ~grid.on_edge
    indexes = np.arange(grid.size).reshape(-1, grid.hex_rect.columns)
    level = _stretches(clear & (np.abs(grid.y / grid.height - 0.5) < 0.45), indexes)
    upright = _stretches(clear, indexes.T) * _UPRIGHT_SHARE
    room = np.maximum(level, upright)
    long_enough = room >= max(7, grid.width / 8)
    appeal = room * grid.blur(clear, 3)
    middles = grid.choose_spaced(appeal, long_enough, len(_SEA_NOUNS), 0.6 * max(grid.width, grid.height))
    for middle, nouns in zip(middles, _SEA_NOUNS, strict=False):
        name = name_generator.region(nouns)
        size = min(room[middle] * 105 / len(name), 14 * math.sqrt(grid.size) ** 0.5 * grid.sparseness)
        angle = -90 if upright[middle] > level[middle] else 0
        yield Label(at=grid.hex(middle), text=name, kind="water", size=int(size), angle=angle)


def _stretches(mask: Mask, lines: Ints) -> Floats:
    """The length of each run of the mask along these lines of hexes, at its middle hex. Elsewhere it is 0."""
    edges = np.diff(np.pad(mask[lines], ((0, 0), (1, 1))).astype(np.int8))
    (which, starts), (_, ends) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    lengths = np.zeros(len(mask), np.float32)
    lengths[lines[which, (starts + ends - 1) // 2]] = ends - starts
    return lengths


def generate_islands(
    generated: GeneratedTerrain, realms: tuple[Region, ...], name_generator: NameGenerator
) -> Iterator[Region]:
    """A named region for each of the largest islands, unless a realm's name is on it already.

    Land that runs off the map may be no island.
    """
    ruled = {realm.hexes[0] for realm in realms}  # no realm crosses water
    grid, land = generated.grid, ~generated.water
    largest = min(_ISLAND_SIZES[1], land.sum() // 3)  # a larger one is the mainland
    for patch in _largest_patches(grid, land, (_ISLAND_SIZES[0], largest), round(6 * grid.sparseness**1.5)):
        hexes = tuple(map(grid.hex, patch.tolist()))
        if not grid.on_edge[patch].any() and ruled.isdisjoint(hexes):
            yield Region(name=name_generator.island(), colour=_ISLAND_COLOUR, shown_as="name", hexes=hexes)


def generate_lake_labels(generated: GeneratedTerrain, name_generator: NameGenerator) -> Iterator[Label]:
    """Labels for the largest lakes, if their names fit between their shores."""
    grid, lakes = generated.grid, generated.mask_of("lake")
    indexes = np.arange(grid.size).reshape(-1, grid.hex_rect.columns)
    level, upright = _stretches(lakes, indexes), _stretches(lakes, indexes.T)
    appeal = np.maximum(level, upright * _UPRIGHT_SHARE) * grid.blur(lakes)
    for patch in _largest_patches(grid, lakes, _LAKE_SIZES, round(5 * grid.sparseness**1.5)):
        middle, name = patch[appeal[patch].argmax()], name_generator.lake()
        angle = -90 if upright[middle] * _UPRIGHT_SHARE > level[middle] else 0
        offset = _towards_open_water(grid, patch, middle)
        options = (
            Label(at=grid.hex(middle), offset=offset, text=text, kind="water", size=size, angle=angle)
            for size in _LAKE_LETTERS
            for text in (name, name.replace(" ", "\n", 1))
        )
        hexes = set(map(grid.hex, patch.tolist()))
        if label := next((each for each in options if _lies_in(each, hexes, grid.hex_rect.layout)), None):
            yield label


def _lies_in(label: Label, hexes: set[Hex], layout: Layout) -> bool:
    x, y = np.add(layout.centre(label.at), label.offset).tolist()
    lines = label.text.splitlines()
    half = np.array([_LETTER_WIDTH * max(map(len, lines)), 0.9 * len(lines)]) * label.size / 2
    half_width, half_height = half[::-1] if label.angle else half
    points = product(np.linspace(-half_width, half_width, 5), np.linspace(-half_height, half_height, 5))
    return all(layout.hex_at(x + dx, y + dy) in hexes for dx, dy in points)


def _towards_open_water(grid: NoiseGrid, lake: Ints, index: int) -> tuple[float, float]:
    """The offset from a hex to the middle of the water round it."""
    steps = np.column_stack((grid.x[lake] - grid.x[index], grid.y[lake] - grid.y[index]))
    x, y = (steps[np.hypot(*steps.T) < 2.1].mean(0) * ACROSS).clip(-60, 60).round().tolist()
    return x, y


def _largest_patches(grid: NoiseGrid, mask: Mask, sizes: tuple[int, int], count: int) -> list[Ints]:
    """The hexes of each of the largest connected patches of the mask that are within these sizes."""
    labels, patch_sizes = grid.components(mask)
    suitable = (patch_sizes >= sizes[0]) & (patch_sizes <= sizes[1])
    found, first = np.unique(labels[suitable], return_index=True)
    largest = found[np.argsort(-patch_sizes[suitable][first], kind="stable")]
    return [np.flatnonzero(labels == label) for label in largest[:count]]
