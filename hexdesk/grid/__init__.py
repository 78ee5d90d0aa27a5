"""Hexes, sides, corners, layout and numbering."""

from hexdesk.grid.address import Hex, Spot
from hexdesk.grid.frame import Frame
from hexdesk.grid.layout import ACROSS, RADIUS, Layout, Node, Orientation, Point, Shifted

__all__ = ["ACROSS", "RADIUS", "Frame", "Hex", "Layout", "Node", "Orientation", "Point", "Shifted", "Spot"]
