"""Where two sheets look different. What is still the same object is not looked into."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from hexdesk.grid import ACROSS, RADIUS, Frame
from hexdesk.memo import unshared
from hexdesk.model.map import Map
from hexdesk.render import crossings, rivers
from hexdesk.render.cliffs import cliff_spans
from hexdesk.render.coast import BANDS_REACH, coast_rings
from hexdesk.render.lattice import cell_nodes, centres_of
from hexdesk.render.lettering import lettering
from hexdesk.render.margin import margin_of
from hexdesk.render.patch import Patch, palette_of
from hexdesk.render.paths import path_spans
from hexdesk.render.regions import region_spans
from hexdesk.render.shapes import Floats, box_of, boxes_round
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import inks_of

_COAST_REACH = 1.75 * ACROSS
_CLOSE = 64  # pixels a hex
_SPARE = 4  # hexes round an edit, which reach past all that it can change
_MANY_HEXES = 5000
_MANY_ROWS = 500


def changed_boxes(old: Sheet, new: Sheet, scale: float) -> Floats | None:
    """Scene boxes (x0, y0, x1, y1) round all that changed at this zoom; None if it may be anywhere."""
    a, b = old.world, new.world
    if (
        a.frame != b.frame
        or (old.assets, old.terrains, a.underlay) != (new.assets, new.terrains, b.underlay)
        or replace(a.look, locked=(), title="") != replace(b.look, locked=(), title="")
        or any(x != y for x, y in zip(a.terrain_ids, b.terrain_ids, strict=False))
    ):
        return None
    before, after = margin_of(old, None), margin_of(new, None)
    if (
        before.page != after.page
        or (stamps := lettering(new, scale).differences(lettering(old, scale))) is None
    ):
        return None
    rects = [stamp.bounds for stamp in stamps] + ([] if before == after else after.bands())
    boxes = np.array([box_of(rect) for rect in rects]).reshape(-1, 4)
    return np.concatenate([boxes, *_terrain(old, new, scale), *_lines(old, new), *_marks(a, b)])


def _terrain(old: Sheet, new: Sheet, scale: float) -> Iterator[Floats]:
    a, b = old.world, new.world
    if a.terrain is b.terrain:
        return
    if sum(map(bytes.__ne__, a.terrain.rows, b.terrain.rows)) > _MANY_ROWS:
        yield np.array([box_of(margin_of(new, None).page)])
        return
    ys, xs = a.terrain.differences(b.terrain)
    if len(ys) > _MANY_HEXES:
        corners = cell_nodes(b.frame, *(np.array([line.min(), line.max()]) for line in (ys, xs)))
        yield (corners * b.layout.unit).reshape(1, 4) + np.array([-1, -1, 1, 1]) * 4 * ACROSS
        return
    if not len(ys):
        return
    cells, inks = list(zip(ys.tolist(), xs.tolist(), strict=True)), inks_of(b.look.style)
    was, now = (
        palette_of(sheet, inks).wet[[sheet.world.terrain[cell] for cell in cells]] for sheet in (old, new)
    )
    centres = cell_nodes(b.frame, ys, xs) * np.array(b.layout.unit)
    left, top = int(xs.min()) + b.frame.left - _SPARE, int(ys.min()) + b.frame.top - _SPARE
    window = Frame(b.layout, left, top, *(int(np.ptp(line)) + 1 + 2 * _SPARE for line in (xs, ys)))
    if scale * ACROSS >= _CLOSE and len(window) <= _MANY_HEXES:
        yield from _closely(*(Patch(sheet.world, window, palette_of(sheet, inks)) for sheet in (old, new)))
    else:
        yield boxes_round(centres, _COAST_REACH)
    if len(flooded := centres[was != now]):
        # A river's end runs on to whatever water is beside it.
        box = (*(flooded.min(0) - 2 * ACROSS).tolist(), *(flooded.max(0) + 2 * ACROSS).tolist())
        spans = rivers.river_spans(b.rivers, b.frame).near(box)
        yield boxes_round(spans.curves[spans["free"], 1], rivers.REACH)


def _closely(was: Patch, now: Patch) -> Iterator[Floats]:
    """Close up, a hex is so many pixels that it pays to find just what changed."""
    layout = now.frame.layout
    reach = np.array((RADIUS, ACROSS / 2) if layout.flat else (ACROSS / 2, RADIUS))
    # A hex's own terrain runs on a little way under the coast.
    for changed, spare in ((was.cells != now.cells, 24), (was.beneath != now.beneath, 7)):
        yield boxes_round(cell_nodes(now.frame, *np.nonzero(changed)) * layout.unit, reach + spare)
    if (was.wet != now.wet).any():
        yield coast_rings(was)[0].differences(coast_rings(now)[0]).boxes(BANDS_REACH)


def _lines(old: Sheet, new: Sheet) -> Iterator[Floats]:
    a, b, layout, middles = old.world, new.world, new.world.layout, []
    if a.rivers is not b.rivers:
        spans = rivers.river_spans(a.rivers, b.frame).differences(rivers.river_spans(b.rivers, b.frame))
        middles.append(spans.curves[:, 1])
        yield spans.plus(rivers.outlets_of(old, spans), rivers.outlets_of(new, spans)).boxes(24)
    for spans_of, field, reach in (
        (path_spans, "paths", 14),
        (cliff_spans, "cliffs", 32),
        (region_spans, "regions", 20),
    ):
        if (was := getattr(a, field)) is not (now := getattr(b, field)):
            spans = spans_of(was, layout).differences(spans_of(now, layout))
            middles.append(spans.curves[:, 1])
            yield spans.boxes(reach)
    if middles and len(changed := np.concatenate(middles)):
        # A crossing sits on its river and its road, wherever they are drawn.
        places = crossings.crossing_places(b.crossings, layout)
        near = (places >= changed.min(0) - ACROSS) & (places <= changed.max(0) + ACROSS)
        yield boxes_round(places[near.all(1)], crossings.REACH)


def _marks(a: Map, b: Map) -> Iterator[Floats]:
    layout = b.layout
    if a.crossings is not b.crossings:
        changed = unshared(a.crossings, b.crossings)
        yield boxes_round(centres_of(layout, (each.between[0] for each in changed)), 50 + crossings.REACH)
    if a.sites is not b.sites:  # for the terrain's symbol, which a site's icon displaces
        yield boxes_round(centres_of(layout, (site.at for site in unshared(a.sites, b.sites))), 60)
    if a.hexes is not b.hexes:
        noted = (at for at in a.hexes.keys() | b.hexes.keys() if a.hexes.get(at) is not b.hexes.get(at))
        yield boxes_round(centres_of(layout, noted), 60)
