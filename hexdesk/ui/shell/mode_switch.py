"""Switches between the modes, and between their tools."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QIcon
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import Mode
from hexdesk.ui.core.system_keys import key_sequences, with_system_keys
from hexdesk.ui.core.tool import Tool
from hexdesk.ui.shell.tool_host import ToolHost
from hexdesk.ui.shell.tool_rail import ToolRail
from hexdesk.ui.widgets import STRETCH, icon, label, panel, plain_tooltip, row
from hexdesk.ui.widgets.tab_order import controls_in


class ModeSwitch(QObject):
    """The current mode and tool, with the widgets that follow them: the rail, the options and the dock."""

    tool_changed = Signal(object)
    dock_added = Signal(object)  # the mode whose dock it is

    def __init__(self, parent: QWidget, modes: Sequence[Mode], host: ToolHost) -> None:
        super().__init__(parent)
        self.modes = modes
        self.mode = modes[0]
        self.rail = ToolRail()
        self.options = QStackedWidget()
        self.docks = QStackedWidget()
        # The highest dock, even while hidden, would otherwise push the window off a small screen.
        self.docks.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.docks.setMinimumHeight(360)
        self.mode_actions = QActionGroup(self)
        self._host = host
        self._tool_actions: dict[Tool, QAction] = {}
        self._option_pages: dict[Tool, QWidget] = {}
        self._last_tools = {mode.name: mode.tools[0] for mode in modes}
        tools = QActionGroup(self)
        for number, mode in enumerate(modes, 1):
            symbol = icon(mode.icon, checked_colour="#ffffff")
            switch = _add_action(
                self.mode_actions, mode.name, symbol, f"F{number}", "", partial(self.enter, mode)
            )
            switch.setIconVisibleInMenu(False)
            for tool in mode.tools:
                use = partial(self.use, tool)
                action = _add_action(tools, tool.name, icon(tool.icon), tool.shortcut, tool.hint, use)
                self._tool_actions[tool] = action
                self.rail.add(tool, action)
                tool.activation_requested.connect(use)

    @property
    def designing(self) -> bool:
        return self.mode is self.modes[0]

    def enter_design(self) -> None:
        """Enters Design mode."""
        self.enter(self.modes[0])

    def enter(self, mode: Mode) -> None:
        self.use(self._last_tools[mode.name])

    def run_command(self, command: Command) -> None:
        """Ends any drag, then runs the command if it is enabled. A mode's command first enters that mode."""
        self._host.end_drag()
        if command.enabled is None or command.enabled():
            for mode in self.modes:
                if command in mode.commands:
                    if mode is not self.mode:
                        self.enter(mode)
                    self.show_mode_dock()
            self._host.run(command.run)

    def add_dock(self, mode: Mode) -> None:
        """Builds the mode's dock, if that is still to do. Building them all would slow the start."""
        if self.docks.indexOf(mode.dock) < 0:
            self.docks.addWidget(mode.dock)
            self.dock_added.emit(mode)

    def show_mode_dock(self) -> None:
        """Goes back to the mode's first tool, if the active one has a dock of its own."""
        if self.docks.currentWidget() is not self.mode.dock:
            self.use(self.mode.tools[0])

    def reset_tools(self) -> None:
        """Goes back to each mode's first tool, so that a first click on another campaign changes nothing."""
        self._last_tools = {mode.name: mode.tools[0] for mode in self.modes}
        self.enter(self.mode)

    def focus_dock(self) -> None:
        """Moves the focus to the dock's first control."""
        next(controls_in(self.docks.currentWidget())).setFocus(Qt.FocusReason.TabFocusReason)

    def use(self, tool: Tool) -> None:
        """Activates the tool, and enters its mode."""
        mode = next(mode for mode in self.modes if tool in mode.tools)
        self.add_dock(mode)
        self._host.use(tool)
        self.mode = mode
        self._last_tools[self.mode.name] = tool
        self.rail.show_only(self.mode.tools)
        self._tool_actions[tool].setChecked(True)
        self.mode_actions.actions()[self.modes.index(self.mode)].setChecked(True)
        dock = tool.dock() or self.mode.dock
        if self.docks.indexOf(dock) < 0:
            self.docks.addWidget(dock)
        self.docks.setCurrentWidget(dock)
        if tool not in self._option_pages:
            page = self._option_pages[tool] = panel(
                row(label(tool.name, "strong"), tool.options() or QWidget(), STRETCH)
            )
            page.setContentsMargins(10, 0, 0, 0)
            self.options.addWidget(page)
        self.options.setCurrentWidget(self._option_pages[tool])
        self.tool_changed.emit(tool)


def _add_action(
    group: QActionGroup, name: str, symbol: QIcon, key: str, hint: str, run: partial[None]
) -> QAction:
    action = group.addAction(symbol, name)
    action.setCheckable(True)
    action.setShortcuts(key_sequences(key))
    action.setToolTip(plain_tooltip(with_system_keys(f"{name} ({key})\n{hint}".strip())))
    action.triggered.connect(lambda: run())
    return action
