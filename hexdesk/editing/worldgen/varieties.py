"""Turns some of a generated world's terrain into rarer kin, such as snowy forest and reefs."""

import numpy as np

from hexdesk.editing.worldgen.noise_grid import Mask, top_share
from hexdesk.editing.worldgen.terrain import GeneratedTerrain

_VOLCANOES_TO_A_MOUNTAIN = 1 / 150


def paint_varieties(generated: GeneratedTerrain) -> None:
    grid, warmth = generated.grid, generated.warmth
    sea, forest = generated.mask_of("sea"), generated.mask_of("forest", "dense-forest")
    near_land = grid.blur(~sea, 3)
    patches = grid.noise("varieties", 9, 2.6)

    def paint_patches(where: Mask, terrain: str) -> None:
        generated.paint(grid.components(where)[1] > 1, terrain)

    paint_patches(sea & (near_land == 0), "deep-sea")
    paint_patches(sea & (near_land > 0.1) & (near_land < 0.4) & (warmth > 0.3) & (patches > 0.9), "reef")
    paint_patches(top_share(-patches, forest, 0.03), "dead-forest")
    paint_patches(forest & (warmth < -1.15), "snowy-forest")
    paint_patches(generated.mask_of("plains") & (generated.moisture < -1) & (patches > 0), "scrub")
    mountains = generated.mask_of("mountains")
    erupts = grid.rng("volcanoes").random(grid.size) < _VOLCANOES_TO_A_MOUNTAIN / grid.sparseness**2
    generated.paint(np.asarray(mountains & erupts & grid.beside(~mountains)), "volcano")
