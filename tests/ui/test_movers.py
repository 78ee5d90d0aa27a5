"""Movers and the day slider, in the window."""

import threading

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QSpinBox

from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.play.party_whereabouts import party_place_on
from hexdesk.ui.features.movers import tracker
from tests.builders import at, campaign

ROWS = ["g" * 14] * 4
CARAVAN = {"name": "Caravan", "waypoints": ["1,3", "13,3"]}


def open_with(gm, *movers, mode="F3"):
    gm.open(campaign(*ROWS, top={"movers": list(movers)}))
    gm.key(mode)
    gm.wait_for(lambda: all(map(gm.window.movers.controller.tracker.timetable, gm.campaign.movers)))
    gm.settle()


def ends_of_days(gm, *days):
    timetable = timetable_of(gm.campaign, gm.campaign.movers[0])
    return [str(timetable.at_end_of(day)) for day in days]


def test_a_name_and_a_few_clicks_make_one_in_play(gm):
    open_with(gm)
    assert not gm.window.movers.slider.isVisible()
    gm.key("O")
    gm.click("1,3")
    gm.type("Salt caravan")
    gm.click("9,3")
    assert "Reaches 0903 on Day 2 (tomorrow)" in gm.text()
    gm.fill("Repeat", "To and fro")
    assert gm.campaign.movers[0].name == "Salt caravan"
    assert ends_of_days(gm, 2, 4) == ["9,3", "1,3"]
    assert gm.window.movers.slider.isVisible()
    gm.button("Done")
    assert gm.window.tool_host.tool.name == "Travel"


def test_a_name_that_is_taken_leaves_the_old_one_and_not_a_part_of_itself(gm):
    open_with(gm, CARAVAN, {"name": "Dragon", "waypoints": ["7,1"], "by": "hand"})
    gm.key("O")
    gm.click("7,1")
    gm.fill("Name", "Caravan")
    gm.button("Done")
    assert [mover.name for mover in gm.campaign.movers] == ["Caravan", "Dragon"]


def test_a_waypoint_is_dragged_and_removed_and_both_are_undone(gm):
    open_with(gm, CARAVAN, mode="F1")
    before = gm.campaign
    gm.key("V")
    gm.click("1,3")
    gm.drag("13,3", "11,3", "5,3")
    assert gm.campaign.movers[0].waypoints == (at("1,3"), at("5,3"))
    gm.click("5,3", Qt.MouseButton.RightButton)
    assert ends_of_days(gm, 9) == ["1,3"]
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign is before


def test_redirecting_and_ending_leave_its_past_alone(gm):
    open_with(gm, CARAVAN)
    gm.key("F8", "O")
    gm.click("5,3")
    gm.button("Redirect")
    gm.click("5,1")
    assert ends_of_days(gm, 1, 2, 9) == ["5,3", "5,1", "5,1"]
    gm.key("Alt+.", "Alt+.")
    gm.button("End")
    assert ends_of_days(gm, 1, 3, 5) == ["5,3", "5,1", "None"]
    gm.button("Take this change back")
    assert ends_of_days(gm, 5) == ["5,1"]


def test_one_that_is_moved_by_hand_is_dragged(gm):
    open_with(gm, {"name": "Dragon", "waypoints": ["7,3"], "by": "hand"})
    gm.key("F8", "O")
    gm.drag("7,3", "8,3", "12,1")
    assert ends_of_days(gm, 1, 2) == ["7,3", "12,1"]


def test_a_barred_way_is_said(gm):
    open_with(gm, CARAVAN)
    gm.key("O")
    gm.click("1,3")
    gm.fill("Travels", "By ship")
    assert "No route from 0103 to 1303" in gm.text()


def test_the_slider_changes_nothing_and_play_brings_it_back(gm):
    open_with(gm, CARAVAN)
    gm.key("F8", "F8")
    controller, before = gm.window.movers.controller, gm.campaign
    gm.key("Ctrl+Shift+D")
    gm.type("in 3 days")
    gm.key("Return", "Left")
    assert controller.moment.day == gm.find("Day shown", QSlider).value() == 5
    gm.key("Esc")
    assert controller.other_moment is None
    gm.key("Alt+,", "Alt+,")
    assert party_place_on(gm.campaign, gm.session.party, controller.moment.day).at == at("1,1")
    assert gm.campaign is before
    gm.key("F8")
    assert controller.other_moment is None


def test_camp_stops_for_a_meeting_and_the_players_see_it_only_then(gm):
    open_with(gm, {"name": "Caravan", "waypoints": ["5,1", "1,1"]})
    screen = gm.window.player_screen
    shown = screen.open_window().map_view
    gm.window.activateWindow()
    gm.view.setFocus()
    gm.key("Alt+.")
    gm.wait_for(lambda: screen.is_up_to_date)
    assert not shown.movers
    gm.key("F8")
    assert "The party meets Caravan at 0101." in gm.text()
    gm.wait_for(lambda: screen.is_up_to_date)
    assert [mover.name for mover in shown.movers] == ["Caravan"]


def test_its_page_in_the_key_says_where_it_is_and_leads_to_its_way(gm):
    open_with(gm, CARAVAN)
    gm.key("Ctrl+K")
    gm.type("carav")
    gm.key("Return")
    assert "Reaches 1303 on Day 3 (in 2 days)" in gm.text()
    gm.button("Change its way")
    gm.click("13,1")
    assert gm.campaign.movers[0].waypoints[-1] == at("13,1")


def test_dragged_on_its_way_it_goes_on_from_there(gm):
    open_with(gm, CARAVAN)
    gm.key("F8", "O")
    before = gm.campaign
    gm.drag("5,3", "6,3", "7,3")
    gm.key("Enter", "G", "F8", "O")
    gm.click("11,3")
    gm.fill("Repeat", "To and fro")
    assert ends_of_days(gm, 1, 2, 3) == ["5,3", "11,3", "11,3"]
    gm.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert gm.campaign is before


def test_painting_over_its_past_does_not_move_it_and_is_one_undo(gm):
    open_with(gm, CARAVAN)
    gm.key("F8", "F8")
    before, hex_map = gm.campaign, gm.hex_map
    gm.session.edit_map("Paint", hex_map.with_terrain([at(f"3,{row}") for row in range(1, 5)], "sea"))
    assert ends_of_days(gm, 1, 2, 3) == ["5,3", "9,3", "13,3"]
    gm.key("Ctrl+Z")
    assert gm.campaign is before


def test_a_move_waits_for_many_movers_without_holding_up_the_window(gm, monkeypatch):
    may_search, find = threading.Event(), tracker._find_timetables
    monkeypatch.setattr(tracker, "_find_timetables", lambda *given: may_search.wait(60) and find(*given))
    gm.key("F3")
    movers = [CARAVAN | {"name": f"Cart {number}"} for number in range(20)]
    gm.open(campaign(*ROWS, top={"movers": movers}))
    gm.key("F8")
    assert gm.session.today == 1 and "Finding the movers’ ways" in gm.text()
    may_search.set()
    gm.wait_for(lambda: gm.session.today == 2)


def test_under_gurps_it_asks_for_a_move_and_the_campaign_holds_a_speed(gm):
    gm.open(campaign(*ROWS, system="gurps", top={"movers": [CARAVAN]}))
    gm.key("F3")
    gm.wait_for(lambda: gm.window.movers.controller.tracker.timetable(gm.campaign.movers[0]))
    gm.key("O")
    gm.click("1,3")
    (box,) = (each for each in gm.window.findChildren(QSpinBox) if each.text() == "Move 5")
    box.setValue(7)
    gm.settle()
    assert gm.campaign.movers[0].speed == 42 and box.text() == "Move 7"
