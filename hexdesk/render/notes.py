"""Paints the small marks on hexes that have notes or a custom feature."""

import numpy as np

from hexdesk.grid import Hex, Layout
from hexdesk.memo import by_identity
from hexdesk.model.features import HexDetail
from hexdesk.render.art import mark_symbol
from hexdesk.render.lattice import Ints, centres_of
from hexdesk.render.plate import Plate
from hexdesk.render.shapes import Floats

_MARKS_FROM = 22.0  # pixels a hex


@by_identity(4)
def _marks(details: dict[Hex, HexDetail], layout: Layout) -> tuple[Floats, Ints]:
    """The position of each mark, and its kind: 0 for a note, 1 for a feature."""
    noted = [at for at, detail in details.items() if detail.notes or detail.gm_notes]
    featured = [at for at, detail in details.items() if detail.feature]
    kinds = np.repeat([0, 1], [len(noted), len(featured)])
    return centres_of(layout, noted + featured) + np.array([(33, -16), (-33, -16)])[kinds], kinds


def paint_notes(plate: Plate) -> None:
    if plate.hex_pixels >= _MARKS_FROM:
        places, kinds = _marks(plate.world.hexes, plate.layout)
        near, size = plate.indexes_near(places, 25), plate.width(22, 9)
        symbols = [(mark_symbol(name, plate.inks), size) for name in ("note", "feature")]
        plate.draw_symbols(symbols, kinds[near], places[near])
