import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["QT_FORCE_STDERR_LOGGING"] = "1"  # not the system's journal, where no test would see a warning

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
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(home))


@pytest.fixture
def gm(qapp, tmp_path):
    """The real window with a blank 30×20 map, and a GM's hands."""
    from tests.ui.driver import Driver

    gc.disable()  # as in the app, or a background job could collect Qt's objects on its own thread
    driver = Driver(tmp_path)
    yield driver
    driver.finish()
    gc.collect(1)
    gc.enable()
