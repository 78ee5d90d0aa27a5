"""Reads the generator's Full JSON export."""

from typing import Any

import numpy as np
import shapely
from msgspec import Struct
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.json_records import Pixels, to_record
from hexdesk.files.importers.maps.azgaar.records import (
    SEA_LEVEL,
    Amount,
    AzgaarFile,
    Biome,
    Burg,
    Cells,
    Feature,
    FreeLabel,
    Index,
    Length,
    Marker,
    Note,
    Territory,
    Thing,
    Watercourse,
    Way,
    check_cell_count,
    things,
)
from hexdesk.files.importers.maps.azgaar.settings import read_settings

_MAIN_ROAD = 5  # what a road adds to a cell's `road`; a trail adds 1
_ROADS_GUESSED = (
    "This export says only which cells have a road, so how they join is guessed. The .map has the real roads"
)


class _Cell(Struct):
    p: tuple[Pixels, Pixels]
    h: Amount
    biome: Index = 0
    state: Index = 0
    province: Index = 0
    f: Index = 0
    c: list[Index] = []  # its neighbours
    road: Amount = 0


class _Info(Struct, rename="camel"):
    map_name: str = ""
    width: Length | None = None
    height: Length | None = None


class _Grid(Struct, rename="camel"):
    spacing: Length
    cells_x: Length
    cells_y: Length


class _OldBiomes(Struct):
    name: list[str] = []
    color: list[str] = []


def read_export(document: dict[str, Any]) -> AzgaarFile:
    pack = document.get("pack")
    if not (
        isinstance(pack, dict)
        and isinstance(pack.get("cells"), list)
        and isinstance(document.get("grid"), dict)
    ):
        raise BadInput(
            "it is one of the partial exports of Azgaar’s generator, such as Minimal, which lack the terrain "
            "or the scale. Import the .map file or the Full JSON."
        )
    check_cell_count(len(pack["cells"]))
    cells: list[_Cell] = to_record(pack["cells"], list[_Cell], "the list of cells")
    info: _Info = to_record(document["info"], _Info, "the map’s size")
    grid_size = {key: document["grid"].get(key) for key in ("spacing", "cellsX", "cellsY")}
    grid: _Grid = to_record(grid_size, _Grid, "its grid")
    settings = read_settings(document.get("settings"))
    columns = np.array([(c.h, c.biome, c.state, c.province, c.f) for c in cells], np.int64).reshape(-1, 5)
    source = AzgaarFile(
        name=info.map_name or settings.name,
        size=(info.width or grid.cells_x * grid.spacing, info.height or grid.cells_y * grid.spacing),
        spacing=grid.spacing,
        units=settings.to_units(),
        cells=Cells(np.array([cell.p for cell in cells]).reshape(-1, 2), *columns.T),
        biomes=things(pack.get("biomes"), Biome, "biomes") or _old_biomes(document.get("biomesData", {})),
        features=things(pack.get("features"), Feature, "features"),
        burgs=things(pack.get("burgs"), Burg, "burgs", 1),
        states=things(pack.get("states"), Territory, "states", 1),
        provinces=things(pack.get("provinces"), Territory, "provinces", 1),
        cultures=things(pack.get("cultures"), Thing, "cultures", 1),
        religions=things(pack.get("religions"), Thing, "religions", 1),
        zones=things(pack.get("zones"), Thing, "zones"),
        rivers=things(pack.get("rivers"), Watercourse, "rivers"),
        markers=things(pack.get("markers"), Marker, "markers"),
        ways=things(pack.get("routes"), Way, "routes"),
        labels=things(pack.get("addedLabels"), FreeLabel, "labels"),
        notes=things(document.get("notes"), Note, "notes"),
    )
    settings.hide_labels(source.labels)
    if "addedLabels" not in pack:
        source.remarks.append("Any labels that you added in the generator: only the .map has them")
    if "routes" not in pack and (ways := _guess_ways(cells, source.burgs)):
        source.ways = ways
        source.remarks.append(_ROADS_GUESSED)
    return source


def _old_biomes(value: Any) -> list[Biome]:
    biomes: _OldBiomes = to_record(value, _OldBiomes, "the list of biomes")
    pairs = zip(biomes.name[:256], biomes.color, strict=False)
    return [Biome(i=i, name=name, color=colour) for i, (name, colour) in enumerate(pairs)]


def _guess_ways(cells: list[_Cell], burgs: list[Burg]) -> list[Way]:
    """Joins neighbouring cells that have a road by a minimum spanning forest, main roads first."""
    on_way = {index for index, cell in enumerate(cells) if cell.road and cell.h >= SEA_LEVEL}
    pairs = sorted({(a, b) for a in on_way for b in cells[a].c[:20] if a < b and b in on_way})
    if not pairs:
        return []
    points = np.array([cell.p for cell in cells])
    for burg in burgs:
        if burg.cell in on_way and burg.x is not None and burg.y is not None:
            points[burg.cell] = burg.x, burg.y
    is_main = np.array([cell.road >= _MAIN_ROAD for cell in cells])
    starts, ends = np.array(pairs, np.int32).T
    lengths = np.hypot(*(points[starts] - points[ends]).T) + 1
    weights = np.where(is_main[starts] & is_main[ends], lengths / 1000, lengths)
    forest = minimum_spanning_tree(coo_array((weights, (starts, ends)), shape=(len(cells), len(cells))))
    steps = np.column_stack(forest.nonzero())
    main = is_main[steps].all(1)
    found = [
        {"i": -1, "group": group, "points": shapely.get_coordinates(line).tolist()}
        for group, chosen in (("roads", main), ("trails", ~main))
        for line in shapely.get_parts(
            shapely.line_merge(shapely.MultiLineString(list(points[steps[chosen]])))
        )
    ]
    return things(found, Way, "routes")
