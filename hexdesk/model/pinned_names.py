"""Which names are pinned, and to what point."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from hexdesk.grid import Hex, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.model.lettering import Lettering

LongThing = Region | River | Path
NamedThing = Site | Crossing | LongThing
T = TypeVar("T", bound=LongThing)


def hexes_of(thing: LongThing) -> tuple[Hex, ...]:
    """The hexes that its name can be pinned to."""
    return tuple(point.hex for point in thing.points) if isinstance(thing, River) else thing.hexes


@identity_cache(1024)
def lettering_of(thing: NamedThing) -> Lettering | None:
    """Its lettering, or None if that is automatic, as it is once the hex that it was pinned to is lost."""
    lettering = thing.lettering
    if lettering and not lettering.hidden and isinstance(thing, LongThing):
        return lettering if lettering.at in hexes_of(thing) else None
    return lettering


def is_automatic(thing: NamedThing) -> bool:
    return not (thing.lettering and lettering_of(thing))


def anchor_of(layout: Layout, thing: NamedThing, lettering: Lettering) -> Point:
    """The point of the scene that a pinned name's offset is from."""
    if isinstance(thing, Crossing):
        (ax, ay), (bx, by) = map(layout.centre, thing.between)
        return (ax + bx) / 2, (ay + by) / 2
    at = thing.at if isinstance(thing, Site) else lettering.at
    assert at is not None
    return layout.centre(at)


def with_name_moved(thing: T, new_hex: Callable[[Hex], Hex]) -> T:
    """The thing with its name pinned to where its hex has been moved."""
    lettering = thing.lettering
    if not lettering or lettering.at is None:
        return thing
    return replace(thing, lettering=replace(lettering, at=new_hex(lettering.at)))
