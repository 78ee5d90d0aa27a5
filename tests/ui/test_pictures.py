"""Images in notes, a site's picture with its pins, and showing the players."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QPushButton, QTextBrowser

from hexdesk.bundled import CAMPAIGNS
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import missing_images
from hexdesk.grid import Hex
from hexdesk.model.features import Site
from hexdesk.model.note_images import image_markdown
from hexdesk.model.pins import Pin
from tests.players.campaigns import grassland_campaign
from tests.ui.picture_steps import (
    click_picture,
    drop_files,
    drop_on_map,
    picture_mouse,
    plain_picture,
    shows_colour,
)

GMS, THEIRS, PORTRAIT = "#ff00ff", "#00ffff", "#00ff00"
PINS = (
    Pin(name="Gate", x=0.2, y=0.5, notes="Rusted bars."),
    Pin(name="Vault", x=0.8, y=0.5, visibility="secret", gm_notes="A mimic."),
)


def site(gm):
    return gm.hex_map.sites[0]


def change_site(gm, **changes):
    gm.session.edit_map("Prepare", replace(gm.hex_map, sites=(replace(site(gm), **changes),)))
    gm.settle()


def add_asset(gm, colour):
    return gm.session.add_image(plain_picture(gm.folder / f"{colour[1:]}.png", colour))


def screen(gm):
    gm.wait_for(lambda: gm.window.player_screen.is_up_to_date)
    gm.settle()
    return gm.window.player_screen.window


def words_on_screen(gm):
    slide_view = screen(gm).slide_view
    return slide_view.accessibleDescription().split("\n") if slide_view.isVisible() else None


@pytest.fixture
def tomb(gm):
    """The party stands at a tomb, which is selected."""
    gm.open(grassland_campaign(sites=(Site(at=Hex(3, 3), name="Tomb", kind="tomb", notes="A low door."),)))
    gm.view.fit()
    gm.session.inspect_requested.emit(site(gm))
    gm.tab("Details")
    return gm


@pytest.fixture
def viewing(tomb):
    """The tomb has two pictures and two pins, and is open in the viewer."""
    change_site(tomb, picture=add_asset(tomb, GMS), players_picture=add_asset(tomb, THEIRS), pins=PINS)
    tomb.button("Open picture")
    return tomb


def test_an_image_dropped_into_a_note_is_copied_shown_and_saved(tomb):
    gm, file = tomb, plain_picture(tomb.folder / "old (50%) door.png", PORTRAIT)
    action = drop_files(gm, gm.find("notes").viewport(), QPointF(200, 40), file)
    assert action == Qt.DropAction.CopyAction
    assert site(gm).notes.startswith("A low door.\n\n![Picture](old%20%2850%25%29%20door-")
    file.unlink()
    gm.tab("Key")
    assert shows_colour(gm.find("For the players"), PORTRAIT)
    gm.session.save(gm.folder / "saved.hexdesk.json")
    assert [each.name[:14] for each in (gm.folder / "saved.assets").iterdir()] == ["old (50%) door"]
    gm.menu("Edit", "Undo")
    assert site(gm).notes == "A low door."


def test_pasted_pixels_become_an_asset(tomb):
    QApplication.clipboard().setImage(QImage(str(plain_picture(tomb.folder / "a.png", PORTRAIT))))
    tomb.find("gm_notes").setFocus()
    tomb.key("Ctrl+V")
    QApplication.clipboard().clear()
    tomb.tab("Key")
    assert shows_colour(tomb.find("GM only"), PORTRAIT)


def test_images_side_by_side_in_a_sentence_are_all_shown(tomb):
    images = "".join(f"![]({add_asset(tomb, colour)})" for colour in (THEIRS, PORTRAIT))
    change_site(tomb, notes=f"Two murals: {images}")
    tomb.tab("Key")
    assert all(shows_colour(tomb.find("For the players"), colour) for colour in (THEIRS, PORTRAIT))


def test_a_file_that_is_no_picture_is_refused(tomb):
    (file := tomb.folder / "broken.png").write_text("not a picture")
    drop_files(tomb, tomb.find("notes").viewport(), QPointF(9, 9), file)
    drop_on_map(tomb, "3,3", file)
    assert "broken.png cannot be read" in tomb.text() and not tomb.session.document.modified


def test_a_note_loads_nothing_but_assets(tomb):
    file = plain_picture(tomb.folder / "private.png", GMS)
    climb = "../" * len(tomb.session.assets.parts) + str(file)
    addresses = file, file.as_uri(), climb, climb.replace("/", "%2F"), "gone.png"
    change_site(tomb, notes="\n\n".join(f"![a]({address})" for address in addresses))
    tomb.tab("Key")
    page = tomb.find("For the players", QTextBrowser)
    assert not shows_colour(page, GMS)
    assert page.toPlainText().count("not in this campaign") == 4
    assert "missing picture: gone.png" in page.toPlainText()
    assert list(missing_images(tomb.campaign, tomb.session.assets)) == ["gone.png"]
    tomb.button("Show them")
    assert not shows_colour(screen(tomb), GMS)


def test_a_dropped_picture_opens_and_is_pinned_with_one_undo_for_each_act(tomb):
    gm = tomb
    drop_on_map(gm, "3,3", plain_picture(gm.folder / "plan.png", GMS))
    assert shows_colour(gm.find("Picture"), GMS) and not site(gm).players_picture
    gm.button("Add pins")
    for name, x in (("Hall", 0.25), ("Crypt", 0.75)):
        click_picture(gm, x, 0.5)
        gm.type(name)
        gm.key("Return")
    gm.key("Esc")
    placed = site(gm).pins
    assert [(pin.name, pin.x, pin.y) for pin in placed] == [("Hall", 0.25, 0.5), ("Crypt", 0.75, 0.5)]
    assert {pin.visibility for pin in placed} == {"hidden"}
    picture_mouse(gm, QEvent.Type.MouseButtonPress, 0.25, 0.49)
    picture_mouse(gm, QEvent.Type.MouseMove, 0.4, 0.6)
    picture_mouse(gm, QEvent.Type.MouseMove, -0.1, 0.79)
    picture_mouse(gm, QEvent.Type.MouseButtonRelease, -0.1, 0.79)
    assert (site(gm).pins[0].x, site(gm).pins[0].y) == (0, 0.8)
    gm.key("Del")
    assert [pin.name for pin in site(gm).pins] == ["Crypt"]
    gm.key("Del")  # with no pin selected it must not reach the site underneath
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert site(gm).pins == placed
    gm.key(*["Ctrl+Z"] * 5)
    assert not site(gm).picture and not gm.session.document.modified
    assert "Back to the map" not in [each.text() for each in gm.visible(QPushButton)]


def test_a_picture_dropped_beside_any_site_changes_nothing(tomb):
    drop_on_map(tomb, "6,6", plain_picture(tomb.folder / "plan.png", GMS))
    assert "Drop a picture on a site" in tomb.text() and not tomb.session.document.modified


def test_escape_cancels_a_drag_and_then_goes_back(viewing):
    picture_mouse(viewing, QEvent.Type.MouseButtonPress, 0.2, 0.49)
    picture_mouse(viewing, QEvent.Type.MouseMove, 0.5, 0.8)
    viewing.key("Esc")
    picture_mouse(viewing, QEvent.Type.MouseMove, 0.6, 0.8)
    picture_mouse(viewing, QEvent.Type.MouseButtonRelease, 0.6, 0.8)
    assert site(viewing).pins == PINS
    viewing.key("Esc")
    assert QApplication.focusWidget() is viewing.view


def test_the_viewer_zooms_pans_and_places_pins_by_keyboard(viewing):
    canvas = viewing.find("Picture")
    whole = canvas.picture_rect
    viewing.key("+", "Right")
    assert canvas.picture_rect.width() == pytest.approx(1.25 * whole.width())
    assert canvas.picture_rect.center().x() == pytest.approx(whole.center().x() - 80)
    viewing.key("0", "Ins", "Return")
    viewing.type("Well")
    viewing.key("Return", "Shift+Left")
    pin = site(viewing).pins[-1]
    assert pin.name == "Well" and 0.48 < pin.x < 0.5 and pin.y == 0.5


def test_enter_in_the_list_of_pins_edits_the_name_so_backspace_deletes_no_pin(viewing):
    viewing.find("Pins").setFocus()
    viewing.key("Home", "Down", "Return", "End", "Backspace", "Return")
    assert [pin.name for pin in site(viewing).pins] == ["Gate", "Vaul"]


def test_players_are_shown_their_own_picture_and_the_pins_that_they_know(viewing):
    gm = viewing
    gm.button("Show the players")
    assert words_on_screen(gm) == ["Tomb", "Gate"]
    assert shows_colour(screen(gm), THEIRS) and not shows_colour(screen(gm), GMS)
    assert "The players are being shown the picture of Tomb" in gm.text()
    click_picture(gm, 0.8, 0.49)
    gm.button("Reveal to")
    assert words_on_screen(gm) == ["Tomb", "Gate", "Vault"]
    gm.key("Ctrl+Z")
    assert words_on_screen(gm) == ["Tomb", "Gate"]
    gm.button("Back to the map")
    gm.button("Take it down")
    assert words_on_screen(gm) is None and "being shown" not in gm.text()


def test_a_site_that_they_have_not_found_is_shown_without_its_name(viewing):
    change_site(viewing, visibility="secret")
    viewing.button("Show the players")
    assert words_on_screen(viewing) == ["Gate"]


def test_showing_the_only_picture_shares_that_one_and_no_later_one(viewing):
    gm = viewing
    gm.fill("Players’ picture", "No picture")
    gm.button("Show the players yours")
    assert shows_colour(screen(gm), GMS) and site(gm).players_picture == site(gm).picture
    drop_files(gm, gm.find("Picture viewer"), QPointF(99, 99), plain_picture(gm.folder / "new.png", PORTRAIT))
    assert words_on_screen(gm) is None and not site(gm).players_picture


def test_showing_respects_blank_and_freeze(viewing):
    gm = viewing
    gm.key("F9")
    gm.menu("Players", "Freeze")
    gm.button("Show the players")
    assert words_on_screen(gm) is None and "Unfreeze it to show the picture of Tomb" in gm.text()
    gm.menu("Players", "Freeze")
    gm.menu("Players", "Blank")
    assert words_on_screen(gm) is None and "screen is blank" in gm.text()
    gm.menu("Players", "Blank")
    gm.menu("Players", "Freeze")
    gm.button("Take it down")
    assert words_on_screen(gm) == ["Tomb", "Gate"] and "frozen on the picture of Tomb" in gm.text()
    gm.button("Unfreeze")
    assert words_on_screen(gm) is None


def test_a_note_is_shown_from_play_without_the_gms(tomb):
    gm = tomb
    notes = f"A [[Lich’s lair|low door]].\n\n{image_markdown(add_asset(gm, PORTRAIT))}"
    change_site(gm, notes=notes, gm_notes=f"Trapped. {image_markdown(add_asset(gm, GMS))}")
    gm.button("Play")
    gm.button("Show them")
    assert words_on_screen(gm)[0] == "A low door."
    assert shows_colour(screen(gm), PORTRAIT) and not shows_colour(screen(gm), GMS)
    gm.open(grassland_campaign())
    assert words_on_screen(gm) is None


def test_the_samples_pictures_go_with_it_when_it_is_saved_elsewhere(gm):
    gm.window.files.confirm_and_open(CAMPAIGNS / "harrowmark.hexdesk.json")
    gm.settle()
    (folder := gm.folder / "elsewhere").mkdir()
    gm.session.save(folder / "mine.hexdesk.json")
    campaign = load(folder / "mine.hexdesk.json").campaign
    assert any(each.pins and each.players_picture for each in campaign.maps[0].sites)
    assert not missing_images(campaign, folder / "mine.assets")
