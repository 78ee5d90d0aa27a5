"""Nothing typed into an editor is lost by a stray key, the close button or a crash."""

import pytest
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from hexdesk.files.campaign.load import load
from hexdesk.files.storage.recovery import list_recovery_folders
from hexdesk.files.storage.save import save
from hexdesk.ui.features.files.file_menu import samples
from hexdesk.ui.features.safety import autosave
from hexdesk.ui.forms import dialog
from tests.ui.file_steps import open_file, recoverable_campaigns, restart

# Each editor's menu entry, a field in sight when it opens, and what to type there.
EDITORS = [
    ("Party sheet", "Party’s name", "The Lanterns"),
    ("House rules", "Name", "Another name"),
    ("Terrains", "Name", "Sward"),
    ("Encounter tables", "Name", "Roadside"),
    ("Weather", "Clear: days", "3"),
    ("Supplies", "rations", "77"),
]


@pytest.fixture(autouse=True)
def sample(gm, monkeypatch):
    monkeypatch.setattr(autosave, "_DELAY_MS", 12)
    monkeypatch.setattr(dialog, "_DRAFT_INTERVAL_MS", 12)
    save(load(samples()[0]).campaign, file := gm.folder / "sample.hexdesk.json")
    open_file(gm, file)


def type_in_cells(gm, name, *rows):
    """Each row is its cells' texts, typed at the end of the table. The last cell is left open."""
    cells = gm.find(name)
    cells.window().activateWindow()
    gm.settle()
    for texts in rows:
        cells.setFocus()
        index = cells.rowCount() - 1
        for column, text in enumerate(texts):
            cells.setCurrentCell(index, column)
            QTest.keyClicks(cells, text[0])
            gm.type(text[1:])
    return cells


def crash(gm):
    """Leaves the recovery folder as a killed process would."""
    gm.window.files.autosave.close_campaign()
    gm.dialog.done(0)


@pytest.mark.parametrize(("entry", "field", "text"), EDITORS)
def test_esc_and_the_close_button_ask_and_recovery_has_the_edit(gm, entry, field, text):
    before = gm.campaign
    gm.menu("Campaign", entry)
    editor = gm.dialog
    gm.fill(field, text)
    gm.wait_for(lambda: recoverable_campaigns() == [editor.edited_campaign()])
    kept = editor.edited_campaign()
    assert gm.campaign is before and kept != before
    gm.key("Esc")
    assert "Keep your changes" in gm.text()
    gm.button("Go on editing")
    assert gm.dialog is editor
    editor.close()
    gm.button("Keep")
    assert not gm.dialog and gm.campaign == kept
    gm.menu("Edit", "Undo")
    assert gm.campaign is before


@pytest.mark.parametrize("entry", [*(each[0] for each in EDITORS), "Calendar"])
@pytest.mark.parametrize("way", ["Esc", "OK", "close"])
def test_an_unchanged_editor_closes_at_once_and_modifies_nothing(gm, entry, way):
    gm.menu("Campaign", entry)
    gm.dialog.activateWindow()
    gm.settle()
    if way == "Esc":
        gm.key("Esc")
    elif way == "OK":
        gm.button("OK")
    else:
        gm.dialog.close()
    assert not gm.dialog and not gm.window.isWindowModified() and not list_recovery_folders()


def test_a_new_party_is_recovered_and_kept_too(gm):
    gm.menu("Campaign", "New party")
    gm.fill("Party’s name", "The Lanterns")
    gm.wait_for(lambda: [each.parties[-1].name for each in recoverable_campaigns()] == ["The Lanterns"])
    gm.key("Esc")
    gm.button("Keep")
    assert gm.session.party.name == "The Lanterns" and len(gm.campaign.parties) == 2


@pytest.mark.parametrize("answers", [["Cancel"], ["Esc", "Discard"]])
def test_a_discarded_edit_is_not_offered_after_a_crash_but_can_be_restored(gm, answers):
    gm.menu("Campaign", "Party sheet")
    gm.fill("Party’s name", "The Lanterns")
    gm.wait_for(list_recovery_folders)
    for answer in answers:
        if answer == "Esc":
            gm.key(answer)
        else:
            gm.button(answer)
    gm.wait_for(lambda: [each.info.fate for _, each in list_recovery_folders()] == ["cancelled"])
    assert not gm.dialog and not gm.window.isWindowModified()
    gm.menu("File", "Restore")
    gm.button("Restore")
    assert gm.session.party.name == "The Lanterns"


def test_typing_on_after_a_stray_esc_discards_nothing(gm):
    gm.menu("Campaign", "Party sheet")
    gm.fill("Party’s name", "The Red")
    gm.key("Esc")
    question = gm.dialog
    QTest.keyClicks(question, "dragons")
    assert not any(button.isDown() for button in gm.visible(QPushButton)) and gm.dialog is question
    gm.button("Keep")
    assert gm.session.party.name == "The Red"


def test_a_cell_that_is_still_open_is_recovered_and_typing_is_not_disturbed(gm):
    gm.menu("Campaign", "Calendar")
    type_in_cells(gm, "Events", ["Day 40", "The comet"])
    gm.key("Home")
    gm.wait_for(
        lambda: any(each.events[-1].name == "The comet" for each in recoverable_campaigns() if each.events)
    )
    assert QApplication.focusWidget().cursorPosition() == 0
    crash(gm)
    restart(gm)
    gm.button("Recover")
    assert gm.campaign.events[-1].name == "The comet" and not gm.dialog


def test_what_the_campaign_cannot_take_is_recovered_as_text(gm):
    gm.menu("Campaign", "Encounter tables")
    type_in_cells(gm, "Rows", ["soon", "A pedlar"], ["99", "Three wolves"])
    gm.wait_for(lambda: any("Three wolves" in each.typed_text for _, each in list_recovery_folders()))
    gm.dialog.close()
    gm.button("Keep")
    assert "is not a roll" in gm.text()
    crash(gm)
    restart(gm)
    gm.button("Recover")
    assert "soon\tA pedlar\n99\tThree wolves" in gm.find("Unfinished text").toPlainText()
    gm.button("Close")


def test_members_out_of_sight_are_in_the_unfinished_text(gm):
    gm.menu("Campaign", "Party sheet")
    for name in ("Twin", "Twin", "Third"):
        gm.button("Add a member")
        gm.fill("name", name)
    gm.wait_for(lambda: any("Name: Third" in each.typed_text for _, each in list_recovery_folders()))
    assert list_recovery_folders()[0][1].typed_text.count("Name: Twin") == 2
    gm.button("Cancel")


def test_text_pasted_for_import_is_kept_too(gm):
    gm.menu("Campaign", "Encounter tables")
    gm.button("Import or paste")
    gm.fill("Pasted text", "1-3 A pedlar")
    gm.key("Return")
    gm.type("4-6 Wolves")
    gm.wait_for(
        lambda: any("1-3 A pedlar\n4-6 Wolves" in each.typed_text for _, each in list_recovery_folders())
    )
    gm.key("Esc")
    gm.button("Add")
    gm.button("OK")
    assert gm.campaign.tables[-1].rows[0].text == "A pedlar"


def test_cells_keep_their_text_on_enter_and_esc_and_can_be_undone(gm):
    gm.menu("Campaign", "Encounter tables")
    before, warnings = gm.find("Rows").rows(), []
    handler = qInstallMessageHandler(lambda kind, context, text: warnings.append(text))
    try:
        cells = type_in_cells(gm, "Rows", ["98", "A pedlar"])
        gm.key("Return")
        type_in_cells(gm, "Rows", ["99", "Wolves"])
        gm.key("Esc")
    finally:
        qInstallMessageHandler(handler)
    assert not [text for text in warnings if "commitData" in text]
    typed = [*before, ["98", "A pedlar"], ["99", "Wolves"]]
    assert cells.rows() == typed and QApplication.focusWidget() is cells
    gm.key("Ctrl+A", "Del")
    assert cells.rows() == []
    gm.key("Ctrl+Z")
    assert cells.rows() == typed
    gm.key(*["Ctrl+Z"] * 9)
    assert cells.rows() == before
    gm.key(*["Ctrl+Shift+Z"] * 4)
    assert cells.rows() == typed
    gm.button("Cancel")


def test_a_journal_note_without_its_enter_is_kept(gm):
    gm.key("F3")
    gm.tab("Journal")
    gm.fill("Journal note", "They owe the ferryman")
    gm.wait_for(
        lambda: any(each.typed_text == "They owe the ferryman" for _, each in list_recovery_folders())
    )
    gm.window.close()
    gm.button("Save")
    assert load(gm.session.file).campaign.parties[0].journal[-1].gm == "They owe the ferryman"
