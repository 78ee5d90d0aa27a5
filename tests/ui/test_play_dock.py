"""The Play dock's keyboard focus and layout."""

from PySide6.QtWidgets import QApplication, QPushButton, QScrollBar

from tests.builders import HORSE, campaign, gurps, member, road
from tests.ui.plan_steps import plan, sample
from tests.ui.play_steps import (
    SEEDED_DICE,
    TRAIL,
    TWO_MEMBERS,
    hex_and_day,
    highway,
    journal_text,
    open_in_play,
)


def move_card(gm):
    return gm.window.modes.mode.dock.card


def focused_name():
    return QApplication.focusWidget().accessibleName()


def button_corner(gm, text):
    button = next(each for each in gm.visible(QPushButton) if each.text() == text)
    assert button.visibleRegion().boundingRect() == button.rect()
    return button.mapTo(gm.window, button.rect().bottomLeft())


def test_enter_after_a_total_goes_on_to_the_next_player(gm):
    open_in_play(gm, campaign("gm", members=[*TWO_MEMBERS, member("Cy")], paths=TRAIL, top=SEEDED_DICE))
    gm.double_click("2,1")
    for total in ("16", "17"):
        gm.type(total)
        gm.key("Return")
    assert focused_name() == "Cy’s roll" and "Climb" not in journal_text(gm)
    gm.key("Return")
    assert (
        "total 16" in journal_text(gm)
        and "total 17" in journal_text(gm)
        and journal_text(gm).count("(Climb)") == 3
    )
    assert focused_name() == "Ana’s roll" and not QApplication.focusWidget().text()


def test_eight_climbers_fit_a_small_screen_and_the_buttons_stay_put(gm):
    open_in_play(gm, campaign("gm", members=[member(f"Climber {n}") for n in range(8)], paths=TRAIL))
    gm.click("2,1")
    step = button_corner(gm, "Step")
    gm.button("Step")
    assert button_corner(gm, "Roll") == step
    assert not [bar for bar in move_card(gm).findChildren(QScrollBar) if bar.isVisible()]


def test_a_route_needs_no_scroll_bar_where_there_is_room(gm):
    gm.open(sample(1))
    gm.key("F3")
    gm.fill("Travel a route", "Round by")
    assert "To 1505" in gm.text() and not [b for b in move_card(gm).findChildren(QScrollBar) if b.isVisible()]


def test_esc_calls_off_the_rolls_and_keeps_the_journey(gm):
    open_in_play(gm, campaign("gggg"))
    gm.double_click("4,1")
    assert focused_name() == "Ana’s roll"
    gm.key("Esc")
    assert gm.session.party.order is None and "To 0401" in gm.text() and gm.view.hasFocus()
    gm.button("Give up the journey")
    assert not gm.session.party.plan


def test_a_total_reaches_its_roll_wherever_the_keyboard_was(gm):
    open_in_play(gm, campaign("gggg"))
    gm.double_click("4,1")
    gm.key("F7")
    assert focused_name() == "Ana’s roll"
    gm.view.setFocus()
    gm.key("1", "8")
    assert gm.find("Ana’s roll").text() == "18"


def test_setting_hp_leaves_the_rolls_and_what_was_typed(gm):
    open_in_play(gm, campaign("gm", members=TWO_MEMBERS, paths=TRAIL))
    gm.double_click("2,1")
    gm.type("16")
    gm.fill("Bo’s HP", 9)
    gm.key("Return")
    assert gm.session.party.members[1].hp == 9 and gm.find("Ana’s roll").text() == "16"
    assert focused_name() == "Bo’s roll"


def test_enter_goes_on_through_the_night(gm):
    gm.open(highway(6))
    plan(gm, "1,1", "6,1")
    gm.key("F3", "Shift+F5", "Down", "Return", *["Return"] * 4)
    assert hex_and_day(gm) == ("5,1", 1) and move_card(gm).primary_button.text() == "Camp first"
    gm.key("Return", "Return")
    assert hex_and_day(gm) == ("6,1", 2)


def test_a_total_typed_when_no_roll_is_due_does_not_change_the_journey(gm):
    open_in_play(gm, campaign("ggggg", "ggggg", paths=road("1,1", "2,1", "3,1", "4,1", "5,1")))
    gm.click("5,1")
    gm.button("Step")
    gm.key("4")
    assert "No roll is due" in gm.text() and "To 0501" in gm.text()
    gm.key("Del", "4")
    assert "To 0202" in gm.text()


def test_two_quick_digits_are_a_total_and_not_a_direction(gm):
    open_in_play(gm, highway(3))
    gm.type("33")
    gm.key("Return")
    assert hex_and_day(gm) == ("1,1", 1) and "No roll is due" in gm.text()


def test_a_lost_party_is_steered_and_found_by_keys(gm):
    open_in_play(gm, campaign(*("ggggg",) * 4, party={"at": "3,1"}))
    gm.key("4", "Return", "7", "Return", "Alt+0")
    assert focused_name() == "Hex really reached"
    gm.key("Return", "Alt+1", "2", "0", "Return")
    assert gm.session.party.lost is None and "Sense Direction" in journal_text(gm)


def test_the_journal_reads_the_same_whether_it_grew_or_was_opened(gm):
    open_in_play(gm, highway(3, top=SEEDED_DICE))
    gm.key("F8", "3", "Return", "F8", "F8")
    grown = gm.find("Journal").toPlainText()
    gm.key("Ctrl+Z", "Ctrl+Z")
    gm.open(gm.campaign)
    gm.key("F8", "F8", "F8", "Ctrl+Z")
    assert gm.find("Journal").toPlainText() == grown and grown.count("Day 2") == 1


def test_a_tall_dock_shows_the_key_and_the_journal_together(gm):
    open_in_play(gm, campaign("gg", sites=[{"at": "1,1", "name": "Mill"}]))
    gm.window.resize(1366, 1040)
    gm.key("F8")
    assert "Mill" in gm.text() and "Camped" in gm.find("Journal").toPlainText()


def test_the_main_button_is_the_one_that_enter_presses(gm):
    open_in_play(gm, highway(4))
    gm.click("2,1")
    assert move_card(gm).primary_button.text() == "Step"
    gm.click("4,1")
    assert move_card(gm).primary_button.text() == "All the way"
    gm.key("Return")
    assert hex_and_day(gm) == ("4,1", 1)


def test_a_move_stays_in_view_when_the_party_mounts(gm):
    open_in_play(gm, highway(6, transports=[HORSE]))
    gm.click("6,1")
    assert "2 days, 5 MP" in gm.text()
    gm.fill("Weather", "Light rain")
    gm.fill("Transport", "Horse")
    assert "To 0601\n5 MP" in gm.text()


def test_a_members_name_offers_their_status(gm):
    open_in_play(gm, campaign("g", members=TWO_MEMBERS))
    gm.button("Bo")
    gm.pick("Absent")
    assert gm.session.party.members[1].status == "absent" and gm.find("Bo’s status").text() == "Bo (absent)"


def test_an_action_asks_for_its_choices_in_the_dock(gm):
    open_in_play(gm, gurps("gg", top=SEEDED_DICE))
    gm.button("Forced march")
    gm.type("20")
    assert gm.dialog is None
    gm.key("Return")
    assert gm.session.party.plan[0].extra["gurps"].percent == 20 and focused_name() == "Ana’s roll"


def test_a_check_with_no_skill_is_answered_by_keys(gm):
    open_in_play(gm, campaign("gg", members=[{"name": "Ana"}]))
    gm.double_click("2,1")
    gm.key("Down", "Return")
    assert gm.session.party.lost


def test_getting_lost_does_not_widen_the_dock(gm):
    gm.open(sample())
    gm.key("F3")
    width = move_card(gm).width()
    gm.menu("Play", "Declare the party lost")
    gm.key("Return")
    gm.key("1", "Return")
    assert move_card(gm).width() == width


def test_one_key_explores(gm):
    open_in_play(gm, campaign("g", sites=[{"at": "1,1", "name": "Cave", "visibility": "hidden"}]))
    gm.key("Shift+F6")
    assert "Found Cave" in journal_text(gm)
