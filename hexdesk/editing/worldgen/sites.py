"""Generates settlements and adventure sites."""

import math
from collections.abc import Iterator

import numpy as np

from hexdesk.editing.worldgen import site_descriptions
from hexdesk.editing.worldgen.names import NameGenerator
from hexdesk.editing.worldgen.noise_grid import Floats, Mask, NoiseGrid
from hexdesk.editing.worldgen.terrain import GeneratedTerrain
from hexdesk.model.features import Site

_WOODS = ("forest", "dense-forest", "jungle")
_HILLS = ("hills", "forested-hills")
_RANKS = ((0.1, "city"), (0.35, "town"), (0.75, "village"), (1, "hamlet"))  # by the share ranked above


def place_settlements(generated: GeneratedTerrain, riverside: Floats, people: int) -> list[int]:
    """Choose the hexes of the settlements, the best first, and paint farmland round the larger ones."""
    grid, water = generated.grid, generated.water
    easy = generated.mask_of("grassland", "plains", "light-forest")
    harsh = generated.mask_of("desert", "tundra")
    appeal = 1.2 * easy + 0.6 * riverside + 0.8 * grid.beside(water) - 1.5 * harsh
    appeal += grid.rng("settlements").uniform(0, 1.4, grid.size)
    allowed = ~water & ~generated.mask_of("mountains", "snow", "swamp") & ~grid.on_edge
    count = math.ceil(allowed.sum() * people / 2800 / grid.sparseness**1.7)
    spacing = 0.68 * math.sqrt(allowed.sum() / max(1, count))
    settlements = grid.choose_spaced(appeal, allowed, count, spacing)
    farmed = np.zeros(grid.size, np.bool_)
    farmed[settlements[: math.ceil(len(settlements) * 0.35)]] = True
    farmed |= grid.beside(farmed) & (grid.rng("farms").random(grid.size) < 0.75)
    farmed[settlements] = True
    generated.paint(farmed & easy, "farmland")
    return settlements


def generate_sites(
    generated: GeneratedTerrain, riverside: Floats, settlements: list[int], name_generator: NameGenerator
) -> list[Site]:
    """The sites of these settlements, in order, and then the adventure sites, with names and notes."""
    grid = generated.grid
    adventures = _place_adventures(generated, settlements)
    site_types = list(_choose_site_types(_adventure_settings(generated, adventures), name_generator))
    adventure_names = [name_generator.place(site_type.nouns) for site_type in site_types]
    settings = _settlement_settings(generated, riverside, settlements)
    kinds = [_settlement_kind(rank, len(settlements)) for rank in range(len(settlements))]
    names = [name_generator.settlement(s, kind == "city") for s, kind in zip(settings, kinds, strict=True)]

    sites, note_writer = [], site_descriptions.NoteWriter(name_generator.rng)
    for n, adventure in enumerate(_nearest_names(grid, settlements, adventures, adventure_names)):
        notes, gm_notes = note_writer.settlement(settings[n], adventure)
        site = Site(
            at=grid.hex(settlements[n]),
            name=names[n],
            kind=kinds[n] if n else "capital",
            tags=("settlement",),
            notes=notes,
            gm_notes=gm_notes,
        )
        sites.append(site)
    for n, settlement in enumerate(_nearest_names(grid, adventures, settlements, names)):
        notes, gm_notes = note_writer.adventure(site_types[n], settlement)
        site = Site(
            at=grid.hex(adventures[n]),
            name=adventure_names[n],
            kind=site_types[n].kind,
            tags=("adventure",),
            visibility=site_types[n].visibility,
            notes=notes,
            gm_notes=gm_notes,
        )
        sites.append(site)
    return sites


def _settlement_kind(rank: int, count: int) -> str:
    return next(kind for share, kind in _RANKS if rank < share * count)


def _shallows(generated: GeneratedTerrain) -> Mask:
    return generated.mask_of("sea") & generated.grid.beside(~generated.water)


def _coast(generated: GeneratedTerrain) -> Mask:
    return ~generated.water & generated.grid.beside(generated.mask_of("sea"))


def _place_adventures(generated: GeneratedTerrain, settlements: list[int]) -> list[int]:
    """The hexes of the adventure sites, which are more than two hexes from any settlement."""
    grid, land = generated.grid, ~generated.water
    settled = np.zeros(grid.size, np.bool_)
    settled[settlements] = True
    allowed = (land | _shallows(generated)) & (grid.blur(settled, 2) == 0) & ~grid.on_edge
    count = math.ceil(land.sum() / 60 / grid.sparseness)
    wild = generated.mask_of(*_WOODS, "mountains", "swamp", "desert")
    appeal = grid.rng("wonders").random(grid.size) + 0.12 * wild
    return grid.choose_spaced(appeal, allowed, count, 0.6 * math.sqrt(allowed.sum() / max(1, count)))


def _adventure_settings(generated: GeneratedTerrain, hexes: list[int]) -> list[str]:
    return _settings(
        hexes,
        shallows=_shallows(generated),
        mountains=generated.mask_of("mountains"),
        swamp=generated.mask_of("swamp"),
        desert=generated.mask_of("desert", "badlands"),
        cold=generated.mask_of("tundra", "snow"),
        forest=generated.mask_of(*_WOODS),
        coast=_coast(generated),
        hills=generated.mask_of(*_HILLS),
    )


def _settlement_settings(generated: GeneratedTerrain, riverside: Floats, hexes: list[int]) -> list[str]:
    hills, forest = generated.mask_of(*_HILLS), generated.mask_of(*_WOODS)
    return _settings(hexes, coast=_coast(generated), river=riverside > 0, hills=hills, forest=forest)


def _settings(hexes: list[int], **masks: Mask) -> list[str]:
    """For each hex, the name of the first mask that holds it, or "open"."""
    return [next((name for name, mask in masks.items() if mask[index]), "open") for index in hexes]


def _choose_site_types(
    settings: list[str], name_generator: NameGenerator
) -> Iterator[site_descriptions.SiteType]:
    """For each setting, one of the least used types of adventure site that suit it."""
    used = dict.fromkeys(site_descriptions.site_types(), 0)
    for setting in settings:
        suitable = (site_type for site_type in used if setting in site_type.settings)
        site_type = min(suitable, key=lambda site_type: used[site_type] + 1.5 * name_generator.rng.random())
        used[site_type] += 1
        yield site_type


def _nearest_names(grid: NoiseGrid, origins: list[int], targets: list[int], names: list[str]) -> list[str]:
    """For each origin, the name of the nearest target."""
    xs, ys = grid.x[targets], grid.y[targets]
    return [names[np.hypot(xs - grid.x[at], ys - grid.y[at]).argmin()] if names else "" for at in origins]
