"""The tools on the left, each with its key, and with its name where the window has room."""

from collections.abc import Collection

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QToolBar

from hexdesk.ui.core.tool import Tool
from hexdesk.ui.widgets import label

_ICON_SIZE, _BUTTON_SIZE = 20, 28  # pixels
_MIN_WIDTH_FOR_NAMES = 104  # the window's width, in lines of text
_Align, _Style = Qt.AlignmentFlag, Qt.ToolButtonStyle


class ToolRail(QToolBar):
    """The vertical bar of tool buttons."""

    def __init__(self) -> None:
        super().__init__("Tools")
        self.setObjectName("tools")
        self.setMovable(False)
        self.setOrientation(Qt.Orientation.Vertical)
        self.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
        self._actions: dict[Tool, list[QAction]] = {}  # its own, and any line above it
        self._key_labels: dict[QAction, QLabel] = {}
        self._shows_names: bool | None = None

    def add(self, tool: Tool, action: QAction) -> None:
        self._actions[tool] = [self.addSeparator(), action] if tool.starts_group else [action]
        self.addAction(action)
        key = self._key_labels[action] = label(tool.shortcut, "key")
        key.setParent(self.widgetForAction(action))
        key.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_only(self, tools: Collection[Tool]) -> None:
        for tool, actions in self._actions.items():
            for action in actions:
                action.setVisible(tool in tools)

    def fit_to_width(self, window_width: int) -> None:
        """Shows the tools' names only in a wide window."""
        metrics = self.fontMetrics()
        show_names = window_width >= _MIN_WIDTH_FOR_NAMES * metrics.height()
        if show_names == self._shows_names:
            return
        self._shows_names = show_names
        self.setToolButtonStyle(_Style.ToolButtonTextBesideIcon if show_names else _Style.ToolButtonIconOnly)
        width = _BUTTON_SIZE + 8
        if show_names:
            width += max(metrics.horizontalAdvance(f"{tool.name}  W") for tool in self._actions)
        for action, key in self._key_labels.items():
            self.widgetForAction(action).setFixedSize(width, _BUTTON_SIZE)
            key.setGeometry(0, 0, width - (7 if show_names else 3), _BUTTON_SIZE - 1)
            key.setAlignment(_Align.AlignRight | (_Align.AlignVCenter if show_names else _Align.AlignBottom))
