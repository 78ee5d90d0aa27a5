"""Walks the generator's rivers along hex sides, each down to water or to a greater river."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby

import numpy as np
import shapely

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.snapping import add_run, count_traced, runs_along_sides
from hexdesk.files.importers.maps.azgaar.frame import Frame
from hexdesk.files.importers.maps.azgaar.notes import Notes
from hexdesk.files.importers.maps.azgaar.places import OUTSIDE, SECRET
from hexdesk.files.importers.maps.azgaar.records import AzgaarFile, Floats, Watercourse, positions
from hexdesk.files.importers.maps.azgaar.terrain import HexCells, roughen
from hexdesk.files.progress import Progress
from hexdesk.grid import Node
from hexdesk.model.features import River

_RIVER_DISCHARGE = 100  # cubic metres a second; anything less is a stream
_LONGEST_JOIN = 8  # sides added to bring a river to its mouth


def add_rivers(
    source: AzgaarFile, frame: Frame, hex_cells: HexCells, notes: Notes, draft: MapDraft, progress: Progress
) -> None:
    """Call it once the land is final."""
    network = _Network(hex_cells, draft)
    for index, river in enumerate(sorted(source.rivers, key=lambda river: -river.discharge)):
        progress(index / len(source.rivers))
        note, pixels = notes.take(river, "river"), _course(river, source)
        count_traced(draft, len(pixels))
        if note.legend:
            notes.put_in_hex(note, frame.middle_hex(pixels))
        if len(pixels) < 2:
            draft.report.add("Rivers with no course", river.name)
            continue
        is_stream = river.discharge < _RIVER_DISCHARGE
        template = River(
            name=f"{river.name} {river.type}".strip() if river.name else "",
            size="stream" if is_stream else "river",
            secret=bool(river.hidden),
            points=(),
        )
        if frame.hexes_per_cell > 2:
            pixels = _meander(pixels, source.spacing)
        runs = runs_along_sides(draft, frame.to_scene(pixels).tolist())
        added = [network.add(river, template, run) for run in runs]
        if river.hidden and any(added):
            draft.report.add(SECRET, template.name)
        if not runs:
            draft.report.add(OUTSIDE, template.name)
        elif not any(added):
            draft.report.add("Rivers that are too short for this scale", template.name)
        elif is_stream:
            draft.report.add(f"Rivers of less than {_RIVER_DISCHARGE} m³ a second are streams")


def _course(river: Watercourse, source: AzgaarFile) -> Floats:
    if river.points:
        return positions(river.points)
    points = source.cells.points
    course = points[[cell for cell in river.cells if cell is not None and 0 <= cell < len(points)]]
    if len(course) and river.cells[-1] == -1:  # it leaves by the nearest edge
        (x, y), (width, height) = course[-1].tolist(), source.size
        exits = np.array([(0, y), (width, y), (x, 0), (x, height)])
        course = np.vstack([course, exits[np.argmin(abs(exits - (x, y)).sum(1))]])
    return course


def _meander(pixels: Floats, spacing: float) -> Floats:
    line = shapely.LineString(pixels)
    if not line.length:
        return pixels
    step = max(spacing / 8, line.length / (16 * len(pixels)))
    return roughen(shapely.get_coordinates(shapely.segmentize(line, step)), spacing)


class _Network:
    """The rivers laid so far. None shares a side with another, crosses one, or runs along a shore."""

    def __init__(self, hex_cells: HexCells, draft: MapDraft) -> None:
        self._hex_cells, self._draft, self._layout = hex_cells, draft, draft.hex_rect.layout
        self._river_at: dict[Node, int] = {}

    def add(self, river: Watercourse, template: River, run: tuple[Node, ...]) -> bool:
        """Adds what there is of a river between water and other rivers, and says if there was any."""
        added = False
        for stretch in list(self._stretches(river, _without_loops(run))):
            if add_run(self._draft, template, tuple(stretch)):
                added = True
                for node in stretch:
                    self._river_at.setdefault(node, river.i)
        return added

    def _stretches(self, river: Watercourse, run: list[Node]) -> Iterator[list[Node]]:
        groups = [(wet, list(nodes)) for wet, nodes in groupby(run, self._is_wet)]
        for index, (wet, nodes) in enumerate(groups):
            if wet:
                continue
            before = groups[index - 1][1][-1:] if index else []
            after = groups[index + 1][1] if index + 1 < len(groups) else []
            outflow = [node for node in before if self._is_on_lake(node)]
            mouth = after[:1] or self._way_to_water(nodes[-1], {*run})
            # A single corner between two meetings with water is only the grid's zigzag.
            if len(nodes) > 1 or index < 2:
                yield [*outflow, *nodes, *mouth]
            if river.parent != river.i and any(self._river_at.get(node) == river.parent for node in after):
                return

    def _is_wet(self, corner: Node) -> bool:
        return corner in self._river_at or any(map(self._hex_cells.is_water, self._layout.hexes_at(corner)))

    def _is_on_lake(self, corner: Node) -> bool:
        return any(map(self._hex_cells.is_lake, self._layout.hexes_at(corner)))

    def _way_to_water(self, start: Node, avoid: set[Node]) -> list[Node]:
        """The corners after `start` to the nearest water or river, by breadth-first search."""
        hex_rect = self._draft.hex_rect
        queue: deque[list[Node]] = deque([[start]])
        while queue and len(way := queue.popleft()) <= _LONGEST_JOIN:
            if self._is_wet(way[-1]) or any(at not in hex_rect for at in self._layout.hexes_at(way[-1])):
                return way[1:]
            for corner in self._layout.corners_beside(way[-1]):
                if corner not in avoid:
                    avoid.add(corner)
                    queue.append([*way, corner])
        return []


def _without_loops(run: tuple[Node, ...]) -> list[Node]:
    nodes: dict[Node, None] = {}
    for node in run:
        while node in nodes:
            nodes.popitem()
        nodes[node] = None
    return list(nodes)
