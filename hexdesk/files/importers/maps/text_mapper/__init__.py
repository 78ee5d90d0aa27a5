"""Imports maps from Text Mapper and from its Obsidian plugin."""

import re

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import check_lines
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.maps.text_mapper.hexes import caption_label, read_hex
from hexdesk.files.importers.maps.text_mapper.lines import read_lines
from hexdesk.files.importers.maps.text_mapper.recognising import fenced_maps
from hexdesk.files.importers.maps.text_mapper.statements import Position, Statements
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.grid import ACROSS, Hex, Layout

_SQUARE = re.compile(r"gridmapper|-square\b", re.IGNORECASE)
_SEAS = {"sea", "ocean", "coast", "coastal"}
_SVG_ACROSS = 173.205


def read(source: SourceFile, options: ImportOptions, progress: Progress) -> MapDraft:
    maps = fenced_maps(source) or [source.text]
    draft = _read_map(maps[min(options.part, len(maps) - 1)], progress)
    draft.parts = [f"Map {number}" for number in range(1, len(maps) + 1)]
    return draft


def _read_map(text: str, progress: Progress) -> MapDraft:
    check_lines(text)
    statements = Statements(text, sub_progress(progress, 0, 0.5))
    if square := next(filter(_SQUARE.search, statements.includes), None):
        raise BadInput(f"this Text Mapper map has a square grid ({square[-60:]}), and Hexdesk needs hexes.")
    if not statements.cells:
        raise BadInput("this Text Mapper map has no hexes on its first level.")
    columns, rows = zip(*statements.cells, *_outlying_points(statements), strict=True)
    left, top = min(columns), min(rows)
    layout = Layout.of(
        "pointy" if "horizontal" in statements.options else "flat",
        "odd" if "swap-even-odd" in statements.options else "even",
    )
    draft = MapDraft("Text Mapper", layout, left, top, max(columns) - left + 1, max(rows) - top + 1)
    draft.report = statements.report
    if "." in statements.options.get("coordinates-format", "") or max(*columns, *rows) > 99:
        draft.numbering = "03.04"
    inland = not any(_SEAS.intersection(cell.words) for cell in statements.cells.values())
    for index, (position, cell) in enumerate(statements.cells.items()):
        if not index % 2000:
            progress(0.5 + index / len(statements.cells) / 2)
        read_hex(draft, Hex(*position), cell, statements.fills, inland)
    read_lines(draft, statements.lines)
    scale, (x0, y0) = ACROSS / _SVG_ACROSS, layout.centre(Hex(0, 0))
    for caption, (x, y) in statements.texts:
        label = caption_label(caption, draft.blank_map.origin)
        half = len(label.text) * label.size * 0.3  # SVG places text by its start
        draft.add_label(label, (x0 + x * scale + half, y0 + y * scale))
    for name in statements.includes:
        draft.report.add("Included files, which are never opened", name)
    return draft


def _outlying_points(statements: Statements) -> list[Position]:
    """The points of lines drawn beside the hexes, which enlarge the map. A line that runs off it does not."""
    (left, right), (top, bottom) = ((min(part), max(part)) for part in zip(*statements.cells, strict=True))

    def is_beside(points: list[Position]) -> bool:
        columns, rows = zip(*points, strict=True)
        gaps = [(min(columns) - right, max(columns) - right), (left - max(columns), left - min(columns))]
        gaps += [(min(rows) - bottom, max(rows) - bottom), (top - max(rows), top - min(rows))]
        return any(nearest > 0 and farthest > 1 for nearest, farthest in gaps)

    return [point for line in statements.lines if is_beside(line.points) for point in line.points]
