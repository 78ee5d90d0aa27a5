"""Cuts, pastes and moves hexes with all that lies on them. Locked and hidden layers do not change."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeVar, get_args

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.area import Area
from hexdesk.editing.crossings import barred, crossings_by_slot, gap_of, side_of, sync_crossings
from hexdesk.editing.cutting import lines_outside, runs_inside
from hexdesk.editing.lines import LineT, on_map, shaped
from hexdesk.editing.painting import filled
from hexdesk.editing.things import is_editable, region_with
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
    """What was copied or cut. A map is immutable, so this is just the map and the chosen hexes."""

    source: Map
    area: Area
    is_cut: bool = False  # a cut moves things, so what parties have found stays found

    @property
    def middle(self) -> Hex:
        bounds = self.area.bounds
        return bounds.hex(bounds.rows // 2, bounds.columns // 2)

    def shift_to(self, layout: Layout, middle: Hex) -> Node:
        """The lattice shift that puts its middle at `middle`. It keeps the shape at either parity."""
        (ax, ay), (bx, by) = self.source.layout.hex_node(self.middle), layout.hex_node(middle)
        return bx - ax, by - ay

    def landing(self, frame: Frame, shift: Node) -> Area:
        """The hexes of a map that it would cover after this shift."""
        area = Area.of(frame)
        area.mask[_landing_cells(self, frame, shift)[1]] = True
        return area


def cleared(world: Map, area: Area, terrain: bool = True) -> Map:
    """The map with nothing on these hexes. With `terrain`, their terrain and notes are erased too."""
    changes: dict[str, Any] = {field: lines_outside(area, getattr(world, field)) for field in _LINES}
    changes["sites"] = tuple(site for site in world.sites if site.at not in area)
    changes["labels"] = tuple(label for label in world.labels if label.at not in area)
    changes["regions"] = regions_within(world.regions, Area(area.frame, ~area.mask))
    changes = {field: value for field, value in changes.items() if is_editable(world, field)}  # type: ignore[arg-type]
    if is_editable(world, "paths"):
        changes["crossings"] = tuple(c for c in world.crossings if not any(at in area for at in c.between))
    if terrain and is_editable(world, "terrain"):
        changes["hexes"] = {at: detail for at, detail in world.hexes.items() if at not in area}
        world = filled(world, area, BLANK)
    return sync_crossings(world, with_changes(world, changes))


def pasted(world: Map, clip: Clip, shift: Node) -> Map:
    """The map with the clipboard pasted at a shift.

    Terrain is replaced, and everything else is added to what was there. What falls off the map is left out.
    """
    source, frame = clip.source, world.frame
    if source.orientation != world.orientation:
        raise Refused(f"That was copied from a map of {source.orientation} hexes, and does not fit this one.")

    def target_of(at: Hex) -> Hex:
        x, y = source.layout.hex_node(at)
        return world.layout.hex_of((x + shift[0], y + shift[1]))

    fitting, cells = Area.of(clip.area.frame), _landing_cells(clip, frame, shift)
    fitting.mask[cells[0]] = True
    fits = fitting.__contains__

    def copy_of(record: T) -> T:
        return record if clip.is_cut else _without_finders(record)

    # The things to add, by the map's field.
    new: dict[str, list[Any]] = {f: _shifted_lines(clip, getattr(source, f), frame, shift) for f in _LINES}
    new["sites"] = [replace(site, at=target_of(site.at)) for site in _sites_in(fitting, source.sites)]
    new["labels"] = [replace(label, at=target_of(label.at)) for label in source.labels if fits(label.at)]

    editable = {
        layer for layer in get_args(LayerName) if is_editable(world, layer) and is_editable(source, layer)
    }
    changes: dict[str, Any] = {
        f: (*getattr(world, f), *map(copy_of, new[f])) for f in editable.intersection(new)
    }
    if "cliffs" in editable:  # a side holds one cliff, and the pasted one wins
        changes["cliffs"] = tuple({side_of(c.high, c.low): c for c in changes["cliffs"]}.values())
    if "regions" in editable:
        moved_regions = (
            replace(r, hexes=tuple(map(target_of, r.hexes))) for r in regions_within(source.regions, fitting)
        )
        changes["regions"] = _merge_regions(world, moved_regions)
    after = world
    if "terrain" in editable:
        changes["hexes"] = world.hexes | {
            target_of(at): _laid_over(world.hexes.get(target_of(at)), copy_of(detail))
            for at, detail in source.hexes.items()
            if fits(at)
        }
        after = _with_terrain(world, source, *cells)
    after = with_changes(after, changes)

    built = dict(crossings_by_slot(after.crossings))
    copied_crossings = source.crossings if "paths" in editable else ()
    for old in copied_crossings:
        if any(map(fits, old.between)) and all(target_of(at) in frame for at in old.between):
            crossing = copy_of(replace(old, between=(target_of(old.between[0]), target_of(old.between[1]))))
            if barred(after, gap_of(crossing)) or not barred(source, gap_of(old)):
                built[gap_of(crossing)] = crossing
    after = with_changes(after, {"crossings": tuple(built.values())})
    # Where the pasted paths and rivers meet each other, keep their crossings as the GM left them.
    pasted_lines = replace(world, **{f: tuple(new[f]) if f in editable else () for f in _LINES})
    return sync_crossings(world, after, already_synced=pasted_lines)


def moved(world: Map, area: Area, shift: Node) -> Map:
    clip = Clip(world, area, is_cut=True)
    if len(clip.landing(world.frame, shift)) < len(area):
        raise Refused("Part of that would fall off the map. Grow the map first, or cut and paste.")
    return world if shift == (0, 0) else pasted(cleared(world, area), clip, shift)


def with_changes(world: Map, changes: dict[str, Any]) -> Map:
    """The map with these fields. Equal ones are not replaced, and so keep their identity and caches."""
    differing = {field: value for field, value in changes.items() if value != getattr(world, field)}
    return replace(world, **differing) if differing else world


def regions_within(regions: Iterable[Region], kept: Area) -> tuple[Region, ...]:
    """The regions with only the hexes in `kept`. A region that loses them all is dropped."""
    result = []
    for region in regions:
        inside = kept.holds(region_hexes(region))
        if not inside.any():
            continue
        if not inside.all():
            region = replace(region, hexes=tuple(compress(region.hexes, inside.tolist())))
        result.append(region)
    return tuple(result)


def _sites_in(area: Area, sites: tuple[Site, ...]) -> Iterable[Site]:
    return compress(sites, area.holds(site_hexes(sites)).tolist())


def _shifted_lines(clip: Clip, lines: tuple[LineT, ...], frame: Frame, shift: Node) -> list[LineT]:
    """The parts of these lines that are in the clipboard, shifted and cut to fit the map."""
    bounds, layout = clip.area.bounds, clip.source.layout
    corners = (
        layout.hex_node(bounds.hex(*cell)) for cell in ((-4, -4), (bounds.rows + 4, bounds.columns + 4))
    )
    all_fit = all(frame.layout.hex_of((x + shift[0], y + shift[1])) in frame for x, y in corners)
    result: list[LineT] = []
    for line, piece in runs_inside(clip.area, lines):
        shifted = tuple((x + shift[0], y + shift[1]) for x, y in piece)
        runs = [shifted] if all_fit else on_map(frame, line, shifted)
        for run in runs:
            result += shaped(frame.layout, line, run)
    return result


def _landing_cells(clip: Clip, frame: Frame, shift: Node) -> tuple[Cells, Cells]:
    """The clipboard's cells that land on the map, and where they land."""
    (ys, xs), origin = clip.area.cells, clip.area.frame
    x, y = origin.layout.lattice(xs + origin.left, ys + origin.top)
    wide, tall = (3, 2) if frame.layout.flat else (2, 3)
    rows, columns = (y + shift[1]) // tall - frame.top, (x + shift[0]) // wide - frame.left
    inside = (rows >= 0) & (rows < frame.rows) & (columns >= 0) & (columns < frame.columns)
    return (ys[inside], xs[inside]), (rows[inside], columns[inside])


def _with_terrain(world: Map, source: Map, source_cells: Cells, target_cells: Cells) -> Map:
    copied = source.terrain.array[source_cells]
    translation = np.zeros(256, np.uint8)
    for byte in np.flatnonzero(np.bincount(copied)):
        world, translation[byte] = world.with_legend_for(source.terrain_ids[byte])
    return with_changes(world, {"terrain": world.terrain.painted(target_cells, translation[copied])})


def _merge_regions(world: Map, parts: Iterable[Region]) -> tuple[Region, ...]:
    """The map's regions with pasted parts added. A part joins its own region if that is on the map."""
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


def _laid_over(old: HexDetail | None, new: HexDetail) -> HexDetail:
    """A pasted hex's details, keeping the notes and whatever else only the hex beneath has."""
    if old is None:
        return new
    return replace(
        new,
        notes=_both_notes(old.notes, new.notes),
        gm_notes=_both_notes(old.gm_notes, new.gm_notes),
        sight=new.sight or old.sight,
        feature=new.feature or old.feature,
        extra=old.extra | new.extra,
    )


def _both_notes(old: str, new: str) -> str:
    if new in old:
        return old
    return f"{old}\n\n{new}" if old else new


def _without_finders(record: Any) -> Any:
    """A copy of a record that no party has found."""
    if isinstance(record, HexDetail) and record.feature:
        return replace(record, feature=replace(record.feature, found_by=()))
    return replace(record, found_by=()) if isinstance(record, Path | Crossing | Site) else record
