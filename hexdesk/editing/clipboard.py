"""Cutting, pasting and moving hexes with all that lies on them. Locked and hidden layers stay put."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeVar, get_args

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.area import Area
from hexdesk.editing.crossings import barred, crossings_by_gap, gap_of, settled, side_of
from hexdesk.editing.cutting import lines_outside, runs_inside
from hexdesk.editing.lines import L, on_map, shaped
from hexdesk.editing.painting import filled
from hexdesk.editing.things import is_open, region_with
from hexdesk.errors import Refused
from hexdesk.grid import Frame, Hex, Layout, Node
from hexdesk.model.cartography import LayerName, Region
from hexdesk.model.features import Crossing, HexDetail, Path, Site
from hexdesk.model.index import region_hexes, site_hexes
from hexdesk.model.layer import Cells
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK

T = TypeVar("T")
_LINES = ("paths", "rivers", "cliffs")


@dataclass(frozen=True)
class Clip:
    """A map never changes, so a copy is just the map and the hexes meant."""

    source: Map
    area: Area
    is_cut: bool = False  # the same things in a new place, so what parties have found stays found

    @property
    def middle(self) -> Hex:
        bounds = self.area.bounds
        return bounds.hex(bounds.rows // 2, bounds.columns // 2)

    def shift_to(self, layout: Layout, middle: Hex) -> Node:
        """The shift on the lattice, which keeps a shape whatever the parity, that puts its middle here."""
        (ax, ay), (bx, by) = self.source.layout.hex_node(self.middle), layout.hex_node(middle)
        return bx - ax, by - ay

    def landing(self, frame: Frame, shift: Node) -> Area:
        area = Area.of(frame)
        area.mask[_cells(self, frame, shift)[1]] = True
        return area


def cleared(world: Map, area: Area, terrain: bool = True) -> Map:
    """The map with nothing on these hexes; and with them blank, if `terrain`."""
    changes: dict[str, Any] = {field: lines_outside(area, getattr(world, field)) for field in _LINES}
    changes["sites"] = tuple(site for site in world.sites if site.at not in area)
    changes["labels"] = tuple(label for label in world.labels if label.at not in area)
    changes["regions"] = regions_within(world.regions, Area(area.frame, ~area.mask))
    changes = {field: value for field, value in changes.items() if is_open(world, field)}  # type: ignore[arg-type]
    if is_open(world, "paths"):
        changes["crossings"] = tuple(c for c in world.crossings if not any(at in area for at in c.between))
    if terrain and is_open(world, "terrain"):
        changes["hexes"] = {at: detail for at, detail in world.hexes.items() if at not in area}
        world = filled(world, area, BLANK)
    return settled(world, updated(world, changes))


def pasted(world: Map, clip: Clip, shift: Node) -> Map:
    """Terrain is replaced, and the rest is added to what lay there. What misses the map is left out."""
    source, frame = clip.source, world.frame
    if source.orientation != world.orientation:
        raise Refused(f"That was copied from a map of {source.orientation} hexes, and does not fit this one.")

    def there(at: Hex) -> Hex:
        x, y = source.layout.hex_node(at)
        return world.layout.hex_of((x + shift[0], y + shift[1]))

    landing, cells = Area.of(clip.area.frame), _cells(clip, frame, shift)
    landing.mask[cells[0]] = True
    lands = landing.__contains__

    def fresh(record: T) -> T:
        return record if clip.is_cut else _unfound(record)

    new: dict[str, list[Any]] = {f: _lines_moved(clip, getattr(source, f), frame, shift) for f in _LINES}
    new["sites"] = [replace(site, at=there(site.at)) for site in _on(landing, source.sites)]
    new["labels"] = [replace(label, at=there(label.at)) for label in source.labels if lands(label.at)]
    usable = {layer for layer in get_args(LayerName) if is_open(world, layer) and is_open(source, layer)}
    changes: dict[str, Any] = {f: (*getattr(world, f), *map(fresh, new[f])) for f in usable.intersection(new)}
    if "cliffs" in usable:
        changes["cliffs"] = tuple({side_of(c.high, c.low): c for c in changes["cliffs"]}.values())
    if "regions" in usable:
        moved = (
            replace(r, hexes=tuple(map(there, r.hexes))) for r in regions_within(source.regions, landing)
        )
        changes["regions"] = _merged(world, moved)
    after = world
    if "terrain" in usable:
        changes["hexes"] = world.hexes | {there(at): fresh(d) for at, d in source.hexes.items() if lands(at)}
        after = _with_terrain(world, source, *cells)
    after = updated(after, changes)
    built = dict(crossings_by_gap(after.crossings))
    for old in source.crossings if "paths" in usable else ():
        if any(map(lands, old.between)) and all(there(at) in frame for at in old.between):
            crossing = fresh(replace(old, between=(there(old.between[0]), there(old.between[1]))))
            if barred(after, gap_of(crossing)) or not barred(source, gap_of(old)):
                built[gap_of(crossing)] = crossing
    after = updated(after, {"crossings": tuple(built.values())})
    # Where the clip's own paths and rivers meet, its crossings are as the GM left them.
    own = replace(world, **{f: tuple(new[f]) if f in usable else () for f in _LINES})
    return settled(world, after, as_they_are=own)


def moved(world: Map, area: Area, shift: Node) -> Map:
    clip = Clip(world, area, is_cut=True)
    if len(clip.landing(world.frame, shift)) < len(area):
        raise Refused("Part of that would fall off the map. Grow the map first, or cut and paste.")
    return world if shift == (0, 0) else pasted(cleared(world, area), clip, shift)


def updated(world: Map, changes: dict[str, Any]) -> Map:
    """Sets only the fields that differ, so that all else keeps its identity and its caches."""
    differing = {field: value for field, value in changes.items() if value != getattr(world, field)}
    return replace(world, **differing) if differing else world


def regions_within(regions: Iterable[Region], kept: Area) -> tuple[Region, ...]:
    """The regions with only the hexes kept. One that loses them all goes."""
    held = ((region, kept.holds(region_hexes(region))) for region in regions)
    return tuple(
        region if inside.all() else replace(region, hexes=tuple(compress(region.hexes, inside.tolist())))
        for region, inside in held
        if inside.any()
    )


def _on(area: Area, sites: tuple[Site, ...]) -> Iterable[Site]:
    return compress(sites, area.holds(site_hexes(sites)).tolist())


def _lines_moved(clip: Clip, lines: tuple[L, ...], frame: Frame, shift: Node) -> list[L]:
    bounds, layout = clip.area.bounds, clip.source.layout
    corners = (
        layout.hex_node(bounds.hex(*cell)) for cell in ((-4, -4), (bounds.rows + 4, bounds.columns + 4))
    )
    inland = all(frame.layout.hex_of((x + shift[0], y + shift[1])) in frame for x, y in corners)
    return [
        part
        for line, piece in runs_inside(clip.area, lines)
        for shifted in [tuple((x + shift[0], y + shift[1]) for x, y in piece)]
        for run in ([shifted] if inland else on_map(frame, line, shifted))
        for part in shaped(frame.layout, line, run)
    ]


def _cells(clip: Clip, frame: Frame, shift: Node) -> tuple[Cells, Cells]:
    """The cells of the clip that land on the frame, and where they land."""
    (ys, xs), origin = clip.area.cells, clip.area.frame
    x, y = origin.layout.lattice(xs + origin.left, ys + origin.top)
    wide, tall = (3, 2) if frame.layout.flat else (2, 3)
    rows, columns = (y + shift[1]) // tall - frame.top, (x + shift[0]) // wide - frame.left
    on = (rows >= 0) & (rows < frame.rows) & (columns >= 0) & (columns < frame.columns)
    return (ys[on], xs[on]), (rows[on], columns[on])


def _with_terrain(world: Map, source: Map, here: Cells, there: Cells) -> Map:
    copied = source.terrain.array[here]
    translation = np.zeros(256, np.uint8)
    for byte in np.flatnonzero(np.bincount(copied)):
        world, translation[byte] = world.with_legend_for(source.terrain_ids[byte])
    return updated(world, {"terrain": world.terrain.painted(there, translation[copied])})


def _merged(world: Map, parts: Iterable[Region]) -> tuple[Region, ...]:
    """Part of a region joins the rest of it, where that is still on the map."""
    regions = list(world.regions)
    for part in parts:
        same = next(
            (i for i, region in enumerate(regions) if replace(region, hexes=part.hexes) == part), None
        )
        if same is None:
            regions.append(part)
        else:
            regions[same] = region_with(world, regions[same], part.hexes)
    return tuple(regions)


def _unfound(record: Any) -> Any:
    if isinstance(record, HexDetail) and record.feature:
        return replace(record, feature=replace(record.feature, found_by=()))
    return replace(record, found_by=()) if isinstance(record, Path | Crossing | Site) else record
