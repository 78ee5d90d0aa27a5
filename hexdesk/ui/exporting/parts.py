"""The parts of a map that can be exported by themselves."""

from typing import TYPE_CHECKING

import numpy as np

from hexdesk.editing.area import Area, between
from hexdesk.errors import BadInput
from hexdesk.export.subject import Subject
from hexdesk.grid import Frame, Hex
from hexdesk.grid.numbering import read_number
from hexdesk.render.shapes import box_of
from hexdesk.ui.design.areas import AreaTool

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow

KNOWN, RANGE = "What the party knows", "A range of hexes"


def parts_at_hand(window: "MainWindow") -> dict[str, Frame]:
    frame = window.session.world.frame
    x0, y0, x1, y1 = box_of(window.view.visible_rect(), 0)
    parts = {"What is in view": between(frame, frame.layout.hex_at(x0, y0), frame.layout.hex_at(x1, y1))}
    for tool in window.modes.modes[0].tools:
        if isinstance(tool, AreaTool) and tool.area:
            parts["The selected hexes"] = tool.area.bounds
    return parts


def typed_hex(text: str) -> Hex:
    if (at := read_number(text)) is None:
        raise BadInput(f"“{text}” is not a hex. Type a number such as 0304 or 3,4.")
    return at


def known_part(players: Subject) -> Frame:
    frame = players.world.frame
    if not players.fog or not players.fog.array.any():
        raise BadInput("The party knows nothing of this map yet.")
    known = Area(frame, np.asarray(players.fog.array > 0)).bounds
    return frame.clip(known.left - 1, known.top - 1, known.left + known.columns, known.top + known.rows)
