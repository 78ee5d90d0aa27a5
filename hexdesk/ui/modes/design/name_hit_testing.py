"""Finds names on the map. They move with the zoom, so this looks at the labels as they were placed."""

import math

from hexdesk.editing.lettering import Lettered
from hexdesk.grid import Point
from hexdesk.model.link_ends import LinkEnd, ends_at
from hexdesk.render.core.link_marks import LinkMark, link_mark
from hexdesk.render.core.shapes import Box
from hexdesk.render.labels.paint import place_labels
from hexdesk.render.labels.placed_label import Owner, PlacedLabel
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Pointer


def thing_named_at(session: Session, pointer: Pointer) -> Lettered | None:
    """The thing whose name is under the pointer. Of two names, the smaller wins."""
    x, y = pointer.x, pointer.y
    hit = [
        label
        for label in place_labels(session.snapshot, pointer.scale).within((x - 1, y - 1, x + 1, y + 1))
        if label.owner and any(x0 <= x <= x1 and y0 <= y <= y1 for x0, y0, x1, y1 in label.boxes)
    ]
    owner = min(hit, key=lambda label: label.content.size).owner if hit else None
    if isinstance(owner, LinkMark):
        ends = ends_at(session.campaign, session.hex_map, owner.at)
        return next((end for end in ends if link_mark(end) == owner), None)
    return owner


def owner_of(thing: Lettered) -> Owner:
    """The thing as the painter of labels knows it."""
    return link_mark(thing) if isinstance(thing, LinkEnd) else thing


def placed_name(session: Session, thing: Lettered, scale: float, box: Box, near: Point) -> PlacedLabel | None:
    """The thing's name, if it is lettered within `box`. Of several, the one nearest to `near`."""
    owner = owner_of(thing)
    labels = (
        label
        for label in place_labels(session.snapshot, scale).within(box)
        if label.owner is owner or (isinstance(owner, LinkMark) and label.owner == owner)
    )
    return min(labels, key=lambda label: math.dist((label.x, label.y), near), default=None)
