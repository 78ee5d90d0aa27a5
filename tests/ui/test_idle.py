"""Left alone, the window does no work."""

import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from hexdesk.bundled import CAMPAIGNS
from hexdesk.ui.canvas import map_layer
from tests.ui.file_steps import open_file, paint, recoverable_campaigns, write_campaign
from tests.ui.wait_idle import wait_until_idle


@pytest.fixture
def harrowmark(gm):
    gm.window.files.open(CAMPAIGNS / "harrowmark.hexdesk.json")
    gm.settle()
    return gm


@pytest.mark.parametrize("size", [(1600, 900), (1366, 768)])
def test_after_each_zoom(harrowmark, size):
    gm = harrowmark
    gm.window.resize(*size)
    gm.settle()
    gm.view.fit()
    for key in ("Ctrl++", "Ctrl++", "Ctrl++", "Ctrl+-"):
        gm.key(key)
        wait_until_idle(gm)
        assert gm.view.sharp


@pytest.mark.parametrize("scale", ["1.25", "2"])
def test_after_each_zoom_on_a_scaled_display(scale, request):
    """Qt reads the scale once, as it starts."""
    test = f"{__file__}::test_after_each_zoom[size1]"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test],
        cwd=request.config.rootpath,
        env=os.environ | {"QT_SCALE_FACTOR": scale},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout


def test_on_a_computer_too_slow_ever_to_seem_at_rest(harrowmark, monkeypatch):
    monkeypatch.setattr(map_layer, "_IDLE_SECONDS", -1)
    harrowmark.key("Ctrl++")
    wait_until_idle(harrowmark)


def test_after_planning_a_route(harrowmark):
    gm = harrowmark
    gm.key("F2")
    for site in gm.hex_map.sites[:2]:
        gm.click(site.at)
    wait_until_idle(gm)


def test_in_play_with_the_key_an_encounter_and_a_journal_line_open(harrowmark):
    gm = harrowmark
    gm.key("F3", "Alt+Shift+K")
    wait_until_idle(gm)
    gm.key("Esc", "Shift+F8")
    assert gm.find("How it went")
    wait_until_idle(gm)
    gm.key("Alt+J", "Up", "Return")
    assert gm.find("GM only")
    wait_until_idle(gm)


def test_in_play_with_the_veil_the_players_window_and_its_preview(harrowmark):
    gm = harrowmark
    gm.key("F3")
    gm.button("Players")
    controller = gm.window.player_screen
    controller.set_options(preview=True, follows_gm=True)
    gm.window.activateWindow()
    gm.settle()
    for factor in (1.25, 1.6, 0.4):
        gm.view.zoom_by(factor)
        wait_until_idle(gm)
    controller.ping(gm.session.party.at)
    wait_until_idle(gm)
    assert controller.is_up_to_date and QApplication.activeWindow() is gm.window


def test_with_a_mover_selected_on_another_day(harrowmark):
    gm = harrowmark
    gm.key("F3", "O")
    gm.click("9,12")
    gm.click("9,15")
    gm.key("Alt+.")
    assert gm.window.movers.controller.mover and gm.window.movers.controller.other_moment
    wait_until_idle(gm)


def test_with_a_recap_open(harrowmark):
    gm = harrowmark
    gm.key("F3")
    gm.button("Start session")
    gm.key("F8")
    gm.button("End session")
    wait_until_idle(gm)
    gm.button("Close")


def test_with_a_picture_open_and_shown_to_the_players(harrowmark):
    gm = harrowmark
    site = next(site for site in gm.hex_map.sites if site.pins)
    gm.session.picture_requested.emit(site, site.pins[0])
    gm.button("Show the players")
    wait_until_idle(gm)
    gm.button("Show them")
    wait_until_idle(gm)


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+G", "Ctrl+E", "Ctrl+P"])
def test_with_a_dialog_open_and_after_it(harrowmark, key):
    gm = harrowmark
    gm.key(key)
    wait_until_idle(gm)
    gm.dialog.resize(930, 610)
    wait_until_idle(gm)
    gm.key("Esc")
    wait_until_idle(gm)


def test_with_unsaved_work_once_it_is_kept(gm):
    open_file(gm, write_campaign(gm))
    work = paint(gm)
    wait_until_idle(gm)
    assert recoverable_campaigns() == [work]
