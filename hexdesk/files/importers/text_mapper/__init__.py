"""Text Mapper, and its Obsidian plugin."""

import re

from hexdesk.errors import BadInput
from hexdesk.files.importers.draft import Draft
from hexdesk.files.importers.text_mapper.hexes import lettered, read_hex
from hexdesk.files.importers.text_mapper.lines import read_lines
from hexdesk.files.importers.text_mapper.statements import Place, Statements
from hexdesk.files.progress import Progress, stage
from hexdesk.grid import ACROSS, Hex, Layout

_SQUARE = re.compile(r"gridmapper|-square\b", re.IGNORECASE)
_SEAS = {"sea", "ocean", "coast", "coastal"}
_SVG_ACROSS = 173.205


def read(text: str, progress: Progress) -> Draft:
    said = Statements(text, stage(progress, 0, 0.5))
    if square := next(filter(_SQUARE.search, said.includes), None):
        raise BadInput(f"this Text Mapper map has a square grid ({square[-60:]}), and Hexdesk needs hexes.")
    if not said.cells:
        raise BadInput("this Text Mapper map has no hexes on its first level.")
    columns, rows = zip(*said.cells, *_beyond(said), strict=True)
    left, top = min(columns), min(rows)
    layout = Layout.of(
        "pointy" if "horizontal" in said.options else "flat",
        "odd" if "swap-even-odd" in said.options else "even",
    )
    draft = Draft("Text Mapper", layout, left, top, max(columns) - left + 1, max(rows) - top + 1)
    draft.report = said.report
    if "." in said.options.get("coordinates-format", "") or max(*columns, *rows) > 99:
        draft.numbering = "03.04"
    inland = not any(_SEAS.intersection(cell.words) for cell in said.cells.values())
    for index, (place, cell) in enumerate(said.cells.items()):
        if not index % 2000:
            progress(0.5 + index / len(said.cells) / 2)
        read_hex(draft, Hex(*place), cell, said.fills, inland)
    read_lines(draft, said.lines)
    scale, (x0, y0) = ACROSS / _SVG_ACROSS, layout.centre(Hex(0, 0))
    for caption, (x, y) in said.texts:
        label = lettered(caption, draft.shell.origin)
        half = len(label.text) * label.size * 0.3  # SVG places text by its start
        draft.add_label(label, (x0 + x * scale + half, y0 + y * scale))
    for name in said.includes:
        draft.report.add("Included files, which are never opened", name)
    return draft


def _beyond(said: Statements) -> list[Place]:
    """A line that runs off the map does not enlarge it, but one that is drawn beside the hexes does."""
    (left, right), (top, bottom) = ((min(part), max(part)) for part in zip(*said.cells, strict=True))

    def is_beside(points: list[Place]) -> bool:
        columns, rows = zip(*points, strict=True)
        gaps = [(min(columns) - right, max(columns) - right), (left - max(columns), left - min(columns))]
        gaps += [(min(rows) - bottom, max(rows) - bottom), (top - max(rows), top - min(rows))]
        return any(nearest > 0 and farthest > 1 for nearest, farthest in gaps)

    return [point for line in said.lines if is_beside(line.points) for point in line.points]
