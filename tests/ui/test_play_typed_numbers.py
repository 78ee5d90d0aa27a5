"""Rolls and running numbers, typed into the Play dock as a GM says them aloud."""

import pytest
from PySide6.QtWidgets import QTextBrowser

from tests.builders import CLIFF, HORSE, campaign, east_of_column_one, gurps, member
from tests.ui.play_steps import (
    TRAIL,
    journal_text,
    open_in_play,
)
from tests.upkeep.small_campaign import campaign_with, table


def fill_and_enter(gm, field, text):
    gm.fill(field, text)
    gm.key("Return")


def test_the_app_adds_an_allys_bonus_to_a_called_total(gm):
    climbers = [member(pf2e={"athletics": 11}), member("Bo", pf2e={"athletics": 11})]
    open_in_play(gm, campaign("gm", members=climbers, paths=TRAIL))
    gm.double_click("2,1")
    assert "Type the die plus the sheet’s skill" in gm.text()
    assert gm.find("How Ana rolls").currentText() == "1d20+11"
    for ana, bo in ((20, 26), (14, 20)):
        fill_and_enter(gm, "Ana’s roll", ana)
        fill_and_enter(gm, "Bo’s roll", bo)
    assert "critical success +2; rolled 3, total 16: success." in journal_text(gm)
    assert "total 16: success. Secret: Against DC 15." in gm.find("Journal", QTextBrowser).toPlainText()


def test_the_app_takes_heavy_armour_off_a_called_total(gm):
    swimmer = member(pf2e={"athletics": 9, "heavy_armor": True})
    open_in_play(gm, campaign("gg", members=[swimmer], paths=TRAIL, rivers=east_of_column_one(1)))
    gm.double_click("2,1")
    fill_and_enter(gm, "Ana’s roll", 17)
    fill_and_enter(gm, "Ana’s roll", 5)
    assert "1d4 cannot roll 5: it gives 1 to 4." in gm.text()
    gm.type("4")
    gm.key("Return")
    assert "rolled 8, total 7: failure." in journal_text(gm) and gm.session.party.members[0].hp == 26


def test_an_impossible_total_keeps_the_keyboard_until_it_is_corrected(gm):
    open_in_play(gm, campaign("gm", members=[member(pf2e={"athletics": 10}), member("Bo")], paths=TRAIL))
    gm.double_click("2,1")
    fill_and_enter(gm, "Ana’s roll", 8)
    field = gm.find("Ana’s roll")
    assert "Ana’s roll: 1d20+10 cannot roll 8: it gives 11 to 30." in gm.text()
    assert (field.hasFocus(), field.selectedText(), field.property("role")) == (True, "8", "wrong")
    gm.type("18")
    gm.key("Return")
    assert gm.find("Bo’s roll").hasFocus() and not field.property("role") and not journal_text(gm)


def test_an_impossible_3d6_is_refused(gm):
    open_in_play(gm, gurps("gg"))
    gm.double_click("2,1")
    fill_and_enter(gm, "Ana’s roll", 19)
    assert "3d6 cannot roll 19: it gives 3 to 18." in gm.text() and not journal_text(gm)


def test_an_impossible_foraging_roll_is_refused(gm):
    open_in_play(gm, campaign_with({"supplies": {"rations": 3}}))
    gm.button("Forage")
    fill_and_enter(gm, "Rations found", 21)
    assert "Rations found: 1d6 cannot roll 21: it gives 1 to 6." in gm.text()
    fill_and_enter(gm, "Rations found", 6)
    assert gm.session.party.supplies.rations == 9


def test_an_impossible_roll_on_a_table_is_refused_even_where_a_row_holds_it(gm):
    rows = [{"low": 1, "high": 99, "text": "Wolves"}]
    open_in_play(gm, campaign_with(tables=[table("Wilds", "a", "b") | {"dice": "2d6", "rows": rows}]))
    gm.menu("Play", "Roll on a table")
    fill_and_enter(gm, "Encounter roll", 13)
    assert "2d6 cannot roll 13: it gives 2 to 12." in gm.text() and not journal_text(gm)


@pytest.mark.parametrize(
    ("system", "steps"),
    [
        ("pf2e", [("-12", 35), ("-12", 23), ("+5", 28), ("38-9", 29), ("+99", 47), ("-60", 0), ("7", 7)]),
        ("gurps", [("-50", -3), ("-3", -6), ("+2", -4), ("=-9", -9), ("-999", -470), ("389", 47)]),
    ],
)
def test_hp_takes_changes_and_sums_within_the_rulebooks_bounds(gm, system, steps):
    open_in_play(gm, campaign("gg", system=system, members=[member(hp=47)]))
    for typed, hp in steps:
        fill_and_enter(gm, "Ana’s HP", typed)
        gm.view.setFocus()
        gm.settle()
        assert gm.session.party.members[0].hp == hp


def test_fp_goes_down_to_minus_its_maximum_and_half_a_sum_changes_nothing(gm):
    open_in_play(gm, gurps("gg"))
    for typed, fp in (("-3", 7), ("7-", 7), ("-30", -10)):
        fill_and_enter(gm, "Ana’s FP", typed)
        assert gm.session.party.members[0].extra["gurps"].fp == fp


def test_the_stores_and_what_is_left_of_the_day_take_changes(gm):
    open_in_play(gm, campaign_with({"supplies": {"rations": 30, "water": 8}}))
    gm.menu("Play", "Resupply")
    gm.fill("Rations", "-12")
    fill_and_enter(gm, "Water", "8+4")
    assert (gm.session.party.supplies.rations, gm.session.party.supplies.water) == (18, 12)
    gm.menu("Play", "Set what is left")
    fill_and_enter(gm, "left", "-1.5")
    assert gm.find("Left today").text() == "2.5 of 6 MP left"


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_the_gm_takes_a_horse_down_a_cliff(gm, system):
    snapshot = member(rolls={"hiking": "app", "navigation": "app"}, gurps={"navigation": 30})
    options = {"members": [snapshot], "transports": [HORSE], "party": {"using": "Horse"}}
    open_in_play(
        gm, campaign("gg", system=system, cliffs=CLIFF, paths=TRAIL, top={"dice": {"seed": 3}}, **options)
    )
    gm.click("2,1")
    assert "Horse will be left behind." in gm.text()
    gm.button("Take mounts and wheels across")
    assert "left behind" not in gm.text()
    gm.button("Waive the checks")
    gm.button("Step")
    party = gm.session.party
    assert (str(party.at), party.using, party.transports[0].at) == ("2,1", "Horse", None)


def test_the_gm_is_told_before_a_climb_that_wheels_will_be_left(gm):
    open_in_play(gm, campaign("gm", transports=[HORSE, {"name": "Cart", "kind": "vehicle"}]))
    gm.click("2,1")
    assert "Cart will be left behind." in gm.text() and "Horse and" not in gm.text()
