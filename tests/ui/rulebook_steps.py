"""Steps that the tests of the rulebook editor share."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QTextBrowser

from tests.ui.driver import LEFT


def open_editor(gm):
    gm.menu("Campaign", "Edit the rulebook")
    activate(gm)


def go_to_page(gm, title):
    pages = gm.find("Parts of the rulebook", QListWidget)
    item = pages.findItems(title, Qt.MatchFlag.MatchStartsWith)[0]
    QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualItemRect(item).center())
    gm.settle()


def press(gm, name, *entries, nth=0):
    """Clicks the button with this accessible name, and then these entries of its menu and submenus."""
    named = [widget for widget in gm.visible() if widget.accessibleName() == name]
    QTest.mouseClick(named[nth], LEFT)
    gm.settle()
    pick(gm, *entries)


def pick(gm, *entries):
    for entry in entries:
        menu = QApplication.activePopupWidget()
        gm.pick(entry)
        if entry is not entries[-1]:
            gm.wait_for(lambda menu=menu: QApplication.activePopupWidget() is not menu)
    activate(gm)


def activate(gm):
    """Offscreen, there is no window manager to hand the focus back to the dialog."""
    if not QApplication.activePopupWidget():
        gm.dialog.activateWindow()
        gm.settle()


def tried(gm):
    """Waits for the editor's journey, and returns its headline and its itinerary."""
    gm.wait_for(lambda: not gm.dialog.workbench.busy)
    return gm.find("Journey’s length").text(), gm.find("Sample itinerary", QTextBrowser).toPlainText()


def add_rule(gm, ready_made):
    go_to_page(gm, "Checks and rules")
    gm.button("Add a check")
    pick(gm, ready_made)
