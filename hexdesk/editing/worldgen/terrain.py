"""Generates coasts, relief and climate, and the terrain that follows from them."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.worldgen.noise_grid import Floats, Ints, Mask, NoiseGrid, standardise, top_share
from hexdesk.editing.worldgen.options import WorldOptions
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS

TERRAIN_BYTES = {id: byte for byte, id in enumerate(STOCK_TERRAINS)}  # as in a new map's legend
_LARGEST_LAKE = 60


@dataclass(frozen=True)
class GeneratedTerrain:
    """The terrain and climate of a world being generated, as flat arrays. Later steps edit `terrain`."""

    grid: NoiseGrid
    terrain: Ints
    relief: Floats  # 0 on the flat, 1 where mountains begin
    moisture: Floats  # about 0 for temperate grassland and woods
    warmth: Floats

    def mask_of(self, *terrains: str) -> Mask:
        """A mask of the hexes that have any of these terrains, or kin of them."""
        wanted = np.array([not set(terrains).isdisjoint(each.lineage) for each in STOCK_TERRAINS.values()])
        return wanted[self.terrain]

    @property
    def water(self) -> Mask:
        return self.mask_of("sea", "lake")

    def paint(self, where: Mask, terrain: str) -> None:
        self.terrain[where] = TERRAIN_BYTES[terrain]

    def apply_to(self, hex_map: Map) -> Map:
        """The map with this terrain."""
        return replace(hex_map, terrain=ByteGrid.from_array(self.terrain.reshape(hex_map.terrain.shape)))


def generate_terrain(grid: NoiseGrid, options: WorldOptions) -> GeneratedTerrain:
    height = _height(grid, options)
    low = top_share(-height, np.ones(grid.size, np.bool_), 0.08 + options.sea * 0.007)
    low &= grid.beside(low)
    components, sizes = grid.components(low)
    reaches_edge = np.isin(components, components[low & grid.on_edge])
    sea = low & (reaches_edge | (sizes >= min(_LARGEST_LAKE, sizes.max())))
    coastal = grid.blur(sea, 4)

    # Ranges follow ridged noise, and a second noise breaks them up.
    span = 44 * grid.sparseness**0.7
    ridges = -np.sqrt(np.abs(grid.noise("ridges", span, 3.3)) + 0.01)
    rugged = standardise(ridges) + 0.4 * grid.noise("massifs", span / 2, 2.2) + 0.25 * height - 2.2 * coastal
    share = options.mountains * 0.002
    mountains = top_share(rugged, ~low, share)
    rolling = rugged + 0.4 * grid.noise("hills", 7, 1.6)
    hills = top_share(rolling, ~low & ~mountains, 0.05 + 1.3 * share)
    hills |= ~low & (grid.blur(mountains) > 0.4)
    relief = grid.blur(np.where(mountains, 1.3, 0.45 * hills))
    ponds = top_share(grid.noise("lakes", 7 * grid.sparseness**0.5, 3), ~low, 0.012)
    ponds &= (coastal < 0.05) & ~mountains & grid.beside(ponds)

    # The wind is from the west, so the land east of a range is dry.
    shadow = grid.blur(mountains, 2).reshape(-1, grid.hex_rect.columns)
    lee = (np.roll(shadow, 3, 1) - np.roll(shadow, -2, 1)).ravel()
    moisture = (options.rain - 50) / 28 + 0.85 * grid.noise("rain", span, 2.05) - 0.9 * lee + 0.3 * coastal
    latitude = (grid.y / grid.height - 0.5) * min(3.6, 0.6 + grid.height / 45)
    warmth = (options.warmth - 50) / 25 + latitude + 0.25 * grid.noise("warmth", 18) - 0.35 * relief

    generated = GeneratedTerrain(
        grid, np.full(grid.size, TERRAIN_BYTES["grassland"], np.uint8), relief, moisture, warmth
    )
    _assign_biomes(generated, hills, mountains)
    generated.paint(mountains & (relief - 0.5 * warmth > 1.55), "snowy-peaks")
    generated.paint(low | ponds, "lake")
    generated.paint(sea, "sea")
    return generated


def _height(grid: NoiseGrid, options: WorldOptions) -> Floats:
    """Noise on a dome that is set off centre, so that some worlds are islands and some are coasts."""
    fragmentation = options.islands / 100
    span = math.sqrt(grid.size) * 1.1 * 0.16**fragmentation
    east, south = grid.rng("dome").uniform(0.25, 0.75, 2)
    dome = -((grid.x / grid.width - east) ** 2) - (grid.y / grid.height - south) ** 2
    height = standardise(grid.noise("height", span, 2.2) + 1.3 * (1 - fragmentation) * standardise(dome))
    if fragmentation <= 0.5:
        return height
    # Land that covers over half the map hangs together however rough it is, so straits are cut through it.
    return standardise((1.25 - fragmentation) * height + 3 * (fragmentation - 0.5) * _straits(grid))


def _straits(grid: NoiseGrid) -> Floats:
    """A height that is lowest along the winding borders of the Voronoi cells of scattered points."""
    from scipy.spatial import KDTree  # slow to import, and needed only for an archipelago

    side = math.sqrt(grid.size)
    spacing = side / 4
    east, south = (np.arange(0, length + spacing, spacing) for length in (grid.width, grid.height))
    centres = np.dstack(np.meshgrid(east, south)).reshape(-1, 2)
    centres += grid.rng("islands").uniform(-0.45 * spacing, 0.45 * spacing, centres.shape)
    x = grid.x + 0.035 * side * grid.noise("straits east", side / 2, 2.6)
    y = grid.y + 0.035 * side * grid.noise("straits south", side / 2, 2.6)
    distances, _ = KDTree(centres).query(np.column_stack((x, y)), k=[1, 2])
    return standardise(np.tanh(np.diff(distances).ravel() / (0.08 * side)))


def _assign_biomes(generated: GeneratedTerrain, hills: Mask, mountains: Mask) -> None:
    """Set each hex's terrain from its moisture, warmth and height. Later rows of the table win."""
    wet, warm = generated.moisture, generated.warmth
    arid = wet - 0.55 * warm < -1.45
    for terrain, where in (
        ("plains", wet < -0.65),
        ("light-forest", wet > 0.15),
        ("forest", wet > 0.55),
        ("dense-forest", wet > 1.25),
        ("jungle", (wet > 0.55) & (warm > 0.9)),
        ("desert", arid & (wet < 0)),
        ("tundra", warm + 0.25 * wet.clip(-1, 1) < -1.25),
        ("hills", hills),
        ("forested-hills", hills & (wet > 0.35) & (warm > -1.4)),
        ("badlands", hills & arid & (wet < 0)),
        ("snow", ~hills & (warm < -2.1)),
        ("mountains", mountains),
    ):
        generated.paint(where, terrain)
