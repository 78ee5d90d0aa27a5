"""Starts zooming into hexes. The dialog, and the code that draws a child map, are loaded on first use."""

from hexdesk.grid import Hex
from hexdesk.ui.modes.design.controller import DesignController

ZOOM_ICON = "hexagon-multiple-outline"


def open_zoom_dialog(controller: DesignController, hexes: list[Hex]) -> None:
    from hexdesk.ui.modes.design.zoom_dialog import ZoomDialog

    ZoomDialog(controller, hexes).open()
