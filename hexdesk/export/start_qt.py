"""Starts Qt for a process that paints and has no window."""

import os
import sys


def start_qt() -> None:
    """Qt needs an application for its fonts, but no display, and the screen's scale must not count."""
    from PySide6.QtCore import QHashSeed
    from PySide6.QtGui import QGuiApplication

    if not QGuiApplication.instance():
        os.environ["QT_SCALE_FACTOR"] = "1"
        os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"  # no icon in the Dock
        # Elsewhere there is always a desktop, and only its own platform finds its fonts.
        headless = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QHashSeed.setDeterministicGlobalSeed()  # it orders a PDF's fonts
        QGuiApplication.setDesktopSettingsAware(False)
        QGuiApplication(["hexdesk", *headless])
