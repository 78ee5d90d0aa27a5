"""What the window does on Windows and macOS, with the system's name and calls injected."""

import ctypes
import re
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAction
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QWidget

from hexdesk.files.storage.save import save
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.ui.core import system_keys, work_clock
from hexdesk.ui.features.exporting import printing

_MAC = SimpleNamespace(platform="darwin")
# ⌘H, ⌘M, ⌘Space and so on, and Option with a key that types.
_THE_MACS_OWN = re.compile(r"Ctrl\+(Alt\+)?[HM]|Ctrl\+(Space|Tab|Alt\+D|Shift\+[345])|F11|Alt\+(Shift\+)?.")


@pytest.fixture
def mac(monkeypatch, request):
    """A GM whose window was made with a Mac's keys."""
    monkeypatch.setattr(system_keys, "sys", _MAC)
    return request.getfixturevalue("gm")


def test_a_macs_shortcuts_clash_with_nothing_and_need_no_f_key(mac):
    actions = [*mac.window.menus.actions.values(), *mac.window.modes.mode_actions.actions()]
    keys = [[each.toString() for each in action.shortcuts()] for action in actions if action.shortcuts()]
    counts = Counter(key for listed in keys for key in listed)
    assert [key for key, count in counts.items() if count > 1 or _THE_MACS_OWN.fullmatch(key)] == []
    assert [listed for listed in keys if re.search(r"F\d", listed[0])] == []
    mac.key("Meta+2")
    assert mac.window.modes.mode.name == "Plan"
    mac.key("F3")
    assert mac.window.modes.mode.name == "Play"


def test_a_macs_hints_name_its_own_keys(monkeypatch, request):
    monkeypatch.setattr(system_keys, "keys_of", lambda shortcut: "⌘…")
    mac = request.getfixturevalue("mac")
    assert (
        system_keys.with_system_keys("Ctrl+drag takes away; Ctrl+C copies") == "⌘+drag takes away; ⌘… copies"
    )
    mac.key("F2", "F3")
    with_no_action = [each for each in mac.window.findChildren(QWidget) if not each.actions()]
    tips = [each.toolTip() for each in with_no_action]
    assert any("⌘…" in tip for tip in tips)
    # Qt writes a Mac's symbols only on a Mac, so here the keys that it has placed have their plain names.
    assert [tip for tip in tips if re.search(r"(?<!Ctrl\+)Alt\+|\bF\d", tip)] == []


def test_only_quit_and_about_move_to_a_macs_application_menu(gm):
    roles = {name: action.menuRole() for name, action in gm.window.menus.actions.items()}
    assert {name: role for name, role in roles.items() if role != QAction.MenuRole.NoRole} == {
        "Quit": QAction.MenuRole.QuitRole,
        "About Hexdesk": QAction.MenuRole.AboutRole,
    }


_OPEN_FROM_FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from hexdesk.ui import app

def open_from_finder(view, idle_work):
    def send():
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(sys.argv[1]))
        print(view.window().session.campaign.name)
        QApplication.exit()

    QTimer.singleShot(0, send)

app.start_idle_work = open_from_finder
app.run(None)
"""


def test_a_file_opened_from_finder_opens_in_the_window(tmp_path):
    file = tmp_path / "game.hexdesk.json"
    save(Campaign(name="Found", maps=(Map.new(2, 2),)), file)
    done = subprocess.run([sys.executable, "-c", _OPEN_FROM_FINDER, file], capture_output=True, text=True)
    assert done.stdout.strip() == "Found", done.stderr


def test_windows_counts_a_threads_work_in_cycles(monkeypatch):
    def query_cycles(thread, cycles):
        cycles._obj.value = 1_500_000

    kernel = SimpleNamespace(kernel32=SimpleNamespace(QueryThreadCycleTime=query_cycles))
    monkeypatch.setattr(ctypes, "windll", kernel, raising=False)
    monkeypatch.setattr(work_clock, "sys", SimpleNamespace(platform="win32"))
    assert work_clock.seconds_worked() == pytest.approx(0.0005)


@pytest.fixture
def about_to_print(gm, monkeypatch):
    monkeypatch.setattr(printing, "sys", _MAC)
    gm.key("Ctrl+P")
    return gm


def test_print_says_that_there_is_no_printer(about_to_print, monkeypatch):
    gm = about_to_print
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.PdfFormat)
    gm.button("Print")
    assert "has no printer" in gm.text()
    gm.key("Esc")


def test_open_in_preview_finds_its_file_written(about_to_print, tmp_path):
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "preview.pdf"))
    about_to_print.dialog._send_to(printer)
    assert (tmp_path / "preview.pdf").read_bytes().startswith(b"%PDF")


def test_windows_print_to_file_is_left_to_the_system(about_to_print, monkeypatch, tmp_path):
    printed = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(printing, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(printing, "paint_page_set", lambda pages, device, abort: printed.append(device))
    printer = QPrinter()
    printer.setOutputFileName("FILE:")
    about_to_print.dialog._send_to(printer)
    about_to_print.wait_for(lambda: not about_to_print.dialog)
    assert printed == [printer] and not list(tmp_path.glob("FILE*"))
