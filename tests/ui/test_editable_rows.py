"""The tables of text in the Calendar and Encounter tables dialogs."""

from tests.ui.test_unfinished_edits import type_in_cells


def test_del_clears_the_ticks_too(gm):
    gm.menu("Campaign", "Calendar")
    gm.tab("Events")
    cells = type_in_cells(gm, "Events", ["Day 40", "The comet"])
    gm.key("Esc", "Right", "Space")
    assert cells.rows() == [["Day 40", "The comet", "yes", ""]]
    gm.key("Ctrl+A", "Del")
    assert cells.rows() == []
    gm.button("Cancel")


def test_a_wrong_roll_is_put_right_before_tables_are_imported(gm):
    gm.menu("Campaign", "Encounter tables")
    gm.button("New")
    type_in_cells(gm, "Rows", ["soon", "A pedlar"])
    gm.button("Import or paste")
    assert gm.dialog.windowTitle() == "Encounter tables" and "“soon” is not a roll" in gm.text()
    gm.button("Cancel")
