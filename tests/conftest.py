import atexit
import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from hexdesk.files.storage.app_dirs import data_folder, settings_file
from tests.live.networks import set_interfaces

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["QT_FORCE_STDERR_LOGGING"] = "1"  # not the system's journal, where no test would see a warning
if sys.platform == "win32":  # there, the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

atexit.register(gc.freeze)  # as the app does, or PySide 6.8 may crash in Python's last collection

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees or changes the settings of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    on_windows = ("USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA")  # the second is read by platformdirs
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", *on_windows):
        monkeypatch.setenv(name, str(home))
    if not (data_folder().is_relative_to(home) and settings_file().is_relative_to(home)):
        pytest.exit(f"The tests would write to your own {data_folder()}. Upgrade platformdirs.")


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """Whatever presses Share, even a random walk, listens on the loopback address only."""
    set_interfaces(monkeypatch)


@pytest.fixture
def gm(qapp, tmp_path):
    """The real window with a blank 30×20 map, and a GM's hands."""
    from tests.ui.driver import Driver

    gc.disable()  # as in the app, or a background job could collect Qt's objects on its own thread
    driver = Driver(tmp_path)
    yield driver
    try:
        driver.finish()
    finally:
        _delete_widgets(qapp)
        # PySide keeps the functions that were connected to signals, and through them the view and its tiles.
        vars(driver.view).clear()
        gc.collect(0)
        gc.enable()


def _delete_widgets(app):
    """The options of a tool that was never shown have no parent, and would keep their window's map alive."""
    from PySide6.QtCore import QEvent

    for widget in app.topLevelWidgets():
        widget.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
