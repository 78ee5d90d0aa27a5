"""Snaps free-hand lines and areas to the hex grid, so that routes can follow them."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely

from hexdesk.editing.line_tracing import Run
from hexdesk.editing.lines import filter_run, records_along, runs_on_map
from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import FARTHEST, MapDraft
from hexdesk.files.importers.common.vocabulary import LineKind
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS, Hex, HexRect, Layout, Node, Point
from hexdesk.model.features import Path, River
from hexdesk.model.record import Visibility

LineTemplate = Path | River  # with no points yet
# Causes in the report.
NO_LENGTH = "Lines that stay within one hex, or off the map"
NO_KIND = "Lines that are neither roads nor rivers"
_SAMPLE_SPACING = ACROSS / 4
_NEAR_CENTRE = 0.3 * ACROSS
_MAX_TRACED_HEXES = 500_000


def line_template(
    kind: LineKind | None, name: str = "", visibility: Visibility = "obvious"
) -> LineTemplate | None:
    """An empty path or river of this kind, or None for a kind that is neither."""
    if kind == "road" or kind == "trail":
        return Path(kind=kind, name=name, visibility=visibility, hexes=())
    if kind == "river" or kind == "stream":
        return River(size=kind, name=name, secret=visibility != "obvious", points=())
    return None


def count_traced(draft: MapDraft, hexes: float) -> None:
    """Counts hexes of traced lines and areas, and raises BadInput once there are too many."""
    draft.traced_hexes += hexes
    if draft.traced_hexes > _MAX_TRACED_HEXES:
        raise BadInput(f"its lines and areas cover more than {_MAX_TRACED_HEXES:,} hexes.")


def add_run(draft: MapDraft, template: LineTemplate, run: Run) -> bool:
    """Adds the stretches of a run that are on the map, and says whether there were any."""
    layout = draft.hex_rect.layout
    stretches = (
        runs_on_map(draft.hex_rect, records_along(layout, template, run)[0], run) if len(run) > 1 else []
    )
    for stretch in stretches:
        line = records_along(layout, template, stretch)[0]
        if isinstance(line, Path):
            draft.paths.append(line)
        else:
            draft.rivers.append(line)
    return bool(stretches)


def uncovered_stretches(run: Run, covered: set[frozenset[Node]]) -> list[Run]:
    """The parts of a run whose steps are not in `covered`. Adds the run's steps to `covered`."""

    def is_new(*step: Node) -> bool:
        new = frozenset(step) not in covered
        covered.add(frozenset(step))
        return new

    return filter_run(run, is_new)


def add_curves(
    draft: MapDraft, curves: Sequence[tuple[LineTemplate, list[Point]]], progress: Progress
) -> None:
    """Snaps the curves to the grid and adds them to the draft.

    Call it after adding the sites: a road keeps its bend where it passes a site or meets another road.
    """
    layout = draft.hex_rect.layout
    ends = (points[end] for template, points in curves if isinstance(template, Path) for end in (0, -1))
    stops = {layout.hex_node(site.at) for site in draft.sites}
    stops |= {layout.hex_node(layout.hex_at(*end)) for end in ends if max(map(abs, end)) < FARTHEST}
    for index, (template, points) in enumerate(curves):
        progress(index / len(curves))
        added = False
        for line in _clip_to_map(draft.hex_rect, points):
            count_traced(draft, line.length / ACROSS)
            centres = isinstance(template, Path) or _follows_centres(layout, line)
            samples = _samples(line)
            run = _snap_to_centres(layout, samples, stops) if centres else _snap_to_corners(layout, samples)
            added |= add_run(draft, template, run)
        if not added:
            kind = template.kind if isinstance(template, Path) else template.size
            draft.report.add(NO_LENGTH, template.name or kind)


def runs_along_sides(draft: MapDraft, points: list[Point]) -> list[Run]:
    """The runs of hex corners that follow the parts of a curve that are on the map."""
    runs = []
    for line in _clip_to_map(draft.hex_rect, points):
        count_traced(draft, line.length / ACROSS)
        runs.append(_snap_to_corners(draft.hex_rect.layout, _samples(line)))
    return runs


def hexes_inside(draft: MapDraft, outline: Sequence[Point]) -> tuple[Hex, ...]:
    """The hexes of the map whose centres a closed outline holds."""
    if len(outline) < 3:
        return ()
    area = shapely.Polygon(np.clip(outline, -FARTHEST, FARTHEST))
    part, layout = draft.hex_rect.touching(*area.bounds), draft.hex_rect.layout
    ys, xs = np.indices((part.rows, part.columns))
    across, down = layout.centre_node(xs + part.left, ys + part.top)
    inside = shapely.contains_xy(area, across * layout.unit[0], down * layout.unit[1])
    count_traced(draft, len(part) / 50 + int(inside.sum()) / 4)
    return tuple(map(part.hex, ys[inside].tolist(), xs[inside].tolist()))


def _clip_to_map(hex_rect: HexRect, points: list[Point]) -> Iterator[shapely.LineString]:
    """The parts of a line that lie on the map or just outside it."""
    x0, y0, x1, y1 = hex_rect.bounds()
    line = shapely.remove_repeated_points(shapely.LineString(np.clip(points, -1e9, 1e9)))
    if line.length:
        for part in shapely.get_parts(shapely.clip_by_rect(line, x0 - 20, y0 - 20, x1 + 20, y1 + 20)):
            if isinstance(part, shapely.LineString) and part.length:
                yield part


def _samples(line: shapely.LineString) -> list[Point]:
    coordinates = shapely.get_coordinates(shapely.segmentize(line, _SAMPLE_SPACING))
    # The small offset breaks ties for a line that runs exactly along a side, or through a centre.
    samples: list[Point] = (coordinates + np.array((0.3, 0.7))).tolist()
    return samples


def _follows_centres(layout: Layout, line: shapely.LineString) -> bool:
    """Whether it was drawn from centre to centre. Any other river fits its curve best along hex sides."""
    points = shapely.get_coordinates(line).tolist()
    near = [math.dist(point, layout.centre(layout.hex_at(*point))) < _NEAR_CENTRE for point in points]
    return sum(near) > 0.7 * len(near)


def _snap_to_centres(layout: Layout, samples: list[Point], stops: Collection[Node]) -> Run:
    """The run of hex centres that follows the samples. It never cuts a corner at one of `stops`."""
    hexes = [layout.hex_at(*point) for point in samples]
    central = {
        at for at, p in zip(hexes, samples, strict=True) if math.dist(p, layout.centre(at)) < _NEAR_CENTRE
    }
    run = hexes[:1]
    for at in (step for a, b in pairwise(hexes) if a != b for step in layout.line(a, b)[1:]):
        # A hex whose corner the line only clips would make every journey along it a step longer.
        while (
            len(run) > 1
            and (at == run[-2] or layout.adjacent(run[-2], at))
            and run[-1] not in central
            and layout.hex_node(run[-1]) not in stops
        ):
            run.pop()
        if at != run[-1]:
            run.append(at)
    return tuple(map(layout.hex_node, run))


def _snap_to_corners(layout: Layout, samples: list[Point]) -> Run:
    """The run of hex corners that follows the samples, without doubling back."""
    corners = [layout.corner_at(*point) for point in samples]
    run = corners[:1]
    for node in (step for a, b in pairwise(corners) if a != b for step in layout.corner_line(a, b)[1:]):
        if len(run) > 1 and node == run[-2]:
            run.pop()
        else:
            run.append(node)
    return tuple(run)
