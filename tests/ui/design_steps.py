"""Steps that Design's tests share."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from tests.ui.driver import LEFT


def choose_terrain(gm, name, part="Terrain"):
    gm.tab("Palette")
    palette = gm.find(part, QListWidget)
    (item,) = palette.findItems(name, Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(palette.viewport(), LEFT, pos=palette.visualItemRect(item).center())
    gm.settle()


def hexes_with_terrain(gm, terrain):
    """The hexes that have this terrain."""
    return {at for at in gm.hex_map.hex_rect if gm.hex_map.terrain_at(at) == terrain}


def midpoint(gm, a, b):
    """The point halfway between two places."""
    middle = gm.view.viewportTransform().inverted()[0].map((gm.point(a) + gm.point(b)) / 2)
    return middle.x(), middle.y()
