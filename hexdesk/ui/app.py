"""Starts the window."""

from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from hexdesk.bundled import RESOURCES
from hexdesk.ui.file_menu import samples
from hexdesk.ui.theme import apply_theme
from hexdesk.ui.window import MainWindow


def open_window(file: Path | None) -> MainWindow:
    """Shows the file asked for; otherwise the last one used, or on a first start a sample."""
    settings = QSettings(str(user_config_path("hexdesk") / "settings.ini"), QSettings.Format.IniFormat)
    window = MainWindow(settings)
    window.show()
    wishes = [file] if file else [*filter(Path.exists, window.files.recent[:1]), *samples()]
    if wishes:
        window.files.open(wishes[0])
    return window


def run(file: Path | None) -> int:
    app = QApplication(["hexdesk"])
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    apply_theme(app)
    app.styleHints().colorSchemeChanged.connect(lambda: apply_theme(app))
    window = open_window(file)
    status = app.exec()
    window.settings.sync()
    return status
