"""The Plan and Play docks describe what then happens, and Play asks its questions without dialogs."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit

from hexdesk.model.supplies import Supplies
from hexdesk.ui.features.campaign.party_tokens import party_point
from tests.builders import CLIFF, HORSE, campaign, gurps, member
from tests.ui.plan_steps import plan, wait_for_route
from tests.ui.play_steps import (
    SEEDED_DICE,
    TRAIL,
    TWO_MEMBERS,
    hex_and_day,
    journal_text,
    open_in_play,
)

LOW_SUPPLIES = {"supplies": {"rations": 1, "water": 1}}


def type_totals(gm, *totals):
    for total in totals:
        gm.type(str(total))
        gm.key("Return")


@pytest.mark.parametrize(("make", "unit"), [(campaign, "MP"), (gurps, "hours")])
def test_time_is_spent_from_the_card_in_the_rulebooks_own_unit(gm, make, unit):
    open_in_play(gm, make("gg"))
    gm.menu("Play", "Spend")
    assert not gm.dialog and f"Spend {unit}" in gm.text()
    gm.type("2")
    gm.key("Tab")
    gm.type("a fight")
    gm.key("Return")
    assert f"Spent 2 {unit}: a fight." in journal_text(gm) and gm.view.hasFocus()


def test_a_question_that_is_refused_stays_until_esc(gm):
    open_in_play(gm, campaign("gg"))
    gm.menu("Play", "Set what is left")
    type_totals(gm, 50)
    assert "from 0 to 6 MP" in gm.text() and gm.find("How many").text() == "50"
    gm.key("Esc")
    assert "Where to?" in gm.text() and not gm.session.document.modified


def test_typing_the_days_stocks_up_for_them(gm):
    open_in_play(gm, campaign("gg", party=LOW_SUPPLIES))
    gm.button("Resupply")
    assert not gm.dialog
    gm.fill("Days to stock up for", 12)
    gm.fill("Days to stock up for", 3)
    gm.key("Return")
    assert gm.session.party.supplies == Supplies(rations=3, water=3) and "Where to?" in gm.text()


def test_stores_that_run_out_together_are_one_sentence(gm):
    open_in_play(gm, campaign("gg", party=LOW_SUPPLIES))
    gm.key("F8")
    assert "The party has run out of rations and water." in gm.text()


def test_foraging_fields_are_high_enough_for_their_text(gm):
    open_in_play(gm, campaign("gg", party=LOW_SUPPLIES))
    gm.button("Forage")
    field = gm.find("Water found")
    assert field.height() >= field.fontMetrics().height() + 4 and "for half a day" in gm.text()


def test_a_lost_party_is_not_promised_a_roll_or_a_total_for_the_journey(gm):
    open_in_play(gm, campaign("ggggg", "ggggg", top=SEEDED_DICE))
    gm.double_click("5,1")
    type_totals(gm, 7)
    assert gm.session.party.lost and "1 MP for this step" in gm.text()
    gm.key("F8")
    assert "Next:" in gm.text() and "Survival" not in gm.text()


def test_a_cliff_warns_of_the_horses_and_counts_the_feet(gm):
    open_in_play(gm, campaign("gg", members=TWO_MEMBERS, transports=[HORSE], cliffs=CLIFF, top=SEEDED_DICE))
    gm.click("2,1")
    assert "Horse will be left behind." in gm.text()
    gm.key("Return")
    type_totals(gm, 15, 21, 15)
    assert "So far: Ana 5 ft, Bo 0 ft." in gm.text()


def test_a_climb_counts_the_rounds_of_whoever_is_furthest_behind(gm):
    open_in_play(gm, campaign("gm", members=TWO_MEMBERS, paths=TRAIL, top=SEEDED_DICE))
    gm.double_click("2,1")
    type_totals(gm, 16, 12)
    gm.key("Esc")
    assert "So far: Ana 1, Bo 0." in gm.text() and "DC 15 ×6" in gm.text()


def test_a_roll_can_be_typed_one_last_time_and_left_to_the_app(gm):
    open_in_play(gm, campaign("gff", top=SEEDED_DICE))
    gm.double_click("2,1")
    gm.button("Leave this kind of roll")
    gm.fill("Ana’s roll", 20)
    gm.button("Roll")
    assert hex_and_day(gm)[0] == "2,1" and gm.session.party.members[0].rolls == {"survival": "app"}


def test_a_new_day_keeps_its_space_in_the_journal(gm):
    open_in_play(gm, campaign("gg"))
    gm.key("F8", "F8")
    block = gm.find("Journal").document().find("Day 2").block()
    assert block.blockFormat().topMargin() == 8


def walk_to_a_side(gm):
    open_in_play(gm, gurps("gggg", top=SEEDED_DICE))
    gm.click("4,1")
    gm.button("Step")
    type_totals(gm, 10, 10)
    assert hex_and_day(gm)[0] == "2,1"


def test_a_journeys_line_starts_at_the_token(gm):
    walk_to_a_side(gm)
    gm.view.fit()
    gm.settle()
    token = gm.point(party_point(gm.campaign, gm.session.party))
    onward = (gm.point("2,1") - token) * 0.6 + token
    picture, red = gm.view.viewport().grab().toImage(), QColor("#c2372f")
    assert red in [picture.pixelColor(round(onward.x()), round(onward.y()) + dy) for dy in range(-30, 30)]


def test_stepping_back_over_a_side_is_shown_as_what_it_is(gm):
    walk_to_a_side(gm)
    gm.click("1,1")
    assert "Next: back into 0101" in gm.text() and "Rolls:" not in gm.text()


def test_those_who_fail_the_same_roll_are_named_together(gm):
    climbers = [member(name, gurps={"climbing": 10}) for name in ("Ana", "Bo")]
    open_in_play(gm, gurps("gg", members=climbers, cliffs=CLIFF, top=SEEDED_DICE))
    gm.click("2,1")
    gm.wait_for(lambda: "Likely 1 day." in gm.text())
    gm.key("Return")
    type_totals(gm, 10, 10, 10, 15, 15)
    assert "Ana and Bo failed Climbing." in gm.text()


def test_a_plan_that_good_rolls_can_beat_is_not_called_the_best(gm):
    gm.open(gurps("g" * 12, members=[member(gurps={"hiking": 9, "navigation": 18})]))
    assert plan(gm, "1,1", "12,1").startswith("3 days planned")
    gm.button("Copy")
    assert "As planned, 3 days" in (text := QApplication.clipboard().text()) and "damage" not in text


def test_a_drag_that_changes_no_figure_says_so(gm):
    gm.open(campaign("ggg", "ggg", "ggg"))
    plan(gm, "1,2", "3,2")
    middle = gm.window.plan_controller.result.journey.hexes[1]
    gm.drag(middle, "2,1" if middle.row == 2 else "2,2")
    gm.wait_for(lambda: "The same figures as before." in gm.text())
    assert "Before:" not in gm.text()


@pytest.mark.parametrize(("make", "field", "speeds"), [(campaign, "Speed", "40"), (gurps, "Move", "6")])
def test_a_transport_has_only_the_rulebooks_own_speed(gm, make, field, speeds):
    gm.open(make("gg"))
    gm.key("Ctrl+Shift+P")
    gm.tab("Transports")
    for kind in ("Add a mount", "Add a ship"):
        gm.button(kind)
        shown = {each.accessibleName(): each.text() for each in gm.visible(QLineEdit)}
        assert {name: shown[name] for name in ("Speed", "Move") if name in shown} == {field: speeds}
    gm.button("Cancel")


def test_the_keyboard_goes_to_the_map_once_the_party_is_made(gm):
    gm.open(replace(campaign("gg"), parties=()))
    gm.key("F3")
    gm.key("Space")
    gm.button("OK")
    gm.settle()
    assert gm.view.hasFocus()


def test_a_split_says_where_a_transport_was_left(gm):
    open_in_play(gm, campaign("gg", members=[*TWO_MEMBERS, member("Cy")], transports=[HORSE | {"at": "2,1"}]))
    gm.menu("Campaign", "Split")
    assert "Horse (left at 0201)" in [box.text() for box in gm.visible(QCheckBox)]
    for text in ("Bo", "Cy", "Split"):
        gm.button(text)
    assert "Bo and Cy went off" in journal_text(gm)


def test_a_party_that_is_lost_at_a_waypoint_can_go_on(gm):
    moves = [{"do": "arrive", "to": "3,1"}, {"to": "4,1"}, {"to": "5,1"}]
    open_in_play(
        gm, campaign(*["ggggg"] * 4, party={"at": "2,4", "lost": {"believed": "3,1"}, "plan": moves})
    )
    assert "They aim for 0401" in gm.text() and "No way through" not in gm.text()


def test_before_is_the_dragged_way_once_it_has_been_let_go(gm):
    gm.open(campaign(*["ggggg"] * 5, transports=[HORSE]))
    plan(gm, "1,1", "5,1")
    gm.press(gm.window.plan_controller.result.journey.hexes[2])
    gm.move("3,5")
    gm.wait_for(lambda: "Typically 3" in gm.text())
    wait_for_route(gm)
    gm.release("3,5")
    gm.fill("Transport", "Horse")
    gm.wait_for(lambda: "Before: typically 3 days" in gm.text(), 5)


def test_leaving_a_horse_at_the_table_does_not_announce_broken_routes(gm):
    route = {"name": "Ride", "waypoints": [{"at": "2,1"}, {"at": "3,1", "using": "Horse"}]}
    gm.open(campaign("ggg", transports=[HORSE], top={"routes": [route]}))
    gm.key("F2")
    gm.wait_for(lambda: gm.window.plan_controller.saved.results)
    gm.key("F3")
    gm.button("More")
    gm.pick("Leave Horse")
    gm.key("Return")
    gm.wait_for(lambda: gm.window.plan_controller.saved.results["Ride"].problem)
    assert "broken" not in gm.text()


def test_esc_closes_the_recap(gm):
    open_in_play(gm, campaign("gg"))
    gm.key("F8")
    gm.menu("Play", "Recap")
    gm.fill("From day", 1)
    gm.key("Esc")
    assert not gm.dialog


def test_shift_enter_rolls_the_rest(gm):
    open_in_play(gm, campaign("gm", members=[member(pf2e={"athletics": 25})], paths=TRAIL, top=SEEDED_DICE))
    gm.double_click("2,1")
    gm.key("Shift+Return")
    assert hex_and_day(gm) == ("2,1", 1)


def test_the_key_and_the_journal_have_keys(gm):
    open_in_play(
        gm, campaign("ggg", sites=[{"at": "3,1", "name": "Crypt", "kind": "tomb", "visibility": "secret"}])
    )
    gm.key("F8", "P")
    gm.click("3,1")
    gm.settle()
    assert "Crypt (tomb, secret)" in gm.text()
    gm.key("Alt+J")
    gm.type("Bats")
    gm.key("Return", "Alt+K", "Return")
    assert "Bats" in journal_text(gm) and "Found Crypt." in journal_text(gm)


def test_tab_leaves_the_journal_at_its_end_and_paging_up_reaches_its_start(gm):
    entries = [{"day": 1, "text": f"Line {n}."} for n in range(100)]
    open_in_play(gm, campaign("gg", party={"journal": entries}))
    gm.key("Alt+J", "Shift+Tab")
    text = gm.find("Journal")
    bar = text.verticalScrollBar()
    assert text.hasFocus() and bar.value() == bar.maximum() > 0 and "Line 0." not in text.toPlainText()
    gm.key("Home", "PgUp")
    assert "Line 0." in text.toPlainText() and bar.value() > 0


def test_a_look_at_the_more_menu_leaves_enter_to_the_roll(gm):
    open_in_play(gm, campaign("gg", top=SEEDED_DICE))
    gm.double_click("2,1")
    gm.button("More")
    QApplication.activePopupWidget().close()
    gm.settle()
    type_totals(gm, 15)
    assert hex_and_day(gm)[0] == "2,1"


def test_a_reach_label_keeps_off_the_party(gm):
    gm.open(campaign("gggggg"))
    gm.key("F2")
    gm.fill("Reach", "In 1 day")
    gm.wait_for(lambda: gm.window.plan_controller.reach.bands)
    assert gm.window.plan_controller.reach.bands[0].label_at != gm.session.party.at
