"""Puts the movers' parts together, and joins them to the window."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from hexdesk.model.movers import Mover
from hexdesk.ui.canvas.overlay import Overlay
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import Mode, TextField
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Pointer, Tool
from hexdesk.ui.features.movers.controller import MoverController
from hexdesk.ui.features.movers.day_slider import DaySlider
from hexdesk.ui.features.movers.overlay import MoverOverlay
from hexdesk.ui.features.movers.tool import MoverTool
from hexdesk.ui.shell.mode_switch import ModeSwitch
from hexdesk.ui.shell.tool_host import ToolHost

if TYPE_CHECKING:
    from hexdesk.ui.features.movers.panel import MoversPanel


class Movers(QObject):
    """The movers' overlay, tools, panel and commands, and the day slider."""

    _modes: ModeSwitch

    def __init__(self, session: Session, view: MapView, host: ToolHost) -> None:
        super().__init__(view)
        self._view, self._host = view, host
        self.controller = MoverController(session)
        self.slider = DaySlider(self.controller, view)
        self._overlay = MoverOverlay(self.controller, view)
        host.pointed.connect(self._overlay.point_at)
        session.topic_requested.connect(self._on_topic_requested)
        session.way_requested.connect(self._edit_way)

    def with_tool(self, mode: Mode) -> Mode:
        """The mode with the Movers tool added."""
        tool = MoverTool(self.controller, self._overlay, lambda: self._panel)
        tool.finished.connect(self._finish)

        def text_field(active: Tool) -> TextField | None:
            if active is tool and self.controller.mover:
                return self._panel.page.type_name
            return mode.text_field(active) if mode.text_field and active is not tool else None

        return replace(mode, tools=[*mode.tools, tool], text_field=text_field)

    def use_modes(self, modes: ModeSwitch) -> None:
        self._modes, other_handler = modes, self._host.intercept_press

        def on_press(pointer: Pointer, double: bool) -> bool:
            return other_handler(pointer, double) or self._select_by_click(pointer)

        self._host.intercept_press = on_press
        modes.tool_changed.connect(self._on_tool_changed)
        self.controller.session.inspect_requested.connect(modes.show_mode_dock)

    def hide_on_other_days(self, overlays: list[Overlay]) -> None:
        """For those that draw the parties as they are today."""

        def update() -> None:
            for overlay in overlays:
                overlay.setVisible(self.controller.other_moment is None)

        self.controller.changed.connect(update)

    def commands(self) -> list[Command]:
        def has_movers() -> bool:
            return bool(self.controller.session.campaign.movers)

        day = partial(Command, "View", enabled=has_movers, shown=has_movers, group=7)
        return [
            Command("Campaign", "Movers", self._use_tool, icon=MoverTool.icon, group=-2),
            day("The day before", partial(self.slider.step, -1), "Alt+,"),
            day("The day after", partial(self.slider.step, 1), "Alt+."),
            day("Go to a day", self.slider.focus_date, "Ctrl+Shift+D"),
            day("Back to today", self.controller.show_present, "Alt+/"),
        ]

    @cached_property
    def _panel(self) -> "MoversPanel":
        from hexdesk.ui.features.movers.panel import MoversPanel  # so that the launch does not wait for it

        return MoversPanel(self.controller, self._view, self._finish)

    def _use_tool(self) -> None:
        """That of this mode, or else Design's."""
        tools = (tool for mode in (self._modes.mode, *self._modes.modes) for tool in mode.tools)
        self._modes.use(next(tool for tool in tools if isinstance(tool, MoverTool)))

    def _edit_way(self, mover: Mover) -> None:
        self._use_tool()
        self.controller.show_on_map(mover)
        self._view.setFocus()

    def _finish(self) -> None:
        self._view.setFocus()
        self._modes.use(self._modes.mode.tools[0])

    def _select_by_click(self, pointer: Pointer) -> bool:
        """Design's Select tool hands a click on a token over to the Movers tool."""
        if self.controller.mover and not isinstance(self._host.tool, MoverTool):
            self.controller.select(None)
        if self._host.tool is not self._modes.modes[0].tools[0]:
            return False
        if mover := self._overlay.mover_under(pointer):
            self._edit_way(mover)
        return mover is not None

    def _on_topic_requested(self, topic: object) -> None:
        """A mover that is opened from a link or a search shows its way, and the tool would then edit it."""
        if isinstance(topic, Mover):
            self.controller.show_on_map(topic)
        else:
            self._modes.show_mode_dock()
            self.controller.select(None)

    def _on_tool_changed(self, tool: Tool) -> None:
        if self.controller.mover and not isinstance(tool, MoverTool):
            self.controller.select(None)
