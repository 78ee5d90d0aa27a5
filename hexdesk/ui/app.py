"""Starts the application and opens the main window."""

import signal
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QIcon

from hexdesk.bundled import RESOURCES
from hexdesk.files.storage.app_dirs import settings_file
from hexdesk.interpreter_tuning import tune_for_window
from hexdesk.ui.core.theme import apply_theme, chosen_theme
from hexdesk.ui.features.files.file_menu import samples
from hexdesk.ui.shell.application import Application
from hexdesk.ui.shell.idle_work import start_idle_work
from hexdesk.ui.window import MainWindow


def _settings() -> QSettings:
    return QSettings(str(settings_file()), QSettings.Format.IniFormat)


def open_window(file: Path | None, handle_crashes: bool = False) -> MainWindow:
    """Opens the given file; otherwise the last one used, or on a first start a sample.

    With `handle_crashes`, the window takes over unexpected exceptions for the whole process.
    """
    window = MainWindow(_settings())
    if handle_crashes:
        window.install_crash_handler()
    window.show()
    last_used = filter(Path.exists, window.files.recent.files[:1])
    candidates = [file] if file else [*last_used, *samples()]

    def open_first_candidate() -> None:
        if candidates and window.files.open(candidates[0]) and not (file or window.files.recent.files):
            window.welcome_newcomer()

    window.files.restorer.offer_recovery(open_first_candidate)
    return window


def run(file: Path | None) -> int:
    """Runs the application until it quits, and returns its exit status."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C in a terminal ends it; recovery has the work
    tune_for_window()
    app = Application(["hexdesk"])
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    apply_theme(app, chosen_theme(_settings()))
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app, chosen_theme(_settings())))
    window = open_window(file, handle_crashes=True)
    app.file_opened.connect(window.files.confirm_and_open)
    if not window.geometry_restored:
        window.showMaximized()
    start_idle_work(window.view, [partial(window.modes.add_dock, mode) for mode in window.modes.modes])
    status = app.exec()
    window.settings.sync()
    return status
