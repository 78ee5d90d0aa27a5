"""The main window: puts the parts together."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QSizePolicy, QToolBar, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.ui.campaign.commands import campaign_commands
from hexdesk.ui.campaign.tokens import show_tokens
from hexdesk.ui.canvas.minimap import Minimap
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.design.mode import design_mode
from hexdesk.ui.exporting.commands import export_commands
from hexdesk.ui.file_menu import FileMenu
from hexdesk.ui.generate.commands import generate_commands
from hexdesk.ui.help.commands import help_commands
from hexdesk.ui.importing.commands import import_commands
from hexdesk.ui.key.commands import key_commands
from hexdesk.ui.key_cursor import KeyCursor
from hexdesk.ui.menus import Menus
from hexdesk.ui.mode import Command
from hexdesk.ui.mode_switch import ModeSwitch
from hexdesk.ui.plan.desk import Desk
from hexdesk.ui.plan.mode import plan_mode
from hexdesk.ui.play.mode import play_mode
from hexdesk.ui.players.commands import player_commands
from hexdesk.ui.safety.commands import safety_commands
from hexdesk.ui.session import Session
from hexdesk.ui.status_bar import StatusBar
from hexdesk.ui.tab_order import controls_in, put_in_order
from hexdesk.ui.toast import Toast
from hexdesk.ui.tool_host import ToolHost
from hexdesk.ui.undo_keys import UndoKeys
from hexdesk.ui.upkeep.commands import upkeep_commands
from hexdesk.ui.widgets import caption, column, panel, row, tool_bar, tooltip

_WINDOW_FRAME = QSize(8, 40)  # room for the title bar, whose size is not known before it is shown

_IN_THE_STRIP = ("Zoom out", "Zoom in", "Whole map", "Keyboard cursor")


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self.settings = settings
        self.session = session = Session(Campaign(maps=(Map.new(30, 20),)))
        session.setParent(self)  # so that its timers and jobs end with the window
        self.view = MapView()
        self.view.setAccessibleName("Map")
        self._show_map()
        # First, so that docks and overlays hear of a change after the map has.
        session.opened.connect(self._show_new_map)
        session.changed.connect(self._show_map)
        self.minimap = Minimap(self.view)
        self.toast = Toast(self.view)
        self.host = ToolHost(session, self.view)
        self.key_cursor = KeyCursor(session, self.view, self.host)
        self.files = FileMenu(self, session, settings)
        self.desk = Desk(session)
        modes = (
            design_mode(session, self.view),
            plan_mode(self.desk, self.view),
            play_mode(session, self.view),
        )
        self.modes = ModeSwitch(self, modes, self.host)
        show_tokens(session, self.view)
        self.menus = Menus(self.menuBar(), self._commands(), self.run)
        self._closing = False
        UndoKeys(self)
        self._lay_out()
        session.said.connect(self.toast.say)
        session.history_changed.connect(self._show_history)
        session.inspect.connect(self._design)
        self.modes.tool_changed.connect(self._trace_route)
        self._design()
        self._show_history()
        self.view.setFocus()

    def run(self, command: Command) -> None:
        self.host.end_drag()
        if command.enabled is None or command.enabled():
            for mode in self.modes.modes:
                if command in mode.commands and mode is not self.modes.mode:
                    self.modes.enter(mode)
            self.host.run(command.run)

    def _design(self) -> None:
        self.modes.enter(self.modes.modes[0])

    def _trace_route(self) -> None:
        self.desk.traced = self.modes.mode is self.modes.modes[0]

    def _enter_dock(self) -> None:
        next(controls_in(self.modes.mode.dock)).setFocus(Qt.FocusReason.TabFocusReason)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        put_in_order(self.centralWidget(), self.modes.docks)
        return super().focusNextPrevChild(forwards)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.host.end_drag()
        if self.session.document.modified and not self._closing:
            event.ignore()
            self.files.once_safe(self._close_anyway)
            return
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("layout", self.saveState())
        self.settings.setValue("minimap", not self.minimap.isHidden())

    def _close_anyway(self) -> None:
        self._closing = True
        self.close()

    def _commands(self) -> list[Command]:
        document, view = self.session.document, self.view
        return [
            *self.files.commands(),
            *import_commands(self),
            *generate_commands(self),
            *export_commands(self),
            *safety_commands(self),
            Command("Edit", "&Undo", document.undo, "Ctrl+Z", "undo", group=-1, button="Undo"),
            Command("Edit", "&Redo", document.redo, "Ctrl+Shift+Z; Ctrl+Y", "redo", group=-1, button="Redo"),
            Command(
                "View", "Zoom &in", partial(view.zoom_by, 1.25), "Ctrl++; Ctrl+=", "magnify-plus-outline"
            ),
            Command("View", "Zoom &out", partial(view.zoom_by, 0.8), "Ctrl+-", "magnify-minus-outline"),
            Command("View", "&Whole map", view.fit, "Ctrl+0", "fit-to-screen-outline"),
            Command("View", "Whole &page", partial(view.fit, margins=True), "Ctrl+9"),
            Command("View", "Show or hide the &minimap", self._toggle_minimap, "Ctrl+M", group=1),
            Command("View", "Keyboard &cursor", self.key_cursor.toggle, "F4", "keyboard-outline", group=3),
            Command("View", "Keyboard to the d&ock", self._enter_dock, "Shift+F4", group=3),
            *key_commands(self),
            *campaign_commands(self, self.session),
            *upkeep_commands(self, self.session),
            *player_commands(self),
            *help_commands(self),
            *(command for mode in self.modes.modes for command in mode.commands),
        ]

    def _lay_out(self) -> None:
        file_menu = self.menus.menus["File"]
        after_open = file_menu.actions()[file_menu.actions().index(self.menus.actions["Open…"]) + 1]
        file_menu.insertMenu(after_open, self.files.recent_menu)
        file_menu.insertMenu(after_open, self.files.samples_menu)
        self.menus.menus["View"].addSeparator()
        self.menus.menus["View"].addActions(self.modes.mode_actions.actions())
        self.menus.share_out_mnemonics()
        self.addToolBar(self._top_bar())
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self.modes.tool_bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        self.modes.options.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.modes.options.setFixedHeight(self.fontMetrics().height() + 20)
        strip = row(self.modes.options, self._view_bar())
        strip.setStretch(0, 1)
        centre = column(strip, self.view)
        centre.setSpacing(0)
        self.setCentralWidget(panel(centre))

        dock = QDockWidget("Dock")
        dock.setObjectName("dock")
        dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(self.modes.docks)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        self.resizeDocks([dock], [380], Qt.Orientation.Horizontal)

        status = StatusBar(self.session)
        self.setStatusBar(status)
        self.modes.tool_changed.connect(status.show_tool)
        self.host.pointed.connect(status.show_pointer)

        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize() - _WINDOW_FRAME))
        for key, restore in (("geometry", self.restoreGeometry), ("layout", self.restoreState)):
            if isinstance(saved := self.settings.value(key), QByteArray):
                restore(saved)
        self.minimap.setVisible(bool(self.settings.value("minimap", True, bool)))

    def _top_bar(self) -> QToolBar:
        bar = tool_bar("top", 20)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for action in self.modes.mode_actions.actions():
            bar.addAction(action)
            bar.widgetForAction(action).setProperty("role", "mode")
        for _, group in groupby((c for c in self.menus.commands if c.button), lambda command: command.menu):
            bar.addSeparator()
            for command in group:
                action = self.menus.actions[command.text.replace("&", "")]
                action.setIconText(command.button)
                bar.addAction(action)
        for action in bar.actions():
            if not action.isSeparator():
                bar.widgetForAction(action).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return bar

    def _view_bar(self) -> QToolBar:
        bar = tool_bar("view", 18)
        bar.addActions([self.menus.actions[name] for name in _IN_THE_STRIP])
        return bar

    def _toggle_minimap(self) -> None:
        self.minimap.setVisible(self.minimap.isHidden())

    def _show_map(self) -> None:
        self.view.show_sheet(self.session.sheet)

    def _show_new_map(self) -> None:
        self._show_map()
        self.view.fit()

    def _show_history(self) -> None:
        document, file = self.session.document, self.session.file
        for verb, name in (("Undo", document.undo_name), ("Redo", document.redo_name)):
            action = self.menus.actions[verb]
            # A stroke under way is not in the history yet, but Ctrl+Z must reach it.
            under_way = verb == "Undo" and bool(self.session.transaction and self.session.transaction.is_open)
            action.setEnabled(bool(name) or under_way)
            action.setText(f"&{verb}: {caption(name)}" if name else f"&{verb}")
            action.setToolTip(tooltip(f"{verb}: {name}" if name else verb))
        name = (self.session.campaign.name or "Untitled").replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*]{f' ({file.name})' if file else ''} – Hexdesk")
        self.setWindowModified(document.modified)
