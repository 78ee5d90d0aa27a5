"""Paints the small marks on hexes that have notes or a custom feature."""

import numpy as np

from hexdesk.grid import Hex, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import HexDetail
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import Ints, centres_of
from hexdesk.render.core.shapes import Floats
from hexdesk.render.core.symbols import mark_symbol

_MARKS_FROM = 22.0  # pixels a hex


@identity_cache(4)
def _marks(details: dict[Hex, HexDetail], layout: Layout) -> tuple[Floats, Ints]:
    """The position of each mark, and its kind: 0 for a note, 1 for a feature."""
    noted = [at for at, detail in details.items() if detail.notes or detail.gm_notes]
    featured = [at for at, detail in details.items() if detail.feature]
    kinds = np.repeat([0, 1], [len(noted), len(featured)])
    return centres_of(layout, noted + featured) + np.array([(33, -16), (-33, -16)])[kinds], kinds


def paint_notes(context: PaintContext) -> None:
    if context.hex_pixels >= _MARKS_FROM:
        places, kinds = _marks(context.hex_map.hexes, context.layout)
        near, size = context.indexes_near(places, 25), context.width(22, 9)
        symbols = [(mark_symbol(name, context.style), size) for name in ("note", "feature")]
        context.draw_symbols(symbols, kinds[near], places[near])
