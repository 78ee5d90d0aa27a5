"""Moving about the map in the real window."""

import math
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import MapLook
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.shapes import scene_rect_of
from hexdesk.render.paint_map import page_rect
from hexdesk.ui.canvas.viewport import MAX_SCALE
from tests.render.pictures import pixels
from tests.ui.driver import LEFT, NO_BUTTON, NO_KEYS


def wheel(gm, place, notches=0, fingers=(0, 0)):
    at = gm.point(place)
    phase = Qt.ScrollPhase.NoScrollPhase if notches else Qt.ScrollPhase.ScrollUpdate
    event = QWheelEvent(at, at, QPoint(*fingers), QPoint(0, 120 * notches), NO_BUTTON, NO_KEYS, phase, False)
    QApplication.sendEvent(gm.view.viewport(), event)


def drag_by(gm, button, start, by):
    viewport = gm.view.viewport()
    QTest.mousePress(viewport, button, pos=start)
    end = QPointF(start + by)
    QApplication.sendEvent(viewport, QMouseEvent(QEvent.Type.MouseMove, end, end, NO_BUTTON, button, NO_KEYS))
    QTest.mouseRelease(viewport, button, pos=start + by)


def test_the_wheel_zooms_at_the_cursor_and_the_picture_sharpens(gm):
    gm.view.grab()
    before, scale = gm.point("7,6"), gm.view.scale_factor
    for _ in range(5):
        wheel(gm, "7,6", 1)
    assert gm.view.scale_factor > 2 * scale
    assert (gm.point("7,6") - before).manhattanLength() < 4
    assert not gm.view.sharp
    gm.wait_for(lambda: gm.view.sharp)


def test_while_zooming_out_the_map_fills_the_view(gm):
    gm.open(Campaign(maps=(Map.new(200, 200, terrain="sea"),)))
    gm.view.zoom_by(20)
    gm.wait_for(lambda: gm.view.sharp)
    gm.view.grab()
    gm.view.zoom_by(0.2)
    seen = pixels(gm.view.viewport().grab().toImage())
    assert not gm.view.sharp
    assert (seen[..., 2] > seen[..., 0] + 20).mean() > 0.999


def test_zoom_has_limits(gm):
    wheel(gm, "7,6", 200)
    assert gm.view.scale_factor == MAX_SCALE
    wheel(gm, "7,6", -200)
    assert gm.view.scale_factor * page_rect(gm.view.snapshot).width() > 200


def test_a_pinch_zooms_and_two_fingers_pan(gm):
    at, scale = gm.point("7,6"), gm.view.scale_factor
    device, kind = QPointingDevice.primaryPointingDevice(), Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(
        gm.view.viewport(), QNativeGestureEvent(kind, device, 2, at, at, at, 0.5, QPointF())
    )
    assert gm.view.scale_factor == pytest.approx(1.5 * scale)
    at = gm.point("7,6")
    wheel(gm, "7,6", fingers=(12, -30))
    assert (gm.point("7,6") - at).toPoint() == QPoint(12, -30)


@pytest.mark.parametrize("way", ["middle button", "space"])
def test_dragging_pans_and_paints_nothing(gm, way):
    gm.key("B")
    hex_map, before = gm.hex_map, gm.point("7,6")
    cursor = gm.view.viewport().cursor().shape()
    if way == "space":
        QTest.keyPress(gm.view, Qt.Key.Key_Space)
    drag_by(gm, LEFT if way == "space" else Qt.MouseButton.MiddleButton, before.toPoint(), QPoint(70, -40))
    QTest.keyRelease(gm.view, Qt.Key.Key_Space)
    assert (gm.point("7,6") - before).toPoint() == QPoint(70, -40)
    assert gm.hex_map is hex_map and gm.view.viewport().cursor().shape() == cursor


def test_arrow_keys_pan_but_never_lose_the_map(gm):
    gm.view.setFocus()
    before = gm.point("7,6")
    gm.key("Right", "Down")
    assert (gm.point("7,6") - before).toPoint() == QPoint(-80, -80)
    for _ in range(60):
        QTest.keyClick(gm.view, Qt.Key.Key_Left)
    assert gm.view.visible_rect().intersects(page_rect(gm.view.snapshot))


def test_reveal_scrolls_only_to_what_is_out_of_sight(gm):
    gm.view.zoom_by(4)
    gm.view.centre_on(Hex(5, 5))
    seen = gm.view.visible_rect()
    gm.view.scroll_into_view(Hex(6, 5))
    assert gm.view.visible_rect() == seen
    gm.view.scroll_into_view(Hex(28, 18))
    assert gm.view.visible_rect().contains(*gm.hex_map.layout.centre(Hex(28, 18)))


def test_an_edit_shows_at_once_even_in_the_middle_of_a_zoom(gm):
    gm.view.grab()
    wheel(gm, "7,6", 1)
    gm.session.edit_map("Paint", gm.hex_map.with_terrain(gm.hex_map.layout.disc(Hex(7, 6), 2), "sea"))
    colour = gm.view.viewport().grab().toImage().pixelColor(gm.point("7,6").toPoint())
    assert colour.blue() > colour.red() + 30


def test_overlays_paint_in_scene_units_above_the_map(gm):
    x, y = gm.hex_map.layout.centre(Hex(4, 4))
    overlay = gm.view.add_overlay(
        lambda painter, rect, scale: painter.fillRect(x - 20, y - 20, 40, 40, "red"), 5
    )
    for visible in (True, False):
        overlay.setVisible(visible)
        colour = gm.view.viewport().grab().toImage().pixelColor(gm.point("4,4").toPoint())
        assert (colour.name() == "#ff0000") == visible


def test_the_minimap_follows_edits_and_goes_where_it_is_clicked(gm):
    gm.open(Campaign(maps=(Map.new(200, 100),)))
    gm.view.zoom_by(8)
    minimap = gm.find("Minimap")
    QTest.mouseClick(minimap, LEFT, pos=QPoint(minimap.width() * 3 // 4, minimap.height() // 4))
    middle = gm.hex_map.layout.hex_at(*gm.view.visible_rect().center().toTuple())
    assert gm.hex_map.layout.distance(middle, Hex(152, 24)) <= 4
    gm.session.edit_map("Paint", gm.hex_map.with_terrain(gm.hex_map.layout.disc(Hex(50, 50), 20), "sea"))
    spot = QPoint(minimap.width() // 4, minimap.height() // 2)
    gm.wait_for(lambda: minimap.grab().toImage().pixelColor(spot).name() == STOCK_TERRAINS["sea"].colour)


def test_the_minimap_keeps_out_of_the_way_while_the_whole_map_is_in_view(gm):
    minimap = gm.find("Minimap")
    assert gm.view.childAt(minimap.geometry().center()) is gm.view.viewport()
    wheel(gm, "7,6", 3)
    assert gm.view.childAt(minimap.geometry().center()) is minimap


# The view is at an odd place in its window, which at 150% is between two device pixels.
_SCALED_DISPLAY_SCRIPT = """
import sys
from PySide6.QtWidgets import QApplication, QWidget
from hexdesk.grid import Hex
from hexdesk.ui.canvas.view import MapView
from tests.render.pictures import crowded_map, snapshot_of
app, window, view = QApplication([]), QWidget(), MapView()
view.setParent(window)
view.setGeometry(5, 7, 401, 303)
window.show()
view.show_snapshot(snapshot_of(crowded_map(1), style="print"))
view.zoom_by(0.6)
view.centre_on(Hex(3, 3))
for name in ("before", "after"):
    window.grab().copy(20, 20, 560, 420).save(f"{sys.argv[1]}/{name}.png")
    view.horizontalScrollBar().setValue(view.horizontalScrollBar().value() + 101)
"""


@pytest.mark.parametrize("ratio", [1.5, 2])
def test_on_a_scaled_display_panning_moves_whole_device_pixels(qapp, tmp_path, ratio):
    scaled = os.environ | {"QT_SCALE_FACTOR": str(ratio)}
    subprocess.run([sys.executable, "-c", _SCALED_DISPLAY_SCRIPT, tmp_path], env=scaled, check=True)
    before, after = (pixels(QImage(str(tmp_path / f"{name}.png"))) for name in ("before", "after"))
    assert before.min() < 40
    shifts = (math.floor(101 * ratio), math.ceil(101 * ratio))
    assert any((before[:, shift:] == after[:, :-shift]).all() for shift in shifts)


@pytest.mark.parametrize(("size", "whole_page"), [((1920, 1080), True), ((1366, 700), False)])
def test_a_map_opens_with_its_title_and_legend_where_there_is_room(gm, size, whole_page):
    gm.window.resize(*size)
    gm.open(Campaign(maps=(replace(Map.new(30, 20), look=MapLook(title="Vale", legend=True, compass=True)),)))
    seen = gm.view.visible_rect()
    assert seen.contains(scene_rect_of(gm.hex_map.hex_rect))
    assert seen.contains(page_rect(gm.view.snapshot)) == whole_page
