"""Which thing's name is under the pointer. Names move with the zoom, so only the lettering knows."""

import math

from hexdesk.editing.things import Thing, hex_of
from hexdesk.model.cartography import Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.render.lettering import lettering
from hexdesk.render.sheet import Sheet
from hexdesk.render.text import Text
from hexdesk.ui.tool import Pointer


def named_at(sheet: Sheet, pointer: Pointer) -> list[Thing]:
    """One thing or none. Of several with the name, it is the nearest."""
    world, x, y = sheet.world, pointer.x, pointer.y
    written = {
        _letters(stamp.art.text)
        for stamp in lettering(sheet, pointer.scale).within((x - 1, y - 1, x + 1, y + 1))
        if isinstance(stamp.art, Text)
        and any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in stamp.boxes)
    }
    if not written:
        return []
    things: list[Site | Region | River | Path | Crossing] = [
        *world.sites,
        *world.regions,
        *world.rivers,
        *world.paths,
        *world.crossings,
    ]
    bearers: list[Thing] = [thing for thing in things if thing.name and _letters(thing.name) in written]
    return sorted(bearers, key=lambda thing: math.dist(world.layout.centre(hex_of(world, thing)), (x, y)))[:1]


def _letters(name: str) -> str:
    """The map may set a name in capitals, or on two lines."""
    return "".join(name.casefold().split())
