"""Finds the parts of the scene to repaint after an edit, by comparing two snapshots.

Parts of the map that are still the same object are skipped.
"""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from hexdesk.grid import ACROSS, RADIUS, HexRect, Layout
from hexdesk.identity_cache import not_in_both
from hexdesk.render.core.hex_arrays import cell_nodes, centres_of
from hexdesk.render.core.shapes import Floats, box_of, boxes_around
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import style_of
from hexdesk.render.drawings import changed_drawing_boxes
from hexdesk.render.labels.paint import place_labels
from hexdesk.render.lines import crossings, rivers
from hexdesk.render.lines.cliffs import cliff_spans
from hexdesk.render.lines.paths import path_spans
from hexdesk.render.lines.region_borders import region_spans
from hexdesk.render.lines.region_tints import changed_tint_boxes
from hexdesk.render.page.margin import margin_of
from hexdesk.render.terrain.coast import BANDS_REACH, coast_rings
from hexdesk.render.terrain.under_names import changed_under_names
from hexdesk.render.terrain.window import TerrainWindow, terrain_colours

_COAST_REACH = 1.75 * ACROSS
_GRID_REACH = 1.0
_NAME_REACH = 0.75 * ACROSS  # to the far side of a symbol that makes way for it
_MANY_LABELS = 8
_TIGHT_BOXES_FROM = 64  # pixels a hex
_PADDING = 4  # hexes round an edit; enough to hold all that it can affect
_MANY_HEXES = 5000
_MANY_ROWS = 500


def changed_boxes(
    old: MapSnapshot, new: MapSnapshot, scale: float, pieces_follow: bool = False
) -> Floats | None:
    """Scene boxes (x0, y0, x1, y1) round all that looks different at this zoom, or None to repaint all.

    With `pieces_follow`, a change of terrain counts only in its own hex: the caller repaints what lies round
    that when its pieces have been painted afresh.
    """
    old_map, new_map = old.hex_map, new.hex_map
    if (
        old_map.hex_rect != new_map.hex_rect
        or (old.assets, old.terrains, old_map.underlay) != (new.assets, new.terrains, new_map.underlay)
        or replace(old_map.look, locked=(), title="") != replace(new_map.look, locked=(), title="")
        or any(x != y for x, y in zip(old_map.terrain_ids, new_map.terrain_ids, strict=False))
    ):
        return None
    old_margin, new_margin = margin_of(old, None), margin_of(new, None)
    if old_margin.page != new_margin.page:
        return None
    label_boxes = _label_boxes(old, new, scale)
    if label_boxes is None:
        return None
    bands = new_margin.bands() if old_margin != new_margin else []
    return np.concatenate(
        [
            np.array([box_of(band) for band in bands]).reshape(-1, 4),
            *label_boxes,
            *_terrain_boxes(old, new, scale, pieces_follow),
            *_line_boxes(old, new),
            *_point_boxes(old, new),
            *changed_drawing_boxes(old_map, new_map),
            *changed_tint_boxes(old_map, new_map),
        ]
    )


def _label_boxes(old: MapSnapshot, new: MapSnapshot, scale: float) -> list[Floats] | None:
    """Boxes round the labels that changed, and round what makes way for them. None if there are too many."""
    before, after = (place_labels(each.with_labels or each, scale) for each in (old, new))
    labels = after.differences(before)
    if labels is None:
        return None
    if scale * ACROSS < _TIGHT_BOXES_FROM or len(labels) > _MANY_LABELS:
        return [np.array([box_of(label.bounds, _NAME_REACH) for label in labels]).reshape(-1, 4)]
    boxes = [box_of(label.bounds) for label in labels]
    making_way = (found for box in boxes for found in changed_under_names(new, before, after, box))
    return [np.array(boxes).reshape(-1, 4), *making_way]


def _terrain_boxes(
    old: MapSnapshot, new: MapSnapshot, scale: float, only_own_hexes: bool
) -> Iterator[Floats]:
    old_map, new_map = old.hex_map, new.hex_map
    if old_map.terrain is new_map.terrain:
        return
    if sum(map(bytes.__ne__, old_map.terrain.rows, new_map.terrain.rows)) > _MANY_ROWS:
        yield np.array([box_of(margin_of(new, None).page)])
        return
    ys, xs = old_map.terrain.differences(new_map.terrain)
    if len(ys) > _MANY_HEXES:
        corners = cell_nodes(new_map.hex_rect, np.array([ys.min(), ys.max()]), np.array([xs.min(), xs.max()]))
        yield (corners * new_map.layout.unit).reshape(1, 4) + np.array([-1, -1, 1, 1]) * 4 * ACROSS
        return
    if not len(ys):
        return
    centres = cell_nodes(new_map.hex_rect, ys, xs) * np.array(new_map.layout.unit)
    if only_own_hexes:
        yield boxes_around(centres, _half_size(new_map.layout) + _GRID_REACH)
        return
    cells = list(zip(ys.tolist(), xs.tolist(), strict=True))
    style = style_of(new_map.look.style)
    old_palette, new_palette = terrain_colours(old, style), terrain_colours(new, style)
    was_water = old_palette.wet[[old_map.terrain[cell] for cell in cells]]
    is_water = new_palette.wet[[new_map.terrain[cell] for cell in cells]]
    left, top = (
        int(xs.min()) + new_map.hex_rect.left - _PADDING,
        int(ys.min()) + new_map.hex_rect.top - _PADDING,
    )
    columns, rows = int(np.ptp(xs)) + 1 + 2 * _PADDING, int(np.ptp(ys)) + 1 + 2 * _PADDING
    window = HexRect(new_map.layout, left, top, columns, rows)
    if scale * ACROSS >= _TIGHT_BOXES_FROM and len(window) <= _MANY_HEXES:
        yield from _tight_terrain_boxes(
            TerrainWindow(old_map, window, old_palette), TerrainWindow(new_map, window, new_palette)
        )
    else:
        yield boxes_around(centres, _COAST_REACH)
    flooded = centres[was_water != is_water]
    if len(flooded):
        # A river's end runs on to whatever water is beside it.
        box = (*(flooded.min(0) - 2 * ACROSS).tolist(), *(flooded.max(0) + 2 * ACROSS).tolist())
        spans = rivers.river_spans(new_map.rivers, new_map.hex_rect).near(box)
        yield boxes_around(spans.curves[spans["free"], 1], rivers.REACH)


def _tight_terrain_boxes(old: TerrainWindow, new: TerrainWindow) -> Iterator[Floats]:
    """Tight boxes round a terrain edit. When hexes are large, finding them is cheaper than repainting."""
    layout = new.hex_rect.layout
    reach = _half_size(layout)
    # A hex's terrain extends a little way under the coast.
    for changed, padding in ((old.cells != new.cells, 24), (old.under_coast != new.under_coast, 7)):
        yield boxes_around(cell_nodes(new.hex_rect, *np.nonzero(changed)) * layout.unit, reach + padding)
    if (old.wet != new.wet).any():
        yield coast_rings(old)[0].differences(coast_rings(new)[0]).boxes(BANDS_REACH)


def _half_size(layout: Layout) -> Floats:
    """Half a hex's width and height."""
    return np.array((RADIUS, ACROSS / 2) if layout.flat else (ACROSS / 2, RADIUS))


def _line_boxes(old: MapSnapshot, new: MapSnapshot) -> Iterator[Floats]:
    old_map, new_map, layout = old.hex_map, new.hex_map, new.hex_map.layout
    middles = []
    if old_map.rivers is not new_map.rivers:
        old_spans = rivers.river_spans(old_map.rivers, new_map.hex_rect)
        spans = old_spans.differences(rivers.river_spans(new_map.rivers, new_map.hex_rect))
        middles.append(spans.curves[:, 1])
        yield spans.concat(rivers.outlets_of(old, spans), rivers.outlets_of(new, spans)).boxes(48)
    for spans_of, field, reach in (
        (path_spans, "paths", 14),
        (cliff_spans, "cliffs", 32),
        (region_spans, "regions", 20),
    ):
        was, now = getattr(old_map, field), getattr(new_map, field)
        if was is not now:
            spans = spans_of(was, layout).differences(spans_of(now, layout))
            middles.append(spans.curves[:, 1])
            yield spans.boxes(reach)
    if middles and len(changed := np.concatenate(middles)):
        # A crossing sits on its river and its road, wherever they are drawn.
        places = crossings.crossing_places(new_map.crossings, layout)
        near = (places >= changed.min(0) - ACROSS) & (places <= changed.max(0) + ACROSS)
        yield boxes_around(places[near.all(1)], crossings.REACH)


def _point_boxes(old: MapSnapshot, new: MapSnapshot) -> Iterator[Floats]:
    """Boxes round changed crossings, sites, links and hex notes."""
    old_map, new_map, layout = old.hex_map, new.hex_map, new.hex_map.layout
    if old_map.crossings is not new_map.crossings:
        changed = not_in_both(old_map.crossings, new_map.crossings)
        yield boxes_around(centres_of(layout, (each.between[0] for each in changed)), 50 + crossings.REACH)
    if old_map.sites is not new_map.sites:  # for the terrain's symbol, which a site's icon replaces
        sites = not_in_both(old_map.sites, new_map.sites)
        yield boxes_around(centres_of(layout, (site.at for site in sites)), 60)
    if old.links is not new.links:  # likewise
        yield boxes_around(centres_of(layout, (link.at for link in set(old.links) ^ set(new.links))), 60)
    was, now = old_map.hexes, new_map.hexes
    if was is not now:
        noted = (at for at in was.keys() | now.keys() if was.get(at) is not now.get(at))
        yield boxes_around(centres_of(layout, noted), 60)
