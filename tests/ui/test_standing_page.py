"""The page “Where things stand”."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from hexdesk.ui.features.key.topic_page import TopicPage
from hexdesk.ui.features.standing import page as page_module
from hexdesk.ui.features.standing.page import StandingPage
from tests.play.test_standing import PARTY, RECORDS
from tests.ui.wait_idle import wait_until_idle
from tests.upkeep.small_campaign import campaign_with, public


@pytest.fixture
def playing(gm):
    gm.key("F3")
    gm.open(campaign_with(PARTY, **RECORDS))
    gm.wait_for(lambda: gm.visible(StandingPage))
    return gm


def control(gm, name):
    buttons = gm.find("Where things stand").findChildren(QAbstractButton)
    return next(each for each in buttons if each.isVisible() and name in (each.accessibleName(), each.text()))


def click(gm, name):
    QTest.mouseClick(control(gm, name), Qt.MouseButton.LeftButton)
    gm.settle()


def test_it_greets_a_campaign_in_play_and_is_one_key_away(playing):
    gm = playing
    gm.wait_for(lambda: "due at 0101" in gm.text())
    wait_until_idle(gm)
    gm.key("Esc")
    assert not gm.visible(StandingPage)
    gm.key("F12")
    click(gm, "Copy as text")
    assert "- In 6 days: Ritual (clock fills)" in QGuiApplication.clipboard().text()
    gm.open(campaign_with(PARTY))
    gm.wait_for(lambda: not gm.visible(StandingPage))


def test_a_fitted_map_makes_room_for_it_and_a_zoomed_one_keeps_its_scale(playing):
    gm = playing
    page, right_edge = gm.find("Where things stand"), gm.hex_map.hex_rect.bounds()[2]
    assert gm.point((right_edge, 0)).x() < page.x()
    gm.key("F12")
    assert gm.point((right_edge, 0)).x() > page.x()
    gm.view.zoom_by(1.5)
    scale = gm.view.scale_factor
    gm.key("F12")
    assert page.isVisible() and gm.view.scale_factor == scale


def test_each_common_act_is_one_click_and_one_undo(playing):
    gm, before = playing, playing.campaign
    for name in ("Tick Ritual", "Tell: Gold", "Done: The bell", "Met: 3 wolves"):
        click(gm, name)
    assert gm.campaign.clocks[0].filled_on(3) == 2
    assert all(words in public(gm.campaign) for words in ("has gold", "is now done", "3 wolves"))
    assert not any(title in gm.text() for title in ("Untold rumours", "Open quests", "Unsettled"))
    gm.key(*["Ctrl+Z"] * 4)
    assert gm.campaign is before


def test_a_double_click_tells_only_one_rumour(gm):
    gm.open(campaign_with(entries=[{"name": name, "kind": "rumour"} for name in ("Gold", "Wolves")]))
    gm.key("F12")
    button = control(gm, "Tell: Gold")
    click(gm, "Tell: Gold")
    QTest.mouseDClick(button, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton)
    assert "Gold" in public(gm.campaign) and "Wolves" not in public(gm.campaign)


def test_a_link_shows_its_thing_beside_the_page_also_by_keyboard(playing):
    gm = playing
    control(gm, "Tam").setFocus()
    gm.key("Return")
    gm.settle()
    assert gm.visible(TopicPage)[0].topic.name == "Tam" and gm.window.modes.mode.name == "Play"
    click(gm, "Fair")
    assert "Day 9. Horses." in gm.text()
    assert gm.visible(StandingPage)


def test_an_unfolded_note_stays_open_when_the_rows_above_it_change(playing):
    gm = playing
    click(gm, "Fair")
    click(gm, "Done: The bell")  # which was overdue, above the fair
    assert "overdue" not in gm.text() and gm.text().count("Day 9. Horses.") == 1
    gm.key("Ctrl+Z")
    gm.wait_for(lambda: "overdue" in gm.text())
    assert gm.text().count("Day 9. Horses.") == 1
    click(gm, "Fair")
    assert "Horses" not in gm.text()


def test_it_does_no_work_while_hidden(playing, monkeypatch):
    gm, calls = playing, []
    gm.key("F12")
    monkeypatch.setattr(page_module, "where_things_stand", lambda *given: calls.append(given))
    QTest.mouseClick(gm.find("Tick Ritual"), Qt.MouseButton.LeftButton)
    wait_until_idle(gm)
    assert gm.campaign.clocks[0].changes and not calls


def test_it_leaves_most_of_the_map_and_the_players_preview_clear(playing):
    gm = playing
    gm.key("Shift+F9")
    page = gm.find("Where things stand")
    assert page.width() < gm.view.width() / 2
    assert gm.window.player_screen.preview.geometry().right() < page.x()


def test_unasked_it_closes_at_the_first_move_and_asked_for_it_stays(playing):
    gm, day = playing, playing.session.today
    gm.key("F8", "F8")  # the first is cut short by the caravan
    assert gm.session.today == day + 1 and not gm.visible(StandingPage)
    gm.key("F12", "F8")
    assert gm.visible(StandingPage)


def test_it_never_comes_down_on_the_party(playing):
    gm, at = playing, playing.session.party.at
    gm.key("F12")
    gm.view.centre_on(at)
    gm.view.look_at(gm.view.mapToScene(gm.view.width() // 8, gm.view.height() * 3 // 4))
    gm.key("F12")
    assert 0 < gm.point(at).x() < gm.find("Where things stand").x()
