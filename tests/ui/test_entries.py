"""People, factions, quests, rumours and notes in the window, and the players' pins."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QTextBrowser

from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from tests.players.campaigns import grassland_campaign
from tests.ui.test_key import choose, click_link, listed, results, search
from tests.ui.wait_idle import wait_until_idle

MILL = Site(at=Hex(5, 5), name="Old Mill", notes="Ask [[Odo]] or [[Berta]].")
MARCH = Region(name="The March", hexes=(Hex(7, 7), Hex(7, 8)))


@pytest.fixture
def story(gm):
    entries = (Entry(name="Odo", kind="person"), Entry(name="Wardens", kind="faction"))
    gm.open(replace(grassland_campaign(sites=(MILL,), regions=(MARCH,)), entries=entries))
    gm.tab("Key")
    return gm


def related(gm):
    return gm.find("Related", QLabel).text()


def journal(gm):
    return [line.text for line in gm.campaign.parties[0].journal if line.kind in ("quest", "rumour")]


def test_a_quest_is_added_told_and_finished(story):
    gm = story
    gm.button("Add")
    gm.pick("New quest")
    gm.type("The lost bell")
    gm.key("Enter")
    gm.type("Bring it back.")
    gm.fill("Deadline", "in 3 days")
    gm.fill("Places", "old mill, 0203")
    gm.button("Done")
    places = Place(at=MILL.at), Place(at=Hex(2, 3))
    assert gm.campaign.entries[-1] == Entry(
        name="The lost bell", kind="quest", status="open", notes="Bring it back.", deadline=4, places=places
    )
    assert "The lost bell" in listed(gm) and "due Day 4 (in 3 days) · secret" in gm.text()
    gm.button("Tell the party")
    gm.fill("Status", "done")
    assert journal(gm) == [
        "Learned of the quest [[The lost bell]], due by Day 4.",
        "The quest [[The lost bell]] is now done.",
    ]
    wait_until_idle(gm)


def test_a_name_is_one_undo_step_and_links_follow_it_past_names_that_are_taken(story):
    gm = story
    choose(gm, "Odo")
    gm.button("Edit")
    gm.fill("Name", "Wardens")
    assert gm.campaign.entries[0].name == "Odo" and "There is a faction called Wardens" in gm.text()
    gm.type(" cook")
    assert gm.hex_map.sites[0].notes.startswith("Ask [[Wardens cook|Odo]]")
    gm.key("Ctrl+Z")
    assert gm.hex_map.sites == (MILL,) and gm.find("Name", QLineEdit).text() == "Odo"


def test_links_lead_to_an_entry_and_back_and_a_broken_one_adds_it(story):
    gm = story
    choose(gm, "Old Mill")
    click_link(gm, gm.find("For the players", QTextBrowser), "Odo")
    assert "Person · secret" in gm.text() and "Old Mill" in related(gm)
    gm.find("Related", QLabel).linkActivated.emit("0")
    click_link(gm, gm.find("For the players", QTextBrowser), "Berta")
    gm.pick("New person “Berta”")
    gm.type("A baker.")
    assert gm.campaign.entries[-1] == Entry(name="Berta", kind="person", notes="A baker.")


def test_search_finds_an_entry_from_plan_and_adds_one_only_when_asked(story):
    gm = story
    gm.key("F2")
    search(gm, "wardens")
    assert results(gm) == [("Wardens", "Faction · secret")]
    gm.key("Enter")
    assert "Faction · secret" in gm.text()
    search(gm, "Zed")
    gm.key("Enter")
    assert len(gm.campaign.entries) == 2
    gm.key("Down", "Down", "Enter")
    assert gm.campaign.entries[-1] == Entry(name="Zed", kind="faction")


def test_a_faction_takes_a_region_and_a_person_and_deleting_it_is_undone(story):
    gm = story
    choose(gm, "Odo")
    gm.button("Edit")
    gm.fill("Faction", "Wardens")
    gm.key("Esc")
    choose(gm, "Wardens")
    gm.button("Edit")
    gm.fill("Holds", "Take The March")
    gm.button("Delete")
    assert "Wardens" not in listed(gm) and not gm.hex_map.regions[0].held_by
    gm.key("Ctrl+Z")
    choose(gm, "The March")
    assert "Wardens" in related(gm)
    choose(gm, "Wardens")
    assert "Odo" in related(gm) and "The March" in related(gm)


def test_a_place_is_picked_on_the_map_without_using_the_tool(story):
    gm, before = story, story.hex_map
    choose(gm, "Odo")
    gm.button("Edit")
    gm.button("Pick it on the map")
    gm.double_click(Hex(4, 6))
    assert gm.campaign.entries[0].places == (Place(at=Hex(4, 6)),) and gm.hex_map is before
    gm.fill("At", "0101 nowhere")
    gm.key("Tab")
    assert gm.campaign.entries[0].places == (Place(at=Hex(4, 6)),)


def test_a_players_pin_is_placed_reworded_moved_and_removed(story):
    gm = story

    def pins():
        return [(pin.at, pin.text) for pin in gm.campaign.parties[0].pins]

    gm.key("F3", "N")
    gm.click(Hex(4, 4))
    gm.key("Enter")
    assert not pins()
    for words in ("Trols here", "Trolls"):
        gm.click(Hex(4, 4))
        gm.type(words)
        gm.key("Enter")
    gm.drag(Hex(4, 4), Hex(5, 4), Hex(6, 4))
    assert pins() == [(Hex(6, 4), "Trolls")]
    gm.click(Hex(6, 4), Qt.MouseButton.RightButton)
    assert not pins()
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert pins() == [(Hex(4, 4), "Trolls")]


def test_the_players_place_and_remove_a_pin_in_their_own_window(story):
    gm = story
    gm.key("F3", "F9")
    screen = gm.window.player_screen
    view = screen.window.map_view

    def pin(words):
        gm.wait_for(lambda: screen.is_up_to_date)
        point = view.mapFromScene(QPointF(*gm.hex_map.layout.centre(Hex(4, 4))))
        QTest.mouseClick(view.viewport(), Qt.MouseButton.RightButton, pos=point)
        QTest.keyClick(view.focusWidget(), Qt.Key.Key_Backspace)
        QTest.keyClicks(view.focusWidget(), f"{words}\r")
        return [(each.at, each.text) for each in gm.campaign.parties[0].pins]

    assert pin("Trols") == [(Hex(4, 4), "Trols")]
    assert pin("Trolls") == [(Hex(4, 4), "Trolls")]
    assert pin("") == []
    screen.set_options(frozen=True)
    assert pin("Ogres") == []


def test_stray_typing_beside_an_open_form_goes_to_the_gms_notes(story):
    gm = story
    choose(gm, "Odo")
    gm.button("Edit")
    gm.fill("Faction", "Wardens")
    gm.find("Faction").clearFocus()
    gm.type("Owes money")
    assert gm.campaign.entries[0] == Entry(
        name="Odo", kind="person", faction="Wardens", gm_notes="Owes money"
    )


def test_a_rumour_told_in_play_is_pointed_out_on_the_players_screen(gm):
    far = Hex(60, 9)
    rumour = Entry(name="Gold", kind="rumour", truth="false", places=(Place(at=far),))
    gm.open(replace(grassland_campaign(), maps=(Map.new(70, 10, terrain="grassland"),), entries=(rumour,)))
    gm.key("F3", "Shift+F9")
    wait_until_idle(gm)
    screen, point = gm.window.player_screen.preview.map_view, QPointF(*gm.hex_map.layout.centre(far))
    assert not screen.visible_rect().contains(point)
    search(gm, "gold")
    gm.key("Enter")
    gm.button("Tell the party")
    wait_until_idle(gm)
    assert gm.window.modes.mode.name == "Play" and journal(gm) == ["Heard the rumour [[Gold]]."]
    assert screen.visible_rect().contains(point)


def test_in_play_ticking_a_party_tells_it_and_unticking_takes_that_back(story):
    gm = story
    gm.key("F3")
    gm.menu("Campaign", "Add to the key", "New rumour")
    gm.type("Gold")
    name = gm.session.party.name
    gm.button(name)
    assert journal(gm) == ["Heard the rumour [[Gold]]."]
    gm.button(name)
    assert journal(gm) == [] and not gm.campaign.entries[-1].found_by


def test_in_play_those_at_a_site_are_listed_once(story):
    gm = story
    odo = Entry(name="Odo", kind="person", places=(Place(at=MILL.at),))
    gm.open(replace(gm.campaign, entries=(odo,)))
    gm.key("F3")
    gm.click(MILL.at, Qt.MouseButton.RightButton)
    assert gm.text().count("People here") == 1
