"""The parts of a map that can be exported by themselves."""

import numpy as np

from hexdesk.editing.area import Area, between
from hexdesk.errors import BadInput
from hexdesk.export.subject import Subject
from hexdesk.grid import Frame, Hex
from hexdesk.grid.numbering import read_number
from hexdesk.render.shapes import box_of
from hexdesk.ui.context import WindowContext

KNOWN_PART, RANGE_PART = "What the party knows", "A range of hexes"


def preset_parts(context: WindowContext) -> dict[str, Frame]:
    """The hexes in view and the selected hexes, by their titles in the dialog."""
    frame = context.session.world.frame
    x0, y0, x1, y1 = box_of(context.view.visible_rect(), 0)
    parts = {"What is in view": between(frame, frame.layout.hex_at(x0, y0), frame.layout.hex_at(x1, y1))}
    for mode in context.modes.modes:
        if (selected := mode.selected_rect()) is not None:
            parts["The selected hexes"] = selected
    return parts


def parse_typed_hex(text: str) -> Hex:
    if (at := read_number(text)) is None:
        raise BadInput(f"“{text}” is not a hex. Type a number such as 0304 or 3,4.")
    return at


def known_part(players: Subject) -> Frame:
    """The rectangle round all that the party knows, with a border of one hex."""
    frame = players.world.frame
    if not players.fog or not players.fog.array.any():
        raise BadInput("The party knows nothing of this map yet.")
    known = Area(frame, np.asarray(players.fog.array > 0)).bounds
    return frame.clip(known.left - 1, known.top - 1, known.left + known.columns, known.top + known.rows)
