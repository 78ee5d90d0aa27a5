"""After any edits and pans, the cached tiles equal a fresh render."""

import random
from functools import partial

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QImage, QPainter

from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.features import Crossing, HexDetail
from hexdesk.model.party import FogState
from hexdesk.model.terrain import STOCK_TERRAINS
from hexdesk.render.dirty_regions import changed_boxes
from hexdesk.render.fog.unseen_hexes import draw_fog, fog_changes
from hexdesk.render.paint_map import page_rect, paint_page
from hexdesk.ui.canvas.tile_cache import TileCache, rounded_out
from hexdesk.ui.canvas.view import MapView
from tests.benchmarks import worlds
from tests.render.pictures import LAYOUTS, Picture, crowded_map, differing_pixels, pixels, snapshot_of

STYLES = ("atlas", "parchment", "print")


def assert_alike(a, b):
    """A thin line's smoothing depends a little on where it was cut, so lone pixels may differ."""
    wrong = differing_pixels(a, b, 40)
    assert not (wrong[1:, 1:] & wrong[:-1, 1:] & wrong[1:, :-1] & wrong[:-1, :-1]).any()
    assert wrong.sum() <= 12


def with_random_edit(hex_map, rng):
    hex_rect = hex_map.hex_rect
    makers = {
        "rivers": lambda: worlds.river(hex_rect, rng, 8),
        "paths": lambda: worlds.path(hex_rect, rng, 8),
        "cliffs": lambda: rng.choice(worlds.escarpment(hex_rect, rng) or hex_map.cliffs),
        "crossings": lambda: Crossing(kind="bridge", between=rng.choice(hex_map.paths).hexes[-2:]),
        "sites": lambda: worlds.site(hex_rect, rng),
        "regions": lambda: worlds.region(hex_rect, rng, 1),
        "labels": lambda: worlds.label(hex_rect, rng),
    }
    field = rng.choice([*makers, "hexes", "title", *["terrain"] * 5])
    if field == "terrain":
        hexes = hex_rect.layout.disc(worlds.anywhere(hex_rect, rng), rng.choice((0, 0, 1)))
        return hex_map.with_terrain(
            hexes, rng.choice(["sea", "lake", "forest", rng.choice(list(STOCK_TERRAINS))])
        )
    if field == "hexes":
        return replace(
            hex_map, hexes={**hex_map.hexes, worlds.anywhere(hex_rect, rng): HexDetail(notes="Bones")}
        )
    if field == "title":
        return replace(hex_map, look=replace(hex_map.look, title=worlds.name(rng)))
    records = list(getattr(hex_map, field))
    if len(records) > 1 and rng.random() < 0.5:
        del records[rng.randrange(len(records))]
    else:
        records.insert(rng.randrange(len(records) + 1), makers[field]())
    return replace(hex_map, **{field: tuple(records)})


def view_of(qtbot, snapshot, hex_pixels):
    view = MapView()
    qtbot.addWidget(view)
    view.resize(720, 560)
    view.show()
    view.zoom_by(hex_pixels / 100)
    view.show_snapshot(snapshot)
    view.look_at(page_rect(snapshot).center())
    return view


@pytest.mark.parametrize(("seed", "hex_pixels"), list(enumerate((12, 17, 27, 36, 60, 90))))
def test_after_random_edits_the_view_equals_a_fresh_one(qtbot, seed, hex_pixels):
    rng = random.Random(seed)
    snapshot = snapshot_of(crowded_map(seed, *LAYOUTS[seed % 4]), legend=True, title="Vale")
    view = view_of(qtbot, snapshot, hex_pixels)
    for _ in range(25):
        view.grab()
        snapshot = snapshot_of(with_random_edit(snapshot.hex_map, rng))
        view.show_snapshot(snapshot)
    fresh = view_of(qtbot, snapshot, hex_pixels)
    fresh.look_at(view.visible_rect().center())
    assert_alike(pixels(view.grab().toImage()), pixels(fresh.grab().toImage()))


@pytest.mark.parametrize("hex_pixels", [3, 20, 130])
def test_a_fog_overlay_that_was_changed_and_panned_equals_a_fresh_one(qtbot, hex_pixels):
    rng, snapshot = random.Random(hex_pixels), snapshot_of(crowded_map(1))
    hex_rect, fog = snapshot.hex_map.hex_rect, ByteGrid.filled(snapshot.hex_map.terrain.shape)
    view, fresh = (view_of(qtbot, snapshot, hex_pixels) for _ in range(2))
    for _ in range(12):
        cells = hex_rect.cells([snapshot.hex_map.layout.hex_at(*view.visible_rect().center().toTuple())])
        old, fog = fog, fog.with_cells(cells, rng.choice((FogState.SEEN, FogState.SEEN, FogState.UNKNOWN)))
        fog_overlay = partial(draw_fog, hex_rect=hex_rect, fog=fog, opaque=False)
        view.set_fog_overlay(fog_overlay, fog_changes(hex_rect, old, fog, view.scale_factor))
        snapshot = snapshot_of(with_random_edit(snapshot.hex_map, rng))
        view.show_snapshot(snapshot)
        view.look_at(view.visible_rect().center() + QPointF(45, -30))
        view.grab()
    fresh.show_snapshot(snapshot)
    fresh.look_at(view.visible_rect().center())
    bare = pixels(fresh.grab().toImage())
    fresh.set_fog_overlay(fog_overlay)
    assert differing_pixels(bare, pixels(fresh.grab().toImage())).sum() > 1000
    assert_alike(pixels(view.grab().toImage()), pixels(fresh.grab().toImage()))


def with_a_hex_painted(hex_map, rng):
    at = worlds.anywhere(hex_map.hex_rect, rng)
    return hex_map.with_terrain([at], rng.choice(("sea", "lake", "snow", "forest")))


def with_its_names_moved(hex_map, rng):
    site, label = worlds.site(hex_map.hex_rect, rng), worlds.label(hex_map.hex_rect, rng)
    return replace(hex_map, sites=(site,), labels=(label,))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("edit", [with_a_hex_painted, with_its_names_moved])
def test_close_up_an_edit_changes_nothing_outside_its_boxes(qapp, seed, edit):
    rng, scale = random.Random(seed), 0.8
    snapshot = snapshot_of(worlds.terrain(6, 5, seed, *LAYOUTS[seed]))
    before = Picture(snapshot, 100 * scale)
    for _ in range(12):
        old, snapshot = snapshot, snapshot_of(edit(snapshot.hex_map, rng))
        after, boxes = Picture(snapshot, 100 * scale), changed_boxes(old, snapshot, scale)
        changed = after.added_to(before)[:, None]
        assert ((changed >= boxes[:, :2] - 3) & (changed <= boxes[:, 2:] + 3)).all(2).any(1).all()
        before = after


ZOOMS = (2, 1), (6, 1.5), (11, 2), (23.7, 1.5), (33, 1), (57.3, 1.5), (80, 2), (260, 1)


@pytest.mark.parametrize(
    ("style", "seed"), [*((STYLES[seed % 3], seed) for seed in range(8)), ("painted", 4), ("painted", 6)]
)
def test_there_are_no_seams(qapp, style, seed):
    hex_pixels, ratio = ZOOMS[seed]
    size = {"columns": 90, "rows": 70} if hex_pixels < 9 else {}
    snapshot = snapshot_of(crowded_map(seed, *LAYOUTS[seed % 4], **size), style=style, legend=True)
    scale = hex_pixels / 100

    def render(painter, rect, scale):
        painter.fillRect(rect, "grey")
        paint_page(painter, snapshot, rect, scale)

    area = QRect(0, 0, 640, 512)
    area.moveCenter((page_rect(snapshot).center() * scale * ratio).toPoint())
    area = rounded_out(area)
    whole, pieces = TileCache(render, scale, ratio), TileCache(render, scale, ratio)
    whole.render_missing(area)
    for y in range(area.top(), area.bottom(), 96):
        for x in range(area.left(), area.right(), 64):
            pieces.render_missing(QRect(x, y, 64, 96))
    images = []
    for tiles in (whole, pieces):
        image = QImage(area.size(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.translate(-area.topLeft())
            tiles.draw(painter, area)
        images.append(pixels(image))
    assert np.ptp(images[0]) > 100
    assert_alike(*images)


def test_only_what_is_invalidated_is_rendered_again(qapp):
    asked = []
    tiles = TileCache(lambda painter, rect, scale: asked.append(rect), 1, 1)
    tiles.render_missing(QRect(0, 0, 1000, 800))
    asked.clear()
    tiles.invalidate(np.array([[500.0, 400, 520, 420], [-9000, 0, -8000, 50]]))
    tiles.render_missing(QRect(0, 0, 1000, 800))
    (rect,) = asked
    assert rect.contains(510, 410) and max(rect.width(), rect.height()) < 100


RECTS = st.builds(QRect, *[st.integers(-600, 2400)] * 2, *[st.integers(1, 2400)] * 2)


@given(wanted=RECTS, done=st.lists(RECTS, max_size=4), pixels=st.integers(30_000, 500_000))
@example(wanted=QRect(0, 0, 2048, 64), done=[QRect(0, 0, 1024, 32)], pixels=30_000)
def test_every_slice_renders_something_that_was_missing(qapp, wanted, done, pixels):
    tiles = TileCache(lambda painter, rect, scale: None, 1, 1)
    for rect in done:
        tiles.render_missing(rect & wanted)
    missing = tiles.missing(wanted)
    while tiles.render_slice(wanted, pixels):
        before, missing = missing, tiles.missing(wanted)
        assert missing != before
    assert missing.isEmpty()
