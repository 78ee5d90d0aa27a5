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
_NAMES = (
    *("chromium", "chromium-browser", "google-chrome"),
    # Windows and macOS put no browser on PATH. Every Windows has Edge, which is a Chromium.
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
    os.path.expandvars(r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe"),
    *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in ("Google Chrome", "Chromium")),
)
# They keep it from calling its maker.
_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_program():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    program = find_program()
    assert program, "This needs Chromium on PATH, or its path in CHROMIUM."
    return playwright.chromium.launch(executable_path=program, args=_FLAGS)
