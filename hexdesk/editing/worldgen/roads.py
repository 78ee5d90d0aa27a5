"""Generates roads between the settlements, along the paths that the route planner finds."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.crossings import side_of, with_crossings
from hexdesk.editing.worldgen.noise_grid import Floats, Ints, NoiseGrid
from hexdesk.editing.worldgen.terrain import TERRAIN_BYTES, GeneratedTerrain
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Path
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.routing.planner import Planner
from hexdesk.routing.step_weights import SearchOptions, SearchStart

_SEARCH_OPTIONS = SearchOptions(allow=("swim", "climb"))
_TOWN_KINDS = ("capital", "city", "town")


def with_roads(
    hex_map: Map, generated: GeneratedTerrain, settlements: list[int], report: Callable[[float], None]
) -> Map:
    """The map with roads and their crossings. Its first sites must be the settlements, largest first."""
    # With every river a hazard, the planner takes the way that needs the fewest bridges.
    cost_map = replace(hex_map, rivers=tuple(replace(river, rapid=True) for river in hex_map.rivers))
    # Patches of rougher terrain make a road wind even where the real terrain is uniform.
    rough = ~generated.water & (generated.grid.noise("rough going", 4) > 0.75)
    rougher = np.where(
        generated.mask_of("grassland", "plains", "farmland"),
        TERRAIN_BYTES["hills"],
        TERRAIN_BYTES["mountains"],
    )
    cells = np.divmod(np.flatnonzero(rough), hex_map.hex_rect.columns)
    cost_map = replace(cost_map, terrain=hex_map.terrain.with_cells(cells, rougher[rough]))
    planner = Planner(Campaign(maps=(cost_map,)), cost_map, Party(), "all")
    towns = sum(site.kind in _TOWN_KINDS for site in hex_map.sites)
    grid = generated.grid
    islands = grid.components(~generated.water)[0]
    links = list(_links(grid, islands, settlements, towns))
    paths: list[Path] = []
    built: set[tuple[Hex, Hex]] = set()
    reached: set[Hex] = set()
    on_road = np.zeros(hex_map.terrain.shape, np.bool_)
    for done, (origin, target) in enumerate(links):
        report(done / len(links))
        site = hex_map.sites[origin]
        goal = settlements[target]
        if origin >= towns:  # or its road would run beside another
            goals = np.append(goal, np.flatnonzero(on_road))
            goal = _nearest(grid, settlements[origin], goals[islands[goals] == islands[goal]])
        hexes = planner.path(_SEARCH_OPTIONS, SearchStart(site.at), grid.hex(goal))
        if origin >= towns and hexes[-1] in reached:  # a minor road goes only as far as the first road
            hexes = hexes[: next(n for n, at in enumerate(hexes) if at in reached) + 1]
        for exists, stretch in groupby(pairwise(hexes), lambda step: side_of(*step) in built):
            if not exists:
                steps = list(stretch)
                run = (steps[0][0], *(end for _, end in steps))
                paths.append(Path(kind="trail" if site.kind == "hamlet" else "road", hexes=run))
        built.update(side_of(*step) for step in pairwise(hexes))
        reached.update(hexes)
        on_road[hex_map.hex_rect.cells(hexes)] = True
    return with_crossings(replace(hex_map, paths=tuple(paths)), paths)


def _nearest(grid: NoiseGrid, origin: int, others: Ints) -> int:
    return int(others[np.hypot(grid.x[others] - grid.x[origin], grid.y[others] - grid.y[origin]).argmin()])


def _links(grid: NoiseGrid, islands: Ints, settlements: list[int], towns: int) -> Iterator[tuple[int, int]]:
    """The pairs of settlements to join, as indexes.

    Towns form a relative neighbourhood graph: two are linked unless a third is nearer to both. A smaller
    settlement is linked to the nearest larger one.
    """
    xs, ys = grid.x[settlements], grid.y[settlements]
    island = islands[settlements]
    distances: Floats = np.where(
        island[:, None] == island, np.hypot(xs[:, None] - xs, ys[:, None] - ys), np.inf
    )
    for origin in range(1, len(settlements)):
        to_larger = distances[origin, :origin]
        if origin < towns:
            detours = np.maximum(distances[origin, :towns], distances[:origin, :towns]).min(1)
            targets = np.flatnonzero(to_larger <= detours).tolist()
        else:
            targets = [int(to_larger.argmin())]
        yield from ((origin, target) for target in targets if to_larger[target] < np.inf)
