"""The terrain of a child map: the parent's, with ragged borders and some patches of related terrain."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hexdesk.editing.zoom.enlargement import Enlargement
from hexdesk.grid import ACROSS, Hex
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK

Floats = NDArray[np.float64]

# Lengths are in the parent's hexes.
_BENDS = 1.1  # the distance between one bay or headland and the next
_BEND_DEPTH = 0.13
_COAST_SHARE = 0.65  # of that, so that no headland looks like a way over the water
_FRAYING = 0.08  # how far one land terrain is scattered into the next, besides
_FURTHEST_SHIFT = 0.3  # under a half, so that the middle of a hex is always its own terrain
_PATCHES = 0.6
_PLAIN_MIDDLE = 0.2  # no patch comes nearer than this to a hex's centre
_PATCHES_BEYOND = 1.3  # standard deviations, which makes each of the two kinds about a tenth of the land
_WAVES = 16
_HARBOURS = ("capital", "city", "town", "port")

# The two kinds of patch in each terrain. None is water or mountains, which could bar the way.
_PATCHES_IN = {
    "plains": ("grassland", "hills"),
    "grassland": ("plains", "light-forest"),
    "farmland": ("grassland", "light-forest"),
    "light-forest": ("grassland", "forest"),
    "forest": ("light-forest", "dense-forest"),
    "dense-forest": ("forest", "forested-hills"),
    "jungle": ("dense-forest", "swamp"),
    "hills": ("grassland", "forested-hills"),
    "forested-hills": ("hills", "forest"),
    "mountains": ("hills", "mountains"),
    "badlands": ("desert", "hills"),
    "desert": ("desert", "badlands"),
    "swamp": ("light-forest", "swamp"),
    "tundra": ("hills", "snow"),
    "snow": ("tundra", "snow"),
    "snowy-peaks": ("snow", "snowy-peaks"),
    "snowy-forest": ("tundra", "snowy-forest"),
    "scrub": ("plains", "hills"),
    "dead-forest": ("scrub", "dead-forest"),
}


def with_blended_terrain(enlargement: Enlargement, child: Map) -> Map:
    terrain: dict[Hex, str] = {}
    for parent_hex in enlargement.parent_rect:
        terrain.update(zip(enlargement.hexes_in(parent_hex), _blend(enlargement, parent_hex), strict=True))
    for parent_hex in enlargement.parent_rect:
        terrain.update(_harbour(enlargement, parent_hex))
    for at, own in _spokes(enlargement):
        if enlargement.terrains[terrain[at]].water != enlargement.terrains[own].water:
            terrain[at] = own
    terrain.update(_under_open_paths(enlargement))
    by_terrain: dict[str, list[Hex]] = {}
    for at, name in terrain.items():
        by_terrain.setdefault(name, []).append(at)
    for name, hexes in by_terrain.items():
        child = child.with_terrain(hexes, name)
    return child


def _blend(enlargement: Enlargement, parent_hex: Hex) -> Iterator[str]:
    """The terrain of each of the child's hexes in one of the parent's.

    Each takes that of the parent at a point a little way off, so borders wander. The coast wanders smoothly.
    """
    layout, own = enlargement.layout, enlargement.terrain(parent_hex)
    around = [parent_hex, *layout.neighbours(parent_hex)]
    terrains = [enlargement.terrain(at) if _mixes(enlargement, parent_hex, at) else own for at in around]
    centres = np.array([layout.centre(at) for at in around]) / ACROSS
    nodes = np.multiply(layout.hex_node(parent_hex), enlargement.across) + enlargement.offsets
    points = nodes * np.array(layout.unit) / (ACROSS * enlargement.across)

    def distances(shift: Floats) -> Floats:
        length = np.linalg.norm(shift, axis=1, keepdims=True)
        shifted = points + shift / np.maximum(1, length / _FURTHEST_SHIFT)
        return np.asarray(np.linalg.norm(shifted[:, None] - centres, axis=2))

    bend = _shifts(points, _BENDS, "bends") * _BEND_DEPTH
    fray = _shifts(points, 2 / enlargement.across, "fraying") * _FRAYING
    wet = np.array([terrain.water is not None for terrain in terrains])
    smooth = distances(bend * _COAST_SHARE).argmin(1)
    frayed = np.where(wet, np.inf, distances(bend + fray)).argmin(1)
    patchiness = _noise(points, _PATCHES, "patches")
    in_middle = np.linalg.norm(points - centres[0], axis=1) < _PLAIN_MIDDLE
    for index, choice in enumerate(np.where(wet[smooth], smooth, frayed).tolist()):
        name = terrains[choice].id
        if name in _PATCHES_IN and abs(patchiness[index]) > _PATCHES_BEYOND and not in_middle[index]:
            patch = _PATCHES_IN[name][int(patchiness[index] > 0)]
            if not (wet[choice] or enlargement.terrains[patch].water):
                name = patch
        yield name


def _mixes(enlargement: Enlargement, own: Hex, other: Hex) -> bool:
    """Whether a hex may take terrain from a neighbour. What is fogged for the players must not spread."""
    concealed = concealed_hexes(enlargement.parent.regions)
    if enlargement.stand_in(other) in concealed and enlargement.stand_in(own) not in concealed:
        return False
    return BLANK not in (enlargement.terrain(own).id, enlargement.terrain(other).id)


def _harbour(enlargement: Enlargement, parent_hex: Hex) -> Iterator[tuple[Hex, str]]:
    """A bay that reaches a town on the coast, which would otherwise be left half a hex inland."""
    parent, layout = enlargement.parent, enlargement.layout
    if parent_hex not in parent.hex_rect or enlargement.terrain(parent_hex).water:
        return
    if not any(
        site.kind in _HARBOURS and site.visibility == "obvious" for site in parent.sites_at(parent_hex)
    ):
        return
    around = layout.neighbours(parent_hex)
    wet = [bool(enlargement.terrain(at).water) and _mixes(enlargement, parent_hex, at) for at in around]
    if not any(wet):
        return
    direction = max(range(6), key=lambda d: (wet[d], wet[d - 1] + wet[(d + 1) % 6]))
    water, hand = enlargement.terrain(around[direction]).id, 1 if wet[(direction + 1) % 6] else -1
    for distance, at in enumerate(enlargement.spoke(parent_hex, around[direction])[1:-1]):
        for _ in range(1 + min(distance + 1, enlargement.across - distance - 1) // 2):  # widest at its mouth
            yield at, water
            at = layout.neighbour(at, direction + 2 * hand)


def _spokes(enlargement: Enlargement) -> Iterator[tuple[Hex, str]]:
    """The hexes between each two neighbours that are both land or both water, with the parent's terrain.

    The coast must not cut these, or a way that the parent has would be lost.
    """
    for start in enlargement.parent_rect:
        for end in enlargement.layout.neighbours(start):
            same_element = enlargement.terrain(start).water == enlargement.terrain(end).water
            if start < end and end in enlargement.parent_rect and same_element:
                yield from _along_spoke(enlargement, start, end)


def _under_open_paths(enlargement: Enlargement) -> Iterator[tuple[Hex, str]]:
    """The hexes of obvious paths, with the parent's terrain, so that following one costs what it did.

    A strip of terrain under any other path would give it away.
    """
    for path in enlargement.parent.paths:
        if path.visibility == "obvious":
            for step in pairwise(path.hexes):
                if all(at in enlargement.parent_rect for at in step):
                    yield from _along_spoke(enlargement, *sorted(step))


def _along_spoke(enlargement: Enlargement, start: Hex, end: Hex) -> Iterator[tuple[Hex, str]]:
    for index, at in enumerate(enlargement.spoke(start, end)):
        yield at, enlargement.terrain(start if index <= enlargement.across // 2 else end).id


def _shifts(points: Floats, span: float, purpose: str) -> Floats:
    return np.column_stack([_noise(points, span, f"{purpose} {axis}") for axis in "xy"])


def _noise(points: Floats, span: float, purpose: str) -> Floats:
    """Smooth noise of deviation 1 that depends only on the points, with features about `span` apart."""
    waves, phases = _waves(purpose)
    return np.asarray(np.sin(points @ waves / span + phases).sum(1) * math.sqrt(2 / _WAVES))


@cache
def _waves(purpose: str) -> tuple[Floats, Floats]:
    """The wave vectors and the phases that add up to one noise."""
    rng = np.random.default_rng(list(purpose.encode()))
    angles, phases = rng.uniform(0, math.tau, (2, _WAVES))
    frequencies = math.tau * rng.uniform(0.6, 1.5, _WAVES)
    return np.array([np.cos(angles), np.sin(angles)]) * frequencies, phases
