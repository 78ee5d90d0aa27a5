"""Lays the generator's routes from hex to hex."""

import numpy as np
import shapely
from scipy.spatial import KDTree

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.snapping import LineTemplate, add_curves, count_traced
from hexdesk.files.importers.common.vocabulary import line_kind
from hexdesk.files.importers.maps.azgaar.frame import Frame
from hexdesk.files.importers.maps.azgaar.notes import Notes
from hexdesk.files.importers.maps.azgaar.places import OUTSIDE, SECRET
from hexdesk.files.importers.maps.azgaar.records import AzgaarFile, Floats, Way, positions
from hexdesk.files.importers.maps.azgaar.terrain import HexCells
from hexdesk.files.progress import Progress
from hexdesk.grid import Point
from hexdesk.model.features import Path

_ROUNDING = 0.2  # pixels


def add_roads(
    source: AzgaarFile, frame: Frame, hex_cells: HexCells, notes: Notes, draft: MapDraft, progress: Progress
) -> None:
    """Call it after adding the burgs, which the roads keep to. Water under a road becomes land."""
    on_map = shapely.box(*draft.hex_rect.bounds())
    lines: list[tuple[Path, Floats]] = []
    sea_routes = 0
    burgs = KDTree(np.unique(positions([[burg.x, burg.y] for burg in source.burgs]), axis=0))
    for way in source.ways:
        note, pixels = notes.take(way, "route", way.group.removesuffix("s")), positions(way.points)
        count_traced(draft, len(pixels))
        if len(pixels) < 2 or not on_map.intersects(shapely.LineString(frame.to_scene(pixels))):
            draft.report.add(OUTSIDE, way.name)
            continue
        if note.legend:
            notes.put_in_hex(note, frame.middle_hex(pixels))
        if _is_at_sea(way, pixels, hex_cells):
            sea_routes += 1
        else:
            lines.append((_template(way, draft), _onto_burgs(pixels, burgs)))
    if sea_routes:
        draft.report.add("Sea routes", f"{sea_routes:,} left out")
    add_curves(draft, _through_stops(lines, frame, draft), progress)
    hex_cells.make_land(at for path in draft.paths for at in path.hexes)


def _onto_burgs(pixels: Floats, burgs: KDTree) -> Floats:
    """Routes' points are rounded, which can put one in the hex beside its burg's."""
    distances, nearest = burgs.query(pixels, distance_upper_bound=_ROUNDING)
    at_burg = np.isfinite(distances)
    moved = pixels.copy()
    moved[at_burg] = burgs.data[np.asarray(nearest)[at_burg]]
    return moved


def _is_at_sea(way: Way, pixels: Floats, hex_cells: HexCells) -> bool:
    if way.group in ("roads", "trails", "searoutes"):
        return way.group == "searoutes"
    return 2 * sum(map(hex_cells.is_on_land, pixels.tolist())) < len(pixels)


def _template(way: Way, draft: MapDraft) -> Path:
    kind = line_kind(way.group)
    if kind not in ("road", "trail"):
        draft.report.add("Routes in a group of your own, which are taken for trails", way.name or way.group)
    if way.hidden:
        draft.report.add(SECRET, way.name or f"a route in the group “{way.group}”")
    return Path(
        kind="road" if kind == "road" else "trail",
        name="" if way.name.startswith("Unnamed route") else way.name,
        visibility="secret" if way.hidden else "obvious",
        hexes=(),
    )


def _through_stops(
    lines: list[tuple[Path, Floats]], frame: Frame, draft: MapDraft
) -> list[tuple[LineTemplate, list[Point]]]:
    """The lines in the scene. Points at sites and junctions move to their hexes' centres."""
    stops = {site.at for site in draft.sites}
    stops.update(at for _, pixels in lines for end in (0, -1) if (at := frame.hex_at(pixels[end])))
    curves: list[tuple[LineTemplate, list[Point]]] = []
    for template, pixels in lines:
        hexes = map(frame.hex_at, pixels)
        points = [
            draft.hex_rect.layout.centre(at) if at in stops else (x, y)
            for at, (x, y) in zip(hexes, frame.to_scene(pixels).tolist(), strict=True)
        ]
        curves.append((template, points))
    return curves
