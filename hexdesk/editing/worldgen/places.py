"""Settlements where the living is good, wonders where it is not, and names for the land between."""

import math
from collections.abc import Iterator

import numpy as np

from hexdesk.editing.worldgen import lore
from hexdesk.editing.worldgen.land import Land
from hexdesk.editing.worldgen.mesh import Floats, Ints, Mask, Mesh
from hexdesk.editing.worldgen.names import Namer
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Site

_WOODS = ("forest", "dense-forest", "jungle")
_HILLS = ("hills", "forested-hills")
_RANKS = ((0.1, "city"), (0.35, "town"), (0.75, "village"), (1, "hamlet"))  # by the share that is greater
_EXPANSES = (
    (("mountains",), "Peaks,Mountains,Teeth,Spine,Range", "#7a6a58"),
    (("forest", "dense-forest"), "Wood,Forest,Weald,Wilds", "#3f7048"),
    (("jungle",), "Jungle,Tangle,Green", "#2f6f55"),
    (("swamp",), "Fen,Mire,Marsh", "#4d7473"),
    (("desert", "badlands"), "Waste,Sands,Barrens", "#b0702a"),
    (("tundra",), "Moor,Barrens,Heath", "#6b7390"),
)
_REGION_SIZES = 20, 2500


def settle(land: Land, riverside: Floats, people: int) -> list[int]:
    """The hexes of the settlements, the best first. The land round the greater ones is farmed."""
    mesh, water = land.mesh, land.water
    easy = land.of("grassland", "plains", "light-forest")
    appeal = 1.2 * easy + 0.6 * riverside + 0.8 * mesh.beside(water) - 1.5 * land.of("desert", "tundra")
    appeal += mesh.dice("settlements").uniform(0, 1.4, mesh.size)
    fit = ~water & ~land.of("mountains", "snow", "swamp") & ~mesh.rim
    count = math.ceil(fit.sum() * people / 2800 / mesh.sparseness**1.7)
    homes = _spread(mesh, appeal, fit, count, 0.68 * math.sqrt(fit.sum() / max(1, count)))
    farmed = np.zeros(mesh.size, np.bool_)
    farmed[homes[: math.ceil(len(homes) * 0.35)]] = True
    farmed |= mesh.beside(farmed) & (mesh.dice("farms").random(mesh.size) < 0.75)
    farmed[homes] = True
    land.cover(farmed & easy, "farmland")
    return homes


def key_sites(land: Land, riverside: Floats, homes: list[int], namer: Namer) -> list[Site]:
    """The settlements, in the order of `homes`, and then the wonders."""
    mesh, water = land.mesh, land.water
    peopled = np.zeros(mesh.size, np.bool_)
    peopled[homes] = True
    shallows, coast = land.of("sea") & mesh.beside(~water), ~water & mesh.beside(land.of("sea"))
    fit = (~water | shallows) & (mesh.blurred(peopled, 2) == 0) & ~mesh.rim
    count = math.ceil((~water).sum() / 60 / mesh.sparseness)
    appeal = mesh.dice("wonders").random(mesh.size) + 0.12 * land.of(*_WOODS, "mountains", "swamp", "desert")
    wilds = _spread(mesh, appeal, fit, count, 0.6 * math.sqrt(fit.sum() / max(1, count)))

    wild_settings = _settings(
        wilds, shallows=shallows, mountains=land.of("mountains"), swamp=land.of("swamp"),
        desert=land.of("desert", "badlands"), cold=land.of("tundra", "snow"), forest=land.of(*_WOODS),
        coast=coast, hills=land.of(*_HILLS),
    )  # fmt: skip
    home_settings = _settings(
        homes, coast=coast, river=riverside > 0, hills=land.of(*_HILLS), forest=land.of(*_WOODS)
    )
    wonders = list(_dealt(wild_settings, namer))
    wild_names = [namer.place(wonder.nouns) for wonder in wonders]
    kinds = [next(kind for share, kind in _RANKS if n < share * len(homes)) for n in range(len(homes))]
    home_names = [namer.settlement(s, kind == "city") for s, kind in zip(home_settings, kinds, strict=True)]
    sites = []
    for n, (home, hook) in enumerate(zip(homes, _nearest(mesh, homes, wilds, wild_names), strict=True)):
        notes, gm = lore.of_settlement(namer, home_settings[n], hook)
        kind, tags = kinds[n] if n else "capital", ("settlement",)
        sites.append(
            Site(at=mesh.hex(home), name=home_names[n], kind=kind, tags=tags, notes=notes, gm_notes=gm)
        )
    for n, (wild, town) in enumerate(zip(wilds, _nearest(mesh, wilds, homes, home_names), strict=True)):
        notes, gm = lore.of_wonder(namer, wonder := wonders[n], town)
        sites.append(
            Site(at=mesh.hex(wild), name=wild_names[n], kind=wonder.kind, tags=("adventure",),
                 visibility=wonder.visibility, notes=notes, gm_notes=gm)
        )  # fmt: skip
    return sites


def regions(land: Land, namer: Namer) -> Iterator[Region]:
    mesh = land.mesh
    for terrains, nouns, colour in _EXPANSES:
        covered = land.of(*terrains)
        labels, sizes = mesh.patches(covered | ((mesh.blurred(covered) > 0.5) & ~land.water))
        apt = (sizes >= _REGION_SIZES[0]) & (sizes <= _REGION_SIZES[1]) & land.of(terrains[0])
        found, first = np.unique(labels[apt], return_index=True)
        largest = found[np.argsort(-sizes[apt][first], kind="stable")]
        for label in largest[: round(1.4 * mesh.sparseness**1.5)]:
            hexes = tuple(map(mesh.hex, np.flatnonzero(labels == label).tolist()))
            yield Region(name=namer.expanse(nouns), colour=colour, hexes=hexes)


def sea_names(land: Land, namer: Namer) -> Iterator[Label]:
    """Each lies along one of the longest stretches of open water, where there is room to read it."""
    mesh = land.mesh
    sea = land.of("sea")
    framed = ~mesh.rim & (np.abs(mesh.y / mesh.height - 0.5) < 0.45)
    clear = (sea & ~mesh.beside(~sea) & framed).reshape(-1, mesh.frame.columns)
    edges = np.diff(np.pad(clear, ((0, 0), (1, 1))).astype(np.int8))
    (rows, starts), (_, ends) = np.nonzero(edges > 0), np.nonzero(edges < 0)
    middles: Ints = rows * mesh.frame.columns + (starts + ends) // 2
    room = np.zeros(mesh.size, np.float32)
    room[middles] = ends - starts
    depth = mesh.blurred(clear.ravel(), 3)
    for middle in _spread(
        mesh, room * depth, room >= max(7, mesh.width / 8), 2, 0.6 * max(mesh.width, mesh.height)
    ):
        name = namer.expanse("Sea,Sea,Deep,Gulf,Main")
        size = min(room[middle] * 105 / len(name), 14 * math.sqrt(mesh.size) ** 0.5 * mesh.sparseness)
        yield Label(at=mesh.hex(middle), text=name, kind="water", size=int(size))


def _spread(mesh: Mesh, appeal: Floats, fit: Mask, count: int, apart: float) -> list[int]:
    """Up to `count` of the most appealing hexes, no two closer than `apart`."""
    candidates = np.flatnonzero(fit)
    free, chosen = fit.copy(), list[int]()
    indexes = np.arange(mesh.size).reshape(-1, mesh.frame.columns)
    reach = math.ceil(apart * 1.2)
    for index in candidates[np.argsort(-appeal[candidates], kind="stable")].tolist():
        if len(chosen) == count:
            break
        if free[index]:
            chosen.append(index)
            y, x = divmod(index, mesh.frame.columns)
            near = indexes[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
            free[near[np.hypot(mesh.x[near] - mesh.x[index], mesh.y[near] - mesh.y[index]) < apart]] = False
    return chosen


def _settings(hexes: list[int], **masks: Mask) -> list[str]:
    return [next((name for name, mask in masks.items() if mask[index]), "open") for index in hexes]


def _dealt(settings: list[str], namer: Namer) -> Iterator[lore.Wonder]:
    """Of the wonders that suit each setting, one of those used least."""
    used = dict.fromkeys(lore.WONDERS, 0)
    for setting in settings:
        apt = (wonder for wonder in used if setting in wonder.settings)
        wonder = min(apt, key=lambda wonder: used[wonder] + 1.5 * namer.dice.random())
        used[wonder] += 1
        yield wonder


def _nearest(mesh: Mesh, origins: list[int], targets: list[int], names: list[str]) -> list[str]:
    xs, ys = mesh.x[targets], mesh.y[targets]
    return [names[np.hypot(xs - mesh.x[at], ys - mesh.y[at]).argmin()] if names else "" for at in origins]
