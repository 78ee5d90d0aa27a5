"""Steps that the tests of files and of safety share."""

from hexdesk.files.reader import load
from hexdesk.files.recovery import recoveries
from hexdesk.files.writer import dumps
from hexdesk.ui.app import open_window
from tests.files.campaigns import called


def written(gm, name="Ford"):
    file = gm.folder / f"{name}.hexdesk.json"
    file.write_bytes(dumps(called(name, 8)))
    return file


def open_file(gm, file):
    gm.key("Ctrl+O")
    gm.choose_file(file)
    return file


def paint(gm, place="3,3"):
    before = gm.campaign
    gm.view.setFocus()
    gm.key("B")
    gm.click(place)
    assert gm.campaign != before
    return gm.campaign


def restart(gm, file=None):
    """Starts the app as the command does, and gives the GM that window."""
    gm.finish()
    gm.window = open_window(file)
    gm.session, gm.view = gm.window.session, gm.window.view
    gm.settle()


def recoverable():
    return [load(recovery.file).campaign for _, recovery in recoveries()]


def said(gm):
    return gm.window.toast.text()
