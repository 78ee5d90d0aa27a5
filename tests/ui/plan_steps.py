"""Steps that the tests of Plan and Play modes share."""

from PySide6.QtWidgets import QTreeWidget

from hexdesk.files.reader import load
from hexdesk.ui.file_menu import samples


def sample(index=0):
    return load(samples()[index]).campaign


def worked_out(gm):
    """Waits for all of Plan mode's background work, and returns the dock's summary."""
    gm.settle()
    gm.wait_for(lambda: not gm.window.desk.busy)
    gm.settle()
    parts = ("headline", "typical") if gm.window.desk.in_use else ()
    return ", ".join(filter(None, (gm.find(part).text() for part in parts)))


def plan(gm, *places):
    """Clicks out a route, and returns the dock's summary."""
    gm.key("F2")
    for place in places:
        gm.click(place)
        worked_out(gm)
    gm.key("Esc")
    return worked_out(gm)


def way(gm):
    """The journey's hexes, as text."""
    worked_out(gm)
    return " ".join(map(str, gm.window.desk.found.journey.hexes))


def itinerary_rows(gm):
    tree = gm.find("Itinerary", QTreeWidget)
    days = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [item for day in days for item in (day, *map(day.child, range(day.childCount())))]
