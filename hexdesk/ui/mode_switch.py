"""Swaps the tools on the left, their options above the map and the dock on the right."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QStackedWidget, QWidget

from hexdesk.ui.mode import Mode
from hexdesk.ui.tool import Tool
from hexdesk.ui.tool_host import ToolHost
from hexdesk.ui.widgets import STRETCH, icon, label, panel, row, tool_bar, tooltip


class ModeSwitch(QObject):
    tool_changed = Signal(object)

    def __init__(self, parent: QWidget, modes: Sequence[Mode], host: ToolHost) -> None:
        super().__init__(parent)
        self.modes = modes
        self.mode = modes[0]
        self.tool_bar = tool_bar("tools", 22)
        self.tool_bar.setOrientation(Qt.Orientation.Vertical)
        self.options = QStackedWidget()
        self.docks = QStackedWidget()
        self.mode_actions = QActionGroup(self)
        self._host = host
        self._tool_actions: dict[Tool, QAction] = {}
        self._option_pages: dict[Tool, QWidget] = {}
        self._last_tools = {mode.name: mode.tools[0] for mode in modes}
        tools = QActionGroup(self)
        for number, mode in enumerate(modes, 1):
            self._add(self.mode_actions, mode.name, mode.icon, f"F{number}", "", partial(self.enter, mode))
            self.docks.addWidget(mode.dock)
            for tool in mode.tools:
                use = partial(self.use, tool)
                self._tool_actions[tool] = self._add(
                    tools, tool.name, tool.icon, tool.shortcut, tool.hint, use
                )
                self.tool_bar.addAction(self._tool_actions[tool])
                tool.wanted.connect(use)

    def enter(self, mode: Mode) -> None:
        self.use(self._last_tools[mode.name])

    def use(self, tool: Tool) -> None:
        self._host.use(tool)
        self.mode = next(mode for mode in self.modes if tool in mode.tools)
        self._last_tools[self.mode.name] = tool
        for other, action in self._tool_actions.items():
            action.setVisible(other in self.mode.tools)
        self._tool_actions[tool].setChecked(True)
        self.mode_actions.actions()[self.modes.index(self.mode)].setChecked(True)
        self.docks.setCurrentWidget(self.mode.dock)
        if tool not in self._option_pages:
            name = label(tool.name)
            name.setStyleSheet("font-weight: 600; padding: 0 6px")
            self._option_pages[tool] = panel(row(name, tool.options() or QWidget(), STRETCH), margin=3)
            self.options.addWidget(self._option_pages[tool])
        self.options.setCurrentWidget(self._option_pages[tool])
        self.tool_changed.emit(tool)

    def _add(
        self, group: QActionGroup, name: str, symbol: str, key: str, hint: str, run: partial[None]
    ) -> QAction:
        action = group.addAction(icon(symbol), name)
        action.setCheckable(True)
        action.setShortcut(key)
        action.setToolTip(tooltip(f"{name} ({key})\n{hint}".strip()))
        action.triggered.connect(lambda: run())
        return action
