"""Reads the generator's `.map` save: one record a line, around an SVG drawing of many lines."""

from typing import Any, TypeVar

import numpy as np
from msgspec import Struct

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.json_records import Pixels, parse_json, to_record
from hexdesk.files.importers.common.limits import reporting_damage
from hexdesk.files.importers.maps.azgaar.drawing import Drawing
from hexdesk.files.importers.maps.azgaar.pack_cells import rebuild_cells
from hexdesk.files.importers.maps.azgaar.records import (
    AzgaarFile,
    Biome,
    Burg,
    Cells,
    Feature,
    FreeLabel,
    Ints,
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
from hexdesk.files.importers.maps.azgaar.settings import read_settings_line
from hexdesk.files.progress import Progress

T = TypeVar("T")
_LINES = {
    "header": 0, "settings": 1, "biomes": 3, "notes": 4, "drawing": 5, "grid": 6, "heights": 7,
    "features of the grid": 9, "coasts": 10, "features": 12, "cultures": 13, "states": 14, "burgs": 15,
    "cells’ biomes": 16, "cells’ states": 25, "cells’ provinces": 27, "religions": 29, "provinces": 30,
    "rivers": 32, "markers": 35, "routes": 37, "zones": 38, "labels": 47,
}  # fmt: skip
_ROUTES_SAVED_FROM = (1, 99)
_LABELS_SAVED_FROM = (1, 140)
_CUT_SHORT = "the file is cut short. Save it again from Azgaar’s generator."


class _Grid(Struct):
    spacing: Length
    points: list[tuple[Pixels, Pixels]]
    boundary: list[tuple[Pixels, Pixels]]
    features: Any = None


class _Lines:
    """The records of a save, by name."""

    def __init__(self, text: str, version: tuple[int, int]) -> None:
        # The generator ends records with CRLF, but version control and editors change that.
        ending = next((ending for ending in ("\r\n", "\n") if ending in text[:1000]), "\r")
        start = text.find(f"{ending}<svg")
        end = text.find(f'{ending}{{"spacing"', max(start, 0))
        if min(start, end) < 0:
            raise BadInput(_CUT_SHORT)
        before = text[:start].split(ending, _LINES["drawing"] - 1)
        after = text[end + len(ending) :].split(ending, _LINES["labels"])
        self._lines = [*before, text[start:end], *after]
        last = "routes" if version >= _ROUTES_SAVED_FROM else "markers"
        if len(before) != _LINES["drawing"] or len(self._lines) <= _LINES[last]:
            raise BadInput(_CUT_SHORT)

    def text(self, name: str) -> str:
        return self._lines[_LINES[name]].strip() if _LINES[name] < len(self._lines) else ""

    def things(self, name: str, record_type: type[T], numbered_from: int = 0) -> list[T]:
        value = parse_json(self.text(name) or "[]", f"the list of {name}")
        return things(value, record_type, name, numbered_from)

    def numbers(self, name: str, count: int) -> Ints:
        text = self.text(name)
        if text.count(",") + 1 != count:
            raise BadInput(
                f"the list of {name} has {text.count(',') + 1:,} values where Hexdesk expects {count:,}. "
                "In the generator, choose Export, then Full JSON, and import that file."
            )
        with reporting_damage(f"the list of {name}", ValueError, OverflowError):
            return np.array([int(number) for number in text.split(",")], np.int32).astype(np.int64)


def read_save(text: str, version: tuple[int, int], progress: Progress) -> AzgaarFile:
    lines = _Lines(text, version)
    size = to_record(lines.text("header").split("|", 6)[4:6], tuple[Length, Length], "the map’s size")
    settings = read_settings_line(lines.text("settings"))
    grid: _Grid = to_record(parse_json(lines.text("grid"), "its grid"), _Grid, "its grid")
    features = lines.things("features", Feature)
    source = AzgaarFile(
        name=settings.name,
        size=size,
        spacing=grid.spacing,
        units=settings.to_units(),
        cells=_read_cells(lines, grid, features),
        biomes=_read_biomes(lines),
        features=features,
        burgs=lines.things("burgs", Burg, 1),
        states=lines.things("states", Territory, 1),
        provinces=lines.things("provinces", Territory, 1),
        cultures=lines.things("cultures", Thing, 1),
        religions=lines.things("religions", Thing, 1),
        zones=lines.things("zones", Thing),
        rivers=lines.things("rivers", Watercourse),
        markers=lines.things("markers", Marker),
        ways=lines.things("routes", Way),
        labels=lines.things("labels", FreeLabel),
        notes=lines.things("notes", Note),
    )
    settings.hide_labels(source.labels)
    drawing = Drawing(lines.text("drawing"), progress)
    if version < _ROUTES_SAVED_FROM:
        source.ways = drawing.ways()
    else:
        drawing.hide_ways(source.ways)
    if version < _LABELS_SAVED_FROM:
        source.labels = drawing.labels()
        source.zones = source.zones or drawing.zones()
    return source


def _read_cells(lines: _Lines, grid: _Grid, features: list[Feature]) -> Cells:
    check_cell_count(max(len(grid.points), len(grid.boundary)))
    height, grid_feature, coast = (
        lines.numbers(name, len(grid.points)) for name in ("heights", "features of the grid", "coasts")
    )
    grid_lakes = [each.i for each in things(grid.features, Feature, "features") if each.type == "lake"]
    in_lake = np.isin(grid_feature, grid_lakes)
    boundary = np.array(grid.boundary).reshape(-1, 2)
    points, origins = rebuild_cells(np.array(grid.points), boundary, grid.spacing, height, coast, in_lake)
    biome, state, province = (
        lines.numbers(name, len(points)) for name in ("cells’ biomes", "cells’ states", "cells’ provinces")
    )
    # The grid and the cells number their features differently, so a lake is found by its first cell.
    cell_feature = grid_feature[origins].tolist()
    lake_of = {
        cell_feature[lake.first_cell]: lake.i
        for lake in features
        if lake.type == "lake" and 0 <= lake.first_cell < len(points)
    }
    feature = np.array([lake_of.get(each, -1) for each in cell_feature], np.int64)
    return Cells(points, height[origins], biome, state, province, feature)


def _read_biomes(lines: _Lines) -> list[Biome]:
    text = lines.text("biomes")
    if text.startswith("["):
        return lines.things("biomes", Biome)
    colours, _, names, *_ = (part.split(",", 256) for part in (*text.split("|", 2), "", ""))
    return [
        Biome(i=i, name=name, color=colour)
        for i, (name, colour) in enumerate(zip(names, colours, strict=False))
    ]
