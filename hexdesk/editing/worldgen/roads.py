"""Roads between the settlements, each the way that the route planner would take."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.crossings import side_of, with_crossings
from hexdesk.editing.worldgen.land import BYTES, Land
from hexdesk.editing.worldgen.mesh import Floats
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Path
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.travel.planner import Planner, Start
from hexdesk.travel.tariff import Terms

_TERMS = Terms(allow=("swim", "climb"))
_TRUNK = ("capital", "city", "town")


def with_roads(world: Map, land: Land, homes: list[int], report: Callable[[float], None]) -> Map:
    """The first of the map's sites are the settlements at `homes`, the greatest first."""
    # With every river a hazard, the planner takes the way that needs the fewest bridges.
    survey = replace(world, rivers=tuple(replace(river, rapid=True) for river in world.rivers))
    # And with patches of rougher going, a road winds even where the land is all alike.
    rough = ~land.water & (land.mesh.noise("rough going", 4) > 0.75)
    rougher = np.where(land.of("grassland", "plains", "farmland"), BYTES["hills"], BYTES["mountains"])
    cells = np.divmod(np.flatnonzero(rough), world.frame.columns)
    survey = replace(survey, terrain=world.terrain.painted(cells, rougher[rough]))
    planner = Planner(Campaign(maps=(survey,)), survey, Party(), "all")
    towns = sum(site.kind in _TRUNK for site in world.sites)
    links = list(_links(land, homes, towns))
    paths: list[Path] = []
    built: set[tuple[Hex, Hex]] = set()
    reached: set[Hex] = set()
    for done, (origin, target) in enumerate(links):
        report(done / len(links))
        site = world.sites[origin]
        hexes = planner.path(_TERMS, Start(site.at), world.sites[target].at)
        if origin >= towns and hexes[-1] in reached:  # a lane goes only as far as the first road
            hexes = hexes[: next(n for n, at in enumerate(hexes) if at in reached) + 1]
        for old, stretch in groupby(pairwise(hexes), lambda step: side_of(*step) in built):
            if not old:
                steps = list(stretch)
                run = (steps[0][0], *(end for _, end in steps))
                paths.append(Path(kind="trail" if site.kind == "hamlet" else "road", hexes=run))
        built.update(side_of(*step) for step in pairwise(hexes))
        reached.update(hexes)
    return with_crossings(replace(world, paths=tuple(paths)), paths)


def _links(land: Land, homes: list[int], towns: int) -> Iterator[tuple[int, int]]:
    """Two towns are linked unless a third lies between them; a lesser place, to the nearest greater one."""
    xs, ys = land.mesh.x[homes], land.mesh.y[homes]
    island = land.mesh.patches(~land.water)[0][homes]
    apart: Floats = np.where(island[:, None] == island, np.hypot(xs[:, None] - xs, ys[:, None] - ys), np.inf)
    for origin in range(1, len(homes)):
        ways = apart[origin, :origin]
        if origin < towns:
            detours = np.maximum(apart[origin, :towns], apart[:origin, :towns]).min(1)
            targets = np.flatnonzero(ways <= detours).tolist()
        else:
            targets = [int(ways.argmin())]
        yield from ((origin, target) for target in targets if ways[target] < np.inf)
