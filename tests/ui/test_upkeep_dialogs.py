"""The dialogs for the calendar, weather, tables, supplies and imported characters."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.model.supplies import Supplies
from tests.ui.plan_steps import sample
from tests.upkeep.character_files import PATHBUILDER
from tests.upkeep.small_campaign import campaign_with, secret, table


def type_row(gm, name, row, *texts):
    cells = gm.find(name)
    cells.window().activateWindow()
    gm.settle()
    for column, text in enumerate(texts):
        centre = cells.visualRect(cells.model().index(row, column)).center()
        QTest.mouseClick(cells.viewport(), Qt.MouseButton.LeftButton, pos=centre)
        gm.key("F2", "Ctrl+A")
        gm.type(text)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    gm.settle()


def enter_play_mode(gm):
    gm.key("F3")
    gm.settle()


def test_a_calendar_and_an_event_show_in_play(gm):
    gm.open(campaign_with())
    enter_play_mode(gm)
    gm.button("Add a calendar, weather")
    gm.pick("Calendar")
    gm.button("Start from twelve")
    gm.fill("Day 1 falls on", "29 harvest 1024")
    gm.tab("Events")
    type_row(gm, "Events", 0, "31 Vintage", "<b>Fair")
    gm.button("OK")
    assert "Vintage has only 30 days" in gm.text()
    type_row(gm, "Events", 0, "2 Vintage")
    gm.button("OK")
    gm.settle()
    assert "29 Harvest 1024 · In 3 days: <b>Fair" in gm.text()
    before = gm.campaign
    gm.menu("Campaign", "Calendar")
    gm.button("OK")
    assert gm.campaign is before


def test_weather_tables(gm):
    gm.menu("Campaign", "Weather")
    gm.button("Roll the weather")
    gm.fill("Heavy snow: weight", 20)
    gm.fill("Heavy snow: days", "ages")
    gm.button("OK")
    assert "“ages” is not a dice formula" in gm.text() and "50%" in gm.text()
    gm.fill("Heavy snow: days", "2d4")
    gm.button("OK")
    spells = gm.campaign.weather_tables[0].spells
    assert ("heavy-snow", 20, "2d4") in [(spell.weather, spell.weight, spell.days) for spell in spells]


def test_writing_and_trying_a_table(gm):
    gm.open(campaign_with(tables=[table("Den", "cubs", wandering=False)]))
    gm.menu("Campaign", "Encounter")
    gm.button("New")
    gm.fill("Name", "Wood")
    type_row(gm, "Rows", 0, "1-2", "3d1 wolves, [[Wood]]")
    gm.button("OK")
    assert "circle: Wood → Wood" in gm.text()
    type_row(gm, "Rows", 0, "1-2", "3d1 wolves, [[Den]]")
    gm.settle()
    assert "1d6 can roll 3, which has no row" in gm.text()
    gm.button("Fit the dice")
    gm.button("Try it")
    assert gm.find("Result").toPlainText().startswith("3 (3d1) wolves, cubs")
    gm.find("Tables").setFocus()
    gm.key("Up")
    gm.fill("Name", "Lair")
    gm.button("OK")
    wood = gm.campaign.tables[1]
    assert (wood.name, wood.dice, wood.rows[0].text) == ("Wood", "1d2", "3d1 wolves, [[Lair]]")


@pytest.mark.parametrize("entry", ["Calendar", "Supplies", "Encounter"])
def test_a_samples_upkeep_is_accepted_unchanged(gm, entry):
    gm.open(sample())
    gm.menu("Campaign", entry)
    if entry == "Encounter":
        gm.picture("upkeep-tables")
    gm.button("OK")
    assert not gm.session.document.modified


def test_importing_tables(gm, tmp_path):
    (tmp_path / "bog.csv").write_text("d6,Result\n1-4,Eels\n")
    gm.menu("Campaign", "Encounter")
    gm.button("Import")
    gm.button("Choose a file")
    gm.choose_file(tmp_path / "bog.csv")
    assert "Eels" in gm.find("Preview").toPlainText() and "can roll 5" in gm.find("Warnings").toPlainText()
    gm.button("Add")
    gm.button("Import")
    gm.fill("Pasted text", "A pedlar")
    gm.button("Add")
    gm.button("OK")
    assert [each.name for each in gm.campaign.tables] == ["Bog", "Pasted table"]
    assert gm.campaign.encounter_checks.by_day == 1


def test_a_tables_accents_can_be_read_another_way(gm, tmp_path):
    (tmp_path / "las.csv").write_bytes("d2,Wynik\n1,Żubr\n2,Łoś\n".encode("cp1250"))
    gm.menu("Campaign", "Encounter")
    gm.button("Import")
    gm.button("Choose a file")
    gm.choose_file(tmp_path / "las.csv")
    gm.fill("Accents", "Central European")
    gm.button("Add")
    gm.button("OK")
    assert [row.text for row in gm.campaign.tables[0].rows] == ["Żubr", "Łoś"]


def test_supplies_foraging_and_an_encounter_at_the_table(gm):
    gm.open(
        campaign_with(
            tables=[table("A", "Wolves")], provisioning={"forage_rations": "4", "forage_water": "0"}
        )
    )
    enter_play_mode(gm)
    gm.menu("Campaign", "Supplies")
    gm.button("Stock up")
    gm.button("OK")
    gm.settle()
    assert "Rations: 7 days · Water: 7 days" in gm.text()
    gm.button("Forage")
    gm.key("Return")
    assert "Rations: 9 days" in gm.text()
    gm.button("Encounter")
    assert "Wolves" in gm.text() and "Wolves" in secret(gm.campaign)
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert gm.session.party.supplies == Supplies(rations=14, water=14) and "Wolves" not in gm.text()
    gm.button("Resupply")
    gm.fill("Water", 1)
    gm.button("Done")
    gm.settle()
    assert "Not enough water for tonight" in gm.text()


def test_one_click_adds_whatever_upkeep_is_missing(gm):
    gm.open(campaign_with(tables=[table("Mine", "Wolves")]))
    enter_play_mode(gm)
    gm.button("Add a calendar, weather and supplies")
    gm.pick("Add ready-made")
    campaign = gm.campaign
    assert [each.name for each in campaign.tables] == ["Mine"] and len(campaign.weather_tables) == 4
    assert "Frostwane" in gm.text() and "Rations: 7 days" in gm.text()
    gm.key("Ctrl+Z")
    assert not gm.session.document.modified


def test_players_forage_with_their_own_dice_until_it_is_left_to_the_app(gm):
    gm.open(campaign_with({"supplies": {"rations": 0, "water": 0}}, provisioning={"forage_percent": 25}))
    gm.key("F3", "Shift+F7")
    for number in ("5", "11"):
        gm.type(number)
        gm.key("Return")
    assert (
        gm.session.party.supplies == Supplies(rations=5, water=11) and "5 rations and 11 water" in gm.text()
    )
    gm.button("Forage")
    gm.button("Leave foraging to the app")
    gm.button("Roll")
    before = gm.session.party.supplies.rations
    gm.button("Forage")
    assert gm.session.party.supplies.rations > before


def test_a_gm_who_rolls_the_checks_is_told_when_and_types_the_tables_roll(gm):
    checks = {"at_camp": 2, "by_hand": True}
    gm.open(campaign_with(tables=[table("Wilds", "Wolves", "Bears", "Crows")], encounter_checks=checks))
    gm.key("F3", "F8")
    assert "Check at camp: roll 1d6. On 2 or less, roll on Wilds." in gm.text()
    gm.button("Encounter")
    gm.type("9")
    gm.key("Return")
    assert "1d3 cannot roll 9" in gm.text()
    gm.fill("Encounter roll", 2)
    gm.key("Return")
    assert "Encounter: Bears. (Wilds, 1d3: 2)" in secret(gm.campaign)


def test_a_character_is_reviewed_before_joining(gm, tmp_path):
    (tmp_path / "ana.json").write_text(json.dumps(PATHBUILDER))
    gm.menu("Campaign", "Import a character")
    gm.choose_file(tmp_path / "ana.json")
    assert not gm.campaign.parties
    gm.fill("Speed", 25)
    gm.button("Join")
    [member] = gm.session.party.members
    assert (member.name, member.hp, gm.session.rulebook.section(member).speed) == ("Ana", 73, 25)
