"""Finds the thing whose name is under the pointer.

Names move with the zoom, so this looks at the labels as the renderer placed them.
"""

import math

from hexdesk.editing.things import Thing, hex_of
from hexdesk.model.cartography import Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.render.lettering import lettering
from hexdesk.render.sheet import Sheet
from hexdesk.render.text import Text
from hexdesk.ui.tool import Pointer


def things_named_at(sheet: Sheet, pointer: Pointer) -> list[Thing]:
    """The thing named under the pointer, as a list of one or none. The nearest wins a tie."""
    world, x, y = sheet.world, pointer.x, pointer.y
    names_hit = {
        _normalised(stamp.art.text)
        for stamp in lettering(sheet, pointer.scale).within((x - 1, y - 1, x + 1, y + 1))
        if isinstance(stamp.art, Text)
        and any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in stamp.boxes)
    }
    if not names_hit:
        return []
    things: list[Site | Region | River | Path | Crossing] = [
        *world.sites,
        *world.regions,
        *world.rivers,
        *world.paths,
        *world.crossings,
    ]
    matches: list[Thing] = [thing for thing in things if thing.name and _normalised(thing.name) in names_hit]
    return sorted(matches, key=lambda thing: math.dist(world.layout.centre(hex_of(world, thing)), (x, y)))[:1]


def _normalised(name: str) -> str:
    """A name without case or spaces, since the map may draw it in capitals or on two lines."""
    return "".join(name.casefold().split())
