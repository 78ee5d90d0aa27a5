"""Starts the machine's own Chromium."""

import os
import shutil

PHONE = {
    "viewport": {"width": 390, "height": 780},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_NAMES = ("chromium", "chromium-browser", "google-chrome")
# They keep it from calling its maker.
_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright):
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "This needs Chromium on PATH, or its path in CHROMIUM."
    return playwright.chromium.launch(executable_path=program, args=_FLAGS)
