"""The players' screen stays with its party until the GM chooses another."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QTextEdit

from hexdesk.files.campaign.load import load
from hexdesk.grid import Hex
from hexdesk.model.party import Move
from tests.players.campaigns import after_moves, grassland_campaign, new_party_at
from tests.players.test_player_window import choose, controller_of, hex_in_middle, start, updated_window
from tests.ui.driver import LEFT

SCREEN = "Party on the players’ screen"


def two_parties(**choices):
    return replace(
        grassland_campaign().with_party(new_party_at(Hex(9, 7), "Cy", id="scouts", name="Scouts")), **choices
    )


def shown(gm):
    """The party's name at the foot of the players' screen."""
    lines = updated_window(gm).accessibleDescription().splitlines()
    return next((line for line in lines if line in [party.name for party in gm.campaign.parties]), None)


def new_party(gm, name):
    gm.menu("Campaign", "New party")
    gm.fill("Party’s name", name)
    gm.dialog.accept()
    updated_window(gm)


def test_of_several_parties_none_is_shown_until_the_gm_chooses_and_that_one_stays(gm):
    start(gm, two_parties())
    assert shown(gm) is None and "Choose whose map" in gm.text()
    gm.fill(SCREEN, "The party")
    assert shown(gm) == "The party" and "Another party" not in gm.text()
    gm.fill("Party", "Scouts")
    assert shown(gm) == gm.find(SCREEN).currentText() == "The party"
    assert "Another party is in play" in gm.text()


def test_an_arrow_key_after_a_click_on_the_list_does_not_show_another_party(gm):
    start(gm, two_parties(party_on_screen="us"))
    gm.view.setFocus()
    box = gm.find(SCREEN)
    QTest.mouseClick(gm.window.windowHandle(), LEFT, pos=box.mapTo(gm.window, box.rect().center()))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    gm.settle()
    gm.key("Down")
    assert shown(gm) == "The party"


def test_one_party_needs_no_choice_and_showing_it_changes_nothing(gm):
    start(gm)
    assert shown(gm) == "The party" and not gm.session.document.modified
    assert SCREEN not in [box.accessibleName() for box in gm.visible(QComboBox)]


def test_both_choices_are_saved_with_the_campaign(gm):
    start(gm, two_parties().with_party(new_party_at(Hex(6, 6), "Di", id="spies", name="Spies")))
    gm.fill(SCREEN, "Scouts")
    gm.fill("Party", "Spies")
    assert gm.session.document.modified
    gm.session.save(file := gm.folder / "night.hexdesk.json")
    gm.open(grassland_campaign())
    gm.window.files.open(file)
    assert (gm.session.party.name, shown(gm)) == ("Spies", "Scouts")


def test_looking_at_another_party_and_back_leaves_nothing_to_save(gm):
    gm.open(two_parties())
    gm.key("F3")
    gm.fill("Party", "Scouts")
    gm.fill("Party", "The party")
    assert not gm.session.document.modified and gm.session.document.undo_name is None


def test_a_new_party_does_not_take_the_screen_even_while_that_is_closed(gm):
    gm.open(grassland_campaign())
    gm.key("F3")
    new_party(gm, "Rivals")
    gm.button("Players")
    assert (gm.session.party.name, shown(gm)) == ("Rivals", "The party")


def test_undo_and_redo_move_neither_choice(gm):
    start(gm, two_parties())
    gm.session.edit("Step", after_moves(gm.campaign, Move(to=Hex(3, 4)), survival=[20]))
    gm.fill(SCREEN, "Scouts")
    gm.fill("Party", "Scouts")
    for key, at in (("Ctrl+Z", Hex(3, 3)), ("Ctrl+Shift+Z", Hex(3, 4))):
        gm.key(key)
        assert (gm.campaign.parties[0].at, gm.session.party.name, shown(gm)) == (at, "Scouts", "Scouts")


def test_the_screen_of_a_removed_party_is_dark_until_undo_and_no_new_party_inherits_it(gm):
    start(gm)
    new_party(gm, "Rivals")
    gm.fill(SCREEN, "Rivals")
    gm.menu("Campaign", "Remove the party")
    assert shown(gm) is None and controller_of(gm).window.map_view.isHidden()
    assert gm.find(SCREEN).currentText() == "No party"
    new_party(gm, "Cultists")
    assert shown(gm) is None
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert shown(gm) == "Rivals"


def test_the_screen_follows_its_party_into_a_merge_and_out_again(gm):
    start(gm, two_parties(party_on_screen="scouts"))
    gm.menu("Campaign", "Merge parties")
    assert gm.find("Keep the name").currentText() == "Scouts"
    gm.fill("Keep the name", "The party")
    gm.button("Merge")
    assert shown(gm) == "The party"
    gm.key("Ctrl+Z")
    assert shown(gm) == "Scouts"


def test_another_version_of_the_file_keeps_both_choices(gm):
    start(gm, two_parties(party_on_screen="us"))
    gm.session.save(file := gm.folder / "night.hexdesk.json")
    gm.fill(SCREEN, "Scouts")
    gm.fill("Party", "Scouts")
    gm.session.reload(load(file).campaign, gm.session.file_fingerprint)
    assert (gm.session.party.name, shown(gm)) == ("Scouts", "Scouts")
    gm.session.open(load(file).campaign, file, saved=False)
    assert (gm.session.party.name, shown(gm)) == ("Scouts", "Scouts")


def test_the_screen_does_not_follow_the_gms_view_to_another_party(gm):
    start(gm, two_parties(party_on_screen="us"))
    choose(gm, "Follow my view")
    gm.fill("Party", "Scouts")
    gm.view.centre_on(Hex(9, 7))
    assert hex_in_middle(gm) == Hex(3, 3)


def test_the_screen_keeps_its_map_while_the_gm_views_and_pings_another(gm):
    campaign = grassland_campaign()
    start(gm, replace(campaign, maps=(*campaign.maps, replace(campaign.maps[0], id="deep"))))
    gm.key("Ctrl+J", "Down", "Return")
    gm.key("F3", "I")
    gm.click("12,10")
    assert shown(gm) == "The party" and hex_in_middle(gm) == Hex(3, 3)


def test_choosing_a_party_ends_a_freeze(gm):
    start(gm, two_parties(party_on_screen="us"))
    gm.button("Freeze")
    gm.fill(SCREEN, "Scouts")
    assert shown(gm) == "Scouts" and not controller_of(gm).options.frozen


def test_the_recap_is_for_the_party_on_the_screen_unless_another_is_chosen(gm):
    gm.open(two_parties(party_on_screen="scouts"))
    gm.menu("Play", "Recap")
    gm.button("Day by day")
    assert "Cy" in gm.find("Recap", QTextEdit).toPlainText()
    gm.fill("Party", "The party")
    assert "Ana" in gm.find("Recap", QTextEdit).toPlainText()
    gm.button("Close")
