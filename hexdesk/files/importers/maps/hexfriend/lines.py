"""Reads a Hexfriend map's paths. They have no kind or name, so the kind comes from their style."""

import math
from collections.abc import Iterable

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.snapping import NO_KIND, add_curves, hexes_inside, line_template
from hexdesk.files.importers.common.vocabulary import LineKind, line_kind
from hexdesk.files.importers.maps.hexfriend.hexes import Coordinates
from hexdesk.files.importers.maps.hexfriend.records import LineStyle, NamedStyle, Save, tool_colour
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS
from hexdesk.model.cartography import Region

# Hexfriend has no style called Road: its Path is the greater way, and its Trail the lesser.
_STOCK_NAMES: dict[str, LineKind] = {"path": "road", "pass": "trail"}
_STOCK_COLOURS: dict[int | str, LineKind] = {
    10742015: "river",
    16774327: "road",
    16367733: "trail",
    12632256: "trail",
    16711680: "border",
}


def read_lines(save: Save, grid: Coordinates, draft: MapDraft, progress: Progress) -> None:
    """Call it after adding the sites, which roads keep to."""
    names = _style_names([*save.path_styles, *save.old_path_styles])
    curves = []
    guesses: dict[str, None] = {}  # an ordered set
    for line in save.paths:
        points = list(map(grid.point, line.points[::2], line.points[1::2]))
        if len(points) < 2:
            continue
        style = line.style
        name = names.get(style) or names.get(style.color, "")
        kind = _STOCK_NAMES.get(name.casefold()) or line_kind(name) or _STOCK_COLOURS.get(style.color)
        name = name or f"colour {tool_colour(style.color) or 'unknown'}"
        is_closed = style.filled or math.dist(points[0], points[-1]) < ACROSS / 2
        if not style.filled and (template := line_template(kind)):
            curves.append((template, points))
            guesses[f"{name}: {kind}"] = None
        elif (kind == "border" or style.filled) and is_closed and (hexes := hexes_inside(draft, points)):
            colour = tool_colour(style.color) or Region().colour
            region = Region(colour=colour, shown_as="tint" if style.filled else "border", hexes=hexes)
            draft.regions.append(region)
            guesses[f"{name}: region"] = None
        else:
            draft.report.add(NO_KIND, name)
    for guess in guesses:
        draft.report.add("What each line is, which is guessed from its style", guess)
    add_curves(draft, curves, progress)


def _style_names(styles: Iterable[NamedStyle]) -> dict[LineStyle | int | str, str]:
    """The name of each style, and of the first style of each colour."""
    names: dict[LineStyle | int | str, str] = {}
    for named in styles:
        names.setdefault(named.style, named.display)
        names.setdefault(named.style.color, named.display)
    return names
