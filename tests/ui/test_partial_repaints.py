"""A brush paints only a part of the view again, and leaves nothing stale in the rest."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject

from hexdesk.ui.canvas.map_layer import MapLayer
from tests.ui.design_steps import choose_terrain


class PaintedAreas(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.shares = []
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            self.shares.append(
                event.rect().width() * event.rect().height() / widget.width() / widget.height()
            )
        return False


def on_screen(gm):
    """Unlike `grab`, this paints nothing afresh."""
    gm.wait_for(lambda: gm.view.findChild(MapLayer).finished)
    gm.settle()
    image = gm.window.screen().grabWindow(gm.window.winId()).toImage()
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


@pytest.mark.parametrize("style", ["painted", "atlas"])
def test_a_stroke_paints_little_and_leaves_no_trace_of_the_tip(gm, style):
    gm.session.edit_map("Style", replace(gm.hex_map, look=replace(gm.hex_map.look, style=style)))
    gm.key("B", "]")
    choose_terrain(gm, "Sea")
    gm.move("5,5")
    before, areas = on_screen(gm), PaintedAreas(gm.view.viewport())
    gm.press("5,5")
    for place in ("6,5", "7,6"):
        gm.move(place)
    gm.release("7,6")
    gm.move("9,8")
    assert areas.shares and max(areas.shares) < 0.25
    gm.key("]", "[", "[")
    gm.move("20,12")
    patched = on_screen(gm)
    gm.view.viewport().update()
    assert abs(patched - before).max() > 100
    assert abs(patched - on_screen(gm)).max() <= 1  # a tile that is rendered again may round otherwise
