"""What makes way for a name: a terrain's symbol fades under it, and a hex's number is left out."""

from collections.abc import Iterator

import numpy as np

from hexdesk.grid import ACROSS, Layout, Point
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import Ints, Mask, cell_nodes, jitter
from hexdesk.render.core.shapes import Box, Floats, box_of, boxes_around, rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.collisions import LabelPlacement
from hexdesk.render.labels.keyed_numbers import NUMBER_SIZE, number_places
from hexdesk.render.labels.paint import place_labels

# How far from its middle each would spoil a name.
SYMBOL_CORE, NUMBER_CORE = (16.0, 16.0), (NUMBER_SIZE, 0.0)
# And how far it reaches at most.
_SYMBOL_REACH, _NUMBER_REACH = np.array([52, 52]), np.array([50, NUMBER_SIZE])


def symbol_places(layout: Layout, nodes: Ints) -> Floats:
    return np.asarray(nodes * layout.unit + jitter(nodes, 3) + (0, 3))  # a little low, to clear the number


def under_names(context: PaintContext, places: Floats, core: Point) -> Mask:
    """Which of these places, near the context's rectangle, a name comes within `core` of."""
    labels = place_labels(context.snapshot.with_labels or context.snapshot, context.scale, context.hex_rect)
    return _covered(labels, context.box(), places, core)


def changed_under_names(
    snapshot: MapSnapshot, old: LabelPlacement, new: LabelPlacement, box: Box
) -> Iterator[Floats]:
    """Boxes round the symbols and numbers near `box` that make way in only one of two placements."""
    layout = snapshot.hex_map.layout
    near = snapshot.hex_map.hex_rect.touching(*box_of(rect_of(box), ACROSS / 2))
    if not near:
        return
    nodes = cell_nodes(near, *np.indices((near.rows, near.columns)).reshape(2, -1))
    for places, core, reach in (
        (symbol_places(layout, nodes), SYMBOL_CORE, _SYMBOL_REACH),
        (number_places(layout, nodes * layout.unit, snapshot.print_look), NUMBER_CORE, _NUMBER_REACH),
    ):
        changed = _covered(old, box, places, core) != _covered(new, box, places, core)
        yield boxes_around(places[changed], reach)


def _covered(labels: LabelPlacement, box: Box, places: Floats, core: Point) -> Mask:
    near = labels.within(box_of(rect_of(box), ACROSS))
    boxes = [box for label in near if isinstance(label.content, HaloText) for box in label.boxes]
    x0, y0, x1, y1 = (np.array(boxes).reshape(-1, 4) + np.outer((-1, 1), core).ravel()).T
    x, y = places[:, :1], places[:, 1:]
    return np.asarray(((x0 < x) & (x < x1) & (y0 < y) & (y < y1)).any(1))
