"""Starts Hexdesk as a user does, and ends as soon as the sample's first frame is complete."""

import os

from PySide6.QtCore import QTimer

from hexdesk.cli import main
from hexdesk.ui.canvas.map_layer import MapLayer

paint = MapLayer.paint


def paint_and_leave(layer, *arguments):
    paint(layer, *arguments)
    if layer.sharp and layer.snapshot.hex_map.sites:
        QTimer.singleShot(0, lambda: os._exit(0))


MapLayer.paint = paint_and_leave
main([])
