"""Hexes, sides, corners, layout and numbering."""

from hexdesk.grid.address import GridPoint, Hex
from hexdesk.grid.hex_rect import HexRect
from hexdesk.grid.layout import ACROSS, RADIUS, Layout, Node, Orientation, Point, Shifted

__all__ = [
    "ACROSS",
    "RADIUS",
    "GridPoint",
    "Hex",
    "HexRect",
    "Layout",
    "Node",
    "Orientation",
    "Point",
    "Shifted",
]
