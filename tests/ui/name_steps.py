"""Finds names on the map, for tests that click and drag them."""

from hexdesk.render.core.shapes import box_of
from hexdesk.render.labels.paint import place_labels


def lettered(gm):
    """The names in view, as they are placed."""
    placed = place_labels(gm.session.snapshot, gm.view.scale_factor).within(box_of(gm.view.visible_rect()))
    return {label.owner.name: label for label in placed if label.owner}


def middle_of(gm, name):
    label = lettered(gm)[name]
    return label.x, label.y


def drag_name(gm, name, right, down):
    x, y = middle_of(gm, name)
    gm.drag((x, y), (x + right / 2, y + down / 2), (x + right, y + down))
