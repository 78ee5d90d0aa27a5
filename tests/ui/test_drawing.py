"""Free symbols, free lines and nested regions, by mouse and keys."""

import pytest
from PySide6.QtGui import QColor, QImage

from hexdesk.grid import Hex
from hexdesk.model.drawings import LINE_COLOURS, point_of
from hexdesk.model.images import image_uses
from tests.ui.design_steps import choose_terrain, midpoint
from tests.ui.driver import RIGHT


def hexes_of(line):
    return [repr(point.at) for point in line.points]


def draw_wall(gm, *places):
    gm.key("D")
    choose_terrain(gm, "Wall", "Lines")
    for place in places:
        gm.click(place)
    gm.key("Return")


def test_a_symbol_is_placed_moved_sized_turned_flipped_and_deleted(gm):
    start = gm.campaign
    gm.key("D")
    choose_terrain(gm, "Serpent", "Symbols")
    gm.click("6,6")
    gm.key("V")
    gm.drag("6,6", "8,6")
    (symbol,) = gm.hex_map.symbols
    assert (symbol.kind, symbol.at, symbol.size) == ("serpent", Hex(8, 6), 300)
    x, y = point_of(gm.hex_map.layout, symbol)
    gm.drag((x, y - 150), (x + 100, y))
    gm.button("Flipped")
    (symbol,) = gm.hex_map.symbols
    assert (symbol.size, symbol.angle) == pytest.approx((200, 90), abs=6) and symbol.flipped
    gm.button("Delete symbol")
    assert not gm.hex_map.symbols
    gm.key(*["Ctrl+Z"] * 5)
    assert gm.campaign is start


def test_a_wall_is_drawn_reshaped_and_says_that_it_bars_nothing(gm):
    draw_wall(gm, "3,3", "7,3", "7,7")
    assert "does not affect travel" in gm.text()
    gm.key("V")
    gm.drag("7,7", "9,7")
    assert hexes_of(gm.hex_map.lines[0]) == ["3,3", "7,3", "9,7"]
    gm.button("Smooth")
    gm.drag(midpoint(gm, "3,3", "7,3"), "5,6")
    assert hexes_of(gm.hex_map.lines[0]) == ["3,3", "5,6", "7,3", "9,7"]
    gm.click("7,3", RIGHT)
    gm.pick("Remove this point")
    gm.fill("kind", "Sea lane")
    (line,) = gm.hex_map.lines
    assert hexes_of(line) == ["3,3", "5,6", "9,7"] and line.colour == LINE_COLOURS["sea-lane"]


def test_a_line_is_drawn_by_hand_or_closed_and_esc_drops_a_draft(gm):
    draw_wall(gm, "3,3", "7,3", "7,7", "3,3")
    gm.key("Esc")
    gm.drag("9,2", "9,5", "11,5")
    gm.click("2,8")
    gm.click("5,8")
    gm.key("Esc", "Return")
    ring, by_hand = gm.hex_map.lines
    assert ring.points[0] == ring.points[-1] and hexes_of(by_hand) == ["9,2", "9,5", "11,5"]


def test_one_drawing_is_copied_without_the_ground_under_it(gm):
    gm.key("B")
    choose_terrain(gm, "Forest")
    gm.click("3,3")
    draw_wall(gm, "3,3", "3,5")
    terrain = gm.hex_map.terrain
    gm.key("Ctrl+C", "Ctrl+V")
    gm.click("7,4")
    assert list(map(hexes_of, gm.hex_map.lines)) == [["3,3", "3,5"], ["7,3", "7,5"]]
    assert gm.hex_map.terrain == terrain


def test_an_own_image_joins_the_palette_and_a_locked_layer_refuses_it(gm, tmp_path):
    image = QImage(20, 10, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    image.save(str(tmp_path / "dragon.png"))
    gm.key("D")
    gm.button("Add an image")
    gm.choose_file(tmp_path / "dragon.png")
    choose_terrain(gm, "Pine", "Symbols")
    choose_terrain(gm, "dragon", "Your own")
    gm.click("4,4")
    assert list(image_uses(gm.campaign).values()) == [["a symbol at 0404"]]
    gm.tab("Layers")
    gm.button("Lock drawings")
    gm.click("8,8")
    assert len(gm.hex_map.symbols) == 1


def test_a_region_is_made_inside_another_and_merged_into_it(gm):
    gm.key("N")
    gm.drag("3,3", "3,7", "5,7", "5,3")
    gm.type("Calder")
    gm.button("New region")
    gm.click("4,5")
    gm.type("The Shire")
    gm.key("Return")
    realm, shire = gm.hex_map.regions
    assert (realm.shown_as, realm.realm, shire.shown_as, shire.name) == ("border", True, "tint", "The Shire")
    gm.fill("notes", "Sheep.")
    gm.button("Part of Calder")
    gm.button("Includes The Shire")
    gm.button("Merge into")
    gm.pick("Calder")
    (merged,) = gm.hex_map.regions
    assert (merged.name, merged.notes, merged.hexes) == ("Calder", "Sheep.", realm.hexes)
