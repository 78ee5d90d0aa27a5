"""The window's colours, light or dark as the system is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

_Role = QPalette.ColorRole
# role: (light, dark)
_COLOURS = {
    _Role.Window: ("#f4f1ea", "#26282b"),
    _Role.WindowText: ("#2a2722", "#e8e5de"),
    _Role.Base: ("#fffefb", "#1c1e20"),
    _Role.AlternateBase: ("#eae6db", "#303337"),
    _Role.Text: ("#2a2722", "#e8e5de"),
    _Role.Button: ("#faf8f3", "#36393e"),
    _Role.ButtonText: ("#2a2722", "#e8e5de"),
    _Role.ToolTipBase: ("#fffefb", "#36393e"),
    _Role.ToolTipText: ("#2a2722", "#e8e5de"),
    _Role.PlaceholderText: ("#736d61", "#a09d96"),
    _Role.Highlight: ("#2f6f73", "#3f8a8f"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    _Role.Link: ("#1f6468", "#7cc7cc"),
    _Role.Mid: ("#cfc9ba", "#484c52"),
    _Role.BrightText: ("#a8341f", "#f0907c"),  # warnings
}

_SHEET = """
QToolBar { border: none; spacing: 2px; padding: 3px; }
QToolBar#top { border-bottom: 1px solid palette(mid); }
QToolBar#tools { border-right: 1px solid palette(mid); }
QToolBar QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 4px; }
QToolBar QToolButton:hover, QToolBar QToolButton:focus { border-color: palette(mid); }
QToolBar QToolButton:checked { background: palette(alternate-base); border-color: palette(highlight); }
QToolButton[role="mode"] { font-weight: 600; padding: 4px 12px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QDialog QTabWidget::pane { background: palette(window); border: 1px solid palette(mid); top: -1px; }
QStatusBar { border-top: 1px solid palette(mid); }
QStatusBar::item { border: none; }
QLabel[role="heading"] { font-weight: 600; padding-top: 6px; qproperty-indent: 0; }
QLabel[role="headline"] { font-size: 17pt; font-weight: 600; }
QLabel[role="quiet"] { color: QUIET; }
QLabel[role="warning"] { color: palette(bright-text); }
QLabel[role="toast"] {
    background: #2a2722; color: #f4f1ea; border: 1px solid #8b8f96; border-radius: 7px; padding: 8px 14px;
}
QFrame[role="card"] { background: palette(base); border: 1px solid palette(mid); border-radius: 6px; }
QFrame[role="card"] QLineEdit { border: 1px solid palette(mid); border-radius: 2px; padding: 2px 0; }
QFrame[role="card"] QLineEdit:focus { border-color: palette(highlight); }
QPushButton[role="entry"] { text-align: left; padding: 4px 6px; }
QPushButton[role="primary"] {
    background: palette(highlight); color: palette(highlighted-text); font-weight: 600;
    border: 2px solid palette(highlight); border-radius: 4px; padding: 3px 10px;
}
QPushButton[role="primary"]:focus, QPushButton[role="primary"]:hover { border-color: palette(text); }
QPushButton[role="primary"]:disabled { background: palette(mid); border-color: palette(mid); }
"""
# Fusion outlines an empty box in a shade of the window's colour, which vanishes in the dark.
_DARK_BOXES = """
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {
    border: 1px solid #8b8f96; background: palette(base);
}
"""

# Every icon holds these two, and so follows when the theme changes them.
ICON_COLOUR, DISABLED_ICON_COLOUR = QColor(), QColor()


def apply_theme(app: QApplication) -> None:
    dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    palette = QPalette(QColor(_COLOURS[_Role.Button][dark]), QColor(_COLOURS[_Role.Window][dark]))
    for role, pair in _COLOURS.items():
        palette.setColor(role, QColor(pair[dark]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#75777a" if dark else "#a8a295"))
    ICON_COLOUR.setRgba(palette.text().color().rgba())
    DISABLED_ICON_COLOUR.setRgba(palette.color(QPalette.ColorGroup.Disabled, _Role.Text).rgba())
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(_SHEET.replace("QUIET", _COLOURS[_Role.PlaceholderText][dark]) + _DARK_BOXES * dark)
