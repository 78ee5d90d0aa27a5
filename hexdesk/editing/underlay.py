"""Positions, scales and rotates the underlay: a scanned map that the GM traces."""

import cmath
import math

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import HexRect, Point
from hexdesk.model.cartography import Underlay

_SCALES = (1e-3, 1e4)
_FARTHEST = 1e7


def fit_underlay(hex_rect: HexRect, image: str, width: int, height: int) -> Underlay:
    """An underlay for an image of this size, centred on the map and as large as fits."""
    x0, y0, x1, y1 = hex_rect.bounds()
    scale = min((x1 - x0) / width, (y1 - y0) / height)
    return _with_transform(
        Underlay(image=image), complex(x0 + x1 - width * scale, y0 + y1 - height * scale) / 2, scale
    )


def move_underlay(underlay: Underlay, start: Point, end: Point) -> Underlay:
    """The underlay moved so that what showed at `start` shows at `end`."""
    return _with_transform(underlay, _origin(underlay) + complex(*end) - complex(*start), _stretch(underlay))


def pivot_underlay(underlay: Underlay, pin: Point, start: Point, end: Point) -> Underlay:
    """The underlay scaled and rotated about `pin`, so that what showed at `start` shows at `end`."""
    pivot = complex(*pin)
    if min(math.dist(pin, start), math.dist(pin, end)) < 1:
        raise Refused("Choose a second point well away from the first.")
    change = (complex(*end) - pivot) / (complex(*start) - pivot)
    return _with_transform(
        underlay, pivot + (_origin(underlay) - pivot) * change, _stretch(underlay) * change
    )


def _origin(underlay: Underlay) -> complex:
    return complex(underlay.x, underlay.y)


def _stretch(underlay: Underlay) -> complex:
    """The scale and the angle, as one complex factor."""
    return cmath.rect(underlay.scale, math.radians(underlay.angle))


def _with_transform(underlay: Underlay, origin: complex, stretch: complex) -> Underlay:
    if not _SCALES[0] <= abs(stretch) <= _SCALES[1] or abs(origin) > _FARTHEST:
        raise Refused("That would make the scan far too large or too small.")
    return replace(
        underlay,
        x=round(origin.real, 2),
        y=round(origin.imag, 2),
        scale=round(abs(stretch), 6),
        angle=round(math.degrees(cmath.phase(stretch)), 4),
    )
