"""A game night on the Tallow March, by mouse and keyboard, as docs/game-night.md tells it."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexdesk.grid import Hex
from hexdesk.model.campaign import DiceState
from hexdesk.model.encounters import EncounterChecks
from tests.ui.plan_steps import sample_with_record, wait_for_route

RUMOUR = "A dragon in the south woods"


def press(gm, name):
    """Clicks a control by its accessible name."""
    QTest.mouseClick(gm.find(name), Qt.MouseButton.LeftButton)
    gm.settle()


def test_game_night(gm, tmp_path):
    gm.key("F3")
    gm.open(replace(sample_with_record(2), dice=DiceState(seed=1), encounter_checks=EncounterChecks()))
    gm.wait_for(lambda: "due at Wick" in gm.text())
    assert "Falling due" in gm.text() and "Who is near" in gm.text() and "The wagons pass today" in gm.text()
    gm.key("F9")
    screen = gm.window.player_screen
    gm.button("Start session")

    press(gm, f"Tell: {RUMOUR}")
    gm.key("F12")
    said_to_be_at = QPointF(*gm.hex_map.layout.centre(Hex(12, 11)))
    gm.wait_for(
        lambda: screen.is_up_to_date and screen.window.map_view.visible_rect().contains(said_to_be_at)
    )

    gm.click("12,4", Qt.MouseButton.RightButton)
    gm.button("Edit Middle Light")
    gm.fill("notes", "Dark for twelve nights.")
    gm.button("Done")
    assert gm.hex_map.sites_at(Hex(12, 4))[0].notes == "Dark for twelve nights."

    gm.click("11,7")
    while "meets Mutton wagons" not in gm.text():
        gm.key("F7")
    gm.key("F7")
    assert gm.session.party.at == Hex(11, 7)

    gm.view.setFocus()
    gm.key("O")
    gm.click("7,6")
    gm.type("Wet hats")
    gm.fill("Visibility", "Secret")
    gm.button("Go after")
    gm.pick("The Night Shift")
    gm.button("Done")
    gm.key("F2")
    gm.click("17,5")
    wait_for_route(gm)
    assert "Wet hats" in gm.text() and "%" in gm.text()

    gm.key("F3", "Alt+Shift+N")
    gm.type("Wolves came over the stable wall. Tansy held the door.")
    gm.key("Return")
    gm.fill("Maud’s HP", "-12")
    gm.key("Return")
    gm.button("Tansy")
    gm.pick("Dies")

    gm.button("End session 2")
    gm.fill("Title", "The stable door")
    gm.button("Copy text")
    recap = QApplication.clipboard().text()
    for told in (
        "# Session 2: The stable door",
        "Tansy did not survive.",
        "My cousin has seen its cave.",
        "They met the Mutton wagons.",
        "at the Both Ends:** Wolves came over the stable wall. Tansy held the door. "
        "Maud was hurt. Tansy died.",
        "crossing the River Taper at Penny Bridge",
        "Maud (19 of 31 HP)",
    ):
        assert told in recap
    assert not any(secret in recap for secret in ("Wet hats", "charcoal", "Grey Lady", "eggs"))
    assert len(recap) < 2000  # one message of a chat
    gm.button("Copy map")
    assert not QApplication.clipboard().image().isNull()
    gm.button("Save atlas…")
    gm.choose_file(tmp_path / "march")
    gm.wait_for(lambda: "Saved march.html" in gm.text(), 100)
    atlas = (tmp_path / "march.html").read_text("utf-8")
    assert all(told in atlas for told in ("Session 2: The stable door", "Tansy held the door", RUMOUR))
    assert not any(secret in atlas for secret in ("Wet hats", "charcoal", "Grey Lady"))
    gm.button("Close")
