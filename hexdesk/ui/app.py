"""Starts the window."""

import signal
from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from hexdesk.bundled import RESOURCES
from hexdesk.ui.canvas.pacing import keep_frames_short
from hexdesk.ui.file_menu import samples
from hexdesk.ui.theme import apply_theme, chosen_theme
from hexdesk.ui.window import MainWindow

_WELCOME = "This is a sample: change what you like. New, Import and Generate start a map of your own."


def _settings() -> QSettings:
    return QSettings(str(user_config_path("hexdesk") / "settings.ini"), QSettings.Format.IniFormat)


def open_window(file: Path | None, guarded: bool = False) -> MainWindow:
    """Shows the file asked for; otherwise the last one used, or on a first start a sample.

    A `guarded` window takes over the handling of unexpected exceptions, for the whole process.
    """
    window = MainWindow(_settings())
    if guarded:
        window.install_crash_handler()
    window.show()
    wishes = [file] if file else [*filter(Path.exists, window.files.recent.files[:1]), *samples()]

    def begin() -> None:
        if wishes and window.files.open(wishes[0]) and not (file or window.files.recent.files):
            window.session.say(_WELCOME)

    window.files.restorer.offer_recovery(begin)
    return window


def run(file: Path | None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in a terminal ends it; recovery has the work
    app = QApplication(["hexdesk"])
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    apply_theme(app, chosen_theme(_settings()))
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app, chosen_theme(_settings())))
    window = open_window(file, guarded=True)
    if not window.has_its_old_place:
        window.showMaximized()
    keep_frames_short(window.view)
    status = app.exec()
    window.settings.sync()
    return status
