"""Dragging, resizing, turning, hiding and pinning names with the Select tool."""

import math

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from hexdesk.grid import GridPoint, Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label, MapLook, Region
from hexdesk.model.features import Crossing, Path, River, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.render.core.shapes import scene_rect_of
from hexdesk.render.paint_map import page_rect
from tests.ui.driver import RIGHT
from tests.ui.name_steps import drag_name, lettered, middle_of

NAMES = ("Oakhollow", "The Fen", "Salt Way", "Wend", "Ox Ford", "The well")


@pytest.fixture
def vale(gm):
    hex_map = Map.new(16, 12, terrain="grassland")
    hex_map = replace(
        hex_map,
        sites=(Site(at=Hex(3, 3), name="Oakhollow", kind="town"),),
        regions=(Region(name="The Fen", hexes=tuple(sorted(hex_map.layout.disc(Hex(4, 9), 2)))),),
        paths=(Path(name="Salt Way", hexes=tuple(Hex(8, row) for row in range(2, 11))),),
        rivers=(River(name="Wend", points=tuple(GridPoint(Hex(12, row)) for row in range(1, 12))),),
        crossings=(Crossing(kind="ford", between=(Hex(12, 2), Hex(13, 2)), name="Ox Ford"),),
    )
    well = MapLink(name="The well", start=Place(at=Hex(6, 2)), end=Place(map="deep", at=Hex(1, 1)))
    gm.open(Campaign(maps=(replace(hex_map, id="vale"), replace(Map.new(3, 3), id="deep")), links=(well,)))
    gm.view.setFocus()
    gm.key("V")
    return gm


@pytest.mark.parametrize("name", NAMES)
def test_any_name_is_dragged_hidden_found_again_and_undone(vale, name):
    gm, before = vale, vale.campaign
    x, y = middle_of(gm, name)
    drag_name(gm, name, 60, 90)
    assert middle_of(gm, name) == pytest.approx((x + 60, y + 90), abs=3)
    assert gm.find("Lettering").currentText() == "Pinned"
    gm.key("Del")
    assert set(lettered(gm)) == set(NAMES) - {name}
    gm.fill("Hidden names", name)
    gm.fill("Lettering", "Automatic")
    assert gm.campaign == before
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert middle_of(gm, name) == pytest.approx((x + 60, y + 90), abs=3)
    gm.key("Ctrl+Z")
    assert gm.campaign is before


def test_the_handles_resize_and_turn_a_name(vale):
    gm, scale = vale, vale.view.scale_factor
    x, y = middle_of(gm, "Oakhollow")
    gm.click((x, y))
    text = lettered(gm)["Oakhollow"].content
    right, down = text.width / 2 + 3 / scale, text.height / 2 + 3 / scale
    gm.drag((x + right, y + down), (x + 2 * right, y + 2 * down))
    assert lettered(gm)["Oakhollow"].content.size == pytest.approx(2 * text.size, abs=2)
    stalk = text.height + 21 / scale
    gm.drag((x, y - stalk), (x + stalk, y - stalk))
    assert gm.hex_map.sites[0].lettering.angle == 45
    gm.fill("curve", 60)
    assert lettered(gm)["Oakhollow"].content.curve == 60


def test_a_pinned_name_follows_its_site_when_that_is_moved_and_renamed(vale):
    gm = vale
    drag_name(gm, "Oakhollow", 0, -150)
    x, y = middle_of(gm, "Oakhollow")
    gm.drag("3,3", "3,4", "3,5")
    gm.fill("name", "Ashford")
    assert middle_of(gm, "Ashford") == pytest.approx((x, y + 200))


def test_the_menu_pins_a_name_so_that_it_stays_as_its_region_grows(vale):
    gm = vale
    before = middle_of(gm, "The Fen")
    gm.click(before, RIGHT)
    gm.pick("Pin name")
    (fen,) = gm.hex_map.regions
    larger = replace(fen, hexes=tuple(sorted({*fen.hexes, *gm.hex_map.layout.disc(Hex(8, 9), 2)})))
    gm.session.edit_map("Grow", replace(gm.hex_map, regions=(larger,)))
    assert math.dist(middle_of(gm, "The Fen"), before) < 1


def test_a_locked_layer_of_labels_keeps_its_names(vale):
    gm = vale
    gm.session.edit_map("Lock", replace(gm.hex_map, look=MapLook(locked=("labels",))))
    before = gm.campaign
    drag_name(gm, "Oakhollow", 60, 90)
    assert gm.campaign is before and "locked" in gm.text()


def test_a_label_is_given_a_font_and_back_its_usual_colour(vale):
    gm = vale
    label = Label(at=Hex(14, 8), text="Here", colour="#aa0000")
    gm.session.edit_map("Add", replace(gm.hex_map, labels=(label,)))
    gm.click("14,8")
    gm.fill("font", "Bold italic")
    gm.button("Use the usual colour")
    assert gm.hex_map.labels == (replace(label, font="bold italic", colour=""),)


@pytest.mark.parametrize("columns", [30, 60, 64, 68, 72, 90])
def test_the_opening_view_shows_all_of_the_title_or_none(gm, columns):
    look = MapLook(title="The Vale", legend=True, compass=True, scale_bar=True)
    gm.open(Campaign(maps=(replace(Map.new(columns, 40), look=look),)))
    page, top = page_rect(gm.session.snapshot), scene_rect_of(gm.hex_map.hex_rect).top()
    head, foot = (QPointF(page.center().x(), top + (page.top() - top) * share) for share in (0.6, 0.25))
    assert gm.view.visible_rect().contains(head) == gm.view.visible_rect().contains(foot)
