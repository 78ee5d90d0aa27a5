"""The tools on the left, each with its key, and with its name where the window has room."""

from collections.abc import Collection

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QToolBar

from hexdesk.ui.tool import Tool
from hexdesk.ui.widgets import label

_ICON, _SIDE = 20, 32  # pixels
_NAMED_FROM = 104  # the window's width, in lines of text
_Align, _Style = Qt.AlignmentFlag, Qt.ToolButtonStyle


class ToolRail(QToolBar):
    def __init__(self) -> None:
        super().__init__("Tools")
        self.setObjectName("tools")
        self.setMovable(False)
        self.setOrientation(Qt.Orientation.Vertical)
        self.setIconSize(QSize(_ICON, _ICON))
        self._actions: dict[Tool, list[QAction]] = {}  # its own, and any line above it
        self._keys: dict[QAction, QLabel] = {}
        self._named: bool | None = None

    def add(self, tool: Tool, action: QAction) -> None:
        self._actions[tool] = [self.addSeparator(), action] if tool.starts_group else [action]
        self.addAction(action)
        key = self._keys[action] = label(tool.shortcut, "key")
        key.setParent(self.widgetForAction(action))
        key.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_only(self, tools: Collection[Tool]) -> None:
        for tool, actions in self._actions.items():
            for action in actions:
                action.setVisible(tool in tools)

    def suit(self, window_width: int) -> None:
        metrics = self.fontMetrics()
        if (named := window_width >= _NAMED_FROM * metrics.height()) == self._named:
            return
        self._named = named
        self.setToolButtonStyle(_Style.ToolButtonTextBesideIcon if named else _Style.ToolButtonIconOnly)
        longest = max(metrics.horizontalAdvance(f"{tool.name}  W") for tool in self._actions)
        width = _SIDE + 8 + longest * named
        for action, key in self._keys.items():
            self.widgetForAction(action).setFixedSize(width, _SIDE)
            key.setGeometry(0, 0, width - (7 if named else 3), _SIDE - 1)
            key.setAlignment(_Align.AlignRight | (_Align.AlignVCenter if named else _Align.AlignBottom))
