"""File > Generate a world."""

import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hexdesk.editing.worldgen import generate as world
from hexdesk.editing.worldgen.generate import generate
from hexdesk.editing.worldgen.options import WorldOptions
from tests.ui.wait_idle import wait_until_idle


def wait_for_preview(gm, recipe):
    expected, preview = generate(recipe), gm.find("Preview")
    gm.wait_for(lambda: preview.snapshot and preview.snapshot.hex_map.terrain == expected.maps[0].terrain)
    return expected


def test_the_preview_follows_the_sliders_and_is_what_opens(gm):
    gm.button("Generate")
    gm.fill("Seed", 7)
    wait_for_preview(gm, WorldOptions(seed=7))
    gm.dialog.resize(1200, 720)
    gm.picture("generate")
    gm.find("Sea").setFocus()
    gm.key("PgUp", "PgUp")
    expected = wait_for_preview(gm, WorldOptions(seed=7, sea=60))
    assert expected.name in gm.text()
    gm.button("Use this world")
    gm.wait_for(lambda: gm.dialog is None)
    assert gm.campaign == expected and gm.session.document.modified and gm.session.file is None


def test_another_world_rolls_a_seed_and_enter_takes_it(gm):
    gm.key("Ctrl+G")
    gm.fill("Seed", 1_000_000)
    gm.button("Another world")
    seed = gm.find("Seed").value()
    assert seed < 1_000_000
    gm.key("Return")
    gm.wait_for(lambda: gm.dialog is None)
    assert gm.campaign == generate(WorldOptions(seed=seed))


def test_the_world_before_can_be_had_back(gm):
    gm.key("Ctrl+G")
    gm.fill("Seed", 7)
    gm.button("Another world")
    gm.button("The one before")
    wait_for_preview(gm, WorldOptions(seed=7))
    gm.button("Cancel")


def test_generating_before_the_preview_is_ready_makes_what_was_asked_for(gm):
    gm.key("Ctrl+G")
    for name, value in (("Game", "Miles"), ("Seed", 3), ("Columns", 150), ("Rows", 110)):
        gm.fill(name, value)
    gm.button("Use this world")
    assert gm.find("Progress")
    gm.wait_for(lambda: gm.dialog is None)
    assert gm.campaign == generate(WorldOptions(seed=3, columns=150, rows=110, system="gurps"))


def test_cancel_stops_the_work_and_keeps_the_campaign(gm):
    before, threads = gm.campaign, set(threading.enumerate())
    gm.key("Ctrl+G")
    gm.fill("Columns", 400)
    gm.fill("Rows", 400)
    gm.button("Use this world")
    gm.button("Cancel")
    gm.wait_for(lambda: set(threading.enumerate()) <= threads)
    gm.settle()
    assert gm.campaign is before and gm.dialog is None


@pytest.mark.parametrize("side", [20, 125])
def test_unsaved_work_is_asked_about_last_and_the_world_waits(gm, side):
    gm.session.edit("Rename", replace(gm.campaign, name="Mine"))
    gm.key("Ctrl+G")
    gm.fill("Columns", side)
    gm.fill("Rows", side)
    gm.button("Use this world")
    gm.wait_for(lambda: "Save the changes to Mine?" in gm.text())
    gm.button("Cancel")
    assert gm.campaign.name == "Mine" and gm.find("Seed").isEnabled()
    gm.button("Use this world")
    gm.button("Don’t save")
    assert gm.dialog is None and gm.hex_map.hex_rect.columns == side


def test_esc_while_the_roads_are_being_laid(gm, monkeypatch):
    def endless_roads(hex_map, land, homes, progress):
        while True:
            progress(0.5)

    monkeypatch.setattr(world, "with_roads", endless_roads)
    before = gm.campaign
    for _ in range(3):
        gm.key("Ctrl+G", "Return")
        gm.wait_for(lambda: "Laying roads…" in gm.text())
        QTest.keyClick(gm.dialog, Qt.Key.Key_Escape)
        gm.settle()
    wait_until_idle(gm)
    assert gm.campaign is before and gm.dialog is None
