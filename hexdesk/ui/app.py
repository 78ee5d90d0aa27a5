"""Starts the window."""

import math
import signal
import sys
import threading
from importlib import import_module
from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings
from PySide6.QtGui import QIcon, QImageReader
from PySide6.QtWidgets import QApplication

from hexdesk.bundled import RESOURCES
from hexdesk.model.assets import LARGEST_IMAGE
from hexdesk.ui.file_menu import samples
from hexdesk.ui.safety.mishaps import Mishaps
from hexdesk.ui.theme import apply_theme
from hexdesk.ui.widgets import later
from hexdesk.ui.window import MainWindow


def open_window(file: Path | None, guarded: bool = False) -> MainWindow:
    """Shows the file asked for; otherwise the last one used, or on a first start a sample.

    A `guarded` window takes over the handling of unexpected exceptions, for the whole process.
    """
    settings = QSettings(str(user_config_path("hexdesk") / "settings.ini"), QSettings.Format.IniFormat)
    window = MainWindow(settings)
    if guarded:
        Mishaps(window).install()
    window.show()
    wishes = [file] if file else [*filter(Path.exists, window.files.recent[:1]), *samples()]
    window.files.restorer.offer_recovery(lambda: wishes and window.files.open(wishes[0]))
    return window


def run(file: Path | None) -> int:
    sys.setswitchinterval(0.001)  # so that background jobs do not hold up frames
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in a terminal ends it; recovery has the work
    app = QApplication(["hexdesk"])
    QImageReader.setAllocationLimit(math.ceil(LARGEST_IMAGE * 4 / 2**20))
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app))
    window = open_window(file, guarded=True)
    # Too slow to import at the start, and the first route should not wait for it.
    routing = threading.Thread(target=import_module, args=["scipy.sparse.csgraph"])
    later(window, 400, routing.start).start()
    status = app.exec()
    window.settings.sync()
    return status
