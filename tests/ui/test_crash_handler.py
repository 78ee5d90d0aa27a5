"""An uncaught exception loses only the action that raised it."""

import sys
import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer

from hexdesk.errors import Refused
from hexdesk.model.cartography import MapLook
from hexdesk.ui.features.safety.crash_handler import log_file
from tests.ui.file_steps import last_message, paint, recoverable_campaigns

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture(autouse=True)
def crash_handler(gm, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    monkeypatch.setattr(gm, "settle", lambda: settle_in_a_real_loop(gm))
    gm.window.install_crash_handler()
    # Paint from the background would bring frames at any moment, also outside the real loop.
    gm.open(gm.campaign.with_map(gm.hex_map, replace(gm.hex_map, look=MapLook(style="atlas"))))


def settle_in_a_real_loop(gm):
    """Under `processEvents`, exceptions go to its caller and not to the hook."""
    if not gm.dialog:
        gm.window.activateWindow()
    loop = QEventLoop()
    QTimer.singleShot(20, loop.quit)
    loop.exec()


def fail(*_):
    raise ZeroDivisionError("planted")


def fail_in_a_slot(gm):
    QTimer.singleShot(0, fail)


def fail_in_a_thread(gm):
    threading.Thread(target=fail).start()


def fail_in_every_frame(gm):
    gm.view.add_overlay(fail, z=200).update()


@pytest.mark.parametrize("cause_fault", [fail_in_a_slot, fail_in_a_thread, fail_in_every_frame])
def test_it_rolls_back_keeps_the_work_and_says_so_once(gm, cause_fault, capfd):
    work = paint(gm)
    gm.press("8,8")
    assert gm.campaign != work
    cause_fault(gm)
    gm.wait_for(lambda: gm.dialog)
    assert "Something went wrong" in gm.text() and "planted" not in gm.text()
    assert gm.campaign is work and recoverable_campaigns() == [work]
    gm.button("OK")
    gm.move("9,9")
    gm.release("9,9")
    assert gm.campaign is work
    paint(gm, "12,12")
    gm.key("Ctrl+Z")
    assert gm.campaign is work and not gm.dialog
    assert log_file().read_text("utf-8").count(": planted") == 1
    assert capfd.readouterr().err.count(": planted") == 1


def test_a_refusal_that_nothing_caught_is_just_said(gm):
    def refuse():
        raise Refused("The river is in the way.")

    QTimer.singleShot(0, refuse)
    gm.wait_for(lambda: last_message(gm) == "The river is in the way.")
    assert not gm.dialog and not log_file().exists()
