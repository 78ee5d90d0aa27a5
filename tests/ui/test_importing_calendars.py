"""A calendar dropped on the window."""

import json

from hexdesk.play.upkeep.dates import date_text
from tests.importers.calendar_files import calendarium
from tests.ui.test_importing import drop, write


def test_a_dropped_calendar_is_chosen_previewed_imported_and_undone(gm):
    older = calendarium(name="Old", current={"year": 1066, "month": 9, "day": 14})
    drop(gm, write(gm, "data.json", json.dumps({"calendars": [older, calendarium()]})))
    gm.wait_for(lambda: "14 October 1066" in gm.text())
    gm.fill("Calendar", "Ours")
    assert "Today is Monday, 4 January 2027" in gm.text() and gm.campaign.calendar is None
    gm.button("Import")
    assert date_text(gm.campaign, 1) == "Monday, 4 January 2027"
    gm.key("Ctrl+Z")
    assert gm.campaign.calendar is None


def test_a_calendar_that_cannot_be_read_says_why(gm):
    drop(gm, write(gm, "data.json", json.dumps(calendarium(current={"month": 1, "day": 30}))))
    gm.wait_for(lambda: "February has only 28 days" in gm.text())
    gm.key("Return")
