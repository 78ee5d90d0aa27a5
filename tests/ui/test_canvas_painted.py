"""The painted style in a view: flat colour at once, and the finished paint from the background."""

import random

from PySide6.QtCore import QPointF

from hexdesk.grid import Hex
from hexdesk.model.map import Map
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.core.style import style_of
from hexdesk.ui.canvas.map_layer import MapLayer
from tests.render.pictures import crowded_map, differing_pixels, pixels, snapshot_of
from tests.ui.test_canvas_tiles import assert_alike, view_of, with_random_edit


def finished(qtbot, view):
    view.grab()
    qtbot.waitUntil(lambda: view.findChild(MapLayer).finished, timeout=30_000)
    return pixels(view.grab().toImage())


def test_after_edits_and_a_pan_the_paint_equals_a_fresh_one(qtbot):
    rng, snapshot = random.Random(5), snapshot_of(crowded_map(5), style="painted")
    view = view_of(qtbot, snapshot, 44)
    finished(qtbot, view)
    for number in range(7):
        snapshot = snapshot_of(with_random_edit(snapshot.hex_map, rng))
        view.show_snapshot(snapshot)
        if number % 3:
            qtbot.wait(5)  # so that the next edit comes while a piece is being painted
        else:
            finished(qtbot, view)
    view.look_at(view.visible_rect().center() + QPointF(150, 90))
    fresh = view_of(qtbot, snapshot, 44)
    fresh.look_at(view.visible_rect().center())
    assert_alike(finished(qtbot, view), finished(qtbot, fresh))


def test_a_brushed_hex_is_flat_at_once_and_the_rest_keeps_its_paint(qtbot):
    hex_map, at = Map.new(5, 5, terrain="forest"), Hex(3, 3)
    view = view_of(qtbot, snapshot_of(hex_map, style="painted"), 50)
    before = finished(qtbot, view)
    view.show_snapshot(snapshot_of(hex_map.with_terrain([at], "mountains"), style="painted"))
    image, spot = view.grab().toImage(), view.mapFromScene(QPointF(*hex_map.layout.centre(at)))
    assert image.pixelColor(spot) == style_of("painted").terrain_fill(STOCK_TERRAINS["mountains"])
    assert differing_pixels(before, pixels(image)).sum() < 50 * 50
    assert differing_pixels(finished(qtbot, view), pixels(image)).sum() > 500
