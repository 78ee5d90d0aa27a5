"""The key, search and the links in notes, in a campaign with several maps."""

import pytest
from PySide6.QtWidgets import QComboBox, QCompleter, QTableView, QTextBrowser

from hexdesk.ui.forms.note_edit import NoteEdit
from tests.builders import campaign
from tests.linked_maps import linked_maps
from tests.ui.test_key import choose, click_link, listed, results, search


@pytest.fixture
def key_tab(gm):
    gm.open(linked_maps())
    gm.tab("Key")
    return gm


def inn(gm):
    return gm.campaign.maps[0].sites[0]


def test_the_key_lists_every_map_and_can_keep_to_one(key_tab):
    assert listed(key_tab)[:5] == ["Oak Inn", "Taproom", "Cellar", "Dust.", "The cave"]
    assert listed(key_tab, 4).count("The Underroad") == 3
    choose(key_tab, "Deepwell")
    assert key_tab.hex_map.id == "deep" and "Under Oak Inn." in key_tab.find("For the players").toPlainText()
    key_tab.fill("Filter by map", "This map")
    assert listed(key_tab) == ["The cave", "Deepwell", "Bone stair"]
    click_link(key_tab, key_tab.find("For the players", QTextBrowser), "Oak Inn")
    assert key_tab.hex_map.id == "vale" and key_tab.find("Key", QTableView).currentIndex().data() == "Oak Inn"


def test_a_pin_and_a_link_are_read_in_the_key(key_tab):
    choose(key_tab, "Cellar")
    assert key_tab.find("GM only").toPlainText() == "Rats." and "in Oak Inn" in key_tab.text()
    choose(key_tab, "Bone stair")
    assert key_tab.hex_map.id == "deep" and "to Lich Halls 0101" in key_tab.text()


def test_one_map_has_no_column_or_list_of_maps(gm):
    gm.open(campaign("ggg"))
    gm.tab("Key")
    assert gm.find("Key", QTableView).isColumnHidden(4)
    assert "Filter by map" not in [box.accessibleName() for box in gm.visible(QComboBox)]


@pytest.mark.parametrize(
    ("text", "first", "map_id"),
    [
        ("deepw", ("Deepwell", "Landmark · 0202 · The Underroad"), "deep"),
        ("lich h", ("Lich Halls", "Map"), "tomb"),
        ("tomb/0303", ("Hex 0303", "Hex · 0303 · Lich Halls"), "tomb"),
        ("bone", ("Bone stair", "Link · 0505 · The Underroad · to Lich Halls 0101 · secret"), "deep"),
    ],
)
def test_search_says_which_map_and_shows_it(key_tab, text, first, map_id):
    search(key_tab, text)
    assert results(key_tab)[0] == first
    key_tab.key("Return")
    assert key_tab.hex_map.id == map_id


def test_a_link_in_play_shows_its_map_and_the_others_still_work(gm):
    gm.open(linked_maps())
    gm.key("F3", "Alt+K")
    for words, map_id in (("Deepwell", "deep"), ("0303", "tomb")):
        click_link(gm, gm.find("For the players", QTextBrowser), words)
        assert gm.hex_map.id == map_id and gm.window.modes.mode.name == "Play"
        gm.button("Back to the party’s hex")


def test_links_on_another_map_follow_a_site_but_keep_their_words_for_players_who_do_not_know_it(key_tab):
    choose(key_tab, "Deepwell")
    key_tab.button("Edit")
    key_tab.type("Oak Innards")  # on the way, it has the name of another place
    assert inn(key_tab).notes.startswith("Ask at [[Oak Innards|Deepwell]],")
    key_tab.session.undo()
    assert key_tab.campaign == linked_maps()


def test_links_follow_a_renamed_link_and_a_renamed_map(key_tab):
    choose(key_tab, "The cave")
    key_tab.button("Edit")
    key_tab.type("Maw")
    key_tab.session.view_map("deep")
    key_tab.menu("Map", "Name and scale")
    key_tab.type("Gloom")
    key_tab.button("OK")
    assert inn(key_tab).gm_notes == "See [[Gloom]], [[Gloom/0202]], [[Cellar]] and [[Maw]]."


def test_completion_offers_other_maps_but_no_secret_to_the_players(key_tab):
    choose(key_tab, "Dust.")
    key_tab.button("Edit")
    notes = key_tab.visible(NoteEdit)
    offered = []
    for note in notes[:2]:
        note.setFocus()
        key_tab.type("[[")
        completer = note.findChild(QCompleter)
        offered.append(completer.model().stringList())
        completer.popup().hide()
    assert offered[0] == ["Oak Inn", "Taproom", "The cave", "The Underroad", "Deepwell"]
    assert set(offered[1]) - set(offered[0]) == {"Cellar", "Lich Halls", "Bone stair"}


def test_a_link_to_a_pin_opens_it_and_follows_its_new_name(key_tab):
    choose(key_tab, "Oak Inn")
    click_link(key_tab, key_tab.find("GM only", QTextBrowser), "Cellar")
    key_tab.tab("Layers")  # which leaves only the picture's Edit button
    key_tab.button("Edit")
    key_tab.key("Backspace")
    key_tab.type("Crypt")
    assert inn(key_tab).pins[1].name == "Crypt" and "[[Crypt]]" in inn(key_tab).gm_notes
