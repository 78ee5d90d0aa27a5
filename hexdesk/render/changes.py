"""Where two sheets look different. What is still the same object is not looked into."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from hexdesk.grid import ACROSS
from hexdesk.model.map import Map
from hexdesk.render import crossings, rivers
from hexdesk.render.cliffs import cliff_spans
from hexdesk.render.ground import palette_of
from hexdesk.render.lattice import cell_nodes, centres_of
from hexdesk.render.lettering import lettering
from hexdesk.render.margin import margin_of
from hexdesk.render.paths import path_spans
from hexdesk.render.regions import region_spans
from hexdesk.render.shapes import Box, Floats, box_of, boxes_round
from hexdesk.render.sheet import Sheet
from hexdesk.render.style import inks_of

_COAST_REACH = 2.05 * ACROSS
_MANY_HEXES = 5000


def changed_boxes(old: Sheet, new: Sheet) -> Floats | None:
    """Scene boxes (x0, y0, x1, y1) round all that changed, but for lettering; None if everything did."""
    a, b = old.world, new.world
    if (
        a.frame != b.frame
        or (old.assets, old.terrains, a.underlay) != (new.assets, new.terrains, b.underlay)
        or replace(a.look, locked=(), title="") != replace(b.look, locked=(), title="")
        or any(x != y for x, y in zip(a.terrain_ids, b.terrain_ids, strict=False))
    ):
        return None
    before, after = margin_of(old, None), margin_of(new, None)
    if before.page != after.page:
        return None
    bands = [] if before == after else [box_of(band) for band in after.bands()]
    return np.concatenate([np.array(bands).reshape(-1, 4), *_terrain(old, new), *_records(a, b)])


def changed_lettering(old: Sheet, new: Sheet, scale: float, box: Box) -> Floats | None:
    """Boxes round the icons and names that changed within `box`; None if none did anywhere.

    One name may push others about, so nothing is promised outside the box.
    """
    before, after = lettering(old, scale), lettering(new, scale)
    if before is after:
        return None
    moved = set(before.within(box)) ^ set(after.within(box))
    return np.array([box_of(stamp.bounds) for stamp in moved]).reshape(-1, 4)


def _terrain(old: Sheet, new: Sheet) -> Iterator[Floats]:
    a, b = old.world, new.world
    if a.terrain is b.terrain:
        return
    ys, xs = a.terrain.differences(b.terrain)
    if len(ys) > _MANY_HEXES:
        corners = cell_nodes(b.frame, *(np.array([line.min(), line.max()]) for line in (ys, xs)))
        yield (corners * b.layout.unit).reshape(1, 4) + np.array([-1, -1, 1, 1]) * 4 * ACROSS
        return
    cells = list(zip(ys.tolist(), xs.tolist(), strict=True))
    was, now = (
        palette_of(sheet, inks_of(b.look.style)).wet[[sheet.world.terrain[cell] for cell in cells]]
        for sheet in (old, new)
    )
    reach = np.where(was == now, 1.1 * ACROSS, _COAST_REACH)[:, None]
    centres = cell_nodes(b.frame, ys, xs) * np.array(b.layout.unit)
    yield boxes_round(centres, reach)
    if len(flooded := centres[was != now]):
        # A river's end runs on to whatever water is beside it.
        box = (*(flooded.min(0) - 2 * ACROSS).tolist(), *(flooded.max(0) + 2 * ACROSS).tolist())
        spans = rivers.river_spans(b.rivers, b.frame).near(box)
        yield boxes_round(spans.curves[spans["free"], 1], rivers.REACH)


def _records(a: Map, b: Map) -> Iterator[Floats]:
    layout = b.layout
    if a.rivers is not b.rivers:
        spans = rivers.river_spans(a.rivers, b.frame), rivers.river_spans(b.rivers, b.frame)
        yield boxes_round(spans[0].differences(spans[1]), 90 + crossings.REACH)
    if a.paths is not b.paths:
        yield boxes_round(
            path_spans(a.paths, layout).differences(path_spans(b.paths, layout)), 50 + crossings.REACH
        )
    if a.cliffs is not b.cliffs:
        yield boxes_round(
            cliff_spans(a.cliffs, layout).differences(cliff_spans(b.cliffs, layout)), 90 + crossings.REACH
        )
    if a.regions is not b.regions:
        yield boxes_round(region_spans(a.regions, layout).differences(region_spans(b.regions, layout)), 60)
    if a.crossings is not b.crossings:
        before, after = ({(each.kind, each.between) for each in world.crossings} for world in (a, b))
        yield boxes_round(
            centres_of(layout, (between[0] for _, between in before ^ after)), 50 + crossings.REACH
        )
    if a.sites is not b.sites:
        yield boxes_round(
            centres_of(layout, {site.at for site in a.sites} ^ {site.at for site in b.sites}), 60
        )
    if a.hexes is not b.hexes:
        noted = (at for at in a.hexes.keys() | b.hexes.keys() if a.hexes.get(at) is not b.hexes.get(at))
        yield boxes_round(centres_of(layout, noted), 60)
