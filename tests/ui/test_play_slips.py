"""At the table, a key that is pressed from habit does what the GM meant, and loses nothing."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QTextBrowser

from hexdesk.planning.time_of_day import present_moment
from hexdesk.play import gm_overrides
from hexdesk.play.round import Round
from hexdesk.play.run import members_down_text
from tests.builders import campaign, east_of_column_one, gurps, member, road
from tests.ui.plan_steps import plan
from tests.ui.play_steps import click_text, hex_and_day, highway, journal_text, open_in_play
from tests.ui.test_stray_typing import press, tool_name, type_keys

BY_HAND = {
    "encounter_checks": {"by_hand": True, "by_day": 0, "by_hex": 0, "at_camp": 1},
    "tables": [{"name": "Wilds", "dice": "1d6", "rows": [{"low": 1, "high": 6, "text": "Wolves"}]}],
}


def test_a_check_by_hand_has_a_field_and_leads_to_its_table(gm):
    open_in_play(gm, highway(3, top=BY_HAND))
    gm.key("F8", "1", "Return")
    assert "An encounter at camp (1d6: 1, against 1)" in journal_text(gm)
    gm.key("4", "Return")
    assert "Wolves" in journal_text(gm)
    gm.key("3", "Return")
    assert hex_and_day(gm) == ("1,1", 2)


def test_a_check_by_hand_that_misses_is_noted(gm):
    open_in_play(gm, highway(3, top=BY_HAND))
    gm.key("F8", "5", "Return", "Return")
    assert "No encounter at camp (1d6: 5, against 1)" in journal_text(gm)
    assert hex_and_day(gm) == ("1,1", 2)


def test_esc_at_the_damage_keeps_the_swim_and_the_card_shows_it(gm):
    open_in_play(gm, campaign("gg", "gg", rivers=east_of_column_one(2), paths=road("1,1", "2,1")))
    gm.click("2,1")
    gm.key("Return")
    gm.type("10")
    gm.key("Return", "Esc")
    assert "rolled 3, total 10: failure" in gm.text()
    gm.key("2", "Return", "Esc")
    assert gm.session.party.members[0].hp == 28 and "Already paid for" in gm.text()


def test_a_climbing_kits_flat_check_adds_no_skill(gm):
    climber = member(pf2e={"climbing_kit": True, "survival": 40}, rolls={"survival": "app"})
    open_in_play(gm, campaign("gm", members=[climber]))
    gm.click("2,1")
    gm.key("Return")
    gm.type("8")
    gm.key("Return")
    assert "critical failure" in gm.text() and "sheet’s skill" not in gm.text()
    assert gm.find("How Ana rolls").currentText() == "1d20"


def test_the_gurps_navigation_card_is_marked_secret(gm):
    open_in_play(gm, gurps("gg", members=[member(rolls={"hiking": "app"})]))
    gm.click("2,1")
    gm.key("Return")
    assert "· secret" in gm.text()


def test_declaring_the_party_lost_asks_first(gm):
    open_in_play(gm, highway(3))
    gm.click("2,1")
    gm.menu("Play", "Declare the party lost")
    assert not gm.session.party.lost
    gm.key("Return")
    assert gm.session.party.lost and hex_and_day(gm) == ("1,1", 1)


def test_a_secret_river_can_be_revealed(gm):
    open_in_play(gm, campaign("gg", rivers=[east_of_column_one(1)[0] | {"secret": True}]))
    gm.key("Alt+K", "Return")
    assert not gm.hex_map.rivers[0].secret and "Found a river." in journal_text(gm)


def test_a_note_that_begins_with_a_digit_leaves_no_move_ready(gm):
    open_in_play(gm, highway(3))
    type_keys(gm, "3 trolls seen")
    gm.key("Return")
    assert "3 trolls seen" in journal_text(gm) and "Where to?" in gm.text()


def test_each_rumour_gets_a_note_of_its_own(gm):
    open_in_play(gm, campaign("g" * 12))
    gm.key("U")
    for place, text in (("10,1", "Gold"), ("8,1", "Orcs")):
        gm.click(place)
        type_keys(gm, text)
    gm.key("Return")
    notes = [line.gm for line in gm.session.party.journal]
    assert notes == ["Rumour about 1001: Gold", "Rumour about 0801: Orcs"]


def test_text_after_a_pause_puts_reveal_away(gm):
    open_in_play(gm, campaign("g" * 12))
    press(gm, Qt.Key.Key_R)
    QTest.keyClick(gm.view, "e", delay=1600)
    type_keys(gm, "d dragon")
    gm.click("10,1")
    assert tool_name(gm) == "Travel" and not gm.session.document.modified


def test_the_itinerary_tells_the_trips_days_from_the_partys(gm):
    gm.open(highway(3, party={"day": 4}))
    plan(gm, "1,1", "3,1")
    assert gm.find("Itinerary").topLevelItem(0).text(0) == "Trip day 1 · Day 4"


def test_the_first_change_of_hp_is_logged_and_a_slip_is_refused(gm):
    open_in_play(gm, highway(2, members=[member(hp=60)]))
    for typed in ("-5", "4 8x", "4 8", "4x8"):
        box = gm.find("Ana’s HP")
        box.setFocus()
        box.selectAll()
        gm.type(typed)
        gm.key("Return")
        assert gm.session.party.members[0].hp == 55 and box.text() == "55/60 HP"
    assert journal_text(gm).strip() == "Ana took 5 damage (55 HP left)."


def test_a_member_at_minus_their_full_fp_is_down(gm):
    game = gurps("gg", members=[member(gurps={"fp": -10, "max_fp": 10})])
    assert members_down_text(Round(game, game.parties[0]).state).startswith("Ana is down")
    open_in_play(gm, game)
    gm.button("Heal")
    assert gm.find("Ana’s FP").value() == 1 and "is down" not in gm.text()


def test_an_event_can_be_some_days_from_now(gm):
    game = highway(2, top={"events": [{"name": "Fair", "day": 40}]})
    gm.open(game.with_party(replace(game.parties[0], day=4)))
    gm.menu("Campaign", "Calendar")
    gm.find("Events").show_rows([["in 3 days", "Fair", "", ""]])
    gm.button("OK")
    assert gm.campaign.events[0].day == 7


def test_a_moves_cost_is_drawn_over_the_parties_names(gm, monkeypatch):
    drawn = []
    for module in ("features.campaign.party_tokens", "modes.play.plan_overlay"):
        monkeypatch.setattr(f"hexdesk.ui.{module}.draw_badge", lambda *given, **_: drawn.append(given[3]))
    game = highway(3)
    open_in_play(gm, game.with_party(replace(game.parties[0], name="Raiders")))
    gm.click("2,1")
    gm.view.grab()
    assert drawn[-3:] == ["Raiders", "Party", "1 MP"]


def test_a_half_typed_note_is_written_before_its_party_is_removed(gm):
    open_in_play(gm, highway(3))
    gm.key("Alt+J")
    gm.type("Half a thought")
    gm.menu("Campaign", "Remove the party")
    assert not gm.session.drafts.text
    gm.menu("Edit", "Undo")
    assert "Half a thought" in journal_text(gm)


def test_hp_that_is_half_typed_goes_with_a_party_that_is_removed(gm):
    open_in_play(gm, highway(3))
    gm.find("Ana’s HP").setFocus()
    gm.key("Ctrl+A")
    gm.type("2")
    gm.menu("Campaign", "Remove the party")
    assert gm.campaign.parties == ()
    gm.menu("Edit", "Undo")
    assert gm.campaign.parties[0].members[0].hp == 2


def start_a_swim(gm):
    open_in_play(gm, campaign("gg", "gg", rivers=east_of_column_one(2), paths=road("1,1", "2,1")))
    gm.key("Alt+J")
    gm.type("At the ford")
    gm.key("Return")
    gm.click("2,1")
    gm.key("Return")


@pytest.mark.parametrize("key", ["F5", "F6", "F7", "F8", "Delete", "another hex"])
def test_no_other_order_drops_a_roll_that_was_typed(gm, key):
    start_a_swim(gm)
    gm.type("10")
    gm.key("Return")
    gm.view.setFocus()
    if key == "another hex":
        gm.click("1,2")
        gm.click("1,2")
    else:
        gm.key(key)
    assert "already typed are kept" in gm.text()
    gm.key("2", "Return")
    assert "rolled 3, total 10: failure" in journal_text(gm) and gm.session.party.members[0].hp == 28


@pytest.mark.parametrize("focus", ["Journal", "Weather", "another tool"])
def test_a_number_goes_to_the_waiting_roll_wherever_the_focus_is(gm, focus):
    start_a_swim(gm)
    if focus == "another tool":
        gm.view.setFocus()
        gm.key("L")
    else:
        gm.find(focus).setFocus()
    press(gm, "1")
    gm.key("0", "Return")
    assert "rolled 3, total 10: failure" in gm.text()


def test_a_move_closes_the_journals_line_editor_and_keeps_the_edit(gm):
    open_in_play(gm, highway(3))
    gm.click("2,1")
    gm.key("Return")
    click_text(gm, "Journal", "Entered")
    gm.type(" Rain.")
    gm.key("F8")
    assert "Rain." in journal_text(gm) and "Players read" not in gm.text()


def test_a_roll_that_follows_a_typed_one_shows_how_that_went(gm):
    navigator = {"name": "Ana", "5e": {"survival": 5}}
    open_in_play(gm, campaign("ff", system="5e", members=[navigator]))
    gm.click("2,1")
    gm.key("Return", "7", "Return")
    assert "Hours lost" in gm.text() and "total 7: failure" in gm.text()


def test_a_lost_partys_camp_is_not_priced_as_a_step(gm):
    wolves = BY_HAND | {"encounter_checks": {"by_day": 0, "by_hex": 0, "at_camp": 6}}
    open_in_play(gm, campaign("ggggggggg", "ggggggggg", top=wolves))
    gm.click("9,1")
    gm.key("Return", "8", "Return", "F8")
    assert gm.session.party.lost and "still to come" in gm.text() and "for this step" not in gm.text()


def test_an_encounter_that_is_met_is_told_once_in_the_journal(gm):
    open_in_play(gm, highway(3, top={"tables": BY_HAND["tables"]}))
    gm.key("Shift+F8", "Alt+N", "Return")
    assert gm.find("Journal", QTextBrowser).toPlainText().count("Wolves") == 1


def test_a_party_that_is_placed_at_sea_is_told_so(gm):
    open_in_play(gm, campaign("gg", party={"at": None}, legend={"g": "sea"}))
    gm.click("2,1")
    assert "cannot travel there (Sea)" in gm.text()


def test_a_moves_cost_is_drawn_over_the_movers(gm, monkeypatch):
    drawn = []
    monkeypatch.setattr("hexdesk.ui.modes.play.plan_overlay.draw_badge", lambda *_: drawn.append("cost"))
    monkeypatch.setattr(
        "hexdesk.ui.features.movers.overlay.draw_token", lambda *_, **__: drawn.append("mover")
    )
    open_in_play(gm, highway(3))
    gm.key("O")
    gm.click("3,1")
    gm.button("Done")
    gm.click("2,1")
    gm.view.grab()
    assert drawn[-2:] == ["mover", "cost"]


@pytest.mark.parametrize(("system", "action"), [("5e", "Press on an hour"), ("gurps", "Forced march")])
def test_pressing_on_does_not_turn_back_the_movers_time(gm, system, action):
    sheet = (
        {"name": "Ana", "5e": {"con_save": 30}} if system == "5e" else member(gurps={"will": 18, "ht": 18})
    )
    game = campaign("ggg", system=system, members=[sheet])
    left = 0 if system == "5e" else 4
    open_in_play(gm, gm_overrides.set_day_budget(game, game.parties[0], left))
    before = present_moment(gm.campaign)
    gm.button(action)
    gm.key("Return")  # the save under 5e, and how far under GURPS
    while "3d6" in [box.currentText() for box in gm.visible(QComboBox)]:
        gm.key("5", "Return")
    assert Round(gm.campaign, gm.session.party).state.day_budget().left > left, gm.text()
    assert present_moment(gm.campaign) == before


def test_a_note_typed_on_the_map_gives_the_keys_back_to_it(gm):
    open_in_play(gm, highway(3))
    gm.click("2,1")
    type_keys(gm, "they owe the miller")
    gm.key("Return")
    assert "they owe the miller" in journal_text(gm) and hex_and_day(gm) == ("1,1", 1)
    gm.key("L")
    assert tool_name(gm) == "Look up"
