"""How free symbols, free lines, tints and wide rivers are painted."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from hexdesk.grid import GridPoint, Hex
from hexdesk.model.cartography import Region
from hexdesk.model.drawings import LINE_COLOURS, ORNAMENTS, FreeLine, FreeSymbol, LinePoint
from hexdesk.model.features import River
from hexdesk.model.map import Map
from hexdesk.render.dirty_regions import changed_boxes
from hexdesk.render.paint_map import render_rect
from tests.render.pictures import Picture, differing_pixels, pixels, snapshot_of

BARE = Map.new(9, 7, terrain="grassland")
POINTS = tuple(LinePoint(at=at) for at in (Hex(2, 2), Hex(7, 3), Hex(4, 6)))
RIVER = River(points=tuple(GridPoint(Hex(5, row), "") for row in range(1, 8)))
ADDITIONS = {
    **{
        kind: {"lines": (FreeLine(kind=kind, width=300, smooth=True, points=POINTS),)}
        for kind in LINE_COLOURS
    },
    "symbol": {"symbols": (FreeSymbol(at=Hex(5, 4), kind="ship", size=300, angle=40, secret=True),)},
    "tint": {"regions": (Region(shown_as="tint", hexes=tuple(BARE.layout.disc(Hex(5, 4), 2)[1:])),)},
    "river": {"rivers": (replace(RIVER, width=300),)},
}


def added(**things):
    return Picture(snapshot_of(replace(BARE, **things)), 50).added_to(Picture(snapshot_of(BARE), 50))


@pytest.mark.parametrize("name", ADDITIONS)
def test_all_that_changes_is_repainted_and_tiles_have_no_seams(name):
    snapshot, points = snapshot_of(replace(BARE, **ADDITIONS[name])), added(**ADDITIONS[name])[:, None]
    boxes = changed_boxes(snapshot_of(BARE), snapshot, 0.5)
    assert len(points) > 100
    assert ((points >= boxes[:, :2] - 2) & (points <= boxes[:, 2:] + 2)).all(2).any(1).all()

    def part(x, y, side):
        return pixels(render_rect(snapshot, QRectF(x, y, side, side), 0.5))

    tiles = np.vstack([np.hstack([part(x, y, 200) for x in (100, 300, 500)]) for y in (100, 300, 500)])
    assert differing_pixels(tiles, part(100, 100, 600), 60).sum() < 10


@pytest.mark.parametrize("kind", ORNAMENTS)
def test_every_ornament_is_drawn_within_its_size(kind):
    points = added(symbols=(FreeSymbol(at=Hex(5, 4), kind=kind, size=200),))
    assert len(points) > 500 and np.abs(points - BARE.layout.centre(Hex(5, 4))).max() <= 102


def test_an_own_image_is_turned_and_flipped_and_a_missing_one_gives_way(tmp_path):
    image = QImage(20, 20, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    for y, x in np.ndindex(20, 10):
        image.setPixelColor(x, y, QColor("red"))
    image.save(str(tmp_path / "flag.png"))
    (x, y), flag = BARE.layout.centre(Hex(5, 4)), FreeSymbol(at=Hex(5, 4), image="flag.png", size=200)
    for change, red in (
        ({}, (x - 50, y)),
        ({"flipped": True}, (x + 50, y)),
        ({"angle": 90}, (x + 20, y - 70)),
    ):
        assert Picture(snapshot_of(replace(BARE, symbols=(replace(flag, **change),)), tmp_path)).shows(
            red, "red"
        )
    assert np.array_equal(added(symbols=(flag,)), added(symbols=(replace(flag, image=""),)))


def test_a_region_shown_by_name_has_no_border_and_a_river_has_its_width():
    assert not len(added(regions=(Region(shown_as="name", hexes=(Hex(4, 4),)),)))
    assert len(added(rivers=(replace(RIVER, width=300),))) > 2 * len(added(rivers=(RIVER,)))
