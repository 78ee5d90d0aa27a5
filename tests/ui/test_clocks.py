"""Clocks, moons and the field for a day, in the window."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexdesk.files.bundled_tables import starter_calendar
from hexdesk.model.calendar import Moon
from hexdesk.ui.features.players.time_board import TimeBoard
from hexdesk.ui.widgets.clock_dial import ClockDial
from tests.ui.wait_idle import wait_until_idle
from tests.upkeep.small_campaign import campaign_with, secret


def open_in_play(gm, day=1, **keys):
    calendar = replace(starter_calendar(), moons=(Moon(name="Moon", period=8, day=1),))
    gm.open(replace(campaign_with({"day": day}, **keys), calendar=calendar))
    gm.key("F3")
    gm.settle()


def click(gm, name, keys=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(gm.find(name), Qt.MouseButton.LeftButton, keys)
    gm.settle()


def test_a_clock_needs_only_a_name_and_is_ticked_with_one_click(gm):
    open_in_play(gm, day=5)
    assert not gm.visible(ClockDial)
    gm.menu("Campaign", "New clock")
    gm.type("Siege")
    for _ in range(4):
        click(gm, "Tick Siege")
    assert "4 of 4, full" in gm.text() and "[[Siege]] ran out" in secret(gm.campaign)
    click(gm, "Tick Siege", Qt.KeyboardModifier.ShiftModifier)
    assert gm.campaign.clocks[0].filled_on(5) == 3 and not secret(gm.campaign)
    gm.menu("Edit", "Undo")
    assert [gm.campaign.clocks[0].filled_on(day) for day in (4, 5)] == [0, 4]


def test_a_clock_is_given_a_rate_paused_and_finished_on_its_page(gm):
    open_in_play(gm, day=20, clocks=[{"name": "Ritual"}])
    gm.button("Ritual")
    gm.button("Edit")
    gm.fill("Days to a step", "12")
    assert "0 of 4, full in 48 days (8 Blossom, year 1)" in gm.text()
    gm.button("Pause")
    assert "0 of 4, paused" in gm.text()
    gm.button("Finish")
    assert gm.campaign.clocks[0].finished_day == 20 and len(gm.visible(ClockDial)) == 1


def test_a_day_is_shown_back_as_a_date_and_a_slip_changes_nothing(gm):
    open_in_play(gm, day=10, clocks=[{"name": "Ritual"}])
    gm.button("Ritual")
    gm.button("Edit")
    gm.fill("Starts on", "in a week")
    assert "17 Frostwane, year 1 · in 7 days" in gm.text()
    gm.key("Tab")
    assert gm.find("Starts on").text() == "17 Frostwane, year 1"
    gm.fill("Starts on", "3 Seedtmie")
    assert "Type a day such as" in gm.text()
    gm.key("Tab")
    assert gm.campaign.clocks[0].from_day == 17


def test_play_names_the_moons_phase(gm):
    open_in_play(gm, day=2)
    assert "Waning gibbous moon" in gm.text()


def test_the_players_screen_shows_the_moon_and_what_they_know_of_each_clock(gm):
    clocks = [
        {"name": name.title(), "every_days": 1, "visibility": name} for name in ("secret", "named", "obvious")
    ]
    open_in_play(gm, day=3, clocks=clocks)
    gm.key("Shift+F9")
    gm.wait_for(lambda: gm.visible(TimeBoard))
    assert gm.visible(TimeBoard)[0].accessibleDescription() == "Last quarter moon\nObvious: 2 of 4\nNamed"
    wait_until_idle(gm)


def test_a_clock_is_found_by_its_notes_and_its_links_follow_its_name(gm):
    entries = [{"name": "Tam", "gm_notes": "Fears [[Ritual]]."}]
    open_in_play(gm, clocks=[{"name": "Ritual", "gm_notes": "Drums."}], entries=entries)
    gm.key("Ctrl+K")
    gm.fill("Search for", "drums")
    gm.key("Return")
    gm.settle()
    gm.button("Edit")
    gm.fill("Name", "The rite")
    assert gm.campaign.entries[0].gm_notes == "Fears [[The rite]]."
