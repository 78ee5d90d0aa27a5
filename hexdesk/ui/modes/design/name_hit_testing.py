"""Finds the thing whose name is under the pointer.

Names move with the zoom, so this looks at the labels as the renderer placed them.
"""

import math

from hexdesk.editing.add_change_remove import Thing, hex_of
from hexdesk.model.cartography import Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.paint import place_labels
from hexdesk.ui.core.tool import Pointer


def things_named_at(snapshot: MapSnapshot, pointer: Pointer) -> list[Thing]:
    """The thing named under the pointer, as a list of one or none. The nearest wins a tie."""
    hex_map, x, y = snapshot.hex_map, pointer.x, pointer.y
    names_hit = {
        _normalised(label.content.text)
        for label in place_labels(snapshot, pointer.scale).within((x - 1, y - 1, x + 1, y + 1))
        if isinstance(label.content, HaloText)
        and any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in label.boxes)
    }
    if not names_hit:
        return []
    things: list[Site | Region | River | Path | Crossing] = [
        *hex_map.sites,
        *hex_map.regions,
        *hex_map.rivers,
        *hex_map.paths,
        *hex_map.crossings,
    ]
    matches: list[Thing] = [thing for thing in things if thing.name and _normalised(thing.name) in names_hit]
    return sorted(
        matches, key=lambda thing: math.dist(hex_map.layout.centre(hex_of(hex_map, thing)), (x, y))
    )[:1]


def _normalised(name: str) -> str:
    """A name without case or spaces, since the map may draw it in capitals or on two lines."""
    return "".join(name.casefold().split())
