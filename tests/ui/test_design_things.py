"""Sites, labels, regions, one hex's details, layers, the underlay and the map's size."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from tests.editing.drawing import hexes
from tests.ui.design_steps import hexes_with_terrain

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def place(gm, tool, where, name):
    gm.key(tool)
    gm.click(where)
    gm.type(name)
    gm.key("Return")
    gm.tab("Details")


@pytest.fixture
def image(gm):
    picture = QImage(400, 300, QImage.Format.Format_RGB32)
    picture.fill(0x336699)
    assert picture.save(str(gm.folder / "scan.png"))
    return gm.folder / "scan.png"


def test_a_site_is_named_at_once_then_moved_keyed_and_deleted(gm):
    place(gm, "S", "4,4", "Oakhollow")
    gm.drag("4,4", "6,6", "8,8")
    gm.fill("kind", "Ruin")
    gm.fill("tags", "haunted, old")
    gm.fill("visibility", "Secret")
    gm.fill("gm_notes", "A wight.")
    keyed = Site(
        at=Hex(8, 8),
        name="Oakhollow",
        kind="ruin",
        tags=("haunted", "old"),
        visibility="secret",
        gm_notes="A wight.",
    )
    assert gm.hex_map.sites == (keyed,)
    gm.key("Esc", "Del")
    assert not gm.hex_map.sites


def test_typing_in_one_field_is_one_undo_step_and_the_form_follows_undo(gm):
    place(gm, "S", "4,4", "Oakhollow")
    gm.fill("notes", "Smoke rises.")
    gm.key("Esc", "Ctrl+Z")
    assert (gm.hex_map.sites[0].name, gm.find("notes").toPlainText()) == ("Oakhollow", "")
    gm.key("Ctrl+Z")
    assert gm.find("name").text() == gm.hex_map.sites[0].name == ""


@pytest.mark.parametrize("name", ["Дубрава 橡树 وادي", "<b>Bold</b> & <img src=x>"])
def test_names_stay_as_typed(gm, name):
    place(gm, "S", "4,4", "")
    gm.find("name").insert(name)
    gm.key("V")
    gm.click("4,4")
    assert "Hex 0404" in gm.text()
    gm.button("Site: ")
    assert gm.find("name").text() == loads(dumps(gm.campaign)).campaign.maps[0].sites[0].name == name


def test_clicking_again_goes_through_all_that_is_in_a_hex(gm):
    place(gm, "S", "4,4", "Inn")
    gm.click("4,4", keys=SHIFT)
    gm.type("Cellar")
    gm.key("Return", "V", "Esc")
    for name in ("Cellar", "Inn"):
        gm.click("4,4")
        assert gm.find("name").text() == name
    gm.click("4,4")
    assert "Hex 0404" in gm.text()


def test_a_site_can_have_the_gms_own_image(gm, image):
    place(gm, "S", "4,4", "Keep")
    gm.button("Choose an image")
    gm.choose_file(image)
    assert (gm.session.assets / gm.hex_map.sites[0].image).read_bytes() == image.read_bytes()


def test_a_label_goes_where_it_is_put(gm):
    x, y = gm.hex_map.layout.centre(Hex(9, 9))
    place(gm, "T", (x + 20, y - 10), "The Long Moor")
    gm.drag((x + 100, y), (x + 100, y + 300))
    gm.fill("angle", 15)
    (label,) = gm.hex_map.labels
    assert (label.text, label.at, label.offset, label.angle) == ("The Long Moor", Hex(9, 12), (20, -10), 15)


def test_regions_are_painted_named_and_reshaped(gm):
    gm.key("N")
    gm.type("[")
    gm.drag("3,3", "3,5")
    gm.type("The Vale")
    gm.key("Return")
    gm.click("4,5")
    gm.click("3,3", keys=CTRL)
    gm.button("New region")
    gm.click("9,9")
    vale, other = gm.hex_map.regions
    assert (vale.name, vale.hexes, other.hexes) == ("The Vale", hexes("3,4 3,5 4,5"), hexes("9,9"))
    assert vale.colour != other.colour


def test_one_hex_has_notes_overrides_and_a_feature_and_is_dropped_when_empty(gm):
    start = gm.campaign
    gm.click("6,7")
    assert gm.campaign is start
    gm.fill("notes", "Bones.")
    gm.button("Custom feature")
    gm.fill("name", "Thorn wall")
    gm.fill("mp", 4)
    detail = gm.hex_map.hexes[Hex(6, 7)]
    assert (detail.notes, detail.feature.name, gm.session.rulebook.section(detail).mp) == (
        "Bones.",
        "Thorn wall",
        4,
    )
    gm.fill("mp", "")
    gm.button("Custom feature")
    gm.fill("notes", "")
    assert gm.campaign == start


def test_inspect_selects_and_reveals(gm):
    far = Site(at=Hex(190, 190), name="Far")
    gm.open(Campaign(maps=(replace(Map.new(200, 200), sites=(far,)),)))
    gm.view.zoom_by(20)
    gm.key("B")
    gm.session.inspect_requested.emit(far)
    assert gm.find("name").text() == "Far"
    assert gm.view.visible_rect().contains(*gm.hex_map.layout.centre(far.at))
    gm.session.inspect_requested.emit(Hex(2, 3))
    assert "Hex 0203" in gm.text()


def test_locked_and_hidden_layers_refuse_edits(gm):
    place(gm, "S", "4,4", "Inn")
    gm.tab("Layers")
    for text in ("Lock terrain", "Lock sites", "Hide rivers"):
        gm.button(text)
    before = gm.campaign
    for tool, words in (
        ("B", "terrain layer is locked"),
        ("R", "rivers layer is hidden"),
        ("V", "sites layer is locked"),
    ):
        gm.key(tool)
        gm.drag("4,4", "8,8")
        assert words in gm.text()
    gm.key("Del")
    gm.fill("name", "X")
    assert gm.campaign is before and gm.find("name").text() == "Inn"
    gm.tab("Layers")
    gm.button("Unlock terrain")
    gm.view.setFocus()
    gm.key("B")
    gm.click("2,2")
    assert hexes_with_terrain(gm, "grassland") == {Hex(2, 2)}


def test_the_look_is_set_under_layers(gm):
    gm.tab("Layers")
    gm.fill("style", "Parchment")
    gm.fill("numbering", "C4")
    gm.fill("title", "The Marches")
    gm.button("Compass")
    look = gm.hex_map.look
    assert (look.style, look.numbering, look.title, look.compass) == ("parchment", "C4", "The Marches", True)


def test_two_clicks_align_an_underlay(gm, image):
    gm.key("U")
    gm.button("Choose image")
    gm.choose_file(image)
    initial = gm.hex_map.underlay
    gm.fill("and hex", "21,1")

    def scene_point(underlay, x, y):
        return underlay.x + x * underlay.scale, underlay.y + y * underlay.scale

    gm.click(scene_point(initial, 50, 60))
    gm.click(scene_point(initial, 250, 60))
    aligned, centre = gm.hex_map.underlay, gm.hex_map.layout.centre
    assert scene_point(aligned, 50, 60) == pytest.approx(centre(Hex(1, 1)), abs=0.1)
    assert scene_point(aligned, 250, 60) == pytest.approx(centre(Hex(21, 1)), abs=0.1)
    gm.drag("5,5", "5,6")
    assert gm.hex_map.underlay.y == pytest.approx(aligned.y + 100, abs=0.1)
    gm.find("Opacity").setFocus()
    gm.key("End")
    assert gm.hex_map.underlay.opacity == 100
    gm.button("Remove")
    assert gm.hex_map.underlay is None


def test_cropping_says_what_will_go_and_one_undo_restores_it(gm):
    place(gm, "S", "2,4", "Oakhollow")
    gm.session.edit("Set up", gm.campaign.with_party(Party(name="The Company", at=Hex(1, 1))))
    before = gm.campaign
    gm.tab("Layers")
    gm.button("Grow or crop")
    gm.button("Resize")
    assert gm.campaign is before
    gm.tab("Layers")
    gm.button("Grow or crop")
    gm.fill("Columns on the left", -30)
    gm.button("Resize")
    assert "no hexes" in gm.text()
    gm.fill("Columns on the left", -3)
    assert "Oakhollow" in gm.text() and "The Company" in gm.text()
    gm.button("Resize")
    assert (gm.hex_map.origin, gm.hex_map.sites, gm.campaign.parties[0].at) == (Hex(4, 1), (), None)
    gm.key("Ctrl+Z")
    assert gm.campaign is before
