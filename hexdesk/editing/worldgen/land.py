"""Coasts, relief and climate, and the terrain that follows from them."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.worldgen.mesh import Floats, Ints, Mask, Mesh, highest, standard
from hexdesk.editing.worldgen.recipe import Recipe
from hexdesk.model.layer import Layer
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK

BYTES = {id: byte for byte, id in enumerate(STOCK)}  # as in a new map's legend
_LARGEST_LAKE = 60


@dataclass(frozen=True)
class Land:
    mesh: Mesh
    terrain: Ints
    relief: Floats  # 0 on the flat, 1 where mountains begin
    moisture: Floats  # about 0 for temperate grassland and woods
    warmth: Floats

    def of(self, *terrains: str) -> Mask:
        wanted = np.zeros(len(BYTES), np.bool_)
        wanted[[BYTES[terrain] for terrain in terrains]] = True
        return wanted[self.terrain]

    @property
    def water(self) -> Mask:
        return self.of("sea", "lake")

    def cover(self, where: Mask, terrain: str) -> None:
        self.terrain[where] = BYTES[terrain]

    def drawn_on(self, world: Map) -> Map:
        return replace(world, terrain=Layer.of(self.terrain.reshape(world.terrain.shape)))


def raise_land(mesh: Mesh, recipe: Recipe) -> Land:
    height = _height(mesh, recipe)
    low = highest(-height, np.ones(mesh.size, np.bool_), 0.08 + recipe.sea * 0.007)
    low &= mesh.beside(low)
    bodies, sizes = mesh.patches(low)
    sea = low & (np.isin(bodies, bodies[low & mesh.rim]) | (sizes >= min(_LARGEST_LAKE, sizes.max())))
    coastal = mesh.blurred(sea, 4)

    # Ranges run along the creases of one noise, where another lets them.
    span = 44 * mesh.sparseness**0.7
    ridges = -np.sqrt(np.abs(mesh.noise("ridges", span, 3.3)) + 0.01)
    rugged = standard(ridges) + 0.4 * mesh.noise("massifs", span / 2, 2.2) + 0.25 * height - 2.2 * coastal
    share = recipe.mountains * 0.002
    mountains = highest(rugged, ~low, share)
    rolling = rugged + 0.4 * mesh.noise("hills", 7, 1.6)
    hills = highest(rolling, ~low & ~mountains, 0.05 + 1.3 * share)
    hills |= ~low & (mesh.blurred(mountains) > 0.4)
    relief = mesh.blurred(np.where(mountains, 1.3, 0.45 * hills))
    ponds = highest(mesh.noise("lakes", 7 * mesh.sparseness**0.5, 3), ~low, 0.012)
    ponds &= (coastal < 0.05) & ~mountains & mesh.beside(ponds)

    # The wind is from the west, so the land east of a range is dry.
    shadow = mesh.blurred(mountains, 2).reshape(-1, mesh.frame.columns)
    lee = (np.roll(shadow, 3, 1) - np.roll(shadow, -2, 1)).ravel()
    moisture = (recipe.rain - 50) / 28 + 0.85 * mesh.noise("rain", span, 2.05) - 0.9 * lee + 0.3 * coastal
    latitude = (mesh.y / mesh.height - 0.5) * min(3.6, 0.6 + mesh.height / 45)
    warmth = (recipe.warmth - 50) / 25 + latitude + 0.25 * mesh.noise("warmth", 18) - 0.35 * relief

    land = Land(mesh, np.full(mesh.size, BYTES["grassland"], np.uint8), relief, moisture, warmth)
    _grow(land, hills, mountains)
    land.cover(highest(rugged, mountains, 0.15) & (warmth < -0.7) & ~mesh.beside(~mountains), "snow")
    land.cover(low | ponds, "lake")
    land.cover(sea, "sea")
    return land


def _height(mesh: Mesh, recipe: Recipe) -> Floats:
    """Noise on a dome that is set off centre, so that some worlds are islands and some are coasts."""
    broken = recipe.islands / 100
    span = math.sqrt(mesh.size) * 1.1 * 0.16**broken
    east, south = mesh.dice("dome").uniform(0.25, 0.75, 2)
    dome = -((mesh.x / mesh.width - east) ** 2) - (mesh.y / mesh.height - south) ** 2
    return standard(mesh.noise("height", span, 2.2) + 1.3 * (1 - broken) * standard(dome))


def _grow(land: Land, hills: Mask, mountains: Mask) -> None:
    """Later rows win."""
    wet, warm = land.moisture, land.warmth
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
        land.cover(where, terrain)
