"""The manual's ten-minute tour, step by step."""

from PySide6.QtWidgets import QApplication, QTextBrowser

from hexdesk.rules.registry import rulebook_names
from tests.ui.design_steps import choose_terrain
from tests.ui.test_stray_typing import type_keys


def test_the_tour(gm):
    gm.button("New")
    gm.fill("Game", rulebook_names()["5e"])
    gm.fill("Covered in", "Grassland")
    gm.button("Create")
    choose_terrain(gm, "Forest")
    gm.key("]", "]")
    gm.drag("15,1", "15,20")
    choose_terrain(gm, "Town", "Sites")
    for place, name in (("10,9", "Ashby"), ("22,9", "Brill")):
        gm.click(place)
        gm.type(name)
        gm.key("Return")
    type_keys(gm, "The mayor is a werewolf.")

    gm.button("Plan")
    gm.click("10,9")
    gm.click("22,9")
    gm.button("Travel it")
    assert not gm.window.keyboard_cursor.is_on

    gm.key("Ctrl+Shift+P")
    gm.fill("Maximum HP", "20")
    gm.fill("Survival", "5")
    gm.button("OK")
    gm.button("Start session")
    gm.button("All the way")
    assert gm.session.party.order  # in the forest: on grassland the roll cannot fail
    while gm.session.party.order:
        gm.type("20")
        gm.key("Return")
    assert "In sight: Brill" in gm.text()
    gm.key("F7")
    assert any("werewolf" in note.toPlainText() for note in gm.visible(QTextBrowser))
    gm.button("End session 1")
    gm.button("Copy text")
    recap = QApplication.clipboard().text()
    assert "from Ashby to Brill" in recap and "werewolf" not in recap
    gm.button("Close")
