"""Cuts, pastes and moves hexes with all that lies on them. Locked and hidden layers do not change."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeVar, get_args

import numpy as np
from msgspec.structs import replace

from hexdesk.editing.add_change_remove import is_editable, paint_region
from hexdesk.editing.area import Area
from hexdesk.editing.brushes import fill_area
from hexdesk.editing.crossings import crossings_by_slot, has_barrier, side_of, slot_of, sync_crossings
from hexdesk.editing.drawings import lines_within, with_hexes_moved
from hexdesk.editing.line_clipping import lines_outside, runs_inside
from hexdesk.editing.line_tracing import nearest_hex
from hexdesk.editing.lines import LineT, records_along, runs_on_map
from hexdesk.errors import Refused
from hexdesk.grid import Hex, HexRect, Layout, Node
from hexdesk.model.byte_grid import Cells
from hexdesk.model.cartography import LayerName, Region
from hexdesk.model.drawings import Drawing, FreeSymbol
from hexdesk.model.features import Cliff, Crossing, HexDetail, Path, Site
from hexdesk.model.line_courses import course_hexes
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.map import Map
from hexdesk.model.pinned_names import lettering_of, with_name_moved
from hexdesk.model.record_index import region_hexes, site_hexes
from hexdesk.model.terrain import BLANK

T = TypeVar("T")
_LINES = ("paths", "rivers", "cliffs")


@dataclass(frozen=True)
class ClipboardContents:
    """What was copied or cut. A map is immutable, so this is little more than it and the chosen hexes."""

    source: Map
    area: Area
    is_cut: bool = False  # a cut moves things, so what parties have found stays found
    is_one_drawing: bool = False  # and not the hexes under it
    link_ends: tuple[LinkEnd, ...] = ()  # those in the area; `editing.links` moves and pastes them

    @property
    def middle(self) -> Hex:
        bounds = self.area.bounds
        return bounds.hex(bounds.rows // 2, bounds.columns // 2)

    def shift_to(self, layout: Layout, middle: Hex) -> Node:
        """The lattice shift that puts its middle at `middle`. It keeps the shape at either parity."""
        (ax, ay), (bx, by) = self.source.layout.hex_node(self.middle), layout.hex_node(middle)
        return bx - ax, by - ay

    def target_of(self, at: Hex, layout: Layout, shift: Node) -> Hex:
        """Where one of its hexes lands after this shift."""
        x, y = self.source.layout.hex_node(at)
        return layout.hex_of((x + shift[0], y + shift[1]))

    def target_area(self, hex_rect: HexRect, shift: Node) -> Area:
        """The hexes of a map that it would cover after this shift."""
        area = Area.of(hex_rect)
        area.mask[_landing_cells(self, hex_rect, shift)[1]] = True
        return area


def copy_of_drawing(hex_map: Map, drawing: Drawing) -> ClipboardContents:
    """One drawing, without the hexes under it: a locked layer is not pasted."""
    look = replace(hex_map.look, locked=tuple(name for name in get_args(LayerName) if name != "drawings"))
    if isinstance(drawing, FreeSymbol):
        source, hexes = replace(hex_map, look=look, symbols=(drawing,), lines=()), [drawing.at]
    else:
        source = replace(hex_map, look=look, symbols=(), lines=(drawing,))
        hexes = [*course_hexes(drawing, hex_map.layout), *(point.at for point in drawing.points)]
    return ClipboardContents(
        source,
        Area.of(hex_map.hex_rect, (nearest_hex(hex_map.hex_rect, at) for at in hexes)),
        is_one_drawing=True,
    )


def clear_area(hex_map: Map, area: Area, terrain: bool = True) -> Map:
    """The map with nothing on these hexes. With `terrain`, their terrain and notes are erased too."""
    changes: dict[str, Any] = {field: lines_outside(area, getattr(hex_map, field)) for field in _LINES}
    changes["sites"] = tuple(site for site in hex_map.sites if site.at not in area)
    changes["labels"] = tuple(label for label in hex_map.labels if label.at not in area)
    changes["regions"] = regions_within(hex_map.regions, Area(area.hex_rect, ~area.mask))
    changes = {field: value for field, value in changes.items() if is_editable(hex_map, field)}  # type: ignore[arg-type]
    if is_editable(hex_map, "drawings"):
        changes["symbols"] = tuple(symbol for symbol in hex_map.symbols if symbol.at not in area)
        changes["lines"] = lines_within(hex_map, lambda at: at not in area)
    if is_editable(hex_map, "paths"):
        changes["crossings"] = tuple(c for c in hex_map.crossings if not any(at in area for at in c.between))
    if terrain and is_editable(hex_map, "terrain"):
        changes["hexes"] = {at: detail for at, detail in hex_map.hexes.items() if at not in area}
        hex_map = fill_area(hex_map, area, BLANK)
    return sync_crossings(hex_map, with_changes(hex_map, changes))


def paste_clipboard(hex_map: Map, clip: ClipboardContents, shift: Node) -> Map:
    """The map with the clipboard pasted at a shift.

    Terrain is replaced, and everything else is added to what was there. What falls off the map is left out.
    """
    source, hex_rect = clip.source, hex_map.hex_rect
    if source.orientation != hex_map.orientation:
        raise Refused(f"That was copied from a map of {source.orientation} hexes, and does not fit this one.")

    def target_of(at: Hex) -> Hex:
        return clip.target_of(at, hex_map.layout, shift)

    fitting, cells = Area.of(clip.area.hex_rect), _landing_cells(clip, hex_rect, shift)
    fitting.mask[cells[0]] = True
    fits = fitting.__contains__

    def copy_of(record: T) -> T:
        return record if clip.is_cut else _without_finders(record)

    # The things to add, by the map's field.
    new: dict[str, list[Any]] = {f: _shifted_lines(clip, getattr(source, f), hex_rect, shift) for f in _LINES}
    new["sites"] = [replace(site, at=target_of(site.at)) for site in _sites_in(fitting, source.sites)]
    new["labels"] = [replace(label, at=target_of(label.at)) for label in source.labels if fits(label.at)]

    editable = {
        layer for layer in get_args(LayerName) if is_editable(hex_map, layer) and is_editable(source, layer)
    }
    changes: dict[str, Any] = {
        f: (*getattr(hex_map, f), *map(copy_of, new[f])) for f in editable.intersection(new)
    }
    if "drawings" in editable:
        symbols = (replace(symbol, at=target_of(symbol.at)) for symbol in source.symbols if fits(symbol.at))
        changes["symbols"] = (*hex_map.symbols, *symbols)
        changes["lines"] = (
            *hex_map.lines,
            *(with_hexes_moved(each, target_of) for each in lines_within(source, fits)),
        )
    if "cliffs" in editable:  # a side holds one cliff, and the pasted one wins
        changes["cliffs"] = tuple({side_of(c.high, c.low): c for c in changes["cliffs"]}.values())
    if "regions" in editable:
        moved_regions = (
            replace(with_name_moved(r, target_of), hexes=tuple(map(target_of, r.hexes)))
            for r in regions_within(source.regions, fitting)
        )
        changes["regions"] = _merge_regions(hex_map, moved_regions)
    after = hex_map
    if "terrain" in editable:
        changes["hexes"] = hex_map.hexes | {
            target_of(at): _laid_over(hex_map.hexes.get(target_of(at)), copy_of(detail))
            for at, detail in source.hexes.items()
            if fits(at)
        }
        after = _with_terrain(hex_map, source, *cells)
    after = with_changes(after, changes)

    built = dict(crossings_by_slot(after.crossings))
    copied_crossings = source.crossings if "paths" in editable else ()
    for old in copied_crossings:
        if any(map(fits, old.between)) and all(target_of(at) in hex_rect for at in old.between):
            crossing = copy_of(replace(old, between=(target_of(old.between[0]), target_of(old.between[1]))))
            if has_barrier(after, slot_of(crossing)) or not has_barrier(source, slot_of(old)):
                built[slot_of(crossing)] = crossing
    after = with_changes(after, {"crossings": tuple(built.values())})
    # Where the pasted paths and rivers meet each other, keep their crossings as the GM left them.
    pasted_lines = replace(hex_map, **{f: tuple(new[f]) if f in editable else () for f in _LINES})
    return sync_crossings(hex_map, after, already_synced=pasted_lines)


def move_area(hex_map: Map, area: Area, shift: Node) -> Map:
    clip = ClipboardContents(hex_map, area, is_cut=True)
    if len(clip.target_area(hex_map.hex_rect, shift)) < len(area):
        raise Refused("Part of that would fall off the map. Grow the map first, or cut and paste.")
    return hex_map if shift == (0, 0) else paste_clipboard(clear_area(hex_map, area), clip, shift)


def with_changes(hex_map: Map, changes: dict[str, Any]) -> Map:
    """The map with these fields. Equal ones are not replaced, and so keep their identity and caches."""
    differing = {field: value for field, value in changes.items() if value != getattr(hex_map, field)}
    return replace(hex_map, **differing) if differing else hex_map


def regions_within(regions: Iterable[Region], kept: Area) -> tuple[Region, ...]:
    """The regions with only the hexes in `kept`. A region that loses them all is dropped."""
    result = []
    for region in regions:
        inside = kept.contains_each(region_hexes(region))
        if not inside.any():
            continue
        if not inside.all():
            region = replace(region, hexes=tuple(compress(region.hexes, inside.tolist())))
        result.append(region)
    return tuple(result)


def _sites_in(area: Area, sites: tuple[Site, ...]) -> Iterable[Site]:
    return compress(sites, area.contains_each(site_hexes(sites)).tolist())


def _shifted_lines(
    clip: ClipboardContents, lines: tuple[LineT, ...], hex_rect: HexRect, shift: Node
) -> list[LineT]:
    """The parts of these lines that are in the clipboard, shifted and cut to fit the map."""
    bounds, layout = clip.area.bounds, clip.source.layout
    corners = (
        layout.hex_node(bounds.hex(*cell)) for cell in ((-4, -4), (bounds.rows + 4, bounds.columns + 4))
    )
    all_fit = all(hex_rect.layout.hex_of((x + shift[0], y + shift[1])) in hex_rect for x, y in corners)
    result: list[LineT] = []
    for line, piece in runs_inside(clip.area, lines):
        shifted = tuple((x + shift[0], y + shift[1]) for x, y in piece)
        runs = [shifted] if all_fit else runs_on_map(hex_rect, line, shifted)
        if not isinstance(line, Cliff):
            line = with_name_moved(line, lambda at: clip.target_of(at, hex_rect.layout, shift))
        for run in runs:
            result += records_along(hex_rect.layout, line, run)
    return result


def _landing_cells(clip: ClipboardContents, hex_rect: HexRect, shift: Node) -> tuple[Cells, Cells]:
    """The clipboard's cells that land on the map, and where they land."""
    (ys, xs), origin = clip.area.cells, clip.area.hex_rect
    x, y = origin.layout.centre_node(xs + origin.left, ys + origin.top)
    wide, tall = (3, 2) if hex_rect.layout.flat else (2, 3)
    rows, columns = (y + shift[1]) // tall - hex_rect.top, (x + shift[0]) // wide - hex_rect.left
    inside = (rows >= 0) & (rows < hex_rect.rows) & (columns >= 0) & (columns < hex_rect.columns)
    return (ys[inside], xs[inside]), (rows[inside], columns[inside])


def _with_terrain(hex_map: Map, source: Map, source_cells: Cells, target_cells: Cells) -> Map:
    copied = source.terrain.array[source_cells]
    translation = np.zeros(256, np.uint8)
    for byte in np.flatnonzero(np.bincount(copied)):
        hex_map, translation[byte] = hex_map.with_legend_for(source.terrain_ids[byte])
    return with_changes(hex_map, {"terrain": hex_map.terrain.with_cells(target_cells, translation[copied])})


def _merge_regions(hex_map: Map, parts: Iterable[Region]) -> tuple[Region, ...]:
    """The map's regions with pasted parts added. A part joins its own region if that is on the map."""
    regions = list(hex_map.regions)
    for part in parts:
        same = next(
            (
                i
                for i, region in enumerate(regions)
                if replace(region, hexes=part.hexes, lettering=part.lettering) == part
            ),
            None,
        )
        if same is None:
            regions.append(part)
        else:
            kept = replace(regions[same], lettering=lettering_of(regions[same]) or part.lettering)
            regions[same] = paint_region(hex_map, kept, part.hexes)
    return tuple(regions)


def _laid_over(old: HexDetail | None, new: HexDetail) -> HexDetail:
    """A pasted hex's details, keeping the notes and whatever else only the hex beneath has."""
    if old is None:
        return new
    return replace(
        new,
        notes=both_notes(old.notes, new.notes),
        gm_notes=both_notes(old.gm_notes, new.gm_notes),
        sight=new.sight or old.sight,
        feature=new.feature or old.feature,
        extra=old.extra | new.extra,
    )


def both_notes(old: str, new: str) -> str:
    if new in old:
        return old
    return f"{old}\n\n{new}" if old else new


def _without_finders(record: Any) -> Any:
    """A copy of a record that no party has found."""
    if isinstance(record, HexDetail) and record.feature:
        return replace(record, feature=replace(record.feature, found_by=()))
    if isinstance(record, Site):
        record = replace(record, pins=tuple(replace(pin, found_by=()) for pin in record.pins))
    return replace(record, found_by=()) if isinstance(record, Path | Crossing | Site) else record
