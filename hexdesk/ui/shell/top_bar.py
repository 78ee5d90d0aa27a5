"""The bar under the menus: the modes, and the commands that have a button."""

from itertools import groupby

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from hexdesk.ui.core.system_keys import keys_of
from hexdesk.ui.shell.menus import Menus
from hexdesk.ui.widgets import SegmentedButtons, tool_bar

_BESIDE = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
_SEARCH = "Search"  # this button and all after it are aligned right


def top_bar(menus: Menus, modes: QActionGroup) -> QToolBar:
    bar = tool_bar("top", 20)
    bar.setToolButtonStyle(_BESIDE)
    bar.addWidget(SegmentedButtons("Mode", [_mode_button(action) for action in modes.actions()]))
    with_buttons = (command for command in menus.commands if command.button)
    for (_, is_search), commands in groupby(with_buttons, lambda c: (c.menu, c.button == _SEARCH)):
        if is_search:
            bar.addWidget(_gap())
        else:
            bar.addSeparator()
        for command in commands:
            action = menus.actions[command.name]
            action.setIconText(command.button)
            bar.addAction(action)
            button = bar.widgetForAction(action)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            if is_search:
                action.setIconText(f"{_SEARCH} ({keys_of(command.shortcut)})")
                button.setProperty("role", "search")
                button.setMinimumWidth(button.fontMetrics().averageCharWidth() * 30)
    return bar


def _mode_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setToolButtonStyle(_BESIDE)
    button.setIconSize(QSize(18, 18))
    return button


def _gap() -> QWidget:
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    return gap
