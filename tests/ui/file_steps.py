"""Steps that the tests of files and of safety share."""

from hexdesk.files.campaign.load import load
from hexdesk.files.storage.recovery import list_recovery_folders
from hexdesk.files.storage.save import dumps
from hexdesk.ui.app import open_window
from tests.files.campaigns import campaign_named


def write_campaign(gm, name="Ford"):
    """Writes a small campaign file, and returns its path."""
    file = gm.folder / f"{name}.hexdesk.json"
    file.write_bytes(dumps(campaign_named(name, 8)))
    return file


def open_file(gm, file):
    gm.key("Ctrl+O")
    gm.choose_file(file)
    return file


def paint(gm, place="3,3"):
    """Paints one hex, and returns the changed campaign."""
    before = gm.campaign
    gm.view.setFocus()
    gm.key("B")
    gm.click(place)
    assert gm.campaign != before
    return gm.campaign


def restart(gm, file=None):
    """Starts the app as the command does, and points the driver at that window."""
    gm.finish()
    gm.window = open_window(file)
    gm.session, gm.view = gm.window.session, gm.window.view
    gm.settle()


def recoverable_campaigns():
    """The campaigns that have recovery copies."""
    return [load(recovery.file).campaign for _, recovery in list_recovery_folders()]


def last_message(gm):
    """The last message shown over the map."""
    return gm.window.toast.text()
