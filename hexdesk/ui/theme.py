"""The window's colours, light or dark as the system is unless the GM chooses."""

from string import Template

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from hexdesk.bundled import RESOURCES

THEMES = {"system": "&Follow the system’s theme", "light": "&Light theme", "dark": "&Dark theme"}

_Role = QPalette.ColorRole
_CHROME = RESOURCES / "chrome"
# Each is (light, dark). The style sheet knows these by name, and the palette's by their roles.
_SHADES = {
    "quiet": ("#6b6559", "#a8a59e"),
    "disabled": ("#a8a295", "#75777a"),
    "edge": ("#bdb6a5", "#565a61"),
    "hover": ("#e9e4d8", "#41454b"),
    "tint": ("#d7e6e2", "#2b4a4d"),
    "gauge": ("#9cc7c4", "#2f6a6e"),
    "pressed": ("#255a5e", "#2a6468"),
    "ring": ("#2f6f73", "#7cc7cc"),
    "secret": ("#faf0dc", "#2c2820"),
}
_INK = ("#2a2722", "#e8e5de")
_COLOURS = {
    _Role.Window: ("#f4f1ea", "#26282b"),
    _Role.WindowText: _INK,
    _Role.Base: ("#fffefb", "#1c1e20"),
    _Role.AlternateBase: ("#e8e3d7", "#34373c"),
    _Role.Text: _INK,
    _Role.Button: ("#fcfbf7", "#36393e"),
    _Role.ButtonText: _INK,
    _Role.PlaceholderText: _SHADES["quiet"],
    _Role.Highlight: ("#2f6f73", "#357d82"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    _Role.Link: ("#1f6468", "#7cc7cc"),
    _Role.Mid: ("#d6d0c1", "#44484e"),
    _Role.BrightText: ("#a8341f", "#f0907c"),  # warnings
}

# Every icon holds these two, and so follows when the theme changes them.
ICON_COLOUR, DISABLED_ICON_COLOUR = QColor(), QColor()


def chosen_theme(settings: QSettings) -> str:
    return str(settings.value("theme", "system"))


def choose_theme(settings: QSettings, theme: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    settings.setValue("theme", theme)
    apply_theme(app, theme)


def apply_theme(app: QApplication, theme: str = "system") -> None:
    dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark if theme == "system" else theme == "dark"
    shades = {name: pair[dark] for name, pair in _SHADES.items()}
    palette = QPalette(QColor(_COLOURS[_Role.Button][dark]), QColor(_COLOURS[_Role.Window][dark]))
    for role, pair in _COLOURS.items():
        palette.setColor(role, QColor(pair[dark]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(shades["disabled"]))
    ICON_COLOUR.setRgba(QColor(_INK[dark]).rgba())
    DISABLED_ICON_COLOUR.setRgba(QColor(shades["disabled"]).rgba())
    sheet = Template((_CHROME / "theme.qss").read_text("utf-8"))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(sheet.substitute(shades, chrome=_CHROME.as_posix()))
