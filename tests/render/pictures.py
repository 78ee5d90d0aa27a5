"""Helpers that render maps and inspect their pixels."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from hexdesk.grid import ACROSS, Hex
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.paint_map import page_rect, render_rect
from tests.benchmarks import worlds

LAYOUTS = [(orientation, shifted) for orientation in ("flat", "pointy") for shifted in ("even", "odd")]


def snapshot_of(hex_map, assets=Path("nowhere"), terrains=STOCK_TERRAINS, **look):
    return MapSnapshot(
        replace(hex_map, look=replace(hex_map.look, **look)) if look else hex_map, terrains, assets, 6
    )


def crowded_map(seed, *layout, columns=22, rows=16):
    """A map crowded with every kind of thing, with addresses on both sides of zero."""
    hex_map = replace(worlds.terrain(columns, rows, seed, *layout), origin=Hex(-5, -4))
    return worlds.furnished(hex_map, seed, sites=25, segments=140)


def render_image(snapshot, hex_pixels, part=None):
    """The whole page, with hexes this many pixels across."""
    return render_rect(snapshot, page_rect(snapshot, part), hex_pixels / ACROSS, part)


def pixels(image):
    """[y, x] gives (red, green, blue)."""
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    flat = np.frombuffer(image.constBits(), np.uint8)
    return flat.reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def differing_pixels(a, b, tolerance=24):
    """Which pixels differ by more than rounding does."""
    return np.abs(a - b).max(2) > tolerance


class Picture:
    """A rendered snapshot, addressed in scene units."""

    def __init__(self, snapshot, hex_pixels=100, part=None):
        self.pixels = pixels(render_image(snapshot, hex_pixels, part))
        self.scale, page = hex_pixels / ACROSS, page_rect(snapshot, part)
        self.corner = np.round(np.array([page.left(), page.top()]) * self.scale)

    def at(self, point):
        x, y = np.floor(np.array(point) * self.scale - self.corner).astype(int)
        assert x >= 0 and y >= 0
        return self.pixels[y, x]

    def shows(self, point, colour, tolerance=14):
        return np.abs(self.at(point) - QColor(colour).getRgb()[:3]).max() <= tolerance

    def added_to(self, other):
        """The scene positions of the pixels that differ."""
        return (
            np.argwhere(differing_pixels(self.pixels, other.pixels))[:, ::-1] + 0.5 + self.corner
        ) / self.scale
