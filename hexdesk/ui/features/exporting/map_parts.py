"""The parts of a map that can be exported by themselves."""

import numpy as np

from hexdesk.editing.area import Area, rect_between
from hexdesk.errors import BadInput
from hexdesk.export.source import ExportSource
from hexdesk.grid import Hex, HexRect
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.render.core.shapes import box_of
from hexdesk.ui.shell.window_context import WindowContext

KNOWN_PART, RANGE_PART = "What the party knows", "A range of hexes"


def preset_parts(context: WindowContext) -> dict[str, HexRect]:
    """The hexes in view and the selected hexes, by their titles in the dialog."""
    hex_rect = context.session.hex_map.hex_rect
    x0, y0, x1, y1 = box_of(context.view.visible_rect(), 0)
    parts = {
        "What is in view": rect_between(
            hex_rect, hex_rect.layout.hex_at(x0, y0), hex_rect.layout.hex_at(x1, y1)
        )
    }
    for mode in context.modes.modes:
        if (selected := mode.selected_rect()) is not None:
            parts["The selected hexes"] = selected
    return parts


def parse_typed_hex(text: str) -> Hex:
    if (at := parse_hex_number(text)) is None:
        raise BadInput(f"“{text}” is not a hex. Type a number such as 0304 or 3,4.")
    return at


def known_part(players: ExportSource) -> HexRect:
    """The rectangle round all that the party knows, with a border of one hex."""
    hex_rect = players.hex_map.hex_rect
    if not players.fog or not players.fog.array.any():
        raise BadInput("The party knows nothing of this map yet.")
    known = Area(hex_rect, np.asarray(players.fog.array > 0)).bounds
    return hex_rect.clip(known.left - 1, known.top - 1, known.left + known.columns, known.top + known.rows)
