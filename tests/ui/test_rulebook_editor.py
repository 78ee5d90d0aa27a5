"""The rulebook editor, by mouse and keyboard."""

import json
import re

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.files.rulebook_file import save_rulebook
from hexdesk.rules.registry import own_copy, rulebook_names, shipped_ids, shipped_rulebook
from hexdesk.ui.features.campaign.rulebook_editor.pages import PAGES
from tests.builders import campaign
from tests.ui.driver import LEFT
from tests.ui.plan_steps import plan
from tests.ui.play_steps import hex_and_day, journal_text
from tests.ui.rulebook_steps import add_rule, go_to_page, open_editor, pick, press, tried
from tests.ui.wait_idle import wait_until_idle

# The swamp's first column under each, with a number that makes it slower.
SLOWER_SWAMP = {
    "5e": ("Time taken", 2),
    "5e-2014": ("Time taken", 2),
    "bx": ("Share of full speed", "1/4"),
    "hexploration": ("Activities", 4),
    "mausritter": ("Watches to enter", 3),
    "wwn": ("Miles an hour", 0.5),
}


def edit(gm, system="5e", **options):
    members = (
        [{"name": "Ana", "hp": 20, "5e": {"survival": 7}}] if system == "5e" else [{"name": "Ana", "hp": 20}]
    )
    gm.open(campaign("gggggg", system=system, members=members, **options))
    open_editor(gm)


def rulebook(gm):
    return own_copy(gm.campaign, gm.campaign.rules.system)


def mistakes(gm):
    """The warnings on the page, and then the one above the itinerary."""
    tried(gm)
    return [each for each in gm.visible(QLabel) if each.text().startswith("⚠")]


def test_a_rulebook_of_watches_and_a_hazard_die_is_built_and_played(gm):
    gm.open(campaign("ggfggg", members=[{"name": "Ana", "hp": 9}], top={"dice": {"seed": 1}}))
    open_editor(gm)
    gm.button("New rulebook")
    pick(gm, "A small, plain one")
    gm.type("Six watches")
    gm.fill("A day’s travel", 4)
    gm.fill("Forest: Cost to enter", 2)
    go_to_page(gm, "Sheets and tracks")
    gm.button("Add a track")
    gm.type("Weariness")
    add_rule(gm, "An empty rule")
    gm.type("Hazard die")
    press(gm, "When", "As time passes")
    press(gm, "When", "At dawn")
    gm.fill("Rolled by", "Plain dice")
    gm.button("Add a result")
    gm.fill("Effect", "An encounter")
    press(gm, "Add a result")
    gm.type("2 to 6")
    gm.key("Tab", "Tab", "Down", "Down")
    sentence = "Every watch: roll 1d6 in secret.\nOn 1: an encounter.\nOn 2 to 6: Weariness +1."
    assert sentence in gm.text()
    assert "Hazard die" in tried(gm)[1]
    gm.button("OK")

    made = rulebook(gm)
    assert (made.id, made.tracks[0].id, made.rules[0].id) == ("six-watches", "weariness", "hazard_die")
    assert loads(dumps(gm.campaign)).campaign.rulebooks == (made,)
    assert plan(gm, "1,1", "5,1").startswith("2 days")
    gm.button("Travel it")
    gm.key("F7")
    assert hex_and_day(gm) == ("3,1", 1)  # stopped by an encounter
    gm.key("F7")
    print(journal_text(gm))
    assert hex_and_day(gm) == ("5,1", 2)
    rolls = re.findall(r"Hazard die\D*(?:1d6\D*)?(\d)", journal_text(gm))
    weariness = gm.session.rulebook.section(gm.session.party.members[0]).weariness
    assert (len(rolls), weariness) == (5, 5 - rolls.count("1"))


@pytest.mark.parametrize("id", shipped_ids())
def test_looking_at_everything_changes_nothing_and_a_slower_swamp_is_one_number(gm, id):
    edit(gm, id)
    before = gm.campaign
    for page in PAGES:
        go_to_page(gm, page.title)
        if cards := [each for each in gm.visible(QAbstractButton) if each.text() == "Change"]:
            press(gm, cards[-1].accessibleName())
    gm.button("OK")
    assert gm.campaign is before

    open_editor(gm)
    usual = float(tried(gm)[0].split()[2])
    title, number = SLOWER_SWAMP[id]
    gm.fill(f"Swamp: {title}", number)
    assert float(tried(gm)[0].split()[2]) > usual
    gm.button("OK")
    assert rulebook_names(gm.campaign)[id].endswith(", edited")
    gm.key("Ctrl+Z")
    assert gm.campaign is before


def test_the_working_route_is_tried_and_an_edited_rulebook_can_be_restored(gm):
    gm.open(campaign("gggggg", system="5e", members=[{"name": "Ana", "hp": 20}]))
    plan(gm, "1,1", "6,1")
    gm.menu("Campaign", "House rules")
    gm.tab("Rulebook")
    gm.button("Edit the rulebook")
    assert tried(gm)[0] == "2 days, 10 hours"
    assert "Edited" not in gm.text()
    gm.fill("A day’s travel", 10)
    assert tried(gm)[0] == "1 day, 10 hours"
    assert "Before your changes: 2 days" in gm.text()
    wait_until_idle(gm)
    gm.button("OK")
    open_editor(gm)
    assert "Edited" in gm.text()
    gm.button("Restore the original")
    gm.button("OK")
    assert rulebook(gm) == shipped_rulebook("5e")


def test_a_mistake_shows_beside_its_row_and_loses_nothing(gm):
    edit(gm)
    gm.fill("Hills: Time taken", "slow")
    beside = mistakes(gm)[0]
    assert "Type a number" in beside.text()
    assert 0 < beside.y() - gm.find("Hills: Time taken").y() < 40
    add_rule(gm, "An encounter on 1 in 6, each watch")
    gm.fill("Dice", "six")
    gm.button("OK")
    assert QApplication.focusWidget().text() == "slow"
    gm.type("2")
    gm.button("OK")
    assert "“six” is not plain dice" in mistakes(gm)[0].text()
    gm.wait_for(lambda: '"dice": "six"' in gm.session.drafts.text)
    gm.key("Esc")
    gm.button("Go on editing")
    gm.fill("Dice", "d8")
    assert not mistakes(gm)
    gm.wait_for(
        lambda: (
            gm.session.drafts.campaign
            and own_copy(gm.session.drafts.campaign, "5e").rules[-1].roll.dice == "d8"
        )
    )
    gm.button("OK")
    assert rulebook(gm).rules[-1].every == "4"


def test_names_are_picked_by_title_and_what_is_in_use_is_not_removed(gm):
    edit(gm)
    go_to_page(gm, "Sheets and tracks")
    gm.button("Add a number")
    gm.type("Grit")
    add_rule(gm, "An empty rule")
    gm.fill("Rolled by", "Each member")
    press(gm, "Add a skill or a modifier")
    gm.key("Down")
    pick(gm, "One member", "The member’s Grit")
    gm.button("Add a condition")
    pick(gm, "The ground", "The terrain")
    press(gm, "the terrain", "Swamp")
    press(gm, "On a failure: add an effect", "Lose time")
    gm.type("2")
    go_to_page(gm, "Sheets and tracks")
    press(gm, "More for this row", "Remove", nth=5)
    assert "used by “New rule”" in gm.dialog.text()
    gm.button("OK")
    gm.fill("Option", "Careful")
    gm.button("OK")
    rule = rulebook(gm).rules[-1]
    assert (rule.roll.add, rule.condition, rule.on_fail[0].spend) == (("me.grit",), {"terrain": "swamp"}, "2")
    assert list(rulebook(gm).choices[0].options) == ["careful", "normal", "fast"]


def test_a_roll_with_criticals_shows_their_effects(gm):
    edit(gm, "hexploration")
    go_to_page(gm, "Checks and rules")
    gm.button("Change")
    assert QApplication.focusWidget().text() == "Encounter"
    assert "Critical failure" in gm.text()
    gm.fill("Critical by", 0)
    assert "Critical failure" not in gm.text()
    assert "Criticals need a roll with a target" in mistakes(gm)[0].text()
    gm.button("Cancel")


def test_a_grid_and_a_value_gain_rows(gm):
    edit(gm, "mausritter", regions=[{"name": "The Fens", "hexes": ["2,1"]}])
    go_to_page(gm, "Regions")
    press(gm, "Add a column")
    gm.type("Delay")
    gm.fill("Column’s default", 0)
    press(gm, "Add a region")
    QTest.mouseClick(gm.find("Name").findChild(QAbstractButton), LEFT)
    pick(gm, "The Fens")
    gm.key("Tab")
    gm.type("2")
    go_to_page(gm, "Values")
    press(gm, "Change Watches to enter a hex")
    press(gm, "Add a row")
    gm.type("the region's delay")
    assert "cannot depend on “the region’s Delay”" in mistakes(gm)[0].text()
    gm.key("Ctrl+A")
    gm.type("1/2")
    gm.button("OK")
    made = rulebook(gm)
    assert (made.region.rows[0].ids, made.region.rows[0].numbers) == (("The Fens",), {"delay": 2})
    assert made.values[1].rows[-1].add == "1/2"


def test_undo_brings_back_a_removed_rule(gm):
    edit(gm)
    before = gm.campaign
    go_to_page(gm, "Checks and rules")
    press(gm, "More for this card", "Remove")
    assert "Navigate" not in gm.text()
    gm.key("Ctrl+Z")
    assert "Navigate" in gm.text()
    gm.button("OK")
    assert gm.campaign is before


def test_importing_names_a_fault_and_asks_before_replacing(gm, tmp_path):
    edit(gm)
    file = tmp_path / "friend.json"
    file.write_text(json.dumps({"id": "x", "values": []}))
    gm.button("Import")
    gm.choose_file(file)
    assert "needs a value called “day”" in gm.dialog.informativeText()
    gm.button("OK")
    save_rulebook(replace(shipped_rulebook("5e"), about="With changes."), file)
    gm.button("Import")
    gm.choose_file(file)
    gm.button("Keep both")
    gm.button("OK")
    assert [data.about == "With changes." for data in gm.campaign.rulebooks] == [False, True]
    assert rulebook(gm) is gm.campaign.rulebooks[1]
    assert gm.session.rulebook.section(gm.session.party.members[0]).survival == 7
