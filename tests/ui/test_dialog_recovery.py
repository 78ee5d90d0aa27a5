"""What is entered into any dialog or field is in the recovery copy while that is still open."""

import ast
import json
from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import hexdesk.ui
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.recovery import list_recovery_folders
from hexdesk.grid import Hex
from hexdesk.model.entries import Entry
from hexdesk.model.party import Member
from hexdesk.ui.features.safety import autosave
from hexdesk.ui.forms import dialog
from tests.players.campaigns import grassland_campaign
from tests.ui.test_importing import MAP, drop, wait_until_read, write
from tests.ui.test_key import choose
from tests.ui.test_unfinished_edits import type_in_cells
from tests.ui.test_upkeep_dialogs import PATHBUILDER

WORD, NUMBER = "Zanzibar", "739"


@pytest.fixture
def table(gm, monkeypatch):
    """A campaign with a party of two and a quest, and nothing unsaved."""
    monkeypatch.setattr(autosave, "_DELAY_MS", 12)
    monkeypatch.setattr(dialog, "_DRAFT_INTERVAL_MS", 12)
    campaign = grassland_campaign()
    party = replace(campaign.parties[0], members=(Member(name="Ana"), Member(name="Bo")))
    gm.open(replace(campaign, parties=(party,), entries=(Entry(name="The bell", kind="quest"),)))
    return gm


# Each of these enters something, leaves it unfinished, and returns text that the copy must then hold.


def fill_dialog(menu, entry, field, text, gm):
    gm.menu(menu, entry)
    gm.fill(field, text)
    return text


def enter_weather(gm):
    gm.menu("Campaign", "Weather")
    gm.button("Roll the weather")
    gm.fill("Clear: days", "3d12")
    return "3d12"


def enter_table(gm):
    gm.menu("Campaign", "Encounter tables")
    gm.button("New")
    type_in_cells(gm, "Rows", ["1", WORD])
    return WORD


def paste_table(gm):
    gm.menu("Campaign", "Encounter tables")
    gm.button("Import or paste")
    gm.fill("Pasted text", WORD)
    return WORD


def start_rulebook(gm):
    gm.menu("Campaign", "Edit the rulebook")
    gm.button("New rulebook")
    gm.pick("A small")
    gm.fill("Rulebook’s name", WORD)
    return WORD


def review_character(gm):
    gm.menu("Campaign", "Import a character")
    gm.choose_file(write(gm, "ana.json", json.dumps(PATHBUILDER)))
    gm.fill("name", WORD)
    return WORD


def move_generator_slider(gm):
    gm.key("Ctrl+G")
    gm.fill("Seed", NUMBER)
    gm.dialog.activateWindow()
    gm.find("Rain").setFocus()
    gm.key("End")
    return f"Seed: {NUMBER}\nRain: 100"


def match_imported_terrain(gm):
    drop(gm, write(gm, "vale.txt", MAP))
    wait_until_read(gm)
    gm.fill("goo", "Desert")
    wait_until_read(gm)
    return "goo: Desert"


def name_child_map(gm):
    gm.click(Hex(4, 4))
    return fill_dialog("Map", "Zoom into", "Name", WORD, gm)


def title_game_session(gm):
    gm.key("F3")
    gm.button("Start session")
    gm.button("End session")
    gm.fill("title", WORD)
    return WORD


def type_status(gm):
    gm.tab("Key")
    choose(gm, "The bell")
    gm.find("Status").setFocus()
    QTest.keyClicks(gm.find("Status"), WORD)
    return f"Status of The bell: {WORD}"


def type_entry_notes(gm):
    gm.tab("Key")
    choose(gm, "The bell")
    gm.button("Edit")
    gm.type(WORD)
    return WORD


def type_pin(gm):
    gm.key("F3", "N")
    gm.click(Hex(4, 4))
    gm.type(WORD)
    return WORD


def name_site(gm):
    gm.key("S")
    gm.click(Hex(4, 4))
    gm.type(WORD)
    return WORD


def type_journal_note(gm):
    gm.key("F3")
    gm.tab("Journal")
    gm.fill("Journal note", WORD)
    return WORD


DIALOGS = {
    "AddMapDialog": partial(fill_dialog, "Map", "Add a map", "Name", WORD),
    "CalendarDialog": partial(fill_dialog, "Campaign", "Calendar", "Weekdays", WORD),  # with no months yet
    "FormDialog": partial(fill_dialog, "Campaign", "Rename the campaign", "Name", WORD),
    "GenerateDialog": move_generator_slider,
    "HouseRulesDialog": partial(fill_dialog, "Campaign", "House rules", "Name", WORD),
    "ImportDialog": match_imported_terrain,
    "MapSettingsDialog": partial(fill_dialog, "Map", "Name and scale", "Name", WORD),
    "NewMapDialog": partial(fill_dialog, "File", "New", "Name", WORD),
    "PartySheetDialog": partial(fill_dialog, "Campaign", "Party sheet", "Party’s name", WORD),
    "RecapDialog": title_game_session,
    "ResizeDialog": partial(fill_dialog, "Map", "Grow or crop", "Rows below", NUMBER),
    "RulebookEditor": start_rulebook,
    "SplitDialog": partial(fill_dialog, "Campaign", "Split the party", "New party’s name", WORD),
    "TableImportDialog": paste_table,
    "TablesDialog": enter_table,
    "TerrainsDialog": partial(fill_dialog, "Campaign", "Terrains", "Name", WORD),
    "WeatherDialog": enter_weather,
    "ZoomDialog": name_child_map,
    "_CharacterDialog": review_character,
    "_SuppliesDialog": partial(fill_dialog, "Campaign", "Supplies", "rations", NUMBER),
}
FIELDS = [type_status, type_entry_notes, type_pin, name_site, type_journal_note]
NOTHING_TO_LOSE = {
    "Dialog": "a base class, or read-only",
    "CampaignEditor": "a base class",
    "ReplacingDialog": "a base class",
    "AboutDialog": "read-only",
    "ManualWindow": "read-only",
    "TravelTimesDialog": "read-only",
    "SearchBox": "only a query",
    "FindPicturesDialog": "each choice applies at once",
    "RestoreDialog": "one choice from a list",
    "_CalendarImportDialog": "one choice from a list",
    "MergeDialog": "two choices from lists",
    "ShareDialog": "a network and a port",
    "ExportDialog": "the settings of one export",
}


def dialog_class_names():
    """Read from the source, since many dialogs are imported only when they are opened."""
    bases = {}
    for file in Path(hexdesk.ui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                bases.setdefault(node.name, set()).update(map(ast.unparse, node.bases))
    names = {"QDialog"}
    while subclasses := {name for name in bases.keys() - names if bases[name] & names}:
        names |= subclasses
    return names - {"QDialog"}


def is_in_recovery_copy(text):
    for _, recovery in list_recovery_folders():
        if text in recovery.typed_text or text in recovery.file.read_text("utf-8"):
            return bool(load(recovery.file).campaign)
    return False


def close_dialogs(gm):
    while gm.dialog:
        gm.dialog.reject()
        gm.settle()


def test_every_dialog_is_tried_here_or_has_nothing_to_lose():
    assert dialog_class_names() == DIALOGS.keys() | NOTHING_TO_LOSE.keys()


@pytest.mark.parametrize("name", DIALOGS)
def test_what_is_entered_in_a_dialog_is_in_the_recovery_copy(table, name):
    gm = table
    text = DIALOGS[name](gm)
    assert type(gm.dialog).__name__ == name
    gm.wait_for(lambda: is_in_recovery_copy(text))
    close_dialogs(gm)
    assert not gm.session.drafts.text and not gm.session.drafts.campaign


@pytest.mark.parametrize("enter", FIELDS)
def test_what_is_typed_in_a_field_is_in_the_recovery_copy_before_enter(table, enter):
    gm = table
    text = enter(gm)
    field = QApplication.focusWidget()
    gm.wait_for(lambda: is_in_recovery_copy(text))
    assert QApplication.focusWidget() is field
    gm.key("Enter")
    assert not gm.session.drafts.text and gm.session.document.modified


@pytest.mark.parametrize("answer", ["Create", "Cancel"])
def test_a_new_campaigns_settings_are_not_offered_once_its_dialog_has_closed(table, answer):
    gm = table
    fill_dialog("File", "New", "Name", WORD, gm)
    gm.wait_for(lambda: is_in_recovery_copy(WORD))
    gm.button(answer)
    gm.wait_for(lambda: not list_recovery_folders())
