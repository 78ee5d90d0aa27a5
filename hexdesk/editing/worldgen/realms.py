"""Generates realms, which grow from the greatest settlements until mountains, water or distance stop them."""

import heapq
import math
from collections.abc import Iterator

import numpy as np

from hexdesk.editing.worldgen.names import NameGenerator
from hexdesk.editing.worldgen.noise_grid import Floats, NoiseGrid
from hexdesk.editing.worldgen.terrain import GeneratedTerrain
from hexdesk.model.cartography import Region
from hexdesk.model.features import Site

# No blue, which would pass for a river, and no green, which would be lost.
_COLOURS = ("#b23a3a", "#7d3fa0", "#c4701c", "#b03c82", "#6e4a2a", "#54408f")
_SETTLEMENTS_TO_A_REALM = 6
_MAX_REALMS = 12
_FURTHEST = 16  # hexes of open country from the seat
_SMALLEST = 12  # hexes
_SMALLEST_WILDERNESS = 45  # hexes; a smaller scrap of land goes to the realms beside it


def generate_realms(
    generated: GeneratedTerrain, settlements: list[int], sites: list[Site], name_generator: NameGenerator
) -> Iterator[Region]:
    """`settlements` are the hexes of the first of `sites`, the greatest first."""
    grid = generated.grid
    count = min(math.ceil(len(settlements) / _SETTLEMENTS_TO_A_REALM), _MAX_REALMS)
    spacing = math.sqrt((~generated.water).sum() / max(count, 1))
    seats = _choose_seats(grid, settlements[: 3 * count], count, 0.6 * spacing)
    hardship = _hardship(generated)
    lands = _grow(grid, hardship, [[seat] for seat in seats], min(0.9 * spacing, _FURTHEST))
    unclaimed = ~generated.water
    unclaimed[[index for land in lands for index in land]] = False
    scraps = unclaimed & (grid.components(unclaimed)[1] < _SMALLEST_WILDERNESS)
    lands = _grow(grid, np.where(scraps, hardship, np.inf), lands, grid.size)
    for number, (seat, land) in enumerate(zip(seats, lands, strict=True)):
        if len(land) >= _SMALLEST:
            yield Region(
                name=name_generator.realm(),
                colour=_COLOURS[number % len(_COLOURS)],
                realm=True,
                notes=f"Ruled from [[{sites[settlements.index(seat)].name}]].",
                hexes=tuple(map(grid.hex, sorted(land))),
            )


def _choose_seats(grid: NoiseGrid, candidates: list[int], count: int, apart: float) -> list[int]:
    seats: list[int] = []
    for index in candidates:
        if (np.hypot(grid.x[seats] - grid.x[index], grid.y[seats] - grid.y[index]) >= apart).all():
            seats.append(index)
    return seats[:count]


def _hardship(generated: GeneratedTerrain) -> Floats:
    """What it costs a realm to spread into each hex."""
    rough = generated.mask_of("forest", "dense-forest", "jungle", "swamp", "desert", "badlands", "snow")
    # The noise keeps a border across open country from being a ruled line.
    costs = np.exp(0.6 * generated.grid.noise("borders", 6)) * 0.9 + 0.6 * rough + 2 * generated.relief
    return np.where(generated.water, np.inf, costs)


def _grow(grid: NoiseGrid, hardship: Floats, starts: list[list[int]], reach: float) -> list[list[int]]:
    """Each realm's hexes, from those that it starts with, by Dijkstra's search from all at once."""
    lands: list[list[int]] = [[] for _ in starts]
    claimed: set[int] = set()
    frontier = [(0.0, index, number) for number, start in enumerate(starts) for index in start]
    heapq.heapify(frontier)
    while frontier:
        cost, index, number = heapq.heappop(frontier)
        if index in claimed:
            continue
        claimed.add(index)
        lands[number].append(index)
        for other in grid.neighbours[:, index].tolist():
            if other not in claimed and (onward := cost + float(hardship[other])) <= reach:
                heapq.heappush(frontier, (onward, other, number))
    return lands
