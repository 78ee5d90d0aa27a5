"""Where two sheets look different."""

from hexdesk.render.shapes import Floats
from hexdesk.render.sheet import Sheet


def changed_boxes(old: Sheet, new: Sheet, scale: float) -> Floats | None:
    return None
