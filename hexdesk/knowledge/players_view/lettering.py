"""Hidden and pinned names in the players' view."""

import cmath
import math
from typing import Any, TypeVar

from msgspec.structs import replace

from hexdesk.grid import ACROSS, HexRect
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.players_view.copying import copy_fields
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.lettering import HIDDEN_NAME, Lettering
from hexdesk.model.party import FogState
from hexdesk.model.pinned_names import LongThing, NamedThing, lettering_of

T = TypeVar("T", bound=LongThing)
Named = TypeVar("Named", bound=NamedThing)

_LETTER_WIDTH = 0.6  # of a name's size, on average
_MAX_SAMPLES = 40  # along each half of a name


def known_lettering(lettering: Lettering | None) -> Lettering | None:
    if lettering is None or lettering.hidden:
        return lettering and HIDDEN_NAME
    return copy_fields(lettering, "at", "offset", "size", "angle", "curve", "spacing", "two_lines")


def copy_with_lettering(thing: Named, *fields: str, **changes: Any) -> Named:
    return copy_fields(thing, *fields, lettering=known_lettering(thing.lettering), **changes)


@identity_cache(6)
def with_names_on_seen_land(things: tuple[T, ...], hex_rect: HexRect, fog: ByteGrid) -> tuple[T, ...]:
    """A name pinned over unseen land would tell where its thing goes on, so it is automatic instead."""
    telling = {id(thing) for thing in things if thing.lettering and _tells(thing, hex_rect, fog)}
    if not telling:
        return things
    return tuple(_unpinned(thing) if id(thing) in telling else thing for thing in things)


@identity_cache(1024)
def _unpinned(thing: T) -> T:
    return replace(thing, lettering=None)


def _tells(thing: LongThing, hex_rect: HexRect, fog: ByteGrid) -> bool:
    lettering, layout = lettering_of(thing), hex_rect.layout
    if lettering is None:  # it is pinned to a hex that is not in this piece
        return True
    if lettering.at is None:
        return False
    middle = complex(*layout.centre(lettering.at)) + complex(*lettering.offset)
    length = len(thing.name) * lettering.size * (_LETTER_WIDTH + lettering.spacing / 100)
    half = cmath.rect(length / (4 if lettering.two_lines else 2), math.radians(lettering.angle))
    steps = min(_MAX_SAMPLES, 1 + int(abs(half) / ACROSS))
    points = (middle + half * step / steps for step in range(-steps, steps + 1))
    under = (lettering.at, *(layout.hex_at(point.real, point.imag) for point in points))
    return any(at in hex_rect and fog[hex_rect.cell(at)] < FogState.SEEN for at in under)
