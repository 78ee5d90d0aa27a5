"""The light and dark themes. The system's choice applies unless the GM makes one."""

from string import Template
from typing import NamedTuple

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from hexdesk.bundled import RESOURCES

THEMES = {"system": "&Follow the system’s theme", "light": "&Light theme", "dark": "&Dark theme"}


class _Pair(NamedTuple):
    light: str
    dark: str


_Role = QPalette.ColorRole
_THEME_FOLDER = RESOURCES / "chrome"
# The style sheet refers to these by name, and to the palette's colours by role.
_SHADES = {
    "quiet": _Pair("#6b6559", "#a8a59e"),
    "disabled": _Pair("#a8a295", "#75777a"),
    "edge": _Pair("#bdb6a5", "#565a61"),
    "hover": _Pair("#e9e4d8", "#41454b"),
    "tint": _Pair("#d7e6e2", "#2b4a4d"),
    "gauge": _Pair("#9cc7c4", "#2f6a6e"),
    "pressed": _Pair("#255a5e", "#2a6468"),
    "ring": _Pair("#2f6f73", "#7cc7cc"),
    "secret": _Pair("#faf0dc", "#2c2820"),
}
_TEXT_COLOUR = _Pair("#2a2722", "#e8e5de")
_COLOURS = {
    _Role.Window: _Pair("#f4f1ea", "#26282b"),
    _Role.WindowText: _TEXT_COLOUR,
    _Role.Base: _Pair("#fffefb", "#1c1e20"),
    _Role.AlternateBase: _Pair("#e8e3d7", "#34373c"),
    _Role.Text: _TEXT_COLOUR,
    _Role.Button: _Pair("#fcfbf7", "#36393e"),
    _Role.ButtonText: _TEXT_COLOUR,
    _Role.PlaceholderText: _SHADES["quiet"],
    _Role.Highlight: _Pair("#2f6f73", "#357d82"),
    _Role.HighlightedText: _Pair("#ffffff", "#ffffff"),
    _Role.Link: _Pair("#1f6468", "#7cc7cc"),
    _Role.Mid: _Pair("#d6d0c1", "#44484e"),
    _Role.BrightText: _Pair("#a8341f", "#f0907c"),  # warnings
}

# Every icon refers to these two objects, so changing them in place recolours all icons.
ICON_COLOUR, DISABLED_ICON_COLOUR = QColor(), QColor()


def chosen_theme(settings: QSettings) -> str:
    return str(settings.value("theme", "system"))


def choose_theme(settings: QSettings, theme: str) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    settings.setValue("theme", theme)
    apply_theme(app, theme)


def apply_theme(app: QApplication, theme: str = "system") -> None:
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if theme == "system" else theme == "dark"

    def pick(pair: _Pair) -> str:
        return pair.dark if dark else pair.light

    shades = {name: pick(pair) for name, pair in _SHADES.items()}
    palette = QPalette(QColor(pick(_COLOURS[_Role.Button])), QColor(pick(_COLOURS[_Role.Window])))
    for role, pair in _COLOURS.items():
        palette.setColor(role, QColor(pick(pair)))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(shades["disabled"]))
    ICON_COLOUR.setRgba(QColor(pick(_TEXT_COLOUR)).rgba())
    DISABLED_ICON_COLOUR.setRgba(QColor(shades["disabled"]).rgba())
    style_sheet = Template((_THEME_FOLDER / "theme.qss").read_text("utf-8"))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(style_sheet.substitute(shades, chrome=_THEME_FOLDER.as_posix()))
